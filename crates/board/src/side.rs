use std::fmt;

use crate::{Cell, Position, Size, Tile};

/// One side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Before the first column.
    Left,
    /// Before the first row.
    Top,
    /// After the last column.
    Right,
    /// After the last row.
    Bottom,
}

impl Side {
    /// Every side, clockwise from the left.
    pub const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    /// The axis along which one leaves the board by this side: 0 for x, 1 for y.
    pub const fn axis(self) -> usize {
        self as usize % 2
    }

    /// Whether it is at the end of its axis.
    pub const fn is_far(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }

    /// Whether `cell` is in the outermost row or column on this side.
    pub fn holds(self, size: Size, cell: Cell) -> bool {
        let (at, length) = [(cell.x, size.width()), (cell.y, size.height())][self.axis()];
        usize::from(at) == if self.is_far() { length - 1 } else { 0 }
    }

    /// `left`, `top`, `right` or `bottom`.
    pub const fn name(self) -> &'static str {
        ["left", "top", "right", "bottom"][self as usize]
    }
}

/// Some of a board's sides. `Display` writes `left, top`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four.
    pub const ALL: Self = Self(0b1111);

    /// The sides that pass `test`.
    pub fn matching(mut test: impl FnMut(Side) -> bool) -> Self {
        Side::ALL.into_iter().filter(|&side| test(side)).collect()
    }

    /// Whether `side` is one of them.
    pub const fn contains(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Whether there is none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, clockwise from the left.
    pub fn iter(self) -> impl Iterator<Item = Side> + Clone {
        Side::ALL.into_iter().filter(move |&side| self.contains(side))
    }

    /// Whether `cell` is in the outermost row or column on one of them.
    pub fn hold(self, size: Size, cell: Cell) -> bool {
        self.iter().any(|side| side.holds(size, cell))
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | 1 << side as u8))
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Side::name).collect::<Vec<_>>().join(", "))
    }
}

impl Position {
    /// The sides on which the board goes on out of sight: those that end in a line of unseen cells.
    pub fn cut_sides(&self) -> Sides {
        Sides::matching(|side| self.iter().all(|(cell, tile)| tile == Tile::Unseen || !side.holds(self.size(), cell)))
    }
}
