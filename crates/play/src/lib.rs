//! A game of Minesweeper as a board and its list of moves, for the terminal, the window and the page.
//!
//! A [`Round`] is one game. An undo shortens its list of moves, and a [`Saved`] game replays it. This crate uses no
//! file, clock or source of chance: whoever plays tells it the time, and keeps the bytes of each [`Format`].
//!
//! ```
//! use std::time::Duration;
//!
//! use minefinder_board::{Cell, Level, Move, Rules};
//! use minefinder_play::{Deal, Round};
//!
//! let mut round = Round::new(Deal { level: Level::EXPERT, rules: Rules::Modern, no_guess: false, seed: None }, 7);
//! round.play(Move::Open(Cell::new(3, 3)), Duration::from_secs(100))?;
//! round.play(Move::Flag(Cell::new(29, 15)), Duration::from_secs(102))?;
//! assert_eq!(round.turns()[1].time, Duration::from_secs(2));
//! assert_eq!(round.undo(), Some(Move::Flag(Cell::new(29, 15))));
//! # Ok::<(), minefinder_generate::GenerateError>(())
//! ```

pub mod advice;
mod clock;
mod ending;
mod format;
mod records;
mod round;
mod saved;
mod settings;

pub use clock::{Clock, Moment};
pub use format::{Format, Unreadable, decode, encode, is_stored};
pub use records::{BEST_TIMES, Category, Records, Score, Statistics};
pub use round::{Deal, Round, Standing, Turn};
pub use saved::Saved;
pub use settings::Settings;
