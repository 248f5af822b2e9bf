//! The light cuts of a graph, by Gusfield's method: one maximum flow for each node but the first.

use super::graph::{EPSILON, Graph};
use crate::route::clock::Clock;

/// Shows `visit` one side of a minimum cut between each pair in a cut tree, if that cut weighs less than `limit`.
pub(super) fn light_cuts(graph: &Graph, limit: f64, clock: &Clock, work: &mut u64, mut visit: impl FnMut(&[u32])) {
    let mut network = Network {
        graph,
        flow: vec![0.0; graph.edges.len()],
        used: Vec::new(),
        came_by: vec![None; graph.len()],
        reached: Vec::new(),
        work,
    };
    let mut parent = vec![0; graph.len()];
    for source in graph.nodes().skip(1).take_while(|source| source % 64 != 0 || !clock.is_up()) {
        let sink = parent[source as usize];
        if network.is_cut_below(source, sink, limit) {
            visit(&network.reached);
            for &node in network.reached.iter().filter(|&&node| node > source) {
                if parent[node as usize] == sink {
                    parent[node as usize] = source;
                }
            }
        }
    }
}

struct Network<'a> {
    graph: &'a Graph,
    /// Along each edge, from its lower node to its higher.
    flow: Vec<f64>,
    used: Vec<u32>,
    /// The node and the edge from which the latest search reached each node.
    came_by: Vec<Option<(u32, u32)>>,
    reached: Vec<u32>,
    work: &'a mut u64,
}

impl Network<'_> {
    /// Augments along shortest paths. If the flow stops short of `limit`, `reached` is the source's side of the cut.
    fn is_cut_below(&mut self, source: u32, sink: u32, limit: f64) -> bool {
        self.used.drain(..).for_each(|edge| self.flow[edge as usize] = 0.0);
        let mut total = 0.0;
        while total < limit {
            if !self.search(source, sink) {
                return true;
            }
            let back = |&(node, _, _): &(u32, u32, u32)| {
                self.came_by[node as usize].filter(|_| node != source).map(|(from, edge)| (from, node, edge))
            };
            let path = std::iter::successors(back(&(sink, 0, 0)), back);
            let amount = path.clone().map(|(from, to, edge)| self.room(from, to, edge)).fold(f64::MAX, f64::min);
            for (from, to, edge) in path {
                self.flow[edge as usize] += if from < to { amount } else { -amount };
                self.used.push(edge);
            }
            total += amount;
        }
        false
    }

    fn room(&self, from: u32, to: u32, edge: u32) -> f64 {
        let flow = self.flow[edge as usize];
        self.graph.edges[edge as usize].2 - if from < to { flow } else { -flow }
    }

    fn search(&mut self, source: u32, sink: u32) -> bool {
        self.reached.drain(..).for_each(|node| self.came_by[node as usize] = None);
        self.reached.push(source);
        self.came_by[source as usize] = Some((source, 0));
        let mut next = 0;
        while let Some(&node) = self.reached.get(next).filter(|_| self.came_by[sink as usize].is_none()) {
            next += 1;
            for arc in self.graph.arcs(node) {
                if self.came_by[arc.to as usize].is_none() && self.room(node, arc.to, arc.edge) > EPSILON {
                    self.came_by[arc.to as usize] = Some((node, arc.edge));
                    self.reached.push(arc.to);
                }
            }
        }
        *self.work += 5 * next as u64;
        self.came_by[sink as usize].is_some()
    }
}
