//! The parts of one cell's picture.

pub mod content;
mod scenery;
pub mod skin;
