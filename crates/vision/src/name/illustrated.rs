//! A first naming of a board whose pictures the classifier does not know.

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use super::cipher::Cipher;
use super::families::Family;
use super::{Named, sides};
use crate::find::{Ending, Found};
use crate::thumb::Thumb;

/// A grid of one picture can only be a new game, whatever that picture seems to show.
pub(super) fn new_game(image: &Image, found: &Found, families: &[Family]) -> Option<Named> {
    let look = |family: &Family| &found.looks[family.look];
    let first = look(families.first()?);
    // What shows through a picture may change it, but adds nothing bold.
    let is_alike = |thumb: &Thumb| {
        thumb.is_near_kin(&first.thumb) || thumb.boldness() < 2.0 && thumb.relief_distance(&first.thumb).0 < 14.0
    };
    let is_uniform = !first.thumb.is_flat() && families.iter().all(|family| is_alike(&look(family).thumb));
    is_uniform.then(|| Named {
        tiles: vec![Tile::Hidden; found.cells.len()],
        cut: found.endings.map(|ending| ending == Ending::Cut),
        doubtful: Vec::new(),
        clashes: Vec::new(),
        renamed: 0,
        illustrated: !matches!(first.glyph(image), (Glyph::Blank, 0.97..)),
    })
}

/// Solves a game in progress as a cipher.
pub(super) fn by_rules(image: &Image, found: &Found, families: &[Family], may_be_cropped: bool) -> Option<Named> {
    const MOST_CELLS: usize = 2500;
    let (size, looks) = (found.grid.size(), &found.looks);
    if size.area() > MOST_CELLS || size.area() < 5 * families.len() {
        return None;
    }
    let open = found.endings.map(|ending| ending == Ending::Cut || ending == Ending::Flush);
    let key = Cipher { image, looks, size, open, families, known: &vec![None; families.len()] }.solve()?;
    let (tiles, doubtful) = key.apply(size, families);
    let zero = &families[key.names.iter().position(|&name| name == Tile::Open(0))?];
    // Some key fits almost any grid, so the one found must be firm, and take no plain digit for a mark.
    let firm_digits =
        (0..families.len()).filter(|&family| !key.doubtful[family] && matches!(key.names[family], Tile::Open(1..)));
    let denied_digits = (0..families.len()).filter(|&family| {
        let is_plain_digit = matches!(looks[families[family].look].glyph(image), (Glyph::Digit(_), 0.97..));
        is_plain_digit && !super::is_blank(key.names[family]) && key.names[family].number().is_none()
    });
    let cells = |family: usize| families[family].cells.len();
    if firm_digits.map(cells).sum::<usize>() < 4 + 2 * denied_digits.map(cells).sum::<usize>() {
        return None;
    }
    let cut = sides::cut(size, &tiles, found.endings, open, may_be_cropped);
    Some(Named {
        tiles,
        cut,
        doubtful,
        clashes: Vec::new(),
        renamed: 0,
        illustrated: looks[zero.look].thumb.boldness() > 0.8,
    })
}
