//! Shares the effort between shortening a tour and raising the bound, and lets each help the other.
//!
//! Effort is counted work, not time, so a search takes the same course on every machine.

use super::clock::Clock;
use super::distances::{Distances, Leg};
use super::improve::{Candidates, Improver, Population};
use super::proof::{Prover, Step};
use super::tour::Tour;

const NEAREST: usize = 8;
const CANDIDATES: usize = 6;
/// The work spent on the first tour before the proof starts.
const KICKS_PER_STOP: u64 = 200;
const MOST_FIRST_KICKS: u64 = 300_000;
/// This rate of exchange gives the prover a little over half of the time.
const PROOF_WORK_PER_LINK: u64 = 35;
const FEWEST_FOUNDERS: usize = 16;
const MOST_FOUNDERS: usize = 256;
/// Past this many stops a linear programme gets nowhere in any time that people will wait.
const MOST_TO_PROVE: usize = 40_000;
/// Past this many stops a population is too slow to overtake one tour that is kicked.
const MOST_TO_BREED: usize = 12_000;

pub(super) struct Solver {
    improver: Improver,
    prover: Option<Prover>,
    bound: u64,
    /// The legs as the prover last ranked them; new tours are made of the first.
    ranked: Vec<(f64, Leg)>,
    population: Population,
    /// How many tours the population starts with. Each has more than the one before.
    founders: usize,
    /// The improver's work up to which it is its turn.
    allowance: u64,
    /// Divides the improver's share. It grows while the best tour stands, for then only the proof is likely missing.
    idleness: u64,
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
        improver.kick(best, distances, (stops as u64 * KICKS_PER_STOP).min(MOST_FIRST_KICKS), bound + 1, clock);
        let prover = (stops <= MOST_TO_PROVE).then(|| Prover::new(&improver.candidates, best));
        let (ranked, population, allowance) = (Vec::new(), Population::default(), improver.work);
        Some(Solver { improver, prover, bound, ranked, population, founders: FEWEST_FOUNDERS, idleness: 1, allowance })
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
        if prover.step(distances, best, clock) == Step::Solved {
            self.ranked = prover.preferences();
            self.improver.candidates = candidates_from(&self.ranked, distances.len());
        }
        self.bound = self.bound.max(prover.bound(best));
        let share = (prover.work() - before) / (PROOF_WORK_PER_LINK * self.idleness);
        let can_breed = !self.ranked.is_empty() && distances.len() <= MOST_TO_BREED;
        self.allowance += share;
        self.improver.kick(best, distances, if can_breed { share / 8 } else { share }, self.bound + 1, clock);
        while can_breed && self.improver.work < self.allowance && best.length() > self.bound + 1 && !clock.is_up() {
            let (length, toil) = (best.length(), distances.toil());
            self.evolve(distances, best, clock);
            self.improver.charge(distances.toil() - toil);
            if best.length() < length {
                self.idleness = 1;
            }
        }
    }

    /// Adds a founder to the population, or breeds once.
    fn evolve(&mut self, distances: &mut Distances, best: &mut Tour, clock: &Clock) {
        let Solver { improver, population, founders, .. } = self;
        if population.len() < *founders {
            let Some(tour) = improver.fresh_tour(&self.ranked, distances, clock) else { return };
            if tour.length() < best.length() {
                best.clone_from(&tour);
            }
            population.add(tour);
        } else if !population.is_spent() {
            if let Some(tour) = population.breed(improver, distances).filter(|tour| tour.length() < best.length()) {
                best.clone_from(tour);
            }
        } else if population.len() == *founders {
            // The best tour joins last, or it would take over before the others had found anything of their own.
            population.add(best.clone());
            self.idleness = (self.idleness + 1).min(4);
        } else {
            (*population, *founders) = (Population::default(), (2 * *founders).min(MOST_FOUNDERS));
        }
    }
}

/// For each stop, its first few legs in the list that are not ties.
fn candidates_from(ranked: &[(f64, Leg)], stops: usize) -> Candidates {
    let mut candidates = vec![Vec::new(); stops];
    for &(_, Leg { a, b, length }) in ranked.iter().filter(|(_, leg)| leg.length > 0) {
        for (from, to) in [(a, b), (b, a)] {
            let list: &mut Vec<_> = &mut candidates[from as usize];
            list.extend((list.len() < CANDIDATES).then_some((to, length)));
        }
    }
    candidates.iter_mut().for_each(|list| list.sort_by_key(|candidate| candidate.1));
    candidates
}
