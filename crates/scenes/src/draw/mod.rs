//! The drawing that cells and counters share.

pub mod canvas;
pub mod colour;
pub mod flag;
pub mod fonts;
pub mod led;
pub mod mine;
pub mod pixel_fonts;
pub mod wear;
