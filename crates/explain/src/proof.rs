use std::fmt;

use minefinder_board::{Cell, Position, Tile};

use crate::{Pattern, Sentence};

/// What a proof has to look at, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ProofKind {
    /// One number.
    OneNumber,
    /// Two numbers that share hidden cells.
    TwoNumbers,
    /// A whole pattern, or the smallest set of numbers found.
    SeveralNumbers,
    /// The mine total, and perhaps some numbers.
    MineCount,
}

/// One step of an argument. `Display` writes it as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// What it has to look at.
    pub kind: ProofKind,
    /// The closed cells that it proves safe.
    pub safe: Vec<Cell>,
    /// The closed cells that it proves mined.
    pub mined: Vec<Cell>,
    /// The numbers that it reads. With those of the steps that it comes `after`, they force its cells.
    pub clues: Vec<Cell>,
    /// The earlier steps that it builds on, as places in the list that it came in.
    pub after: Vec<usize>,
    /// The name that players know it by.
    pub pattern: Option<Pattern>,
    /// What it proves, and why.
    pub sentence: Sentence,
}

impl Proof {
    /// Whether all that it proves is that some flags on `position` are right.
    pub fn only_confirms_flags(&self, position: &Position) -> bool {
        self.safe.is_empty() && !self.mined.is_empty() && self.mined.iter().all(|&cell| position[cell] == Tile::Flag)
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence.fmt(f)
    }
}
