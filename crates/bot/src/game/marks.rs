//! Tells flags and mines that the eye cannot name, such as a plain colour or the box of a missing emoji, by what
//! brought them.

use std::time::Duration;

use minefinder_board::{Cell, Position, Tile};

use super::Game;
use crate::host::ms;
use crate::judge::Turn;
use crate::table::{Veil, View};

/// By this time a cell no longer shows that it was under the pointer, and a right click's menu has opened.
const AFTERGLOW: Duration = ms(400);
/// A flood that is half drawn may leave a few cells astray.
const LEAST_MINES: usize = 3;

impl Game<'_, '_> {
    pub(super) fn name_marks(&self, turn: &Turn, view: &mut View) {
        let size = view.position.size();
        let has_rested = self.first_and_last_click.is_some_and(|(_, last)| self.table.host.since(last.at) >= AFTERGLOW);
        let can_compare = has_rested && view.veil == Veil::None;
        let has_changed = |cell: Cell| can_compare && self.table.has_changed(cell);
        for cell in size.cells().filter(|&cell| self.marked[size.index(cell)] > 0) {
            let tile = view.position[cell];
            let is_flag = match (turn.before[cell], turn.expected.contains(&cell), tile) {
                (.., Tile::Question | Tile::WrongFlag) => false,
                // Whatever our own right click brought to a hidden cell is the game's flag, and stays one.
                (Tile::Hidden, true, _) => !turn.opens() && (tile == Tile::Mine || has_changed(cell)),
                (Tile::Flag, false, _) => tile == Tile::Mine || !self.table.behaviour.is_familiar,
                _ => false,
            };
            if is_flag {
                view.position.set(cell, Tile::Flag);
            }
        }
        if let (true, &[guess]) = (turn.is_risky(), &turn.expected[..]) {
            let is_suspect = |cell: Cell| match view.position[cell] {
                Tile::Open(0) => turn.before[cell] == Tile::Hidden,
                Tile::Hidden => turn.ignored > 0 && has_changed(cell),
                _ => false,
            };
            // Until the guess has gone unanswered once, they may be an opening that is half drawn.
            let tile = if turn.ignored > 0 && can_compare { Tile::Mine } else { Tile::Hidden };
            mines_laid_open(&view.position, guess, is_suspect)
                .into_iter()
                .for_each(|mine| view.position.set(mine, tile));
        }
    }
}

/// The cells that have changed with a `guess` and yet seem blank, if they lie where no opening could have reached.
fn mines_laid_open(position: &Position, guess: Cell, is_suspect: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let size = position.size();
    let suspects: Vec<Cell> = size.cells().filter(|&cell| is_suspect(cell)).collect();
    let is_untouched = |cell: Cell| position[cell] == Tile::Hidden && !suspects.contains(&cell);
    let (mut unreached, mut front) = (suspects.clone(), vec![guess]);
    while let Some(cell) = front.pop() {
        front.extend(unreached.extract_if(.., |other| *other == cell || other.touches(cell)));
    }
    let astray = unreached.into_iter().filter(|&cell| size.neighbours(cell).any(is_untouched));
    let is_lost = suspects.contains(&guess) && astray.count() >= LEAST_MINES;
    if is_lost { suspects } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_changes_are_mines_and_an_opening_is_not() {
        // Each # seems hidden but has changed.
        let found = |rows: &str| {
            let position: Position = rows.replace('#', "H").parse().unwrap();
            let is_suspect = |cell: Cell| rows.lines().nth(cell.y.into()).unwrap().as_bytes()[cell.x as usize] == b'#';
            mines_laid_open(&position, Cell::new(0, 0), is_suspect).len()
        };
        assert_eq!(found("#HHH#H\nHHHHHH\nH#HHH#"), 4);
        assert_eq!(found("####1H\n####1H\n####1H"), 0);
        assert_eq!(found("####HH\n####HH\n####HH"), 0);
        assert_eq!(found("HHHH#H\nHHHHHH\nH#H#H#"), 0);
    }
}
