//! Decides past which sides a board goes on. Each array is in the order of `Side::ALL`.

use minefinder_board::{Size, Tile};

use super::clues::{deduce, is_legal};
use crate::Side;
use crate::find::Ending;

/// No common game is narrower than this, so a narrower board that fills its picture is part of a larger one.
const NARROWEST_GAME: usize = 8;

/// `open`, and the sides whose clues need cells beyond them: a dialog whose edge falls on a line looks like a frame.
pub(super) fn opened_by_clashes(size: Size, tiles: &[Tile], mut open: [bool; 4]) -> [bool; 4] {
    for side in 0..4 {
        let mut wider = open;
        wider[side] = true;
        let [before, after] = [open, wider].map(|open| deduce(size, tiles, open).clashes.len());
        let least = if open.contains(&true) { 1 } else { 2 };
        if before >= after + least && 2 * after < before + 4 {
            open = wider;
        }
    }
    open
}

/// Which of the `open` sides are cut. Those at the picture's edge are whole unless something shows a crop.
pub(super) fn cut(
    size: Size,
    tiles: &[Tile],
    endings: [Ending; 4],
    open: [bool; 4],
    may_be_cropped: bool,
) -> [bool; 4] {
    let surely = std::array::from_fn(|side| open[side] && endings[side] != Ending::Flush);
    let clashes = |open| deduce(size, tiles, open).clashes.len();
    let is_narrow = |side: usize| [size.width(), size.height()][side % 2] < NARROWEST_GAME;
    let is_lopsided = |side: usize| open[side] && !open[(side + 2) % 4] && side != Side::Bottom as usize;
    let is_scrap = may_be_cropped && (0..4).any(|side| is_narrow(side) && (open == [true; 4] || is_lopsided(side)));
    let needs_more = || open.contains(&true) && !is_legal(size, tiles, [false; 4]) && is_legal(size, tiles, open);
    if surely.contains(&true) || clashes(surely) > clashes(open) || is_scrap || needs_more() {
        open
    } else {
        [false; 4]
    }
}
