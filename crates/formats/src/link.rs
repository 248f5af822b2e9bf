//! JSMinesweeper's links: `?analysis=` holds a position, and `?b=B&m=M` a board.

use minefinder_board::{Layout, Level, Position, Size, Tile};

use crate::FormatError;

const DIGITS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// A kind of cell in a position link.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    tile: Tile,
    /// Whether the numbers around it were written 1 too low.
    subtracted: bool,
    /// How many of `DIGITS` spell its runs.
    base: usize,
}

const fn kind(tile: Tile, subtracted: bool, base: usize) -> Kind {
    Kind { tile, subtracted, base }
}

/// In the order in which they share out `DIGITS`.
const KINDS: [Kind; 13] = [
    kind(Tile::Open(0), false, 10),
    kind(Tile::Open(1), false, 7),
    kind(Tile::Open(2), false, 5),
    kind(Tile::Open(3), false, 5),
    kind(Tile::Open(4), false, 4),
    kind(Tile::Open(5), false, 3),
    kind(Tile::Open(6), false, 3),
    kind(Tile::Open(7), false, 1),
    kind(Tile::Open(8), false, 1),
    kind(Tile::Hidden, true, 4),
    kind(Tile::Hidden, false, 10),
    kind(Tile::Flag, true, 8),
    kind(Tile::Flag, false, 1),
];

/// The code of the first position link in `text`.
pub(crate) fn find_position(text: &str) -> Option<&str> {
    parameter(text, "analysis=")
}

/// The size and mine codes of the first board link in `text`.
pub(crate) fn find_board(text: &str) -> Option<(&str, &str)> {
    parameter(text, "b=").zip(parameter(text, "m="))
}

fn parameter<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = text.split(['?', '&']).skip(1).find_map(|pair| pair.trim_start_matches("amp;").strip_prefix(name))?;
    value.split(|c: char| !c.is_ascii_alphanumeric()).next()
}

pub(crate) fn position(code: &str) -> Result<Position, FormatError> {
    let digits: Vec<usize> = code.bytes().filter_map(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect();
    let (header, runs) = digits.split_at_checked(8).ok_or_else(|| damaged("it ends before its size does"))?;
    let number = |digits: &[usize]| digits.iter().fold(0, |number, digit| number * DIGITS.len() + digit);
    let size = Size::new(number(&header[..2]), number(&header[2..4]))?;
    let kinds = expand(runs, size)?;
    let tiles = size.cells().zip(&kinds).map(|(cell, kind)| match kind.tile {
        Tile::Open(number) => {
            Tile::Open(number + size.neighbours(cell).filter(|&near| kinds[size.index(near)].subtracted).count() as u8)
        }
        tile => tile,
    });
    Ok(Position::from_tiles(size, Some(number(&header[4..])), tiles.collect())?)
}

fn expand(runs: &[usize], size: Size) -> Result<Vec<Kind>, FormatError> {
    let meanings: Vec<_> = KINDS.iter().flat_map(|&kind| (0..kind.base).map(move |value| (kind, value))).collect();
    let mut kinds = Vec::with_capacity(size.area());
    for run in runs.chunk_by(|&a, &b| meanings[a].0 == meanings[b].0) {
        let kind = meanings[run[0]].0;
        let length = match kind.base {
            1 => run.len(),
            base => run.iter().fold(0_usize, |sum, &digit| sum.saturating_mul(base).saturating_add(meanings[digit].1)),
        };
        if length > size.area() - kinds.len() {
            return Err(damaged(format!("it holds more cells than a {size} board")));
        }
        kinds.resize(kinds.len() + length, kind);
    }
    if kinds.len() < size.area() {
        return Err(damaged(format!("it ends after {} of the {} cells of a {size} board", kinds.len(), size.area())));
    }
    Ok(kinds)
}

pub(crate) fn layout(size_code: &str, bitmap: &str) -> Result<Layout, FormatError> {
    let size = match size_code {
        "1" => Level::BEGINNER.size(),
        "2" => Level::INTERMEDIATE.size(),
        "3" => Level::EXPERT.size(),
        _ => {
            let (width, height) = size_code.split_at(size_code.len() / 2);
            let sides = width.parse().ok().zip(height.parse().ok());
            let (width, height) = sides.ok_or_else(|| damaged("b= is not a size"))?;
            Size::new(width, height)?
        }
    };
    let digits = bitmap.chars().map(|c| c.to_digit(32).ok_or_else(|| damaged(format!("m= holds {c:?}"))));
    let digits = digits.collect::<Result<Vec<_>, _>>()?;
    let wanted = size.area().div_ceil(5);
    if digits.len() != wanted {
        return Err(damaged(format!("a {size} board takes {wanted} digits after m=, not {}", digits.len())));
    }
    let mines = (0..size.area()).filter(|index| digits[index / 5] & (0x10 >> (index % 5)) != 0);
    Ok(Layout::new(size, mines.map(|index| size.cell(index)))?)
}

fn damaged(reason: impl Into<String>) -> FormatError {
    FormatError::Link(reason.into())
}
