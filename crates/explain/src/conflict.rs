//! Why no layout of mines fits a position's numbers.

use std::fmt;

use minefinder_board::{Cell, Position};

use crate::knowledge::{Clue, Knowledge};
use crate::oracle::Oracle;
use crate::sentence::{Sentence, sentence};
use crate::words::{agree, mines, name, names};

/// A few numbers that cannot all be right. `Display` says why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The numbers, in reading order.
    pub clues: Vec<Cell>,
    /// Why they cannot.
    pub reason: Sentence,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.fmt(f)
    }
}

/// A small set of numbers that no layout fits, whatever the mine total; `None` if the numbers agree.
///
/// ```
/// let conflict = minefinder_explain::conflict(&"HH\n31".parse()?).unwrap();
/// assert_eq!(conflict.to_string(), "the 3 at (0, 1) touches only 2 cells that can be mines");
/// # Ok::<(), minefinder_board::BoardError>(())
/// ```
pub fn conflict(position: &Position) -> Option<Conflict> {
    let known = Knowledge::new(position);
    let mut numbers = position.iter().filter(|(_, tile)| tile.number().is_some());
    if let Some(conflict) = numbers.find_map(|(at, _)| alone(&known.clue(at))) {
        return Some(conflict);
    }
    let frontier: Vec<Cell> = known.frontier().collect();
    let in_pair = |&at: &Cell| {
        let clue = known.clue(at);
        known.overlapping(at).into_iter().find_map(|other| crowded_out(&clue, &known.clue(other)))
    };
    if let Some(conflict) = frontier.iter().find_map(in_pair) {
        return Some(conflict);
    }
    if Oracle::default().certain(&known, &frontier, false).is_some() {
        return None;
    }
    let clues = Oracle::default().shrink(frontier, |oracle, set| oracle.certain(&known, set, false).is_none());
    Some(Conflict { reason: sentence!("there is no way to meet {} at once", names(&known.clues(&clues))), clues })
}

fn alone(clue: &Clue) -> Option<Conflict> {
    let found = clue.number as isize - clue.need;
    let room = found + clue.cells.len() as isize;
    let problem = match room {
        _ if clue.need < 0 => format!("touches {}", mines(found)),
        _ if clue.spare() >= 0 => return None,
        0 => "touches no cell that can be a mine".to_owned(),
        _ => format!("touches only {room} {}", agree(room, "cell that can be a mine", "cells that can be mines")),
    };
    Some(Conflict { clues: clue.at.into_iter().collect(), reason: sentence!("{} {}", name(clue), problem) })
}

/// `more` needs more mines in the cells that they share than `less` allows.
fn crowded_out(more: &Clue, less: &Clue) -> Option<Conflict> {
    let shared = more.need - more.cells.iter().filter(|&&cell| !less.holds(cell)).count() as isize;
    (shared > less.need).then(|| {
        let mut clues: Vec<Cell> = more.at.into_iter().chain(less.at).collect();
        clues.sort_unstable();
        let (needs, allows) =
            (mines(shared), if less.need == 0 { "none".into() } else { format!("only {}", less.need) });
        let reason = sentence!(
            "{} needs {} in the cells that it shares with {}, which allows {}",
            name(more),
            needs,
            name(less),
            allows
        );
        Conflict { clues, reason }
    })
}
