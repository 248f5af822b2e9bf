//! The kinds of argument. Each finds what some clues force, and words the reason.

pub(crate) mod count;
mod overlap;
pub(crate) mod row;
pub(crate) mod several;
mod suppose;

use minefinder_board::Cell;

use crate::knowledge::{Clue, Knowledge};
use crate::sentence::{Sentence, sentence};
use crate::words::{agree, cells, name};
use crate::{Pattern, ProofKind};

/// A step before it is numbered. Its cells may include unseen ones.
pub(crate) struct Deduction {
    pub kind: ProofKind,
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
    pub clues: Vec<Cell>,
    /// The settled cells that it relies on.
    pub given: Vec<Cell>,
    /// The sentence after its colon, without the full stop.
    pub reason: Sentence,
    pub pattern: Option<Pattern>,
}

/// What some clues force, and why.
struct Argument {
    safe: Vec<Cell>,
    mined: Vec<Cell>,
    reason: Sentence,
}

impl Argument {
    fn citing(self, kind: ProofKind, clues: &[Cell], known: &Knowledge) -> Deduction {
        let mut given: Vec<Cell> = match kind {
            ProofKind::MineCount => known.position.size().cells().collect(),
            _ => clues.iter().flat_map(|&at| known.around(at)).collect(),
        };
        given.retain(|&cell| known.step_of(cell).is_some());
        let mut clues = clues.to_vec();
        clues.sort_unstable();
        Deduction { kind, safe: self.safe, mined: self.mined, clues, given, reason: self.reason, pattern: None }
    }
}

impl Deduction {
    fn named(self, pattern: Option<Pattern>) -> Self {
        Self { pattern, ..self }
    }
}

/// A number that has all its mines, or only just room for them.
pub(crate) fn one_number(known: &Knowledge, at: Cell) -> Option<Deduction> {
    let clue = known.clue(at);
    if clue.cells.is_empty() || (clue.need != 0 && clue.spare() != 0) {
        return None;
    }
    let is_full = clue.need == 0;
    let (reason, given): (_, Vec<Cell>) = if is_full {
        let mines: Vec<Cell> = known.around(at).filter(|&near| known.is_mine(near)).collect();
        (full(&clue, &mines), mines)
    } else {
        let cleared = known.around(at).filter(|&near| known.step_of(near).is_some() && !known.is_mine(near));
        let cleared: Vec<Cell> = cleared.collect();
        (cramped(&clue, &cleared), cleared)
    };
    let (safe, mined) = if is_full { (clue.cells, Vec::new()) } else { (Vec::new(), clue.cells) };
    Some(Deduction { kind: ProofKind::OneNumber, safe, mined, clues: vec![at], given, reason, pattern: None })
}

fn full(clue: &Clue, mines: &[Cell]) -> Sentence {
    match mines.len() {
        0 => sentence!("{} touches no mine", name(clue)),
        count => sentence!("{} already has its {} at {}", name(clue), agree(count, "mine", "mines"), cells(mines)),
    }
}

fn cramped(clue: &Clue, cleared: &[Cell]) -> Sentence {
    match (cleared.is_empty(), clue.number) {
        (true, 1) => sentence!("{} touches no other hidden cell", name(clue)),
        (true, number) => sentence!("{} touches only {} cells that can be mines", name(clue), number.to_string()),
        (false, number) => {
            let its = agree(number, "mine", "mines");
            sentence!("with {} safe, {} has nowhere else for its {}", cells(cleared), name(clue), its)
        }
    }
}

/// Two numbers whose difference fills the cells that only one of them touches.
pub(crate) fn two_numbers(known: &Knowledge, pair: [Cell; 2]) -> Option<Deduction> {
    let [one, other] = pair.map(|at| known.clue(at));
    let argument = overlap::compare(&[&one], &[&other]).or_else(|| overlap::compare(&[&other], &[&one]))?;
    Some(argument.citing(ProofKind::TwoNumbers, &pair, known).named(Pattern::of_pair(&one, &other)))
}
