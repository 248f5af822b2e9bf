//! What gets in the bot's way, and its patience with that.

use std::fmt;
use std::time::{Duration, Instant};

use minefinder_desktop::DesktopError;

use super::Table;
use crate::error::Result;
use crate::host::{GLANCE, ms};
use crate::{BotError, find};

/// How long something may stay in the way.
const PATIENCE: Duration = ms(30_000);
/// An obstacle that passes sooner is not worth a word.
const MENTION_AFTER: Duration = ms(600);

/// What keeps the bot from seeing or clicking for now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Desktop(DesktopError),
    Redrawing,
    Unpainted,
    NoBoard,
    PartOfBoard,
    Cut,
    /// The cell no longer looks as it did when it was read.
    Changed,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Desktop(error) => error.fmt(f),
            Self::Redrawing | Self::Changed => f.write_str("the window keeps changing"),
            Self::NoBoard => f.write_str("the window shows no board"),
            Self::Unpainted => f.write_str("the window is still blank"),
            Self::PartOfBoard => f.write_str("something in the window covers the board"),
            Self::Cut => f.write_str("the board is cut off by the window or by a scrolling box"),
        }
    }
}

impl Obstacle {
    /// What is wrong, and what the user can do about it.
    pub fn advice(&self) -> String {
        match self {
            Self::NoBoard => format!("{self}: {}", find::NO_BOARD_ADVICE),
            Self::Cut => format!("{self}: zoom out (Ctrl and minus in a browser) or enlarge the window"),
            Self::Desktop(DesktopError::Unfocused) => format!("{self}: switch back to the game, and the bot goes on"),
            _ => self.to_string(),
        }
    }
}

/// What was wanted, or what is in its way.
pub(crate) type Attempt<T> = std::result::Result<T, Obstacle>;

/// Tells the faults that may pass from those that end the run.
pub(crate) fn attempt<T>(result: std::result::Result<T, DesktopError>) -> Result<Attempt<T>> {
    use DesktopError::{Covered, Hung, Minimised, NoFocus, OffScreen, Resized, Unfocused, Unsettled};
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Unsettled) => Ok(Err(Obstacle::Redrawing)),
        Err(error @ (Covered | Hung | Minimised | NoFocus | OffScreen | Resized | Unfocused)) => {
            Ok(Err(Obstacle::Desktop(error)))
        }
        Err(error) => Err(error.into()),
    }
}

pub(super) struct Blocked {
    since: Instant,
    mentioned: Option<Obstacle>,
}

impl Table<'_> {
    /// Waits a little for `obstacle` to pass, says why if it stays, and in the end gives up.
    pub fn endure(&mut self, obstacle: Obstacle) -> Result<()> {
        let now = self.host.now();
        let blocked = self.blocked.get_or_insert(Blocked { since: now, mentioned: None });
        let lasted = now - blocked.since;
        if lasted > PATIENCE {
            return Err(BotError::Blocked(obstacle.advice()));
        }
        if lasted > MENTION_AFTER && obstacle != Obstacle::Redrawing && blocked.mentioned.as_ref() != Some(&obstacle) {
            blocked.mentioned = Some(obstacle.clone());
            let needs_user = matches!(obstacle, Obstacle::Cut | Obstacle::Desktop(DesktopError::Unfocused));
            self.host.notice(format!("waiting: {}", if needs_user { obstacle.advice() } else { obstacle.to_string() }));
            if obstacle == Obstacle::NoBoard {
                // Some games pause, and hide their board, when they lose the focus.
                self.raise()?;
            }
        }
        self.host.pause(GLANCE)
    }

    /// Says that nothing is in the way any more.
    pub fn unblocked(&mut self) {
        self.blocked = None;
    }
}
