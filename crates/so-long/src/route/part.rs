//! One block's share of the route, from a first tour to a proven one.

use super::area::Area;
use super::blocks::Block;
use super::clock::Clock;
use super::distances::Distances;
use super::exact;
use super::solver::Solver;
use super::stops::Stops;
use super::tour::Tour;
use super::walk::Walk;
use crate::map::Map;

/// Past this many stops the first tour stands, since improving it would take gigabytes.
const MOST_STOPS: usize = 1_000_000;

pub(super) struct Part {
    distances: Distances,
    best: Tour,
    bound: u64,
    solver: Option<Box<Solver>>,
}

impl Part {
    /// Adds all that is plain at once to `walk`, and returns what is left to search.
    pub fn new(map: &Map, block: &Block, walk: &mut Walk, clock: &Clock) -> Option<Part> {
        if let [cell] = *block.cells {
            walk.cross(block.head, cell as usize);
            if block.entry.is_none() {
                walk.cross(cell as usize, block.head);
            }
            return None;
        }
        let area = Area::new(map, block);
        let stops = Stops::new(&area, block, walk);
        let mut distances = Distances::new(area, stops);
        let best = distances.nearest_neighbour_tour();
        // With three stops there is only one tour. Otherwise, at least a move for each leg that is not a tie.
        let bound =
            if distances.len() <= 3 { best.length() } else { best.edges().filter(|edge| edge.2 > 0).count() as u64 };
        let mut part = Part { distances, best, bound, solver: None };
        if part.distances.len() <= exact::MOST_STOPS && part.lower_bound() < part.moves() && !clock.is_up() {
            part.distances.prepare();
            if let Some(tour) = exact::shortest(&mut part.distances, clock) {
                (part.bound, part.best) = (tour.length(), tour);
            }
        }
        if part.lower_bound() < part.moves() {
            return Some(part);
        }
        part.finish(walk);
        None
    }

    pub fn moves(&self) -> usize {
        self.best.length() as usize
    }

    /// Every move changes the colour of a chessboard, so all tours are as odd or even as the best one.
    pub fn lower_bound(&self) -> usize {
        self.moves() - self.moves().saturating_sub(self.bound as usize) / 2 * 2
    }

    /// Whether more time could change anything.
    pub fn is_settled(&self) -> bool {
        self.lower_bound() == self.moves() || self.distances.len() > MOST_STOPS
    }

    /// Searches for a moment.
    pub fn advance(&mut self, clock: &Clock) {
        match &mut self.solver {
            Some(solver) => solver.advance(&mut self.distances, &mut self.best, clock),
            None => self.solver = Solver::new(&mut self.distances, &mut self.best, clock).map(Box::new),
        }
        self.bound = self.bound.max(self.solver.as_ref().map_or(0, |solver| solver.bound()));
    }

    pub fn finish(mut self, walk: &mut Walk) {
        self.distances.trace(&self.best, walk);
    }
}
