//! Plays seeded Minesweeper games to measure and compare solvers.
//!
//! A game depends only on the run's seed and its own number, and results are sums of whole numbers. So a run can be
//! split in any way, over threads or machines, and its parts add up to exactly the same result.
//!
//! ```
//! use minefinder_arena::{Crew, Deals, play};
//! use minefinder_board::{Level, Rules};
//! use minefinder_solver::Strength;
//!
//! let deals = Deals { level: Level::BEGINNER, rules: Rules::Classic, seed: 1 };
//! let play = |games| play(deals, &Strength::Fast.into(), games, Crew::default());
//! assert!(play(0..200).win_rate() > 0.8);
//! assert_eq!(play(0..200), play(0..50) + play(50..200));
//! ```

mod compare;
mod crew;
mod deals;
mod efficiency;
mod referee;
mod report;
mod rollout;
mod tally;

pub use compare::{Comparison, compare, compare_one};
pub use crew::Crew;
pub use deals::{Deals, advance};
pub use efficiency::{Efficiency, play_efficiently};
pub use minefinder_solver::lab::Settings;
pub use referee::{Answer, Forfeit, Foul, Pairing, referee};
pub use report::{MergeError, Report, Score, Span};
pub use rollout::Rollouts;
pub use tally::{Tally, play, play_one};

/// The half-width of a 95% interval, in standard errors.
const Z95: f64 = 1.96;
