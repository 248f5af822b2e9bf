//! Finds combs that a fractional tour breaks.
//!
//! A comb whose teeth are single edges is a blossom, and the best handles for those are light cuts when an edge
//! weighs its distance from a whole number (Letchford, Reinelt and Theis). Merging sets that the tour enters exactly
//! once, at random, turns other combs into blossoms.

use rand::Rng;

use super::cut::Cut;
use super::flow::light_cuts;
use super::graph::{EPSILON, Graph, Shrunk};
use crate::route::Random;
use crate::route::clock::Clock;
use crate::route::groups::Groups;

/// Blossoms that hold by less than this are returned too, for tightening may break them.
const NEARLY: f64 = 0.1;
const LEVELS: usize = 4;

/// Combs that `support` breaks or nearly does, from ever coarser graphs.
pub(super) fn candidates(support: &Graph, random: &mut Random, clock: &Clock, work: &mut u64) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut shrunk = Shrunk::new(support);
    for level in (0..LEVELS).take_while(|_| !clock.is_up()) {
        if level > 0 {
            let mut groups = Groups::new(shrunk.graph.len());
            let mut taken = vec![false; shrunk.graph.len()];
            for &(a, b, weight) in &shrunk.graph.edges {
                if weight > 1.0 - EPSILON && !taken[a as usize] && !taken[b as usize] && random.random_ratio(1, 3) {
                    (taken[a as usize], taken[b as usize]) = (true, true);
                    groups.join(a, b);
                }
            }
            shrunk.contract(groups);
        }
        while let Some(groups) = triangles(&shrunk.graph) {
            *work += 30 * shrunk.graph.edges.len() as u64;
            shrunk.contract(groups);
        }
        blossoms(&shrunk, clock, work, |handle, teeth| cuts.extend(Cut::comb(handle, teeth, support.len())));
    }
    cuts
}

/// Joins the ends of a whole edge if a third node sends them one whole leg in all. Few cuts are lost that way.
fn triangles(graph: &Graph) -> Option<Groups> {
    let mut groups = Groups::new(graph.len());
    let mut taken = vec![false; graph.len()];
    let mut any = false;
    for &(a, b, _) in graph.edges.iter().filter(|edge| edge.2 > 1.0 - EPSILON) {
        if taken[a as usize] || taken[b as usize] {
            continue;
        }
        let arcs = || graph.arcs(a).iter().chain(graph.arcs(b)).filter(|arc| arc.to != a && arc.to != b);
        let sent = |third: u32| arcs().filter(|arc| arc.to == third).map(|arc| arc.weight).sum::<f64>();
        if let Some(third) = arcs().find(|arc| !taken[arc.to as usize] && sent(arc.to) > 1.0 - EPSILON) {
            [a, b, third.to].into_iter().for_each(|node| taken[node as usize] = true);
            any |= groups.join(a, b);
        }
    }
    any.then_some(groups)
}

fn blossoms(shrunk: &Shrunk, clock: &Clock, work: &mut u64, mut found: impl FnMut(Vec<u32>, Vec<Vec<u32>>)) {
    let graph = &shrunk.graph;
    let mut inside = vec![false; graph.len()];
    for (nodes, component) in fractional_components(graph) {
        let mut try_handle = |mut handle: Vec<u32>| {
            if let Some(teeth) = best_teeth(graph, &mut handle, &mut inside) {
                let stops = |nodes: &[u32]| nodes.iter().flat_map(|&node| shrunk.stops(node)).collect();
                found(stops(&handle), teeth.iter().map(|tooth| stops(tooth)).collect());
            }
        };
        try_handle(nodes.clone());
        light_cuts(&component, 1.0 - 1e-3, clock, work, |side| {
            if side.len() >= 3 {
                try_handle(side.iter().map(|&node| nodes[node as usize]).collect());
            }
            if nodes.len() - side.len() >= 3 && nodes.len() <= 4 * side.len().max(10) {
                let mut rest = vec![true; nodes.len()];
                side.iter().for_each(|&node| rest[node as usize] = false);
                try_handle(nodes.iter().zip(rest).filter_map(|(&node, kept)| kept.then_some(node)).collect());
            }
        });
    }
}

/// The connected pieces of the fractional edges: each one's nodes, and its graph with the blossom weights.
fn fractional_components(graph: &Graph) -> impl Iterator<Item = (Vec<u32>, Graph)> {
    let fractional = || graph.edges.iter().filter(|edge| edge.2 < 1.0 - EPSILON);
    let mut groups = Groups::new(graph.len());
    fractional().for_each(|&(a, b, _)| _ = groups.join(a, b));
    let (labels, count) = groups.labels();
    let mut pieces = vec![(Vec::new(), Vec::new()); count];
    let mut place = Vec::with_capacity(graph.len());
    for (node, &label) in graph.nodes().zip(&labels) {
        place.push(pieces[label as usize].0.len() as u32);
        pieces[label as usize].0.push(node);
    }
    for &(a, b, weight) in fractional() {
        pieces[labels[a as usize] as usize].1.push((place[a as usize], place[b as usize], weight.min(1.0 - weight)));
    }
    pieces.into_iter().filter(|(nodes, _)| nodes.len() >= 3).map(|(nodes, edges)| {
        let graph = Graph::new(nodes.len(), edges);
        (nodes, graph)
    })
}

/// The odd set of edges out of `handle` that makes the best blossom, if that is nearly broken. A node at which two
/// teeth meet changes sides, and both are dropped.
fn best_teeth(graph: &Graph, handle: &mut Vec<u32>, inside: &mut [bool]) -> Option<Vec<[u32; 2]>> {
    let mut teeth = Vec::new();
    let mut total = 0.0;
    let mut cheapest_swap = (f64::MAX, [0; 2]);
    graph.leaving(handle, inside, |node, arc| {
        total += arc.weight.min(1.0 - arc.weight);
        if arc.weight > 0.5 {
            teeth.push([node, arc.to]);
        }
        if (1.0 - 2.0 * arc.weight).abs() < cheapest_swap.0 {
            cheapest_swap = ((1.0 - 2.0 * arc.weight).abs(), [node, arc.to]);
        }
    });
    if teeth.len() % 2 == 0 {
        total += cheapest_swap.0;
        match teeth.iter().position(|&tooth| tooth == cheapest_swap.1) {
            Some(at) => _ = teeth.swap_remove(at),
            None => teeth.push(cheapest_swap.1),
        }
    }
    if total > 1.0 + NEARLY {
        return None;
    }
    for side in [0, 1] {
        teeth.sort_unstable_by_key(|tooth| tooth[side]);
        while let Some(at) = teeth.windows(2).position(|pair| pair[0][side] == pair[1][side]) {
            let shared = teeth[at][side];
            teeth.drain(at..at + 2);
            if side == 0 { handle.retain(|&node| node != shared) } else { handle.push(shared) }
        }
    }
    (teeth.len() >= 3).then_some(teeth)
}
