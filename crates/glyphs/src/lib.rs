//! Names what one Minesweeper cell shows, and reads the counters near a board, by shape alone.
//!
//! Small convolutional networks do the work. They were trained on generated pictures only, and their weights are
//! part of the library, which uses no files, threads or clocks.
//!
//! ```
//! use minefinder_glyphs::{Glyph, classify};
//! use minefinder_pixels::{Image, Rect};
//!
//! let mut image = Image::new(20, 20, 0xc0c0c0);
//! image.fill(Rect::new(6, 4, 8, 2), 0x000080);
//! for y in 6..16 {
//!     image.fill(Rect::new(15 - y / 2, y, 2, 1), 0x000080);
//! }
//! assert_eq!(classify(&image, image.bounds()).best().0, Glyph::Digit(7));
//! ```

mod counter;
mod glyph;
mod matrix;
mod network;
mod patch;

pub use counter::{Counter, Role, read_counters};
pub use glyph::{Glyph, Scores, classify};

/// What the eye and the training program share with the library. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use crate::counter::line::{ALPHABET, CLOCK, FLAG, GAP, MINE, STEP, UNREADABLE};
    pub use crate::glyph::{CELL_NETWORK, CLASSES};
    pub use crate::matrix::{TILE_COLUMNS, TILE_ROWS, add_product};
    pub use crate::network::{Layer, Network, Tensor, rectify, softmax};
    pub use crate::patch::{CELL_REACH, CellPatch, LINE_HEIGHT, Span, line_input};
}
