//! A position in each of the forms that Python gives it.

use minefinder_analysis::Subject;
use minefinder_board::{Position, Size, Tile};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::error::bad;

/// The tiles that an array writes as -1, -2 and so on.
const CLOSED: [Tile; 6] = [Tile::Hidden, Tile::Flag, Tile::Mine, Tile::WrongFlag, Tile::Unseen, Tile::Question];
const CODES: &str = "use 0 to 8, -1 or 10 for a hidden cell, and -2 or 11 for a flag";

pub fn code(tile: Tile) -> i8 {
    let closed = || CLOSED.iter().take_while(|&&other| other != tile).count() as i8;
    tile.number().map_or_else(|| -1 - closed(), |number| number as i8)
}

fn tile(code: i64) -> Option<Tile> {
    match code {
        0..=8 => Some(Tile::Open(code as u8)),
        ..0 => CLOSED.get(usize::try_from(!code).ok()?).copied(),
        // Those of ms_toollib, whose 12 is a hidden cell that it has found to be safe.
        10 | 12 => Some(Tile::Hidden),
        11 => Some(Tile::Flag),
        _ => None,
    }
}

/// What has been taken from Python. The slow part of reading it needs no lock on the interpreter.
pub enum Source {
    Position(Position),
    File(PyBackedBytes),
    Rgba(usize, usize, PyBackedBytes),
}

impl Source {
    /// Takes a file's bytes, a list of rows, or an array as `(is_picture, width, height, bytes)`.
    pub fn new(source: &Bound<PyAny>) -> PyResult<Self> {
        if source.is_instance_of::<PyBytes>() {
            return Ok(Self::File(source.extract()?));
        }
        if let Ok(rows) = source.cast::<PyList>() {
            return from_rows(rows).map(Self::Position);
        }
        let (is_picture, width, height, bytes): (bool, usize, usize, PyBackedBytes) = source.extract()?;
        if is_picture {
            return Ok(Self::Rgba(width, height, bytes));
        }
        let size = Size::new(width, height).map_err(bad)?;
        let mut tiles = Vec::with_capacity(size.area());
        for (index, &bytes) in bytes.as_chunks().0.iter().enumerate() {
            let code = i64::from_ne_bytes(bytes);
            tiles.push(tile(code).ok_or_else(|| bad(format!("{code} at {} is no tile: {CODES}", size.cell(index))))?);
        }
        Position::from_tiles(size, None, tiles).map(Self::Position).map_err(bad)
    }

    pub fn subject(self) -> PyResult<Subject> {
        match self {
            Self::Position(position) => Ok(Subject::new(position)),
            Self::File(bytes) => Subject::from_bytes(&bytes).map_err(bad),
            Self::Rgba(width, height, levels) => {
                let image = minefinder_picture::from_rgba(width, height, &levels);
                Subject::from_picture(image.ok_or_else(|| bad("the picture is empty"))?, None).map_err(bad)
            }
        }
    }

    /// The position itself. A picture has none until its doubts are weighed.
    pub fn position(self) -> PyResult<Position> {
        match self {
            Self::Position(position) => Ok(position),
            Self::File(bytes) if !minefinder_picture::is_picture(&bytes) => plain_text(&bytes).map_or_else(
                || Ok(minefinder_formats::parse_position(&bytes, &Default::default()).map_err(bad)?.position),
                Ok,
            ),
            _ => Err(bad("a picture may be misread, so give it to analyze(), which says what is in doubt")),
        }
    }
}

/// Position text that no other format could read differently, for a fraction of the cost of trying them all.
fn plain_text(bytes: &[u8]) -> Option<Position> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.len() <= minefinder_formats::MAX_TEXT_BYTES)?;
    let (_, rows) = text.split_once('\n')?;
    rows.bytes().all(|byte| matches!(byte, b'0'..=b'8' | b'H' | b'F' | b'\n')).then(|| text.parse().ok())?
}

fn from_rows(rows: &Bound<PyList>) -> PyResult<Position> {
    if rows.iter().all(|row| row.is_instance_of::<PyString>()) {
        return Position::from_rows(&rows.extract::<Vec<String>>()?, None).map_err(bad);
    }
    let not_a_row = |y| bad(format!("row {y} is neither text nor a list of cells"));
    let size = Size::new(rows.get_item(0)?.len().map_err(|_| not_a_row(0))?, rows.len()).map_err(bad)?;
    let mut tiles = Vec::with_capacity(size.area());
    for (y, row) in rows.iter().enumerate() {
        let found = row.len().map_err(|_| not_a_row(y))?;
        if found != size.width() {
            return Err(bad(format!("row {y} has {found} cells, but the board is {} wide", size.width())));
        }
        for (x, item) in row.try_iter()?.take(found).enumerate() {
            let item = item?;
            tiles.push(item_tile(&item).ok_or_else(|| bad(format!("{item:?} at ({x}, {y}) is no tile: {CODES}")))?);
        }
    }
    Position::from_tiles(size, None, tiles).map_err(bad)
}

/// A code, a character of position text, or `None` for a hidden cell.
fn item_tile(item: &Bound<PyAny>) -> Option<Tile> {
    if let Ok(code) = item.extract() {
        tile(code)
    } else if let Ok(code) = item.extract::<f64>() {
        (code.fract() == 0.0).then(|| tile(code as i64))?
    } else if item.is_none() {
        Some(Tile::Hidden)
    } else {
        Tile::from_symbol(item.extract().ok()?)
    }
}
