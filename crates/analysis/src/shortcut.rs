//! The advice for a player who counts clicks.

use std::fmt;

use minefinder_board::{Cell, Move, Position, Status, Tile};
use minefinder_efficient::Step;

use crate::words::list_cells;
use crate::{Analysis, Findings};

/// The certain move that should leave the fewest clicks to make: a click, or a chord with the flags that it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut(Step);

impl Shortcut {
    /// The clicks, in order.
    pub fn clicks(&self) -> &[Move] {
        &self.0.clicks
    }

    /// The cell to open, or the number to chord.
    pub fn cell(&self) -> Cell {
        self.0.clicks[self.0.clicks.len() - 1].cell()
    }

    /// The number to chord, if it is a chord.
    pub fn chord(&self) -> Option<Cell> {
        self.0.clicks.contains(&Move::Chord(self.cell())).then(|| self.cell())
    }

    /// The mines to flag first.
    pub fn flags(&self) -> Vec<Cell> {
        self.0.clicks.iter().filter(|click| matches!(click, Move::Flag(_))).map(|click| click.cell()).collect()
    }

    /// The cells that it opens.
    pub fn opens(&self) -> &[Cell] {
        &self.0.opens
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, opens) = (self.cell(), list_cells(self.opens()));
        f.write_str("For the fewest clicks, ")?;
        match (self.chord(), self.flags().as_slice(), self.clicks().len()) {
            (None, _, 1) => write!(f, "open {cell}, and leave any other safe cell for later."),
            (None, ..) => write!(f, "take the flag off {cell} and open it."),
            (Some(_), [], _) => write!(f, "chord {cell}, which opens {opens}."),
            (Some(_), flags, _) => write!(f, "flag {}, then chord {cell}, which opens {opens}.", list_cells(flags)),
        }
    }
}

impl Findings {
    /// The move for the fewest clicks in `shown`, the position of these findings, unless no cell is safe.
    pub fn shortcut(&self, shown: &Position) -> Option<Shortcut> {
        let risk = |cell: Cell| match (self.safe.binary_search(&cell), self.mined.binary_search(&cell)) {
            (Ok(_), _) => 0.0,
            (_, Ok(_)) => 1.0,
            _ => self.risk(cell).unwrap_or(0.5).clamp(0.001, 0.999),
        };
        Step::best(shown, risk).filter(|_| self.status == Status::Playing).map(Shortcut)
    }
}

impl Analysis {
    /// As [`Findings::shortcut`], with no chord on or beside a cell that may be misread.
    pub fn shortcut(&self) -> Option<Shortcut> {
        let mut shown = self.position.clone();
        self.doubts.iter().for_each(|doubt| shown.set(doubt.cell, Tile::Unseen));
        self.outcome.as_ref().ok()?.shortcut(&shown)
    }
}
