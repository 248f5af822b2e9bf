//! Keys as Windows numbers them.

use windows_sys::Win32::UI::Input::KeyboardAndMouse as input;

use crate::{Key, KeyCode};

/// A virtual key.
#[derive(Clone, Copy)]
pub struct VirtualKey(pub u16);

impl VirtualKey {
    /// The modifiers of `key` and then the key itself, in the order that they go down.
    pub fn chord(key: Key) -> Vec<Self> {
        let own = match key.code {
            KeyCode::Char(sign) => sign.to_ascii_uppercase() as u16,
            KeyCode::Function(number) => input::VK_F1 + u16::from(number) - 1,
            KeyCode::Enter => input::VK_RETURN,
            KeyCode::Escape => input::VK_ESCAPE,
            KeyCode::Tab => input::VK_TAB,
            KeyCode::Home => input::VK_HOME,
            KeyCode::Up => input::VK_UP,
            KeyCode::Down => input::VK_DOWN,
            KeyCode::Left => input::VK_LEFT,
            KeyCode::Right => input::VK_RIGHT,
        };
        [(key.ctrl, input::VK_CONTROL), (key.alt, input::VK_MENU), (key.shift, input::VK_SHIFT), (true, own)]
            .into_iter()
            .filter_map(|(held, code)| held.then_some(Self(code)))
            .collect()
    }

    /// Games that go by a key's position read this.
    pub fn scan_code(self) -> u16 {
        // SAFETY: it takes only values.
        unsafe { input::MapVirtualKeyW(self.0.into(), input::MAPVK_VK_TO_VSC) as u16 }
    }

    /// Home and the arrows share their scan codes with the number pad, and differ by this mark.
    pub fn is_extended(self) -> bool {
        (input::VK_HOME..=input::VK_DOWN).contains(&self.0)
    }

    /// Whether it is down, or has been since this was last asked; the second catches a short tap.
    pub fn was_pressed(self) -> bool {
        // SAFETY: it takes only a value.
        unsafe { input::GetAsyncKeyState(self.0.into()) as u16 & 0x8001 != 0 }
    }
}
