//! Games played in the efficient style, and the clicks that they take.

use std::ops::Add;

use minefinder_board::{Game, Move, Status};
use minefinder_efficient::Planner;
use minefinder_generate::three_bv;
use serde::{Deserialize, Serialize};

use crate::deals::scramble;
use crate::{Deals, Tally, Z95};

/// A game's efficiency is rounded to a whole number of these parts, so that a split run adds up exactly.
const PARTS: f64 = 10_000.0;

/// The 3BV for each click, over the games that were won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Efficiency {
    wins: u64,
    sum: u64,
    squares: u64,
}

impl Efficiency {
    /// The mean, unless no game was won.
    pub fn mean(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.sum as f64 / self.wins as f64 / PARTS)
    }

    /// Half the width of the mean's 95% interval, if there are wins enough to have one.
    pub fn margin95(&self) -> Option<f64> {
        let (wins, mean) = (self.wins as f64, self.mean().filter(|_| self.wins > 1)?);
        let variance = self.squares as f64 / wins / (PARTS * PARTS) - mean * mean;
        Some(Z95 * (variance.max(0.0) / (wins - 1.0)).sqrt())
    }
}

impl Add for Efficiency {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins.saturating_add(other.wins),
            sum: self.sum.saturating_add(other.sum),
            squares: self.squares.saturating_add(other.squares),
        }
    }
}

/// The sums, with the figures that follow from them.
#[derive(Serialize, Deserialize)]
struct Written {
    efficiency: Option<f64>,
    efficiency_margin95: Option<f64>,
    efficiency_sums: [u64; 3],
}

impl From<Efficiency> for Written {
    fn from(whole @ Efficiency { wins, sum, squares }: Efficiency) -> Self {
        Self { efficiency: whole.mean(), efficiency_margin95: whole.margin95(), efficiency_sums: [wins, sum, squares] }
    }
}

impl From<Written> for Efficiency {
    fn from(Written { efficiency_sums: [wins, sum, squares], .. }: Written) -> Self {
        Self { wins, sum, squares }
    }
}

/// Plays one game in the efficient style. Each open, flag and chord is a click, the first one included.
///
/// # Panics
/// If the planner calls a mine safe.
pub fn play_efficiently(planner: &mut Planner, deals: Deals, number: u64) -> (Tally, Efficiency) {
    // The deal waits for the first click, so this game's own seed is never used.
    let (mut game, mut tally, mut clicks) = (Game::new(deals.level, deals.rules, 0), Tally::default(), 0);
    while game.status() == Status::Playing {
        let plan = planner.plan(game.position(), deals.rules).expect("a dealt game is possible");
        let first = plan.clicks.first().copied().map(Move::cell).expect("a game that is on has a move");
        if game.layout().is_none() {
            let (layout, mut rng) = deals.layout(number, first);
            game.deal(layout);
            tally = Tally { games: 1, signature: rng.next_u64(), ..tally };
        } else if plan.guess {
            tally = Tally { guesses: tally.guesses + 1, signature: scramble(tally.signature, first), ..tally };
        }
        for &click in &plan.clicks {
            clicks += u32::from(game.status() == Status::Playing);
            game.play(click);
        }
        assert!(plan.guess || game.status() != Status::Lost, "{plan:?} was called certain and opened a mine");
    }
    let Some(layout) = game.layout().filter(|_| game.status() == Status::Won) else {
        return (tally, Efficiency::default());
    };
    let parts = (PARTS * f64::from(three_bv(layout)) / f64::from(clicks)).round() as u64;
    (Tally { wins: 1, ..tally }, Efficiency { wins: 1, sum: parts, squares: parts * parts })
}
