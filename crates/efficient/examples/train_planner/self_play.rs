//! Games played by a policy, with what it considered at each turn.

use minefinder_board::{Cell, Game, Layout, Level, Move, Rng, Rules, Status, Tile};
use minefinder_efficient::lab::{Candidate, Features, Forecast, HIDDEN, Policy};
use minefinder_solver::{SolveError, Solver};

pub const LEVEL: Level = Level::EXPERT;
/// A move less likely than this, beside the likeliest, is left out.
const NEGLIGIBLE: f32 = 0.004;

/// A move that was or might have been played.
pub struct Sample {
    pub candidate: Candidate,
    pub features: Features,
    pub units: [f32; HIDDEN],
    /// 1 if it was played, less its chance of that.
    pub surprise: f32,
}

impl Sample {
    /// The chance that it would be played.
    pub fn chance(&self) -> f32 {
        if self.surprise < 0.0 { -self.surprise } else { 1.0 - self.surprise }
    }
}

pub struct Turn {
    pub cell: Cell,
    pub clicks: usize,
    /// The board's goals that it reached, by their places.
    pub reached: Vec<usize>,
    pub samples: Vec<Sample>,
}

pub struct Board {
    layout: Layout,
    /// The cells that stand for the 3BV: each lone cell, and one zero of each opening.
    pub goals: Vec<Cell>,
}

impl Board {
    pub fn deal(rng: &mut Rng) -> Self {
        let layout = Layout::deal(LEVEL, Rules::Classic, Cell::new(0, 0), rng);
        let mut goals: Vec<Cell> = layout.size().cells().filter(|&cell| !layout.is_mine(cell)).collect();
        goals.sort_by_key(|&cell| layout.number(cell) > 0);
        let mut game = Game::from_layout(layout.clone());
        goals.retain(|&cell| game.play(Move::Open(cell)));
        Self { layout, goals }
    }

    pub fn efficiency(&self, turns: &[Turn]) -> f64 {
        self.goals.len() as f64 / turns.iter().map(|turn| turn.clicks).sum::<usize>() as f64
    }

    /// Plays to the win, exploring if there is an `rng`. Only won games count, so a guess is the safest safe cell.
    pub fn play(&self, policy: &Policy, mut rng: Option<&mut Rng>) -> Result<Vec<Turn>, SolveError> {
        let (mut game, mut left) = (Game::from_layout(self.layout.clone()), Vec::from_iter(0..self.goals.len()));
        let (mut solver, mut forecast) = (Solver::default(), Forecast::default());
        let (mut turns, mut moves) = (Vec::new(), Vec::new());
        while game.status() == Status::Playing {
            let (position, odds) = (game.position(), solver.probabilities(game.position())?);
            let risk = |cell: Cell| odds.get(cell).unwrap_or(0.0);
            forecast.update(position, risk);
            moves.clear();
            forecast.score(position, policy, &mut moves);
            let (samples, chosen) = choose(&moves, rng.as_mut().map(|rng| rng.unit() as f32));
            let sample = |(surprise, candidate): (f32, Candidate)| {
                let features = forecast.features(candidate);
                Sample { candidate, features, units: policy.net(candidate).units(&features), surprise }
            };
            let samples = samples.into_iter().map(sample).collect();
            let clicks = match chosen {
                Some(candidate) => forecast.step(position, candidate).clicks,
                None => {
                    let safe = position.iter().filter(|&(at, tile)| tile == Tile::Hidden && !self.layout.is_mine(at));
                    let safest = safe.map(|(cell, _)| cell).min_by(|&a, &b| risk(a).total_cmp(&risk(b)));
                    Vec::from_iter(safest.map(Move::Open))
                }
            };
            clicks.iter().for_each(|&click| _ = game.play(click));
            let reached = left.extract_if(.., |goal| !game.position()[self.goals[*goal]].is_closed()).collect();
            turns.push(Turn { cell: clicks[clicks.len() - 1].cell(), clicks: clicks.len(), reached, samples });
        }
        Ok(turns)
    }
}

/// Takes the best move or, with a `draw` from 0 to 1, one by chance. Gives also the surprise of each that had one.
fn choose(moves: &[(f32, Candidate)], draw: Option<f32>) -> (Vec<(f32, Candidate)>, Option<Candidate>) {
    let best = moves.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0));
    let (Some((top, _)), Some(mut left)) = (best, draw) else { return (Vec::new(), best.map(|(_, best)| best)) };
    let mut odds: Vec<_> = moves.iter().map(|&(score, candidate)| ((score - top).exp(), candidate)).collect();
    odds.retain(|&(weight, _)| weight > NEGLIGIBLE);
    let total: f32 = odds.iter().map(|(weight, _)| weight).sum();
    odds.iter_mut().for_each(|(weight, _)| *weight /= -total);
    let is_drawn = |(surprise, _): &(f32, Candidate)| {
        left += surprise;
        left < 0.0
    };
    let drawn = odds.iter().position(is_drawn).unwrap_or(0);
    odds[drawn].0 += 1.0;
    let chosen = odds[drawn].1;
    (odds, Some(chosen))
}
