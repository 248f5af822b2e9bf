//! How much better than expected a game went round each move.

use minefinder_board::Cell;
use minefinder_efficient::lab::FEATURES;

use crate::self_play::{Board, LEVEL, Sample, Turn};

/// How much a saving counts, by its distance in cells.
const CREDIT: [f32; 6] = [1.0, 1.0, 0.9, 0.6, 0.3, 0.1];
/// The clicks that a goal usually takes, and how far its price in the board's other games is trusted over that.
const PAR: f32 = 0.8;
const TRUST: f32 = 0.7;

/// A linear forecast of the savings, for clicks and for chords. Subtracting it takes noise out of them.
pub struct Critic {
    weights: [[f32; FEATURES + 1]; 2],
    variance: f32,
    /// The reward for entropy, in clicks. Without it the policy soon stops exploring, and so learning.
    curiosity: f32,
}

/// The clicks that each goal took: its share of its turn's, and of those just before that reached none.
fn prices(board: &Board, turns: &[Turn]) -> Vec<f32> {
    let (mut prices, mut owed) = (vec![0.0; board.goals.len()], 0);
    for turn in turns {
        owed += turn.clicks;
        turn.reached.iter().for_each(|&goal| prices[goal] = owed as f32 / turn.reached.len() as f32);
        owed *= usize::from(turn.reached.is_empty());
    }
    prices
}

impl Critic {
    pub fn new(curiosity: f32) -> Self {
        Self { weights: [[0.0; FEATURES + 1]; 2], variance: 0.0, curiosity }
    }

    /// The standard deviation of the latest advantages, in clicks.
    pub fn noise(&self) -> f32 {
        self.variance.sqrt()
    }

    /// Passes `note` each sample of some games on one board, with the slope of the savings along its score.
    pub fn judge(&mut self, board: &Board, games: &[Vec<Turn>], mut note: impl FnMut(&Sample, f32)) {
        let size = LEVEL.size();
        let all: Vec<Vec<f32>> = games.iter().map(|turns| prices(board, turns)).collect();
        for (turns, own) in games.iter().zip(&all) {
            let elsewhere =
                |goal: usize| (all.iter().map(|each| each[goal]).sum::<f32>() - own[goal]) / (all.len() - 1) as f32;
            let mut savings = vec![0.0; size.area()];
            for turn in turns.iter().rev() {
                let expected: f32 = turn.reached.iter().map(|&goal| PAR + TRUST * (elsewhere(goal) - PAR)).sum();
                let span = |at: u16, side: usize| at.saturating_sub(5)..(at + 6).min(side as u16);
                for y in span(turn.cell.y, size.height()) {
                    for x in span(turn.cell.x, size.width()) {
                        let credit = CREDIT[usize::from(x.abs_diff(turn.cell.x).max(y.abs_diff(turn.cell.y)))];
                        savings[size.index(Cell::new(x, y))] += credit * (expected - turn.clicks as f32);
                    }
                }
                let push = |sample: &Sample| {
                    let advantage = self.advantage(sample, savings[size.index(sample.candidate.cell)]);
                    sample.surprise * advantage - self.curiosity * sample.chance() * sample.chance().max(1e-6).ln()
                };
                let pushes: Vec<f32> = turn.samples.iter().map(push).collect();
                // Seen locally, every move gains by waiting. But one must be played, so the pushes have to sum to 0.
                let total: f32 = pushes.iter().sum();
                turn.samples.iter().zip(pushes).for_each(|(sample, push)| note(sample, push - sample.chance() * total));
            }
        }
    }

    fn advantage(&mut self, sample: &Sample, saving: f32) -> f32 {
        let weights = &mut self.weights[usize::from(sample.candidate.is_chord)];
        let inputs = || sample.features.iter().chain([&1.0]);
        let advantage = saving - inputs().zip(&*weights).map(|(input, weight)| input * weight).sum::<f32>();
        let rate = 3e-5 * sample.surprise.abs();
        weights.iter_mut().zip(inputs()).for_each(|(weight, input)| *weight += rate * advantage * input);
        self.variance += rate * (advantage * advantage - self.variance);
        advantage
    }
}
