use std::fmt;

use minefinder_pixels::Rect;

/// A window's handle: an X window, an `HWND`, or on Wayland a number that lasts as long as the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WindowId(pub u64);

impl fmt::Display for WindowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:#x}", self.0))
    }
}

/// A top-level window or dialog, as it was when listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its handle.
    pub id: WindowId,
    /// Its title, as its program wrote it: escape it before showing it.
    pub title: String,
    /// Its class, as its program wrote it.
    pub class: String,
    /// The id of its process, if it tells.
    pub process: Option<u32>,
    /// The window that it is a dialog of.
    pub owner: Option<WindowId>,
    /// Its client area on the screen; empty if the desktop [does not tell](crate::Capabilities::window_places).
    pub area: Rect,
    /// Whether it is minimised or on another workspace.
    pub minimised: bool,
}

/// A window with no frame, which a program shows over one of its own for a while.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Popup {
    /// The window.
    pub window: Window,
    /// What it is.
    pub kind: PopupKind,
}

/// What a [`Popup`] says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PopupKind {
    /// A menu, which Escape closes.
    Menu,
    /// A prompt, or the menu of a program that does not say so.
    Other,
}
