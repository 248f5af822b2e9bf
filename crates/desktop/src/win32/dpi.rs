//! Whose pixels this thread's calls are measured in.
//!
//! It is set around each call rather than for the process, so that a program that embeds this library keeps its own.

use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT, DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE, GetWindowDpiAwarenessContext,
    SetThreadDpiAwarenessContext,
};

use super::handle::Handle;

/// Holds the thread's earlier scaling, and puts it back when dropped.
#[must_use]
pub struct Scaling(DPI_AWARENESS_CONTEXT);

impl Scaling {
    /// The true pixels of every monitor.
    pub fn physical() -> Self {
        Self::enter(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE)
    }

    /// The pixels that `window` believes in.
    pub fn of(window: Handle) -> Self {
        // SAFETY: it takes only a handle.
        Self::enter(unsafe { GetWindowDpiAwarenessContext(window.raw()) })
    }

    fn enter(context: DPI_AWARENESS_CONTEXT) -> Self {
        // SAFETY: it takes only a value. For an invalid one it changes nothing and returns null, itself invalid.
        Self(unsafe { SetThreadDpiAwarenessContext(context) })
    }
}

impl Drop for Scaling {
    fn drop(&mut self) {
        // SAFETY: as in `enter`.
        unsafe { SetThreadDpiAwarenessContext(self.0) };
    }
}
