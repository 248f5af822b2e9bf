//! What to point out on each cell. The board in the terminal and the picture both draw from this.

use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_explain::Proof;
use minefinder_solver::Reason;

use super::study::{Findings, Study};

/// How much the answer gives away.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Hint,
    Usual,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Safe,
    WrongFlag,
    Mine,
    Best,
    FiftyFifty,
    Dead,
    Risk,
    /// A number in the proof of the easiest safe cell.
    FirstClue,
    /// A number in the proof of another safe cell.
    Clue,
    Conflict,
}

impl Mark {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::WrongFlag => "wrong flag",
            Self::Mine => "mine",
            Self::Best => "best guess",
            Self::FiftyFifty => "50/50",
            Self::Dead => "dead",
            Self::Risk => "risk in %",
            Self::FirstClue => "start here",
            Self::Clue => "also used",
            Self::Conflict => "conflict",
        }
    }
}

pub struct Marks {
    size: Size,
    /// In reading order, each mark with the cell's risk.
    cells: Vec<Option<(Mark, f64)>>,
    /// The risk of the closed cells that have no mark, if the answer gives risks.
    pub other_risk: Option<f64>,
}

impl Marks {
    pub fn new(study: &Study, detail: Detail) -> Self {
        let size = study.shown.size();
        let mut marks = Self { size, cells: vec![None; size.area()], other_risk: None };
        match &study.outcome {
            Ok(findings) => marks.add(&study.shown, findings, detail),
            Err(fault) => {
                fault.clues.iter().for_each(|&cell| marks.cells[size.index(cell)] = Some((Mark::Conflict, 0.0)))
            }
        }
        marks
    }

    pub fn get(&self, cell: Cell) -> Option<(Mark, f64)> {
        self.cells[self.size.index(cell)]
    }

    /// An example of each mark in use, for a legend.
    pub fn kinds(&self) -> Vec<(Cell, Mark, f64)> {
        let marked = self.size.cells().filter_map(|cell| self.get(cell).map(|(mark, risk)| (cell, mark, risk)));
        let mut kinds: Vec<_> = marked.collect();
        kinds.sort_by_key(|&(_, mark, _)| mark);
        kinds.dedup_by_key(|&mut (_, mark, _)| mark);
        kinds
    }

    /// A later mark covers an earlier one.
    fn add(&mut self, shown: &Position, findings: &Findings, detail: Detail) {
        let (analysis, size) = (&findings.analysis, self.size);
        let risk = |cell: Cell| analysis.probabilities.get(cell).unwrap_or(0.0);
        let mut put = |mark: Mark, cells: &[Cell]| {
            for &cell in cells {
                self.cells[size.index(cell)] = match (mark, shown[cell]) {
                    (Mark::Safe, Tile::Flag) => Some((Mark::WrongFlag, 0.0)),
                    (Mark::Mine, Tile::Flag) => None,
                    _ => Some((mark, risk(cell))),
                };
            }
        };
        let must_guess = analysis.safe.is_empty() && analysis.reason != Some(Reason::FirstClick);
        if detail == Detail::All || (must_guess && detail == Detail::Usual) {
            let uncertain =
                size.cells().filter(|&cell| shown[cell].is_closed() && risk(cell) > 0.0 && risk(cell) < 1.0);
            let is_near = |&cell: &Cell| size.neighbours(cell).any(|near| shown[near].number().is_some());
            let (near, far): (Vec<Cell>, Vec<Cell>) = uncertain.partition(is_near);
            put(Mark::Risk, &near);
            put(Mark::Dead, &analysis.dead);
            self.other_risk = far.first().map(|&cell| risk(cell));
        }
        if detail != Detail::Hint {
            put(Mark::FiftyFifty, &analysis.fifty_fifties.concat());
            put(Mark::Safe, &analysis.safe);
            put(Mark::Mine, &analysis.mined);
        }
        if analysis.safe.is_empty() {
            put(Mark::Best, analysis.best.as_slice());
        }
        let first = first_chain(&findings.proofs);
        let steps = if detail == Detail::Hint { first } else { &findings.proofs };
        for step in steps {
            put(Mark::Safe, &step.safe);
            put(Mark::Mine, &step.mined);
            if !step.safe.is_empty() || (detail == Detail::Hint && !step.only_confirms_flags(shown)) {
                put(Mark::Clue, &step.clues);
            }
        }
        first.last().into_iter().for_each(|step| put(Mark::FirstClue, &step.clues));
    }
}

/// The proof of the easiest safe cell, after the steps that it builds on.
pub fn first_chain(proofs: &[Proof]) -> &[Proof] {
    &proofs[..proofs.iter().position(|step| !step.safe.is_empty()).map_or(0, |last| last + 1)]
}
