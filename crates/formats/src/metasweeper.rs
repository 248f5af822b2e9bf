//! Metasweeper's `.board` files: `key: value` lines, then the mines under `[real]`, what is seen under `[view]`, or both.

use minefinder_board::{BoardError, Cell, Layout, Position, Size, Tile};

use crate::{FormatError, Parsed};

const MAGIC: &str = "# MINESWEEPER-BOARD";

pub(crate) fn is_board_file(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().get(..MAGIC.len()).is_some_and(|head| head.eq_ignore_ascii_case(MAGIC)))
}

/// What the player sees, which is nothing yet if the file has only the mines.
pub(crate) fn position(text: &str) -> Result<Parsed, FormatError> {
    let (size, mines) = (size(text)?, field(text, "mines")?);
    let Some(view) = section(text, "[view]", size)? else {
        return layout(text).map(|_| Position::hidden(size, Some(mines)).into());
    };
    let position = Position::from_tiles(size, Some(mines), view.iter().map(|&(_, tile)| tile).collect())?;
    let mut blasts = size.cells().zip(view).filter(|&(_, (symbol, _))| matches!(symbol, 'X' | '💥'));
    Ok(Parsed { exploded: blasts.next().map(|(cell, _)| cell), ..position.into() })
}

pub(crate) fn layout(text: &str) -> Result<Layout, FormatError> {
    let size = size(text)?;
    let real = section(text, "[real]", size)?.ok_or_else(|| damaged("it has no [real] section"))?;
    let is_mine = |&cell: &Cell| real[size.index(cell)].1 == Tile::Mine;
    Ok(Layout::new(size, size.cells().filter(is_mine))?)
}

fn damaged(why: impl Into<String>) -> FormatError {
    FormatError::BoardFile(why.into())
}

fn size(text: &str) -> Result<Size, FormatError> {
    Ok(Size::new(field(text, "columns")?, field(text, "rows")?)?)
}

fn field(text: &str, name: &str) -> Result<usize, FormatError> {
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    let value = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim().parse());
    value.and_then(Result::ok).ok_or_else(|| damaged(format!("it has no line \"{name}: NUMBER\"")))
}

/// Each cell of a section, as its character and its tile.
fn section(text: &str, name: &str, size: Size) -> Result<Option<Vec<(char, Tile)>>, FormatError> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    if !lines.any(|(_, line)| line.eq_ignore_ascii_case(name)) {
        return Ok(None);
    }
    let mut cells = Vec::new();
    for (line, row) in lines.take_while(|(_, line)| !line.starts_with('[')).take(size.height()) {
        let (found, width) = (row.chars().count(), size.width());
        if found != width {
            return Err(BoardError::RowLength { line, found, width }.into());
        }
        for (column, symbol) in (1..).zip(row.chars().map(|symbol| symbol.to_ascii_uppercase())) {
            let strange = || damaged(format!("line {line}, column {column}: {symbol:?} is not a cell"));
            cells.push((symbol, tile(symbol).ok_or_else(strange)?));
        }
    }
    match cells.len() / size.width() {
        rows if rows < size.height() => Err(damaged(format!("{name} has {rows} of its {} rows", size.height()))),
        _ => Ok(Some(cells)),
    }
}

fn tile(symbol: char) -> Option<Tile> {
    match symbol {
        'U' | '⬜' => Some(Tile::Hidden),
        'F' | '🚩' => Some(Tile::Flag),
        '?' | '❓' => Some(Tile::Question),
        '*' | '@' | 'X' | '💣' | '💥' => Some(Tile::Mine),
        '#' | '❌' => Some(Tile::WrongFlag),
        '0'..='8' => Tile::from_symbol(symbol),
        _ => None,
    }
}
