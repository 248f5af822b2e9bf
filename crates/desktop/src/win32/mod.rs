//! The Windows desktop.

// Every Win32 call is unsafe; each says why it is sound.
#![allow(unsafe_code)]

mod camera;
mod canvas;
mod devices;
mod dpi;
mod handle;
mod keys;
mod messages;

use std::time::{Duration, Instant};

use camera::{Camera, Shot, Source};
use devices::Devices;
use handle::Handle;
use keys::VirtualKey;
use minefinder_pixels::{Image, Point, Rect};
use windows_sys::Win32::UI::WindowsAndMessaging::{WM_CLOSE, WM_COMMAND};

use crate::{Button, Desktop, DesktopError, Input, Key, Popup, PopupKind, Takeover, Window, WindowId};

/// How many windows' last captures are remembered.
const SHOTS: usize = 32;
const FOCUS_PATIENCE: Duration = Duration::from_millis(300);

pub struct Win32 {
    input: Input,
    dwell: Duration,
    camera: Camera,
    devices: Devices,
    /// The newest last.
    shots: Vec<Shot>,
    /// The window last found to accept our input.
    obedient: Option<Handle>,
}

impl Win32 {
    pub fn new() -> Self {
        let (camera, devices) = Default::default();
        Self { input: Input::Pointer, dwell: Duration::ZERO, camera, devices, shots: Vec::new(), obedient: None }
    }

    fn last_shot(&self, window: Handle) -> Option<Shot> {
        self.shots.iter().rev().find(|shot| shot.window == window).copied()
    }

    /// The bounds of the window's last capture, if that still describes it.
    fn frame(&self, window: Handle) -> Result<Rect, DesktopError> {
        window.check_usable()?;
        let client = window.client()?;
        match self.last_shot(window) {
            Some(shot) if shot.client != client => Err(DesktopError::Resized),
            Some(shot) => Ok(shot.frame),
            None => Ok(client),
        }
    }

    /// Where the real pointer must go to be over a point of the capture, if the window is on top there.
    fn reachable(&mut self, window: Handle, at: Point) -> Result<Point, DesktopError> {
        let place = carry(at, self.frame(window)?, window.client_on_screen()?)?;
        if !devices::is_on_a_monitor(place) {
            return Err(DesktopError::OffScreen);
        }
        if window.is_disabled() || Handle::at(place) != Some(window) {
            return Err(DesktopError::Covered);
        }
        self.check_obedient(window)?;
        Ok(place)
    }

    /// SendInput reports success even when an elevated window gets nothing, but a posted message is refused.
    fn check_obedient(&mut self, window: Handle) -> Result<(), DesktopError> {
        if self.obedient != Some(window) {
            messages::hover(window, Point::new(0, 0))?;
            self.obedient = Some(window);
        }
        Ok(())
    }
}

/// The point of `to` that corresponds to `at` in `from`.
fn carry(at: Point, from: Rect, to: Rect) -> Result<Point, DesktopError> {
    if !from.contains(at) {
        return Err(DesktopError::OffScreen);
    }
    let along =
        |offset: i32, from: i32, to: i32| ((2 * i64::from(offset) + 1) * i64::from(to) / i64::from(2 * from)) as i32;
    Ok(Point::new(
        to.x + along(at.x - from.x, from.width, to.width),
        to.y + along(at.y - from.y, from.height, to.height),
    ))
}

impl Desktop for Win32 {
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        Ok(Handle::visible().into_iter().filter_map(Handle::describe).collect())
    }

    fn popups(&mut self, window: WindowId) -> Result<Vec<Popup>, DesktopError> {
        let window = Handle::from(window);
        let process = window.describe().ok_or(DesktopError::Closed)?.process;
        let menus = Handle::visible().into_iter().take_while(|&above| above != window).filter(|above| above.is_menu());
        let own = menus.filter_map(Handle::describe).filter(|menu| menu.process == process);
        Ok(own.map(|window| Popup { window, kind: PopupKind::Menu }).collect())
    }

    fn capture(&mut self, window: WindowId, frame: &mut Image) -> Result<(), DesktopError> {
        let window = Handle::from(window);
        window.check_usable()?;
        let shot = self.camera.capture(window, self.last_shot(window), frame)?;
        self.shots.retain(|earlier| earlier.window != window);
        self.shots.drain(..self.shots.len().saturating_sub(SHOTS - 1));
        self.shots.push(shot);
        Ok(())
    }

    fn check_clear(&mut self, window: WindowId, part: Rect) -> Result<(), DesktopError> {
        let window = Handle::from(window);
        let (frame, on_screen) = (self.frame(window)?, window.client_on_screen()?);
        let first = carry(Point::new(part.x, part.y), frame, on_screen)?;
        let last = carry(Point::new(part.right() - 1, part.bottom() - 1), frame, on_screen)?;
        let sees_through =
            self.last_shot(window).is_some_and(|shot| shot.source == Source::Print) && !window.sleeps_when_covered();
        if window.is_disabled() {
            Err(DesktopError::Covered)
        } else if sees_through && self.input == Input::Messages {
            Ok(())
        } else if ![first, last, Point::new(first.x, last.y), Point::new(last.x, first.y)]
            .into_iter()
            .all(devices::is_on_a_monitor)
        {
            Err(DesktopError::OffScreen)
        } else if window.is_covered(Rect::from_edges(first.x, first.y, last.x + 1, last.y + 1)) {
            Err(DesktopError::Covered)
        } else {
            Ok(())
        }
    }

    fn raise(&mut self, window: WindowId) -> Result<(), DesktopError> {
        Handle::from(window).raise()
    }

    fn click(&mut self, window: WindowId, at: Point, button: Button) -> Result<(), DesktopError> {
        let window = Handle::from(window);
        self.check_user()?;
        if self.input == Input::Pointer {
            if !self.dwell.is_zero() {
                self.park(window.id(), at)?;
                self.sleep(self.dwell);
                self.check_user()?;
            }
            let place = self.reachable(window, at)?;
            return self.devices.click(place, button, self.dwell);
        }
        let at = carry(at, self.frame(window)?, window.client()?)?;
        // Messages would get past a modal dialog, which the game does not expect.
        if window.is_disabled() { Err(DesktopError::Covered) } else { messages::click(window, at, button) }
    }

    fn park(&mut self, window: WindowId, at: Point) -> Result<(), DesktopError> {
        if self.input == Input::Messages {
            return Ok(());
        }
        self.check_user()?;
        let place = self.reachable(window.into(), at)?;
        self.devices.move_to(place)
    }

    fn press(&mut self, window: WindowId, key: Key) -> Result<(), DesktopError> {
        let window = Handle::from(window);
        window.check_usable()?;
        if window.is_disabled() {
            return Err(DesktopError::NoFocus);
        }
        let keys = VirtualKey::chord(key);
        if let (Input::Messages, [alone]) = (self.input, keys.as_slice()) {
            return messages::press(window, *alone);
        }
        self.check_obedient(window)?;
        if !window.is_foreground() {
            window.raise()?;
        }
        let deadline = Instant::now() + FOCUS_PATIENCE;
        while !window.is_foreground() {
            self.check_user()?;
            if Instant::now() >= deadline {
                return Err(DesktopError::NoFocus);
            }
            self.sleep(Duration::from_millis(5));
        }
        self.devices.type_chord(&keys)
    }

    fn close(&mut self, window: WindowId) -> Result<(), DesktopError> {
        Handle::from(window).post(WM_CLOSE, 0, 0)
    }

    fn menu_command(&mut self, window: WindowId, command: u16) -> Result<(), DesktopError> {
        let window = Handle::from(window);
        window.check_usable()?;
        window.post(WM_COMMAND, command.into(), 0)
    }

    fn set_input(&mut self, input: Input) -> Result<(), DesktopError> {
        if input != self.input {
            self.devices.forget_pointer();
        }
        self.input = input;
        Ok(())
    }

    fn set_dwell(&mut self, dwell: Duration) {
        self.dwell = dwell;
    }

    fn check_user(&mut self) -> Result<(), DesktopError> {
        if self.devices.user_pressed_escape() {
            Err(DesktopError::Takeover(Takeover::Escape))
        } else if self.input == Input::Pointer && self.devices.user_moved_mouse() {
            Err(DesktopError::Takeover(Takeover::Mouse))
        } else {
            Ok(())
        }
    }

    fn pick(&mut self, timeout: Duration) -> Result<Option<WindowId>, DesktopError> {
        let picked = devices::await_click(timeout).and_then(Handle::at);
        self.devices.forget_pointer();
        Ok(picked.map(Handle::id))
    }

    fn await_click(&mut self, window: WindowId, timeout: Duration) -> Result<Option<Point>, DesktopError> {
        let window = Handle::from(window);
        let place = devices::await_click(timeout).filter(|&place| Handle::at(place) == Some(window));
        self.devices.forget_pointer();
        let (frame, on_screen) = (self.frame(window)?, window.client_on_screen()?);
        Ok(place.and_then(|place| carry(place, on_screen, frame).ok()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_follows_a_window_stretched_to_150_percent_on_a_monitor_to_the_left() {
        let (drawn, shown) = (Rect::new(0, 0, 500, 300), Rect::new(-1900, -40, 750, 450));
        assert_eq!(carry(Point::new(0, 0), drawn, shown), Ok(Point::new(-1900, -40)));
        assert_eq!(carry(Point::new(100, 200), drawn, shown), Ok(Point::new(-1750, 260)));
        assert_eq!(carry(Point::new(499, 299), drawn, shown), Ok(Point::new(-1151, 409)));
        assert_eq!(carry(Point::new(500, 0), drawn, shown), Err(DesktopError::OffScreen));
    }
}
