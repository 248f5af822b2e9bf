use crate::{Cell, Size, Tile};

/// Why a size, level, layout or position was refused. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BoardError {
    #[error("a board is from 1x1 to {max}x{max} cells, not {width}x{height}", max = Size::MAX_SIDE)]
    Size { width: usize, height: usize },
    #[error("a {size} board holds at most {most} mines, not {mines}")]
    TooManyMines { size: Size, mines: usize, most: usize },
    #[error("{0:?} is not a level: use beginner, intermediate, expert or WxHxM, such as 20x12x45")]
    Level(String),
    #[error("{0:?} names no rules: use classic or modern")]
    Rules(String),
    #[error("the cell {cell} is off the {size} board")]
    OffBoard { cell: Cell, size: Size },
    #[error("the mine at {0} is listed twice")]
    RepeatedMine(Cell),
    #[error("a {size} board has {} cells, not {tiles}", size.area())]
    TileCount { size: Size, tiles: usize },
    #[error("the cell {cell} shows {number}, but a number is at most 8")]
    Number { cell: Cell, number: u8 },
    #[error("there are no rows")]
    NoRows,
    #[error("line {line}: {text:?} is not a size: write WxHxM or WxH")]
    Header { line: usize, text: String },
    #[error("line {line}, column {column}: {symbol:?} is not a cell: use one of {}", Tile::SYMBOLS)]
    Symbol { line: usize, column: usize, symbol: char },
    #[error("line {line}: this row has {found} cells, but the board is {width} wide")]
    RowLength { line: usize, found: usize, width: usize },
    #[error("the first line promises {height} rows, but there are {found}")]
    RowCount { found: usize, height: usize },
}
