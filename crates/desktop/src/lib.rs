//! The hand: lists windows, captures them, clicks and presses keys, behind one trait.
//!
//! ```no_run
//! let mut desktop = minefinder_desktop::connect()?;
//! for window in desktop.windows()? {
//!     println!("{} ({})", window.title, window.class);
//! }
//! # Ok::<(), minefinder_desktop::DesktopError>(())
//! ```

mod desktop;
mod error;
mod input;
mod key;
#[cfg(windows)]
mod win32;
mod window;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub use desktop::Desktop;
pub use error::DesktopError;
pub use input::{Button, Input, Takeover};
pub use key::{Key, KeyCode, UnknownKey};
pub use window::{Popup, PopupKind, Window, WindowId};

/// Connects to this platform's desktop.
pub fn connect() -> Result<Box<dyn Desktop + Send>, DesktopError> {
    #[cfg(all(unix, not(target_os = "macos")))]
    return Ok(Box::new(x11::X11::connect()?));
    #[cfg(windows)]
    return Ok(Box::new(win32::Win32::new()));
    #[cfg(not(any(windows, all(unix, not(target_os = "macos")))))]
    Err(DesktopError::NoDisplay("the bot can see and click windows on X11 and Windows only, not on macOS".into()))
}
