//! Why no layout of mines fits a position.

use std::fmt;

use minefinder_board::{Cell, Position, Tile};
use minefinder_explain::{Coordinates, conflict};
use minefinder_solver::{SolveError, Solver};

use crate::basis::Basis;
use crate::margin::Margin;
use crate::step::Inward;
use crate::words::{counted, list_cells};
use crate::{Assumption, Doubt};

/// The cells that the solver may be shown in all while a fix is sought.
const WORK: usize = 50_000;

/// A position that no layout fits. It gets no advice, since any cell may be the wrong one. `Display` writes a clause.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impossible {
    /// What does not fit.
    pub fault: Fault,
    /// If the trusted flags alone are to blame, those of them that are surely wrong.
    pub wrong_flags: Option<Vec<Cell>>,
    /// Rivals of doubtful cells, any one of which would make the position possible.
    pub fixes: Vec<(Cell, Tile)>,
}

/// What does not fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// Some numbers, whatever the total.
    Numbers(Clash),
    /// The total.
    Total {
        /// The total that was used.
        mines: usize,
        /// No smaller total fits.
        fewest: usize,
        /// No larger total fits.
        most: usize,
    },
}

/// A few numbers that cannot all be right. `Display` writes a clause that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The numbers, in reading order.
    pub clues: Vec<Cell>,
    reason: String,
}

impl Clash {
    pub(crate) fn find(position: &Position, margin: Margin) -> Option<Self> {
        let conflict = conflict(position)?;
        Some(Self {
            clues: margin.all_inward(&conflict.clues),
            reason: conflict.reason.with(&Inward(margin, &Coordinates)),
        })
    }
}

impl Impossible {
    /// The numbers that conflict; none if the fault is in the total.
    pub fn clues(&self) -> &[Cell] {
        if let Fault::Numbers(clash) = &self.fault { &clash.clues } else { &[] }
    }

    pub(crate) fn new(basis: &Basis, doubts: &[Doubt], error: &SolveError, solver: &mut Solver) -> Self {
        let view_of = |basis: &Basis| {
            let mut granted = basis.assumptions();
            granted.retain(|assumption| !matches!(assumption, Assumption::Edge(_)));
            basis.view(&granted)
        };
        let view = view_of(basis);
        let fault = match (Clash::find(&view.position, view.margin), error) {
            (Some(clash), _) => Fault::Numbers(clash),
            (None, &SolveError::MineTotal { mines, fewest, most }) => Fault::Total { mines, fewest, most },
            (None, other) => Fault::Numbers(Clash { clues: Vec::new(), reason: other.to_string() }),
        };
        let wary = basis.trusts_flags.then(|| view_of(&Basis { trusts_flags: false, ..basis.clone() }));
        let wrong_flags = wary.and_then(|wary| {
            let safe = wary.margin.all_inward(&solver.certain(&wary.position).ok()?.safe);
            Some(safe.into_iter().filter(|&cell| basis.shown[cell] == Tile::Flag).collect())
        });
        let rivals = doubts.iter().flat_map(|doubt| doubt.rivals.iter().map(|&rival| (doubt.cell, rival)));
        let mends = |&(cell, rival): &(Cell, Tile)| {
            let mut mended = view.position.clone();
            view.margin.outward(cell).inspect(|&cell| mended.set(cell, rival));
            rival != Tile::Unseen && solver.check(&mended).is_ok()
        };
        Self { fault, wrong_flags, fixes: rivals.take(WORK / basis.shown.size().area()).filter(mends).collect() }
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mines, fewest, most) = match *self {
            Self::Numbers(ref clash) => return clash.fmt(f),
            Self::Total { mines, fewest, most } => (mines, fewest, most),
        };
        let range = match most - fewest {
            0 => format!("only {}", counted(most, "mine", "mines")),
            1 => format!("{fewest} or {most} mines"),
            _ => format!("{fewest} to {most} mines"),
        };
        let some = if (fewest..=most).contains(&mines) { "some totals of " } else { "" };
        write!(f, "{some}{range} would fit, but not {mines}")
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wrong_flags.as_deref() {
            None => write!(f, "impossible position: {}", self.fault),
            Some([]) => write!(f, "the flags cannot all be right: {}", self.fault),
            Some(wrong) => {
                write!(f, "the flags cannot all be right: {}; there is no mine at {}", self.fault, list_cells(wrong))
            }
        }
    }
}

impl std::error::Error for Impossible {}
