//! Fits the outcome network to the rollouts, then the glance network to the outcome network.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use minefinder_arena::Settings;
use minefinder_board::{Position, Rng};
use minefinder_solver::Solver;
use minefinder_solver::lab::{HIDDEN, Knowledge, Model, Net, OUTCOME_FEATURES, Turn, Value};

use crate::gather::Sample;
use crate::optimiser::{Example, Rival, Schedule, fit};

/// The glance learns from this many positions.
const GLANCE_POSITIONS: usize = 40_000;

/// Writes a model that is fitted to the output of `gather`
#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true)]
    samples: Vec<PathBuf>,
    #[arg(long)]
    seed: u64,
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    #[arg(long, default_value_t = 0.005)]
    rate: f32,
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut samples = Vec::new();
    for path in &args.samples {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for line in BufReader::new(file).lines() {
            samples.push(serde_json::from_str::<Sample>(&line?).with_context(|| format!("in {}", path.display()))?);
        }
    }
    let (mut solver, mut rng) = (Solver::default(), Rng::new(args.seed));
    let glance = Net(vec![[0.0; HIDDEN]; Model::ROWS[0]]);
    let mut settings = Settings { value: Value::Blend, margin: 0.14, window: 1.0, breadth: 0, ..Settings::default() };

    let mut examples = Vec::new();
    for sample in &samples {
        examples.extend(at_turn(&mut solver, sample, |turn| measured(turn, sample, &settings))?);
    }
    eprintln!("{} positions", examples.len());
    let schedule = Schedule { epochs: args.epochs, rate: args.rate, decay: args.decay, loss: squared_differences };
    let outcome = fit(examples, &schedule, &mut rng);

    settings.model = Arc::new(Model { glance, outcome: outcome.clone() });
    (settings.value, settings.breadth) = (Value::Learned, 40);
    let mut examples = Vec::new();
    for sample in rng.choose(&mut samples, GLANCE_POSITIONS) {
        examples.extend(at_turn(&mut solver, sample, |turn| probed(turn, &settings))?);
    }
    let glance = fit(examples, &Schedule { epochs: 8, rate: 0.02, decay: 0.01, loss: wrong_choices }, &mut rng);
    Ok(write!(io::stdout(), "{}", Model { glance, outcome })?)
}

fn at_turn<T>(
    solver: &mut Solver,
    sample: &Sample,
    look: impl FnOnce(&mut Turn) -> Option<T>,
) -> anyhow::Result<Option<T>> {
    let mut knowledge = Knowledge::of(&sample.position.parse::<Position>()?);
    let turn = solver.advance(&mut knowledge, |cell| panic!("{cell} is safe, so this is no guess"))?;
    Ok(turn.and_then(|mut turn| look(&mut turn)))
}

fn measured(turn: &mut Turn, sample: &Sample, settings: &Settings) -> Option<Example<OUTCOME_FEATURES>> {
    let choices = turn.choices(settings);
    let rivals = sample.rivals.iter().filter_map(|&(cell, target)| {
        let choice = choices.iter().find(|choice| choice.cell == cell)?;
        let outcomes =
            turn.outcomes(cell)?.into_iter().map(|outcome| (choice.safety * outcome.chance, outcome.features));
        Some(Rival { target, features: choice.features, outcomes: outcomes.collect() })
    });
    let rivals: Vec<_> = rivals.collect();
    (rivals.len() > 1).then_some(Example { scale: sample.value, rivals })
}

fn probed(turn: &mut Turn, settings: &Settings) -> Option<Example<0>> {
    let choices = turn.choices(settings).into_iter();
    let rivals = choices.map(|it| Rival { target: it.score, features: it.features, outcomes: vec![(it.safety, [])] });
    let rivals: Vec<_> = rivals.collect();
    (rivals.len() > 1).then_some(Example { scale: 1.0, rivals })
}

/// Only differences between rivals count: what they share does not change the choice, and is most of the noise.
fn squared_differences(scores: &mut [f32], targets: &[f32]) -> f32 {
    scores.iter_mut().zip(targets).for_each(|(score, target)| *score -= target);
    let shared = scores.iter().sum::<f32>() / scores.len() as f32;
    scores.iter_mut().for_each(|error| *error -= shared);
    scores.iter().map(|error| error * error).sum()
}

/// The cross-entropy between soft choices by score and by target. The loss reported is what the top score gives away.
fn wrong_choices(scores: &mut [f32], targets: &[f32]) -> f32 {
    const SOFTNESS: f32 = 0.005;
    let best = |values: &[f32]| values.iter().copied().fold(f32::MIN, f32::max);
    let soften = |values: &[f32]| -> Vec<f32> {
        let best = best(values);
        // (1 + x / 16)^16 stands in for the exponential, whose last bits differ from system to system.
        let weight =
            |value: &f32| (0..4).fold((1.0 + (value - best) / SOFTNESS / 16.0).max(0.1), |power, _| power * power);
        let whole: f32 = values.iter().map(weight).sum();
        values.iter().map(|value| weight(value) / whole).collect()
    };
    let chosen = scores.iter().position(|&score| score == best(scores)).unwrap_or(0);
    let slopes = soften(scores).into_iter().zip(soften(targets)).map(|(ours, theirs)| ours - theirs);
    scores.iter_mut().zip(slopes).for_each(|(score, slope)| *score = slope);
    (best(targets) - targets[chosen]).min(0.1)
}
