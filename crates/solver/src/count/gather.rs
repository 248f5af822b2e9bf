//! Splits the frontier into parts and groups.

use super::sweep::Budget;
use super::{Count, Group, Part};
use crate::SolveError;
use crate::field::{Field, STEPS, Spot, bits, drawn, size_of};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    all_clues: Vec<Spot>,
    /// The clues of the part in hand, in the order found.
    clues: Vec<Spot>,
    /// The number of the last walk that reached each spot.
    reached: Vec<u64>,
    walk: u64,
}

impl Count {
    /// Finds every part and sweeps those that fit the budget.
    pub(super) fn sweep_parts(&mut self, field: &Field, mut budget: Budget) -> Result<(), SolveError> {
        self.parts.clear();
        self.groups.clear();
        self.edges.clear();
        self.ways.clear();
        self.interior = field.undecided;
        self.group_at.resize(field.state.len(), 0);
        self.gather.reached.resize(field.state.len(), 0);
        field.list_clues(&mut self.gather.all_clues);
        let earlier_walks = self.gather.walk;
        for index in 0..self.gather.all_clues.len() {
            let clue = self.gather.all_clues[index];
            if self.gather.reached[clue] > earlier_walks {
                continue;
            }
            let first = self.groups.len();
            self.walk(field, clue);
            // A walk from one end keeps one front open instead of two.
            if let [_, _, _, _, _, .., far_end] = self.gather.clues[..] {
                self.groups.truncate(first);
                self.walk(field, far_end);
            }
            let mut part = Part { groups: first..self.groups.len(), ..Part::default() };
            self.sweep(field, &mut part, &mut budget)?;
            for (group, index) in self.groups[first..].iter().zip(first as u32..) {
                part.cells += usize::from(group.size);
                group.cells(field).for_each(|spot| self.group_at[spot] = index);
            }
            self.interior -= part.cells;
            self.parts.push(part);
        }
        Ok(())
    }

    /// Appends the groups of the part that holds `start`, breadth first.
    fn walk(&mut self, field: &Field, start: Spot) {
        let Scratch { clues, reached, walk, .. } = &mut self.gather;
        *walk += 1;
        let mut reach = |spot: Spot| std::mem::replace(&mut reached[spot], *walk) != *walk;
        clues.clear();
        clues.push(start);
        reach(start);
        let mut done = 0;
        while let Some(&clue) = clues.get(done) {
            done += 1;
            // Each new group's clues, drawn around `clue`.
            let (mut kinds, mut masks, mut found) = ([0; 8], [0; 8], 0);
            for step in bits(field.around[clue]) {
                let spot = field.neighbour(clue, step);
                if !reach(spot) {
                    continue;
                }
                let (dx, dy) = STEPS[step];
                let kind = drawn(field.clues[spot]) << (9 + 8 * dy + dx);
                let same = kinds[..found].iter().position(|&other| other == kind).unwrap_or(found);
                masks[same] |= 1 << step;
                if same == found {
                    kinds[found] = kind;
                    found += 1;
                    field.clues_around(spot).filter(|&next| reach(next)).for_each(|next| clues.push(next));
                }
            }
            let part = self.parts.len();
            for &mask in &masks[..found] {
                self.groups.push(Group { clue, mask, size: size_of(mask), part, ..Group::default() });
            }
        }
    }
}

impl Group {
    /// The clues that its cells touch.
    #[inline]
    pub(super) fn clues(&self, field: &Field) -> impl Iterator<Item = Spot> + Clone {
        field.clues_around(self.first_cell(field))
    }

    #[inline]
    pub fn first_cell(&self, field: &Field) -> Spot {
        field.neighbour(self.clue, self.mask.trailing_zeros() as usize)
    }
}
