//! The JSON that `minefinder generate` writes.

use minefinder_board::{Cell, Layout, Size};
use serde::Deserialize;

use crate::{Board, FormatError};

#[derive(Deserialize)]
struct Written {
    width: usize,
    height: usize,
    mines: Vec<Cell>,
    start: Option<Cell>,
}

pub(crate) fn is_board(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"width\"") && !text.contains("\"rows\"")
}

pub(crate) fn board(text: &str) -> Result<Board, FormatError> {
    let boards: Result<Vec<Written>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let boards = boards.map_err(|error| FormatError::Json(error.to_string()))?;
    let [Written { width, height, mines, start }] =
        boards.try_into().map_err(|boards: Vec<_>| FormatError::ManyBoards(boards.len()))?;
    let layout = Layout::new(Size::new(width, height)?, mines)?;
    match start.filter(|&start| !layout.size().contains(start) || layout.is_mine(start)) {
        Some(start) => Err(FormatError::Json(format!("its start {start} is not a safe cell"))),
        None => Ok(Board { layout, start }),
    }
}
