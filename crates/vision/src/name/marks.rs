//! Second thoughts about marks, from comparing a board's cells with one another.

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use crate::find::Found;

/// Some games draw a question mark as a flag with a small addition. Of two such pictures the commoner is the flag, and
/// the other is a question mark if it seems much more of one.
pub(super) fn tell_questions_from_flags(image: &Image, found: &Found, tiles: &mut [Tile]) {
    let chances = |cell: usize| {
        [Glyph::Flag, Glyph::Question].map(|glyph| found.looks[found.cells[cell]].scores(image).probability(glyph))
    };
    let odds = |cell: usize| chances(cell)[1] / chances(cell)[0].max(1e-4);
    let mut marks: Vec<usize> =
        (0..tiles.len()).filter(|&cell| matches!(tiles[cell], Tile::Flag | Tile::Question)).collect();
    marks.sort_by(|&a, &b| odds(a).total_cmp(&odds(b)));
    let Some(&typical) = marks.get(marks.len() / 2).filter(|&&cell| marks.len() >= 5 && chances(cell)[0] > 0.25) else {
        return;
    };
    for cell in marks {
        let (more, chance) = (odds(cell) / odds(typical), chances(cell)[1]);
        let asks = more > 2.5 && chance > 0.25 || more > 40.0 && chance > 0.06;
        tiles[cell] = if asks { Tile::Question } else { Tile::Flag };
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

/// Closes the doubtful flags that are unlike the board's sure ones, as a pointer or a highlight is.
pub(super) fn close_unlikely_flags(found: &Found, doubtful: &[usize], tiles: &mut [Tile]) {
    let thumb = |cell: usize| &found.looks[found.cells[cell]].thumb;
    let (unsure, sure): (Vec<usize>, Vec<usize>) =
        (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Flag).partition(|cell| doubtful.contains(cell));
    for cell in unsure.into_iter().filter(|_| !sure.is_empty()) {
        if sure.iter().take(64).all(|&flag| thumb(flag).agreement(thumb(cell)) < 0.6) {
            tiles[cell] = Tile::Hidden;
        }
    }
}
