//! The shortest route, with a proof.
//!
//! 1. [`blocks`] splits the map at every cell that a route cannot get round. The parts are independent.
//! 2. [`part`] turns each into a travelling salesman's round of its [`stops`].
//! 3. A few stops are solved by [`exact`]. More go to [`solver`], where [`improve`] shortens a tour while
//!    [`proof`] raises a bound, until the two meet.
//! 4. [`walk`] joins the parts' paths into one route.

mod area;
mod blocks;
mod clock;
mod distances;
mod exact;
mod groups;
mod improve;
mod lp;
mod part;
mod proof;
mod solver;
mod stops;
mod tour;
mod walk;

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::map::{Direction, Map};
use clock::Clock;
use part::Part;
use walk::Walk;

/// The generator behind every random choice. Its seed is fixed, so a search that ends by itself always repeats.
type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// A way to collect everything and leave. It takes no account of patrols.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The moves.
    pub steps: Vec<Direction>,
    /// No route has fewer moves than this.
    pub lower_bound: usize,
}

impl Route {
    /// Whether it is proven that no route is shorter.
    pub fn is_optimal(&self) -> bool {
        self.steps.len() == self.lower_bound
    }

    /// The moves in the letters `UDLR`.
    pub fn path(&self) -> String {
        self.steps.iter().map(|step| step.letter()).collect()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The length of the best route so far.
    pub moves: usize,
    /// No route has fewer moves than this.
    pub lower_bound: usize,
}

/// A search for the shortest route. It uses one thread, and unless limited runs until it has a proof.
#[must_use]
pub struct Search<'a> {
    map: &'a Map,
    time_limit: Option<Duration>,
    stop: Option<&'a AtomicBool>,
    on_progress: Box<dyn FnMut(Progress) + 'a>,
}

impl<'a> Search<'a> {
    /// A search from where the player stands on `map`.
    pub fn new(map: &'a Map) -> Search<'a> {
        Search { map, time_limit: None, stop: None, on_progress: Box::new(|_| {}) }
    }

    /// Settles for the best route so far after this long. A first route is always found, however short the limit.
    pub fn time_limit(self, limit: Duration) -> Search<'a> {
        Search { time_limit: Some(limit), ..self }
    }

    /// Settles for the best route so far once `flag` is raised.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Search<'a> {
        Search { stop: Some(flag), ..self }
    }

    /// Calls `report` whenever the route or the bound improves.
    pub fn on_progress(self, report: impl FnMut(Progress) + 'a) -> Search<'a> {
        Search { on_progress: Box::new(report), ..self }
    }

    /// Searches.
    pub fn run(mut self) -> Route {
        let mut clock = Clock::start(self.time_limit, self.stop);
        let mut walk = Walk::new(self.map);
        let mut open = VecDeque::new();
        // The sum over the parts; those that are settled are in `walk`.
        let mut total = Progress::default();
        blocks::for_each(self.map, |block| {
            let before = walk.moves();
            let part = Part::new(self.map, &block, &mut walk, &clock);
            total.moves += walk.moves() - before + part.as_ref().map_or(0, Part::moves);
            total.lower_bound += walk.moves() - before + part.as_ref().map_or(0, Part::lower_bound);
            open.extend(part);
        });
        (self.on_progress)(total);
        clock.reserve_for_finish();

        while let Some(mut part) = open.pop_front() {
            let before = total;
            total.moves -= part.moves();
            total.lower_bound -= part.lower_bound();
            if !part.is_settled() && !clock.is_up() {
                part.advance(&clock);
            }
            total.moves += part.moves();
            total.lower_bound += part.lower_bound();
            if total != before {
                (self.on_progress)(total);
            }
            if part.is_settled() || clock.is_up() {
                part.finish(&mut walk);
            } else {
                open.push_back(part);
            }
        }
        Route { steps: walk.into_steps(self.map), lower_bound: total.lower_bound }
    }
}
