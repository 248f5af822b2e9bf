//! Moves and clicks the real pointer through XTEST.

use std::thread;
use std::time::{Duration, Instant};

use minefinder_pixels::{Point, Rect};
use x11rb::connection::Connection;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, ConnectionExt as _, KeyButMask, MapState, ModMask};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use super::{Result, X11};
use crate::{Button, DesktopError};

/// How long one call waits for a window manager to let a click through.
const RELEASE_WAIT: Duration = Duration::from_millis(40);

/// The place of Mod3 among the eight modifiers, and a key that layouts put there though no keyboard has it.
const SPARE_MODIFIER: usize = 5;
const LEVEL_FIVE_KEY: xproto::Keycode = 203;

pub(super) struct Hand {
    pub(super) dwell: Duration,
    /// The logical button of each physical one, which a left-handed user swaps.
    buttons: Vec<u8>,
    /// The window last pointed at, and the child of the root that holds it.
    frame: Option<(xproto::Window, xproto::Window)>,
    /// Whether Mod3 means nothing on this keyboard, and can be set without a key.
    has_spare_modifier: bool,
}

impl Hand {
    pub(super) fn new(connection: &RustConnection) -> Result<Self> {
        let buttons = connection.get_pointer_mapping()?.reply()?.map;
        let modifiers = connection.get_modifier_mapping()?.reply()?.keycodes;
        let mut keys = modifiers.iter().skip(SPARE_MODIFIER * modifiers.len() / 8).take(modifiers.len() / 8);
        let xkb = connection.xkb_use_extension(1, 0).ok().and_then(|cookie| cookie.reply().ok());
        let has_spare_modifier =
            xkb.is_some_and(|xkb| xkb.supported) && keys.all(|key| [0, LEVEL_FIVE_KEY].contains(key));
        Ok(Self { dwell: Duration::ZERO, buttons, frame: None, has_spare_modifier })
    }

    pub(super) fn physical(&self, button: Button) -> u8 {
        let logical = match button {
            Button::Left => 1,
            Button::Middle => 2,
            Button::Right => 3,
        };
        self.buttons.iter().position(|&mapped| mapped == logical).map_or(logical, |index| index as u8 + 1)
    }
}

/// While this lives the server serves no other program, so no window can come between a check and a click.
pub(super) struct Exclusive<'a> {
    connection: &'a RustConnection,
    on_suspend: libc::sighandler_t,
}

#[allow(unsafe_code, reason = "Ctrl-Z during the grab would freeze the whole display, and std cannot ignore it")]
impl<'a> Exclusive<'a> {
    pub(super) fn new(connection: &'a RustConnection) -> Result<Self> {
        // SAFETY: ignoring a signal runs no code of ours.
        let this = Self { connection, on_suspend: unsafe { libc::signal(libc::SIGTSTP, libc::SIG_IGN) } };
        connection.grab_server()?;
        Ok(this)
    }
}

#[allow(unsafe_code, reason = "it undoes what `new` did")]
impl Drop for Exclusive<'_> {
    fn drop(&mut self) {
        // If this fails the connection has gone, and the grab with it.
        let _ = self.connection.ungrab_server().and_then(|_| self.connection.flush());
        // SAFETY: the handler is the one that was installed before.
        unsafe { libc::signal(libc::SIGTSTP, self.on_suspend) };
    }
}

fn button_down(pointer: &xproto::QueryPointerReply) -> bool {
    pointer.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3)
}

fn lock_spare_modifier(connection: &RustConnection, locked: bool) -> Result<()> {
    let (keyboard, none) = (xkb::ID::USE_CORE_KBD.into(), ModMask::default());
    let locks = if locked { ModMask::M3 } else { none };
    connection.xkb_latch_lock_state(keyboard, ModMask::M3, locks, false, xkb::Group::M1, none, false, 0)?;
    Ok(())
}

impl X11 {
    pub(super) fn click_at(&mut self, window: xproto::Window, at: Point, button: Button) -> Result<()> {
        let button = self.hand.physical(button);
        let (press, release) = ((xproto::BUTTON_PRESS_EVENT, button), (xproto::BUTTON_RELEASE_EVENT, button));
        if self.hand.dwell.is_zero() {
            return self.point(window, at, &[press, release]);
        }
        self.point(window, at, &[])?;
        thread::sleep(self.hand.dwell);
        self.point(window, at, &[press])?;
        thread::sleep(self.hand.dwell);
        self.connection.xtest_fake_input(release.0, button, 0, self.root, 0, 0, 0)?;
        Ok(self.connection.flush()?)
    }

    /// Moves the pointer to `at` in `window`, and there sends these button events.
    pub(super) fn point(&mut self, window: xproto::Window, at: Point, events: &[(u8, u8)]) -> Result<()> {
        // A window manager may freeze the pointer at a press. A move sent before it thaws would carry the queued
        // click along to another cell, so nothing is sent until the last release has gone through.
        let began = Instant::now();
        while !self.point_unless_frozen(window, at, events)? {
            while button_down(&self.connection.query_pointer(self.root)?.reply()?) {
                if began.elapsed() > RELEASE_WAIT {
                    return Err(DesktopError::Hung);
                }
                thread::sleep(Duration::from_micros(50));
            }
        }
        Ok(())
    }

    fn point_unless_frozen(&mut self, window: xproto::Window, at: Point, events: &[(u8, u8)]) -> Result<bool> {
        self.drain_events()?;
        let connection = &self.connection;
        let _exclusive = Exclusive::new(connection)?;
        let pointer = connection.query_pointer(self.root)?;
        let attributes = connection.get_window_attributes(window)?;
        let size = connection.get_geometry(window)?;
        let screen = connection.get_geometry(self.root)?;
        let target = connection.translate_coordinates(window, self.root, at.x as i16, at.y as i16)?;
        let (pointer, attributes, size) = (pointer.reply()?, attributes.reply()?, size.reply()?);
        let (screen, target) = (screen.reply()?, target.reply()?);

        self.watch.check(&pointer)?;
        if button_down(&pointer) {
            return Ok(false);
        }
        let size = (i32::from(size.width), i32::from(size.height));
        let on_screen = Point::new(target.dst_x.into(), target.dst_y.into());
        if attributes.map_state != MapState::VIEWABLE {
            return Err(DesktopError::Minimised);
        }
        if self.camera.last.is_some_and(|(captured, then)| captured == window && then != size) {
            return Err(DesktopError::Resized);
        }
        if !Rect::new(0, 0, size.0, size.1).contains(at)
            || !Rect::new(0, 0, screen.width.into(), screen.height.into()).contains(on_screen)
        {
            return Err(DesktopError::OffScreen);
        }
        if self.hand.frame != Some((window, target.child)) {
            if self.top_level(window)? != target.child {
                return Err(DesktopError::Covered);
            }
            self.hand.frame = Some((window, target.child));
        }

        let fake =
            |kind, detail| connection.xtest_fake_input(kind, detail, 0, self.root, target.dst_x, target.dst_y, 0);
        fake(xproto::MOTION_NOTIFY_EVENT, 0)?;
        self.watch.pointer_was_sent(&pointer, on_screen);
        // A window manager that catches a click replays it later, by when it may have moved or covered the window.
        // Most catch only clicks with no modifier, so with a meaningless one the click goes straight to the game.
        let is_framed = target.child != window;
        let is_free = self.hand.has_spare_modifier && !pointer.mask.contains(KeyButMask::MOD3);
        let slips_past = is_framed && is_free && !events.is_empty() && self.hand.dwell.is_zero();
        if slips_past {
            lock_spare_modifier(connection, true)?;
        }
        for &(kind, button) in events {
            fake(kind, button)?;
        }
        if slips_past {
            lock_spare_modifier(connection, false)?;
        }
        Ok(true)
    }
}
