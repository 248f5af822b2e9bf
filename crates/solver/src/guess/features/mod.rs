//! What the model is told of a position, of a cell, and of the position after each number that the cell might show.
//!
//! Every feature is scaled to be near 1, and none depends on the board's size as such.

mod cell;
mod outcome;
mod survey;

pub(crate) use survey::Survey;

use crate::count::Count;
use crate::field::Field;

/// The number of features of a position. They come first among those of each of its cells.
pub const POSITION_FEATURES: usize = 10;
/// The number of features of a cell and its position.
pub const CELL_FEATURES: usize = POSITION_FEATURES + 38;
/// The number of features of one outcome of opening a cell.
pub const OUTCOME_FEATURES: usize = 32;

/// A risk this near to 0 or 1 is a certainty, as far as single floats can tell.
pub(crate) const SURE: f32 = 1e-5;

/// A position at a guess, with what is worked out once for all of its cells.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub field: &'a Field,
    pub count: &'a Count,
    pub survey: &'a Survey,
}

/// 1 for none, a half at `half`, and towards 0 for many.
#[inline]
fn fading(amount: usize, half: f32) -> f32 {
    half / (half + amount as f32)
}

#[inline]
pub(crate) fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// 1 where an expected number of mines is whole, which nearly always means that it is certain.
#[inline]
pub(crate) fn whole(mines: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    flag((mines - (mines + ROUNDER - ROUNDER)).abs() < 1e-4)
}
