//! Plays a Minesweeper window by its pixels.

mod event;

pub use event::{Event, GameReport, Outcome};
