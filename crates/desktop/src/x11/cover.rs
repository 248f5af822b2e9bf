//! What lies over a window: other windows, and its own program's menus and bare prompts.

use minefinder_pixels::Rect;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shape::{self, ConnectionExt as _, SK};
use x11rb::protocol::xproto::{self, ConnectionExt as _, MapState, WindowClass};

use super::windows::{first_word, unless_closed};
use super::{Result, X11};
use crate::{DesktopError, Popup, PopupKind};

/// A window on show that is stacked above another.
struct Above {
    window: xproto::Window,
    /// On the screen, with its border.
    area: Rect,
    border: i32,
    is_bare: bool,
}

impl X11 {
    /// The windows above `window` in `stack`, the lowest first.
    fn above(&self, window: xproto::Window, stack: &[xproto::Window]) -> Result<Vec<Above>> {
        let top = if stack.contains(&window) { window } else { self.top_level(window)? };
        let ask = |&other| (other, self.connection.get_window_attributes(other), self.connection.get_geometry(other));
        let asked: Vec<_> = stack.iter().skip_while(|&&other| other != top).skip(1).map(ask).collect();
        let mut shown = Vec::new();
        for (window, attributes, size) in asked {
            let (Ok(attributes), Ok(size)) = (attributes?.reply(), size?.reply()) else { continue };
            let border = i32::from(size.border_width);
            let outer = |inner: u16| i32::from(inner) + 2 * border;
            let area = Rect::new(size.x.into(), size.y.into(), outer(size.width), outer(size.height));
            if attributes.map_state == MapState::VIEWABLE && attributes.class != WindowClass::INPUT_ONLY {
                shown.push(Above { window, area, border, is_bare: attributes.override_redirect });
            }
        }
        Ok(shown)
    }

    /// Whether `other` would take a click within `part` of the screen. Overlays and docks are often larger than
    /// their shape, or let every click through.
    fn takes_clicks(&self, other: &Above, part: Rect) -> Result<bool> {
        let Some(overlap) = other.area.intersection(part) else { return Ok(false) };
        if self.connection.extension_information(shape::X11_EXTENSION_NAME)?.is_none() {
            return Ok(true);
        }
        let mut pieces = vec![overlap.shifted(-other.area.x - other.border, -other.area.y - other.border)];
        for kind in [SK::BOUNDING, SK::INPUT] {
            let Ok(shape) = self.connection.shape_get_rectangles(other.window, kind)?.reply() else { continue };
            let within = |piece: Rect| {
                let rectangles = shape.rectangles.iter();
                rectangles.filter_map(move |it| {
                    Rect::new(it.x.into(), it.y.into(), it.width.into(), it.height.into()).intersection(piece)
                })
            };
            pieces = pieces.into_iter().flat_map(within).collect();
        }
        Ok(!pieces.is_empty())
    }

    pub(super) fn check_uncovered(&mut self, window: xproto::Window, part: Rect) -> Result<()> {
        let stack = self.connection.query_tree(self.root)?;
        let place = self.place(window)?;
        if place.on_screen.and_then(|shown| shown.intersection(part)) != Some(part) {
            return Err(DesktopError::OffScreen);
        }
        for other in self.above(window, &stack.reply()?.children)? {
            if self.takes_clicks(&other, part.shifted(place.area.x, place.area.y))? {
                return Err(DesktopError::Covered);
            }
        }
        Ok(())
    }

    pub(super) fn list_popups(&self, window: xproto::Window) -> Result<Vec<Popup>> {
        let stack = self.connection.query_tree(self.root)?.reply()?.children;
        let mut popups = Vec::new();
        for other in self.above(window, &stack)?.iter().rev().filter(|other| other.is_bare) {
            popups.extend(unless_closed(self.as_popup(other, window))?.flatten());
        }
        Ok(popups)
    }

    fn as_popup(&self, other: &Above, owner: xproto::Window) -> Result<Option<Popup>> {
        let atoms = &self.atoms;
        let process = |window| self.property(window, atoms._NET_WM_PID).map(|pid| first_word(&pid));
        // The high bits of a window's number name the connection that made it.
        let same_client = (other.window ^ owner) & !self.connection.setup().resource_id_mask == 0;
        if !same_client && process(owner)?.is_none_or(|owners| process(other.window) != Ok(Some(owners))) {
            return Ok(None);
        }
        let menus = [
            atoms._NET_WM_WINDOW_TYPE_MENU,
            atoms._NET_WM_WINDOW_TYPE_POPUP_MENU,
            atoms._NET_WM_WINDOW_TYPE_DROPDOWN_MENU,
        ];
        let kind = match first_word(&self.property(other.window, atoms._NET_WM_WINDOW_TYPE)?) {
            Some(kind) if menus.contains(&kind) => PopupKind::Menu,
            Some(kind) if ![atoms._NET_WM_WINDOW_TYPE_DIALOG, atoms._NET_WM_WINDOW_TYPE_NORMAL].contains(&kind) => {
                return Ok(None);
            }
            _ => PopupKind::Other,
        };
        if !self.takes_clicks(other, other.area)? {
            return Ok(None);
        }
        Ok(Some(Popup { window: self.describe_client(other.window, true)?, kind }))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use x11rb::protocol::shape::SO;
    use x11rb::protocol::xproto::{ClipOrdering, CreateWindowAux, Rectangle};

    use super::*;

    #[test]
    #[ignore = "needs Xvfb"]
    fn live_a_window_covers_only_where_it_takes_clicks() {
        // The server ends when its last client has gone.
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-terminate"];
        let mut server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn().expect("Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut x11 = X11::connect_to(&format!(":{number}")).unwrap();
        let [game, overlay] = [(); 2].map(|()| {
            let (id, plain) = (x11.connection.generate_id().unwrap(), CreateWindowAux::new());
            x11.connection
                .create_window(0, id, x11.root, 0, 0, 200, 200, 0, WindowClass::INPUT_OUTPUT, 0, &plain)
                .unwrap();
            x11.connection.map_window(id).unwrap();
            id
        });
        for kind in [SK::BOUNDING, SK::INPUT] {
            for (width, expected) in [(100, Ok(())), (200, Err(DesktopError::Covered))] {
                let shape = [Rectangle { x: 0, y: 0, width, height: 200 }];
                x11.connection.shape_rectangles(SO::SET, kind, ClipOrdering::UNSORTED, overlay, 0, 0, &shape).unwrap();
                assert_eq!(x11.check_uncovered(game, Rect::new(120, 0, 50, 50)), expected, "{kind:?}");
            }
        }
        drop(x11);
        server.wait().unwrap();
    }
}
