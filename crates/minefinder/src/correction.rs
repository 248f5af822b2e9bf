//! Cells as the command line gives them.

use minefinder_board::{Cell, Tile};

/// Reads `X,Y`, with or without the brackets and space that the answers put around it.
pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let place = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',');
    let cell = place.and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.ok_or("give the column and the row, from 0 at the top left, as in 4,2")
}

/// Reads `X,Y=TILE`.
pub fn correction(text: &str) -> Result<(Cell, Tile), &'static str> {
    let (place, symbol) = text.split_once('=').ok_or("give a cell and its tile, as in 4,2=3")?;
    let tile = symbol.trim().parse().ok().and_then(Tile::from_symbol);
    Ok((cell(place)?, tile.ok_or("a tile is one of 0-8 H F ? * X ~")?))
}

/// The flag that makes this correction, safe to paste into a shell.
pub fn flag(cell: Cell, tile: Tile) -> String {
    let quote = if tile.symbol().is_ascii_alphanumeric() { "" } else { "\"" };
    format!("--set {quote}{},{}={}{quote}", cell.x, cell.y, tile.symbol())
}
