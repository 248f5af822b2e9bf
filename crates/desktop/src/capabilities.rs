/// What a [`Desktop`](crate::Desktop) can tell. X11 and Windows tell everything, and Wayland very little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// Every window is listed, and not only those whose programs name them.
    pub window_list: bool,
    /// It knows where each window is.
    ///
    /// If not, each monitor is listed as a window, and only those have an [`area`](crate::Window::area). The capture
    /// of any other window shows, side by side, the monitors that it may be on.
    pub window_places: bool,
    /// It knows what covers a window. If not, a click goes to whatever is at its place, so the caller must
    /// [`peek`](crate::Desktop::peek) first.
    pub cover_test: bool,
    /// It knows where the pointer is, and so notices that the user moves the mouse.
    pub pointer_position: bool,
}

impl Capabilities {
    /// Everything.
    pub const ALL: Self = Self { window_list: true, window_places: true, cover_test: true, pointer_position: true };
    /// Nothing but pixels.
    pub const NONE: Self =
        Self { window_list: false, window_places: false, cover_test: false, pointer_position: false };
}
