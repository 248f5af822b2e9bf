use std::ops::{Add, Range};

use minefinder_solver::Solver;

use crate::deals::{advance, scramble};
use crate::{Crew, Deals, Settings, Z95};

/// The result of playing games to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The guesses made, not counting first clicks.
    pub guesses: u64,
    /// A digest of every guess of every game. The guesses decide all the other moves.
    pub signature: u64,
}

impl Tally {
    /// The share of games won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Half the width of the win rate's 95% interval. It is Wilson's, which stays honest when wins or losses are few.
    pub fn margin95(&self) -> f64 {
        let (games, rate) = (self.games as f64, self.win_rate());
        Z95 * (games * rate * (1.0 - rate) + Z95 * Z95 / 4.0).sqrt() / (games + Z95 * Z95)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            wins: self.wins.saturating_add(other.wins),
            guesses: self.guesses.saturating_add(other.guesses),
            signature: self.signature.wrapping_add(other.signature),
        }
    }
}

/// Plays the games with these numbers.
///
/// # Panics
/// If the solver ever calls a mine safe.
pub fn play(deals: Deals, settings: &Settings, games: Range<u64>, crew: Crew) -> Tally {
    crew.sum(deals, games, |solver, game| play_one(solver, deals, settings, game))
}

/// Plays one game.
///
/// # Panics
/// If the solver calls a mine safe.
pub fn play_one(solver: &mut Solver, deals: Deals, settings: &Settings, game: u64) -> Tally {
    let first = solver.first_click(deals.level, deals.rules, settings);
    let (layout, mut knowledge, mut rng) = deals.start_at(game, first);
    let mut tally = Tally { games: 1, wins: 0, guesses: 0, signature: rng.next_u64() };
    let mut opened = 1;
    while let Some(mut turn) = advance(solver, &mut knowledge, &layout, |_| opened += 1) {
        let cell = turn.guess(settings).cell;
        tally.guesses += 1;
        tally.signature = scramble(tally.signature, cell);
        if layout.is_mine(cell) {
            return tally;
        }
        knowledge.open(cell, layout.number(cell));
        opened += 1;
    }
    assert_eq!(opened + deals.level.mines(), deals.level.size().area(), "a win opens every safe cell");
    Tally { wins: 1, ..tally }
}
