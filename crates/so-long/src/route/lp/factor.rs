//! The basis as sparse triangular factors, followed by one elementary matrix for each pivot since.
//!
//! Rows and columns are renumbered in the order of elimination; such a number is a *slot*.

use std::rc::Rc;

use super::eliminate::{Triangles, eliminate};
use super::sparse::{Lists, Vector};

#[derive(Clone, Default)]
pub(super) struct Factor {
    triangles: Rc<Triangles>,
    /// Each update's entering column without its pivot; and that pivot's slot and reciprocal.
    updates: Lists,
    pivots: Vec<(usize, f64)>,
}

impl Factor {
    /// Factors the matrix with these columns, and tells which column each slot holds. `None` if it is singular.
    pub fn new(columns: &Lists) -> Option<(Factor, Vec<u32>)> {
        let (triangles, column_in_slot) = eliminate(columns)?;
        Some((Factor { triangles: Rc::new(triangles), ..Factor::default() }, column_in_slot))
    }

    pub fn slot_of_row(&self, row: u32) -> usize {
        self.triangles.slot_of_row[row as usize] as usize
    }

    pub fn row_in_slot(&self, slot: usize) -> usize {
        self.triangles.row_in_slot[slot] as usize
    }

    /// Whether factoring afresh has become cheaper than carrying the updates.
    pub fn is_worn(&self) -> bool {
        let size = self.triangles.size;
        self.pivots.len() >= 200 || self.pivots.len() * self.updates.entries.len() > 150 * size
    }

    /// Multiplies by the inverse of the basis.
    pub fn solve(&self, vector: &mut Vector) {
        vector.solve_forward(&self.triangles.lower_columns, &self.triangles.reciprocals);
        vector.solve_backward(&self.triangles.upper_columns);
        for (update, &(slot, reciprocal)) in self.pivots.iter().enumerate() {
            let value = vector.get(slot) * reciprocal;
            if value.abs() > 1e-13 {
                vector.set(slot, value);
                vector.add_scaled(self.updates.get(update), -value);
            }
        }
    }

    /// Multiplies by the transpose of the inverse.
    pub fn solve_transposed(&self, vector: &mut Vector) {
        for (update, &(slot, reciprocal)) in self.pivots.iter().enumerate().rev() {
            let term = |&(index, value): &(u32, f64)| value * vector.get(index as usize);
            // Four sums, because one would wait for each addition in turn.
            let (fours, rest) = self.updates.get(update).as_chunks::<4>();
            let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|at| sums[at] + term(&four[at])));
            let dot = sums.into_iter().chain(rest.iter().map(term)).sum::<f64>();
            vector.set(slot, (vector.get(slot) - dot) * reciprocal);
        }
        vector.solve_forward(&self.triangles.upper_rows, &self.triangles.reciprocals);
        vector.solve_backward(&self.triangles.lower_rows);
    }

    /// Replaces the column in `slot` by the one that [`Factor::solve`] turned into `solved`.
    pub fn replace(&mut self, slot: usize, solved: &Vector) {
        solved.for_each(|index, value| {
            if index != slot {
                self.updates.entries.push((index as u32, value));
            }
        });
        self.updates.close();
        self.pivots.push((slot, 1.0 / solved.get(slot)));
    }
}
