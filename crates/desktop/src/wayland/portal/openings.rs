//! GNOME's shell signals, with no detail, that its windows have changed. For a new window that comes before it is
//! drawn, and so is the only warning that is in time to hold back a click.

use std::time::{Duration, Instant};

/// From the signal until the window is in the frames: at most, and once the keyboard has changed hands.
const LONGEST_COMING: Duration = Duration::from_secs(2);
const SHOWING_TIME: Duration = Duration::from_millis(250);
/// Signals that go on for this long, with the keyboard staying where it is, are a title with a clock in it.
const LONGEST_RUN: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Openings {
    /// The first and the last signal since the keyboard changed hands, with no pause between them.
    run: Option<(Instant, Instant)>,
    shown_by: Option<Instant>,
    focused: Option<u64>,
}

impl Openings {
    pub fn note_signal(&mut self, now: Instant) {
        let going_on = self.run.filter(|&(_, last)| now < last + LONGEST_COMING + SHOWING_TIME);
        self.run = Some((going_on.map_or(now, |(first, _)| first), now));
    }

    pub fn note_focus(&mut self, window: u64, has_focus: bool, now: Instant) {
        if has_focus != (self.focused == Some(window)) {
            self.focused = has_focus.then_some(window);
            self.shown_by = self.run.take().map(|(_, last)| (now + SHOWING_TIME).min(last + LONGEST_COMING));
        }
    }

    pub fn is_one_due(&self, now: Instant) -> bool {
        self.shown_by.is_some_and(|then| now < then)
            || self.run.is_some_and(|(first, last)| now < last + LONGEST_COMING && last < first + LONGEST_RUN)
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
            openings.note_signal(now);
            openings.is_one_due(now)
        });
        assert_eq!(holds, [true, true, true, true, true, false, false, true]);
    }

    #[test]
    fn the_hold_ends_soon_after_the_keyboard_changes_hands() {
        let (now, mut openings) = (Instant::now(), Openings::default());
        openings.note_focus(1, true, now);
        openings.note_signal(now);
        openings.note_focus(1, true, now);
        openings.note_focus(2, false, now);
        assert!(openings.is_one_due(now + SHOWING_TIME));
        openings.note_focus(1, false, now);
        assert!(openings.is_one_due(now) && !openings.is_one_due(now + SHOWING_TIME));
    }
}
