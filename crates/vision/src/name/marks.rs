//! Second thoughts about marks, from comparing a board's cells with one another.

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use crate::find::Found;

/// Some games draw a question mark as a flag with a small addition. A game has one flag, so a rarer picture that seems
/// much more of a question mark is one.
pub(super) fn tell_questions_from_flags(image: &Image, found: &Found, tiles: &mut [Tile]) {
    let look = |cell: usize| &found.looks[found.cells[cell]];
    let asks = |cell: usize| look(cell).scores(image).probability(Glyph::Question);
    let mut flags: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Flag).collect();
    flags.sort_by(|&a, &b| asks(a).total_cmp(&asks(b)));
    let (plain, others) = flags.split_at(flags.len().div_ceil(2));
    let Some(&typical) = plain.last() else { return };
    for &cell in others.iter().filter(|&&cell| asks(cell) > (20.0 * asks(typical)).max(0.03)) {
        if !plain.iter().take(64).any(|&flag| look(flag).thumb.matches(&look(cell).thumb)) {
            tiles[cell] = Tile::Question;
        }
    }
}

/// A highlight can pass for a mine. Closes the cells that alone, and not clearly, say that the game is lost.
pub(super) fn close_unlikely_mines(image: &Image, found: &Found, tiles: &mut [Tile]) -> Vec<usize> {
    let mines: Vec<usize> =
        (0..tiles.len()).filter(|&cell| matches!(tiles[cell], Tile::Mine | Tile::WrongFlag)).collect();
    let scores = |cell: usize| found.looks[found.cells[cell]].scores(image);
    if mines.len() > 2 || mines.iter().any(|&cell| scores(cell).probability(Glyph::Mine) > 0.9) {
        return Vec::new();
    }
    let is_flag = |cell| scores(cell).probability(Glyph::Flag) + scores(cell).probability(Glyph::WrongFlag) > 0.5;
    mines.iter().for_each(|&cell| tiles[cell] = if is_flag(cell) { Tile::Flag } else { Tile::Hidden });
    mines
}
