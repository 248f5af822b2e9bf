//! The argument behind the 1-1 and 1-2 patterns, for single numbers and for groups of them.

use minefinder_board::Cell;

use super::Argument;
use crate::knowledge::Clue;
use crate::sentence::{Sentence, sentence};
use crate::words::{agree, cells, either, mines, names};

/// Numbers that share no cell, taken as one clue.
struct Group<'a> {
    clues: &'a [&'a Clue],
    cells: Vec<Cell>,
    need: isize,
}

impl<'a> Group<'a> {
    fn new(clues: &'a [&'a Clue]) -> Option<Self> {
        let mut cells: Vec<Cell> = clues.iter().flat_map(|clue| &clue.cells).copied().collect();
        cells.sort_unstable();
        let is_disjoint = cells.windows(2).all(|pair| pair[0] != pair[1]);
        is_disjoint.then(|| Self { clues, cells, need: clues.iter().map(|clue| clue.need).sum() })
    }

    fn holds(&self, cell: &Cell) -> bool {
        self.cells.binary_search(cell).is_ok()
    }

    fn names(&self) -> Sentence {
        names(self.clues.iter().copied())
    }

    /// The verb that agrees with it.
    fn verb(&self, one: &'a str, several: &'a str) -> &'a str {
        agree(self.clues.len(), one, several)
    }

    /// `2 mines`, or `2 more mines` if some are already found.
    fn lacking(&self) -> String {
        let has_some = self.clues.iter().any(|clue| clue.is_reduced());
        if has_some { format!("{} more {}", self.need, agree(self.need, "mine", "mines")) } else { mines(self.need) }
    }
}

/// If `more` needs so many more mines than `less` that they fill every cell that it has alone, those are mines, and
/// the cells that `less` has alone are safe.
pub(super) fn compare(more: &[&Clue], less: &[&Clue]) -> Option<Argument> {
    let (more, less) = (Group::new(more)?, Group::new(less)?);
    let (shared, mined): (Vec<Cell>, Vec<Cell>) = more.cells.iter().partition(|cell| less.holds(cell));
    let safe: Vec<Cell> = less.cells.iter().copied().filter(|cell| !more.holds(cell)).collect();
    if more.need - less.need != mined.len() as isize || (safe.is_empty() && mined.is_empty()) {
        return None;
    }
    let reason = if mined.is_empty() {
        let place = match more.need {
            1 => sentence!("{} mine in {}", if more.lacking() == mines(1) { "a" } else { "one more" }, either(&shared)),
            _ => sentence!("{} among {}", more.lacking(), cells(&shared)),
        };
        sentence!("{} {} {}, and that fills {}", more.names(), more.verb("has", "have"), place, less.names())
    } else {
        let demand = sentence!("{} {} {}", more.names(), more.verb("needs", "need"), more.lacking());
        let allows = format!("{} only {}", less.verb("allows", "allow"), less.need);
        let rest = if safe.is_empty() { String::new() } else { format!(", and {} then full", less.verb("is", "are")) };
        sentence!("{}; {} {} among {}{}", demand, less.names(), allows, cells(&shared), rest)
    };
    Some(Argument { safe, mined, reason })
}

/// Tries every way to part `clues` into two groups.
pub(super) fn compare_groups(clues: &[Clue]) -> Option<Argument> {
    const MOST_CLUES: usize = 8;
    if clues.len() > MOST_CLUES {
        return None;
    }
    (1..(1_u32 << clues.len()) - 1).find_map(|mask| {
        let side = |bit: u32| (0..).zip(clues).filter(|(i, _)| mask >> i & 1 == bit).map(|(_, clue)| clue).collect();
        let (more, less): (Vec<_>, Vec<_>) = (side(1), side(0));
        compare(&more, &less)
    })
}
