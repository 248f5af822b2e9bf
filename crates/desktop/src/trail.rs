//! Tells our own moves of the pointer from the user's.

use std::collections::VecDeque;

use minefinder_pixels::Point;

/// A mouse that strays this many pixels in all was moved by a hand, not by a bump to the desk.
const STRAY_LIMIT: u32 = 4;
const LONGEST: usize = 1024;

/// Under Wayland each move goes to the compositor and is reported later, so the pointer may still be where it last
/// was, or at any place that it has been sent to since.
#[derive(Default)]
pub(crate) struct Trail {
    /// The oldest first.
    places: VecDeque<Point>,
    strayed: u32,
    /// How far from its place a move may be reported.
    rounding: u32,
}

impl Trail {
    pub(crate) fn with_rounding(rounding: u32) -> Self {
        Self { rounding, ..Self::default() }
    }

    /// Forgets how far the user has moved the pointer so far.
    pub(crate) fn forgive(&mut self) {
        self.strayed = 0;
    }

    pub(crate) fn sent(&mut self, from: Point, to: Point) {
        if self.places.is_empty() {
            self.places.push_back(from);
        }
        if self.places.len() == LONGEST {
            self.places.remove(1);
        }
        self.places.push_back(to);
    }

    /// Notes where the pointer is, and says whether the user has moved it since we first did.
    pub(crate) fn is_left_for(&mut self, actual: Point) -> bool {
        let distance = |place: &Point| actual.x.abs_diff(place.x) + actual.y.abs_diff(place.y);
        if let Some((index, off)) = self.places.iter().map(distance).enumerate().min_by_key(|&(_, off)| off) {
            self.strayed += off.saturating_sub(self.rounding);
            self.places.drain(..index);
            self.places[0] = actual;
        }
        self.strayed >= STRAY_LIMIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_that_arrive_late_are_ours_but_a_move_back_is_not() {
        let [start, first, second] = [10, 200, 400].map(|x| Point::new(x, 50));
        let mut trail = Trail::default();
        trail.sent(start, first);
        assert!(!trail.is_left_for(start));
        trail.sent(start, second);
        assert!([start, first, second].into_iter().all(|place| !trail.is_left_for(place)));
        assert!(trail.is_left_for(first));
    }

    #[test]
    fn a_bump_is_forgiven_and_a_slow_hand_is_not() {
        let mut trail = Trail::default();
        assert!(!trail.is_left_for(Point::new(900, 900)), "the mouse is the user's until we move it");
        trail.sent(Point::new(900, 900), Point::new(0, 0));
        let moved = [1, 2, 3, 4].map(|x| trail.is_left_for(Point::new(x, 0)));
        assert_eq!(moved, [false, false, false, true]);
    }
}
