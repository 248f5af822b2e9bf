use minefinder_board::Cell;

use crate::Reason;

/// What a click was worth, judged by what the player could see.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Grade {
    /// It opened the first cell, with nothing to go by.
    First,
    /// It opened safe cells or flagged a mine, and the numbers proved that.
    Certain(Reason),
    /// It was a guess, and no cell was safe.
    Forced {
        /// What it risked.
        guess: Guess,
        /// The solver's choice.
        best: Cell,
        /// The chance that `best` was a mine.
        best_risk: f64,
    },
    /// It was a guess, though a cell was safe.
    Needless {
        /// What it risked.
        guess: Guess,
        /// The nearest safe cell.
        safe: Cell,
        /// Why that was safe.
        reason: Reason,
        /// Whether it took a 50/50 that had to be taken sooner or later, and so cost nothing.
        unavoidable: bool,
    },
    /// It flagged a mine that the numbers did not yet prove.
    Hunch,
    /// It brought the game no further.
    Wasted(Waste),
    /// The review's work limit was reached before it.
    Ungraded,
}

/// A click that might have opened a mine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The cell opened; of a chord's, the riskiest.
    pub cell: Cell,
    /// The chance that the click would open a mine. It is 1 if the numbers proved one.
    pub risk: f64,
    /// False if the position was too tangled to count, and the risk is an estimate.
    pub exact: bool,
}

/// How a click was wasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Waste {
    /// It changed nothing.
    NoEffect,
    /// It flagged a cell without a mine.
    WrongFlag,
    /// It took a mark away, or put one back.
    Remark,
}

impl Grade {
    /// `first`, `certain`, `forced`, `needless`, `hunch`, `wasted` or `ungraded`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Certain(_) => "certain",
            Self::Forced { .. } => "forced",
            Self::Needless { .. } => "needless",
            Self::Hunch => "hunch",
            Self::Wasted(_) => "wasted",
            Self::Ungraded => "ungraded",
        }
    }

    /// The guess, if it was one.
    pub fn guess(&self) -> Option<Guess> {
        if let Self::Forced { guess, .. } | Self::Needless { guess, .. } = self { Some(*guess) } else { None }
    }

    /// The argument that was used, or that was missed.
    pub fn reason(&self) -> Option<&Reason> {
        if let Self::Certain(reason) | Self::Needless { reason, .. } = self { Some(reason) } else { None }
    }

    /// The cell that the solver would have opened instead of a guess.
    pub fn better(&self) -> Option<Cell> {
        match *self {
            Self::Forced { best, guess, .. } if best != guess.cell => Some(best),
            Self::Needless { safe, .. } => Some(safe),
            _ => None,
        }
    }

    /// The chance of losing that better play would have saved.
    pub fn excess_risk(&self) -> f64 {
        match *self {
            Self::Forced { guess, best_risk, .. } => (guess.risk - best_risk).max(0.0),
            Self::Needless { guess, unavoidable: false, .. } => guess.risk,
            _ => 0.0,
        }
    }
}
