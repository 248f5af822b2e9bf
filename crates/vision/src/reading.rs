use std::fmt;

use minefinder_board::{Cell, Position, Sides, Status, Tile};
use minefinder_pixels::Rect;

use crate::{Grid, Side};

/// One board as the eye saw it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The tiles, and the mine total if a counter gave it. A cut side ends in a row or column of unseen cells.
    pub position: Position,
    /// Where each cell of `position` is in the picture.
    pub grid: Grid,
    /// Whether the game is on, going by the tiles.
    pub status: Status,
    /// Where the mine total was read.
    pub counter: Option<Rect>,
    /// The cells that may be misread, in reading order.
    pub doubtful: Vec<Cell>,
    /// What else each of the `doubtful` cells may be, in the same order.
    pub doubts: Vec<Doubt>,
    /// What a user should know before trusting the position.
    pub warnings: Vec<Warning>,
}

/// A cell that may be misread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// Which cell of the position.
    pub cell: Cell,
    /// The chance that the position has it wrong.
    pub chance: f32,
    /// The other tiles that it may be, the likeliest first. [`Tile::Unseen`] among them stands for any tile at all.
    pub rivals: Vec<Tile>,
}

impl Reading {
    pub(crate) fn is_blank(&self) -> bool {
        self.position.tiles().iter().all(|&tile| tile == Tile::Hidden)
    }

    /// Whether every cell is in sight.
    pub fn is_whole(&self) -> bool {
        !self.position.tiles().contains(&Tile::Unseen)
    }

    pub(crate) fn unframed(&self) -> Sides {
        let is_unframed =
            |side| self.warnings.iter().any(|it| matches!(it, Warning::Unframed(sides) if sides.contains(&side)));
        Sides::matching(is_unframed)
    }
}

/// A reason to look twice at a [`Reading`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The board goes on, out of sight, past these sides.
    Cut(Vec<Side>),
    /// Nothing marks the board's end on these sides, so it may go on.
    Unframed(Vec<Side>),
    /// Something lies over this many cells.
    Covered(usize),
    /// These cells may be misread.
    Doubtful(Vec<Cell>),
    /// No layout of mines fits the numbers as they were read.
    Impossible,
    /// Numbers were seen near the board, but none is surely the mine counter.
    UnclearCounter,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CELLS: usize = 20;
        let names = |sides: &[Side]| sides.iter().map(|side| side.name()).collect::<Vec<_>>().join(", ");
        match self {
            Self::Cut(sides) => write!(f, "the board is cut off ({}); ~ stands for what lies beyond", names(sides)),
            Self::Unframed(sides) => {
                write!(f, "nothing marks the edge of the board ({}); it is taken to end there", names(sides))
            }
            Self::Covered(1) => write!(f, "1 cell is covered and shown as ~"),
            Self::Covered(cells) => write!(f, "{cells} cells are covered and shown as ~"),
            Self::Doubtful(cells) => {
                let named: Vec<String> = cells.iter().take(MOST_CELLS).map(Cell::to_string).collect();
                write!(f, "unsure of {}", named.join(", "))?;
                if cells.len() > MOST_CELLS { write!(f, " and {} more", cells.len() - MOST_CELLS) } else { Ok(()) }
            }
            Self::Impossible => write!(f, "no layout of mines fits these numbers, so some cell is misread"),
            Self::UnclearCounter => write!(f, "the mine counter is unclear, so the mine total is left out"),
        }
    }
}

/// Why a picture gave no [`Reading`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing in the picture looks like a Minesweeper board.
    #[error("no board found")]
    NoBoard,
}

/// Whether the game is on, as far as its tiles tell.
pub(crate) fn status_of(position: &Position) -> Status {
    let tiles = position.tiles();
    if tiles.iter().any(|tile| matches!(tile, Tile::Mine | Tile::WrongFlag)) {
        return Status::Lost;
    }
    let closed = tiles.iter().filter(|tile| tile.is_closed()).count();
    let closed_around = |cell| position.size().neighbours(cell).filter(|&near| position[near].is_closed()).count();
    let won = closed < tiles.len()
        && !tiles.contains(&Tile::Unseen)
        && position.mines().map_or(closed == position.count(Tile::Flag), |mines| mines == closed)
        && position.iter().all(|(cell, tile)| tile.number().is_none_or(|n| usize::from(n) == closed_around(cell)));
    if won { Status::Won } else { Status::Playing }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_needs_every_safe_cell_open_but_no_flags() {
        for (text, status) in [
            ("3x2x1\nH10\n110", Status::Won),
            ("3x2\nF10\n110", Status::Won),
            ("3x2\nH10\n110", Status::Playing),
            ("3x2\nF1F\n110", Status::Playing),
            ("3x2x1\nH1H\n110", Status::Playing),
            ("3x2x1\n*1H\n110", Status::Lost),
            ("2x1\nFF", Status::Playing),
        ] {
            assert_eq!(status_of(&text.parse().unwrap()), status, "{text}");
        }
    }
}
