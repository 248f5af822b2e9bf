//! Chooses the order in which a tangled part is swept. The cost is exponential in the clues left open at once.

use std::collections::{BTreeSet, HashMap};

use super::Group;
use crate::field::{Field, Spot, size_of};

/// A part's groups and clues, by small indices.
struct Web {
    sizes: Vec<u8>,
    clues_of: Vec<Vec<usize>>,
    groups_of: Vec<Vec<usize>>,
    /// Each clue's need and number of cells.
    clues: Vec<(u8, u8)>,
}

/// Puts the groups in the cheapest of several orders, and returns a bound on the nodes that the sweep makes.
pub(super) fn improve(field: &Field, groups: &mut [Group]) -> f64 {
    let web = Web::of(field, groups);
    let mut orders = vec![(0..groups.len()).collect::<Vec<_>>()];
    for (across, down) in [(1, 1024), (1024, 1), (1024, 1025), (1024, -1025)] {
        let mut order = orders[0].clone();
        order.sort_by_cached_key(|&group| {
            let cell = field.cell(groups[group].first_cell(field));
            i32::from(cell.x) * across + i32::from(cell.y) * down
        });
        orders.push(order);
    }
    let ends: BTreeSet<usize> = orders.iter().flat_map(|order| [order[0], order[order.len() - 1]]).collect();
    orders.extend(ends.into_iter().filter_map(|start| web.greedy(start)));
    let costed = orders.iter().map(|order| (web.cost(order), order));
    let (cost, best) = costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is the order given");
    let sorted: Vec<Group> = best.iter().map(|&group| groups[group].clone()).collect();
    groups.clone_from_slice(&sorted);
    cost
}

impl Web {
    fn of(field: &Field, groups: &[Group]) -> Self {
        let sizes = groups.iter().map(|group| group.size).collect();
        let mut web = Self { sizes, clues_of: Vec::new(), groups_of: Vec::new(), clues: Vec::new() };
        let mut indices: HashMap<Spot, usize> = HashMap::new();
        for (index, group) in groups.iter().enumerate() {
            let clues = group.clues(field).map(|spot| {
                let clue = *indices.entry(spot).or_insert(web.clues.len());
                if clue == web.clues.len() {
                    web.clues.push((field.need[spot] as u8, size_of(field.around[spot])));
                    web.groups_of.push(Vec::new());
                }
                web.groups_of[clue].push(index);
                clue
            });
            let clues = clues.collect();
            web.clues_of.push(clues);
        }
        web
    }

    /// The number of needs that a clue can have left once `done` of its cells are swept.
    fn spread(&self, clue: usize, done: u8) -> f64 {
        let (need, cells) = self.clues[clue];
        f64::from(need.min(cells - done) - need.saturating_sub(done) + 1)
    }

    /// The factor by which sweeping `group` next would widen the layer.
    fn growth(&self, group: usize, done: &[u8]) -> f64 {
        let change = |&clue: &usize| self.spread(clue, done[clue] + self.sizes[group]) / self.spread(clue, done[clue]);
        self.clues_of[group].iter().map(change).product()
    }

    fn cost(&self, order: &[usize]) -> f64 {
        let mut done = vec![0; self.clues.len()];
        let (mut width, mut cost) = (1.0, 0.0);
        for &group in order {
            width *= self.growth(group, &done);
            cost += width;
            self.clues_of[group].iter().for_each(|&clue| done[clue] += self.sizes[group]);
        }
        cost
    }

    /// Always finishes the open clue that widens the layer least. Gives up if too many clues are open.
    fn greedy(&self, start: usize) -> Option<Vec<usize>> {
        let mut done = vec![0; self.clues.len()];
        let mut swept = vec![false; self.sizes.len()];
        let mut order = Vec::with_capacity(swept.len());
        let mut open = vec![self.clues_of[start][0]];
        while !open.is_empty() {
            let mut growth_of = |clue: usize| {
                let rest = self.groups_of[clue].iter().filter(|&&group| !swept[group]);
                let mut growth = 1.0;
                for &group in rest.clone() {
                    growth *= self.growth(group, &done);
                    self.clues_of[group].iter().for_each(|&clue| done[clue] += self.sizes[group]);
                }
                rest.for_each(|&group| self.clues_of[group].iter().for_each(|&clue| done[clue] -= self.sizes[group]));
                growth
            };
            let (_, next) = open.iter().map(|&clue| (growth_of(clue), clue)).min_by(|a, b| a.0.total_cmp(&b.0))?;
            for &group in &self.groups_of[next] {
                if !std::mem::replace(&mut swept[group], true) {
                    order.push(group);
                    for &clue in &self.clues_of[group] {
                        if done[clue] == 0 && clue != next {
                            open.push(clue);
                        }
                        done[clue] += self.sizes[group];
                    }
                }
            }
            open.retain(|&clue| done[clue] < self.clues[clue].1);
            if open.len() > super::sweep::SLOTS {
                return None;
            }
        }
        Some(order)
    }
}
