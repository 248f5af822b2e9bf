//! Moves stops into and out of a comb's sets to make a fractional tour break it by more.

use super::cut::Cut;
use super::graph::{EPSILON, Graph};

const NO_TOOTH: u32 = u32::MAX;
/// A set stops growing or shrinking after this many moves that bring nothing.
const PATIENCE: usize = 12;

pub(super) struct Tightener<'a> {
    graph: &'a Graph,
    in_handle: Vec<bool>,
    tooth_of: Vec<u32>,
    /// For each tooth, how many of its stops are outside and inside the handle.
    halves: Vec<[u32; 2]>,
    /// Each stop's weight to the side that is growing.
    pull: Vec<f64>,
    pub work: u64,
}

impl<'a> Tightener<'a> {
    pub fn new(graph: &'a Graph) -> Tightener<'a> {
        let stops = graph.len();
        Tightener {
            graph,
            in_handle: vec![false; stops],
            tooth_of: vec![NO_TOOTH; stops],
            halves: Vec::new(),
            pull: vec![0.0; stops],
            work: 0,
        }
    }

    /// A comb with less slack than `comb`, if the moves find one, and how much less.
    pub fn tighten(&mut self, comb: &Cut) -> Option<(Cut, f64)> {
        let mut sets = comb.sets().to_vec();
        self.halves = vec![[0; 2]; sets.len()];
        for (set, stops) in (0..).zip(&sets) {
            stops.iter().for_each(|&stop| self.toggle(set, stop));
        }
        let mut saved = 0.0;
        loop {
            let before = saved;
            for (set, stops) in (0..).zip(&mut sets) {
                saved += self.reshape(set, stops, true) + self.reshape(set, stops, false);
            }
            if saved == before {
                break;
            }
        }
        for &stop in sets.iter().flatten() {
            (self.in_handle[stop as usize], self.tooth_of[stop as usize]) = (false, NO_TOOTH);
        }
        let handle = sets.remove(0);
        (saved > 0.0).then(|| Cut::comb(handle, sets, self.graph.len()))?.map(|cut| (cut, saved))
    }

    /// Grows or shrinks one set, always by the stop that is pulled hardest, and keeps the best state on the way.
    fn reshape(&mut self, set: u32, stops: &mut Vec<u32>, grow: bool) -> f64 {
        let graph = self.graph;
        let mut frontier = Vec::new();
        for &stop in stops.iter() {
            for arc in graph.arcs(stop) {
                if !self.contains(set, arc.to) {
                    self.attract(if grow { arc.to } else { stop }, arc.weight, &mut frontier);
                }
            }
        }
        self.work += 6 * stops.len() as u64;
        let mut moved = Vec::new();
        let (mut saved, mut best, mut best_count) = (0.0, 0.0, 0);
        while moved.len() < best_count + PATIENCE && saved > best - 1.0 {
            let movable =
                frontier.iter().filter(|&&stop| self.contains(set, stop) != grow && self.may_toggle(set, stop));
            let Some(&stop) = movable.max_by_key(|&&stop| self.pull[stop as usize].to_bits()) else {
                break;
            };
            self.work += 10 + 2 * frontier.len() as u64;
            saved += 2.0 * self.pull[stop as usize] - 2.0;
            self.toggle(set, stop);
            moved.push(stop);
            if saved > best + 100.0 * EPSILON {
                (best, best_count) = (saved, moved.len());
            }
            for arc in graph.arcs(stop) {
                if self.contains(set, arc.to) != grow {
                    self.attract(arc.to, arc.weight, &mut frontier);
                }
            }
        }
        frontier.iter().for_each(|&stop| self.pull[stop as usize] = 0.0);
        moved.drain(best_count..).for_each(|stop| self.toggle(set, stop));
        if grow {
            stops.extend(moved)
        } else {
            stops.retain(|&stop| self.contains(set, stop))
        }
        best
    }

    fn attract(&mut self, stop: u32, weight: f64, frontier: &mut Vec<u32>) {
        if self.pull[stop as usize] == 0.0 {
            frontier.push(stop);
        }
        self.pull[stop as usize] += weight;
    }

    /// Set 0 is the handle.
    fn contains(&self, set: u32, stop: u32) -> bool {
        if set == 0 { self.in_handle[stop as usize] } else { self.tooth_of[stop as usize] == set }
    }

    /// Teeth must stay disjoint, and keep a stop on each side of the handle's border.
    fn may_toggle(&self, set: u32, stop: u32) -> bool {
        let (tooth, side) = (self.tooth_of[stop as usize], usize::from(self.in_handle[stop as usize]));
        tooth == NO_TOOTH || ((set == 0 || set == tooth) && self.halves[tooth as usize][side] > 1)
    }

    fn toggle(&mut self, set: u32, stop: u32) {
        let (tooth, in_handle) = (&mut self.tooth_of[stop as usize], &mut self.in_handle[stop as usize]);
        if let Some(halves) = self.halves.get_mut(*tooth as usize) {
            halves[usize::from(*in_handle)] -= 1;
        }
        if set == 0 {
            *in_handle = !*in_handle;
        } else {
            *tooth = if *tooth == set { NO_TOOTH } else { set };
        }
        if let Some(halves) = self.halves.get_mut(*tooth as usize) {
            halves[usize::from(*in_handle)] += 1;
        }
    }
}
