//! Teaches the value network by temporal differences, on games that it plays itself.

use std::io::{self, Write};
use std::sync::Arc;

use minefinder_arena::{Deals, Settings};
use minefinder_board::Rng;
use minefinder_solver::lab::{Likeness, Scout, Scouted};
use rayon::prelude::*;

use crate::gradients::{Adam, random};

const GAMES_AT_ONCE: u64 = 200;
const BATCH: usize = 128;
/// The share of guesses that go to a rival of the best cell, as a search's roots do.
const STRAY: f64 = 0.25;
/// Most guesses that need thought come early, so most games are left once this many cells are decided.
const EARLY: usize = 90;
const PLAYED_OUT: f64 = 0.45;

/// Writes the player's model with its value network trained further
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: crate::Player,
    #[arg(long)]
    seed: u64,
    /// Start from random weights
    #[arg(long)]
    fresh: bool,
    #[arg(long)]
    games: u64,
    /// The first learning rate, which falls evenly to 0
    #[arg(long)]
    rate: f32,
    /// How much of a later position's error is passed back through each click
    #[arg(long)]
    lambda: f32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut player, boards) = (args.player.settings()?, crate::boards(args.seed)?);
    let (mut rng, mut adam) = (Rng::new(args.seed), Adam::new());
    if args.fresh {
        Arc::make_mut(&mut player.model).value = random(&mut rng);
    }
    let (rounds, mut unwarmed) = (args.games.div_ceil(GAMES_AT_ONCE), 1.0);
    let (mut positions, mut squared_errors) = (0, 0.0);
    for round in 0..rounds {
        let games = (round * GAMES_AT_ONCE..(round + 1) * GAMES_AT_ONCE).into_par_iter();
        let play = |scout: &mut Scout, game| lessons(scout, boards[game as usize % boards.len()], game, &player, args);
        let mut lessons: Vec<(Likeness, f32)> = games.map_init(Scout::default, play).flatten_iter().collect();
        let net = &mut Arc::make_mut(&mut player.model).value;
        for batch in rng.choose(&mut lessons, usize::MAX).chunks_exact(BATCH) {
            unwarmed *= 0.998;
            let rate = args.rate * (1.0 - round as f32 / rounds as f32) * (1.0 - unwarmed);
            unwarmed = unwarmed.max(1e-9);
            squared_errors += f64::from(adam.step(net, batch, rate));
            positions += BATCH;
        }
        if (round + 1).is_multiple_of(rounds.div_ceil(10)) {
            eprintln!("{positions} more positions, mean error {:.5}", (squared_errors / positions as f64).sqrt());
            (positions, squared_errors) = (0, 0.0);
        }
    }
    Ok(write!(io::stdout(), "{}", player.model)?)
}

/// The positions of one game, each with an estimate of its chance of winning.
///
/// A click is valued over all the numbers that it might have shown, so the luck of the one that did adds no noise.
fn lessons(scout: &mut Scout, deals: Deals, game: u64, player: &Settings, args: &Args) -> Vec<(Likeness, f32)> {
    let (mut layout, mut knowledge, mut rng) = deals.start(game);
    let is_played_out = rng.unit() < PLAYED_OUT;
    let (mut clicks, mut solved) = (Vec::new(), None);
    while let Some(scouted) = scout.click(&mut knowledge, &mut layout, player, STRAY, &mut rng) {
        let click = match scouted {
            Scouted::Click(click) => click,
            Scouted::Solved(value) => {
                solved = Some(value);
                break;
            }
        };
        let (telling, is_late) = (f64::from(click.telling), deals.level.size().area() - knowledge.undecided() > EARLY);
        clicks.push(click);
        if is_late && !is_played_out && rng.below(4) == 0 {
            break;
        }
        // A search seldom follows a position with plenty of safe cells, so the rules hurry through those.
        if telling > 0.5 && rng.unit() * (1.0 + telling * telling / 25.0) > 0.92 {
            let most = if is_late { 120 } else { 25 };
            knowledge.follow_rules(1 + rng.below(most), |cell| layout.number(cell)).expect("a dealt game is possible");
        }
    }
    let Some(mut target) = solved.or_else(|| Some(clicks.pop()?.before)) else { return Vec::new() };
    let lessons = clicks.into_iter().rev().map(|click| {
        let own = target;
        target = click.before + args.lambda * click.safety * (own - click.after);
        (click.likeness, own)
    });
    lessons.collect()
}
