//! Position text: an optional `WxHxM` or `WxH` line, then a row a line.

use std::fmt;
use std::str::FromStr;

use crate::{BoardError, Position, Size, Tile};

/// Splits `WxH` or `WxHxM`.
pub(crate) fn dimensions(text: &str) -> Option<(usize, usize, Option<usize>)> {
    let mut parts = text.split(['x', 'X', '×']).map(|part| part.trim().parse().ok());
    let (width, height) = (parts.next()??, parts.next()??);
    let mines = match parts.next() {
        Some(mines) => Some(mines?),
        None => None,
    };
    parts.next().is_none().then_some((width, height, mines))
}

impl Position {
    /// A board from rows of position text. Errors count lines from the first row.
    pub fn from_rows<S: AsRef<str>>(rows: &[S], mines: Option<usize>) -> Result<Self, BoardError> {
        let numbered: Vec<_> = (1..).zip(rows.iter().map(AsRef::as_ref)).collect();
        read_rows(&numbered, None, mines)
    }

    /// The first line of its position text: `WxHxM`, or `WxH` if the mine total is unknown.
    pub fn header(&self) -> String {
        self.mines().map_or_else(|| self.size().to_string(), |mines| format!("{}x{mines}", self.size()))
    }

    /// The rows of its position text.
    pub fn rows(&self) -> impl Iterator<Item = String> + '_ {
        self.tiles().chunks(self.size().width()).map(|row| row.iter().map(|tile| tile.symbol()).collect())
    }
}

fn read_rows(rows: &[(usize, &str)], size: Option<Size>, mines: Option<usize>) -> Result<Position, BoardError> {
    let (_, first) = rows.first().ok_or(BoardError::NoRows)?;
    let size = size.map_or_else(|| Size::new(first.chars().count(), rows.len()), Ok)?;
    if rows.len() != size.height() {
        return Err(BoardError::RowCount { found: rows.len(), height: size.height() });
    }
    let mut tiles = Vec::with_capacity(size.area());
    for &(line, row) in rows {
        let found = row.chars().count();
        if found != size.width() {
            return Err(BoardError::RowLength { line, found, width: size.width() });
        }
        for (column, symbol) in (1..).zip(row.chars()) {
            tiles.push(Tile::from_symbol(symbol).ok_or(BoardError::Symbol { line, column, symbol })?);
        }
    }
    Position::from_tiles(size, mines, tiles)
}

impl FromStr for Position {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let lines: Vec<_> = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
        let (&(line, first), rest) = lines.split_first().ok_or(BoardError::NoRows)?;
        // A row such as `1X1` reads as a size too, so with a capital X it is one only if the rows below fit it.
        let certain = first.starts_with(|c: char| c.is_ascii_digit()) && first.contains(['x', '×']);
        match dimensions(first) {
            Some((width, height, mines))
                if certain || (rest.len() == height && rest.iter().all(|(_, row)| row.len() == width)) =>
            {
                read_rows(rest, Some(Size::new(width, height)?), mines)
            }
            None if certain && first.chars().any(|c| Tile::from_symbol(c).is_none()) => {
                Err(BoardError::Header { line, text: first.chars().take(40).collect() })
            }
            _ => read_rows(&lines, None, None),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.header())?;
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
