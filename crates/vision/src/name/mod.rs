//! Names the cells of a grid, by their shape and then by the rules.

mod blanks;
pub(crate) mod cipher;
pub(crate) mod clues;
pub(crate) mod correct;
mod cover;
mod examples;
pub(crate) mod families;
mod illustrated;
mod marks;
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
use self::families::families;
use self::plausible::{Evidence, evidence};
use crate::Side;
use crate::find::{Ending, Found};
use crate::looks::{LookId, Looks};
use crate::thumb::Thumb;

/// The most that any name costs for a look that is seen once, since something may lie over that cell.
const LONE_LOOK: f32 = 6.0;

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
    /// Whether its blank cells are pictures, which were named by the rules alone.
    pub illustrated: bool,
}

/// Names every cell, and says how much the grid shows of being a board, unless it is none.
pub(crate) fn name(image: &Image, mut found: Found, may_be_cropped: bool) -> Option<(Found, Named, Evidence)> {
    let families = families(&found.looks, &found.cells).unwrap_or_default();
    if let Some(named) = illustrated::new_game(image, &found, &families) {
        return evidence(image, &found, &named).map(|evidence| (found, named, evidence));
    }
    let untrimmed = (families.len() > 2).then(|| found.clone());
    let shaped = by_shape(image, &mut found, may_be_cropped).and_then(|named| {
        let evidence = evidence(image, &found, &named)?;
        Some((found, named, evidence))
    });
    let numbered = shaped.as_ref().filter(|shaped| shaped.2 == Evidence::Numbers).map(|shaped| &shaped.1);
    let is_flawless =
        |named: &Named| named.doubtful.is_empty() && named.renamed == 0 && !named.tiles.contains(&Tile::Unseen);
    if let Some(found) = untrimmed
        && !numbered.is_some_and(is_flawless)
        && let Some(named) = illustrated::by_rules(image, &found, &families, may_be_cropped)
        && (named.illustrated || numbered.is_none())
    {
        return Some((found, named, Evidence::Numbers));
    }
    shaped
}

/// Goes by the classifier, unless the grid is plainly no Minesweeper. Outer rows that are mostly covered are dropped.
fn by_shape(image: &Image, found: &mut Found, may_be_cropped: bool) -> Option<Named> {
    let cover = loop {
        let (size, cover) = (found.grid.size(), cover::find(image, found));
        let is_unread = |cell| cover.covered[size.index(cell)] || cover.smudged.contains(&size.index(cell));
        if 3 * size.cells().filter(|&cell| is_unread(cell)).count() > 2 * size.area() {
            return None;
        }
        let is_hidden_row = |side: &Side| {
            let row = size.cells().filter(|&cell| side.holds(size, cell));
            4 * row.clone().filter(|&cell| is_unread(cell)).count() >= 3 * row.count()
        };
        match Side::ALL.into_iter().find(is_hidden_row) {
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
    marks::tell_questions_from_flags(image, found, &mut tiles);
    let first_names = tiles.clone();
    let thumbs: Vec<&Thumb> = cells.iter().map(|&look| &found.looks[look].thumb).collect();
    let name_blanks = |tiles: &mut [Tile], open| {
        let blanks: Vec<usize> = (0..tiles.len()).filter(|&cell| is_blank(tiles[cell])).collect();
        Blanks { size, open, thumbs: &thumbs }.name(tiles, &blanks)
    };

    // Until the numbers are known to be right, any side that may be cut is left open.
    let open = found.endings.map(|ending| ending == Ending::Cut || ending == Ending::Flush);
    name_blanks(&mut tiles, open);
    // Digits at a cut that passes for a frame would need the zeros beside them for their mines.
    let mut if_cut = tiles.clone();
    name_blanks(&mut if_cut, [true; 4]);
    if blanks::has_purer_hidden_cells(&if_cut, &tiles, &thumbs) {
        tiles = if_cut;
    }
    let open = sides::opened_by_clashes(size, &tiles, open);
    if deduce(size, &tiles, open).clashes.len() > 4 + tiles.iter().filter(|t| t.number().is_some()).count() * 2 / 3 {
        return None;
    }
    let glyph_groups = groups(image, &found.looks, cells, &tiles);
    Corrector::new(size, open, &mut tiles, &glyph_groups).correct();
    let mut doubtful = name_blanks(&mut tiles, open);
    let glyph_groups = groups(image, &found.looks, cells, &tiles);
    doubtful.extend(Corrector::new(size, open, &mut tiles, &glyph_groups).doubtful());
    let renamed = tiles
        .iter()
        .zip(first_names)
        .filter(|&(&tile, first)| tile != first && !(is_blank(tile) && is_blank(first)))
        .count();

    let smudges: Vec<Group> =
        cover.smudged.iter().filter_map(|&cell| smudge::guess(image, found, &tiles, cell)).collect();
    smudges.iter().for_each(|smudge| tiles[smudge.cells[0]] = smudge.names[0].0);
    Corrector::new(size, open, &mut tiles, &smudges).correct();
    doubtful.extend(smudges.iter().map(|smudge| smudge.cells[0]));

    doubtful.extend(marks::close_unlikely_mines(image, found, &mut tiles));
    marks::close_unlikely_flags(found, &doubtful, &mut tiles);

    let cut = sides::cut(size, &tiles, found.endings, open, may_be_cropped);
    let clashes = deduce(size, &tiles, cut).clashes;
    doubtful.extend(&clashes);
    doubtful.sort_unstable();
    doubtful.dedup();
    Some(Named { tiles, cut, doubtful, clashes, renamed, illustrated: false })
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
        let is_plain = is_blank(tile)
            && looks[look].thumb.boldness() < 2.0
            && matches!(looks[look].glyph(image), (Glyph::Blank, 0.5..));
        if tile != Tile::Unseen && !looks[look].thumb.is_flat() && !is_plain {
            members.entry((look, tile)).or_default().push(cell);
        }
    }
    let mut founders: Vec<LookId> = Vec::new();
    let mut groups: Vec<Group> = (members.into_iter())
        .map(|((look, tile), cells)| {
            let kin = founders.iter().take(256).position(|&other| looks[other].thumb.resembles(&looks[look].thumb));
            let family = kin.unwrap_or_else(|| {
                founders.push(look);
                founders.len() - 1
            });
            let blank = if is_blank(tile) { tile } else { Tile::Hidden };
            let mut names = names(looks[look].scores(image), blank);
            if cells.len() == 1 {
                names.iter_mut().for_each(|name| name.1 = name.1.min(LONE_LOOK + name.1 / 20.0));
            }
            // Which of the two marks it is may come from a comparison with other looks.
            if matches!(tile, Tile::Flag | Tile::Question) {
                let marks = names.iter().filter(|name| matches!(name.0, Tile::Flag | Tile::Question));
                let least = marks.map(|name| name.1).fold(f32::INFINITY, f32::min);
                names.iter_mut().filter(|name| name.0 == tile).for_each(|name| name.1 = least - 0.01);
            }
            Group { cells, names, family }
        })
        .collect();
    examples::weigh(looks, cells, &mut groups);
    groups
}
