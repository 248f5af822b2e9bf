//! Names what one Minesweeper cell shows, and reads the counters near a board, by shape alone.

mod counter;
mod glyph;

pub use counter::{Counter, Role, read_counters};
pub use glyph::{Glyph, Scores, classify};
