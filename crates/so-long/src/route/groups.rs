//! Disjoint sets.

pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(count: usize) -> Groups {
        Groups((0..count as u32).collect())
    }

    pub fn leader(&mut self, mut node: u32) -> u32 {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Each node's group, numbered from 0, and the number of groups.
    pub fn labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A node's parent is never later than the node, so the parent already has its label.
        for node in 0..self.0.len() {
            let parent = self.0[node] as usize;
            self.0[node] = if parent == node { count } else { self.0[parent] };
            count += u32::from(parent == node);
        }
        (self.0, count as usize)
    }
}
