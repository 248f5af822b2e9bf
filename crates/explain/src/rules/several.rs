//! The search for a small set of numbers that settles a cell when no two do.

use std::collections::{BTreeMap, BTreeSet};

use minefinder_board::Cell;

use super::{Argument, Deduction, overlap, suppose};
use crate::knowledge::{Clue, Knowledge};
use crate::oracle::{Certain, Oracle};
use crate::sentence::sentence;
use crate::words::names;
use crate::{Pattern, ProofKind};

/// No smaller set needs a search.
const FEWEST: usize = 3;
/// Every connected set up to this size is tried before a larger one is accepted.
const TRIED_IN_FULL: usize = 4;

/// The cells that the numbers settle without the mine total, each with the best set of numbers found for it so far.
pub(crate) struct Search {
    targets: BTreeMap<Cell, (bool, Option<Vec<Cell>>)>,
}

impl Search {
    pub fn new(known: &Knowledge, oracle: &mut Oracle) -> Self {
        let certain = oracle.certain(known, &known.frontier().collect::<Vec<_>>(), false).unwrap_or_default();
        Self { targets: certain.iter().map(|(cell, mine)| (cell, (mine, None))).collect() }
    }

    /// The step with the fewest numbers, a safe cell before a mine.
    pub fn next(&mut self, known: &Knowledge, oracle: &mut Oracle) -> Option<Deduction> {
        self.targets.retain(|&cell, _| known.is_unknown(cell));
        let mut order: Vec<(bool, Cell)> = self.targets.iter().map(|(&cell, &(mine, _))| (mine, cell)).collect();
        order.sort_unstable();
        let mut best: Option<(Cell, bool, Vec<Cell>)> = None;
        for (mine, target) in order {
            let set = self.targets.get_mut(&target)?.1.get_or_insert_with(|| forcing_set(known, oracle, target));
            if best.as_ref().is_none_or(|(_, _, best)| set.len() < best.len()) {
                best = Some((target, mine, set.clone()));
            }
            if set.len() <= FEWEST || oracle.is_spent() {
                break;
            }
        }
        let (target, mine, set) = best?;
        if oracle.is_spent() {
            return Some(self.all_at_once(known));
        }
        // Steps taken since the set was found may have made some of it needless.
        let mut set = oracle.shrink(set, |oracle, set| oracle.forces(known, set, false, target));
        if let Some(smaller) = smaller_set(known, oracle, target, set.len()) {
            set = smaller;
        }
        let clues = known.clues(&set);
        if let Some(argument) = overlap::compare_groups(&clues) {
            return Some(argument.citing(ProofKind::SeveralNumbers, &set, known).named(Pattern::of_corner(&clues)));
        }
        let argument = suppose::refute(&clues, target, mine).unwrap_or_else(|| {
            let forced = oracle.certain(known, &set, false).filter(|forced| forced.contains(target));
            by_cases(forced.unwrap_or_else(|| Certain::from_cells([(target, mine)].into_iter())), &clues)
        });
        Some(argument.citing(ProofKind::SeveralNumbers, &set, known))
    }

    /// The step that needs no search: every target, from every number.
    fn all_at_once(&self, known: &Knowledge) -> Deduction {
        let frontier: Vec<Cell> = known.frontier().collect();
        let targets = Certain::from_cells(self.targets.iter().map(|(&cell, &(mine, _))| (cell, mine)));
        by_cases(targets, &known.clues(&frontier)).citing(ProofKind::SeveralNumbers, &frontier, known)
    }
}

fn by_cases(Certain { safe, mined }: Certain, clues: &[Clue]) -> Argument {
    Argument { safe, mined, reason: sentence!("there is no other way to meet {} at once", names(clues)) }
}

/// Widens a ring of numbers around `target` until they settle it, then drops those that are not needed.
fn forcing_set(known: &Knowledge, oracle: &mut Oracle, target: Cell) -> Vec<Cell> {
    let mut set: Vec<Cell> = known.numbers_around(target).collect();
    let mut seen: BTreeSet<Cell> = set.iter().copied().collect();
    let mut ring = 0..set.len();
    while !ring.is_empty() && !oracle.forces(known, &set, false, target) {
        for index in ring.clone() {
            set.extend(known.overlapping(set[index]).into_iter().filter(|&number| seen.insert(number)));
        }
        ring = ring.end..set.len();
    }
    oracle.shrink(set, |oracle, set| oracle.forces(known, set, false, target))
}

/// A connected set of fewer than `size` numbers that settles `target`.
fn smaller_set(known: &Knowledge, oracle: &mut Oracle, target: Cell, size: usize) -> Option<Vec<Cell>> {
    let mut sets: BTreeSet<Vec<Cell>> = known.numbers_around(target).map(|number| vec![number]).collect();
    for length in 2..size.min(TRIED_IN_FULL + 1) {
        if size <= FEWEST || oracle.is_spent() {
            return None;
        }
        sets = sets.iter().flat_map(|set| grown(known, set)).collect();
        if length >= FEWEST
            && let Some(set) = sets.iter().find(|set| oracle.forces(known, set, false, target))
        {
            return Some(set.clone());
        }
    }
    None
}

/// `set` with each number that overlaps it added in turn.
fn grown(known: &Knowledge, set: &[Cell]) -> Vec<Vec<Cell>> {
    let others = set.iter().flat_map(|&number| known.overlapping(number));
    let with = |other: Cell| {
        let place = set.binary_search(&other).err()?;
        Some([&set[..place], &[other], &set[place..]].concat())
    };
    others.filter_map(with).collect()
}
