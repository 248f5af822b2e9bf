//! Arguments from the mine total.

use std::cmp::Ordering;

use minefinder_board::Cell;

use super::{Argument, Deduction};
use crate::knowledge::{Clue, Knowledge};
use crate::oracle::{Certain, Oracle};
use crate::sentence::{Sentence, sentence};
use crate::words::{agree, cells, mines, names};
use crate::{Pattern, ProofKind};

/// How many sets of numbers the search for a plain sum may try.
const PACKINGS: usize = 20_000;

/// A step that settles one of the `certain` cells, or more.
pub(crate) fn next(known: &Knowledge, oracle: &mut Oracle, certain: &Certain) -> Option<Deduction> {
    let (target, _) = certain.iter().find(|&(cell, _)| known.is_unknown(cell))?;
    let total = known.total()?;
    let frontier: Vec<Cell> = known.frontier().collect();
    let clues = known.clues(&frontier);
    let (argument, set) = by_sum(&total, &clues, false).or_else(|| by_sum(&total, &clues, true)).unwrap_or_else(|| {
        let set = oracle.shrink(frontier, |oracle, set| oracle.forces(known, set, true, target));
        // Past its own budget the solver may not find again what it found with all the numbers in view.
        let forced = oracle.certain(known, &set, true).filter(|forced| forced.contains(target));
        let forced =
            forced.unwrap_or_else(|| Certain::from_cells(certain.iter().filter(|&(c, _)| known.is_unknown(c))));
        let reason = by_cases(known, oracle, &set, &forced, total.need);
        (Argument { safe: forced.safe, mined: forced.mined, reason }, set)
    });
    Some(argument.citing(ProofKind::MineCount, &set, known).named(Some(Pattern::mine_counting())))
}

/// Why `numbers` and the mines `left` force some cells, when no plain sum shows it.
fn by_cases(known: &Knowledge, oracle: &mut Oracle, numbers: &[Cell], forced: &Certain, left: isize) -> Sentence {
    let (names, left) = (names(&known.clues(numbers)), mines(left));
    let mut always = |strain| {
        forced
            .iter()
            .all(|(cell, mine)| !oracle.is_spent() && oracle.strain(known, numbers, cell, !mine) == Some(strain))
    };
    if always(Ordering::Greater) {
        sentence!("otherwise it would take more than the {} left to meet {}", left, names)
    } else if always(Ordering::Less) {
        sentence!("otherwise {} would not leave room for the {} left", names, left)
    } else {
        sentence!("there is no other way to place the {} left and meet {}", left, names)
    }
}

/// Numbers with no cell in common that hold all the mines left, so that the other cells are safe; or, for
/// `rest_mined`, that hold all the safe cells left.
fn by_sum(total: &Clue, clues: &[Clue], rest_mined: bool) -> Option<(Argument, Vec<Cell>)> {
    let weight = if rest_mined { Clue::spare } else { |clue: &Clue| clue.need };
    let mut packing = Packing { weight, cells: total.cells.len(), tries: PACKINGS, chosen: Vec::new() };
    let mut candidates: Vec<&Clue> = clues.iter().collect();
    candidates.sort_by_key(|clue| -weight(clue));
    if !packing.reach(weight(total), &candidates) {
        return None;
    }
    let mut chosen = packing.chosen;
    chosen.sort_by_key(|clue| clue.at);
    let rest = total.cells.iter().filter(|&&cell| chosen.iter().all(|clue| !clue.holds(cell)));
    let rest: Vec<Cell> = rest.copied().collect();
    let left = format!("{} {} left", mines(total.need), agree(total.need, "is", "are"));
    let (numbers, taken) = (names(chosen.iter().copied()), chosen.iter().map(|clue| clue.need).sum::<isize>());
    let reason = match (rest_mined, &chosen[..]) {
        (false, []) => "no mine is left".into(),
        (true, []) => sentence!("{}, with nowhere else to be", left),
        (false, [clue]) => {
            let them = agree(taken, "it", "them");
            sentence!("only {}, and {} needs {} among {}", left, numbers, them, cells(&clue.cells))
        }
        (false, _) => sentence!("only {}, and {}, which share no cell, need them all", left, numbers),
        (true, _) => {
            let take = format!("{} just {taken}", agree(chosen.len(), "takes", "take"));
            sentence!("{}, {} {}, and there is nowhere else for the rest", left, numbers, take)
        }
    };
    let (safe, mined) = if rest_mined { (vec![], rest) } else { (rest, vec![]) };
    Some((Argument { safe, mined, reason }, chosen.iter().filter_map(|clue| clue.at).collect()))
}

/// A search for clues with no cell in common whose weights have a given sum, and which leave some cell over.
struct Packing<'a> {
    weight: fn(&Clue) -> isize,
    cells: usize,
    tries: usize,
    chosen: Vec<&'a Clue>,
}

impl<'a> Packing<'a> {
    /// A longer sum is no help to a reader.
    const MOST_CLUES: usize = 24;

    fn reach(&mut self, sum: isize, candidates: &[&'a Clue]) -> bool {
        if sum <= 0 {
            return sum == 0 && self.chosen.iter().map(|clue| clue.cells.len()).sum::<usize>() < self.cells;
        }
        for (index, &clue) in candidates.iter().enumerate() {
            let room = candidates[index..].iter().take(Self::MOST_CLUES - self.chosen.len());
            if self.tries == 0 || room.map(|clue| (self.weight)(clue)).sum::<isize>() < sum {
                break;
            }
            self.tries -= 1;
            let apart = |other: &&Clue| other.cells.iter().all(|&cell| !clue.holds(cell));
            let later: Vec<&Clue> = candidates[index + 1..].iter().copied().filter(apart).collect();
            self.chosen.push(clue);
            if self.reach(sum - (self.weight)(clue), &later) {
                return true;
            }
            self.chosen.pop();
        }
        false
    }
}
