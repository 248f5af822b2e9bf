//! Shares the effort between shortening a tour and raising the bound, and lets each help the other.
//!
//! Effort is counted work, not time, so a search takes the same course on every machine.

use super::clock::Clock;
use super::distances::Distances;
use super::improve::{Candidates, Improver, greedy_tour};
use super::proof::{Prover, Step};
use super::tour::Tour;

const NEAREST: usize = 8;
/// Past this many stops a linear programme gets nowhere in any time that people will wait.
const MOST_TO_PROVE: usize = 40_000;

pub(super) struct Solver {
    improver: Improver,
    prover: Option<Prover>,
    bound: u64,
    /// The prover's work at which its solution next guides a new tour.
    next_guide: u64,
}

impl Solver {
    /// Brings `best` to a local optimum. `None` if time runs out first.
    pub fn new(distances: &mut Distances, best: &mut Tour, clock: &Clock) -> Option<Solver> {
        distances.prepare();
        let stops = distances.len();
        let nearest = (0..stops as u32).map(|stop| (!clock.is_up()).then(|| distances.nearest(stop, NEAREST)));
        let nearest: Candidates = nearest.collect::<Option<_>>()?;
        // A stop has two legs, or one and a tie, and each leg has two stops.
        let least = |(stop, near): (u32, &Vec<(u32, u32)>)| {
            near[0].1 + if distances.tied(stop).is_some() { 0 } else { near[1].1 }
        };
        let bound = (0..).zip(&nearest).map(least).map(u64::from).sum::<u64>().div_ceil(2);

        let mut improver = Improver::new(nearest);
        improver.descend(best, distances, clock);
        improver.kick(best, distances, (stops as u64 * 200).min(2_000_000), bound + 1, clock);
        let prover = (stops <= MOST_TO_PROVE).then(|| Prover::new(&improver.candidates, best));
        Some(Solver { improver, prover, bound, next_guide: 0 })
    }

    /// No tour is shorter than this.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    pub fn advance(&mut self, distances: &mut Distances, best: &mut Tour, clock: &Clock) {
        let Some(prover) = &mut self.prover else {
            return self.improver.kick(best, distances, 100_000, self.bound + 1, clock);
        };
        let before = prover.work();
        let step = prover.step(distances, best, clock);
        self.bound = self.bound.max(prover.bound(best));
        let share = (prover.work() - before) / 100;
        self.improver.kick(best, distances, share, self.bound + 1, clock);

        if step == Step::Solved && prover.work() >= self.next_guide && self.bound < best.length() {
            let stops = distances.len();
            let work = self.improver.work;
            let legs = prover.preferences();
            self.improver.candidates = candidates_from(&legs, stops);
            let wishes: Vec<_> = legs.iter().map(|&(a, b, _)| (a, b)).collect();
            if let Some(mut tour) = greedy_tour(&wishes, distances, clock) {
                self.improver.descend(&mut tour, distances, clock);
                self.improver.kick(&mut tour, distances, 300 * stops as u64, self.bound + 1, clock);
                if tour.length() <= best.length() {
                    *best = tour;
                }
            }
            self.next_guide = prover.work() + (self.improver.work - work) * 100;
        }
    }
}

/// For each stop, its first few legs in the list that are not ties.
fn candidates_from(legs: &[(u32, u32, u32)], stops: usize) -> Candidates {
    let mut candidates = vec![Vec::new(); stops];
    for &(a, b, length) in legs.iter().filter(|leg| leg.2 > 0) {
        for (from, to) in [(a, b), (b, a)] {
            let list: &mut Vec<_> = &mut candidates[from as usize];
            list.extend((list.len() < 6).then_some((to, length)));
        }
    }
    candidates.iter_mut().for_each(|list| list.sort_by_key(|candidate| candidate.1));
    candidates
}
