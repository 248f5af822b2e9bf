//! Plays Minesweeper in few clicks, without knowing the mines.
//!
//! A [`Planner`] takes the risks that the solver takes and no others. Among the certain moves it chooses the click, or
//! the flags and chord, that should leave the fewest clicks to make.
//!
//! ```
//! use minefinder_board::{Cell, Move, Rules};
//! use minefinder_efficient::Planner;
//!
//! // A flag and a chord open three cells.
//! let plan = Planner::default().plan(&"3x4x2\n1H1\n111\nHHH\n1H1".parse()?, Rules::Classic)?;
//! assert_eq!(plan.clicks, [Move::Flag(Cell::new(1, 0)), Move::Chord(Cell::new(1, 1))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It remembers nothing between calls, and a position gets the same plan on every machine.

mod candidate;
mod features;
mod forecast;
mod net;
mod planner;
mod step;

pub use candidate::opening;
pub use planner::{Plan, Planner};
pub use step::{Step, spell};

/// The planner's insides, for the program that trains it. Nothing here is a stable interface.
#[doc(hidden)]
pub mod lab {
    pub use crate::candidate::Candidate;
    pub use crate::features::{FEATURES, Features};
    pub use crate::forecast::Forecast;
    pub use crate::net::{HIDDEN, Net, Policy};
}
