//! The connection to the compositor, and what it offers.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, WEnum};

use super::Result;
use crate::DesktopError;

/// A compositor that takes longer to answer has hung.
pub(super) const ANSWER_TIME: Duration = Duration::from_secs(10);

pub(super) struct Registry {
    pub connection: Connection,
    globals: GlobalList,
    /// The devices that the seat had before we came.
    pub devices: Capability,
}

struct Devices(Capability);

impl Dispatch<WlRegistry, GlobalListContents> for Devices {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: <WlRegistry as Proxy>::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Devices {
    fn event(state: &mut Self, _: &WlSeat, event: wl_seat::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(devices) } = event {
            state.0 = devices;
        }
    }
}

pub(super) fn gone(error: impl Display) -> DesktopError {
    DesktopError::Disconnected(error.to_string())
}

impl Registry {
    pub fn connect() -> Result<Self> {
        let no_display =
            |error: &dyn Display| DesktopError::NoDisplay(format!("cannot open the Wayland display: {error}"));
        let connection = Connection::connect_to_env().map_err(|error| no_display(&error))?;
        let (globals, mut queue) = registry_queue_init::<Devices>(&connection).map_err(|error| no_display(&error))?;
        let mut devices = Devices(Capability::empty());
        if globals.bind::<WlSeat, _, _>(&queue.handle(), 1..=1, ()).is_ok() {
            queue.roundtrip(&mut devices).map_err(gone)?;
        }
        Ok(Self { connection, globals, devices: devices.0 })
    }

    /// The names and versions of the globals of interface `I`.
    fn offers_of<I: Proxy>(&self) -> Vec<(u32, u32)> {
        let all = self.globals.contents().clone_list().into_iter();
        all.filter(|global| global.interface == I::interface().name).map(|it| (it.name, it.version)).collect()
    }

    pub fn offers<I: Proxy>(&self, version: u32) -> bool {
        self.offers_of::<I>().iter().any(|&(_, offered)| offered >= version)
    }

    pub fn bind<I: Proxy + 'static, S: Dispatch<I, ()> + 'static>(
        &self,
        queue: &QueueHandle<S>,
        versions: RangeInclusive<u32>,
    ) -> Result<I> {
        self.globals.bind(queue, versions, ()).map_err(|_| DesktopError::Unsupported(I::interface().name))
    }

    /// Binds every global of interface `I`, with its index as its data.
    pub fn bind_all<I: Proxy + 'static, S: Dispatch<I, usize> + 'static>(
        &self,
        queue: &QueueHandle<S>,
        newest: u32,
    ) -> Vec<I> {
        let offers = self.offers_of::<I>().into_iter().enumerate();
        offers.map(|(index, (name, it))| self.globals.registry().bind(name, it.min(newest), queue, index)).collect()
    }
}

/// Handles events until `is_done`. False if `timeout` comes first.
pub(super) fn dispatch_until<S>(
    queue: &mut EventQueue<S>,
    state: &mut S,
    timeout: Duration,
    is_done: impl Fn(&S) -> bool,
) -> Result<bool> {
    let (deadline, mut is_late) = (Instant::now() + timeout, false);
    loop {
        queue.dispatch_pending(state).map_err(gone)?;
        queue.flush().map_err(gone)?;
        if is_done(state) || is_late {
            return Ok(is_done(state));
        }
        let left = deadline.saturating_duration_since(Instant::now());
        is_late = left.is_zero();
        if let Some(guard) = queue.prepare_read()
            && is_readable(guard.connection_fd(), left)
        {
            // A connection that has broken says so at the next dispatch.
            guard.read().ok();
        }
    }
}

/// Waits up to `timeout` for something to read. A signal ends the wait early.
pub(super) fn is_readable(fd: impl std::os::fd::AsFd, timeout: Duration) -> bool {
    poll(&mut [PollFd::new(&fd, PollFlags::IN)], Timespec::try_from(timeout).ok().as_ref()).is_ok_and(|ready| ready > 0)
}
