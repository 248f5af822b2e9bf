//! A game's clock.

use std::time::{Duration, Instant};

/// A point in time: an [`Instant`], or where there is none, as in a browser, the [`Duration`] since any fixed start.
pub trait Moment: Copy {
    /// The time from `earlier`, or none if that is later.
    fn since(self, earlier: Self) -> Duration;

    /// This moment, moved on past the work done since, if that can be known.
    fn refreshed(self) -> Self {
        self
    }
}

impl Moment for Instant {
    fn since(self, earlier: Self) -> Duration {
        self.saturating_duration_since(earlier)
    }

    fn refreshed(self) -> Self {
        self.max(Instant::now())
    }
}

impl Moment for Duration {
    fn since(self, earlier: Self) -> Duration {
        self.saturating_sub(earlier)
    }
}

/// Runs between a game's moves, but not while it is paused.
#[derive(Clone, Copy, Debug)]
pub struct Clock<T> {
    pub(crate) banked: Duration,
    since: Option<T>,
}

impl<T: Moment> Clock<T> {
    pub(crate) fn stopped_at(banked: Duration) -> Self {
        Self { banked, since: None }
    }

    /// The time that the game has taken.
    pub fn read(self, now: T) -> Duration {
        self.banked.saturating_add(self.since.map_or(Duration::ZERO, |since| now.since(since)))
    }

    /// How soon its whole seconds change, if it is running.
    pub fn next_tick(self, now: T) -> Option<Duration> {
        self.since.map(|_| Duration::from_secs(1) - Duration::from_nanos(self.read(now).subsec_nanos().into()))
    }

    pub(crate) fn set_running(&mut self, running: bool, now: T) {
        *self = Self { banked: self.read(now), since: running.then_some(now) };
    }
}
