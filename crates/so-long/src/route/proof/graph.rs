//! Weighted graphs on the stops, and on groups of them.

use crate::route::groups::Groups;

/// Values nearer than this count as equal.
pub(super) const EPSILON: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: u32,
    pub edge: u32,
    pub weight: f64,
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    pub edges: Vec<(u32, u32, f64)>,
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Graph {
    pub fn new(nodes: usize, edges: Vec<(u32, u32, f64)>) -> Graph {
        let mut starts = vec![0u32; nodes + 1];
        edges.iter().flat_map(|&(a, b, _)| [a, b]).for_each(|node| starts[node as usize] += 1);
        (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
        let mut arcs = vec![Arc { to: 0, edge: 0, weight: 0.0 }; 2 * edges.len()];
        for (edge, &(a, b, weight)) in (0..).zip(&edges) {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                arcs[starts[from as usize] as usize] = Arc { to, edge, weight };
            }
        }
        Graph { edges, starts, arcs }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn arcs(&self, node: u32) -> &[Arc] {
        &self.arcs[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn degree(&self, node: u32) -> f64 {
        self.arcs(node).iter().map(|arc| arc.weight).sum()
    }

    /// Shows `visit` each arc that leaves `set`, and its origin. `inside` is all false, before and after.
    #[inline]
    pub fn leaving(&self, set: &[u32], inside: &mut [bool], mut visit: impl FnMut(u32, &Arc)) {
        set.iter().for_each(|&node| inside[node as usize] = true);
        for &node in set {
            self.arcs(node).iter().filter(|arc| !inside[arc.to as usize]).for_each(|arc| visit(node, arc));
        }
        set.iter().for_each(|&node| inside[node as usize] = false);
    }

    /// The weight that leaves `set`.
    pub fn boundary(&self, set: &[u32], inside: &mut [bool]) -> f64 {
        let mut sum = 0.0;
        self.leaving(set, inside, |_, arc| sum += arc.weight);
        sum
    }
}

/// A graph whose nodes stand for sets of stops.
#[derive(Clone)]
pub(super) struct Shrunk {
    pub graph: Graph,
    /// Each node's stops are a ring in `next`, and this is one of them.
    member: Vec<u32>,
    next: Vec<u32>,
}

impl Shrunk {
    pub fn new(graph: &Graph) -> Shrunk {
        Shrunk { graph: graph.clone(), member: graph.nodes().collect(), next: graph.nodes().collect() }
    }

    pub fn stops(&self, node: u32) -> impl Iterator<Item = u32> {
        let first = self.member[node as usize];
        std::iter::successors(Some(first), move |&stop| Some(self.next[stop as usize]).filter(|&next| next != first))
    }

    /// Makes one node of each group, and returns each old node's new number.
    pub fn contract(&mut self, groups: Groups) -> Vec<u32> {
        let (labels, count) = groups.labels();
        let mut member: Vec<u32> = Vec::with_capacity(count);
        for (&label, &stop) in labels.iter().zip(&self.member) {
            match member.get(label as usize) {
                Some(&first) => self.next.swap(first as usize, stop as usize),
                None => member.push(stop),
            }
        }
        let relabel = |&(a, b, weight): &(u32, u32, f64)| {
            let (a, b) = (labels[a as usize], labels[b as usize]);
            (a != b).then_some((a.min(b), a.max(b), weight))
        };
        let mut edges: Vec<_> = self.graph.edges.iter().filter_map(relabel).collect();
        edges.sort_by_key(|&(a, b, _)| u64::from(a) << 32 | u64::from(b));
        edges.dedup_by(|later, earlier| {
            let parallel = (later.0, later.1) == (earlier.0, earlier.1);
            earlier.2 += if parallel { later.2 } else { 0.0 };
            parallel
        });
        (self.graph, self.member) = (Graph::new(count, edges), member);
        labels
    }
}
