//! Lines of unseen cells added to a board's sides or taken off them, and the change of coordinates that follows.

use minefinder_board::{BoardError, Cell, Position, Side, Sides, Size, Tile};

/// How an outer board lies around an inner one. Where a line was taken off, the outer is the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Margin {
    inner: Size,
    outer: Size,
    /// The outer place of the inner board's first cell.
    pub shift: [i16; 2],
}

impl Margin {
    pub fn none(size: Size) -> Self {
        Self { inner: size, outer: size, shift: [0, 0] }
    }

    pub fn new(inner: Size, added: Sides, removed: Sides) -> Result<Self, BoardError> {
        let [left, top, right, bottom] =
            Side::ALL.map(|side| i16::from(added.contains(side)) - i16::from(removed.contains(side)));
        let grown = |length: usize, by: i16| length.saturating_add_signed(by.into());
        let outer = Size::new(grown(inner.width(), left + right), grown(inner.height(), top + bottom))?;
        Ok(Self { inner, outer, shift: [left, top] })
    }

    pub fn outward(self, cell: Cell) -> Option<Cell> {
        shifted(cell, self.shift).filter(|&cell| self.outer.contains(cell))
    }

    pub fn inward(self, cell: Cell) -> Option<Cell> {
        shifted(cell, self.shift.map(|by| -by)).filter(|&cell| self.inner.contains(cell))
    }

    /// Those of some outer cells that are on the inner board.
    pub fn all_inward(self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().filter_map(|&cell| self.inward(cell)).collect()
    }

    /// The outer board of an `inner` position.
    pub fn around(self, inner: &Position) -> Position {
        let tiles = self.outer.cells().map(|cell| self.inward(cell).map_or(Tile::Unseen, |cell| inner[cell]));
        Position::from_tiles(self.outer, inner.mines(), tiles.collect()).expect("each cell has a tile")
    }
}

fn shifted(cell: Cell, [x, y]: [i16; 2]) -> Option<Cell> {
    Some(Cell::new(cell.x.checked_add_signed(x)?, cell.y.checked_add_signed(y)?))
}
