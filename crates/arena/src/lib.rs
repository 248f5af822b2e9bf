//! Plays seeded Minesweeper games to measure and compare solvers.
//!
//! A game depends only on the run's seed and its own number, and results are sums of whole numbers. So a run can be
//! split in any way, over threads or machines, and its parts add up to exactly the same result.
//!
//! ```
//! use minefinder_arena::{Deals, play};
//! use minefinder_board::{Level, Rules};
//! use minefinder_solver::Strength;
//!
//! let deals = Deals { level: Level::BEGINNER, rules: Rules::Classic, seed: 1 };
//! let tally = play(deals, &Strength::Fast.into(), 0..200);
//! assert!(tally.win_rate() > 0.8);
//! assert_eq!(tally, play(deals, &Strength::Fast.into(), 0..50) + play(deals, &Strength::Fast.into(), 50..200));
//! ```

mod compare;
mod deals;
mod rollout;
mod tally;

pub use compare::{Comparison, compare};
pub use deals::Deals;
pub use minefinder_solver::lab::Settings;
pub use rollout::Rollouts;
pub use tally::{Tally, play};

/// The half-width of a 95% interval, in standard errors.
const Z95: f64 = 1.96;
