//! GNOME's shell signals, with no detail, that its windows have changed. For a new window that comes before it is
//! drawn, and so is the only warning that is in time to hold back a click.

use std::time::{Duration, Instant};

/// From the signal until the window is in the frames.
const SHOWING_TIME: Duration = Duration::from_millis(700);
/// Signals that follow each other within `GAP` for longer than `LONGEST_RUN` are a title with a clock in it.
const GAP: Duration = Duration::from_millis(1200);
const LONGEST_RUN: Duration = Duration::from_secs(5);

/// The first and the last signal of the latest run.
#[derive(Default)]
pub(super) struct Openings(Option<(Instant, Instant)>);

impl Openings {
    pub fn note(&mut self, now: Instant) {
        self.0 = Some((self.0.filter(|&(_, last)| now < last + GAP).map_or(now, |(first, _)| first), now));
    }

    pub fn is_one_due(&self, now: Instant) -> bool {
        self.0.is_some_and(|(first, last)| now < last + SHOWING_TIME && last < first + LONGEST_RUN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticking_title_holds_clicks_back_only_for_a_while() {
        let (began, mut openings) = (Instant::now(), Openings::default());
        let holds = [0, 1, 2, 3, 4, 5, 6, 9].map(|second| {
            let now = began + Duration::from_secs(second);
            openings.note(now);
            assert!(!openings.is_one_due(now + SHOWING_TIME));
            openings.is_one_due(now)
        });
        assert_eq!(holds, [true, true, true, true, true, false, false, true]);
    }
}
