//! The best of the certain moves.

use minefinder_board::{Cell, Move, Position};
use minefinder_solver::lab::widest;

use crate::candidate::Candidate;
use crate::forecast::Forecast;
use crate::net::Policy;

/// A click on a safe cell, or a chord with the flags that it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The clicks, in order. Only the last opens anything.
    pub clicks: Vec<Move>,
    /// The cells that it opens, in reading order, without the area behind a zero.
    pub opens: Vec<Cell>,
}

impl Step {
    /// The step that should leave the fewest clicks to make, unless no cell is safe.
    ///
    /// `risk` is the chance of a mine in a cell that is not open. Only a certain cell may have 0 or 1.
    pub fn best(position: &Position, risk: impl Fn(Cell) -> f64) -> Option<Self> {
        let (mut forecast, mut scored) = (Forecast::default(), Vec::new());
        forecast.update(position, risk);
        forecast.score(position, Policy::shipped(), &mut scored);
        let (_, best) = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(forecast.step(position, best))
    }
}

impl Forecast {
    /// Adds each certain move to `scored`, after its score.
    pub fn score(&self, position: &Position, policy: &Policy, scored: &mut Vec<(f32, Candidate)>) {
        scored.extend(self.candidates(position).map(|candidate| {
            let net = policy.net(candidate);
            let features = self.features(candidate);
            (
                widest(
                    true,
                    #[inline(always)]
                    || net.score(&net.units(&features)),
                ),
                candidate,
            )
        }));
    }
}

/// A click as the line protocol writes it: `open`, `flag` (on or off) or `chord`, then the column and the row.
pub fn spell(click: Move) -> (&'static str, u16, u16) {
    let button = match click {
        Move::Open(_) => "open",
        Move::Chord(_) => "chord",
        Move::Flag(_) | Move::Question(_) | Move::Unmark(_) => "flag",
    };
    (button, click.cell().x, click.cell().y)
}
