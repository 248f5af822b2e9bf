//! The hand: lists windows, captures them, clicks and presses keys, behind one trait.
//!
//! ```no_run
//! let mut desktop = minefinder_desktop::connect()?;
//! for window in desktop.windows()? {
//!     println!("{} ({})", window.title, window.class);
//! }
//! # Ok::<(), minefinder_desktop::DesktopError>(())
//! ```

mod capabilities;
mod consent;
mod desktop;
mod error;
mod input;
mod key;
#[cfg(all(unix, not(target_os = "macos")))]
mod keysym;
#[cfg(all(unix, not(target_os = "macos")))]
mod trail;
#[cfg(all(unix, not(target_os = "macos")))]
mod wayland;
#[cfg(windows)]
mod win32;
mod window;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub use capabilities::Capabilities;
pub use consent::{Access, Consent};
pub use desktop::Desktop;
pub use error::DesktopError;
pub use input::{Button, Input, Takeover};
pub use key::{Key, KeyCode, UnknownKey};
#[cfg(all(unix, not(target_os = "macos")))]
pub use wayland::clipboard::paste_on_wayland;
pub use window::{Popup, PopupKind, Window, WindowId};

/// Connects to this platform's desktop, to look and to click. A Wayland desktop may ask the user first.
pub fn connect() -> Result<Box<dyn Desktop + Send>, DesktopError> {
    connect_for(Access::Control, &mut ())
}

/// Connects to this platform's desktop, and asks for no more than `access`.
///
/// It prefers Wayland to XWayland, but any other X server that `DISPLAY` names to both.
#[allow(unused_variables, reason = "only Wayland asks the user")]
pub fn connect_for(access: Access, consent: &mut dyn Consent) -> Result<Box<dyn Desktop + Send>, DesktopError> {
    #[cfg(all(unix, not(target_os = "macos")))]
    return match x11::X11::connect() {
        Ok(x11) if !wayland::is_named() || !x11.is_xwayland() => Ok(Box::new(x11)),
        Err(error) if !wayland::is_named() => Err(error),
        xwayland => match (wayland::Wayland::connect(access, consent), xwayland) {
            (Err(DesktopError::NoDisplay(_)), Ok(xwayland)) => Ok(Box::new(xwayland)),
            (wayland, _) => Ok(Box::new(wayland?)),
        },
    };
    #[cfg(windows)]
    return Ok(Box::new(win32::Win32::new()));
    #[cfg(not(any(windows, all(unix, not(target_os = "macos")))))]
    Err(DesktopError::NoDisplay(
        "the bot can see and click windows on X11, Wayland and Windows only, not on macOS".into(),
    ))
}

/// Whether connecting may open a dialog, so that it should wait until the user wants something done.
pub fn may_ask_consent() -> bool {
    #[cfg(all(unix, not(target_os = "macos")))]
    return wayland::is_named()
        && x11::X11::connect().map_or(true, |x11| x11.is_xwayland())
        && wayland::needs_portals();
    #[cfg(not(all(unix, not(target_os = "macos"))))]
    false
}
