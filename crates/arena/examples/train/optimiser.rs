//! Fits a network to differences between the rival guesses of one position.

use minefinder_board::Rng;
use minefinder_solver::lab::{HIDDEN, Net, Units, widest};

use crate::loss::Loss;

const BATCH: usize = 128;
/// The output weights are small, so they take smaller steps.
const OUTPUT_SCALE: f32 = 0.02;

/// One position. A rival has `C` features, and each of its outcomes `N` more.
pub struct Example<const C: usize, const N: usize> {
    /// What a score of 1 is worth here.
    pub scale: f32,
    pub rivals: Vec<Rival<C, N>>,
}

pub struct Rival<const C: usize, const N: usize> {
    pub target: f32,
    /// Its score if the network had nothing to add.
    pub base: f32,
    pub features: [f32; C],
    /// The chance of being safe and having each outcome, and its features.
    pub outcomes: Vec<(f32, [f32; N])>,
}

#[derive(clap::Args)]
pub struct Schedule {
    #[arg(long)]
    epochs: usize,
    #[arg(long)]
    rate: f32,
    #[arg(long)]
    decay: f32,
    /// The examples, from the start, that are kept out of the fit to judge it
    #[arg(long, default_value_t = 0)]
    held_out: usize,
}

/// Fits a new network by AdamW.
pub fn fit<const C: usize, const N: usize>(
    mut examples: Vec<Example<C, N>>,
    schedule: &Schedule,
    loss: Loss,
    rng: &mut Rng,
) -> Net {
    let scales = standardise(&mut examples);
    let (held_out, examples) = examples.split_at(schedule.held_out.min(examples.len()));
    let zeros = vec![[0.0; HIDDEN]; 2 + C + N];
    let mut net = Net(zeros.clone());
    net.0.as_flattened_mut().iter_mut().for_each(|weight| *weight = (rng.unit() as f32 - 0.5) * 0.2);
    net.0[0] = net.0[0].map(|weight| weight * OUTPUT_SCALE);
    let (mut gradients, mut means, mut squares) = (zeros.clone(), zeros.clone(), zeros);
    let mut order: Vec<&Example<C, N>> = examples.iter().collect();
    let steps = schedule.epochs * order.len().div_ceil(BATCH);
    let (mut step, mut unwarmed) = (0, 1.0);
    for _ in 0..schedule.epochs {
        for batch in rng.choose(&mut order, usize::MAX).chunks(BATCH) {
            for example in batch {
                widest(
                    true,
                    #[inline(always)]
                    || pass(&net, example, loss, Some(&mut gradients)),
                );
            }
            step += 1;
            unwarmed *= 0.995;
            let rate = schedule.rate * (1.0 - step as f32 / steps as f32) * (1.0 - unwarmed);
            let state =
                gradients.as_flattened_mut().iter_mut().zip(means.as_flattened_mut()).zip(squares.as_flattened_mut());
            for (index, (weight, ((gradient, mean), square))) in
                net.0.as_flattened_mut().iter_mut().zip(state).enumerate()
            {
                *mean += 0.1 * (*gradient - *mean) + 1e-20;
                *square += 0.005 * (*gradient * *gradient - *square) + 1e-20;
                let scale = if index < HIDDEN { OUTPUT_SCALE } else { 1.0 };
                *weight -= rate * (scale * *mean / square.sqrt() + schedule.decay * *weight);
                *gradient = 0.0;
            }
        }
    }
    let blank = Net(vec![[0.0; HIDDEN]; net.0.len()]);
    for (name, examples) in [("fitted", examples), ("held out", held_out)].into_iter().filter(|set| !set.1.is_empty()) {
        let mean = |net: &Net, loss: Loss| {
            let each = examples.iter().map(|it| {
                widest(
                    true,
                    #[inline(always)]
                    || pass(net, it, loss, None),
                )
            });
            each.map(f64::from).sum::<f64>() / examples.len() as f64
        };
        let (before, after) = (mean(&blank, loss), mean(&net, loss));
        eprintln!(
            "{name}: {} positions, loss {:.1} less {:.1} millionths",
            examples.len(),
            1e6 * before,
            1e6 * (before - after)
        );
        eprintln!("  its choice leads the first rival by {:.4} points", 100.0 * mean(&net, crate::loss::lead));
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
fn standardise<const C: usize, const N: usize>(examples: &mut [Example<C, N>]) -> Vec<(f32, f32)> {
    let mut each = |visit: &mut dyn FnMut(usize, &mut [f32])| {
        for rival in examples.iter_mut().flat_map(|example| &mut example.rivals) {
            visit(0, &mut rival.features);
            rival.outcomes.iter_mut().for_each(|(_, features)| visit(C, features));
        }
    };
    let mut sums = vec![[0.0f64; 3]; C + N];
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

#[inline(always)]
fn add(to: &mut Units, from: &Units, factor: f32) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += from * factor);
}

/// Returns one example's loss, and adds its gradients to `gradients`.
#[inline(always)]
fn pass<const C: usize, const N: usize>(
    net: &Net,
    example: &Example<C, N>,
    loss: Loss,
    gradients: Option<&mut Vec<Units>>,
) -> f32 {
    let mut all_sums = Vec::with_capacity(8 * example.rivals.len());
    let mut scores = Vec::with_capacity(example.rivals.len());
    for rival in &example.rivals {
        let (shared, mut score) = (net.feed(net.start(), 0, &rival.features), rival.base);
        for (chance, features) in &rival.outcomes {
            let sums = net.feed(shared, C, features);
            score += chance * (net.value(&sums) - 1.0);
            all_sums.push(sums);
        }
        scores.push(example.scale * score);
    }
    let targets: Vec<f32> = example.rivals.iter().map(|rival| rival.target).collect();
    let loss = loss(&mut scores, &targets);
    let Some(gradients) = gradients else { return loss };
    let mut all_sums = all_sums.iter();
    for (rival, gradient) in example.rivals.iter().zip(scores) {
        let mut shared = [0.0; HIDDEN];
        for ((chance, features), sums) in rival.outcomes.iter().zip(&mut all_sums) {
            let (gradient, units) = (gradient * example.scale * chance, Net::activate(sums));
            add(&mut gradients[0], &units, gradient);
            let back: Units =
                std::array::from_fn(|unit| if units[unit] == 0.0 { 0.0 } else { gradient * net.0[0][unit] });
            add(&mut shared, &back, 1.0);
            for (row, &input) in gradients[2 + C..].iter_mut().zip(features) {
                add(row, &back, input);
            }
        }
        add(&mut gradients[1], &shared, 1.0);
        for (row, &input) in gradients[2..].iter_mut().zip(&rival.features) {
            add(row, &shared, input);
        }
    }
    loss
}
