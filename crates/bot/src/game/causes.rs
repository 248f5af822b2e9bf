//! Tells flags, mines and zeros that the eye cannot name, such as a plain colour or the box of a missing emoji, by the
//! click that brought them.

use std::time::Duration;

use minefinder_board::{Cell, Position, Tile};

use super::Game;
use crate::host::ms;
use crate::judge::{BRIEFLY, Turn};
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
        if let (true, &[clicked]) = (turn.opens(), &turn.expected[..]) {
            let is_suspect = |cell: Cell| match view.position[cell] {
                Tile::Open(0) => turn.before[cell] == Tile::Hidden,
                Tile::Hidden => turn.ignored > 0 && has_changed(cell),
                _ => false,
            };
            // Until the click has gone unanswered once, they may be an opening that is half drawn.
            let tile = if turn.ignored > 0 && can_compare { Tile::Mine } else { Tile::Hidden };
            mines_laid_open(&view.position, clicked, &turn.mines, is_suspect)
                .into_iter()
                .for_each(|mine| view.position.set(mine, tile));
        }
    }

    pub(super) fn teach_zeros(&mut self, turn: &Turn, view: &View) {
        let is_zero = |&cell: &Cell| has_flooded(turn, &view.position, cell, |cell| self.table.has_changed(cell));
        if turn.opens()
            && view.veil == Veil::None
            && view.still >= BRIEFLY
            && let Some(zero) = turn.expected.iter().copied().find(is_zero)
        {
            self.table.tracker.teach(zero, Tile::Open(0));
        }
    }
}

/// The cells that have changed with the `clicked` one and yet seem blank, if no opening could have reached them: they are
/// `proven` mines, or lie apart among cells that are untouched.
fn mines_laid_open(
    position: &Position,
    clicked: Cell,
    proven: &[Cell],
    is_suspect: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    if !is_suspect(clicked) {
        return Vec::new();
    }
    let size = position.size();
    let suspected: Vec<bool> = size.cells().map(is_suspect).collect();
    let is_untouched = |cell: Cell| position[cell] == Tile::Hidden && !suspected[size.index(cell)];
    let (mut apart, mut front) = (suspected.clone(), vec![clicked]);
    while let Some(cell) = front.pop() {
        if std::mem::take(&mut apart[size.index(cell)]) {
            front.extend(size.neighbours(cell));
        }
    }
    // A cell that shows a 0 may have won, and a win may recolour the mines.
    let is_astray = |&cell: &Cell| {
        position[clicked] == Tile::Hidden && proven.contains(&cell)
            || apart[size.index(cell)] && size.neighbours(cell).any(is_untouched)
    };
    let suspects = size.cells().filter(|&cell| suspected[size.index(cell)]);
    if suspects.clone().filter(is_astray).count() >= LEAST_MINES { suspects.collect() } else { Vec::new() }
}

/// Whether a click on `cell`, which still seems hidden, has opened an area. Then numbers came that nobody clicked, all
/// around it has changed, and unlike at the end of a game some cells have not.
fn has_flooded(turn: &Turn, position: &Position, cell: Cell, has_changed: impl Fn(Cell) -> bool) -> bool {
    let is_untouched = |cell: Cell| position[cell] == Tile::Hidden && !has_changed(cell);
    let is_unasked = |(cell, tile): (Cell, Tile)| {
        matches!(tile, Tile::Open(1..)) && turn.before[cell] == Tile::Hidden && !turn.expected.contains(&cell)
    };
    position[cell] == Tile::Hidden
        && has_changed(cell)
        && !turn.mines.iter().any(|mine| mine.touches(cell))
        && !position.size().neighbours(cell).any(is_untouched)
        && position.iter().any(is_unasked)
        && position.size().cells().any(is_untouched)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Aim, UNFAMILIAR};

    const CORNER: Cell = Cell::new(0, 0);

    /// Each # seems hidden, but has changed.
    fn changed(rows: &str) -> (Position, impl Fn(Cell) -> bool) {
        let is_changed = |cell: Cell| rows.lines().nth(cell.y.into()).unwrap().as_bytes()[cell.x as usize] == b'#';
        (rows.replace('#', "H").parse().unwrap(), is_changed)
    }

    #[test]
    fn scattered_changes_are_mines_and_an_opening_is_not() {
        let found = |rows: &str, proven: &[Cell]| {
            let (position, is_suspect) = changed(rows);
            mines_laid_open(&position, CORNER, proven, is_suspect).len()
        };
        assert_eq!(found("#HHH#H\nHHHHHH\nH#HHH#", &[]), 4);
        assert_eq!(found("#H2#2#\n112121\n001#10", &[(3, 0), (5, 0), (3, 2)].map(|(x, y)| Cell::new(x, y))), 4);
        for opening in ["####1H\n####1H\n####1H", "####HH\n####HH\n####HH", "HHHH#H\nHHHHHH\nH#H#H#"] {
            assert_eq!(found(opening, &[]), 0, "{opening}");
        }
    }

    #[test]
    fn a_cell_that_brought_numbers_is_a_zero_unless_the_whole_board_is_shown() {
        for (rows, is_zero) in
            [("##1H\n##1H", true), ("#11#\n1111", false), ("#H1H\nHH1H", false), ("##HH\n##HH", false)]
        {
            let (position, has_changed) = changed(rows);
            let mut turn = Turn::new(Position::hidden(position.size(), None), Aim::Guess, UNFAMILIAR);
            turn.expected = vec![CORNER];
            assert_eq!(has_flooded(&turn, &position, CORNER, has_changed), is_zero, "{rows}");
        }
    }
}
