//! A virtual pointer for each monitor, and a virtual keyboard.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::time::{ClockId, clock_gettime};
use wayland_client::protocol::wl_keyboard::{KeyState, KeymapFormat};
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{QueueHandle, delegate_noop};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use super::State;
use super::monitor::Monitor;
use crate::wayland::registry::{Registry, gone};
use crate::wayland::{Act, Result};
use crate::{DesktopError, Key, KeyCode};

/// The keyboard has a layout of its own, so the user's does not matter.
const KEYMAP: &str = "xkb_keymap { xkb_keycodes { include \"evdev\" }; xkb_types { include \"complete\" }; \
    xkb_compat { include \"complete\" }; xkb_symbols { include \"pc+us\" }; };\0";
/// That layout's rows, each after the evdev code of its first key.
const ROWS: [(u32, &str); 5] = [(2, "1234567890"), (16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm"), (57, " ")];

pub(super) struct Devices {
    pointers: Vec<ZwlrVirtualPointerV1>,
    keyboard: Option<ZwpVirtualKeyboardV1>,
}

delegate_noop!(State: ZwlrVirtualPointerManagerV1);
delegate_noop!(State: ZwlrVirtualPointerV1);
delegate_noop!(State: ZwpVirtualKeyboardManagerV1);
delegate_noop!(State: ZwpVirtualKeyboardV1);

/// Milliseconds on the clock of real input events.
fn time() -> u32 {
    let now = clock_gettime(ClockId::Monotonic);
    (now.tv_sec * 1000 + now.tv_nsec / 1_000_000) as u32
}

fn evdev_code(code: KeyCode) -> Option<u32> {
    Some(match code {
        KeyCode::Char(letter) => ROWS.iter().find_map(|(first, row)| Some(first + row.find(letter)? as u32))?,
        KeyCode::Function(number @ ..=10) => 58 + u32::from(number),
        KeyCode::Function(number) => 76 + u32::from(number),
        KeyCode::Escape => 1,
        KeyCode::Tab => 15,
        KeyCode::Enter => 28,
        KeyCode::Home => 102,
        KeyCode::Up => 103,
        KeyCode::Left => 105,
        KeyCode::Right => 106,
        KeyCode::Down => 108,
    })
}

impl Devices {
    pub fn new(registry: &Registry, queue: &QueueHandle<State>, seat: &WlSeat, outputs: &[WlOutput]) -> Result<Self> {
        let manager: ZwlrVirtualPointerManagerV1 = registry.bind(queue, 2..=2)?;
        let pointer = |output| manager.create_virtual_pointer_with_output(Some(seat), Some(output), queue, ());
        let manager = registry.bind::<ZwpVirtualKeyboardManagerV1, _>(queue, 1..=1).ok();
        let keyboard = manager.map(|manager| manager.create_virtual_keyboard(seat, queue, ()));
        if let Some(keyboard) = &keyboard {
            let mut file = File::from(memfd_create("keymap", MemfdFlags::CLOEXEC).map_err(gone)?);
            file.write_all(KEYMAP.as_bytes()).map_err(gone)?;
            keyboard.keymap(KeymapFormat::XkbV1.into(), file.as_fd(), KEYMAP.len() as u32);
        }
        Ok(Self { pointers: outputs.iter().map(pointer).collect(), keyboard })
    }

    pub fn act(&self, acts: &[Act], monitors: &[Monitor]) {
        // All of them steer the seat's one cursor, so any may press a button.
        let any = &self.pointers[0];
        for &act in acts {
            match act {
                Act::Move(place) => {
                    // The middle of the pixel, in halves of a pixel.
                    let (at, bounds) = monitors[place.monitor].turn(place.at, place.frame);
                    let [x, y, width, height] = [at.x, at.y, bounds.width, bounds.height].map(|it| 2 * it as u32);
                    self.pointers[place.monitor].motion_absolute(time(), x + 1, y + 1, width, height);
                }
                Act::Press(button) => any.button(time(), button, ButtonState::Pressed),
                Act::Release(button) => any.button(time(), button, ButtonState::Released),
            }
            any.frame();
        }
    }

    pub fn type_key(&self, key: Key) -> Result<()> {
        let keyboard = self.keyboard.as_ref().ok_or(DesktopError::Unsupported("virtual keyboard"))?;
        let code = evdev_code(key.code).ok_or_else(|| DesktopError::Failed(format!("there is no key {key}")))?;
        keyboard.modifiers(u32::from(key.shift) | u32::from(key.ctrl) << 2 | u32::from(key.alt) << 3, 0, 0, 0);
        [KeyState::Pressed, KeyState::Released].into_iter().for_each(|state| keyboard.key(time(), code, state.into()));
        keyboard.modifiers(0, 0, 0, 0);
        Ok(())
    }
}
