//! Looks many clicks and guesses ahead, where the leading cells are close.
//!
//! Each leader is the root of a tree whose branches are the numbers that may show, with their exact chances. A leaf is
//! worth what the [`value`] network says. The leaf that weighs most is the next to be followed one [`step`] further,
//! and a leader that falls behind is dropped.

pub(crate) mod portrait;
pub(crate) mod step;
pub(crate) mod value;

use std::collections::BinaryHeap;

use self::step::{Fork, Step, Stepper};
use super::lanes::LANES;
use super::rank::Ranking;
use crate::count::Count;
use crate::field::Field;
use crate::settings::Settings;

/// The network has not been trained on larger boards than this, on which every step would cost more too.
const MOST_CELLS: usize = 1000;
/// Until more cells than this are decided, a search was measured to gain nothing.
const OPENING: usize = 8;
/// The most cells that are searched, and the share of the best score that they are within.
const MOST_ROOTS: usize = 8;
const ROOT_WINDOW: f32 = 0.035;
/// A root that is this share behind the leader is dropped. The share shrinks by `NARROWING` each round.
const FIRST_WINDOW: f32 = 0.018;
const NARROWING: f32 = 0.65;
/// A leaf with less chance than this is never followed.
const NEGLIGIBLE: f32 = 1e-5;

#[derive(Debug)]
struct Root {
    /// Its score by a probe, as a share of the best.
    prior: f32,
    /// Its chance of winning, by its tree.
    value: f32,
    is_live: bool,
}

/// A click that has been looked at: its position, its root, and the chance of getting there from that.
#[derive(Debug)]
struct Node {
    field: Field,
    fork: Fork,
    root: usize,
    reach: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    stepper: Stepper,
    roots: Vec<Root>,
    nodes: Vec<Node>,
    /// The bits of each leaf's weight, which order as the weight does, with its node and lane.
    leaves: BinaryHeap<(u32, usize, usize)>,
}

impl Search {
    /// Puts the best of the leaders of a probed `ranking` first.
    pub fn decide(&mut self, field: &Field, count: &Count, ranking: &mut Ranking, settings: &Settings) {
        let (best, cells) = (ranking.candidates[0].score, field.size.area());
        let leaders = ranking.candidates.iter().take(MOST_ROOTS);
        let leaders = leaders.take_while(|candidate| candidate.score >= best * (1.0 - ROOT_WINDOW)).count();
        let is_known_ground = cells <= MOST_CELLS && field.unseen.is_empty() && step::is_within_reach(count);
        if leaders < 2 || cells - field.undecided <= OPENING || !is_known_ground {
            return;
        }
        self.roots.clear();
        self.nodes.clear();
        self.leaves.clear();
        for (root, candidate) in ranking.candidates[..leaders].iter().enumerate() {
            let portrait = &mut self.stepper.portrait;
            let fork = step::fork(field, count, &mut ranking.probe, portrait, candidate.spot, settings, true);
            let Some(Some(fork)) = fork else { return };
            self.roots.push(Root { prior: candidate.score / best, value: fork.value(), is_live: true });
            self.add(Node { field: field.clone(), fork, root, reach: 1.0 });
        }
        // The probe's own model sees more of what matters late in a game than early.
        let left = field.undecided as f32 / cells as f32;
        let trust = 0.3 + 0.5 * left * left;
        let (mut steps, mut round) = (0, 0);
        let mut leader = self.review(round, trust);
        while steps < settings.steps && self.live() > 1 && !self.leaves.is_empty() {
            round += 1;
            for _ in 0..(self.live() << round).min(settings.steps - steps) {
                steps += usize::from(self.follow_a_leaf(settings));
            }
            leader = self.review(round, trust);
        }
        ranking.candidates.swap(0, leader);
    }

    fn live(&self) -> usize {
        self.roots.iter().filter(|root| root.is_live).count()
    }

    /// Drops the roots that are too far behind to catch up, and returns the leader.
    ///
    /// A root's score blends its tree's value with its prior. The tree's share grows with the rounds, up to `trust`.
    fn review(&mut self, round: usize, trust: f32) -> usize {
        let trust = trust * (round as f32 + 1.0) / (round as f32 + 1.6);
        let scale = self.roots[0].value.max(1e-9);
        let score = |root: &Root| trust * root.value / scale + (1.0 - trust) * root.prior;
        let live = self.roots.iter().map(score).enumerate().filter(|&(index, _)| self.roots[index].is_live);
        let (leader, best) = live.fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best });
        let window = (0..round).fold(FIRST_WINDOW, |window, _| window * NARROWING);
        self.roots.iter_mut().for_each(|root| root.is_live &= score(root) >= best - window);
        leader
    }

    fn add(&mut self, node: Node) {
        for lane in 0..LANES {
            let reach = node.reach * node.fork.safety * node.fork.chances.0[lane];
            if reach > NEGLIGIBLE {
                // The more safe cells a position has in hand, the less there is to be wrong about.
                let weight = reach / (4.0 + node.fork.telling.0[lane] * node.fork.telling.0[lane]);
                self.leaves.push((weight.to_bits(), self.nodes.len(), lane));
            }
        }
        self.nodes.push(node);
    }

    /// False if no live root has one.
    fn follow_a_leaf(&mut self, settings: &Settings) -> bool {
        let mut leaves = std::iter::from_fn(|| self.leaves.pop());
        let Some((_, node, lane)) = leaves.find(|&(_, node, _)| self.roots[self.nodes[node].root].is_live) else {
            return false;
        };
        let Node { ref field, fork, root, reach } = self.nodes[node];
        let (mut field, reach) = (field.clone(), reach * fork.safety * fork.chances.0[lane]);
        field.open(fork.spot, (lane as i8 - field.need[fork.spot]) as u8);
        let value = match self.stepper.step(&mut field, settings) {
            Some(Step::Solved(value)) => value,
            Some(Step::Fork(fork)) => {
                self.add(Node { field, fork, root, reach });
                fork.value()
            }
            None => return true,
        };
        self.roots[root].value += reach * (value - fork.values.0[lane]);
        true
    }
}
