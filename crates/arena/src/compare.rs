use std::ops::{Add, Range};

use minefinder_board::Layout;
use minefinder_solver::Solver;
use serde::{Deserialize, Serialize};

use crate::deals::advance;
use crate::{Crew, Deals, Rollouts, Settings, Z95, play_one};

/// Differences are kept as whole multiples of this, so that their sum does not depend on its order.
const UNIT: f64 = 1.0 / 65536.0;
/// Where two settings part, both play on over this many layouts: the one dealt, and others that fit as well.
const LAYOUTS_AT_A_FORK: usize = 3;

/// How much more often one setting wins than another on the same boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// The games played.
    pub games: u64,
    /// The games in which the two ever guessed differently.
    pub forks: u64,
    sum: i64,
    sum_of_squares: u64,
}

impl Comparison {
    /// The first setting's win rate less the second's.
    pub fn difference(&self) -> f64 {
        self.sum as f64 * UNIT / self.games.max(1) as f64
    }

    /// Half the width of the difference's 95% interval.
    pub fn margin95(&self) -> f64 {
        let games = self.games.max(2) as f64;
        let variance = self.sum_of_squares as f64 * UNIT * UNIT / games - self.difference() * self.difference();
        Z95 * (variance.max(0.0) / (games - 1.0)).sqrt()
    }
}

impl Add for Comparison {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            forks: self.forks.saturating_add(other.forks),
            sum: self.sum.saturating_add(other.sum),
            sum_of_squares: self.sum_of_squares.saturating_add(other.sum_of_squares),
        }
    }
}

/// Plays each game once until the two settings first guess differently, and from there with each.
///
/// # Panics
/// If the solver ever calls a mine safe.
pub fn compare(deals: Deals, settings: [&Settings; 2], games: Range<u64>, crew: Crew) -> Comparison {
    crew.sum(deals, games, |solver, game| compare_one(solver, deals, settings, game))
}

/// One game of [`compare`].
pub fn compare_one(solver: &mut Solver, deals: Deals, settings: [&Settings; 2], game: u64) -> Comparison {
    let difference = difference_in(solver, deals, settings, game);
    let units = (difference.unwrap_or(0.0) / UNIT).round() as i64;
    Comparison { games: 1, forks: difference.is_some().into(), sum: units, sum_of_squares: units.unsigned_abs().pow(2) }
}

fn difference_in(solver: &mut Solver, deals: Deals, settings: [&Settings; 2], game: u64) -> Option<f64> {
    let firsts = settings.map(|settings| solver.first_click(deals.level, deals.rules, settings));
    if firsts[0] != firsts[1] {
        let [first, second] = settings.map(|settings| play_one(solver, deals, settings, game).wins as f64);
        return Some(first - second);
    }
    let (layout, mut knowledge, mut rng) = deals.start_at(game, firsts[0]);
    let mut difference = None;
    let (guesses, others) = loop {
        let Some(mut turn) = advance(solver, &mut knowledge, &layout, |_| {}) else { return difference };
        let guesses = settings.map(|settings| turn.guess(settings));
        let solved = guesses.map(|guess| guess.win_chance);
        if solved[0].is_some() && solved[1].is_some() {
            return difference;
        }
        // Where one side has solved the game, the other's guess is charged exactly what it gives away, and is played.
        let leader = usize::from(solved[1].is_some());
        let cell = guesses[1 - leader].cell;
        if cell != guesses[leader].cell {
            let Some(loss) = solved[leader].and_then(|best| Some(best - turn.win_chance(cell, settings[leader])?))
            else {
                break (guesses, (1..LAYOUTS_AT_A_FORK).filter_map(|_| turn.draw(&mut rng)).collect::<Vec<_>>());
            };
            *difference.get_or_insert(0.0) += [loss, -loss][leader];
        }
        if layout.is_mine(cell) {
            return difference;
        }
        knowledge.open(cell, layout.number(cell));
    };
    let others =
        others.into_iter().map(|mines| Layout::new(deals.level.size(), mines).expect("a drawn layout is legal"));
    let layouts: Vec<Layout> = others.chain([layout]).collect();
    let mut sum = 0.0;
    for layout in &layouts {
        // An exact chance on one side only would break the pairing, so both sides play this guess out.
        let [first, second] = [0, 1].map(|side| {
            Rollouts::new(&knowledge, layout, settings[side]).guessing(solver, guesses[side].cell, guesses[side].risk)
        });
        sum += first - second;
    }
    Some(difference.unwrap_or(0.0) + sum / layouts.len() as f64)
}
