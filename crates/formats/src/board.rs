use minefinder_board::{Cell, Layout};

use crate::{FormatError, encoding, game_id, json, link, mbf, metasweeper, parse_game_id, read_mbf};

/// A board to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// Where the mines are.
    pub layout: Layout,
    /// The cell that is open when the game starts, if the format names one. It is never a mine.
    pub start: Option<Cell>,
}

/// Reads an MBF, ABF or `.board` file, a Tatham game ID, a JSMinesweeper `?b=` link or `generate`'s JSON.
pub fn parse_board(bytes: &[u8]) -> Result<Board, FormatError> {
    let as_mbf = read_mbf(bytes).map(|layout| Board { layout, start: None });
    if as_mbf.is_ok() {
        return as_mbf;
    }
    let text = encoding::decode(bytes);
    if let Ok(text) = &text {
        if json::is_board(text) {
            return json::board(text);
        }
        if metasweeper::is_board_file(text) {
            return Ok(Board { layout: metasweeper::layout(text)?, start: None });
        }
        if let Some((size, mines)) = link::find_board(text) {
            return Ok(Board { layout: link::layout(size, mines)?, start: None });
        }
        if let Some(id) = game_id::find(text) {
            return parse_game_id(id);
        }
    }
    match text {
        Err(error @ (FormatError::Empty | FormatError::TooLong)) => Err(error),
        _ if mbf::is_binary(bytes) => as_mbf,
        _ => Err(FormatError::NoBoard),
    }
}
