//! The way in on sway and its relatives, which ask nobody: the wlr protocols.

mod devices;
mod monitor;
mod screencopy;
mod toplevels;

use std::sync::Arc;
use std::time::Duration;

use wayland_client::protocol::wl_callback::{self, WlCallback};
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_seat::{Capability, WlSeat};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, delegate_noop};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_manager_v1::ZwlrForeignToplevelManagerV1;
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;

use self::devices::Devices;
use self::monitor::Monitor;
use self::screencopy::Camera;
use self::toplevels::Toplevels;
use super::feed::Feed;
use super::registry::{ANSWER_TIME, Registry, dispatch_until, gone};
use super::{Act, Compositor, PLUG_TIME, Result, Toplevel};
use crate::{Access, Capabilities, DesktopError, Key};

/// A window is announced as it is mapped, and is in the frames this much later.
const SHOWING_TIME: Duration = Duration::from_millis(250);

pub(super) struct Wlr {
    connection: Connection,
    queue: EventQueue<State>,
    state: State,
    seat: WlSeat,
    devices: Option<Devices>,
    lists_windows: bool,
    _camera: Camera,
}

#[derive(Default)]
struct State {
    monitors: Vec<Monitor>,
    toplevels: Toplevels,
    is_synced: bool,
}

delegate_noop!(State: ignore WlSeat);

impl Dispatch<WlCallback, ()> for State {
    fn event(state: &mut Self, _: &WlCallback, _: wl_callback::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        state.is_synced = true;
    }
}

pub(super) fn is_offered(registry: &Registry, access: Access) -> bool {
    registry.offers::<ZwlrScreencopyManagerV1>(2)
        && (access == Access::View || registry.offers::<ZwlrVirtualPointerManagerV1>(2))
}

impl Wlr {
    pub fn new(registry: &Registry, access: Access, feed: &Arc<Feed>) -> Result<Self> {
        let queue = registry.connection.new_event_queue();
        let handle = queue.handle();
        // A window names only those of its outputs that were bound before the list was.
        let outputs: Vec<WlOutput> = registry.bind_all(&handle, 4);
        if outputs.is_empty() {
            return Err(DesktopError::NoDisplay("the Wayland display has no monitor".into()));
        }
        let lists_windows = registry.bind::<ZwlrForeignToplevelManagerV1, _>(&handle, 1..=3).is_ok();
        let seat = registry.bind(&handle, 1..=1)?;
        let devices = (access == Access::Control).then(|| Devices::new(registry, &handle, &seat, &outputs));
        let mut wlr = Self {
            connection: registry.connection.clone(),
            state: State { monitors: vec![Monitor::default(); outputs.len()], ..State::default() },
            queue,
            seat,
            devices: devices.transpose()?,
            lists_windows,
            _camera: Camera::start(Arc::clone(feed))?,
        };
        feed.await_first(outputs.len(), |_| {})?;
        wlr.sync()?;
        wlr.state.toplevels.last_opening = None;
        if wlr.devices.is_some() && !registry.devices.contains(Capability::Pointer | Capability::Keyboard) {
            std::thread::sleep(PLUG_TIME);
        }
        Ok(wlr)
    }

    /// Waits until the compositor has done all that was asked, and takes in all that it has said.
    fn sync(&mut self) -> Result<()> {
        self.state.is_synced = false;
        self.connection.display().sync(&self.queue.handle(), ());
        let answered = dispatch_until(&mut self.queue, &mut self.state, ANSWER_TIME, |state| state.is_synced)?;
        answered.then_some(()).ok_or_else(|| gone("the compositor does not answer"))
    }

    fn devices(&self) -> Result<&Devices> {
        self.devices.as_ref().ok_or(DesktopError::Unsupported("mouse or keyboard on a connection made for looking"))
    }
}

impl Compositor for Wlr {
    fn capabilities(&self) -> Capabilities {
        Capabilities { window_list: self.lists_windows, ..Capabilities::NONE }
    }

    fn monitors(&self) -> Vec<String> {
        self.state.monitors.iter().map(|monitor| monitor.name.clone()).collect()
    }

    fn toplevels(&mut self) -> Result<Vec<Toplevel>> {
        self.sync().map(|()| self.state.toplevels.all())
    }

    fn toplevel(&mut self, id: u64) -> Result<Toplevel> {
        // With no round trip: the one before each click is that of `is_window_coming`.
        dispatch_until(&mut self.queue, &mut self.state, Duration::ZERO, |_| false)?;
        self.state.toplevels.all().into_iter().find(|toplevel| toplevel.id == id).ok_or(DesktopError::Closed)
    }

    fn is_window_coming(&mut self) -> Result<bool> {
        self.sync().map(|()| self.state.toplevels.last_opening.is_some_and(|then| then.elapsed() < SHOWING_TIME))
    }

    fn activate(&mut self, id: u64) -> Result<()> {
        let handle = self.state.toplevels.handle(id)?;
        handle.unset_minimized();
        handle.activate(&self.seat);
        self.sync()
    }

    fn close(&mut self, id: u64) -> Result<()> {
        self.state.toplevels.handle(id)?.close();
        self.sync()
    }

    fn act(&mut self, acts: &[Act]) -> Result<()> {
        self.devices()?.act(acts, &self.state.monitors);
        self.queue.flush().map_err(gone)
    }

    fn type_key(&mut self, key: Key) -> Result<()> {
        self.devices()?.type_key(key)?;
        self.sync()
    }
}
