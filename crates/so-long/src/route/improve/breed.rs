//! A population of tours that trade legs until none has anything to learn from another.

use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::Improver;
use super::cross::{Child, Mother, exchanges};
use crate::route::distances::Distances;
use crate::route::tour::Tour;

const CHILDREN_TRIED: usize = 20;
/// A population is spent once each tour has had this many turns without any being shortened.
const BARREN_ROUNDS: usize = 4;

#[derive(Default)]
pub(in crate::route) struct Population {
    tours: Vec<Tour>,
    /// How many of the tours have each leg.
    uses: FxHashMap<(u32, u32), i64>,
    /// The tour whose turn it is.
    turn: usize,
    /// The turns since a tour was last shortened.
    barren: usize,
}

impl Population {
    pub fn len(&self) -> usize {
        self.tours.len()
    }

    pub fn add(&mut self, tour: Tour) {
        tour.edges().for_each(|leg| *self.uses.entry(key(&leg)).or_default() += 1);
        self.tours.push(tour);
        self.barren = 0;
    }

    pub fn is_spent(&self) -> bool {
        self.barren > BARREN_ROUNDS * self.len()
    }

    /// Crosses the next tour with another. Returns it if a child has taken its place.
    pub fn breed(&mut self, improver: &mut Improver, distances: &mut Distances) -> Option<&Tour> {
        self.turn = (self.turn + 1) % self.len();
        if self.turn == 0 {
            self.tours.shuffle(&mut improver.random);
        }
        self.barren += 1;
        let (tour, father) = (&self.tours[self.turn], &self.tours[(self.turn + 1) % self.len()]);
        let mut exchanges = exchanges(tour, father, &mut improver.random);
        exchanges.shuffle(&mut improver.random);
        let mut mother = Mother::new(tour);
        let tried = exchanges.into_iter().take(CHILDREN_TRIED);
        let children = tried.filter_map(|child| mother.complete(child, &improver.candidates, distances));
        let best = children.map(|child| (self.merit(&child), child)).max_by(|a, b| a.0.total_cmp(&b.0));
        improver.work += (mother.work + 3 * tour.order().len() as u64) / 16 + 1;

        let (_, child) = best?;
        self.tours[self.turn] = mother.into_tour(&child);
        for (legs, change) in [(child.added, 1), (child.removed, -1)] {
            legs.iter().for_each(|leg| *self.uses.entry(key(leg)).or_default() += change);
        }
        self.barren = 0;
        Some(&self.tours[self.turn])
    }

    /// The gain for each step toward all tours being alike. Taking the largest gain would end the search too soon.
    fn merit(&self, child: &Child) -> f64 {
        let uses = |leg| self.uses.get(&key(leg)).copied().unwrap_or(0);
        let sameness: i64 = child.added.iter().zip(&child.removed).map(|(new, old)| uses(new) - (uses(old) - 1)).sum();
        child.gain as f64 / (sameness as f64).max(0.01)
    }
}

fn key(&(a, b, _): &(u32, u32, u32)) -> (u32, u32) {
    (a.min(b), a.max(b))
}
