//! The pieces that sentences are made of.

use minefinder_board::Cell;

use crate::knowledge::Clue;

/// A longer list is cut short: the board shows the rest.
const MOST_LISTED: usize = 8;

/// `(1, 0), (3, 0) and (4, 0)`; a long list ends in `and 12 more`.
pub fn list_cells(cells: &[Cell]) -> String {
    list(cells.iter().map(Cell::to_string).collect(), "and")
}

/// `(1, 0) or (3, 0)`.
pub(crate) fn either(cells: &[Cell]) -> String {
    list(cells.iter().map(Cell::to_string).collect(), "or")
}

fn list(mut items: Vec<String>, conjunction: &str) -> String {
    if items.len() > MOST_LISTED {
        let cut = items.split_off(MOST_LISTED - 2).len();
        items.push(format!("{cut} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `the 2 at (1, 1)`.
pub(crate) fn name(clue: &Clue) -> String {
    clue.at.map_or_else(|| "the mine count".to_owned(), |at| format!("the {} at {at}", clue.number))
}

/// `the 2 at (1, 1) and the 1 at (2, 1)`.
pub(crate) fn names<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> String {
    list(clues.into_iter().map(name).collect(), "and")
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
pub(crate) fn verdict(safe: &[Cell], mined: &[Cell]) -> String {
    let safe_part = format!("{} {} safe", list_cells(safe), agree(safe.len(), "is", "are"));
    let mined_part = format!("{} {}", list_cells(mined), agree(mined.len(), "is a mine", "are mines"));
    match (safe.len(), mined.len()) {
        (_, 0) => safe_part,
        (0, _) => mined_part,
        _ => format!("{safe_part}, and {mined_part}"),
    }
}
