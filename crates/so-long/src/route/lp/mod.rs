//! A linear programme that grows and shrinks between solves: minimise the cost of columns between 0 and 1, with
//! each row's sum between bounds.
//!
//! Every variable has both bounds, so any basis can be made dual feasible and the dual simplex method needs no
//! first phase. No proof rests on this module's arithmetic: the caller derives its bound afresh from the duals.

mod eliminate;
mod factor;
mod simplex;
mod sparse;

use simplex::{Basis, Scratch};
use sparse::Lists;

/// Why a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Optimal,
    /// The duals show that the optimum is past the cutoff, or that there is no solution.
    Cutoff,
    /// The pivots allowed are used up.
    Paused,
}

/// A column, or the sum of a row.
#[derive(Clone, Copy)]
struct Variable {
    low: f64,
    high: f64,
    cost: f64,
    reduced_cost: f64,
    /// 1 at the low bound, -1 at the high bound, 0 in the basis: the way in which it may move.
    side: f64,
    value: f64,
    /// Its steepest-edge weight, while it is in the basis.
    weight: f64,
}

#[derive(Default)]
pub(super) struct Lp {
    rows: Vec<Vec<(u32, f64)>>,
    /// The columns, then the rows' sums.
    variables: Vec<Variable>,
    by_column: Lists,
    basis: Basis,
    /// Whether `by_column` and the factors match the rows.
    is_factored: bool,
    /// Whether the values and reduced costs match the bounds.
    is_fresh: bool,
    scratch: Scratch,
    /// Effort so far, in vector entries handled.
    pub work: u64,
}

impl Lp {
    pub fn column_count(&self) -> usize {
        self.variables.len() - self.rows.len()
    }

    /// Adds columns, given as `(cost, low bound)`. [`Lp::extend_row`] gives them their entries.
    pub fn add_columns(&mut self, columns: impl Iterator<Item = (f64, f64)>) {
        let end = self.column_count();
        let variable =
            |(cost, low)| Variable { low, high: 1.0, cost, reduced_cost: cost, side: 1.0, value: low, weight: 1.0 };
        self.variables.splice(end..end, columns.map(variable));
        self.is_factored = false;
    }

    pub fn add_row(&mut self, entries: Vec<(u32, f64)>, low: f64, high: f64) {
        self.variables.push(Variable { low, high, cost: 0.0, reduced_cost: 0.0, side: 0.0, value: low, weight: 1.0 });
        self.rows.push(entries);
        self.is_factored = false;
    }

    pub fn extend_row(&mut self, row: usize, entries: impl IntoIterator<Item = (u32, f64)>) {
        self.rows[row].extend(entries);
    }

    /// Drops the rows not marked in `keep`, all of which must be [slack](Lp::is_slack).
    pub fn retain_rows(&mut self, keep: &[bool]) {
        let columns = self.column_count();
        retain_marked(&mut self.variables, columns, keep);
        retain_marked(&mut self.rows, 0, keep);
        self.is_factored = false;
    }

    /// Drops the columns not marked in `keep`, all of which must be [idle](Lp::is_idle).
    pub fn retain_columns(&mut self, keep: &[bool]) {
        let renumbered: Vec<u32> =
            keep.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept)))).collect();
        for row in &mut self.rows {
            row.retain_mut(|(column, _)| keep[std::mem::replace(column, renumbered[*column as usize]) as usize]);
        }
        retain_marked(&mut self.variables, 0, keep);
        self.is_factored = false;
    }

    pub fn row_bounds(&self, row: usize) -> (f64, f64) {
        let variable = self.row_variable(row);
        (variable.low, variable.high)
    }

    pub fn set_row_bounds(&mut self, row: usize, (low, high): (f64, f64)) {
        let index = self.column_count() + row;
        (self.variables[index].low, self.variables[index].high) = (low, high);
        self.is_fresh = false;
    }

    fn row_variable(&self, row: usize) -> &Variable {
        &self.variables[self.column_count() + row]
    }

    pub fn is_slack(&self, row: usize) -> bool {
        self.row_variable(row).side == 0.0
    }

    pub fn dual(&self, row: usize) -> f64 {
        self.row_variable(row).reduced_cost
    }

    pub fn is_idle(&self, column: usize) -> bool {
        self.variables[column].side == 1.0 && self.variables[column].low == 0.0
    }

    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    pub fn reduced_cost(&self, column: usize) -> f64 {
        self.variables[column].reduced_cost
    }

    pub fn objective(&self) -> f64 {
        self.basis.objective
    }

    /// How far the objective gets in a few pivots if `row` had these bounds. Changes nothing.
    pub fn probe(&mut self, row: usize, bounds: (f64, f64), cutoff: f64, pivots: usize) -> f64 {
        self.solve(cutoff, 0);
        let saved = (self.variables.clone(), self.basis.clone());
        self.set_row_bounds(row, bounds);
        self.solve(cutoff, pivots);
        let reached = self.objective().min(cutoff);
        (self.variables, self.basis) = saved;
        self.is_fresh = true;
        reached
    }
}

/// Keeps the items before `first`, those from there on that `keep` marks, and those past its end.
pub(super) fn retain_marked<T>(items: &mut Vec<T>, first: usize, keep: &[bool]) {
    let mut marks = std::iter::repeat_n(&true, first).chain(keep);
    items.retain(|_| marks.next().is_none_or(|&kept| kept));
}
