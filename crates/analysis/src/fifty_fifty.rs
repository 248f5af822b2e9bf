//! Guesses between two arrangements that nothing can ever tell apart.

use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::{Analysis, Solver};

/// The cells that the solver may be shown in all.
const WORK: usize = 30_000;

/// Those that the solver found among the numbers, and those that only the mine total makes, such as two mines on either
/// diagonal of a square.
pub(crate) fn all(position: &Position, analysis: &Analysis, solver: &mut Solver) -> Vec<Vec<Cell>> {
    let mut found = analysis.fifty_fifties.clone();
    if !analysis.exact {
        return found;
    }
    let is_even = |cell: Cell| analysis.probabilities.get(cell).is_some_and(|risk| (risk - 0.5).abs() < 1e-9);
    let mut left: Vec<Cell> = position.size().cells().filter(|&c| position[c].is_closed() && is_even(c)).collect();
    left.retain(|cell| !found.iter().any(|cells| cells.contains(cell)));
    for _ in 0..WORK / position.size().area() {
        let Some(cell) = left.pop() else { break };
        let Some(halves) = swapped_with(position, cell, solver) else { continue };
        let mut cells = halves.concat();
        cells.sort_unstable();
        left.retain(|cell| !cells.contains(cell));
        if looks_the_same(position, analysis, &halves) {
            found.push(cells);
        }
    }
    found.sort();
    found
}

/// The cells that are mines just when `cell` is, and those that are mines just when it is not.
fn swapped_with(position: &Position, cell: Cell, solver: &mut Solver) -> Option<[Vec<Cell>; 2]> {
    let mut suppose = |tile| {
        let mut supposed = position.clone();
        supposed.set(cell, tile);
        solver.certain(&supposed).ok()
    };
    let (as_mine, as_safe) = (suppose(Tile::Mine)?, suppose(Tile::SAFE)?);
    let both = |one: &[Cell], other: &[Cell]| one.iter().copied().filter(|c| other.binary_search(c).is_ok()).collect();
    let with: Vec<Cell> = both(&as_mine.mined, &as_safe.safe);
    Some([[with, vec![cell]].concat(), both(&as_mine.safe, &as_safe.mined)])
}

/// Whether the total, and every other cell that may ever show a number, counts as many mines in one half as in the other.
fn looks_the_same(position: &Position, analysis: &Analysis, [one, other]: &[Vec<Cell>; 2]) -> bool {
    let seen = |half: &[Cell], from: Cell| half.iter().filter(|cell| cell.touches(from)).count();
    let around = one.iter().chain(other).flat_map(|&cell| position.size().neighbours(cell));
    let mut onlookers =
        around.filter(|c| !one.contains(c) && !other.contains(c) && analysis.probabilities.get(*c) != Some(1.0));
    one.len() == other.len() && onlookers.all(|cell| seen(one, cell) == seen(other, cell))
}
