//! The package's exceptions.

use std::fmt::Display;
use std::str::FromStr;

use minefinder_board::{Cell, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(minefinder, Error, PyValueError, "Input that cannot be used. The message names the cause.");
pyo3::create_exception!(minefinder, ImpossiblePosition, Error, "No layout of mines fits the position.");

pub fn bad(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

pub fn impossible(cause: impl Display) -> PyErr {
    ImpossiblePosition::new_err(cause.to_string())
}

/// A level, rules or strength.
pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(bad)
}

pub fn cell_on(size: Size, (x, y): (i64, i64)) -> PyResult<Cell> {
    let cell = u16::try_from(x).and_then(|x| Ok(Cell::new(x, y.try_into()?))).ok().filter(|&cell| size.contains(cell));
    cell.ok_or_else(|| bad(format!("({x}, {y}) is off the {size} board: a cell is (column, row), from 0")))
}
