//! Boards and games.

use minefinder_board::{Layout, Level, Move, Size, Status, Tile};
use minefinder_generate::{Recipe, three_bv};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::{bad, cell_on, parse};
use crate::source::code;

/// A byte for each cell in reading order, and the board's height and width.
type Grid<'py> = (Bound<'py, PyByteArray>, (usize, usize));

fn grid<'py>(py: Python<'py>, size: Size, bytes: impl Iterator<Item = u8>) -> Grid<'py> {
    (PyByteArray::new(py, &bytes.collect::<Vec<_>>()), (size.height(), size.width()))
}

fn uncovered<'py>(py: Python<'py>, layout: &Layout) -> Grid<'py> {
    let tile = |cell| if layout.is_mine(cell) { Tile::Mine } else { Tile::Open(layout.number(cell)) };
    grid(py, layout.size(), layout.size().cells().map(|cell| code(tile(cell)) as u8))
}

/// A board uncovered, its start and its 3BV.
#[pyfunction]
pub fn deal<'py>(
    py: Python<'py>,
    level: &str,
    rules: &str,
    start: Option<(i64, i64)>,
    no_guess: bool,
    range: (u32, u32),
    seed: u64,
) -> PyResult<(Grid<'py>, (u16, u16), u32)> {
    let mut recipe = Recipe::new(parse(level)?);
    (recipe.rules, recipe.no_guess, recipe.three_bv) = (parse(rules)?, no_guess, range.0..=range.1);
    recipe.start = start.map_or(Ok(recipe.start), |start| cell_on(recipe.level.size(), start))?;
    let layout = py.detach(|| recipe.deal(seed)).map_err(bad)?;
    Ok((uncovered(py, &layout), (recipe.start.x, recipe.start.y), three_bv(&layout)))
}

/// A game. A move takes less time than giving up the interpreter's lock would.
#[pyclass(module = "minefinder._native")]
pub struct Game(minefinder_board::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(level: &str, rules: &str, seed: u64) -> PyResult<Self> {
        Ok(Self(minefinder_board::Game::new(parse(level)?, parse(rules)?, seed)))
    }

    #[staticmethod]
    fn on(width: usize, height: usize, mines: Vec<(u16, u16)>) -> PyResult<Self> {
        let mines = mines.into_iter().map(|(x, y)| [x, y].into());
        let layout = Size::new(width, height).and_then(|size| Layout::new(size, mines)).map_err(bad)?;
        Ok(Self(minefinder_board::Game::from_layout(layout)))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn play(&mut self, kind: &str, x: i64, y: i64) -> PyResult<bool> {
        let cell = cell_on(self.0.level().size(), (x, y))?;
        Ok(self.0.play(match kind {
            "open" => Move::Open(cell),
            "chord" => Move::Chord(cell),
            "flag" => Move::next_mark(cell, self.0.position()[cell], false),
            _ => return Err(bad(format!("{kind:?} is no move: use open, chord or flag"))),
        }))
    }

    fn level(&self) -> (usize, usize, usize) {
        let level: Level = self.0.level();
        (level.size().width(), level.size().height(), level.mines())
    }

    fn status(&self) -> &'static str {
        match self.0.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost => "lost",
        }
    }

    fn safe_left(&self) -> usize {
        self.0.safe_left()
    }

    fn text(&self) -> String {
        self.0.position().to_string()
    }

    fn board<'py>(&self, py: Python<'py>) -> Grid<'py> {
        grid(py, self.0.level().size(), self.0.position().tiles().iter().map(|&tile| code(tile) as u8))
    }

    fn solution<'py>(&self, py: Python<'py>) -> Option<Grid<'py>> {
        self.0.layout().map(|layout| uncovered(py, layout))
    }
}
