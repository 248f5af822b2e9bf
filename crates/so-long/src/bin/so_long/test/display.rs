//! The X display on which the program's window is found and given keys.
//!
//! Events are sent to that window alone, so nothing is ever typed into another.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Pid, Signal, kill_process};
use x11rb::connection::Connection;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, InputFocus, KeyPressEvent, Keysym, MapState,
    Window,
};
use x11rb::rust_connection::RustConnection;

use super::family::Family;

/// A window manager's frames put a program's window this far below the root, at most.
const DEEPEST: usize = 4;

pub struct Display {
    pub name: String,
    connection: RustConnection,
    screen: usize,
    /// The server knows which process each client is. It does not from inside a container, or over SSH.
    pub knows_processes: bool,
    /// The time of the last key event. Toolkits take a press at the time of a release for auto-repeat.
    clock: AtomicU32,
    server: Option<Server>,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

/// A client of the server, by the bits that all its windows' numbers share.
pub type Client = u32;

impl Display {
    pub fn of_user() -> Option<Display> {
        Display::connect(std::env::var("DISPLAY").ok().filter(|name| !name.is_empty())?, None)
    }

    /// A display that nobody sees, if Xvfb is installed.
    pub fn private() -> Option<Display> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0);
        let mut server = Server(command.spawn().ok()?);
        let number = BufReader::new(server.0.stdout.as_mut()?).lines().next()?.ok()?;
        Display::connect(format!(":{number}"), Some(server))
    }

    fn connect(name: String, server: Option<Server>) -> Option<Display> {
        let (connection, screen) = RustConnection::connect(Some(&name)).ok()?;
        let ours = connection.setup().resource_id_base;
        let mut display = Display { name, connection, screen, knows_processes: false, clock: 0.into(), server };
        display.clients()?;
        display.knows_processes =
            display.processes().is_some_and(|all| all.contains(&(ours, rustix::process::getpid())));
        Some(display)
    }

    pub fn is_private(&self) -> bool {
        self.server.is_some()
    }

    fn screen(&self) -> &xproto::Screen {
        &self.connection.setup().roots[self.screen]
    }

    pub fn size(&self) -> (usize, usize) {
        (self.screen().width_in_pixels.into(), self.screen().height_in_pixels.into())
    }

    pub fn clients(&self) -> Option<Vec<Client>> {
        // The server drops a client that has just died only after it has answered.
        self.connection.get_input_focus().ok()?.reply().ok()?;
        let clients = self.connection.res_query_clients().ok()?.reply().ok()?.clients;
        Some(clients.iter().map(|client| client.resource_base).collect())
    }

    fn processes(&self) -> Option<Vec<(Client, Pid)>> {
        let all = ClientIdSpec { client: 0, mask: ClientIdMask::LOCAL_CLIENT_PID };
        let ids = self.connection.res_query_client_ids(&[all]).ok()?.reply().ok()?.ids;
        Some(
            ids.iter()
                .filter_map(|id| Some((id.spec.client, Pid::from_raw((*id.value.first()?).try_into().ok()?)?)))
                .collect(),
        )
    }

    /// A window on show that is the family's. Where the server cannot tell, it is that of a client not among `earlier`.
    pub fn window_of(&self, family: &Family, earlier: &[Client]) -> Option<Window> {
        let owners: Vec<Client> = if self.knows_processes {
            self.processes()?.into_iter().filter(|&(_, pid)| family.includes(pid)).map(|(client, _)| client).collect()
        } else {
            self.clients()?.into_iter().filter(|client| !earlier.contains(client)).collect()
        };
        let is_owned = |window: &Window| owners.contains(&(window & !self.connection.setup().resource_id_mask));
        let mut level = vec![self.screen().root];
        for _ in 0..if owners.is_empty() { 0 } else { DEEPEST } {
            let asked: Vec<_> = level.iter().filter_map(|&window| self.connection.query_tree(window).ok()).collect();
            level = asked.into_iter().filter_map(|tree| tree.reply().ok()).flat_map(|tree| tree.children).collect();
            if let Some(window) =
                level.iter().copied().filter(is_owned).rfind(|&window| self.shows(window) == Some(true))
            {
                return Some(window);
            }
        }
        None
    }

    fn shows(&self, window: Window) -> Option<bool> {
        let attributes = self.connection.get_window_attributes(window).ok()?.reply().ok()?;
        let width = self.connection.get_geometry(window).ok()?.reply().ok()?.width;
        Some(attributes.map_state == MapState::VIEWABLE && width > 1)
    }

    /// Presses or releases a key. None if the keyboard lacks it or the window is gone.
    pub fn key(&self, window: Window, symbol: Keysym, is_press: bool) -> Option<()> {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let keyboard = self.connection.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let place = keyboard.keysyms.chunks(keyboard.keysyms_per_keycode.into()).position(|key| key[0] == symbol)?;
        // Some toolkits ignore keys while they lack the focus.
        self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME).ok()?.ignore_error();
        let event = KeyPressEvent {
            response_type: if is_press { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT },
            detail: first + place as u8,
            time: self.clock.fetch_add(100, Ordering::Relaxed) + 100,
            root: self.screen().root,
            event: window,
            same_screen: true,
            ..KeyPressEvent::default()
        };
        self.connection.send_event(false, window, EventMask::NO_EVENT, event).ok()?.check().ok()
    }

    /// Does what a click on the window's cross does. None if the window does not ask to be told of that.
    pub fn close(&self, window: Window) -> Option<()> {
        let atom = |name: &[u8]| Some(self.connection.intern_atom(false, name).ok()?.reply().ok()?.atom);
        let (protocols, delete) = (atom(b"WM_PROTOCOLS")?, atom(b"WM_DELETE_WINDOW")?);
        let asked = self.connection.get_property(false, window, protocols, AtomEnum::ATOM, 0, 64).ok()?.reply().ok()?;
        asked.value32()?.find(|&protocol| protocol == delete)?;
        let event = ClientMessageEvent::new(32, window, protocols, [delete, 0, 0, 0, 0]);
        self.connection.send_event(false, window, EventMask::NO_EVENT, event).ok()?.check().ok()
    }
}
