//! Takes the keyboard on an X display with no window manager, where nothing else would give it to the game.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

/// The window must be on show. It does nothing if some window has the focus.
pub fn take_if_free(window: &Window) -> Option<()> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (server, _) = x11rb::connect(None).ok()?;
    let holder = server.get_input_focus().ok()?.reply().ok()?.focus;
    (holder <= u32::from(InputFocus::POINTER_ROOT)).then_some(())?;
    server.set_input_focus(InputFocus::POINTER_ROOT, handle.window as u32, x11rb::CURRENT_TIME).ok()?.check().ok()
}
