//! When to stop searching.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(super) struct Clock<'a> {
    started: Instant,
    limit: Option<Duration>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Option<Duration>, stop: Option<&'a AtomicBool>) -> Clock<'a> {
        Clock { started: Instant::now(), limit, stop }
    }

    /// Called once the first route is found: tracing the last one takes about as long. A little more is kept for
    /// the step in hand.
    pub fn reserve_for_finish(&mut self) {
        self.limit = self.limit.map(|limit| limit.saturating_sub(self.started.elapsed() + limit / 50));
    }

    pub fn is_up(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }
}
