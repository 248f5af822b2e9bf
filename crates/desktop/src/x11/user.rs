//! What the user does with the mouse and keyboard: taking over, and picking a window.

use std::time::Duration;

use minefinder_pixels::Point;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{self, ConnectionExt as _, EventMask, GrabMode, GrabStatus, Keycode};

use super::{Result, X11, keyboard};
use crate::{DesktopError, Takeover, WindowId};

/// A mouse that strays this many pixels in all was moved by a hand, not by a bump to the desk.
const STRAY_LIMIT: u32 = 4;
const CROSSHAIR: u16 = 34;

#[derive(Default)]
pub(super) struct Watch {
    /// The Escape key, once keys are being watched.
    escape: Option<Keycode>,
    own_escapes: usize,
    /// Where the pointer should be, once we have moved it.
    expected: Option<Point>,
    strayed: u32,
    takeover: Option<Takeover>,
    picking: bool,
    /// The child of the root on which a button was last released.
    picked: Option<xproto::Window>,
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
            Event::ButtonRelease(release) if release.child != x11rb::NONE => self.picked = Some(release.child),
            _ => {}
        }
    }

    pub(super) fn key_was_typed(&mut self, key: Keycode) {
        self.own_escapes += usize::from(self.escape == Some(key));
    }

    pub(super) fn pointer_was_put(&mut self, at: Point) {
        self.expected = Some(at);
    }

    pub(super) fn check(&mut self, pointer: &xproto::QueryPointerReply) -> Result<()> {
        if let Some(expected) = &mut self.expected {
            let actual = Point::new(pointer.root_x.into(), pointer.root_y.into());
            self.strayed += actual.x.abs_diff(expected.x) + actual.y.abs_diff(expected.y);
            *expected = actual;
        }
        let moved = (self.strayed >= STRAY_LIMIT).then_some(Takeover::Mouse);
        self.takeover.or(moved).map_or(Ok(()), |how| Err(DesktopError::Takeover(how)))
    }
}

impl X11 {
    pub(super) fn check_takeover(&mut self) -> Result<()> {
        if self.watch.escape.is_none() {
            // Raw events tell of a key however briefly it was down and whoever has the focus, without taking it away.
            let no_xinput = |_| DesktopError::Unsupported("XInput 2 extension, which the stop key needs");
            self.connection.xinput_xi_query_version(2, 2).map_err(no_xinput)?.reply()?;
            let deviceid = xinput::Device::ALL_MASTER.into();
            let keys = xinput::EventMask { deviceid, mask: vec![XIEventMask::RAW_KEY_PRESS] };
            self.connection.xinput_xi_select_events(self.root, &[keys])?;
            self.watch.escape = Some(self.key_of(keyboard::ESCAPE)?.0);
        }
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        self.drain_events()?;
        self.watch.check(&pointer)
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
