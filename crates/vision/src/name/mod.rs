//! Names the cells of a grid, by their shape and then by the rules.

mod blanks;
pub(crate) mod clues;
pub(crate) mod correct;
mod cover;
pub(crate) mod plausible;
pub(crate) mod regions;

use std::collections::BTreeMap;

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use self::blanks::Blanks;
use self::clues::deduce;
use self::correct::{Corrector, Group, names, tile_of};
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

/// Names every cell, unless it is plain that the grid is no Minesweeper.
pub(crate) fn name(image: &Image, found: &Found) -> Option<Named> {
    let size = found.grid.size();
    let mut cells = found.cells.clone();
    let glyphs: Vec<(Glyph, f32)> = cells.iter().map(|&look| found.looks[look].glyph(image)).collect();
    let cover = cover::find(found, &glyphs);
    let mut unseen = cover.covered;
    let mut doubtful = Vec::new();
    for (cell, under) in cover.smudged {
        match under {
            Some(look) => cells[cell] = look,
            None => unseen[cell] = found.looks[cells[cell]].scores(image).probability(Glyph::Other) > 0.98,
        }
        doubtful.push(cell);
    }
    if 3 * unseen.iter().filter(|&&unseen| unseen).count() > 2 * cells.len() {
        return None;
    }

    let thumbs: Vec<&Thumb> = cells.iter().map(|&look| &found.looks[look].thumb).collect();
    let likeliest = |look: LookId| likeliest_mark(image, &found.looks, look).unwrap_or(Tile::Hidden);
    let mut tiles: Vec<Tile> =
        cells.iter().zip(&unseen).map(|(&look, &unseen)| if unseen { Tile::Unseen } else { likeliest(look) }).collect();
    let first_names = tiles.clone();
    let name_blanks = |tiles: &mut [Tile], open| {
        let blanks: Vec<usize> = (0..tiles.len()).filter(|&cell| is_blank(tiles[cell])).collect();
        Blanks { size, open, thumbs: &thumbs }.name(tiles, &blanks)
    };

    // Until the numbers are known to be right, any side that may be cut is left open.
    let mut open = found.endings.map(|ending| ending != Ending::Framed);
    name_blanks(&mut tiles, open);
    let clashes = |tiles: &[Tile], open| deduce(size, tiles, open).clashes.len();
    for side in 0..4 {
        let mut wider = open;
        wider[side] = true;
        let (before, after) = (clashes(&tiles, open), clashes(&tiles, wider));
        // A dialog whose edge falls on a line looks like a frame.
        if before >= after + 2 && 2 * after < before + 4 {
            open = wider;
        }
    }
    if clashes(&tiles, open) > 4 + tiles.iter().filter(|tile| tile.number().is_some()).count() * 2 / 3 {
        return None;
    }
    let groups = groups(image, &found.looks, &cells, &tiles);
    Corrector::new(size, open, &mut tiles, &groups).correct();
    doubtful.extend(name_blanks(&mut tiles, open));
    let groups = self::groups(image, &found.looks, &cells, &tiles);
    doubtful.extend(Corrector::new(size, open, &mut tiles, &groups).doubtful());

    let framed_by_edge = std::array::from_fn(|side| open[side] && found.endings[side] != Ending::Flush);
    let is_crop = framed_by_edge.contains(&true) || clashes(&tiles, framed_by_edge) > clashes(&tiles, open);
    let cut = if is_crop { open } else { [false; 4] };
    let clashes = deduce(size, &tiles, cut).clashes;
    doubtful.extend(&clashes);
    doubtful.retain(|&cell| tiles[cell] != Tile::Unseen);
    doubtful.sort_unstable();
    doubtful.dedup();
    let renamed = tiles.iter().zip(first_names).filter(|&(&tile, first)| tile != first && !is_blank(tile)).count();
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
