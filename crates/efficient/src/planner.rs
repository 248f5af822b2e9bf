use minefinder_board::{Move, Position, Rules};
use minefinder_solver::{SolveError, Solver, Strength};

use crate::candidate::{Candidate, opening};
use crate::forecast::Forecast;
use crate::net::Policy;

/// A plan has a move for each so many cells of board, so that a large board is not counted again for every click.
const CELLS_A_MOVE: usize = 512;
/// Moves this far apart share no cell, no flag and no later chord.
const APART: u16 = 5;

/// What to click next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The clicks, in order. There are none if no closed cell can be safe.
    ///
    /// Only certain mines are flagged. [`Move::Unmark`] takes a flag off a cell that is to be opened.
    pub clicks: Vec<Move>,
    /// Whether the last click is a guess. It is then the only one that opens anything.
    pub guess: bool,
    /// The chance that the guess is a mine; 0 if there is no guess.
    pub risk: f64,
}

/// Chooses flags and chords so as to finish in few clicks. It keeps its buffers, so reuse one where speed matters.
#[derive(Debug, Default)]
pub struct Planner {
    solver: Solver,
    forecast: Forecast,
    scored: Vec<(f32, Candidate)>,
}

impl Planner {
    /// A planner that guesses with this strength.
    pub fn new(strength: Strength) -> Self {
        Self { solver: Solver::new(strength), ..Self::default() }
    }

    /// Its solver, for other questions.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// What to click next. A flag saves a click if the numbers prove it, but is never believed. The rules matter only
    /// for the first click.
    pub fn plan(&mut self, position: &Position, rules: Rules) -> Result<Plan, SolveError> {
        let odds = self.solver.probabilities(position)?;
        self.forecast.update(position, |cell| odds.get(cell).unwrap_or(0.0));
        let clicks = self.certain_clicks(position);
        if !clicks.is_empty() {
            return Ok(Plan { clicks, guess: false, risk: 0.0 });
        }
        let decision = self.solver.decide(position, rules)?;
        let clicks = decision.open.first().map_or_else(Vec::new, |&cell| opening(position, cell));
        Ok(Plan { clicks, guess: decision.guess, risk: decision.risk })
    }

    fn certain_clicks(&mut self, position: &Position) -> Vec<Move> {
        let Self { forecast, scored, .. } = self;
        scored.clear();
        forecast.score(position, Policy::shipped(), scored);
        // Only the better moves are taken together: the rest gain by waiting.
        let most = position.size().area().div_ceil(CELLS_A_MOVE).min(scored.len().div_ceil(16));
        let mut clicks = Vec::new();
        for _ in 0..most {
            let Some(&(_, best)) = scored.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            clicks.extend(forecast.step(position, best).clicks);
            scored.retain(|(_, c)| c.cell.x.abs_diff(best.cell.x).max(c.cell.y.abs_diff(best.cell.y)) >= APART);
        }
        clicks
    }
}
