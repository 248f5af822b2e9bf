//! Names the cells of a grid, by their shape and then by the rules.

mod blanks;
pub(crate) mod clues;
pub(crate) mod correct;
mod cover;
pub(crate) mod plausible;
pub(crate) mod regions;
mod sides;
mod smudge;

use std::collections::BTreeMap;

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use self::blanks::Blanks;
use self::clues::deduce;
use self::correct::{Corrector, Group, names, tile_of};
use crate::Side;
use crate::find::{Ending, Found};
use crate::looks::{LookId, Looks};
use crate::thumb::Thumb;

/// The tiles of a grid, in reading order.
pub(crate) struct Named {
    pub tiles: Vec<Tile>,
    /// The sides past which the board goes on.
    pub cut: [bool; 4],
    pub doubtful: Vec<usize>,
    /// The clues that still cannot be met.
    pub clashes: Vec<usize>,
    /// How many cells the rules renamed.
    pub renamed: usize,
}

/// Names every cell, unless it is plain that the grid is no Minesweeper. Outer rows that are all covered are dropped.
pub(crate) fn name(image: &Image, found: &mut Found, may_be_cropped: bool) -> Option<Named> {
    let cover = loop {
        let (size, cover) = (found.grid.size(), cover::find(image, found));
        let is_unread = |cell| cover.covered[size.index(cell)] || cover.smudged.contains(&size.index(cell));
        if 3 * size.cells().filter(|&cell| is_unread(cell)).count() > 2 * size.area() {
            return None;
        }
        match Side::ALL.into_iter().find(|side| size.cells().filter(|&cell| side.holds(size, cell)).all(is_unread)) {
            Some(side) => found.trim(side)?,
            None => break cover,
        }
    };
    let (size, cells) = (found.grid.size(), &found.cells);
    let mut tiles: Vec<Tile> = (cells.iter().zip(cover.covered))
        .map(|(&look, covered)| match covered {
            true => Tile::Unseen,
            false => likeliest_mark(image, &found.looks, look).unwrap_or(Tile::Hidden),
        })
        .collect();
    cover.smudged.iter().for_each(|&cell| tiles[cell] = Tile::Unseen);
    let first_names = tiles.clone();
    let thumbs: Vec<&Thumb> = cells.iter().map(|&look| &found.looks[look].thumb).collect();
    let name_blanks = |tiles: &mut [Tile], open| {
        let blanks: Vec<usize> = (0..tiles.len()).filter(|&cell| is_blank(tiles[cell])).collect();
        Blanks { size, open, thumbs: &thumbs }.name(tiles, &blanks)
    };

    // Until the numbers are known to be right, any side that may be cut is left open.
    let open = found.endings.map(|ending| ending == Ending::Cut || ending == Ending::Flush);
    name_blanks(&mut tiles, open);
    let open = sides::opened_by_clashes(size, &tiles, open);
    if deduce(size, &tiles, open).clashes.len() > 4 + tiles.iter().filter(|t| t.number().is_some()).count() * 2 / 3 {
        return None;
    }
    let glyph_groups = groups(image, &found.looks, cells, &tiles);
    Corrector::new(size, open, &mut tiles, &glyph_groups).correct();
    let mut doubtful = name_blanks(&mut tiles, open);
    let glyph_groups = groups(image, &found.looks, cells, &tiles);
    doubtful.extend(Corrector::new(size, open, &mut tiles, &glyph_groups).doubtful());
    let renamed = tiles.iter().zip(first_names).filter(|&(&tile, first)| tile != first && !is_blank(tile)).count();

    let smudges: Vec<Group> =
        cover.smudged.iter().filter_map(|&cell| smudge::guess(image, found, &tiles, cell)).collect();
    smudges.iter().for_each(|smudge| tiles[smudge.cells[0]] = smudge.names[0].0);
    Corrector::new(size, open, &mut tiles, &smudges).correct();
    doubtful.extend(smudges.iter().map(|smudge| smudge.cells[0]));

    let cut = sides::cut(size, &tiles, found.endings, open, may_be_cropped);
    let clashes = deduce(size, &tiles, cut).clashes;
    doubtful.extend(&clashes);
    doubtful.sort_unstable();
    doubtful.dedup();
    Some(Named { tiles, cut, doubtful, clashes, renamed })
}

/// The likeliest name of a look that is taken to be a cell, or none if it is blank.
pub(crate) fn likeliest_mark(image: &Image, looks: &Looks, look: LookId) -> Option<Tile> {
    let tile = match looks[look].glyph(image) {
        (Glyph::Other, _) => {
            names(looks[look].scores(image), Tile::Hidden).into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?.0
        }
        (glyph, _) => tile_of(glyph, Tile::Hidden),
    };
    (tile != Tile::Hidden).then_some(tile)
}

pub(crate) fn is_blank(tile: Tile) -> bool {
    matches!(tile, Tile::Hidden | Tile::Open(0))
}

/// The cells that may hold a glyph, grouped by look and present name.
pub(crate) fn groups(image: &Image, looks: &Looks, cells: &[LookId], tiles: &[Tile]) -> Vec<Group> {
    let mut members: BTreeMap<(LookId, Tile), Vec<usize>> = BTreeMap::new();
    for (cell, (&look, &tile)) in cells.iter().zip(tiles).enumerate() {
        if tile != Tile::Unseen && !looks[look].thumb.is_flat() {
            members.entry((look, tile)).or_default().push(cell);
        }
    }
    let mut founders: Vec<LookId> = Vec::new();
    (members.into_iter())
        .map(|((look, tile), cells)| {
            let kin = founders.iter().take(256).position(|&other| looks[other].thumb.resembles(&looks[look].thumb));
            let family = kin.unwrap_or_else(|| {
                founders.push(look);
                founders.len() - 1
            });
            let blank = if is_blank(tile) { tile } else { Tile::Hidden };
            Group { cells, names: names(looks[look].scores(image), blank), family }
        })
        .collect()
}
