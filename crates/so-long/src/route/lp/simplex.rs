//! The dual simplex method, with steepest-edge pricing and a ratio test that flips bounds.

use super::factor::Factor;
use super::sparse::{Lists, Vector};
use super::{Lp, Outcome, Variable};

const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-9;
const SMALLEST_PIVOT: f64 = 1e-7;

#[derive(Clone, Default)]
pub(super) struct Basis {
    factor: Factor,
    /// The variable in each slot.
    variables: Vec<u32>,
    /// For each slot, its variable's squared distance from its bounds over its weight.
    urgency: Vec<f32>,
    pub objective: f64,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The leaving slot's row of the inverse, and of the whole tableau.
    inverse_row: Vector,
    tableau_row: Vector,
    column: Vector,
    flips: Vector,
    candidates: Vec<Candidate>,
    flipped: Vec<Candidate>,
}

/// A variable whose reduced cost, `room` from zero, shrinks at `rate` as the duals move.
#[derive(Clone, Copy)]
struct Candidate {
    variable: usize,
    room: f64,
    rate: f64,
}

impl Variable {
    fn bound(&self) -> f64 {
        if self.side > 0.0 { self.low } else { self.high }
    }

    fn urgency(&self) -> f32 {
        let outside = (self.low - self.value).max(self.value - self.high);
        if outside > PRIMAL_TOLERANCE { (outside * outside / self.weight) as f32 } else { 0.0 }
    }
}

impl Lp {
    /// Pivots until the programme is solved, its objective passes `cutoff`, or `pivots` are made.
    pub fn solve(&mut self, cutoff: f64, pivots: usize) -> Outcome {
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut left = pivots;
        let outcome = loop {
            if !self.is_factored || self.basis.factor.is_worn() {
                self.refactor();
            }
            if !self.is_fresh {
                self.refresh(&mut scratch.column);
            }
            if self.basis.objective > cutoff {
                break Outcome::Cutoff;
            }
            let Some(slot) = self.most_urgent() else {
                break Outcome::Optimal;
            };
            if left == 0 {
                break Outcome::Paused;
            }
            left -= 1;
            if !self.pivot(slot, cutoff, &mut scratch) {
                break Outcome::Cutoff;
            }
        };
        self.scratch = scratch;
        outcome
    }

    fn refactor(&mut self) {
        let columns = self.column_count();
        if !self.is_factored {
            self.by_column = Lists::transpose(self.rows.iter().map(Vec::as_slice), columns);
            for row in 0..self.rows.len() {
                self.by_column.entries.push((row as u32, -1.0));
                self.by_column.close();
            }
        }
        loop {
            let basic: Vec<usize> = (0..self.variables.len()).filter(|&at| self.variables[at].side == 0.0).collect();
            let mut matrix = Lists::default();
            for &variable in &basic {
                matrix.entries.extend_from_slice(self.by_column.get(variable));
                matrix.close();
            }
            self.work += 10 * matrix.entries.len() as u64;
            if let Some((factor, in_slot)) = Factor::new(&matrix) {
                self.basis.factor = factor;
                self.basis.variables = in_slot.iter().map(|&at| basic[at as usize] as u32).collect();
                break;
            }
            // Rounding has made the basis singular. The rows' own sums are always a basis.
            for (at, variable) in self.variables.iter_mut().enumerate() {
                (variable.side, variable.weight) = (if at < columns { 1.0 } else { 0.0 }, 1.0);
            }
        }
        (self.is_factored, self.is_fresh) = (true, false);
    }

    /// Computes the reduced costs, puts each variable on the bound that they call for, and computes the values.
    fn refresh(&mut self, vector: &mut Vector) {
        let Lp { variables, basis, by_column, rows, .. } = self;
        vector.reset(rows.len());
        for (slot, &variable) in basis.variables.iter().enumerate() {
            vector.set(slot, variables[variable as usize].cost);
        }
        basis.factor.solve_transposed(vector);
        let columns = variables.len() - rows.len();
        variables.iter_mut().for_each(|variable| variable.reduced_cost = variable.cost);
        vector.for_each(|slot, dual| {
            let row = basis.factor.row_in_slot(slot);
            variables[columns + row].reduced_cost += dual;
            rows[row].iter().for_each(|&(column, value)| variables[column as usize].reduced_cost -= dual * value);
        });

        vector.reset(rows.len());
        basis.objective = 0.0;
        for (at, variable) in variables.iter_mut().enumerate() {
            if variable.side == 0.0 {
                variable.reduced_cost = 0.0;
                continue;
            }
            if variable.reduced_cost * variable.side < -1e-7 {
                variable.side = -variable.side;
            }
            variable.value = variable.bound();
            if variable.value != 0.0 {
                basis.objective += variable.reduced_cost * variable.value;
                basis.add_column(vector, by_column.get(at), -variable.value);
            }
        }
        basis.factor.solve(vector);
        basis.urgency.clear();
        for (slot, &variable) in basis.variables.iter().enumerate() {
            variables[variable as usize].value = vector.get(slot);
            basis.urgency.push(variables[variable as usize].urgency());
        }
        self.work += by_column.entries.len() as u64;
        self.is_fresh = true;
    }

    fn most_urgent(&self) -> Option<usize> {
        // Positive floats order as their bits do, and a maximum of integers compiles to vector code.
        let highest = |chunk: &[f32]| chunk.iter().map(|urgency| urgency.to_bits() as i32).max().unwrap_or(0);
        let (chunk, most) = self.basis.urgency.chunks(64).map(highest).enumerate().max_by_key(|&(_, most)| most)?;
        let within = self.basis.urgency[chunk * 64..].iter().position(|urgency| urgency.to_bits() as i32 == most)?;
        (most > 0).then_some(chunk * 64 + within)
    }

    /// Takes the variable in `slot` out of the basis. Returns false if nothing can replace it: then the duals are
    /// moved along their unbounded ray to beyond `cutoff`.
    fn pivot(&mut self, slot: usize, cutoff: f64, scratch: &mut Scratch) -> bool {
        let leaving = self.basis.variables[slot] as usize;
        let Variable { low, high, value, .. } = self.variables[leaving];
        let (side, outside) = if value < low { (1.0, low - value) } else { (-1.0, value - high) };

        let weight = self.tableau_row(slot, scratch);
        let (entering, slope) = self.ratio_test(side, outside, scratch);
        let range =
            |candidate: &Candidate| self.variables[candidate.variable].high - self.variables[candidate.variable].low;
        let passed: f64 = scratch.flipped.iter().map(|candidate| candidate.room * range(candidate)).sum();
        let step = match entering {
            Some(entering) => entering.room / entering.rate,
            None => {
                let last = scratch.flipped.iter().map(|flipped| flipped.room / flipped.rate).fold(0.0, f64::max);
                last.max((cutoff + 1.0 - self.basis.objective - passed) / slope)
            }
        };
        self.basis.objective += passed + step * slope;
        scratch.tableau_row.for_each(|at, entry| {
            let variable = &mut self.variables[at];
            variable.reduced_cost += step * side * entry * variable.side.abs();
        });
        self.variables[leaving].reduced_cost = step * side;
        let Some(Candidate { variable: entering, .. }) = entering else {
            self.is_fresh = false;
            return false;
        };

        self.flip(scratch);
        scratch.column.reset(self.rows.len());
        self.basis.add_column(&mut scratch.column, self.by_column.get(entering), 1.0);
        self.basis.factor.solve(&mut scratch.column);
        let pivot = scratch.column.get(slot);
        if (pivot - scratch.tableau_row.get(entering)).abs() > 1e-6 * pivot.abs() {
            // The two ways to the pivot disagree, so the factors have decayed.
            self.is_factored = false;
            if pivot.abs() < SMALLEST_PIVOT {
                return true;
            }
        }

        self.variables[leaving].side = side;
        let change = (self.variables[leaving].value - self.variables[leaving].bound()) / pivot;
        self.basis.factor.solve(&mut scratch.inverse_row);
        scratch.column.for_each(|at, entry| {
            let variable = &mut self.variables[self.basis.variables[at] as usize];
            let ratio = entry / pivot;
            variable.value -= change * entry;
            variable.weight =
                (variable.weight + ratio * (ratio * weight - 2.0 * scratch.inverse_row.get(at))).max(1e-2);
            self.basis.urgency[at] = variable.urgency();
            self.work += 3;
        });
        self.variables[leaving].value = self.variables[leaving].bound();
        let variable = &mut self.variables[entering];
        (variable.side, variable.reduced_cost) = (0.0, 0.0);
        (variable.value, variable.weight) = (variable.value + change, weight / (pivot * pivot));
        self.basis.urgency[slot] = variable.urgency();
        self.basis.variables[slot] = entering as u32;
        self.basis.factor.replace(slot, &scratch.column);
        true
    }

    /// Computes both rows of `slot`, and returns its exact weight.
    fn tableau_row(&mut self, slot: usize, Scratch { inverse_row, tableau_row, .. }: &mut Scratch) -> f64 {
        inverse_row.reset(self.rows.len());
        inverse_row.set(slot, 1.0);
        self.basis.factor.solve_transposed(inverse_row);
        tableau_row.reset(self.variables.len());
        let (columns, mut weight) = (self.column_count(), 0.0);
        inverse_row.for_each(|at, value| {
            let row = self.basis.factor.row_in_slot(at);
            tableau_row.add_scaled(&self.rows[row], value);
            tableau_row.add(columns + row, -value);
            weight += value * value;
            self.work += 5 + self.rows[row].len() as u64;
        });
        self.work += 50 + self.rows.len() as u64 / 8;
        weight
    }

    /// Moves the duals for as long as the objective rises, which it does at `slope`. Variables passed on the way
    /// go to `flipped`. Returns the one at which the rise ends, and the slope just before it.
    fn ratio_test(&self, side: f64, mut slope: f64, scratch: &mut Scratch) -> (Option<Candidate>, f64) {
        let Scratch { tableau_row, candidates, flipped, .. } = scratch;
        candidates.clear();
        flipped.clear();
        tableau_row.for_each(|at, entry| {
            let variable = &self.variables[at];
            let rate = -side * entry * variable.side;
            if rate > SMALLEST_PIVOT && variable.low < variable.high {
                candidates.push(Candidate {
                    variable: at,
                    room: (variable.reduced_cost * variable.side).max(0.0),
                    rate,
                });
            }
        });
        while !candidates.is_empty() {
            // Harris's rule: among those that reach zero together within the tolerance, the largest pivot.
            let reach = candidates.iter().map(|one| (one.room + DUAL_TOLERANCE) / one.rate).fold(f64::MAX, f64::min);
            let first = flipped.len();
            flipped.extend(candidates.extract_if(.., |one| one.room <= reach * one.rate));
            let fall =
                |one: &Candidate| one.rate * (self.variables[one.variable].high - self.variables[one.variable].low);
            let rest = slope - flipped[first..].iter().map(fall).sum::<f64>();
            if rest <= PRIMAL_TOLERANCE {
                return (flipped.drain(first..).max_by(|a, b| a.rate.total_cmp(&b.rate)), slope);
            }
            slope = rest;
        }
        (None, slope)
    }

    fn flip(&mut self, Scratch { flipped, flips, .. }: &mut Scratch) {
        if flipped.is_empty() {
            return;
        }
        flips.reset(self.rows.len());
        for candidate in flipped {
            let variable = &mut self.variables[candidate.variable];
            variable.side = -variable.side;
            self.basis.add_column(flips, self.by_column.get(candidate.variable), variable.bound() - variable.value);
            variable.value = variable.bound();
        }
        self.basis.factor.solve(flips);
        flips.for_each(|slot, change| {
            let variable = &mut self.variables[self.basis.variables[slot] as usize];
            variable.value -= change;
            self.basis.urgency[slot] = variable.urgency();
        });
    }
}

impl Basis {
    fn add_column(&self, vector: &mut Vector, column: &[(u32, f64)], scale: f64) {
        column.iter().for_each(|&(row, value)| vector.add(self.factor.slot_of_row(row), scale * value));
    }
}
