//! Slow and plainly right: every layout of a small board, and perfect play over them.

use std::collections::HashMap;

use minefinder_board::{Cell, Layout, Level, Position, Rng, Rules, Size, Tile};

/// A layout as a bit for each cell in reading order.
pub type Mines = u64;

pub fn has_mine(size: Size, mines: Mines, cell: Cell) -> bool {
    mines >> size.index(cell) & 1 == 1
}

pub fn number(size: Size, mines: Mines, cell: Cell) -> u8 {
    size.neighbours(cell).filter(|&near| has_mine(size, mines, near)).count() as u8
}

/// Every layout that fits, by trying each subset of the cells that could hold a mine.
pub fn layouts(position: &Position) -> Vec<Mines> {
    let size = position.size();
    let mask = |cells: &mut dyn Iterator<Item = Cell>| cells.fold(0, |mask: Mines, cell| mask | 1 << size.index(cell));
    let shown = mask(&mut size.cells().filter(|&cell| position[cell] == Tile::Mine));
    let free = mask(&mut size.cells().filter(|&cell| position[cell].is_closed() || position[cell] == Tile::Unseen));
    let clues: Vec<(Mines, u8)> =
        position.iter().filter_map(|(cell, tile)| Some((mask(&mut size.neighbours(cell)), tile.number()?))).collect();
    std::iter::successors(Some(free), |&subset| (subset != 0).then(|| (subset - 1) & free))
        .map(|subset| subset | shown)
        .filter(|mines| position.mines().is_none_or(|total| mines.count_ones() as usize == total))
        .filter(|mines| clues.iter().all(|&(around, number)| (mines & around).count_ones() == u32::from(number)))
        .collect()
}

/// A legal position of up to 7x6 cells, of which at most `most_closed` are not open.
pub fn random_position(rng: &mut Rng, most_closed: usize) -> Position {
    let size = Size::new(1 + rng.below(7), 2 + rng.below(5)).unwrap();
    let mines = 1 + rng.below((size.area() / 2).min(most_closed * 2 / 3));
    let layout = Layout::deal(Level::new(size, mines).unwrap(), Rules::Classic, Cell::new(0, 0), rng);
    let mut safe: Vec<Cell> = size.cells().filter(|&cell| !layout.is_mine(cell)).collect();
    let opened = size.area().saturating_sub(most_closed).max(1) + rng.below(3);
    let mut position = Position::hidden(size, Some(mines));
    for &cell in rng.choose(&mut safe, opened) {
        position.set(cell, Tile::Open(layout.number(cell)));
    }
    position
}

/// The most of `layouts` that any way of playing wins, trying every cell at every step.
pub fn most_wins(size: Size, layouts: &[Mines], known: &mut HashMap<Vec<Mines>, usize>) -> usize {
    if let Some(&wins) = known.get(layouts) {
        return wins;
    }
    let wins = size.cells().filter_map(|cell| wins_opening(size, layouts, cell, known)).max().unwrap_or(1);
    known.insert(layouts.to_vec(), wins);
    wins
}

/// The most of `layouts` that can be won by opening `cell` first, unless that would change nothing.
pub fn wins_opening(
    size: Size,
    layouts: &[Mines],
    cell: Cell,
    known: &mut HashMap<Vec<Mines>, usize>,
) -> Option<usize> {
    let mut by_number = vec![Vec::new(); 9];
    for &mines in layouts.iter().filter(|&&mines| !has_mine(size, mines, cell)) {
        by_number[usize::from(number(size, mines, cell))].push(mines);
    }
    by_number.retain(|same| !same.is_empty());
    let changes = by_number.first().is_some_and(|same| same.len() < layouts.len());
    changes.then(|| by_number.iter().map(|same| most_wins(size, same, known)).sum())
}
