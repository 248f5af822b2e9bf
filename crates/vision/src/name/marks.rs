//! Tells apart marks that are drawn nearly alike.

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
