//! Tells an area that has opened from cells that only look empty, being pressed, under the pointer or half drawn.

use minefinder_board::{Cell, Position, Tile};

/// Closes the zeros among `fresh` that the game cannot have opened, and returns them. When the game is `idle`, no
/// cell is pressed, so a zero may lie beside hidden cells.
pub(super) fn close_false(position: &mut Position, fresh: &[Cell], known_mines: &[Cell], idle: bool) -> Vec<Cell> {
    let (size, mut closed) = (position.size(), Vec::new());
    let mut waiting = vec![false; size.area()];
    fresh.iter().for_each(|&cell| waiting[size.index(cell)] = position[cell] == Tile::Open(0));
    for &first in fresh {
        let mut region: Vec<Cell> =
            std::mem::take(&mut waiting[size.index(first)]).then_some(first).into_iter().collect();
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            region.extend(size.neighbours(cell).filter(|&near| std::mem::take(&mut waiting[size.index(near)])));
            next += 1;
        }
        let shore = || region.iter().flat_map(|&cell| size.neighbours(cell));
        let touches = |test: fn(Tile) -> bool| shore().any(|cell| test(position[cell]));
        let is_starved = |cell: Cell| {
            let room = size.neighbours(cell).filter(|&near| position[near].number().is_none()).count();
            position[cell].number().is_some_and(|number| room < number.into())
        };
        // An area may open around a wrong flag, but a chord presses no more than nine cells.
        let has_opened = !touches(|tile| tile == Tile::Hidden)
            && touches(|tile| matches!(tile, Tile::Open(1..)))
            && (region.len() > 9 || !touches(|tile| matches!(tile, Tile::Flag | Tile::Question | Tile::Mine)));
        if !(has_opened || idle) || shore().any(is_starved) || region.iter().any(|cell| known_mines.contains(cell)) {
            closed.extend(region);
        }
    }
    closed.iter().for_each(|&cell| position.set(cell, Tile::Hidden));
    closed
}
