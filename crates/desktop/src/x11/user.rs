//! What the user does with the mouse and keyboard: taking over, picking a window, and showing a button.

use std::time::Duration;

use minefinder_pixels::Point;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{self, ConnectionExt as _, EventMask, GrabMode, GrabStatus, Keycode};

use super::{Result, X11};
use crate::trail::Trail;
use crate::{Button, DesktopError, Takeover, WindowId};

const CROSSHAIR: u16 = 34;

#[derive(Default)]
pub(super) struct Watch {
    /// The Escape key, once keys are being watched.
    escape: Option<Keycode>,
    own_escapes: usize,
    trail: Trail,
    /// While the user is asked for a click: the button, and whether it has come up.
    awaited: Option<(u8, bool)>,
    takeover: Option<Takeover>,
    picking: bool,
    /// The child of the root on which a button was last released.
    picked: Option<xproto::Window>,
}

fn place_of(pointer: &xproto::QueryPointerReply) -> Point {
    Point::new(pointer.root_x.into(), pointer.root_y.into())
}

impl Watch {
    pub(super) fn notice(&mut self, event: &Event) {
        match event {
            Event::XinputRawKeyPress(key) if self.escape.map(u32::from) == Some(key.detail) => {
                match self.own_escapes.checked_sub(1) {
                    Some(left) => self.own_escapes = left,
                    None => self.takeover = Some(Takeover::Escape),
                }
            }
            Event::XinputRawButtonRelease(release) => {
                if let Some((button, released)) = &mut self.awaited {
                    *released |= release.detail == u32::from(*button);
                }
            }
            Event::ButtonRelease(release) if release.child != x11rb::NONE => self.picked = Some(release.child),
            _ => {}
        }
    }

    pub(super) fn key_was_typed(&mut self, key: Keycode) {
        self.own_escapes += usize::from(self.escape == Some(key));
    }

    pub(super) fn pointer_was_sent(&mut self, pointer: &xproto::QueryPointerReply, to: Point) {
        self.awaited = None;
        self.trail.sent(place_of(pointer), to);
    }

    pub(super) fn check(&mut self, pointer: &xproto::QueryPointerReply) -> Result<()> {
        let moved = self.trail.is_left_for(place_of(pointer)).then_some(Takeover::Mouse);
        self.takeover.or(moved).map_or(Ok(()), |how| Err(DesktopError::Takeover(how)))
    }
}

impl X11 {
    /// Raw events tell of a key or button however briefly it was down and whoever gets it, without taking it away.
    fn listen_for(&self, events: XIEventMask) -> Result<()> {
        let no_xinput = |_| DesktopError::Unsupported("XInput 2 extension, which the stop key needs");
        self.connection.xinput_xi_query_version(2, 2).map_err(no_xinput)?.reply()?;
        let wanted = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![events] };
        self.connection.xinput_xi_select_events(self.root, &[wanted])?;
        Ok(())
    }

    pub(super) fn check_takeover(&mut self) -> Result<()> {
        if self.watch.escape.is_none() {
            self.listen_for(XIEventMask::RAW_KEY_PRESS)?;
            self.watch.escape = Some(self.key_of(crate::keysym::ESCAPE)?.0);
        }
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        self.drain_events()?;
        self.watch.check(&pointer)
    }

    pub(super) fn await_users_click(&mut self, window: xproto::Window, timeout: Duration) -> Result<Option<Point>> {
        self.watch.trail = Trail::default();
        if self.watch.awaited.is_none() {
            // Its round trip also brings in the last of our own clicks.
            self.check_takeover()?;
            self.listen_for(XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_BUTTON_RELEASE)?;
            self.watch.awaited = Some((self.hand.physical(Button::Left), false));
        }
        self.await_event(timeout, |this| matches!(this.watch.awaited, Some((_, true))))?;
        if !self.watch.awaited.as_mut().is_some_and(|(_, released)| std::mem::take(released)) {
            return Ok(None);
        }
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        let (area, at) = (self.place(window)?.area, place_of(&pointer));
        let is_inside = pointer.child == self.top_level(window)? && area.contains(at);
        Ok(is_inside.then(|| Point::new(at.x - area.x, at.y - area.y)))
    }

    pub(super) fn await_pick(&mut self, timeout: Duration) -> Result<Option<WindowId>> {
        if !self.watch.picking {
            self.watch.picking = self.grab_with_crosshair()?;
        }
        self.await_event(timeout, |this| this.watch.picked.is_some())?;
        let Some(top) = self.watch.picked.take() else { return Ok(None) };
        self.watch.picking = false;
        self.connection.ungrab_pointer(x11rb::CURRENT_TIME)?;
        Ok(Some(WindowId(self.client_within(top)?.unwrap_or(top).into())))
    }

    /// Keeps the user's next click from reaching the game, unless another program holds the pointer.
    fn grab_with_crosshair(&self) -> Result<bool> {
        let connection = &self.connection;
        let (font, cursor) = (connection.generate_id()?, connection.generate_id()?);
        connection.open_font(font, b"cursor")?;
        let made = connection.create_glyph_cursor(cursor, font, font, CROSSHAIR, CROSSHAIR + 1, 0, 0, 0, !0, !0, !0)?;
        let shape = if made.check().is_ok() { cursor } else { x11rb::NONE };
        let (events, mode) = (EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE, GrabMode::ASYNC);
        let grab = connection.grab_pointer(false, self.root, events, mode, mode, x11rb::NONE, shape, 0u32)?;
        connection.free_cursor(cursor)?;
        connection.close_font(font)?;
        Ok(grab.reply()?.status == GrabStatus::SUCCESS)
    }
}
