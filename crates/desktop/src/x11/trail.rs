//! Tells our own moves of the pointer from the user's.

use std::collections::VecDeque;

use minefinder_pixels::Point;

/// A mouse that strays this many pixels in all was moved by a hand, not by a bump to the desk.
const STRAY_LIMIT: u32 = 4;
const LONGEST: usize = 1024;

/// XWayland hands each move to the compositor and learns of it later, so the pointer may still be where it last was,
/// or at any place that it has been sent to since.
#[derive(Default)]
pub(super) struct Trail {
    /// The oldest first.
    places: VecDeque<Point>,
    strayed: u32,
}

impl Trail {
    pub(super) fn sent(&mut self, from: Point, to: Point) {
        if self.places.is_empty() {
            self.places.push_back(from);
        }
        if self.places.len() == LONGEST {
            self.places.remove(1);
        }
        self.places.push_back(to);
    }

    /// Notes where the pointer is, and says whether the user has moved it since we first did.
    pub(super) fn is_left_for(&mut self, actual: Point) -> bool {
        let distance = |place: &Point| actual.x.abs_diff(place.x) + actual.y.abs_diff(place.y);
        if let Some((index, off)) = self.places.iter().map(distance).enumerate().min_by_key(|&(_, off)| off) {
            self.strayed += off;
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
