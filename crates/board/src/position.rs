use std::ops::Index;

use crate::{BoardError, Cell, Size, Tile};

/// A board as a player sees it. It cannot hold a hidden mine, so whatever plays from it cannot cheat.
///
/// `Display` and `FromStr` write and read position text.
///
/// ```
/// use minefinder_board::{Cell, Position, Tile};
///
/// let position: Position = "6x2x3\nHHHHHH\n121111".parse()?;
/// assert_eq!(position.mines(), Some(3));
/// assert_eq!(position[Cell::new(1, 1)], Tile::Open(2));
/// # Ok::<(), minefinder_board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    mines: Option<usize>,
    tiles: Vec<Tile>,
}

impl Position {
    /// A board with every cell hidden.
    pub fn hidden(size: Size, mines: Option<usize>) -> Self {
        Self { size, mines, tiles: vec![Tile::Hidden; size.area()] }
    }

    /// A board from its tiles in reading order. Whether any layout of mines fits them is the solver's question.
    pub fn from_tiles(size: Size, mines: Option<usize>, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        if tiles.len() != size.area() {
            return Err(BoardError::TileCount { size, tiles: tiles.len() });
        }
        for (index, tile) in tiles.iter().enumerate() {
            if let Tile::Open(number @ 9..) = *tile {
                return Err(BoardError::Number { cell: size.cell(index), number });
            }
        }
        Ok(Self { size, mines, tiles })
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mine total, flagged and shown mines included, if it is known.
    #[inline]
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// Sets or forgets the mine total.
    pub fn set_mines(&mut self, mines: Option<usize>) {
        self.mines = mines;
    }

    /// The tiles in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Every cell with its tile, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.size.cells().zip(self.tiles.iter().copied())
    }

    /// The tile at `cell`, unless that is off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.size.contains(cell).then(|| self[cell])
    }

    /// Changes one tile.
    ///
    /// # Panics
    /// If `cell` is off the board or the tile's number is over 8.
    #[inline]
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        assert!(!matches!(tile, Tile::Open(9..)), "a number is at most 8");
        self.tiles[self.size.index(cell)] = tile;
    }

    /// How many cells show `tile`.
    pub fn count(&self, tile: Tile) -> usize {
        self.tiles.iter().filter(|&&other| other == tile).count()
    }

    /// How many cells around `cell` show `tile`.
    pub fn count_around(&self, cell: Cell, tile: Tile) -> usize {
        self.size.neighbours(cell).filter(|&near| self[near] == tile).count()
    }
}

impl Index<Cell> for Position {
    type Output = Tile;

    #[inline]
    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[self.size.index(cell)]
    }
}
