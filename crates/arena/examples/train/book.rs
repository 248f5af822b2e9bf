//! Races the plausible replies to the commonest openings against the player's own.

use std::collections::BTreeMap;
use std::io::{self, Write};

use minefinder_arena::{Deals, Rollouts, Settings, advance};
use minefinder_board::{Cell, Layout, Level, Rng, Rules};
use minefinder_solver::Solver;
use minefinder_solver::lab::{Choice, Knowledge};
use rayon::prelude::*;

/// The games played to find the commonest openings.
const SURVEY: u64 = 20_000;
const RIVALS: usize = 10;
/// Only cells that score within this share of the best are raced.
const WINDOW: f32 = 0.012;
/// The layouts played between one look at the standings and the next.
const ROUND: u64 = 512;
/// How far the model's scores are thought to be off, as a standard deviation in the chance of winning.
const MODEL_ERROR: f64 = 0.0015;

/// Writes a line of the opening book for each common position
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: crate::Player,
    /// The settings that play the rollouts, with the player's model
    #[arg(long)]
    rollouts: Settings,
    #[arg(long)]
    seed: u64,
    #[arg(long, default_value = "expert")]
    level: Level,
    #[arg(long, default_value_t)]
    rules: Rules,
    /// The most layouts spent on a position that arose in every game; rarer ones get fewer
    #[arg(long)]
    layouts: u64,
    /// The rarest position raced, as a share of games
    #[arg(long, default_value_t = 0.01)]
    rarest: f64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let player = Settings { book: false, ..args.player.settings()? };
    let rollouts = Settings { book: false, model: player.model.clone(), ..args.rollouts.clone() };
    // Each reply changes which positions follow, so the survey is taken again after it.
    let mut replies = BTreeMap::new();
    let mut openings = survey(args, &player, &replies);
    while let Some((name, (share, start))) =
        openings.iter().filter(|(name, _)| !replies.contains_key(*name)).max_by(|a, b| a.1.0.total_cmp(&b.1.0))
    {
        let layouts = (args.layouts as f64 * share.sqrt()) as u64;
        let (reply, gain) = race(args, start, &player, &rollouts, layouts);
        eprintln!("{name}: {:.1}% of games, {reply} gains {:.3} points", 100.0 * share, 100.0 * gain);
        replies.insert(name.clone(), reply);
        writeln!(io::stdout(), "{name} -> {},{}", reply.x, reply.y)?;
        if gain > 0.0 {
            openings = survey(args, &player, &replies);
        }
    }
    Ok(())
}

/// The common positions that the book could hold, each with its share of games.
fn survey(args: &Args, player: &Settings, replies: &BTreeMap<String, Cell>) -> BTreeMap<String, (f64, Knowledge)> {
    let (mut solver, mut openings) = (Solver::default(), BTreeMap::new());
    for game in 0..SURVEY {
        let (layout, mut knowledge, _) = Deals { level: args.level, rules: args.rules, seed: args.seed }.start(game);
        while let Some(mut turn) = advance(&mut solver, &mut knowledge, &layout, |_| {}) {
            let Some(name) = turn.book_name() else { break };
            let cell = replies.get(&name).copied().unwrap_or_else(|| turn.guess(player).cell);
            openings.entry(name).or_insert_with(|| (0.0, knowledge.clone())).0 += 1.0 / SURVEY as f64;
            if layout.is_mine(cell) {
                break;
            }
            knowledge.open(cell, layout.number(cell));
        }
    }
    openings.retain(|_, (share, _)| *share >= args.rarest);
    openings
}

/// The measured lead of a rival over the player's own choice.
struct Standing {
    choice: Choice,
    /// The lead that the model expects.
    expected: f64,
    layouts: f64,
    sum: f64,
    squares: f64,
}

impl Standing {
    /// The lead's mean and standard deviation, given both the model and the rollouts.
    fn belief(&self) -> (f64, f64) {
        let noise = (self.squares / self.layouts).max(1e-4);
        let (from_model, from_rollouts) = (1.0 / (MODEL_ERROR * MODEL_ERROR), self.layouts / noise);
        let weight = from_model + from_rollouts;
        ((self.expected * from_model + self.sum / noise) / weight, (1.0 / weight).sqrt())
    }
}

/// The best reply, and its likely gain over the player's own.
fn race(args: &Args, start: &Knowledge, player: &Settings, rollouts: &Settings, layouts: u64) -> (Cell, f64) {
    let (mut solver, mut knowledge) = (Solver::default(), start.clone());
    let mut turn =
        solver.advance(&mut knowledge, |_| unreachable!("it is a guess")).ok().flatten().expect("it is a guess");
    let mut choices = turn.choices(&Settings { breadth: 40, window: 1.0, ..player.clone() }).into_iter();
    let own = choices.next().expect("a guess has a choice");
    let rivals = choices.take(RIVALS).filter(|choice| choice.score > own.score * (1.0 - WINDOW));
    let expected = |choice: &Choice| 0.45 * f64::from(choice.score / own.score - 1.0);
    let mut standings: Vec<Standing> = rivals
        .map(|choice| Standing { expected: expected(&choice), choice, layouts: 0.0, sum: 0.0, squares: 0.0 })
        .collect();
    let mut rng = Rng::new(args.seed);
    let mut best = (own.cell, 0.0);
    for _ in 0..layouts.div_ceil(ROUND) {
        let drawn: Vec<Layout> =
            (0..ROUND).filter_map(|_| Layout::new(args.level.size(), turn.draw(&mut rng)?).ok()).collect();
        let leads = drawn.par_iter().map_init(Solver::default, |solver, layout| {
            let mut rollouts = Rollouts::new(start, layout, rollouts);
            let mut worth = |choice: &Choice| rollouts.guessing(solver, choice.cell, 1.0 - f64::from(choice.safety));
            let own = worth(&own);
            standings.iter().map(|standing| worth(&standing.choice) - own).collect::<Vec<f64>>()
        });
        for leads in leads.collect::<Vec<_>>() {
            for (standing, lead) in standings.iter_mut().zip(leads) {
                standing.layouts += 1.0;
                standing.sum += lead;
                standing.squares += lead * lead;
            }
        }
        let beliefs = standings.iter().map(|standing| (standing.choice.cell, standing.belief().0));
        best = beliefs.fold((own.cell, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        standings.retain(|standing| standing.belief().0 + 1.5 * standing.belief().1 > best.1);
        if standings.is_empty() {
            break;
        }
    }
    best
}
