//! Reads Minesweeper replays, and grades each click.
//!
//! A [`Replay`] is a board and what the mouse did on it, from a file or from a list of moves. A [`Review`] has its
//! figures, a [`Grade`] for each click, and the moments most worth studying.
//!
//! ```
//! use minefinder_board::{Cell, Layout, Move, Size};
//! use minefinder_review::{Replay, Review};
//!
//! let layout = Layout::new(Size::new(2, 2)?, [Cell::new(0, 0)])?;
//! let moves = [(0, Move::Open(Cell::new(1, 1))), (900, Move::Open(Cell::new(0, 1)))];
//! let file = Replay::of_moves(layout, moves).to_evf()?;
//!
//! let review = Review::of(&Replay::read(&file, "game.evf")?);
//! assert_eq!(review.figures.three_bv, 3);
//! assert_eq!(review.clicks[1].grade.name(), "forced");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figures;
mod grade;
mod grader;
mod mouse;
mod reason;
mod replay;
mod report;
mod review;
mod study;
mod terrain;
pub mod words;
mod zini;

pub use figures::Figures;
pub use grade::{Grade, Guess, Waste};
pub use mouse::Button;
pub use reason::Reason;
pub use replay::{Format, MAX_REPLAY_BYTES, Replay, ReplayError};
pub use review::{Click, Outcome, Review};
pub use study::{Cost, Costs};
