//! Builds a tour from a list of wished-for legs.

use crate::route::clock::Clock;
use crate::route::distances::Distances;
use crate::route::stops::NONE;
use crate::route::tour::Tour;

/// Takes the ties, then each wish that still fits, and joins the pieces nearest first.
pub(in crate::route) fn greedy_tour(
    wishes: impl Iterator<Item = (u32, u32)>,
    distances: &mut Distances,
    clock: &Clock,
) -> Option<Tour> {
    let count = distances.len() as u32;
    let mut links = vec![[NONE; 2]; count as usize];
    // For the end of a piece, its other end.
    let mut far_end: Vec<u32> = (0..count).collect();
    let ties = (0..count).filter_map(|stop| Some((stop, distances.tied(stop)?)));
    for (a, b) in ties.chain(wishes) {
        let [i, j] = [a as usize, b as usize];
        if links[i][1] == NONE && links[j][1] == NONE && far_end[i] != b {
            links[i] = [b, links[i][0]];
            links[j] = [a, links[j][0]];
            let (first, last) = (far_end[i], far_end[j]);
            (far_end[first as usize], far_end[last as usize]) = (last, first);
        }
    }

    let mut ends: Vec<u32> = (0..count).filter(|&stop| links[stop as usize][1] == NONE).collect();
    let mut order = Vec::with_capacity(count as usize);
    let mut start = ends[0];
    loop {
        let (mut before, mut here) = (NONE, start);
        while here != NONE {
            order.push(here);
            let [a, b] = links[here as usize];
            (before, here) = (here, if a == before { b } else { a });
        }
        ends.retain(|&end| end != start && end != before);
        if ends.is_empty() {
            return Some(Tour::through(order, distances));
        }
        if clock.is_up() {
            return None;
        }
        // Doubling the reach spares searching the whole map for the sake of a far end.
        let mut within = |reach| ends.iter().filter_map(|&end| Some((distances.below(before, end, reach)?, end))).min();
        start = (2..32).find_map(|power| within(1 << power))?.1;
    }
}
