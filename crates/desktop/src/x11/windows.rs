//! Which windows there are and where they lie.

use minefinder_pixels::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, GetPropertyReply,
    InputFocus, MapState, StackMode, WindowClass,
};

use super::{Result, X11};
use crate::{DesktopError, Window, WindowId};

/// How deep in its frame a window manager may put a program's window.
const FRAME_DEPTH: usize = 3;
/// Pixels left free for a title bar and a panel when a window is enlarged.
const FRAME_ROOM: i32 = 64;
/// Longer titles are cut, at four bytes a word.
const PROPERTY_WORDS: u32 = 256;

/// Where a window on show is.
pub(super) struct Place {
    /// On the screen.
    pub(super) area: Rect,
    /// The part within the screen's edges, in the window's own coordinates.
    pub(super) on_screen: Option<Rect>,
    pub(super) visual: xproto::Visualid,
}

/// Windows come and go while they are being asked about.
pub(super) fn unless_closed<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(DesktopError::Closed) => Ok(None),
        result => result.map(Some),
    }
}

pub(super) fn first_word(property: &GetPropertyReply) -> Option<u32> {
    property.value32()?.next().filter(|&word| word != 0)
}

/// The old properties are meant to be Latin-1, but many programs put UTF-8 in them.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned)
}

impl X11 {
    pub(super) fn property(&self, window: xproto::Window, name: impl Into<xproto::Atom>) -> Result<GetPropertyReply> {
        Ok(self.connection.get_property(false, window, name, AtomEnum::ANY, 0, PROPERTY_WORDS)?.reply()?)
    }

    fn is_managed(&self, window: xproto::Window) -> Result<bool> {
        Ok(first_word(&self.property(window, self.atoms.WM_STATE)?).is_some())
    }

    /// The program's own window inside a window manager's frame.
    pub(super) fn client_within(&self, window: xproto::Window) -> Result<Option<xproto::Window>> {
        let mut level = vec![window];
        for _ in 0..=FRAME_DEPTH {
            let states = level
                .iter()
                .map(|&window| self.connection.get_property(false, window, self.atoms.WM_STATE, AtomEnum::ANY, 0, 1));
            for (state, &window) in states.collect::<Vec<_>>().into_iter().zip(&level) {
                if state?.reply().is_ok_and(|state| first_word(&state).is_some()) {
                    return Ok(Some(window));
                }
            }
            let trees: Vec<_> = level.drain(..).map(|window| self.connection.query_tree(window)).collect();
            for tree in trees {
                level.extend(tree?.reply().map(|tree| tree.children).unwrap_or_default());
            }
        }
        Ok(None)
    }

    /// The child of the root that holds `window`: its frame, or itself.
    pub(super) fn top_level(&self, window: xproto::Window) -> Result<xproto::Window> {
        let parent_of = |child| -> Result<_> { Ok(self.connection.query_tree(child)?.reply()?.parent) };
        let (mut top, mut parent) = (window, parent_of(window)?);
        while parent != self.root && parent != x11rb::NONE {
            top = parent;
            // A window that is hidden and shown again outlives its frame.
            parent = unless_closed(parent_of(top))?.ok_or(DesktopError::Minimised)?;
        }
        Ok(top)
    }

    pub(super) fn list_windows(&self) -> Result<Vec<Window>> {
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        bottom_first
            .into_iter()
            .rev()
            .filter_map(|top| unless_closed(self.describe(top)).map(Option::flatten).transpose())
            .collect()
    }

    fn describe(&self, top: xproto::Window) -> Result<Option<Window>> {
        let attributes = self.connection.get_window_attributes(top)?.reply()?;
        let shown = attributes.map_state == MapState::VIEWABLE;
        if attributes.class == WindowClass::INPUT_ONLY {
            return Ok(None);
        }
        let window = match self.client_within(top)? {
            Some(client) => client,
            None if shown && !attributes.override_redirect => top,
            None => return Ok(None),
        };
        self.describe_client(window, shown).map(Some)
    }

    pub(super) fn describe_client(&self, window: xproto::Window, shown: bool) -> Result<Window> {
        let size = self.connection.get_geometry(window)?.reply()?;
        let origin = self.connection.translate_coordinates(window, self.root, 0, 0)?.reply()?;
        let class = self.property(window, AtomEnum::WM_CLASS)?.value;
        let class = class.split(|&byte| byte == 0).rfind(|name| !name.is_empty()).unwrap_or_default();
        Ok(Window {
            id: WindowId(window.into()),
            title: self.title(window)?,
            class: utf8_or_latin1(class),
            process: first_word(&self.property(window, self.atoms._NET_WM_PID)?),
            owner: first_word(&self.property(window, AtomEnum::WM_TRANSIENT_FOR)?).map(|id| WindowId(id.into())),
            area: Rect::new(origin.dst_x.into(), origin.dst_y.into(), size.width.into(), size.height.into()),
            minimised: !shown,
        })
    }

    fn title(&self, window: xproto::Window) -> Result<String> {
        let mut title = self.property(window, self.atoms._NET_WM_NAME)?;
        if title.value.is_empty() {
            title = self.property(window, AtomEnum::WM_NAME)?;
        }
        let is_utf8 = title.type_ == self.atoms.UTF8_STRING;
        Ok(if is_utf8 { String::from_utf8_lossy(&title.value).into() } else { utf8_or_latin1(&title.value) })
    }

    pub(super) fn place(&self, window: xproto::Window) -> Result<Place> {
        let attributes = self.connection.get_window_attributes(window)?;
        let size = self.connection.get_geometry(window)?;
        let origin = self.connection.translate_coordinates(window, self.root, 0, 0)?;
        let screen = self.connection.get_geometry(self.root)?;
        let (attributes, size, origin, screen) = (attributes.reply()?, size.reply()?, origin.reply()?, screen.reply()?);
        if attributes.map_state != MapState::VIEWABLE {
            return Err(DesktopError::Minimised);
        }
        let area = Rect::new(origin.dst_x.into(), origin.dst_y.into(), size.width.into(), size.height.into());
        let on_screen = area.intersection(Rect::new(0, 0, screen.width.into(), screen.height.into()));
        Ok(Place { area, on_screen: on_screen.map(|part| part.shifted(-area.x, -area.y)), visual: attributes.visual })
    }

    pub(super) fn activate(&self, window: xproto::Window) -> Result<()> {
        if self.is_managed(window)? {
            // Source 2 says that the user asked, which gets past a window manager's guard against stolen focus.
            let request = ClientMessageEvent::new(32, window, self.atoms._NET_ACTIVE_WINDOW, [2, 0, 0, 0, 0]);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.connection.send_event(false, self.root, to_manager, request)?;
        } else {
            self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?.ignore_error();
        }
        self.connection.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?.check()?;
        Ok(())
    }

    pub(super) fn grow(&self, window: xproto::Window) -> Result<()> {
        let (area, screen) = (self.place(window)?.area, self.connection.get_geometry(self.root)?.reply()?);
        let along = |start: i32, length: i32, room: u16| {
            let room = i32::from(room) - FRAME_ROOM;
            let length = (length * 3 / 2).min(room).max(length);
            (start.min(room - length).max(0), length as u32)
        };
        let ((x, width), (y, height)) =
            (along(area.x, area.width, screen.width), along(area.y, area.height, screen.height));
        self.connection
            .configure_window(window, &ConfigureWindowAux::new().x(x).y(y).width(width).height(height))?
            .check()?;
        Ok(())
    }

    pub(super) fn ask_to_close(&self, window: xproto::Window) -> Result<()> {
        let data = [self.atoms.WM_DELETE_WINDOW, x11rb::CURRENT_TIME, 0, 0, 0];
        let request = ClientMessageEvent::new(32, window, self.atoms.WM_PROTOCOLS, data);
        self.connection.send_event(false, window, EventMask::NO_EVENT, request)?.check()?;
        Ok(self.connection.flush()?)
    }
}
