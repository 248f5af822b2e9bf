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

/// Two stops and their distance, or 0 if they are tied.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub a: u32,
    pub b: u32,
    pub length: u32,
}

enum Known {
    Table(Vec<u32>),
    Hashed(FxHashMap<(u32, u32), u32>),
}

impl Known {
    fn insert(&mut self, a: u32, b: u32, distance: u32, stops: usize) {
        match self {
            Known::Table(table) => {
                table[a as usize * stops + b as usize] = distance;
                table[b as usize * stops + a as usize] = distance;
            }
            Known::Hashed(pairs) => _ = pairs.insert((a.min(b), a.max(b)), distance),
        }
    }
}

pub(super) struct Distances {
    area: Area,
    stops: Stops,
    coordinates: Vec<[i32; 2]>,
    /// Every stop within this distance of a stop is known.
    radius: Vec<u32>,
    /// The cells that searches for single pairs have cost each stop since its radius last grew.
    aimed: Vec<usize>,
    known: Known,
    toil: usize,
    /// The toil when [`Distances::has_toiled`] last said yes.
    toil_told: usize,
}

impl Distances {
    pub fn new(area: Area, stops: Stops) -> Distances {
        Distances {
            area,
            stops,
            coordinates: Vec::new(),
            radius: Vec::new(),
            aimed: Vec::new(),
            known: Known::Hashed(FxHashMap::default()),
            toil: 0,
            toil_told: 0,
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
        self.aimed = vec![0; self.len()];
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

    /// The cells searched so far.
    pub fn toil(&self) -> usize {
        self.toil
    }

    /// Whether enough searching has been done since the last yes to make a look at the clock worthwhile.
    pub fn has_toiled(&mut self) -> bool {
        let is_due = self.toil > self.toil_told + 100_000;
        if is_due {
            self.toil_told = self.toil;
        }
        is_due
    }

    /// What the leg from `a` to `b` adds to a tour: the distance, or 0 if they are tied.
    pub fn leg(&mut self, a: u32, b: u32) -> u32 {
        if self.tied(a) == Some(b) { 0 } else { self.below(a, b, u32::MAX).expect("a block is connected") }
    }

    /// The distance between two stops, if it is less than `limit`. Any search starts from `a`.
    #[inline]
    pub fn below(&mut self, a: u32, b: u32, limit: u32) -> Option<u32> {
        let straight = self.straight(a, b);
        if straight >= limit {
            return None;
        }
        let mut distance = self.look_up(a, b);
        if distance == 0 && self.radius[a as usize].max(self.radius[b as usize]) < limit - 1 {
            distance = self.measure(a, b, straight, limit);
        }
        (distance != 0 && distance < limit).then_some(distance)
    }

    /// The distance if there were no walls.
    #[inline]
    fn straight(&self, a: u32, b: u32) -> u32 {
        let ([ax, ay], [bx, by]) = (self.coordinates[a as usize], self.coordinates[b as usize]);
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    #[inline]
    fn look_up(&self, a: u32, b: u32) -> u32 {
        match &self.known {
            Known::Table(table) => table[a as usize * self.len() + b as usize],
            Known::Hashed(pairs) => pairs.get(&(a.min(b), a.max(b))).copied().unwrap_or(0),
        }
    }

    #[cold]
    fn measure(&mut self, a: u32, b: u32, straight: u32, limit: u32) -> u32 {
        if matches!(&self.known, Known::Hashed(pairs) if pairs.len() > MOST_HASHED) {
            self.forget();
        }
        // Aiming at `b` is far cheaper than searching all round `a`, but answers one question only. So it is done
        // until it has cost about as much as the search all round would.
        let allowed = (straight as usize).saturating_pow(2).min(self.area.len()) / 4;
        let budget = allowed.saturating_sub(self.aimed[a as usize]);
        if budget > 4 * straight as usize {
            let ([from, to], mut left) = ([a, b].map(|stop| self.stops.cells[stop as usize] as usize), budget);
            let found = self.area.aim(from, to, limit, &mut left);
            self.aimed[a as usize] += budget - left;
            self.toil += budget - left;
            if let Some(distance) = found {
                if distance < limit {
                    self.known.insert(a, b, distance, self.stops.len());
                }
                return distance;
            }
        }
        self.aimed[a as usize] = 0;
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
        if let Some(found) = self.nearest_by_aim(from, count) {
            return found;
        }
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

    /// Where stops are few and far between, it is cheaper to try those that would be nearest if there were no walls.
    fn nearest_by_aim(&mut self, from: u32, count: usize) -> Option<Vec<(u32, u32)>> {
        if self.area.len() / self.len() < self.len().max(1000) {
            return None;
        }
        let others = (0..self.len() as u32).filter(|&stop| stop != from && Some(stop) != self.tied(from));
        let mut others: Vec<_> = others.map(|stop| (self.straight(from, stop), stop)).collect();
        others.sort_unstable();
        let reach = others.get(count)?.0 * 9 / 8 + 3;
        let within = others.into_iter().filter_map(|(_, stop)| Some((stop, self.below(from, stop, reach)?)));
        let mut found: Vec<_> = within.collect();
        found.sort_by_key(|&(_, distance)| distance);
        found.get(..count).map(<[_]>::to_vec)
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
                ring.iter().for_each(|&stop| known.insert(from, stop, distance, count));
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

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::route::{Random, blocks};

    /// Stops far apart, so that searches aimed at one stop and searches all round both have their turn.
    #[test]
    fn every_answer_agrees_with_a_plain_search() {
        const SIDE: usize = 240;
        for (seed, walls) in [(1, 0.0), (2, 0.03), (3, 0.15), (4, 0.3)] {
            let mut random = Random::seed_from_u64(seed);
            let is_edge = |at: usize| at % (SIDE - 1) < 1;
            let mut wall = |cell: usize| is_edge(cell % SIDE) || is_edge(cell / SIDE) || random.random_bool(walls);
            let mut cells: Vec<u8> = (0..SIDE * SIDE).map(|cell| b'0' + u8::from(wall(cell))).collect();
            for (place, letter) in (0..25).zip(b"PE".iter().chain(b"C".iter().cycle())) {
                let (x, y) = (10 + 45 * (place % 5), 10 + 45 * (place / 5));
                (1..SIDE - 1).for_each(|along| cells[along * SIDE + x + 1] = b'0');
                cells[(y + 9) * SIDE + 1..][..SIDE - 2].fill(b'0');
                cells[y * SIDE + x] = *letter;
            }
            let text = cells.chunks(SIDE).collect::<Vec<_>>().join(&b'\n');
            let map = crate::check(&text, Default::default()).map.unwrap();
            let mut asked = 0;
            blocks::for_each(&map, |block| {
                if block.cells.len() < 1000 {
                    return;
                }
                let mut plain = Area::new(&map, &block);
                let stops = Stops::new(&plain, &block, &mut Walk::new(&map));
                let (count, places) = (stops.len() as u32, stops.cells.clone());
                let mut distances = Distances::new(Area::new(&map, &block), stops);
                distances.prepare();
                let mut truth = vec![vec![0; places.len()]; places.len()];
                for a in 0..places.len() {
                    plain.spread(places[a] as usize, |distance, ring| {
                        for b in (0..places.len()).filter(|&b| ring.contains(&places[b])) {
                            (truth[a][b], truth[b][a]) = (distance, distance);
                        }
                        true
                    });
                }
                for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    let distance = truth[a as usize][b as usize];
                    for limit in [distance - 1, distance, distance + 1] {
                        assert_eq!(distances.below(a, b, limit), (distance < limit).then_some(distance));
                    }
                    asked += 1;
                }
                distances.prepare();
                for a in 0..count {
                    let others = (0..count).filter(|&b| b != a && distances.tied(a) != Some(b));
                    let mut expected: Vec<u32> = others.map(|b| truth[a as usize][b as usize]).collect();
                    expected.sort_unstable();
                    assert_eq!(Vec::from_iter(distances.nearest(a, 8).iter().map(|near| near.1)), expected[..8]);
                }
            });
            assert!(asked > 200);
        }
    }
}
