use std::ops::{Add, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use minefinder_solver::Solver;

use crate::Deals;

/// The threads that play a run.
#[derive(Clone, Copy)]
pub struct Crew<'a> {
    /// How many.
    pub threads: usize,
    /// Told of each few games finished; false stops the run. The games played are then the first of the range.
    pub proceed: &'a (dyn Fn(u64) -> bool + Sync),
}

impl Default for Crew<'_> {
    /// A thread for each core, with nobody watching.
    fn default() -> Self {
        Self { threads: std::thread::available_parallelism().map_or(1, usize::from), proceed: &|_| true }
    }
}

impl Crew<'_> {
    /// Adds up `play` over the games.
    pub(crate) fn sum<T>(self, deals: Deals, games: Range<u64>, play: impl Fn(&mut Solver, u64) -> T + Sync) -> T
    where
        T: Add<Output = T> + Default + Send,
    {
        // Enough games that the threads seldom meet at the counter, and few enough that they finish together.
        let helping = (4000 / deals.level.size().area() as u64).max(1);
        let next = AtomicU64::new(games.start);
        let take = || {
            let after = |first: u64| first.saturating_add(helping).min(games.end);
            let first = next
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |first| (first < games.end).then(|| after(first)));
            first.ok().map(|first| first..after(first))
        };
        let work = || {
            let (mut solver, mut sum) = (Solver::default(), T::default());
            while let Some(taken) = take() {
                sum = taken.clone().fold(sum, |sum, game| sum + play(&mut solver, game));
                if !(self.proceed)(taken.end - taken.start) {
                    break;
                }
            }
            sum
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..self.threads).map_while(spawn).collect();
            let join = |helper: std::thread::ScopedJoinHandle<T>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            helpers.into_iter().map(join).fold(work(), T::add)
        })
    }
}
