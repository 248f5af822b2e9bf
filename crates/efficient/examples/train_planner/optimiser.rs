//! Adam on whitened features. They are so correlated that it is several times slower on the raw ones.

use minefinder_efficient::lab::{FEATURES, HIDDEN, Policy};

use crate::self_play::Sample;

/// The features and a constant.
const INPUTS: usize = FEATURES + 1;
/// Added to each variance, so that a feature which hardly varies gets no huge weight.
const RIDGE: f32 = 0.01;
/// The features' moments are gathered for this many steps, and the weights stay as they are meanwhile.
const WARM_UP: i32 = 16;

type Square = [[f32; INPUTS]; INPUTS];

pub struct Optimiser {
    slope: Policy,
    mean: Policy,
    square: Policy,
    steps: i32,
    /// For each network: the sums of products of its inputs and, after the warm-up, their Cholesky factor.
    moments: [Square; 2],
}

impl Default for Optimiser {
    fn default() -> Self {
        let [slope, mean, square] = std::array::from_fn(|_| Policy::blank());
        Self { slope, mean, square, steps: 0, moments: [[[0.0; INPUTS]; INPUTS]; 2] }
    }
}

fn factorise(moments: &mut Square) {
    let count = moments[FEATURES][FEATURES];
    for row in 0..INPUTS {
        for column in 0..=row {
            let known: f32 = (0..column).map(|k| moments[row][k] * moments[column][k]).sum();
            let rest = moments[row][column] / count - known;
            moments[row][column] = if row == column { (rest + RIDGE).sqrt() } else { rest / moments[column][column] };
        }
    }
}

/// Divides the input rows by a triangular matrix, whose rows are solved in this `order`.
fn solve(rows: &mut [[f32; HIDDEN]], order: &[usize], matrix: impl Fn(usize, usize) -> f32) {
    for (done, &row) in order.iter().enumerate() {
        for &other in &order[..done] {
            rows[row] = std::array::from_fn(|unit| rows[row][unit] - matrix(row, other) * rows[other][unit]);
        }
        rows[row] = rows[row].map(|value| value / matrix(row, row));
    }
}

impl Optimiser {
    /// Adds a sample to the gradient.
    pub fn note(&mut self, policy: &Policy, sample: &Sample, push: f32) {
        let Sample { candidate, features, units, surprise } = sample;
        let (kind, inputs) = (usize::from(candidate.is_chord), || features.iter().chain([&1.0]));
        if self.steps < WARM_UP {
            for (row, a) in self.moments[kind].iter_mut().zip(inputs()) {
                row.iter_mut().zip(inputs()).for_each(|(moment, b)| *moment += surprise.abs() * a * b);
            }
            return;
        }
        let (outputs, slope) = (&policy.0[kind].0[INPUTS], &mut self.slope.0[kind].0);
        let back: [f32; HIDDEN] =
            std::array::from_fn(|unit| if unit == 0 || units[unit] > 0.0 { push * outputs[unit] } else { 0.0 });
        for (row, input) in slope.iter_mut().zip(inputs()) {
            row.iter_mut().zip(&back).for_each(|(slope, back)| *slope += input * back);
        }
        slope[INPUTS].iter_mut().zip(units).for_each(|(slope, unit)| *slope += push * unit);
    }

    /// Moves the weights up the gradient, and starts a new one.
    pub fn step(&mut self, policy: &mut Policy, rate: f32) {
        self.steps += 1;
        if self.steps == WARM_UP {
            self.moments.iter_mut().for_each(factorise);
        }
        if self.steps <= WARM_UP {
            return;
        }
        let (down, up) = (Vec::from_iter(0..INPUTS), Vec::from_iter((0..INPUTS).rev()));
        let mut change = std::mem::replace(&mut self.slope, Policy::blank());
        for (net, factor) in change.0.iter_mut().zip(&self.moments) {
            solve(&mut net.0, &down, |row, column| factor[row][column]);
        }
        let rate = rate * (1.0 - 0.99f32.powi(self.steps - WARM_UP)).sqrt();
        for (change, (mean, square)) in change.weights().zip(self.mean.weights().zip(self.square.weights())) {
            (*mean, *square) = (0.8 * *mean + 0.2 * *change, 0.99 * *square + 0.01 * *change * *change);
            *change = rate * *mean / (square.sqrt() + 1e-6);
        }
        for (net, factor) in change.0.iter_mut().zip(&self.moments) {
            solve(&mut net.0, &up, |row, column| factor[column][row]);
        }
        policy.weights().zip(change.weights()).for_each(|(weight, change)| *weight += *change);
    }
}
