use std::fmt;

use minefinder_pixels::Rect;

/// A window's handle: an X window or an `HWND`.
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
    /// Its client area on the screen.
    pub area: Rect,
    /// Whether it is minimised or on another workspace.
    pub minimised: bool,
}
