//! Measures rival guesses against each other on shared layouts.

use std::io::{self, Write};

use minefinder_arena::{Deals, Rollouts, Settings, advance};
use minefinder_board::{Cell, Layout, Position, Rng, Tile};
use minefinder_solver::lab::{Choice, Knowledge};
use minefinder_solver::{Reason, Solver};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The leading cells are always measured, and a few others that score within `WINDOW` of the best.
const LEADERS: usize = 3;
const OTHERS: usize = 4;
const WINDOW: f32 = 0.04;
const GAMES_AT_ONCE: u64 = 500;

/// Writes a line of JSON for each guess of self-play, with the measured worth of its rival cells
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: crate::Player,
    #[arg(long)]
    seed: u64,
    /// The lines written
    #[arg(long)]
    samples: usize,
    /// The layouts on which each rival is played out
    #[arg(long, default_value_t = 20)]
    layouts: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Sample {
    /// Position text.
    pub position: String,
    /// The mean chance of winning after a rival proved safe.
    pub value: f32,
    /// Each rival, with its chance of winning.
    pub rivals: Vec<(Cell, f32)>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let player = args.player.settings()?;
    let boards = crate::boards(args.seed)?;
    let (mut output, mut first, mut wanted) = (io::stdout().lock(), 0, args.samples);
    while wanted > 0 {
        let games = (first..first + GAMES_AT_ONCE).into_par_iter();
        first += GAMES_AT_ONCE;
        let play =
            |solver: &mut Solver, game| samples_of(solver, boards[game as usize % boards.len()], game, &player, args);
        for sample in games.map_init(Solver::default, play).flatten().collect::<Vec<_>>().into_iter().take(wanted) {
            wanted -= 1;
            writeln!(output, "{}", serde_json::to_string(&sample)?)?;
        }
    }
    Ok(())
}

fn samples_of(solver: &mut Solver, deals: Deals, game: u64, player: &Settings, args: &Args) -> Vec<Sample> {
    let thorough =
        Settings { margin: 0.12, window: 0.1, breadth: 16, endgame: player.endgame.max(400), ..player.clone() };
    let (layout, mut knowledge, mut rng) = deals.start(game);
    let mut samples = Vec::new();
    while let Some(mut turn) = advance(solver, &mut knowledge, &layout, |_| {}) {
        let guess = turn.guess(&thorough);
        // The same few openings recur in game after game.
        let skip = turn.book_name().is_some_and(|name| name.matches('=').count() <= 2) && rng.below(3) > 0;
        let rivals =
            if guess.reason == Reason::LookAhead { rivals(turn.choices(&thorough), &mut rng) } else { Vec::new() };
        if rivals.len() > 1 && !skip {
            let drawn = (0..args.layouts).filter_map(|_| Layout::new(layout.size(), turn.draw(&mut rng)?).ok());
            let layouts: Vec<Layout> = drawn.collect();
            samples.extend(measure(solver, &knowledge, &layouts, &rivals, player));
        }
        // A better player would meet other positions than this one does, so it sometimes strays.
        let strays = rivals.len() > 1 && rng.below(4) == 0;
        let cell = if strays { rivals[1 + rng.below(rivals.len().min(LEADERS + 1) - 1)].cell } else { guess.cell };
        if layout.is_mine(cell) || guess.win_chance.is_some() {
            break;
        }
        knowledge.open(cell, layout.number(cell));
    }
    samples
}

fn rivals(mut choices: Vec<Choice>, rng: &mut Rng) -> Vec<Choice> {
    let cut = choices[0].score * (1.0 - WINDOW);
    choices.retain(|choice| choice.score >= cut);
    let mut rest = choices.split_off(LEADERS.min(choices.len()));
    choices.extend_from_slice(rng.choose(&mut rest, OTHERS));
    choices
}

fn measure(
    solver: &mut Solver,
    start: &Knowledge,
    layouts: &[Layout],
    rivals: &[Choice],
    player: &Settings,
) -> Option<Sample> {
    // For each rival, the layouts that it survived and the sum of its estimates in those.
    let mut sums = vec![(0.0, 0.0); rivals.len()];
    for layout in layouts {
        let mut rollouts = Rollouts::new(start, layout, player);
        for (rival, (survived, sum)) in rivals.iter().zip(&mut sums) {
            if let Some(estimate) = rollouts.after(solver, rival.cell) {
                *survived += 1.0;
                *sum += estimate as f32;
            }
        }
    }
    let (survived, sum) = sums.iter().fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1));
    let value = (survived > 0.0).then(|| sum / survived)?;
    // The risk is known exactly, so only what follows it is taken from the rollouts.
    let worth = |(rival, (survived, sum)): (&Choice, (f32, f32))| {
        (rival.cell, rival.safety * value + (sum - survived * value) / layouts.len() as f32)
    };
    let mut position = Position::hidden(layouts[0].size(), Some(layouts[0].level().mines()));
    start.opened().for_each(|cell| position.set(cell, Tile::Open(layouts[0].number(cell))));
    Some(Sample { position: position.to_string(), value, rivals: rivals.iter().zip(sums).map(worth).collect() })
}
