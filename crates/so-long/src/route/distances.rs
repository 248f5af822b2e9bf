//! Walking distances between stops, measured only when they are asked for.
//!
//! All pairs would take a search of the whole map from every stop. Most questions are "is it nearer than this?",
//! and a small search round one stop, or the distance as if there were no walls, answers them.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::stops::{NONE, Stops};
use super::tour::Tour;
use super::walk::Walk;

/// Up to this many stops the distances are kept in a square table, whose pages stay untouched until used.
const MOST_IN_TABLE: usize = 6000;
/// Past this many pairs the hash map starts afresh.
const MOST_HASHED: usize = 14_000_000;

enum Known {
    Table(Vec<u32>),
    Hashed(FxHashMap<(u32, u32), u32>),
}

pub(super) struct Distances {
    area: Area,
    stops: Stops,
    coordinates: Vec<[i32; 2]>,
    /// Every stop within this distance of a stop is known.
    radius: Vec<u32>,
    known: Known,
    /// Cells searched since [`Distances::has_toiled`] last said yes.
    toil: usize,
}

impl Distances {
    pub fn new(area: Area, stops: Stops) -> Distances {
        Distances {
            area,
            stops,
            coordinates: Vec::new(),
            radius: Vec::new(),
            known: Known::Hashed(FxHashMap::default()),
            toil: 0,
        }
    }

    /// Makes room for the distances. Must precede every question about them.
    pub fn prepare(&mut self) {
        let count = self.len();
        self.coordinates = self.stops.cells.iter().map(|&cell| self.area.coordinates(cell as usize)).collect();
        if count <= MOST_IN_TABLE {
            self.known = Known::Table(vec![0; count * count]);
        }
        self.forget();
    }

    /// The head may be a shut exit, which no other stop's search reaches, so its distances are always known.
    fn forget(&mut self) {
        self.radius = vec![0; self.len()];
        if let Known::Hashed(pairs) = &mut self.known {
            pairs.clear();
        }
        self.survey(0, |_, _| true);
    }

    pub fn len(&self) -> usize {
        self.stops.len()
    }

    pub fn tied(&self, stop: u32) -> Option<u32> {
        Some(self.stops.tied[stop as usize]).filter(|&other| other != NONE)
    }

    pub fn coordinates(&self) -> &[[i32; 2]] {
        &self.coordinates
    }

    /// Whether enough searching has been done since the last yes to make a look at the clock worthwhile.
    pub fn has_toiled(&mut self) -> bool {
        self.toil > 100_000 && std::mem::take(&mut self.toil) > 0
    }

    /// What the leg from `a` to `b` adds to a tour: the distance, or 0 if they are tied.
    pub fn leg(&mut self, a: u32, b: u32) -> u32 {
        if self.tied(a) == Some(b) { 0 } else { self.below(a, b, u32::MAX).expect("a block is connected") }
    }

    /// The distance between two stops, if it is less than `limit`. Any search starts from `a`.
    #[inline]
    pub fn below(&mut self, a: u32, b: u32, limit: u32) -> Option<u32> {
        let ([ax, ay], [bx, by]) = (self.coordinates[a as usize], self.coordinates[b as usize]);
        if ax.abs_diff(bx) + ay.abs_diff(by) >= limit {
            return None;
        }
        let mut distance = self.look_up(a, b);
        if distance == 0 && self.radius[a as usize].max(self.radius[b as usize]) < limit - 1 {
            distance = self.measure(a, b, limit);
        }
        (distance != 0 && distance < limit).then_some(distance)
    }

    #[inline]
    fn look_up(&self, a: u32, b: u32) -> u32 {
        match &self.known {
            Known::Table(table) => table[a as usize * self.len() + b as usize],
            Known::Hashed(pairs) => pairs.get(&(a.min(b), a.max(b))).copied().unwrap_or(0),
        }
    }

    #[cold]
    fn measure(&mut self, a: u32, b: u32, limit: u32) -> u32 {
        if matches!(&self.known, Known::Hashed(pairs) if pairs.len() > MOST_HASHED) {
            self.forget();
        }
        // Going half as far again as last time keeps the repeated work within a constant factor.
        let at_least = self.radius[a as usize] + self.radius[a as usize] / 2;
        let mut found = false;
        self.survey(a, |distance, stops| {
            found |= stops.contains(&b);
            distance < at_least || (!found && distance + 1 < limit)
        });
        self.look_up(a, b)
    }

    /// The `count` stops nearest to `from`, with their distances, nearest first; not the one it is tied to.
    pub fn nearest(&mut self, from: u32, count: usize) -> Vec<(u32, u32)> {
        let tied = self.tied(from);
        let mut found = Vec::new();
        self.survey(from, |distance, stops| {
            found.extend(stops.iter().filter(|&&stop| Some(stop) != tied).map(|&stop| (stop, distance)));
            found.len() < count
        });
        if from != 0 && tied != Some(0) && found.iter().all(|&(stop, _)| stop != 0) {
            let to_head = self.look_up(0, from);
            found.insert(found.partition_point(|&(_, distance)| distance < to_head), (0, to_head));
        }
        found.truncate(count);
        found
    }

    /// Records the stops at distance 1, 2, ... from `from`, for as long as `go_on` says so.
    fn survey(&mut self, from: u32, mut go_on: impl FnMut(u32, &[u32]) -> bool) {
        let Distances { area, stops, known, radius, toil, .. } = self;
        let (count, old_radius) = (stops.len(), radius[from as usize]);
        let mut ring = Vec::new();
        area.spread(stops.cells[from as usize] as usize, |distance, cells| {
            *toil += cells.len();
            ring.clear();
            ring.extend(cells.iter().map(|&cell| stops.on_cell[cell as usize]).filter(|&stop| stop != NONE));
            if distance > old_radius {
                radius[from as usize] = distance;
                for &stop in &ring {
                    match known {
                        Known::Table(table) => {
                            table[from as usize * count + stop as usize] = distance;
                            table[stop as usize * count + from as usize] = distance;
                        }
                        Known::Hashed(pairs) => drop(pairs.insert((from.min(stop), from.max(stop)), distance)),
                    }
                }
            }
            go_on(distance, &ring)
        });
    }

    /// A first tour: always on to the nearest stop not yet visited. It needs no stored distances.
    pub fn nearest_neighbour_tour(&mut self) -> Tour {
        let Distances { area, stops, .. } = self;
        let count = stops.len();
        let mut visited = vec![false; count];
        let (mut order, mut legs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let last = stops.tied[0];
        let mut here = 0;
        loop {
            visited[here as usize] = true;
            order.push(here);
            let tied = stops.tied[here as usize];
            if here != 0 && tied != NONE && !visited[tied as usize] {
                legs.push(0);
                here = tied;
                continue;
            }
            if here == last {
                legs.push(0);
                return Tour::new(order, legs);
            }
            let wanted = |stop: u32| match count - order.len() {
                0 => stop == 0,
                left => stop != NONE && !visited[stop as usize] && (stop != last || left == 1),
            };
            area.spread(stops.cells[here as usize] as usize, |distance, cells| {
                // The first in reading order: sweeping row by row strands few stops.
                let next = cells.iter().map(|&cell| stops.on_cell[cell as usize]).filter(|&stop| wanted(stop)).min();
                if let Some(next) = next {
                    legs.push(distance);
                    here = next;
                }
                next.is_none()
            });
            if here == 0 {
                return Tour::new(order, legs);
            }
        }
    }

    /// Adds the paths of `tour` to `walk`.
    pub fn trace(&mut self, tour: &Tour, walk: &mut Walk) {
        for (a, b, _) in tour.edges().filter(|&(_, _, length)| length > 0) {
            let cell = |stop: u32| self.stops.cells[stop as usize] as usize;
            self.area.trace(cell(a), cell(b), |from, to| walk.cross(from, to));
        }
    }
}
