//! Fits a network to differences between the rival guesses of one position.

use minefinder_board::Rng;
use minefinder_solver::lab::{CELL_FEATURES, HIDDEN, Net, Units};

const BATCH: usize = 128;
/// The output weights are small, so they take smaller steps.
const OUTPUT_SCALE: f32 = 0.02;

/// One position. `N` is the number of features of an outcome.
pub struct Example<const N: usize> {
    /// What a score of 1 is worth here.
    pub scale: f32,
    pub rivals: Vec<Rival<N>>,
}

pub struct Rival<const N: usize> {
    pub target: f32,
    pub features: [f32; CELL_FEATURES],
    /// The chance of each outcome, which together make the cell's safety, and its features.
    pub outcomes: Vec<(f32, [f32; N])>,
}

/// Turns scores into the slope of the loss at each, and returns the loss.
pub type Loss = fn(scores: &mut [f32], targets: &[f32]) -> f32;

pub struct Schedule {
    pub epochs: usize,
    pub rate: f32,
    pub decay: f32,
    pub loss: Loss,
}

/// Fits a new network by AdamW. One example in sixteen is held out, and its loss reported.
pub fn fit<const N: usize>(mut examples: Vec<Example<N>>, schedule: &Schedule, rng: &mut Rng) -> Net {
    let scales = standardise(&mut examples);
    let (held_out, examples) = examples.split_at(examples.len() / 16);
    let zeros = vec![[0.0; HIDDEN]; 2 + CELL_FEATURES + N];
    let mut net = Net(zeros.clone());
    net.0.as_flattened_mut().iter_mut().for_each(|weight| *weight = (rng.unit() as f32 - 0.5) * 0.2);
    net.0[0] = net.0[0].map(|weight| weight * OUTPUT_SCALE);
    let (mut slopes, mut means, mut squares) = (zeros.clone(), zeros.clone(), zeros);
    let mut order: Vec<&Example<N>> = examples.iter().collect();
    let steps = schedule.epochs * order.len().div_ceil(BATCH);
    let (mut step, mut unwarmed) = (0, 1.0);
    for epoch in 1..=schedule.epochs {
        let mut loss = 0.0;
        for batch in rng.choose(&mut order, usize::MAX).chunks(BATCH) {
            loss += batch
                .iter()
                .map(|example| f64::from(pass(&net, example, schedule.loss, Some(&mut slopes))))
                .sum::<f64>();
            step += 1;
            unwarmed *= 0.995;
            let rate = schedule.rate * (1.0 - step as f32 / steps as f32) * (1.0 - unwarmed);
            let state =
                slopes.as_flattened_mut().iter_mut().zip(means.as_flattened_mut()).zip(squares.as_flattened_mut());
            for (index, (weight, ((slope, mean), square))) in net.0.as_flattened_mut().iter_mut().zip(state).enumerate()
            {
                *mean += 0.1 * (*slope - *mean) + 1e-20;
                *square += 0.005 * (*slope * *slope - *square) + 1e-20;
                let scale = if index < HIDDEN { OUTPUT_SCALE } else { 1.0 };
                *weight -= rate * (scale * *mean / square.sqrt() + schedule.decay * *weight);
                *slope = 0.0;
            }
        }
        let unseen: f64 = held_out.iter().map(|example| f64::from(pass(&net, example, schedule.loss, None))).sum();
        eprintln!(
            "epoch {epoch}: loss {:.7}, held out {:.7}",
            loss / order.len() as f64,
            unseen / held_out.len() as f64
        );
    }
    // The solver feeds raw features.
    let (head, rows) = net.0.split_at_mut(2);
    for (row, (mean, spread)) in rows.iter_mut().zip(scales) {
        *row = row.map(|weight| weight / spread);
        add(&mut head[1], row, -mean);
    }
    net
}

/// Gives every feature mean 0 and spread 1, and returns what they were.
fn standardise<const N: usize>(examples: &mut [Example<N>]) -> Vec<(f32, f32)> {
    let mut each = |visit: &mut dyn FnMut(usize, &mut [f32])| {
        for rival in examples.iter_mut().flat_map(|example| &mut example.rivals) {
            visit(0, &mut rival.features);
            rival.outcomes.iter_mut().for_each(|(_, features)| visit(CELL_FEATURES, features));
        }
    };
    let mut sums = vec![[0.0f64; 3]; CELL_FEATURES + N];
    each(&mut |first, features| {
        for ([count, sum, square], &value) in sums[first..].iter_mut().zip(&*features) {
            (*count, *sum, *square) = (*count + 1.0, *sum + f64::from(value), *square + f64::from(value * value));
        }
    });
    let scale = |[count, sum, square]: [f64; 3]| {
        let mean = sum / count;
        (mean as f32, (square / count - mean * mean).max(0.01).sqrt() as f32)
    };
    let scales: Vec<(f32, f32)> = sums.into_iter().map(scale).collect();
    each(&mut |first, features| {
        features.iter_mut().zip(&scales[first..]).for_each(|(value, (mean, spread))| *value = (*value - mean) / spread);
    });
    scales
}

#[inline]
fn add(to: &mut Units, from: &Units, factor: f32) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += from * factor);
}

/// Returns one example's loss, and adds its slopes to `slopes`.
fn pass<const N: usize>(net: &Net, example: &Example<N>, loss: Loss, slopes: Option<&mut Vec<Units>>) -> f32 {
    let mut all_sums = Vec::with_capacity(8 * example.rivals.len());
    let mut score = |rival: &Rival<N>| {
        let shared = net.feed(net.start(), 0, &rival.features);
        let values = rival.outcomes.iter().map(|(chance, features)| {
            all_sums.push(net.feed(shared, CELL_FEATURES, features));
            chance * net.value(&all_sums[all_sums.len() - 1])
        });
        example.scale * values.sum::<f32>()
    };
    let mut scores: Vec<f32> = example.rivals.iter().map(&mut score).collect();
    let targets: Vec<f32> = example.rivals.iter().map(|rival| rival.target).collect();
    let loss = loss(&mut scores, &targets);
    let Some(slopes) = slopes else { return loss };
    let mut all_sums = all_sums.iter();
    for (rival, slope) in example.rivals.iter().zip(scores) {
        let mut shared = [0.0; HIDDEN];
        for ((chance, features), sums) in rival.outcomes.iter().zip(&mut all_sums) {
            let (slope, units) = (slope * example.scale * chance, Net::activate(sums));
            add(&mut slopes[0], &units, slope);
            let back: Units = std::array::from_fn(|unit| if units[unit] == 0.0 { 0.0 } else { slope * net.0[0][unit] });
            add(&mut shared, &back, 1.0);
            slopes[2 + CELL_FEATURES..].iter_mut().zip(features).for_each(|(row, &input)| add(row, &back, input));
        }
        add(&mut slopes[1], &shared, 1.0);
        slopes[2..].iter_mut().zip(&rival.features).for_each(|(row, &input)| add(row, &shared, input));
    }
    loss
}
