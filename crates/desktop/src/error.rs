use crate::Takeover;

/// Why the desktop did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DesktopError {
    /// There is no desktop to connect to, with the reason.
    #[error("{0}")]
    NoDisplay(String),
    /// The connection to the display broke.
    #[error("the display has gone: {0}")]
    Disconnected(String),
    /// The window no longer exists.
    #[error("the window was closed")]
    Closed,
    /// The window is minimised, or on another workspace.
    #[error("the window is minimised or on another workspace")]
    Minimised,
    /// Another window is in the way.
    #[error("another window covers the game")]
    Covered,
    /// The place is outside the window or the screen.
    #[error("part of the game is off the screen")]
    OffScreen,
    /// The window's size has changed since it was last captured.
    #[error("the window was resized")]
    Resized,
    /// The window cannot be given the keyboard.
    #[error("the window does not take the keyboard")]
    NoFocus,
    /// Another window has the keyboard, and for all that the desktop tells it may be in the way.
    #[error("another window has the keyboard")]
    Unfocused,
    /// A window is opening or closing, and the frames may not show that yet.
    #[error("a window is opening or closing")]
    Unsettled,
    /// The window's program does not answer; it may recover.
    #[error("the game does not respond")]
    Hung,
    /// The user wants the mouse and keyboard back.
    #[error("{0}")]
    Takeover(Takeover),
    /// This platform lacks the named thing.
    #[error("this desktop has no {0}")]
    Unsupported(&'static str),
    /// Anything else, in a sentence for the user. Trying again will not help.
    #[error("{0}")]
    Failed(String),
}
