//! Inequalities that every tour obeys. Only the two constructors make one, and each checks its conditions.

use super::graph::Graph;

/// Every tour crosses the borders of these sets of stops at least `least` times in all.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Cut {
    /// For a comb, the handle and then the teeth.
    sets: Vec<Vec<u32>>,
    least: u32,
}

impl Cut {
    /// A tour enters and leaves any set that is neither empty nor all of the `stops`.
    pub fn subtour(set: Vec<u32>, stops: usize) -> Option<Cut> {
        let set = smaller_side(set, stops);
        (!set.is_empty()).then(|| Cut { sets: vec![set], least: 2 })
    }

    /// Chvátal's comb: an odd number `t` of disjoint teeth, each partly in the handle, are crossed, together with
    /// the handle, at least `3t + 1` times.
    pub fn comb(handle: Vec<u32>, mut teeth: Vec<Vec<u32>>, stops: usize) -> Option<Cut> {
        let handle = smaller_side(handle, stops);
        teeth.iter_mut().for_each(|tooth| tooth.sort_unstable());
        teeth.sort_unstable();
        let straddles = |tooth: &Vec<u32>| {
            (1..tooth.len()).contains(&tooth.iter().filter(|stop| handle.binary_search(stop).is_ok()).count())
        };
        let mut all = teeth.concat();
        all.sort_unstable();
        let is_comb =
            teeth.len() >= 3 && teeth.len() % 2 == 1 && teeth.iter().all(straddles) && all.is_sorted_by(|a, b| a < b);
        is_comb.then(|| Cut { least: 3 * teeth.len() as u32 + 1, sets: [handle].into_iter().chain(teeth).collect() })
    }

    pub fn sets(&self) -> &[Vec<u32>] {
        &self.sets
    }

    /// The fewest and the most crossings that a tour can have.
    pub fn range(&self) -> (f64, f64) {
        (f64::from(self.least), 2.0 * self.size() as f64)
    }

    pub fn size(&self) -> usize {
        self.sets.iter().map(Vec::len).sum()
    }

    /// By how much the weights of `graph` exceed the least; negative if they break the cut.
    pub fn slack(&self, graph: &Graph, inside: &mut [bool]) -> f64 {
        self.sets.iter().map(|set| graph.boundary(set, inside)).sum::<f64>() - f64::from(self.least)
    }

    /// For each edge of `graph` that crosses a border, its number plus `offset`, and how many it crosses.
    pub fn crossings(&self, graph: &Graph, offset: u32, inside: &mut [bool]) -> Vec<(u32, f64)> {
        let mut edges = Vec::new();
        self.sets.iter().for_each(|set| graph.leaving(set, inside, |_, arc| edges.push(arc.edge + offset)));
        edges.sort_unstable();
        edges.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).collect()
    }
}

/// The set or its complement, which has the same border, in order.
fn smaller_side(mut set: Vec<u32>, stops: usize) -> Vec<u32> {
    set.sort_unstable();
    set.dedup();
    if 2 * set.len() <= stops {
        return set;
    }
    let mut members = set.into_iter().peekable();
    (0..stops as u32).filter(|stop| members.next_if_eq(stop).is_none()).collect()
}
