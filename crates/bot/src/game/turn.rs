//! A batch of clicks that has been sent, and what a later frame says of it.

use std::time::Instant;

use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::Decision;

use super::clicks::may_open_area;
use crate::table::Obstacle;

/// An area that opens unforeseen in the winning turn is rarely larger than this.
const LAST_AREA: usize = 24;
/// A won board rarely has more mines than this that no number touches.
const LAST_UNKNOWNS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// To open cells that are certain.
    Open,
    /// To open one that is not, or the first of a game.
    Guess,
    /// To set or clear marks.
    Mark,
    /// To flag the mines, with every safe cell open.
    Finish,
    /// Only to read the board again.
    Look,
}

pub(super) struct Turn {
    pub before: Position,
    pub aim: Aim,
    /// The cells that should change.
    pub expected: Vec<Cell>,
    pub sent: Instant,
    /// What stopped the batch early.
    pub obstacle: Option<Obstacle>,
    /// Whether its certain clicks, and the areas behind them, may open every safe cell that is left.
    pub may_win: bool,
    /// Whether it is a guess that only an unknown mine total calls for: the game may be won already.
    pub may_be_over: bool,
    /// The cells that were proven safe, whether or not the batch reached them, and those proven to be mines.
    proven: [Vec<Cell>; 2],
}

impl Turn {
    pub fn new(before: Position, aim: Aim, sent: Instant) -> Self {
        Self {
            before,
            aim,
            expected: Vec::new(),
            sent,
            obstacle: None,
            may_win: aim == Aim::Finish,
            may_be_over: false,
            proven: Default::default(),
        }
    }

    pub fn foresee(&mut self, decision: &Decision) {
        self.proven = [decision.open.clone(), decision.mines.clone()];
        let closed = self.before.tiles().iter().filter(|tile| tile.is_closed()).count();
        let mines = self.before.mines().unwrap_or(decision.mines.len());
        let safe_left = closed.saturating_sub(mines + decision.open.len());
        let may_flood = decision.open.iter().any(|&cell| may_open_area(&self.before, decision, cell));
        let is_uncounted = self.before.mines().is_none();
        let may_be_none = safe_left == 0 || is_uncounted && safe_left <= LAST_UNKNOWNS;
        // With no digit in sight the game is far from won, or else the eye is blind to its digits.
        let has_digits = self.before.tiles().iter().any(|tile| matches!(tile, Tile::Open(1..)));
        self.may_win = self.aim == Aim::Open && has_digits && (may_be_none || may_flood && safe_left <= LAST_AREA);
        let is_walled_in = |cell: Cell| self.before.size().neighbours(cell).all(|near| self.before[near].is_closed());
        let mut unproven = self.before.iter().filter(|(cell, tile)| tile.is_closed() && !decision.mines.contains(cell));
        self.may_be_over =
            decision.guess && is_uncounted && safe_left < LAST_UNKNOWNS && unproven.all(|(cell, _)| is_walled_in(cell));
    }

    pub fn opens(&self) -> bool {
        matches!(self.aim, Aim::Open | Aim::Guess)
    }

    /// Whether `position` shows the click on `cell` to have worked.
    pub fn shows(&self, cell: Cell, position: &Position) -> bool {
        if self.opens() { position[cell].number().is_some() } else { position[cell] != self.before[cell] }
    }

    /// The cells that `position` shows as they were, though they should have changed.
    pub fn pending<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Cell> + 'a {
        self.expected.iter().copied().filter(|&cell| position[cell] != Tile::Unseen && !self.shows(cell, position))
    }

    /// Whether what shows of `position`, around something that covers the rest, has a safe cell still to open.
    pub fn is_unfinished_in(&self, position: &Position) -> bool {
        let [safe, mines] = &self.proven;
        let closed = position.tiles().iter().filter(|&&tile| tile != Tile::Unseen && tile.number().is_none()).count();
        let covered_mines = mines.iter().filter(|&&mine| position[mine] == Tile::Unseen).count();
        safe.iter().any(|&cell| position[cell] == Tile::Hidden)
            || self.before.mines().is_some_and(|total| closed + covered_mines > total)
    }

    pub fn hit_a_mine_in(&self, position: &Position) -> bool {
        self.opens() && self.expected.iter().any(|&cell| position[cell] == Tile::Mine)
    }

    /// Whether `position` is another board, or this one with open cells closed again.
    pub fn is_undone_in(&self, position: &Position) -> bool {
        position.size() != self.before.size() || self.closed_again_in(position) > 0
    }

    pub fn closed_again_in(&self, position: &Position) -> usize {
        let pairs = self.before.tiles().iter().zip(position.tiles());
        pairs.filter(|(before, now)| before.number().is_some() && now.is_closed()).count()
    }

    /// How many cells of `position` are not as they should be after this turn, if it went well.
    pub fn surprises_in(&self, position: &Position) -> usize {
        if position.size() != self.before.size() {
            return usize::MAX;
        }
        // A mine where we clicked is no surprise: it explains the others.
        let mines = if self.hit_a_mine_in(position) { 0 } else { mines_shown(position) };
        let unanswered = self.pending(position).filter(|&cell| position[cell] != Tile::Mine).count();
        unanswered + mines + self.closed_again_in(position) + position.count(Tile::Unseen)
    }

    /// The flags that the game itself has set, as most do when they are won.
    pub fn new_flags_in(&self, position: &Position) -> usize {
        let is_new = |&(cell, tile): &(Cell, Tile)| tile == Tile::Flag && self.before[cell] == Tile::Hidden;
        if self.opens() { position.iter().filter(is_new).count() } else { 0 }
    }
}

pub(super) fn mines_shown(position: &Position) -> usize {
    position.count(Tile::Mine) + position.count(Tile::WrongFlag)
}

/// Whether only the mines are left unopened, however the game shows them.
pub(super) fn is_cleared(position: &Position, mines: Option<usize>) -> bool {
    let unopened = position.tiles().iter().filter(|tile| tile.number().is_none()).count();
    mines.map_or(position.count(Tile::Hidden) == 0, |mines| unopened == mines) && position.count(Tile::WrongFlag) == 0
}
