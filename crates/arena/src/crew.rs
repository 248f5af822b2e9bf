use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::{Add, Range};
use std::sync::Mutex;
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

/// Puts the results of the threads back in the order of their games.
struct Queue<T, E, F> {
    next: u64,
    early: BTreeMap<u64, Result<T, E>>,
    tell: F,
    outcome: Result<(), E>,
}

impl<T, E, F: FnMut(u64, T) -> Result<(), E>> Queue<T, E, F> {
    fn push(&mut self, game: u64, result: Result<T, E>) {
        self.early.insert(game, result);
        while let (Ok(()), Some(result)) = (&self.outcome, self.early.remove(&self.next)) {
            self.outcome = result.and_then(|result| (self.tell)(self.next, result));
            self.next += 1;
        }
    }
}

impl Crew<'_> {
    /// Plays the games, each thread with a `Player` of its own, and gives `tell` each one's number and result in order.
    ///
    /// An error from either function stops the run, and that of the earliest game is returned.
    pub fn each<Player: Default, T: Send, E: Send>(
        self,
        deals: Deals,
        games: Range<u64>,
        play: impl Fn(&mut Player, u64) -> Result<T, E> + Sync,
        tell: impl FnMut(u64, T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        // Enough games that the threads seldom meet at the counter, and few enough that they finish together.
        let helping = (4000 / deals.level.size().area() as u64).max(1);
        let next = AtomicU64::new(games.start);
        let take = || {
            let after = |first: u64| first.saturating_add(helping).min(games.end);
            let first = next
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |first| (first < games.end).then(|| after(first)));
            first.ok().map(|first| first..after(first))
        };
        let queue = Mutex::new(Queue { next: games.start, early: BTreeMap::new(), tell, outcome: Ok(()) });
        let work = || {
            let (mut player, mut results) = (Player::default(), Vec::new());
            while let Some(taken) = take() {
                let all_played = taken.clone().all(|game| {
                    results.push(play(&mut player, game));
                    results.last().is_some_and(Result::is_ok)
                });
                let Ok(mut queue) = queue.lock() else { break };
                taken.clone().zip(results.drain(..)).for_each(|(game, result)| queue.push(game, result));
                if !all_played || queue.outcome.is_err() || !(self.proceed)(taken.end - taken.start) {
                    next.store(games.end, Ordering::Relaxed);
                }
            }
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..self.threads).map_while(spawn).collect();
            work();
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
        queue.into_inner().expect("a panic has been passed on").outcome
    }

    /// Adds up `play` over the games.
    pub(crate) fn sum<T>(self, deals: Deals, games: Range<u64>, play: impl Fn(&mut Solver, u64) -> T + Sync) -> T
    where
        T: Add<Output = T> + Copy + Default + Send,
    {
        let mut sum = T::default();
        let add = |_, result| {
            sum = sum + result;
            Ok::<(), Infallible>(())
        };
        let Ok(()) = self.each(deals, games, |solver, game| Ok(play(solver, game)), add);
        sum
    }
}
