//! Lists and draws layouts by walking the graphs back, so that none is ever tried and rejected.

use minefinder_board::Rng;

use super::wide::Wide;
use super::{CHOOSE, Count, Edge, Part};
use crate::field::{Field, Spot};

impl Edge {
    /// The count of the layer before from which this edge leads to count `to`, if it does.
    #[inline]
    fn source_of(&self, to: u32) -> Option<u32> {
        (to.wrapping_sub(self.to) < u32::from(self.len)).then(|| to - self.to + self.from)
    }
}

/// Every way to set `ones` of the lowest `width` bits, where `width` is under 64.
fn subsets(width: usize, ones: usize) -> impl Iterator<Item = u64> {
    std::iter::successors(Some((1u64 << ones) - 1), |&subset| {
        let carried = subset + (subset & subset.wrapping_neg());
        (subset != 0).then(|| carried | (subset ^ carried) >> 2 >> subset.trailing_zeros())
    })
    .take_while(move |subset| subset >> width == 0)
}

impl Count {
    /// The most cells that a list of layouts can cover.
    pub const MOST_LISTED_CELLS: usize = 63;

    /// The number of layouts of an exact count, if there are few enough cells to list them.
    pub fn layouts(&self, field: &Field) -> Option<f64> {
        if !self.exact || field.undecided > Self::MOST_LISTED_CELLS {
            return None;
        }
        let fixed: f64 = self.parts.iter().filter(|part| part.ways.len() == 1).map(|part| part.layouts).product();
        let last = &self.total.table[self.total.table.len() - self.total.extras.len()..];
        let with_interior = |(extra, ways): (usize, &Wide)| {
            let inside = self.total.spare - extra;
            (0..inside).fold(ways.share_of(Wide::ONE), |ways, i| ways * (self.interior - i) as f64 / (i + 1) as f64)
        };
        let possible = last.iter().enumerate().filter(|&(extra, _)| self.total.extras[extra] > 0.0);
        Some((fixed * possible.map(with_interior).sum::<f64>()).round())
    }

    /// Lists a part's possible layouts as masks over `cells`, to which its cells are appended.
    pub fn list_part(&self, field: &Field, part: &Part, cells: &mut Vec<Spot>) -> Vec<u64> {
        let ends = (0..part.ways.len()).filter(|&extra| self.chances[part.chances + extra] > 0.0);
        let mut paths: Vec<(u32, u64)> = ends.map(|extra| (extra as u32, 0)).collect();
        let mut longer = Vec::new();
        for group in self.groups[part.groups.clone()].iter().rev() {
            for edge in &self.edges[group.edges.clone()] {
                for &(to, mines) in &paths {
                    let from = edge.source_of(to).filter(|&from| self.ways[group.before.start + from as usize] > 0.0);
                    if let Some(from) = from {
                        let subsets = subsets(group.size.into(), edge.mines.into());
                        longer.extend(subsets.map(|subset| (from, mines | subset << cells.len())));
                    }
                }
            }
            cells.extend(group.cells(field));
            std::mem::swap(&mut paths, &mut longer);
            longer.clear();
        }
        paths.into_iter().map(|(_, mines)| mines).collect()
    }

    /// Lists every layout as a mask over `cells`, to which the undecided cells are appended.
    pub fn list_all(&self, field: &Field, cells: &mut Vec<Spot>) -> Vec<u64> {
        let mines = field.mines_left().unwrap_or(0) as usize;
        let lists: Vec<Vec<u64>> = self.parts.iter().map(|part| self.list_part(field, part, cells)).collect();
        // Bit `m` of `fits[i]` is set if the parts from `i` on and the interior can hold `m` mines.
        let mut fits = vec![(2u128 << self.interior) - 1; lists.len() + 1];
        for (index, list) in lists.iter().enumerate().rev() {
            fits[index] = list.iter().fold(0, |fit, layout| fit | fits[index + 1] << layout.count_ones());
        }
        let mut layouts = vec![0];
        for (list, fit) in lists.iter().zip(&fits[1..]) {
            let joined = layouts.iter().flat_map(|start: &u64| list.iter().map(move |more| start | more));
            let left = |layout: &u64| mines.checked_sub(layout.count_ones() as usize);
            layouts = joined.filter(|layout| left(layout).is_some_and(|left| fit >> left & 1 == 1)).collect();
        }
        let first = cells.len();
        cells.extend(field.interior());
        let fill = |start: u64| {
            subsets(self.interior, mines - start.count_ones() as usize).map(move |subset| start | subset << first)
        };
        layouts.into_iter().flat_map(fill).collect()
    }

    /// Appends the undecided mines of a layout drawn uniformly from an exact count.
    pub fn draw(&self, field: &Field, rng: &mut Rng, mines: &mut Vec<Spot>) {
        let mut extra = pick(rng, self.total.extras.iter().copied());
        let mut cells: Vec<Spot> = field.interior().collect();
        mines.extend(rng.choose(&mut cells, self.total.spare - extra));
        let mut ends = vec![0; self.parts.len()];
        for (part, row) in self.total.rows.iter().rev() {
            let (before, whole) = (&self.total.table[row.clone()], self.total.table[row.end + extra]);
            let chances = self.ways[self.parts[*part].ways.clone()].iter().enumerate().map(|(own, &ways)| {
                let before = extra.checked_sub(own).and_then(|others| before.get(others));
                before.map_or(0.0, |&before| (before * Wide::new(ways)).share_of(whole))
            });
            ends[*part] = pick(rng, chances);
            extra -= ends[*part];
        }
        for (part, end) in self.parts.iter().zip(ends) {
            let mut to = end as u32;
            for group in self.groups[part.groups.clone()].iter().rev() {
                let edges = &self.edges[group.edges.clone()];
                let ways = edges.iter().map(|edge| {
                    let ways = edge.source_of(to).map_or(0.0, |from| self.ways[group.before.start + from as usize]);
                    ways * CHOOSE[usize::from(group.size)][usize::from(edge.mines)]
                });
                let edge = edges[pick(rng, ways)];
                to = to - edge.to + edge.from;
                cells.clear();
                cells.extend(group.cells(field));
                mines.extend(rng.choose(&mut cells, edge.mines.into()));
            }
        }
    }
}

/// An index, drawn in proportion to its weight.
fn pick(rng: &mut Rng, weights: impl Iterator<Item = f64> + Clone) -> usize {
    let mut left = rng.unit() * weights.clone().sum::<f64>();
    let mut picked = 0;
    for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        picked = index;
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    picked
}
