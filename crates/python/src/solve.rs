//! Questions about a position.

use std::cell::RefCell;

use minefinder_analysis::{Options, Total};
use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::{Solver, Strength};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::{bad, cell_on, impossible, parse};
use crate::source::Source;

thread_local! {
    /// A solver is fastest with its buffers warm.
    static SOLVERS: RefCell<[Solver; 3]> = RefCell::new(Strength::ALL.map(Solver::new));
}

fn with_solver<T>(strength: Strength, work: impl FnOnce(&mut Solver) -> T) -> T {
    SOLVERS.with_borrow_mut(|solvers| work(&mut solvers[strength as usize]))
}

fn total(mines: Option<&str>) -> PyResult<Total> {
    mines.map_or(Ok(Total::AsShown), |mines| mines.parse().map_err(|hint| bad(format!("mines={mines}: {hint}"))))
}

/// The position with its total, which is never assumed: odds that only look exact would mislead.
fn counted(source: Source, total: Total) -> PyResult<Position> {
    let mut position = source.position()?;
    match total {
        Total::Given(mines) => position.set_mines(Some(mines)),
        Total::Unknown => position.set_mines(None),
        Total::AsShown if position.mines().is_some() => {}
        Total::AsShown => {
            return Err(bad(r#"the mine total is missing: give mines=N, or mines="unknown" to estimate"#));
        }
    }
    Ok(position)
}

/// The JSON of `minefinder analyze --json`.
#[pyfunction]
pub fn analyze(
    py: Python,
    source: &Bound<PyAny>,
    mines: Option<&str>,
    trust_flags: bool,
    corrections: Vec<((i64, i64), char)>,
    strength: &str,
) -> PyResult<String> {
    let (source, mut options) = (Source::new(source)?, Options::default());
    (options.mines, options.trust_flags, options.strength) = (total(mines)?, trust_flags, parse(strength)?);
    py.detach(|| {
        let subject = source.subject()?;
        for (cell, symbol) in corrections {
            let tile =
                Tile::from_symbol(symbol).ok_or_else(|| bad(format!("{symbol:?} is none of 0-8 H F ? * X ~")))?;
            options.set.push((cell_on(subject.position().size(), cell)?, tile));
        }
        let analysis = minefinder_analysis::analyze(&subject, &options).map_err(bad)?;
        serde_json::to_string(&analysis.report().map_err(impossible)?).map_err(bad)
    })
}

/// The doubles of the odds in reading order, the board's height and width, and whether they are exact.
#[pyfunction]
pub fn odds<'py>(
    py: Python<'py>,
    source: &Bound<PyAny>,
    mines: Option<&str>,
) -> PyResult<(Bound<'py, PyByteArray>, (usize, usize), bool)> {
    let (source, total) = (Source::new(source)?, total(mines)?);
    let (doubles, size, exact) = py.detach(|| {
        let position = counted(source, total)?;
        let odds = with_solver(Strength::Fast, |solver| solver.probabilities(&position)).map_err(impossible)?;
        let mut doubles = Vec::with_capacity(position.size().area());
        position.size().cells().for_each(|cell| doubles.push(odds.get(cell).unwrap_or(f64::NAN).to_ne_bytes()));
        PyResult::Ok((doubles, position.size(), odds.is_exact()))
    })?;
    Ok((PyByteArray::new(py, doubles.as_flattened()), (size.height(), size.width()), exact))
}

type Cells = Vec<(u16, u16)>;

/// The cells to open, the certain mines, whether it is a guess, and its risk.
#[pyfunction]
pub fn decide(
    py: Python,
    source: &Bound<PyAny>,
    mines: Option<&str>,
    rules: &str,
    strength: &str,
) -> PyResult<(Cells, Cells, bool, f64)> {
    let (source, total, rules, strength) = (Source::new(source)?, total(mines)?, parse(rules)?, parse(strength)?);
    let decision = py.detach(|| {
        let position = counted(source, total)?;
        with_solver(strength, |solver| solver.decide(&position, rules)).map_err(impossible)
    })?;
    let pairs = |cells: Vec<Cell>| cells.into_iter().map(|cell| (cell.x, cell.y)).collect();
    Ok((pairs(decision.open), pairs(decision.mines), decision.guess, decision.risk))
}
