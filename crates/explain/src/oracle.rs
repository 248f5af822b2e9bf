//! Asks the solver what a chosen set of numbers forces, within a budget of counted work.

use std::cmp::Ordering;

use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_solver::{SolveError, Solver};

use crate::knowledge::Knowledge;

/// The work for one position, in units of about one cell of a question.
const BUDGET: usize = 6_000_000;

/// Cells that some clues force, unseen ones included.
#[derive(Default)]
pub(crate) struct Certain {
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
}

impl Certain {
    /// Each cell and whether it is a mine, the safe ones first.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, bool)> {
        self.safe.iter().map(|&cell| (cell, false)).chain(self.mined.iter().map(|&cell| (cell, true)))
    }

    pub fn from_cells(cells: impl Iterator<Item = (Cell, bool)>) -> Self {
        let mut certain = Self::default();
        cells.for_each(|(cell, mine)| if mine { certain.mined.push(cell) } else { certain.safe.push(cell) });
        certain
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.safe.contains(&cell) || self.mined.contains(&cell)
    }
}

#[derive(Default)]
pub(crate) struct Oracle {
    solver: Solver,
    work: usize,
}

impl Oracle {
    pub fn is_spent(&self) -> bool {
        self.work > BUDGET
    }

    /// The unknown cells that `numbers` force, alone or `with_total`; `None` if no layout meets them.
    pub fn certain(&mut self, known: &Knowledge, numbers: &[Cell], with_total: bool) -> Option<Certain> {
        let (corner, question) = excerpt(known, numbers, with_total);
        self.charge(&question, numbers);
        let answer = self.solver.certain(&question).ok()?;
        let back = |cells: Vec<Cell>| cells.into_iter().map(|c| Cell::new(c.x + corner.x, c.y + corner.y)).collect();
        Some(Certain { safe: back(answer.safe), mined: back(answer.mined) })
    }

    /// Whether `numbers` are known to force `target`. With the budget spent, nothing is.
    pub fn forces(&mut self, known: &Knowledge, numbers: &[Cell], with_total: bool, target: Cell) -> bool {
        !self.is_spent() && self.certain(known, numbers, with_total).is_some_and(|certain| certain.contains(target))
    }

    /// With `cell` supposed a `mine` or not, whether `numbers` need more mines than the total or hold fewer.
    pub fn strain(&mut self, known: &Knowledge, numbers: &[Cell], cell: Cell, mine: bool) -> Option<Ordering> {
        let (_, mut question) = excerpt(known, numbers, true);
        question.set(cell, if mine { Tile::Mine } else { Tile::SAFE });
        self.charge(&question, numbers);
        match self.solver.check(&question) {
            Err(SolveError::MineTotal { mines, fewest, .. }) if fewest > mines => Some(Ordering::Greater),
            Err(SolveError::MineTotal { mines, most, .. }) if most < mines => Some(Ordering::Less),
            _ => None,
        }
    }

    fn charge(&mut self, question: &Position, numbers: &[Cell]) {
        // Counting grows faster than the board does when many numbers interlock.
        self.work += 50 + question.size().area() + numbers.len() * numbers.len().min(400);
    }

    /// Drops from `set`, last first, whatever `holds` can do without.
    pub fn shrink(&mut self, mut set: Vec<Cell>, holds: impl Fn(&mut Self, &[Cell]) -> bool) -> Vec<Cell> {
        // Large pieces go first, so that a small set in a large one takes few questions.
        let mut piece = (set.len() / 4).max(1);
        while piece > 0 {
            let mut end = set.len();
            while end > 0 && !self.is_spent() {
                let start = end.saturating_sub(piece);
                let rest = [&set[..start], &set[end..]].concat();
                if holds(self, &rest) {
                    set = rest;
                }
                end = start;
            }
            piece /= 2;
        }
        set
    }
}

/// A position that shows only `numbers` and what is known, and the board's cell at its top left.
fn excerpt(known: &Knowledge, numbers: &[Cell], with_total: bool) -> (Cell, Position) {
    let board = known.position.size();
    let span = |axis: fn(&Cell) -> u16, side: usize| match with_total {
        true => (0, side),
        false => {
            let first = numbers.iter().map(axis).min().unwrap_or(0).saturating_sub(1);
            let end = side.min(usize::from(numbers.iter().map(axis).max().unwrap_or(0)) + 2);
            (first, end - usize::from(first))
        }
    };
    let ((left, width), (top, height)) = (span(|cell| cell.x, board.width()), span(|cell| cell.y, board.height()));
    let size = Size::new(width, height).expect("a part of a board is a board");
    let mut question = Position::hidden(size, known.position.mines().filter(|_| with_total));
    for cell in size.cells() {
        let on_board = Cell::new(cell.x + left, cell.y + top);
        if !known.is_unknown(on_board) {
            question.set(cell, if known.is_mine(on_board) { Tile::Mine } else { Tile::SAFE });
        }
    }
    for &number in numbers {
        question.set(Cell::new(number.x - left, number.y - top), known.position[number]);
    }
    (Cell::new(left, top), question)
}
