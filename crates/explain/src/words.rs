//! The pieces that sentences are made of.

use minefinder_board::Cell;

use crate::knowledge::Clue;
use crate::sentence::{Piece, Sentence, sentence};

/// `(1, 0), (3, 0) and (4, 0)`; a long list ends in `and 12 more`.
pub fn list_cells(cells: &[Cell]) -> String {
    self::cells(cells).to_string()
}

/// `(1, 0) and (3, 0)`.
pub(crate) fn cells(cells: &[Cell]) -> Sentence {
    Piece::Cells(cells.to_vec(), "and").into()
}

/// `(1, 0) or (3, 0)`.
pub(crate) fn either(cells: &[Cell]) -> Sentence {
    Piece::Cells(cells.to_vec(), "or").into()
}

/// `the 2 at (1, 1)`.
pub(crate) fn name(clue: &Clue) -> Sentence {
    names([clue])
}

/// `the 2 at (1, 1) and the 1 at (2, 1)`.
pub(crate) fn names<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> Sentence {
    Piece::Numbers(clues.into_iter().filter_map(|clue| Some((clue.at?, clue.number as u8))).collect()).into()
}

/// The word that agrees with `count`.
pub(crate) fn agree<'a>(count: impl TryInto<u8>, one: &'a str, several: &'a str) -> &'a str {
    if count.try_into().is_ok_and(|count| count == 1) { one } else { several }
}

/// `1 mine`, `2 mines`.
pub(crate) fn mines(count: isize) -> String {
    format!("{count} {}", agree(count, "mine", "mines"))
}

/// `(0, 0) is a mine and (3, 0) is safe`.
pub(crate) fn verdict(safe: &[Cell], mined: &[Cell]) -> Sentence {
    let safe_part = sentence!("{} {} safe", cells(safe), agree(safe.len(), "is", "are"));
    let mined_part = sentence!("{} {}", cells(mined), agree(mined.len(), "is a mine", "are mines"));
    match (safe.len(), mined.len()) {
        (_, 0) => safe_part,
        (0, _) => mined_part,
        _ => sentence!("{}, and {}", safe_part, mined_part),
    }
}
