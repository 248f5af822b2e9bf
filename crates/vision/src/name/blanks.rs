//! Tells hidden cells from zeros, which many games draw equally flat.
//!
//! A zero has no hidden neighbour, so a connected region of blank cells is all one or all the other, whatever a
//! chequer, a gradient or a highlight does to its colours. The rules settle most regions, and looks the rest.

use minefinder_board::{Size, Tile};

use super::clues::deduce;
use super::regions::{Shore, around, regions};
use crate::thumb::Thumb;

/// Regions whose cells are this close are one look.
const SAME: f32 = 3.0;
/// Cells this far from both kinds are like neither.
const UNLIKE: f32 = 14.0;
/// With these log odds, the rules outweigh any likeness to zeros.
const SURELY: f32 = 9.0;
const MOST_SAMPLES: usize = 12;
const MOST_WITNESSES: usize = 48;

pub(super) struct Blanks<'a> {
    pub size: Size,
    pub open: [bool; 4],
    pub thumbs: &'a [&'a Thumb],
}

struct Region {
    cells: Vec<usize>,
    odds_of_hidden: f32,
}

impl Blanks<'_> {
    /// Names each of `blanks`, and returns those that are doubtful.
    pub fn name(&self, tiles: &mut [Tile], blanks: &[usize]) -> Vec<usize> {
        blanks.iter().for_each(|&cell| tiles[cell] = Tile::Hidden);
        let rims = |wanted: fn(&Tile) -> bool| {
            spread(&(0..tiles.len()).filter(|&c| wanted(&tiles[c])).collect::<Vec<_>>(), 64)
        };
        let (digits, flags) = (rims(|tile| tile.number().is_some()), rims(|tile| *tile == Tile::Flag));
        if digits.is_empty() {
            return Vec::new();
        }
        let parts = regions(self.size, blanks, |_| true).into_iter().flat_map(|region| self.parts(tiles, region));
        let mut regions = self.weigh(tiles, parts.collect(), &digits, &flags);
        regions.sort_by(|a, b| b.odds_of_hidden.abs().total_cmp(&a.odds_of_hidden.abs()));

        let witnesses = &regions[..regions.len().min(MOST_WITNESSES)];
        let distances: Vec<Vec<f32>> = (regions.iter())
            .map(|region| witnesses.iter().map(|witness| self.distance(&region.cells, &witness.cells)).collect())
            .collect();
        // Some games draw the two kinds very nearly alike.
        let zeros = witnesses.iter().position(|region| region.odds_of_hidden <= -2.0);
        let hidden = witnesses.iter().position(|region| region.odds_of_hidden >= SURELY);
        let same = zeros.zip(hidden).map_or(SAME, |(zeros, hidden)| (distances[zeros][hidden] / 2.0).clamp(0.7, SAME));
        let pooled: Vec<f32> = (distances.iter())
            .map(|row| row.iter().zip(witnesses).filter(|(d, _)| **d <= same).map(|(_, w)| w.odds_of_hidden).sum())
            .collect();
        let verdict = |index: usize| match pooled[index] {
            _ if regions[index].odds_of_hidden >= SURELY => Some(Tile::Hidden),
            5.0.. => Some(Tile::Hidden),
            ..-4.0 => Some(Tile::Open(0)),
            _ => None,
        };

        let mut doubtful = Vec::new();
        for (index, region) in regions.iter().enumerate() {
            let nearest = |tile| {
                let alike = (0..witnesses.len()).filter(|&witness| verdict(witness) == Some(tile));
                alike.map(|witness| distances[index][witness]).fold(f32::INFINITY, f32::min)
            };
            let tile = verdict(index).unwrap_or_else(|| {
                let to_hidden = nearest(Tile::Hidden).min(self.rim_distance(&region.cells, &flags) + 1.0);
                let to_zero = nearest(Tile::Open(0)).min(self.rim_distance(&region.cells, &digits) + 1.0);
                let by_looks = if to_hidden.min(to_zero) < UNLIKE {
                    4.0 * ((to_zero + 1.0) / (to_hidden + 1.0)).ln()
                } else if nearest(Tile::Open(0)).is_finite() {
                    // Zeros are known to look otherwise, so this is a highlight.
                    1.0
                } else {
                    -1.5
                };
                let odds = by_looks.clamp(-8.0, 8.0) + region.odds_of_hidden;
                if odds.abs() < 1.0 {
                    doubtful.extend(&region.cells);
                }
                if odds > 0.0 { Tile::Hidden } else { Tile::Open(0) }
            });
            region.cells.iter().for_each(|&cell| tiles[cell] = tile);
        }
        self.confirm(tiles, &regions, &mut doubtful);
        doubtful
    }

    /// What the rules say of each region. The regions on both sides of a line of digits may each pass for zeros, but
    /// not both at once, so those that look most like the ground of the digits have the first claim.
    fn weigh(&self, tiles: &[Tile], regions: Vec<Vec<usize>>, digits: &[usize], flags: &[usize]) -> Vec<Region> {
        const MOST_DEDUCTIONS: usize = 12;
        let claim = |cells: &[usize]| if cells.len() > 2 { self.rim_distance(cells, digits) } else { f32::INFINITY };
        let mut regions: Vec<(f32, Vec<usize>)> = regions.into_iter().map(|cells| (claim(&cells), cells)).collect();
        regions.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut tiles, mut deductions) = (tiles.to_vec(), 0..MOST_DEDUCTIONS);
        let mut clashes = deduce(self.size, &tiles, self.open).clashes.len();
        let weigh = |(_, cells): (f32, Vec<usize>)| {
            let mut shore = Shore::of(self.size, &tiles, self.open, &cells);
            if shore.marks > 0 && self.is_open_ground(&cells, digits, flags) {
                shore.marks = 0;
            }
            let mut odds = shore.odds_of_hidden();
            if cells.len() <= 2 {
                // A safe cell that the player has not yet opened passes for a zero as far as the rules go.
                odds = odds.max(-0.5);
            } else if odds < 0.0 && deductions.next().is_some() {
                cells.iter().for_each(|&cell| tiles[cell] = Tile::Open(0));
                let after = deduce(self.size, &tiles, self.open).clashes.len();
                odds += 1.5 * after.saturating_sub(clashes) as f32;
                if odds < 0.0 {
                    clashes = after;
                } else {
                    cells.iter().for_each(|&cell| tiles[cell] = Tile::Hidden);
                }
            }
            Region { odds_of_hidden: odds.clamp(-12.0, 12.0), cells }
        };
        regions.into_iter().map(weigh).collect()
    }

    /// Whether `cells` are plainly like the ground of digits and unlike that of flags, so that flags by them are wrong.
    fn is_open_ground(&self, cells: &[usize], digits: &[usize], flags: &[usize]) -> bool {
        let to_digits = self.rim_distance(cells, digits);
        !flags.is_empty() && to_digits < 2.0 * SAME && self.rim_distance(cells, flags) > 2.0 * (to_digits + SAME)
    }

    /// Tries each small region the other way, if it is in doubt or at a clash, and lets the clues decide where they can.
    fn confirm(&self, tiles: &mut [Tile], regions: &[Region], doubtful: &mut Vec<usize>) {
        const MOST_TRIALS: usize = 64;
        let mut clashes = deduce(self.size, tiles, self.open).clashes;
        let is_suspect =
            |region: &&Region| region.cells.iter().any(|cell| doubtful.contains(cell) || clashes.contains(cell));
        let suspects: Vec<&Region> =
            regions.iter().filter(|region| region.cells.len() <= 4).filter(is_suspect).take(MOST_TRIALS).collect();
        for Region { cells, .. } in suspects {
            let was = tiles[cells[0]];
            cells.iter().for_each(|&cell| tiles[cell] = if was == Tile::Hidden { Tile::Open(0) } else { Tile::Hidden });
            let after = deduce(self.size, tiles, self.open).clashes;
            if after.len() < clashes.len() {
                doubtful.extend(cells);
                clashes = after;
            } else {
                doubtful.retain(|cell| after.len() == clashes.len() || !cells.contains(cell));
                cells.iter().for_each(|&cell| tiles[cell] = was);
            }
        }
    }

    /// Splits a region that has two looks, if one makes a plausible area of zeros with little contact with the other.
    /// That happens where a flag stood when the area opened.
    fn parts(&self, tiles: &[Tile], region: Vec<usize>) -> Vec<Vec<usize>> {
        let apart = |a: usize, b: usize| self.thumbs[a].distance(self.thumbs[b]);
        let farthest = |from| region.iter().copied().max_by(|&a, &b| apart(from, a).total_cmp(&apart(from, b)));
        let Some((one, other)) = farthest(region[0]).and_then(|one| Some((one, farthest(one)?))) else { return vec![] };
        if apart(one, other) < 2.0 * SAME {
            return vec![region];
        }
        let mut nearer_one = vec![false; tiles.len()];
        region.iter().for_each(|&cell| nearer_one[cell] = apart(cell, one) < apart(cell, other));
        let parts = regions(self.size, &region, |cell| nearer_one[cell]);
        let is_zeros = |part: &Vec<usize>| {
            let shore = Shore::of(self.size, tiles, self.open, part);
            part.len() >= 3 && shore.odds_of_hidden() + 1.5 * shore.hidden as f32 <= -2.0
        };
        // A gradient also has two ends, but no step between them.
        let has_step = || {
            let pairs = region.iter().flat_map(|&cell| around(self.size, cell).map(move |near| (cell, near)));
            let mut across =
                pairs.filter(|&(cell, near)| nearer_one[cell] && !nearer_one[near] && tiles[near] == Tile::Hidden);
            across.all(|(cell, near)| apart(cell, near) > 0.4 * apart(one, other))
        };
        if parts.iter().any(is_zeros) && has_step() { parts } else { vec![region] }
    }

    /// How far a typical one of `cells` is from the nearest of `others`.
    fn distance(&self, cells: &[usize], others: &[usize]) -> f32 {
        self.typical(cells, &spread(others, MOST_SAMPLES), Thumb::distance)
    }

    fn rim_distance(&self, cells: &[usize], others: &[usize]) -> f32 {
        self.typical(cells, others, Thumb::rim_distance)
    }

    fn typical(&self, cells: &[usize], others: &[usize], measure: fn(&Thumb, &Thumb) -> f32) -> f32 {
        let nearest = |cell: usize| {
            others.iter().map(|&other| measure(self.thumbs[cell], self.thumbs[other])).fold(f32::INFINITY, f32::min)
        };
        let mut distances: Vec<f32> = spread(cells, MOST_SAMPLES).into_iter().map(nearest).collect();
        distances.sort_by(f32::total_cmp);
        distances[distances.len() / 2]
    }
}

/// Whether `tiles` takes for zeros some cells that `other` takes for hidden, and these look unlike those that remain.
pub(super) fn has_purer_hidden_cells(tiles: &[Tile], other: &[Tile], thumbs: &[&Thumb]) -> bool {
    let cells = |test: &dyn Fn(usize) -> bool| (0..tiles.len()).filter(|&cell| test(cell)).collect::<Vec<_>>();
    let opened = cells(&|cell| tiles[cell] == Tile::Open(0) && other[cell] == Tile::Hidden);
    let hidden = spread(&cells(&|cell| tiles[cell] == Tile::Hidden), 4 * MOST_SAMPLES);
    let is_unlike = |&cell: &usize| hidden.iter().all(|&other| thumbs[cell].distance(thumbs[other]) > 2.0 * SAME);
    !opened.is_empty() && !hidden.is_empty() && spread(&opened, MOST_SAMPLES).iter().all(is_unlike)
}

/// At most `most` of `cells`, from all along them.
pub(super) fn spread(cells: &[usize], most: usize) -> Vec<usize> {
    cells.iter().copied().step_by(cells.len().div_ceil(most).max(1)).collect()
}
