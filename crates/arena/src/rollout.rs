//! Estimates of the chance of winning that have the mean of playing on, and far less noise.

use minefinder_board::{Cell, Layout, Level};
use minefinder_solver::Solver;
use minefinder_solver::lab::Knowledge;

use crate::Settings;
use crate::deals::{advance, scramble};

/// Plays on from one position, on one layout, after each of several guesses.
///
/// Two things cut the noise without adding bias. A solved endgame scores its exact chance. And each guess is charged
/// its risk times a rough value of the game, with the luck of the actual guess taken back out at that same value.
pub struct Rollouts<'a> {
    start: &'a Knowledge,
    layout: &'a Layout,
    settings: &'a Settings,
    /// The estimates of the positions met so far, by their open cells. Lines that meet are not played twice.
    met: Vec<(u64, f64)>,
}

impl<'a> Rollouts<'a> {
    /// Rollouts from `start`, which `layout` must fit.
    pub fn new(start: &'a Knowledge, layout: &'a Layout, settings: &'a Settings) -> Self {
        Self { start, layout, settings, met: Vec::new() }
    }

    /// An estimate of the chance of winning once `cell` has proved safe, unless it is a mine in this layout.
    pub fn after(&mut self, solver: &mut Solver, cell: Cell) -> Option<f64> {
        self.follow(solver, &mut self.start.clone(), 0, cell)
    }

    /// An estimate of the chance of winning by guessing `cell`, whose chance of being a mine is `risk`.
    pub fn guessing(&mut self, solver: &mut Solver, cell: Cell, risk: f64) -> f64 {
        charge(risk, rough_value(self.layout.level(), self.start), self.after(solver, cell))
    }

    fn follow(&mut self, solver: &mut Solver, knowledge: &mut Knowledge, key: u64, cell: Cell) -> Option<f64> {
        if self.layout.is_mine(cell) {
            return None;
        }
        knowledge.open(cell, self.layout.number(cell));
        let mut key = key ^ scramble(0, cell);
        let Some(mut turn) = advance(solver, knowledge, self.layout, |cell| key ^= scramble(0, cell)) else {
            return Some(1.0);
        };
        if let Some(&(_, estimate)) = self.met.iter().find(|&&(met, _)| met == key) {
            return Some(estimate);
        }
        let guess = turn.guess(self.settings);
        let estimate = guess.win_chance.unwrap_or_else(|| {
            let value = rough_value(self.layout.level(), knowledge);
            charge(guess.risk, value, self.follow(solver, knowledge, key, guess.cell))
        });
        self.met.push((key, estimate));
        Some(estimate)
    }
}

/// Whatever `value` is, the mean of this is the chance of surviving times the mean of `after`.
fn charge(risk: f64, value: f64, after: Option<f64>) -> f64 {
    (1.0 - risk) * value + after.map_or(0.0, |after| after - value)
}

/// Roughly the chance of winning after a guess that succeeds. An error here costs only noise.
fn rough_value(level: Level, knowledge: &Knowledge) -> f64 {
    let density = level.mines() as f64 / level.size().area() as f64 / 0.206;
    let hazard = density * density * density * density * density * (0.3 + 0.0008 * knowledge.undecided() as f64);
    1.0 / (1.0 + hazard + hazard * hazard / 2.0)
}
