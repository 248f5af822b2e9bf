//! The end of the page's address: position text with `/` between its lines, as in `#6x2x3/HHHHHH/121111`.

use minefinder_board::{BoardError, Position};
use minefinder_formats::MAX_TEXT_BYTES;
use percent_encoding::percent_decode_str;

use crate::problem::Problem;

/// What follows the `#`.
pub fn write(position: &Position) -> String {
    position.to_string().trim_end().replace('\n', "/")
}

/// Reads what follows the `#`, which a chat program may have escaped or put a full stop after.
pub fn read(fragment: &str) -> Result<Position, Problem> {
    let damaged = |reason: &dyn std::fmt::Display| Problem::input(format!("This link is damaged: {reason}."));
    if fragment.len() > MAX_TEXT_BYTES {
        return Err(damaged(&"it is longer than any board"));
    }
    let text = percent_decode_str(fragment).decode_utf8_lossy();
    if !starts_with_size(&text) {
        return Err(damaged(&"it does not begin with a board's size"));
    }
    let lines = text.trim_end_matches(['.', ',', '!', ')', '>', '"', '\'']).replace('/', "\n");
    // A link has no lines to count, and its first is the size.
    lines.parse().map_err(|error| match error {
        BoardError::RowLength { line, found, width } => {
            damaged(&format_args!("row {} has {found} of its {width} cells", line - 1))
        }
        BoardError::Symbol { line, symbol, .. } => damaged(&format_args!("{symbol:?} in row {} is no cell", line - 1)),
        other => damaged(&other),
    })
}

/// What follows the `#` of the first such address in `text`.
pub fn find(text: &str) -> Option<&str> {
    let is_link = |word: &&str| starts_with_size(word) && word.contains(['/', '%']);
    text.split_whitespace().filter_map(|word| Some(word.rsplit_once('#')?.1)).find(is_link)
}

fn starts_with_size(text: &str) -> bool {
    let is_number = |text: &str| text.starts_with(|sign: char| sign.is_ascii_digit());
    is_number(text)
        && text.trim_start_matches(|sign: char| sign.is_ascii_digit()).strip_prefix('x').is_some_and(is_number)
}
