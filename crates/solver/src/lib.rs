//! Exact Minesweeper probabilities, certain moves and strong guesses.
//!
//! ```
//! use minefinder_board::{Cell, Position, Rules};
//! use minefinder_solver::{Solver, Strength};
//!
//! let position: Position = "6x2x3\nHHHHHH\n121111".parse()?;
//! let mut solver = Solver::new(Strength::Strong);
//!
//! let decision = solver.decide(&position, Rules::Classic)?;
//! assert!(!decision.guess);
//! assert_eq!(decision.open, [Cell::new(1, 0), Cell::new(3, 0), Cell::new(4, 0)]);
//!
//! let analysis = solver.analyze(&position)?;
//! assert_eq!(analysis.probabilities.get(Cell::new(0, 0)), Some(1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Flags and question marks are the player's opinion and count as hidden cells. A shown mine is a known mine, a flag
//! shown as wrong is known to be safe, and an unseen cell may hold a mine but is never suggested. Without a mine
//! total, certain cells are still exact and probabilities are estimates.
//!
//! Effort is bounded by counted work, never by time, so a position gets the same answer on every machine.

mod analysis;
mod count;
mod error;
mod field;
mod guess;
#[doc(hidden)]
pub mod lab;
mod rules;
mod settings;
mod solver;
mod vectors;

pub use analysis::{Analysis, Certain, Decision, Outlook, Probabilities, Reason};
pub use error::SolveError;
pub use settings::{SettingError, Strength};
pub use solver::Solver;

/// The version of the solver's play. It goes up whenever any position may get another move.
pub const VERSION: u32 = 2;
