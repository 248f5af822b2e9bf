//! Guesses what a pointer or a highlight lies on, from the part of the cell that still shows.

use std::collections::BTreeMap;

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use super::correct::{Group, names};
use crate::find::Found;

/// The cost of a name for each share of the cell that disagrees with the other cells of that name.
const DISAGREEMENT: f32 = 25.0;
/// The cost of a name that no other cell has, on top of what the classifier thinks of it.
const UNMET: f32 = 1.5;

/// The names that `cell` may have, the likeliest first; none if nothing of a cell shows.
pub(super) fn guess(image: &Image, found: &Found, tiles: &[Tile], cell: usize) -> Option<Group> {
    let look = &found.looks[found.cells[cell]];
    let mut agreements: BTreeMap<Tile, f32> = BTreeMap::new();
    for (&other, &tile) in found.cells.iter().zip(tiles).filter(|&(_, &tile)| tile != Tile::Unseen) {
        let best = agreements.entry(tile).or_default();
        *best = best.max(found.looks[other].thumb.agreement(&look.thumb));
    }
    let best = agreements.values().copied().fold(0.0, f32::max);
    let scores = look.scores(image);
    if best < 0.3 && scores.probability(Glyph::Other) > 0.98 {
        return None;
    }
    let mut by_shape = names(scores, Tile::Hidden);
    by_shape.push((Tile::Open(0), by_shape[0].1));
    let least = by_shape.iter().map(|name| name.1).fold(f32::MAX, f32::min);
    // The less the classifier takes it for a cell, the less its opinion among cells counts.
    let trust = 0.15 + 0.5 * (1.0 - scores.probability(Glyph::Other));
    let mut names: Vec<(Tile, f32)> = (by_shape.into_iter())
        .map(|(tile, cost)| {
            let by_looks =
                agreements.get(&tile).map_or(UNMET, |agreement| (DISAGREEMENT * (best - agreement)).min(5.0));
            (tile, by_looks + trust * (cost - least))
        })
        .collect();
    names.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some(Group { cells: vec![cell], names, family: cell })
}
