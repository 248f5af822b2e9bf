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

mod find;
mod grid;
mod looks;
mod name;
mod read;
mod reading;
mod thumb;
mod total;
mod track;

pub use grid::{Grid, Side};
pub use read::{read, read_all, reread};
pub use reading::{Doubt, ReadError, Reading, Warning};
pub use track::Tracker;
