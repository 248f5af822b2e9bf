//! Gradient descent: backpropagation, with Muon for the hidden layers' weights and Adam for the rest.

use std::ops::Range;

use minefinder_glyphs::training::{Layer, Left, Network, Tensor, Window, add_product, rectify, softmax};

use crate::dice::Dice;

const BATCH: usize = 96;
/// Examples that go through the network together: few enough to stay in the cache, and a whole number of tiles.
const GROUP: usize = 4;
const PEAK_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.03;

/// A network's input, and the probabilities that it should give.
pub struct Example {
    pub input: Tensor,
    pub target: Vec<f32>,
}

/// A network with random weights. Each layer is given as its windows down and across, and its outputs.
pub fn untrained(mut depth: usize, plan: &[(Window, Window, usize)], dice: &mut Dice) -> Network {
    let layers = plan.iter().map(|&(down, across, outputs)| {
        let inputs = down.size * across.size * std::mem::replace(&mut depth, outputs);
        let limit = (4.0 / inputs as f32).sqrt();
        let weights = (0..inputs * outputs).map(|_| dice.range(-limit, limit)).collect();
        Layer { down, across, weights, biases: vec![0.0; outputs] }
    });
    Network(layers.collect())
}

/// Trains on `count` examples, each seen once. Each of `heads` is a range of outputs that form one distribution.
pub fn train(network: &mut Network, heads: &[Range<usize>], count: usize, mut example: impl FnMut() -> Example) {
    let mut states: Vec<[Parameters; 2]> = network.0.iter().map(Parameters::of).collect();
    let (steps, mut loss) = (count / BATCH, 0.0);
    let report_every = (steps / 20).max(1);
    for step in 1..=steps {
        let transposes: Vec<_> = network.0.iter().map(|layer| transpose(&layer.weights, layer.biases.len())).collect();
        for _ in 0..BATCH / GROUP {
            let group = stack((0..GROUP).map(|_| example()));
            loss += backpropagate(network, &transposes, heads, group, &mut states);
        }
        let progress = step as f32 / steps as f32;
        let rate = PEAK_RATE * (step as f32 / 40.0).min((1.0 - progress) / 0.8 + 0.005).min(1.0);
        let last = states.len() - 1;
        for (index, (layer, [weights, biases])) in network.0.iter_mut().zip(&mut states).enumerate() {
            if index == last {
                weights.adam(&mut layer.weights, rate / 2.0);
            } else {
                weights.muon(&mut layer.weights, layer.biases.len(), rate);
            }
            biases.adam(&mut layer.biases, rate / 2.0);
        }
        if step.is_multiple_of(report_every) {
            eprintln!("{:>9} examples, loss {:.4}", step * BATCH, loss / (report_every * BATCH) as f32);
            loss = 0.0;
        }
    }
}

fn stack(examples: impl Iterator<Item = Example>) -> Example {
    let stacked = examples.reduce(|mut all, next| {
        all.input.count += next.input.count;
        all.input.values.extend(next.input.values);
        all.target.extend(next.target);
        all
    });
    stacked.expect("a group is not empty")
}

/// Adds the gradient of the loss, the divergence of the outputs from the target, to `states`, and returns that loss.
fn backpropagate(
    network: &Network,
    transposes: &[Vec<f32>],
    heads: &[Range<usize>],
    Example { input: mut tensor, target }: Example,
    states: &mut [[Parameters; 2]],
) -> f32 {
    let mut inputs = Vec::new();
    for (index, layer) in network.0.iter().enumerate() {
        if index > 0 {
            rectify(&mut tensor.values);
        }
        let mut windows = Vec::new();
        let output = layer.apply(&tensor, &mut windows);
        inputs.push((std::mem::replace(&mut tensor, output), windows));
    }

    let (mut gradient, mut loss) = (tensor.values, 0.0);
    for (outputs, target) in gradient.chunks_mut(tensor.depth).zip(target.chunks(tensor.depth)) {
        for head in heads {
            let (outputs, target) = (&mut outputs[head.clone()], &target[head.clone()]);
            // A target that sums to less than 1 counts for less.
            let weight: f32 = target.iter().sum();
            softmax(outputs);
            for (output, &target) in outputs.iter_mut().zip(target) {
                *output *= weight;
                loss += if target > 0.0 { target * (target / *output).ln() } else { 0.0 };
                *output -= target;
            }
        }
    }

    for (index, (mut input, mut windows)) in inputs.into_iter().enumerate().rev() {
        let (layer, [weights, biases]) = (&network.0[index], &mut states[index]);
        add_product(Left::Transposed(&windows), &gradient, layer.biases.len(), &mut weights.gradient);
        for place in gradient.chunks(layer.biases.len()) {
            add(&mut biases.gradient, place);
        }
        if index > 0 {
            windows.fill(0.0);
            add_product(Left::Plain(&gradient), &transposes[index], layer.inputs(), &mut windows);
            let mut sums = vec![0.0; input.values.len()];
            layer.for_each_run(&input, |from, to, length| add(&mut sums[to..][..length], &windows[from..][..length]));
            input.values.iter_mut().zip(sums).for_each(|(value, sum)| *value = if *value > 0.0 { sum } else { 0.0 });
            gradient = input.values;
        }
    }
    loss
}

fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

fn transpose(matrix: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns).copied()).collect()
}

/// What the optimiser keeps for a layer's weights or biases.
struct Parameters {
    gradient: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

impl Parameters {
    fn of(layer: &Layer) -> [Self; 2] {
        [layer.weights.len(), layer.biases.len()].map(|count| Self {
            gradient: vec![0.0; count],
            momentum: vec![0.0; count],
            variance: vec![0.0; count],
        })
    }

    /// Takes the gradient into the momentum, and returns it. The tiny term keeps slow subnormal numbers away.
    fn take_gradient(&mut self, index: usize) -> f32 {
        let gradient = std::mem::take(&mut self.gradient[index]) + 1e-12;
        self.momentum[index] += 0.1 * (gradient - self.momentum[index]);
        gradient
    }

    fn adam(&mut self, values: &mut [f32], rate: f32) {
        for (index, value) in values.iter_mut().enumerate() {
            let gradient = self.take_gradient(index);
            self.variance[index] += 0.01 * (gradient * gradient - self.variance[index]);
            *value -= rate * self.momentum[index] / (self.variance[index].sqrt() + 1e-6);
        }
    }

    /// Steps along the momentum with its singular values made equal, by Newton-Schulz iteration (Jordan et al., 2024).
    fn muon(&mut self, values: &mut [f32], columns: usize, rate: f32) {
        let mut step: Vec<f32> =
            (0..values.len()).map(|index| 0.1 * self.take_gradient(index) + 0.9 * self.momentum[index]).collect();
        let scaled = |matrix: &[f32], by: f32| matrix.iter().map(|value| value * by).collect::<Vec<f32>>();
        step = scaled(&step, 1.0 / step.iter().map(|value| value * value).sum::<f32>().sqrt());
        for _ in 0..5 {
            let mut gram = vec![0.0; columns * columns];
            add_product(Left::Transposed(&step), &step, columns, &mut gram);
            let mut polynomial = scaled(&gram, -4.775);
            add_product(Left::Plain(&scaled(&gram, 2.0315)), &gram, columns, &mut polynomial);
            let mut next = scaled(&step, 3.4445);
            add_product(Left::Plain(&step), &polynomial, columns, &mut next);
            step = next;
        }
        let size = 0.2 * (columns.max(values.len() / columns) as f32).sqrt();
        values.iter_mut().zip(step).for_each(|(value, step)| *value -= rate * (size * step + WEIGHT_DECAY * *value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_match_finite_differences() {
        let mut dice = Dice::new(1);
        let (sliding, whole) = (Window { size: 3, stride: 2, padding: 1 }, Window { size: 2, stride: 1, padding: 0 });
        let network = untrained(4, &[(sliding, sliding, 16), (whole, whole, 16)], &mut dice);
        let values = (0..GROUP * 64).map(|_| dice.range(-1.0, 1.0)).collect();
        let input = Tensor { count: GROUP, height: 4, width: 4, depth: 4, values };
        let target: Vec<f32> = (0..GROUP * 16).map(|index| f32::from(index % 8 == 3)).collect();
        let descend = |network: &Network| {
            let transposes: Vec<_> = network.0.iter().map(|layer| transpose(&layer.weights, 16)).collect();
            let mut states: Vec<_> = network.0.iter().map(Parameters::of).collect();
            let example = Example { input: input.clone(), target: target.clone() };
            (backpropagate(network, &transposes, &[0..8, 8..16], example, &mut states), states)
        };
        let (loss, states) = descend(&network);
        for (layer, index) in [(0, 300), (0, 421), (0, 570), (1, 3), (1, 500)] {
            let mut nudged = network.clone();
            nudged.0[layer].weights[index] += 1e-3;
            let (measured, computed) = ((descend(&nudged).0 - loss) / 1e-3, states[layer][0].gradient[index]);
            assert!((measured - computed).abs() < 0.02, "layer {layer}, weight {index}: {measured} and {computed}");
        }
    }
}
