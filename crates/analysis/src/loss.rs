//! Whether a lost game was bad luck.

use std::fmt;

use minefinder_board::{Cell, Position, Status, Tile};
use minefinder_solver::{SolveError, Solver};
use serde::{Deserialize, Serialize};

use crate::basis::Basis;
use crate::words::{counted, percent};
use crate::{Case, Findings};

/// Whether a loss could have been avoided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Some cell was safe before the fatal click: certainly, or if the picture is read right.
    Avoidable,
    /// The player had to guess.
    Forced,
}

/// The verdict on a lost game. `Display` writes it in sentences; the reason for a safe cell is in `before`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// Whether it could have been avoided.
    pub verdict: Verdict,
    /// The mine that was opened, if that is known.
    pub exploded: Option<Cell>,
    /// What the player saw before the fatal click.
    pub position: Position,
    /// The advice on that position: the safe cells with their steps, or the best guess.
    pub before: Box<Findings>,
}

impl Loss {
    /// Judges the opening of the mine `exploded` in `position`, which is what the player saw just before.
    pub fn judge(position: &Position, exploded: Cell) -> Result<Self, SolveError> {
        Self::new(Basis::certain(position), Some(exploded), &mut Solver::default())
    }

    /// The risk of the click that lost.
    pub fn risk(&self) -> Option<f64> {
        self.before.risk(self.exploded?)
    }

    /// The safe cell that was the easiest to find.
    pub fn safe_cell(&self) -> Option<Cell> {
        let proved = self.before.first_chain().last().map(|step| step.safe[0]);
        proved.or(self.before.best).filter(|_| self.verdict == Verdict::Avoidable)
    }

    fn new(before: Basis, exploded: Option<Cell>, solver: &mut Solver) -> Result<Self, SolveError> {
        let findings = Findings::new(&before, solver)?;
        let had_safe_cell = findings.guess.is_none() && findings.best.is_some();
        let verdict = if had_safe_cell { Verdict::Avoidable } else { Verdict::Forced };
        Ok(Self { verdict, exploded, position: before.shown, before: Box::new(findings) })
    }

    /// Judges a board that shows its mines, by closing them again.
    pub(crate) fn shown(after: &Basis, exploded: Option<Cell>, solver: &mut Solver) -> Option<Self> {
        let mines: Vec<Cell> =
            after.shown.iter().filter(|&(_, tile)| tile == Tile::Mine).map(|(cell, _)| cell).collect();
        if mines.is_empty() && after.shown.count(Tile::WrongFlag) == 0 {
            return None;
        }
        let closed = |tile| match tile {
            Tile::Mine => Tile::Hidden,
            Tile::WrongFlag => Tile::Flag,
            other => other,
        };
        // A wrong flag is how many a game is lost, so none is trusted.
        let mut before = Basis { trusts_flags: false, ..after.clone() };
        after.shown.iter().for_each(|(cell, tile)| before.shown.set(cell, closed(tile)));
        before.doubts.iter_mut().flat_map(|doubt| &mut doubt.rivals).for_each(|rival| *rival = closed(*rival));
        if after.shown.mines().is_none() && mines.len() > 1 && after.unframed.is_empty() {
            before.shown.set_mines(total_on_show(&after.shown));
            before.total_in_doubt = true;
        }
        let exploded = exploded.or((mines.len() == 1).then(|| mines[0])).filter(|&cell| before.shown[cell].is_closed());
        // Some games open every cell at the end, which leaves nothing to judge by.
        let mut loss = Self::new(before, exploded, solver).ok().filter(|loss| loss.before.status != Status::Won)?;
        // A cell that was safe did not explode, whoever says so.
        loss.exploded = loss.exploded.filter(|_| loss.risk() != Some(0.0));
        Some(loss)
    }
}

/// The mines and flags of a whole board, if they account for every number, as they do where a game shows all its mines.
fn total_on_show(position: &Position) -> Option<usize> {
    let around = |cell| position.count_around(cell, Tile::Mine) + position.count_around(cell, Tile::Flag);
    let adds_up = position.iter().all(|(cell, tile)| tile.number().is_none_or(|n| usize::from(n) == around(cell)));
    (adds_up && position.count(Tile::Unseen) == 0).then(|| position.count(Tile::Mine) + position.count(Tile::Flag))
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = &self.before;
        let click = self.exploded.zip(self.risk()).map(|(cell, risk)| match risk {
            1.0.. => format!("The click at {cell} was on a certain mine"),
            _ => format!("The click at {cell} had a risk of {}", percent(risk)),
        });
        let Some(guess) = before.guess else {
            match (before.safe.len(), before.conditional.first(), before.best) {
                (0, Some(first), Some(cell)) => {
                    write!(f, "The loss was avoidable if {}: {cell} was then safe.", first.condition())?;
                }
                (0, ..) => write!(f, "The loss was forced: no cell in sight was safe.")?,
                (safe, ..) => {
                    write!(f, "The loss was avoidable: {} certainly safe.", counted(safe, "cell was", "cells were"))?;
                }
            }
            return click.map_or(Ok(()), |click| write!(f, " {click}."));
        };
        if guess.case == Case::FirstClick {
            return write!(f, "The loss was forced: it came with the first click.");
        }
        let certainty = if before.exact { "no cell was certainly safe" } else { "no cell was found to be safe" };
        let best = format!("{}, with {} risk", guess.cell, percent(guess.risk));
        write!(f, "The loss was forced: {certainty}. ")?;
        match click {
            None => write!(f, "The best guess was {best}."),
            Some(click) if self.exploded == Some(guess.cell) => write!(f, "{click}, and was the best guess."),
            Some(click) if self.risk().map(percent) == Some(percent(guess.risk)) => {
                write!(f, "{click}, the same as the best guess, {}.", guess.cell)
            }
            Some(click) => write!(f, "{click}; the best guess was {best}."),
        }
    }
}
