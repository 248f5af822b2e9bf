//! Clicks and keys as window messages, which leave the real mouse and keyboard alone.

use minefinder_pixels::Point;
use windows_sys::Win32::System::SystemServices::{MK_LBUTTON, MK_MBUTTON, MK_RBUTTON};
use windows_sys::Win32::UI::WindowsAndMessaging as ui;

use super::handle::Handle;
use super::keys::VirtualKey;
use crate::{Button, DesktopError};

/// Tells the window that the pointer is at a point of its client area.
pub fn hover(window: Handle, at: Point) -> Result<(), DesktopError> {
    window.post(ui::WM_MOUSEMOVE, 0, packed(at))
}

pub fn click(window: Handle, at: Point, button: Button) -> Result<(), DesktopError> {
    let (down, up, held) = match button {
        Button::Left => (ui::WM_LBUTTONDOWN, ui::WM_LBUTTONUP, MK_LBUTTON),
        Button::Middle => (ui::WM_MBUTTONDOWN, ui::WM_MBUTTONUP, MK_MBUTTON),
        Button::Right => (ui::WM_RBUTTONDOWN, ui::WM_RBUTTONUP, MK_RBUTTON),
    };
    // Some clones make each cell a control of its own, and some toolkits take the place from the last move.
    let (control, at) = window.control_at(at);
    hover(control, at)?;
    control.post(down, held as usize, packed(at))?;
    match control.post(up, 0, packed(at)) {
        // The press may have destroyed a cell's control.
        Err(DesktopError::Closed) if control != window => Ok(()),
        outcome => outcome,
    }
}

/// Types one key. Modifiers cannot go this way, since programs ask the real keyboard about them.
pub fn press(window: Handle, key: VirtualKey) -> Result<(), DesktopError> {
    const ONCE: u32 = 1;
    const RELEASED: u32 = 0b11 << 30;
    let detail = ONCE | u32::from(key.scan_code()) << 16 | u32::from(key.is_extended()) << 24;
    let control = window.focused_control();
    control.post(ui::WM_KEYDOWN, key.0.into(), detail as isize)?;
    match control.post(ui::WM_KEYUP, key.0.into(), (detail | RELEASED) as isize) {
        // The key may have closed a dialog.
        Err(DesktopError::Closed) => Ok(()),
        outcome => outcome,
    }
}

fn packed(at: Point) -> isize {
    (u32::from(at.y as u16) << 16 | u32::from(at.x as u16)) as isize
}
