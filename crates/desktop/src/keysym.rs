//! The numbers by which X11 and the portals name keys.

use crate::KeyCode;

pub(crate) const ESCAPE: u32 = 0xff1b;
pub(crate) const SHIFT: u32 = 0xffe1;
pub(crate) const CONTROL: u32 = 0xffe3;
pub(crate) const ALT: u32 = 0xffe9;

pub(crate) fn keysym(code: KeyCode) -> u32 {
    match code {
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Function(number) => 0xffbd + u32::from(number),
        KeyCode::Enter => 0xff0d,
        KeyCode::Escape => ESCAPE,
        KeyCode::Tab => 0xff09,
        KeyCode::Home => 0xff50,
        KeyCode::Left => 0xff51,
        KeyCode::Up => 0xff52,
        KeyCode::Right => 0xff53,
        KeyCode::Down => 0xff54,
    }
}
