//! The names that players give to arguments.

use std::fmt;

use minefinder_board::Cell;

use crate::knowledge::Clue;

/// An argument that players know by name. `Display` writes `1-2-1`, or `reduced 1-2-1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The mines that its numbers still need, and any shape: `1-1`, `1-2`, `1-2-1`, `1-2-2-1`, `1-1 hole`,
    /// `1-3-1 corner`, `2-2-2 corner` and their like; or `mine counting`.
    pub name: String,
    /// Whether the board shows larger numbers, from which known mines are subtracted.
    pub reduced: bool,
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.reduced { "reduced " } else { "" }, self.name)
    }
}

impl Pattern {
    pub(crate) fn of(clues: &[&Clue], shape: &str) -> Self {
        let needs: Vec<String> = clues.iter().map(|clue| clue.need.to_string()).collect();
        Self { name: needs.join("-") + shape, reduced: clues.iter().any(|clue| clue.is_reduced()) }
    }

    pub(crate) fn mine_counting() -> Self {
        Self { name: "mine counting".to_owned(), reduced: false }
    }

    /// The name of two numbers that settle a cell between them.
    pub(crate) fn of_pair(one: &Clue, other: &Clue) -> Option<Self> {
        let mut pair = [one, other];
        pair.sort_by_key(|clue| (clue.need, clue.cells.len()));
        let [outer, inner] = pair;
        // In a hole, one number stands in the wall, and the other outside it sees the cells on both sides of it.
        let (at, (dx, dy)) = (inner.at?, step(outer.at?, inner.at?));
        let flanks = |way: i32| outer.cells.iter().any(|&cell| step(at, cell) == (dy * way, dx * way));
        let is_hole =
            dx.abs() + dy.abs() == 1 && flanks(1) && flanks(-1) && outer.cells.iter().all(|&c| inner.holds(c));
        Some(Self::of(&pair, if is_hole { " hole" } else { "" }))
    }

    /// The name of three numbers, if they bend round a corner.
    pub(crate) fn of_corner(clues: &[Clue]) -> Option<Self> {
        let [a, b, c] = clues else { return None };
        [[a, b, c], [b, a, c], [a, c, b]].into_iter().find_map(|mut bend| {
            let (one, other) = (step(bend[1].at?, bend[0].at?), step(bend[1].at?, bend[2].at?));
            let is_bend = matches!([one, other], [(-1 | 1, 0), (0, -1 | 1)] | [(0, -1 | 1), (-1 | 1, 0)]);
            if bend[0].need > bend[2].need {
                bend.reverse();
            }
            is_bend.then(|| Self::of(&bend, " corner"))
        })
    }
}

fn step(from: Cell, to: Cell) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}
