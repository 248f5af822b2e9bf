//! Chained Lin-Kernighan: kick the tour, repair it by local moves, and keep the result unless it is longer.
//! What no local move finds comes from crossing tours ([`breed`]).

mod breed;
mod chain;
mod cross;
mod greedy;

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};

use super::Random;
use super::clock::Clock;
use super::distances::{Distances, Leg};
use super::tour::{Reversal, Tour};
pub(super) use breed::Population;
use chain::Chain;
pub(super) use greedy::greedy_tour;

/// How far chance may shift a leg's rank, in moves. With less, fresh tours are too alike to breed well.
const BLUR: f64 = 2.0;

/// For each stop, the stops to which new legs are tried, with their distances, nearest first.
pub(super) type Candidates = Vec<Vec<(u32, u32)>>;

pub(super) struct Improver {
    pub candidates: Candidates,
    random: Random,
    /// The stops whose legs have changed since a chain was last tried from them.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    journal: Vec<Reversal>,
    /// Effort so far, in links tried.
    pub work: u64,
}

impl Improver {
    pub fn new(candidates: Candidates) -> Improver {
        let queued = vec![false; candidates.len()];
        Improver {
            candidates,
            random: Random::seed_from_u64(42),
            queue: VecDeque::new(),
            queued,
            journal: Vec::new(),
            work: 0,
        }
    }

    /// Shortens `tour` until no chain does.
    pub fn descend(&mut self, tour: &mut Tour, distances: &mut Distances, clock: &Clock) {
        self.wake(tour.order());
        self.repair(tour, distances, clock);
    }

    /// A local optimum made mostly of the legs that rank first, and different each time.
    pub fn fresh_tour(&mut self, ranked: &[(f64, Leg)], distances: &mut Distances, clock: &Clock) -> Option<Tour> {
        let blurred = |&(rank, leg): &(f64, Leg)| (rank + BLUR * self.random.random::<f64>(), leg.a, leg.b);
        let mut wishes: Vec<_> = ranked.iter().map(blurred).collect();
        wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.work += wishes.len() as u64;
        let mut tour = greedy_tour(wishes.into_iter().map(|(_, a, b)| (a, b)), distances, clock)?;
        self.descend(&mut tour, distances, clock);
        Some(tour)
    }

    /// Kicks and repairs `tour` for about `work`, or until it is no longer than `goal`.
    pub fn kick(&mut self, tour: &mut Tour, distances: &mut Distances, work: u64, goal: u64, clock: &Clock) {
        let end = self.work + work;
        while self.work < end && tour.length() > goal && !clock.is_up() {
            let (length, toil) = (tour.length(), distances.toil());
            self.journal.clear();
            self.work += 10;
            self.double_bridge(tour, distances);
            self.repair(tour, distances, clock);
            self.charge(distances.toil() - toil);
            if tour.length() > length {
                for &reversal in self.journal.iter().rev() {
                    tour.reverse(reversal);
                }
            }
        }
    }

    /// Counts cells searched for distances as work; on a vast map they are most of it.
    pub fn charge(&mut self, cells: usize) {
        self.work += cells as u64 / 30;
    }

    fn wake(&mut self, stops: &[u32]) {
        for &stop in stops {
            if !std::mem::replace(&mut self.queued[stop as usize], true) {
                self.queue.push_back(stop);
            }
        }
    }

    fn repair(&mut self, tour: &mut Tour, distances: &mut Distances, clock: &Clock) {
        while let Some(anchor) = self.queue.pop_front() {
            self.queued[anchor as usize] = false;
            if (self.queue.len() % 64 == 63 || distances.has_toiled()) && clock.is_up() {
                return;
            }
            for forward in [true, false] {
                let mut chain = Chain::new(tour, &self.candidates, distances, anchor, forward);
                let found = chain.search().map(|(links, closing)| (links.to_vec(), closing));
                self.work += chain.work;
                let Some((links, closing)) = found else { continue };
                let mut loose = tour.beside(anchor, forward).0;
                for link in links {
                    // Until the last link, the closing leg's length is a placeholder.
                    let stops = [anchor, loose, link.freed, link.joined];
                    self.journal.push(tour.exchange(stops, closing, link.added));
                    self.wake(&stops);
                    loose = link.freed;
                }
                break;
            }
        }
    }

    /// Cuts four legs near each other and swaps the pieces round, which no chain can undo in one go.
    fn double_bridge(&mut self, tour: &mut Tour, distances: &mut Distances) {
        let mut stop = self.promising_stop(tour);
        let stride = self.random.random_range(1..=12u32);
        let mut cuts = [0; 4];
        for found in 0..4 {
            let fresh = (0..20).find_map(|_| {
                let (before, leg) = (tour.beside(stop, false).0, tour.beside(stop, true).1);
                let cut = if leg == 0 { before } else { stop };
                for _ in 0..stride {
                    stop = self.wander(tour, stop);
                }
                (!cuts[..found].contains(&cut)).then_some(cut)
            });
            let Some(cut) = fresh else { return };
            cuts[found] = cut;
        }
        cuts.sort_unstable_by_key(|&stop| tour.position(stop));
        let [a, b, c, d] = cuts;
        let [a2, b2, c2, d2] = cuts.map(|stop| tour.beside(stop, true).0);
        let [ac, db, ca, bd] = [(a, c2), (d, b2), (c, a2), (b, d2)].map(|(from, to)| distances.leg(from, to));
        self.journal.push(tour.exchange([a, a2, d, d2], 1, 1));
        self.journal.push(tour.exchange([a, d, c2, c], ac, 1));
        self.journal.push(tour.exchange([d, c, b2, b], db, 1));
        self.journal.push(tour.exchange([c, b, a2, d2], ca, bd));
        self.wake(&[a, a2, b, b2, c, c2, d, d2]);
    }

    /// Of a few random stops, the one whose leg most exceeds its shortest possible.
    fn promising_stop(&mut self, tour: &Tour) -> u32 {
        let count = self.candidates.len() as u32;
        let excess = |&stop: &u32| {
            tour.beside(stop, true).1.saturating_sub(self.candidates[stop as usize].first().map_or(0, |near| near.1))
        };
        (0..1 + count / 500).take(16).map(|_| self.random.random_range(0..count)).max_by_key(excess).unwrap_or(0)
    }

    fn wander(&mut self, tour: &Tour, stop: u32) -> u32 {
        let near = &self.candidates[stop as usize];
        let choice = self.random.random_range(0..near.len() as u32 + 2) as usize;
        near.get(choice).map_or_else(|| tour.beside(stop, choice == near.len()).0, |candidate| candidate.0)
    }
}
