//! Branch and cut: proves that no tour is shorter than the best one known, or finds one that is.
//!
//! The [`relaxation`] allows fractions of legs. Cuts ([`separate`]) rule out its solutions that are not tours; when
//! they no longer help, the problem is split ([`branch`]). Every bound is certified by [`duals`].

mod branch;
mod combs;
mod cut;
mod duals;
mod flow;
mod graph;
mod relaxation;
mod separate;
mod subtours;
mod tighten;

use rand::SeedableRng;

use super::Random;
use super::clock::Clock;
use super::distances::{Distances, Leg};
use super::improve::{Candidates, greedy_tour};
use super::lp::Outcome;
use super::tour::Tour;
use branch::Choice;
use duals::{Duals, Eligible, Scope};
use relaxation::Relaxation;

/// Far more than the rounding error in a bound's sum.
const SAFETY: f64 = 1e-4;

/// The tours that obey some choices.
#[derive(Default)]
struct Node {
    choices: Vec<Choice>,
    /// None of them that beats the best tour is shorter than this.
    bound: f64,
    /// The objective after each round of cuts.
    history: Vec<f64>,
}

pub(super) struct Prover {
    relaxation: Relaxation,
    /// The node in hand; `None` once the proof is complete.
    node: Option<Node>,
    waiting: Vec<Node>,
    /// The latest prices that hold for all tours, and their bound.
    root: Option<(Duals, f64)>,
    eligible: Option<Eligible>,
    /// The room between bound and best tour when `eligible` was last sought.
    room: f64,
    /// The work at which to price the legs again.
    next_pricing: u64,
    /// How far past its target the objective must be before a node is worth certifying.
    margin: f64,
    random: Random,
}

/// What a step of the proof did.
#[derive(PartialEq)]
pub(super) enum Step {
    Busy,
    /// The relaxation holds a solution without subtours, which is a good guide to a tour.
    Solved,
}

impl Prover {
    pub fn new(nearest: &Candidates, best: &Tour) -> Prover {
        let near = (0..).zip(nearest).flat_map(|(a, list)| list.iter().take(5).map(move |&(b, length)| (a, b, length)));
        let mut legs: Vec<Leg> =
            near.chain(best.edges()).map(|(a, b, length)| Leg { a: a.min(b), b: a.max(b), length }).collect();
        legs.sort_unstable_by_key(|leg| (leg.a, leg.b));
        legs.dedup_by_key(|leg| (leg.a, leg.b));
        let mut random = Random::seed_from_u64(42);
        let mut relaxation = Relaxation::new(nearest.len());
        relaxation.add_legs(&legs, |leg| best.joins(leg.a, leg.b), &mut random);
        Prover {
            relaxation,
            node: Some(Node::default()),
            waiting: Vec::new(),
            root: None,
            eligible: None,
            room: f64::MAX,
            next_pricing: 0,
            margin: 2.0 * SAFETY,
            random,
        }
    }

    /// No tour is shorter than this.
    pub fn bound(&self, best: &Tour) -> u64 {
        self.node.iter().chain(&self.waiting).map(|node| round_up(node.bound, best)).min().unwrap_or(best.length())
    }

    pub fn work(&self) -> u64 {
        self.relaxation.lp.work
    }

    /// The legs in play with their ranks, in order: those that the solution uses most first, then by reduced cost.
    pub fn preferences(&self) -> Vec<(f64, Leg)> {
        let lp = &self.relaxation.lp;
        let rank = |column: usize| lp.reduced_cost(column).max(0.0) - lp.value(column);
        let mut ranked: Vec<_> =
            self.relaxation.legs().iter().enumerate().map(|(column, &leg)| (rank(column), leg)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    /// Solves the relaxation once, then prices, cuts, splits or closes the node in hand.
    pub fn step(&mut self, distances: &mut Distances, best: &mut Tour, clock: &Clock) -> Step {
        let Some(mut node) = self.node.take() else {
            return Step::Busy;
        };
        let (step, is_open) = self.work_on(&mut node, distances, best, clock);
        if is_open && round_up(node.bound, best) < best.length() {
            self.node = Some(node);
        } else {
            self.enter_next_node(best);
        }
        step
    }

    fn work_on(&mut self, node: &mut Node, distances: &mut Distances, best: &mut Tour, clock: &Clock) -> (Step, bool) {
        // A shorter tour is shorter by at least 2.
        let cutoff = best.length() as f64 - 2.0 + self.margin;
        let mut outcomes = (0..40).take_while(|_| !clock.is_up()).map(|_| self.relaxation.lp.solve(cutoff, 25));
        let Some(outcome) = outcomes.find(|&outcome| outcome != Outcome::Paused) else { return (Step::Busy, true) };
        let mut is_priced = false;
        if outcome == Outcome::Cutoff || self.work() >= self.next_pricing {
            if self.price(node, distances, best, clock) {
                return (Step::Busy, true);
            }
            if outcome == Outcome::Cutoff {
                self.margin *= 2.0;
                return (Step::Busy, true);
            }
            is_priced = true;
        }

        let support = self.relaxation.support();
        let objective = self.relaxation.lp.objective();
        let is_whole = support.edges.len() == support.len();
        self.relaxation.retire_cuts();
        let subtours = separate::add_subtours(&mut self.relaxation, &support);
        let mut added = subtours;
        if subtours <= support.len() / 50 {
            node.history.push(objective);
            // Cutting has stalled if that many rounds have not closed that share of the gap.
            let (patience, share) = if node.choices.is_empty() { (10, 0.02) } else { (3, 0.1) };
            let stalled = node
                .history
                .iter()
                .rev()
                .nth(patience)
                .is_some_and(|old| objective - old < share * (cutoff - objective));
            if !stalled && !is_whole {
                added += separate::add_from_pool(&mut self.relaxation, &support);
                added += separate::add_combs(&mut self.relaxation, &support, &mut self.random, clock);
            }
        }
        if added > 0 || clock.is_up() {
            return (if subtours <= support.len() / 50 { Step::Solved } else { Step::Busy }, true);
        }
        if is_whole {
            let legs = support.edges.iter().map(|&(a, b, _)| (a, b));
            if let Some(tour) = greedy_tour(legs, distances, clock).filter(|tour| tour.length() < best.length()) {
                *best = tour;
            }
            return (Step::Busy, true);
        }
        if !is_priced && self.price(node, distances, best, clock) {
            return (Step::Solved, true);
        }
        self.narrow(distances, best, clock);
        let Some(halves) = branch::split(&mut self.relaxation, &support, cutoff, clock) else {
            return (Step::Busy, true);
        };
        for choice in halves {
            let choices = node.choices.iter().cloned().chain([choice]).collect();
            self.waiting.push(Node { choices, bound: node.bound, history: Vec::new() });
        }
        (Step::Solved, false)
    }

    /// Certifies the node's bound over all legs, and brings in those that would lower it.
    /// Returns false if the solution stands and the node is still open.
    fn price(&mut self, node: &mut Node, distances: &mut Distances, best: &Tour, clock: &Clock) -> bool {
        let duals = self.relaxation.duals();
        let scope = Scope { distances, eligible: self.eligible.as_ref(), tour: best, clock };
        let Some((bound, mut negative)) = duals.bound(scope) else {
            return true;
        };
        let stops = distances.len() as u64;
        let effort = self.eligible.as_ref().map_or(stops * stops / 2, |_| 50 * stops);
        self.next_pricing = self.work() + 5 * effort;
        node.bound = node.bound.max(bound);
        if node.choices.is_empty() && self.root.as_ref().is_none_or(|root| bound > root.1) {
            self.root = Some((duals, bound));
        }
        if round_up(node.bound, best) >= best.length() {
            return true;
        }
        let objective = self.relaxation.lp.objective();
        negative.retain(|(_, leg)| !self.relaxation.has_leg(leg));
        if negative.is_empty() || (objective - bound < 0.02 && round_up(objective, best) <= round_up(bound, best)) {
            return false;
        }
        negative.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut uses = vec![0; stops as usize];
        let mut legs = Vec::new();
        for (_, leg) in negative {
            if uses[leg.a as usize].max(uses[leg.b as usize]) < 4 {
                uses[leg.a as usize] += 1;
                uses[leg.b as usize] += 1;
                legs.push(leg);
            }
        }
        if self.relaxation.legs().len() as u64 > 5 * stops {
            let far = 0.5 * best.length() as f64 / stops as f64;
            self.relaxation.drop_legs(|leg, reduced| reduced > far && !best.joins(leg.a, leg.b));
        }
        self.relaxation.add_legs(&legs, |leg| best.joins(leg.a, leg.b), &mut self.random);
        true
    }

    /// Rules out for good the legs that the root's prices show to be in no shorter tour.
    fn narrow(&mut self, distances: &mut Distances, best: &Tour, clock: &Clock) {
        let Some((duals, bound)) = &self.root else {
            return;
        };
        let room = best.length() as f64 - 2.0 - bound + SAFETY;
        if room > 0.9 * self.room {
            return;
        }
        self.room = room;
        let most = 60 * distances.len();
        let scope = Scope { distances, eligible: self.eligible.as_ref(), tour: best, clock };
        if let Some(eligible) = duals.legs_within(scope, room, most) {
            self.relaxation.drop_legs(|leg, _| eligible[leg.a as usize].iter().all(|&(b, _)| b != leg.b));
            self.eligible = Some(eligible);
        }
    }

    /// Takes up the newest of the nodes that hold the overall bound down.
    fn enter_next_node(&mut self, best: &Tour) {
        self.waiting.retain(|node| round_up(node.bound, best) < best.length());
        let next = (0..self.waiting.len()).rev().min_by_key(|&at| round_up(self.waiting[at].bound, best));
        self.node = next.map(|at| self.waiting.remove(at));
        self.relaxation.release_rows();
        for choice in self.node.iter().flat_map(|node| &node.choices) {
            let row = self.relaxation.row_of(&choice.cut);
            let ((low, high), (old_low, old_high)) = (choice.bounds(), self.relaxation.lp.row_bounds(row));
            self.relaxation.lp.set_row_bounds(row, (low.max(old_low), high.min(old_high)));
        }
        self.margin = 2.0 * SAFETY;
    }
}

/// The least length from `bound` up that a tour can have, at most that of `best`: all tours share its parity.
fn round_up(bound: f64, best: &Tour) -> u64 {
    let whole = (bound - SAFETY).ceil().max(0.0) as u64;
    best.length() - best.length().saturating_sub(whole) / 2 * 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::area::Area;
    use crate::route::blocks;
    use crate::route::solver::Solver;
    use crate::route::stops::Stops;
    use crate::route::walk::Walk;

    /// Local search nearly always finds the optimum first, which would hide a bound that is too high. Here the prover
    /// starts from a poor tour, so such a bound would make it stop at a longer one than local search finds.
    #[test]
    fn the_prover_alone_finds_the_shortest_tour() {
        let clock = Clock::start(None, None);
        let mut branched = 0;
        for seed in 0..60 {
            let text = crate::generate(crate::TERRAINS[seed % 4], (31, 21), 25 + seed, seed as u64);
            let map = crate::check(text.as_bytes(), Default::default()).map.unwrap();
            blocks::for_each(&map, |block| {
                if block.cells.len() < 100 {
                    return;
                }
                let area = Area::new(&map, &block);
                let stops = Stops::new(&area, &block, &mut Walk::new(&map));
                let distances = &mut Distances::new(area, stops);
                let mut alone = distances.nearest_neighbour_tour();
                let mut helped = alone.clone();
                let mut solver = Solver::new(distances, &mut helped, &clock).unwrap();
                while solver.bound() + 1 < helped.length() {
                    solver.advance(distances, &mut helped, &clock);
                }

                let nearest = (0..distances.len() as u32).map(|stop| distances.nearest(stop, 2)).collect();
                let mut prover = Prover::new(&nearest, &alone);
                while prover.bound(&alone) < alone.length() {
                    assert!(prover.bound(&alone) <= helped.length(), "{text}");
                    prover.step(distances, &mut alone, &clock);
                    branched += prover.waiting.len();
                }
                assert_eq!(alone.length(), helped.length(), "{text}");
            });
        }
        assert!(branched > 0);
    }
}
