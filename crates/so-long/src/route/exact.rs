//! Held and Karp's dynamic programme over subsets, for a few stops.

use super::clock::Clock;
use super::distances::Distances;
use super::tour::Tour;

/// Past this many stops, branch and cut is the faster.
pub(super) const MOST_STOPS: usize = 11;

/// The shortest tour, unless time runs out while the distances are measured.
pub(super) fn shortest(distances: &mut Distances, clock: &Clock) -> Option<Tour> {
    const FAR: u32 = u32::MAX / 2;
    let count = distances.len();
    let mut legs = [[0; MOST_STOPS]; MOST_STOPS];
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if clock.is_up() {
            return None;
        }
        legs[a][b] = distances.leg(a as u32, b as u32);
        legs[b][a] = legs[a][b];
    }

    // best[set / 2][last]: the shortest path from stop 0 through `set` to `last`, and the stop before `last`.
    let everything = (1usize << count) - 1;
    let mut best = vec![[(FAR, 0u8); MOST_STOPS]; everything / 2 + 1];
    best[0][0].0 = 0;
    for set in (1..everything).step_by(2) {
        for last in members(set) {
            let length = best[set / 2][last].0;
            let tie = distances.tied(last as u32).map_or(0, |other| 1 << other) & !set;
            for next in members(if tie != 0 { tie } else { everything & !set }) {
                let entry = &mut best[(set | 1 << next) / 2][next];
                *entry = (*entry).min((length + legs[last][next], last as u8));
            }
        }
    }

    let mut set = everything;
    let mut last = (1..count).min_by_key(|&last| best[set / 2][last].0 + legs[last][0])?;
    let mut order = vec![0];
    while last != 0 {
        order.push(last as u32);
        (last, set) = (usize::from(best[set / 2][last].1), set & !(1 << last));
    }
    Some(Tour::through(order, distances))
}

fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
