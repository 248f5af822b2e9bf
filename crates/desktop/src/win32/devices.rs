//! The real mouse and keyboard, shared with the user: SendInput drives them, and we notice when the user does.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{io, thread};

use minefinder_pixels::{Point, Rect};
use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::Graphics::Gdi::{MONITOR_DEFAULTTONULL, MonitorFromPoint};
use windows_sys::Win32::UI::Input::KeyboardAndMouse as input;
use windows_sys::Win32::UI::WindowsAndMessaging as ui;

use super::dpi::Scaling;
use super::keys::VirtualKey;
use crate::{Button, DesktopError};

const ESCAPE: VirtualKey = VirtualKey(input::VK_ESCAPE);
/// Input is queued, so the pointer may still be at any of this many places that we sent it to.
const TRAIL: usize = 64;
/// How far the pointer may stray, in pixels, through rounding or a bumped desk.
const TREMOR: u32 = 3;
/// How long a key of ours takes to show in the keyboard's state, at most.
const ECHO: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Devices {
    trail: VecDeque<Point>,
    watching_escape: bool,
}

impl Devices {
    pub fn move_to(&mut self, place: Point) -> Result<(), DesktopError> {
        send(&self.events_at(place, [0]))
    }

    /// Clicks at a place on the screen, with the button down for `hold`.
    pub fn click(&mut self, place: Point, button: Button, hold: Duration) -> Result<(), DesktopError> {
        let actions = match physical_button(button) {
            Button::Left => [0, input::MOUSEEVENTF_LEFTDOWN, input::MOUSEEVENTF_LEFTUP],
            Button::Middle => [0, input::MOUSEEVENTF_MIDDLEDOWN, input::MOUSEEVENTF_MIDDLEUP],
            Button::Right => [0, input::MOUSEEVENTF_RIGHTDOWN, input::MOUSEEVENTF_RIGHTUP],
        };
        let events = self.events_at(place, actions);
        if hold.is_zero() {
            return send(&events);
        }
        let pressed = send(&events[..2]);
        thread::sleep(hold);
        pressed.and(send(&events[2..]))
    }

    /// Each event carries the place, so that no other move can come between it and its action.
    fn events_at<const N: usize>(&mut self, place: Point, actions: [u32; N]) -> [input::INPUT; N] {
        self.trail.truncate(TRAIL - 1);
        self.trail.push_front(place);
        let Point { x: dx, y: dy } = normalised(place, all_monitors());
        actions.map(|action| {
            let flags = action | input::MOUSEEVENTF_MOVE | input::MOUSEEVENTF_ABSOLUTE | input::MOUSEEVENTF_VIRTUALDESK;
            let mi = input::MOUSEINPUT { dx, dy, dwFlags: flags, ..Default::default() };
            input::INPUT { r#type: input::INPUT_MOUSE, Anonymous: input::INPUT_0 { mi } }
        })
    }

    /// Presses the keys in order and releases them in reverse.
    pub fn type_chord(&mut self, keys: &[VirtualKey]) -> Result<(), DesktopError> {
        let event = |key: &VirtualKey, action| {
            let flags = action | if key.is_extended() { input::KEYEVENTF_EXTENDEDKEY } else { 0 };
            let ki = input::KEYBDINPUT { wVk: key.0, wScan: key.scan_code(), dwFlags: flags, ..Default::default() };
            input::INPUT { r#type: input::INPUT_KEYBOARD, Anonymous: input::INPUT_0 { ki } }
        };
        let releases = keys.iter().rev().map(|key| event(key, input::KEYEVENTF_KEYUP));
        send(&keys.iter().map(|key| event(key, 0)).chain(releases).collect::<Vec<_>>())?;
        if keys.iter().any(|key| key.0 == ESCAPE.0) {
            thread::sleep(ECHO);
            ESCAPE.was_pressed();
        }
        Ok(())
    }

    pub fn user_pressed_escape(&mut self) -> bool {
        // The first answer is about the time before we started.
        ESCAPE.was_pressed() & std::mem::replace(&mut self.watching_escape, true)
    }

    pub fn user_moved_mouse(&mut self) -> bool {
        let Some(now) = pointer() else { return false };
        if self.trail.is_empty() {
            self.trail.push_front(now);
        }
        !self.trail.iter().any(|ours| ours.x.abs_diff(now.x).max(ours.y.abs_diff(now.y)) <= TREMOR)
    }

    /// Takes the pointer as being where it should, wherever that is.
    pub fn forget_pointer(&mut self) {
        self.trail.clear();
    }
}

/// Waits up to `timeout` for the primary button to go down, then for it to come up, and says where.
pub fn await_click(timeout: Duration) -> Option<Point> {
    let primary = if physical_button(Button::Left) == Button::Left { input::VK_LBUTTON } else { input::VK_RBUTTON };
    // SAFETY: it takes only a value.
    let is_down = || unsafe { input::GetAsyncKeyState(primary.into()) } < 0;
    let wait_until = |wanted: bool, patience: Duration| {
        let deadline = Instant::now() + patience;
        while is_down() != wanted {
            if Instant::now() >= deadline {
                return false;
            }
            thread::sleep(Duration::from_millis(2));
        }
        true
    };
    let place = wait_until(true, timeout).then(pointer)??;
    wait_until(false, Duration::from_secs(2));
    Some(place)
}

pub fn is_on_a_monitor(place: Point) -> bool {
    let _physical = Scaling::physical();
    // SAFETY: it takes only values.
    !unsafe { MonitorFromPoint(POINT { x: place.x, y: place.y }, MONITOR_DEFAULTTONULL) }.is_null()
}

/// Nothing while the lock screen or an elevation prompt has the mouse.
fn pointer() -> Option<Point> {
    let _physical = Scaling::physical();
    let mut place = POINT::default();
    // SAFETY: the pointer is to a local.
    (unsafe { ui::GetCursorPos(&mut place) } != 0).then_some(Point::new(place.x, place.y))
}

/// SendInput names buttons by their side, which a left-handed user has swapped.
fn physical_button(button: Button) -> Button {
    match (button, metric(ui::SM_SWAPBUTTON) != 0) {
        (Button::Left, true) => Button::Right,
        (Button::Right, true) => Button::Left,
        _ => button,
    }
}

fn all_monitors() -> Rect {
    let _physical = Scaling::physical();
    let [x, y, width, height] =
        [ui::SM_XVIRTUALSCREEN, ui::SM_YVIRTUALSCREEN, ui::SM_CXVIRTUALSCREEN, ui::SM_CYVIRTUALSCREEN].map(metric);
    Rect::new(x, y, width, height)
}

fn metric(index: ui::SYSTEM_METRICS_INDEX) -> i32 {
    // SAFETY: it takes only a value.
    unsafe { ui::GetSystemMetrics(index) }
}

/// The middle of a pixel in SendInput's units, 65,536 to a side of `screen`.
fn normalised(place: Point, screen: Rect) -> Point {
    let along = |offset: i32, length: i32| ((2 * i64::from(offset) + 1) * 32_768 / i64::from(length.max(1))) as i32;
    Point::new(along(place.x - screen.x, screen.width), along(place.y - screen.y, screen.height))
}

/// Windows lets no other input come between the events of one call.
fn send(events: &[input::INPUT]) -> Result<(), DesktopError> {
    let _physical = Scaling::physical();
    // SAFETY: the pointer, count and size are those of one slice.
    let sent = unsafe { input::SendInput(events.len() as u32, events.as_ptr(), size_of::<input::INPUT>() as i32) };
    if sent as usize == events.len() {
        return Ok(());
    }
    Err(DesktopError::Failed(format!(
        "Windows refuses our input; is the screen locked? ({})",
        io::Error::last_os_error()
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_of_monitors_left_of_and_above_the_main_one_is_hit() {
        let screen = Rect::new(-3840, -1200, 3840 + 2560, 1200 + 1440);
        for step in 0..screen.width {
            let place = Point::new(screen.x + step, screen.y + step % screen.height);
            let sent = normalised(place, screen);
            assert!((0..65_536).contains(&sent.x) && (0..65_536).contains(&sent.y));
            let landed =
                Point::new(screen.x + sent.x * screen.width / 65_536, screen.y + sent.y * screen.height / 65_536);
            assert_eq!(landed, place);
        }
    }
}
