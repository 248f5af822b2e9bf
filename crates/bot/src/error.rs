use minefinder_desktop::{DesktopError, Takeover};

/// Why the bot stopped before it was done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The caller raised the stop flag.
    #[error("stopped")]
    Stopped,
    /// The user took the mouse or keyboard back.
    #[error("stopped: {0}")]
    Takeover(Takeover),
    /// No window fits; it holds what was looked for.
    #[error("no Minesweeper found: looked for {0}")]
    NoGame(String),
    /// Something stayed in the way for too long.
    #[error("gave up waiting: {0}")]
    Blocked(String),
    /// The game could not be played, with the reason and what to do about it.
    #[error("{0}")]
    Unplayable(String),
    /// The window or the display has gone, or refuses us.
    #[error(transparent)]
    Desktop(DesktopError),
}

impl From<DesktopError> for BotError {
    fn from(error: DesktopError) -> Self {
        match error {
            DesktopError::Takeover(how) => Self::Takeover(how),
            error => Self::Desktop(error),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, BotError>;
