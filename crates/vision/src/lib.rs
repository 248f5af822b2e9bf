//! Finds and reads a Minesweeper board in a picture, in any skin and at any place and size.
//!
//! [`read`] takes a first look at a picture, and a [`Tracker`] follows a live game at a small part of the cost.
//!
//! ```
//! use minefinder_pixels::Image;
//! use minefinder_vision::{ReadError, read};
//!
//! match read(&Image::new(640, 480, 0xffffff)) {
//!     Ok(reading) => println!("{}", reading.position),
//!     Err(error) => assert_eq!(error, ReadError::NoBoard),
//! }
//! ```

mod clues;
mod context;
mod decide;
mod describe;
mod frame;
mod grid;
mod locate;
mod print;
mod pyramid;
mod read;
mod reading;
mod sight;
mod stunted;
mod total;
mod track;

pub use grid::Grid;
pub use minefinder_board::Side;
pub use read::{read, read_all, read_within, reread};
pub use reading::{Doubt, ReadError, Reading, Warning};
pub use track::Tracker;

/// What the training program shares with the library. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use crate::describe::{describe, flatten};
    pub use crate::grid::window_grid;
    pub use crate::locate::field::{PITCHES, SAMPLE_STEP, lattice_input};
    pub use crate::pyramid::Pyramid;
}
