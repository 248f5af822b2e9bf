use std::fmt;

use crate::{BoardError, Cell};

/// A board's width and height, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Size {
    /// The most cells that a side may have.
    pub const MAX_SIDE: usize = 256;

    /// Checks both sides against the limit.
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        if [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(BoardError::Size { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The place of `cell` in reading order.
    ///
    /// # Panics
    /// If `cell` is off the board.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is off a {self} board");
        usize::from(cell.y) * self.width() + usize::from(cell.x)
    }

    /// The cell at `index` in reading order.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.width()) as u16, (index / self.width()) as u16)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The up to eight cells around `cell`, in reading order.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const STEPS: [(i16, i16); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        STEPS
            .iter()
            .map(move |&(dx, dy)| Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy)))
            .filter(move |&near| self.contains(near))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
