//! What the solver reports about a position.

use minefinder_board::{Cell, Position, Size};

use crate::count::Count;
use crate::field::{Field, State};

/// What to play next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// Every certainly safe closed cell, in reading order, or else the one cell to guess.
    /// It is empty if no closed cell can be safe. A cell here may bear a wrong flag.
    pub open: Vec<Cell>,
    /// Every closed cell that is certainly a mine, flagged or not, in reading order.
    pub mines: Vec<Cell>,
    /// Whether `open` is a guess. The first click of a game is not: the rules make it safe.
    pub guess: bool,
    /// The chance that the guess is a mine; 0 if there is no guess.
    pub risk: f64,
}

/// The closed cells that are the same in every layout that fits, each list in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certain {
    /// Those that are never a mine.
    pub safe: Vec<Cell>,
    /// Those that always are.
    pub mined: Vec<Cell>,
}

impl Certain {
    pub(crate) fn of(position: &Position, field: &Field) -> Self {
        let closed = |cell: &Cell| position[*cell].is_closed();
        let mut safe: Vec<Cell> = field.pending.iter().map(|&spot| field.cell(spot)).filter(closed).collect();
        safe.sort_unstable();
        Self { safe, mined: field.spots(State::Mine).map(|spot| field.cell(spot)).filter(closed).collect() }
    }
}

/// Each cell's chance of holding a mine, when every layout that fits is equally likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities {
    size: Size,
    /// In reading order; negative for an open cell.
    values: Vec<f64>,
    exact: bool,
}

impl Probabilities {
    /// Reads a count that is up to date with `field`.
    pub(crate) fn of(field: &Field, count: &Count) -> Self {
        let value = |verdict: Option<bool>, risk: f64| match verdict {
            Some(mine) => f64::from(u8::from(mine)),
            None => risk.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
        };
        let mut by_state = [-1.0; 5];
        by_state[State::Undecided as usize] = value(count.interior_verdict, count.interior_risk);
        by_state[State::Safe as usize] = 0.0;
        by_state[State::Mine as usize] = 1.0;
        let size = field.size;
        let mut values = Vec::with_capacity(size.area());
        for y in 0..size.height() as u16 {
            let row = &field.state[field.spot(Cell::new(0, y))..][..size.width()];
            values.extend(row.iter().map(|&state| by_state[state as usize]));
        }
        for group in &count.groups {
            let value = value(group.verdict(), group.risk);
            group.cells(field).for_each(|spot| values[size.index(field.cell(spot))] = value);
        }
        Self { size, values, exact: count.exact }
    }

    /// The chance of a mine in `cell`, or `None` if it is open or off the board. Only a certain cell has 0 or 1.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        self.size.contains(cell).then(|| self.values[self.size.index(cell)]).filter(|&value| value >= 0.0)
    }

    /// A list for each row, with `None` for an open cell.
    pub fn rows(&self) -> Vec<Vec<Option<f64>>> {
        let row = |row: &[f64]| row.iter().map(|&value| (value >= 0.0).then_some(value)).collect();
        self.values.chunks(self.size.width()).map(row).collect()
    }

    /// False if they are estimates, because the mine total is unknown or the position is past the work budget.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

/// Why a move is the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is the first click of the game.
    FirstClick,
    /// It is certainly safe.
    Safe,
    /// It is the opening book's reply.
    Book,
    /// It is a guess that no later clue can avoid, so its number is best had now.
    Unavoidable,
    /// A search of the layouts that are left found that it wins the most.
    Endgame,
    /// It best combines safety with what its number is likely to reveal.
    LookAhead,
    /// It is the least likely to be a mine.
    Safest,
}

/// Everything that the solver can say about a position. Lists hold closed cells only, in reading order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// False if the probabilities are estimates. A cell in `safe` or `mined` is certain even then.
    pub exact: bool,
    /// Each cell's chance of holding a mine.
    pub probabilities: Probabilities,
    /// The cells that are certainly safe.
    pub safe: Vec<Cell>,
    /// The cells that are certainly mines.
    pub mined: Vec<Cell>,
    /// The cell to open next, unless no closed cell can be safe.
    pub best: Option<Cell>,
    /// Why `best` was chosen.
    pub reason: Option<Reason>,
    /// A cell that is least likely to be a mine; `best`, if that is one.
    pub safest: Option<Cell>,
    /// Uncertain cells that can show only one number, so that opening them risks the game and tells nothing.
    pub dead: Vec<Cell>,
    /// Sets of cells with two equally likely arrangements that no other cell's number can ever tell apart.
    pub fifty_fifties: Vec<Vec<Cell>>,
    /// The chance of winning with perfect play, if few enough layouts are left to search them all.
    pub win_chance: Option<f64>,
}

/// What opening one uncertain cell leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The chance that it is safe and that a certainly safe cell, or the win, follows.
    pub progress: f64,
    /// The chance of surviving it and the safest move after it.
    pub two_moves: f64,
    /// The chance of winning by opening it and playing perfectly after, if the layouts can all be searched.
    pub win_chance: Option<f64>,
}
