use minefinder_board::{BoardError, Size};

use crate::MAX_TEXT_BYTES;

/// Why a position or board could not be read or written. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FormatError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the text is over the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
    TooLong,
    #[error("it is empty")]
    Empty,
    #[error("it is neither text nor a known kind of file")]
    NotText,
    #[error(
        "no line is a row of cells: write a row a line, with 0-8 for open cells, H for hidden ones and F for flags"
    )]
    NoGrid,
    #[error("there is a board at line {first} and another at line {second}: give one at a time")]
    TwoGrids { first: usize, second: usize },
    #[error("line {line}, cell {cell}: {text:?} is not a cell: use one of 0-8 H F ? * X ~")]
    Field { line: usize, cell: usize, text: String },
    #[error("{0:?} could be a hidden cell or a 0, and the rules allow both")]
    Ambiguous(char),
    #[error("line {first} gives one mine total and line {second} another: keep the right one")]
    TwoTotals { first: usize, second: usize },
    #[error(
        "line {line}: {number} could be the board's side or its mine total: write {number}x{number}x{number} or \
         {number}x{number}"
    )]
    SizeOrTotal { line: usize, number: usize },
    #[error("the .board file is damaged: {0}")]
    BoardFile(String),
    #[error("the JSMinesweeper link is damaged: {0}")]
    Link(String),
    #[error("the MBF file is damaged: {0}")]
    Mbf(String),
    #[error("MBF holds boards up to 255x255, not {0}")]
    MbfSize(Size),
    #[error("the game ID is damaged: {0}")]
    GameId(String),
    #[error(
        "this game ID holds a random seed, which only Tatham's own generator can turn into a board: \
         open a cell in Mines, then copy the ID from Game > Specific"
    )]
    Seed,
    #[error(
        "it is not an MBF file, a Tatham game ID (such as 9x9:4,4,m0123...), a JSMinesweeper board link or the JSON \
         of generate"
    )]
    NoBoard,
    #[error("the board's JSON is damaged: {0}")]
    Json(String),
    #[error("it holds {0} boards: give one line at a time")]
    ManyBoards(usize),
}
