//! The X11 back end, with or without a window manager.

mod capture;
mod cover;
mod damage;
mod display;
mod error;
mod keyboard;
mod pointer;
mod user;
mod windows;

use std::env;
use std::time::{Duration, Instant};

use minefinder_pixels::{Image, Point, Rect};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::{randr, xproto, xtest};
use x11rb::rust_connection::RustConnection;

use crate::{Button, Desktop, DesktopError, Key, Popup, Window, WindowId};

type Result<T> = std::result::Result<T, DesktopError>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        UTF8_STRING,
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        WM_STATE,
        _NET_ACTIVE_WINDOW,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DIALOG,
        _NET_WM_WINDOW_TYPE_DROPDOWN_MENU,
        _NET_WM_WINDOW_TYPE_MENU,
        _NET_WM_WINDOW_TYPE_NORMAL,
        _NET_WM_WINDOW_TYPE_POPUP_MENU,
    }
}

pub(crate) struct X11 {
    connection: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
    camera: capture::Camera,
    damage: Option<damage::Damage>,
    hand: pointer::Hand,
    watch: user::Watch,
    /// The key that we have given a symbol which the layout lacks.
    borrowed_key: Option<xproto::Keycode>,
}

impl X11 {
    /// Connects to the display that `DISPLAY` names.
    pub(crate) fn connect() -> Result<Self> {
        let name = env::var("DISPLAY")
            .ok()
            .filter(|name| !name.is_empty())
            .ok_or_else(|| no_display("DISPLAY is not set, nor is WAYLAND_DISPLAY"))?;
        Self::connect_to(&name)
    }

    fn connect_to(name: &str) -> Result<Self> {
        let (connection, screen) =
            display::open(name).map_err(|error| no_display(&format!("cannot open display {name}: {error}")))?;
        if connection.extension_information(xtest::X11_EXTENSION_NAME)?.is_none() {
            return Err(DesktopError::Unsupported("XTEST extension, which clicking needs"));
        }
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self {
            root: connection.setup().roots[screen].root,
            atoms,
            camera: capture::Camera::new(&connection, name),
            damage: damage::Damage::new(&connection)?,
            hand: pointer::Hand::new(&connection)?,
            watch: user::Watch::default(),
            borrowed_key: None,
            connection,
        })
    }

    /// Whether the server is a Wayland desktop's. Before version 23 only the names of its outputs say so.
    pub(crate) fn is_xwayland(&self) -> bool {
        let first_output = || {
            let resources = randr::get_screen_resources_current(&self.connection, self.root).ok()?.reply().ok()?;
            randr::get_output_info(&self.connection, *resources.outputs.first()?, 0).ok()?.reply().ok()
        };
        matches!(self.connection.extension_information("XWAYLAND"), Ok(Some(_)))
            || first_output().is_some_and(|output| output.name.starts_with(b"XWAYLAND"))
    }

    /// Takes in the events that have arrived.
    fn drain_events(&mut self) -> Result<()> {
        while let Some((event, sequence)) = self.connection.poll_for_event_with_sequence()? {
            self.watch.notice(&event);
            if let Some(damage) = &mut self.damage {
                damage.notice(&event, sequence);
            }
        }
        Ok(())
    }

    /// Takes in events until `done` or for `timeout`.
    fn await_event(&mut self, timeout: Duration, done: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = Instant::now() + timeout;
        self.connection.flush()?;
        loop {
            self.drain_events()?;
            let left = deadline.saturating_duration_since(Instant::now());
            if done(self) || left.is_zero() {
                return Ok(());
            }
            await_readable(&self.connection, left);
        }
    }
}

fn no_display(reason: &str) -> DesktopError {
    DesktopError::NoDisplay(reason.to_owned())
}

#[allow(unsafe_code, reason = "the standard library cannot wait on a socket without reading it")]
fn await_readable(connection: &RustConnection, timeout: Duration) {
    let fd = std::os::fd::AsRawFd::as_raw_fd(connection.stream());
    let mut wanted = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
    let milliseconds = timeout.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
    // SAFETY: `wanted` is one valid `pollfd`, and the connection keeps its socket open. A failure only ends the wait.
    unsafe { libc::poll(&mut wanted, 1, milliseconds) };
}

fn native(window: WindowId) -> xproto::Window {
    window.0 as xproto::Window
}

impl Desktop for X11 {
    fn windows(&mut self) -> Result<Vec<Window>> {
        self.list_windows()
    }

    fn popups(&mut self, window: WindowId) -> Result<Vec<Popup>> {
        self.list_popups(native(window))
    }

    fn capture(&mut self, window: WindowId, frame: &mut Image) -> Result<()> {
        self.copy_pixels(native(window), frame)
    }

    fn check_clear(&mut self, window: WindowId, part: Rect) -> Result<()> {
        self.check_uncovered(native(window), part)
    }

    fn raise(&mut self, window: WindowId) -> Result<()> {
        self.activate(native(window))
    }

    fn enlarge(&mut self, window: WindowId) -> Result<()> {
        self.grow(native(window))
    }

    fn click(&mut self, window: WindowId, at: Point, button: Button) -> Result<()> {
        self.click_at(native(window), at, button)
    }

    fn set_dwell(&mut self, dwell: Duration) {
        self.hand.dwell = dwell;
    }

    fn park(&mut self, window: WindowId, at: Point) -> Result<()> {
        self.point(native(window), at, &[])
    }

    fn press(&mut self, window: WindowId, key: Key) -> Result<()> {
        self.type_key(native(window), key)
    }

    fn close(&mut self, window: WindowId) -> Result<()> {
        self.ask_to_close(native(window))
    }

    fn check_user(&mut self) -> Result<()> {
        self.check_takeover()
    }

    fn pick(&mut self, timeout: Duration) -> Result<Option<WindowId>> {
        self.await_pick(timeout)
    }

    fn await_click(&mut self, window: WindowId, timeout: Duration) -> Result<Option<Point>> {
        self.await_users_click(native(window), timeout)
    }

    fn await_drawing(&mut self, window: WindowId, parts: &[Rect], timeout: Duration) -> bool {
        if !self.damage.as_ref().is_some_and(|damage| damage.watches(native(window))) {
            self.sleep(timeout.min(Duration::from_millis(2)));
            return true;
        }
        let is_drawn = |this: &Self| this.damage.as_ref().is_some_and(|damage| damage.reaches(parts));
        // A broken connection shows at the next request.
        self.await_event(timeout, is_drawn).is_err() || is_drawn(self)
    }
}
