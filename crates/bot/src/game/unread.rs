//! Plays on when the eye cannot name a number, or doubts it: such a cell is kept from the solver.

use minefinder_board::{Cell, Position, Tile};

use super::Game;
use crate::judge::Turn;
use crate::table::View;

/// Stands for a number that is not known. No chord is ever made on it.
const SOME_NUMBER: Tile = Tile::Open(8);

pub(super) fn without(position: &Position, cells: &[Cell]) -> Position {
    let mut masked = position.clone();
    cells.iter().for_each(|&cell| masked.set(cell, Tile::Unseen));
    masked
}

impl Game<'_, '_> {
    /// A mark that nobody set, on a cell that must be open, is a number in a strange hand.
    pub(super) fn excuse_marks(&mut self, turn: &Turn, view: &mut View) {
        let size = view.position.size();
        if size != turn.before.size() || !view.is_whole() {
            return;
        }
        self.teach_zeros(turn, view);
        self.name_marks(turn, view);
        let position = &mut view.position;
        let is_unexplained = |&cell: &Cell| {
            matches!(position[cell], Tile::Flag | Tile::Question)
                && self.marked[size.index(cell)] == 0
                && (turn.before[cell].number().is_some() || turn.opens() && turn.before[cell] == Tile::Hidden)
        };
        let is_open = |&cell: &Cell| turn.before[cell].number().is_some();
        let (mut unread, new): (Vec<Cell>, Vec<Cell>) = size.cells().filter(is_unexplained).partition(is_open);
        let is_opened = |cell: &Cell| turn.expected.contains(cell) || position.count_around(*cell, Tile::Open(0)) > 0;
        // After a guess, marks elsewhere too are the mines of a lost game.
        if !turn.is_risky() || new.iter().all(is_opened) {
            unread.extend(new.into_iter().filter(is_opened));
        }
        unread.iter().for_each(|&cell| position.set(cell, SOME_NUMBER));
        self.unread = unread;
        self.doubtful = view.doubtful.iter().copied().filter(|&cell| position[cell].number().is_some()).collect();
    }

    /// Tells the eye each such number whose closed neighbours are all proven `mines`.
    pub(super) fn teach_numbers(&mut self, mines: &[Cell]) {
        for &cell in &self.unread {
            let closed: Vec<Cell> =
                self.position.size().neighbours(cell).filter(|&near| self.position[near].is_closed()).collect();
            if !closed.is_empty() && closed.iter().all(|near| mines.contains(near)) {
                self.table.tracker.teach(cell, Tile::Open(closed.len() as u8));
            }
        }
    }
}
