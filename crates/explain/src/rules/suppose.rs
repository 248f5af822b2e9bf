//! Proof by contradiction: suppose the opposite, and follow it number by number until one breaks.

use minefinder_board::Cell;

use super::Argument;
use crate::knowledge::Clue;
use crate::sentence::{Sentence, sentence};
use crate::words::{self, agree, name};

/// A longer chain is harder to follow than the bare list of its numbers.
const MOST_LINKS: usize = 8;

struct Link<'a> {
    clue: &'a Clue,
    cells: Vec<Cell>,
    mine: bool,
}

/// Shows that `target` is a `mine`, or is not, if one number at a time refutes the opposite.
pub(super) fn refute(clues: &[Clue], target: Cell, mine: bool) -> Option<Argument> {
    let mut supposed = vec![(target, !mine)];
    let mut links = Vec::new();
    let (broken, overfull) = loop {
        let left = |clue: &Clue| {
            let settled = |mine| supposed.iter().filter(|&&(cell, is)| is == mine && clue.holds(cell)).count() as isize;
            (clue.need - settled(true), clue.spare() - settled(false))
        };
        if let Some(clue) = clues.iter().find(|clue| left(clue).0.min(left(clue).1) < 0) {
            break (clue, left(clue).0 < 0);
        }
        let clue = clues.iter().find(|clue| matches!(left(clue), (0, 1..) | (1.., 0)))?;
        let mine = left(clue).0 > 0;
        let cells = clue.cells.iter().filter(|&&cell| supposed.iter().all(|&(other, _)| other != cell));
        let cells: Vec<Cell> = cells.copied().collect();
        supposed.extend(cells.iter().map(|&cell| (cell, mine)));
        links.push(Link { clue, cells, mine });
        if links.len() > MOST_LINKS {
            return None;
        }
    };

    let mut chain: Sentence =
        sentence!("and {} would have too {} mines", name(broken), if overfull { "many" } else { "few" });
    let mut later = vec![broken];
    for link in links.iter().rev() {
        let matters = |&cell: &Cell| later.iter().any(|clue| clue.holds(cell));
        let cells: Vec<Cell> = link.cells.iter().copied().filter(matters).collect();
        if !cells.is_empty() {
            let what = if link.mine { agree(cells.len(), "a mine", "mines") } else { "safe" };
            chain = sentence!("{} would make {} {}; {}", name(link.clue), words::cells(&cells), what, chain);
            later.push(link.clue);
        }
    }
    let reason = sentence!("if it were {}, {}", if mine { "safe" } else { "a mine" }, chain);
    let (safe, mined) = if mine { (vec![], vec![target]) } else { (vec![target], vec![]) };
    Some(Argument { safe, mined, reason })
}
