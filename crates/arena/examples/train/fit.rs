//! Fits a network that ranks guesses: `outcome` to the rollouts, or `glance` to `outcome`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use anyhow::Context;
use minefinder_arena::Settings;
use minefinder_board::{Position, Rng};
use minefinder_solver::Solver;
use minefinder_solver::lab::{CELL_FEATURES, Choice, Knowledge, Model, OUTCOME_FEATURES, Turn};

use crate::gather::Sample;
use crate::loss::{squared_differences, wrong_choices};
use crate::optimiser::{Example, Rival, Schedule, fit};

/// Writes the player's model with one network fitted anew to the output of `gather`
#[derive(clap::Args)]
pub struct Args {
    network: Network,
    #[arg(required = true)]
    samples: Vec<PathBuf>,
    #[command(flatten)]
    player: crate::Player,
    #[arg(long)]
    seed: u64,
    /// The most samples read from each file
    #[arg(long, default_value_t = usize::MAX)]
    most: usize,
    #[command(flatten)]
    schedule: Schedule,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    Outcome,
    Glance,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (player, rng) = (args.player.settings()?, &mut Rng::new(args.seed));
    let mut model = Model::clone(&player.model);
    // Every cell that `gather` could have chosen.
    let every_cell = |breadth| Settings { margin: 0.14, window: 1.0, breadth, ..player.clone() };
    match args.network {
        Network::Outcome => {
            let examples = examples(args, |turn, sample| measured(turn, sample, &every_cell(0)))?;
            model.outcome = fit(examples, &args.schedule, squared_differences, rng);
        }
        Network::Glance => {
            let examples = examples(args, |turn, _| probed(turn, &every_cell(60)))?;
            model.glance = fit(examples, &args.schedule, wrong_choices, rng);
        }
    }
    Ok(write!(io::stdout(), "{model}")?)
}

/// What `look` makes of each sample's position, where that has a choice in it.
fn examples<const C: usize, const N: usize>(
    args: &Args,
    look: impl Fn(&mut Turn, &Sample) -> Example<C, N>,
) -> anyhow::Result<Vec<Example<C, N>>> {
    let (mut solver, mut examples) = (Solver::default(), Vec::new());
    for path in &args.samples {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        for line in BufReader::new(file).lines().take(args.most) {
            let sample: Sample = serde_json::from_str(&line?).with_context(|| format!("in {}", path.display()))?;
            let mut knowledge = Knowledge::of(&sample.position.parse::<Position>()?);
            let turn = solver.advance(&mut knowledge, |cell| panic!("{cell} is safe, so this is no guess"))?;
            examples.extend(turn.map(|mut turn| look(&mut turn, &sample)).filter(|example| example.rivals.len() > 1));
        }
    }
    Ok(examples)
}

/// A sample's rivals as the solver sees them, each with its measured worth.
fn rivals(turn: &mut Turn, sample: &Sample, settings: &Settings) -> Vec<(Choice, f32)> {
    let choices = turn.choices(settings);
    let find = |&(cell, worth)| Some((choices.iter().find(|choice| choice.cell == cell)?.clone(), worth));
    sample.rivals.iter().filter_map(find).collect()
}

fn measured(turn: &mut Turn, sample: &Sample, settings: &Settings) -> Example<CELL_FEATURES, OUTCOME_FEATURES> {
    let rivals = rivals(turn, sample, settings).into_iter().filter_map(|(choice, worth)| {
        let outcomes = turn.outcomes(choice.cell, settings)?.into_iter();
        let outcomes = outcomes.map(|outcome| (choice.safety * outcome.chance, outcome.features)).collect();
        Some(Rival { target: worth, base: choice.safety, features: choice.features, outcomes })
    });
    Example { scale: sample.value, rivals: rivals.collect() }
}

fn probed(turn: &mut Turn, settings: &Settings) -> Example<CELL_FEATURES, 0> {
    let rival = |it: Choice| Rival {
        target: it.score,
        base: it.safety,
        features: it.features,
        outcomes: vec![(it.safety, [])],
    };
    Example { scale: 1.0, rivals: turn.choices(settings).into_iter().map(rival).collect() }
}
