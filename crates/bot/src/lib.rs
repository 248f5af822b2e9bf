//! Plays a Minesweeper window by its pixels: capture, read, decide, click a batch, wait until it shows, repeat.
//!
//! [`run`] plays on any [`Desktop`](minefinder_desktop::Desktop), reports [`Event`]s and prints nothing.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use minefinder_board::Level;
//! use minefinder_bot::{Event, MemoryGame, Options, Outcome};
//!
//! let mut desktop = MemoryGame::new(Level::BEGINNER, 1); // or minefinder_desktop::connect()?
//! let mut last = None;
//! minefinder_bot::run(&mut desktop, &Options::default(), &AtomicBool::new(false), &mut |event| {
//!     if let Event::Finished(game) = event {
//!         last = Some(game.outcome);
//!     }
//! })?;
//! assert_eq!(last, Some(Outcome::Won));
//! # Ok::<(), minefinder_bot::BotError>(())
//! ```

mod area;
mod browser;
mod error;
mod event;
mod face;
mod find;
mod game;
mod host;
mod judge;
mod memory;
mod options;
mod profile;
mod restart;
mod session;
mod shapes;
mod table;
mod total;

pub use error::BotError;
pub use event::{Event, GameReport, Outcome};
pub use find::{Sighting, find_window, survey};
pub use judge::{Ruling, Verdict};
pub use memory::MemoryGame;
pub use options::{Options, Target};
pub use profile::{Profile, ProfileError};
pub use session::run;
