//! Minesweeper positions and boards as people and other programs save them.
//!
//! [`parse_position`] reads what a player sees: position text, Hill's `.mine`, Metasweeper's `.board`, JSMinesweeper
//! links, and grids as people type and paste them. [`parse_board`] reads where the mines are: MBF and `.board` files,
//! Tatham game IDs, JSMinesweeper board links and the JSON of `minefinder generate`.
//!
//! ```
//! use minefinder_formats::{Options, parse_position};
//!
//! let pasted = "Stuck here:\n\n    # # # #\n    1 2 1 1\n\nAny ideas?";
//! let parsed = parse_position(pasted.as_bytes(), &Options::default())?;
//! assert_eq!(parsed.position.to_string(), "4x2\nHHHH\n1211\n");
//! # Ok::<(), minefinder_formats::FormatError>(())
//! ```

mod board;
mod encoding;
mod error;
mod game_id;
mod json;
mod link;
mod mbf;
mod metasweeper;
mod position;
mod typed;

pub use board::{Board, parse_board};
pub use encoding::MAX_TEXT_BYTES;
pub use error::FormatError;
pub use game_id::parse_game_id;
pub use mbf::{read_mbf, write_mbf};
pub use position::{Options, Parsed, parse_position};
