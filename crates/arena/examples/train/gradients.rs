//! The gradients of the value network's loss, and the steps that Adam takes down them.

use minefinder_board::Rng;
use minefinder_solver::lab::{JOINED, Layer, Likeness, NARROW, SUM_SCALE, ValueNet, widest};

/// A network with small random weights.
pub fn random(rng: &mut Rng) -> Box<ValueNet> {
    let mut net = Box::new(ValueNet::BLANK);
    for (part, spread) in net.parts_mut().into_iter().zip([0.6, 0.5, 0.6, 0.5, 0.1, 0.25, 0.1, 0.5, 0.2]) {
        part.iter_mut().for_each(|weight| *weight = (rng.unit() as f32 - 0.5) * spread);
    }
    net
}

pub struct Adam {
    gradients: Box<ValueNet>,
    means: Box<ValueNet>,
    squares: Box<ValueNet>,
    units: Vec<[f32; NARROW]>,
}

impl Adam {
    pub fn new() -> Self {
        let [gradients, means, squares] = [(); 3].map(|()| Box::new(ValueNet::BLANK));
        Self { gradients, means, squares, units: Vec::new() }
    }

    /// Moves `net` towards the targets of a batch, and returns the sum of its squared errors.
    pub fn step(&mut self, net: &mut ValueNet, batch: &[(Likeness, f32)], rate: f32) -> f32 {
        const DECAY: f32 = 0.002;
        widest(
            true,
            #[inline(always)]
            || {
                let mut squared_errors = 0.0;
                for (likeness, target) in batch {
                    squared_errors += self.add_gradients(net, likeness, *target).powi(2);
                }
                let state =
                    self.gradients.parts_mut().into_iter().zip(self.means.parts_mut()).zip(self.squares.parts_mut());
                for (weights, ((gradients, means), squares)) in net.parts_mut().into_iter().zip(state) {
                    for (((weight, gradient), mean), square) in
                        weights.iter_mut().zip(gradients).zip(means).zip(squares)
                    {
                        *mean += 0.1 * (*gradient - *mean) + 1e-20;
                        *square += 0.002 * (*gradient * *gradient - *square) + 1e-20;
                        *weight -= rate * (*mean / (square.sqrt() + 1e-6) + DECAY * *weight);
                        *gradient = 0.0;
                    }
                }
                squared_errors
            },
        )
    }

    /// Adds the gradients of the cross-entropy at one position, and returns the error.
    #[inline(always)]
    fn add_gradients(&mut self, net: &ValueNet, likeness: &Likeness, target: f32) -> f32 {
        let mut joined = ValueNet::start(likeness.board);
        self.units.clear();
        for (kind, features) in &likeness.cells {
            let units = net.cells[*kind].apply(|feature| features[feature]);
            ValueNet::pool(&mut joined, *kind, &units);
            self.units.push(units);
        }
        let wide = net.join.apply(|input| joined[input]);
        let last = net.last.apply(|unit| wide[unit]);
        let error = net.chance(&last) - target;

        self.gradients.output.iter_mut().zip(last).for_each(|(gradient, unit)| *gradient += error * unit);
        let at_last = through(&last, net.output.map(|weight| weight * error));
        add(&mut self.gradients.last, &wide, &at_last);
        let at_wide = through(&wide, back(&net.last, &at_last));
        add(&mut self.gradients.join, &joined, &at_wide);
        let at_joined: [f32; JOINED] = back(&net.join, &at_wide);
        let (at_pools, pools) = (at_joined.as_chunks::<NARROW>().0, joined.as_chunks::<NARROW>().0);
        for ((kind, features), units) in likeness.cells.iter().zip(&self.units) {
            let (at_sum, at_peak, peaks) = (&at_pools[2 * kind], &at_pools[2 * kind + 1], &pools[2 * kind + 1]);
            let mut at_units = [0.0; NARROW];
            for (unit, gradient) in at_units.iter_mut().enumerate() {
                *gradient = at_sum[unit] * SUM_SCALE + if units[unit] == peaks[unit] { at_peak[unit] } else { 0.0 };
            }
            add(&mut self.gradients.cells[*kind], features, &through(units, at_units));
        }
        error
    }
}

/// The gradients before rectification.
#[inline(always)]
fn through<const N: usize>(units: &[f32; N], mut gradients: [f32; N]) -> [f32; N] {
    gradients.iter_mut().zip(units).for_each(|(gradient, &unit)| *gradient = if unit > 0.0 { *gradient } else { 0.0 });
    gradients
}

#[inline(always)]
fn add<const IN: usize, const OUT: usize>(gradients: &mut Layer<IN, OUT>, inputs: &[f32; IN], at_units: &[f32; OUT]) {
    gradients.biases.iter_mut().zip(at_units).for_each(|(gradient, more)| *gradient += more);
    for (row, input) in gradients.rows.iter_mut().zip(inputs) {
        row.iter_mut().zip(at_units).for_each(|(gradient, more)| *gradient += more * input);
    }
}

/// The gradients at a layer's inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(layer: &Layer<IN, OUT>, at_units: &[f32; OUT]) -> [f32; IN] {
    let mut at_inputs = [0.0; IN];
    for (gradient, row) in at_inputs.iter_mut().zip(&layer.rows) {
        let mut sums = [0.0; 8];
        for (weights, gradients) in row.as_chunks::<8>().0.iter().zip(at_units.as_chunks::<8>().0) {
            (0..8).for_each(|lane| sums[lane] += weights[lane] * gradients[lane]);
        }
        *gradient = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    }
    at_inputs
}
