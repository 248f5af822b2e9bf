//! Finds sets of stops that a fractional tour leaves less than twice. If there is one, it finds one.
//!
//! It merges nodes that no such set needs to part, by Padberg and Rinaldi's test where that applies and otherwise by
//! Nagamochi and Ibaraki's, and looks at each merged node's border.

use std::collections::BinaryHeap;

use super::cut::Cut;
use super::graph::{EPSILON, Graph, Shrunk};
use crate::route::groups::Groups;

const VIOLATED: f64 = 2.0 - 1e-3;

pub(super) fn violated(support: &Graph, work: &mut u64) -> Vec<Cut> {
    let mut shrunk = Shrunk::new(support);
    let mut cuts = Vec::new();
    // A set is worth a cut only if it beats those already found inside it.
    let mut to_beat = vec![VIOLATED; support.len()];
    while shrunk.graph.len() > 2 {
        let graph = &shrunk.graph;
        *work += 20 * graph.edges.len() as u64;
        let Some(groups) = heavy_edges(graph).or_else(|| well_connected(graph)) else {
            break;
        };
        let labels = shrunk.contract(groups);
        let mut inherited = vec![VIOLATED; shrunk.graph.len()];
        for (&label, &limit) in labels.iter().zip(&to_beat) {
            inherited[label as usize] = limit.min(inherited[label as usize]);
        }
        to_beat = inherited;
        for node in shrunk.graph.nodes() {
            let border = shrunk.graph.degree(node);
            if border < to_beat[node as usize] {
                to_beat[node as usize] = border - 0.1;
                cuts.extend(Cut::subtour(shrunk.stops(node).collect(), support.len()));
            }
        }
    }
    cuts
}

/// Joins the ends of each edge that carries a whole leg and half the border of one of them.
fn heavy_edges(graph: &Graph) -> Option<Groups> {
    let mut groups = Groups::new(graph.len());
    let mut any = false;
    for &(a, b, weight) in &graph.edges {
        if weight >= 1.0 - EPSILON && 2.0 * weight + EPSILON >= graph.degree(a).min(graph.degree(b)) {
            any |= groups.join(a, b);
        }
    }
    any.then_some(groups)
}

/// Scans the nodes, always the one most attached to those scanned. An edge that brings its far end's attachment to
/// 2 joins nodes that no smaller cut parts; so does the last edge of a component, but for that node's own border.
fn well_connected(graph: &Graph) -> Option<Groups> {
    let mut groups = Groups::new(graph.len());
    let mut attachment = vec![0.0f64; graph.len()];
    let mut scanned = vec![false; graph.len()];
    let mut any = false;
    for start in graph.nodes() {
        let mut heap = BinaryHeap::from([(0, start)]);
        let mut last_two = [start; 2];
        while let Some((_, node)) = heap.pop() {
            if std::mem::replace(&mut scanned[node as usize], true) {
                continue;
            }
            last_two = [last_two[1], node];
            for arc in graph.arcs(node).iter().filter(|arc| !scanned[arc.to as usize]) {
                attachment[arc.to as usize] += arc.weight;
                heap.push((attachment[arc.to as usize].to_bits(), arc.to));
                if attachment[arc.to as usize] >= VIOLATED {
                    any |= groups.join(node, arc.to);
                }
            }
        }
        any |= groups.join(last_two[0], last_two[1]);
    }
    any.then_some(groups)
}
