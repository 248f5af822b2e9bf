use minefinder_board::{Cell, Game, Move, Position, Tile};

use crate::{Board, FormatError, encoding, json, link, metasweeper, parse_board, typed};

/// What the characters of a typed grid mean, where the caller knows better than the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Characters that stand for a hidden cell. A space also covers empty fields.
    pub hidden: String,
    /// Characters that stand for an open cell with no mine around it. A space also covers empty fields.
    pub zero: String,
}

/// A position, and what was assumed to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// The position. Its mine total is known only if the text gave one.
    pub position: Position,
    /// Each character that has more than one usual meaning, with the meaning that the rules chose.
    pub assumed: Vec<(char, Tile)>,
    /// The mine that lost the game, if the text marks one.
    pub exploded: Option<Cell>,
}

impl From<Position> for Parsed {
    fn from(position: Position) -> Self {
        Self { position, assumed: Vec::new(), exploded: None }
    }
}

/// Reads a position in any text form. Whatever [`parse_board`] reads gives the position that its game starts from.
pub fn parse_position(bytes: &[u8], options: &Options) -> Result<Parsed, FormatError> {
    let as_text = encoding::decode(bytes).and_then(|text| {
        if metasweeper::is_board_file(&text) {
            return metasweeper::position(&text);
        }
        if json::is_board(&text) {
            return Ok(start_of(json::board(&text)?).into());
        }
        let grid = typed::parse(&text, options);
        match link::find_position(&text) {
            // Beside a link, one line that happens to read as cells is a caption.
            Some(code) if !grid.as_ref().is_ok_and(|grid| grid.position.size().height() > 1) => {
                link::position(code).map(Parsed::from)
            }
            _ => grid,
        }
    });
    as_text.or_else(|error| match parse_board(bytes) {
        // A damaged view must not pass for a game that has not begun.
        Ok(_) if encoding::decode(bytes).is_ok_and(|text| metasweeper::is_board_file(&text)) => Err(error),
        Ok(board) => Ok(start_of(board).into()),
        Err(damage @ (FormatError::Link(_) | FormatError::GameId(_) | FormatError::Seed)) => Err(damage),
        Err(_) => Err(error),
    })
}

fn start_of(board: Board) -> Position {
    let mut game = Game::from_layout(board.layout);
    if let Some(start) = board.start {
        game.play(Move::Open(start));
    }
    game.position().clone()
}
