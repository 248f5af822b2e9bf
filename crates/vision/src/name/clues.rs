//! What single clues force, and where they clash. Unlike the solver, this goes on past a clash and counts them all.

use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_solver::{SolveError, Solver, Strength};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unknown,
    Safe,
    Mine,
}

/// The outcome of applying the one-clue rules until nothing changes.
pub(crate) struct Deduction {
    /// The clues that cannot be met, by their place in reading order.
    pub clashes: Vec<usize>,
    /// How many clues have more flags around them than they allow, which players seldom let happen.
    pub overflagged: usize,
    /// How many cells are known to be mines, and how many are undecided.
    pub mines: usize,
    pub unknown: usize,
    /// Roughly the negative log of the chance that a random layout gives these clues.
    pub surprise: f32,
}

/// `open` marks the sides past which the board may go on.
pub(crate) fn deduce(size: Size, tiles: &[Tile], open: [bool; 4]) -> Deduction {
    let (width, height, stride) = (size.width(), size.height(), size.width() + 2);
    let around = |at: usize| {
        [at - stride - 1, at - stride, at - stride + 1, at - 1, at + 1, at + stride - 1, at + stride, at + stride + 1]
    };
    let mut states = vec![State::Unknown; stride * (height + 2)];
    for (at, state) in states.iter_mut().enumerate() {
        let past = [at % stride == 0, at < stride, at % stride == width + 1, at / stride == height + 1];
        if past.iter().zip(open).any(|(&past, open)| past && !open) {
            *state = State::Safe;
        }
    }
    let mut flagged = vec![false; states.len()];
    let mut clues = Vec::new();
    for (y, row) in tiles.chunks(width).enumerate() {
        for (x, &tile) in row.iter().enumerate() {
            let at = (y + 1) * stride + x + 1;
            flagged[at] = tile == Tile::Flag;
            states[at] = match tile {
                Tile::Open(_) | Tile::WrongFlag => State::Safe,
                Tile::Mine => State::Mine,
                _ => State::Unknown,
            };
            clues.extend(tile.number().map(|number| (y * width + x, at, usize::from(number))));
        }
    }
    let flags_around = |at| around(at).into_iter().filter(|&near| flagged[near]).count();
    let overflagged = clues.iter().filter(|&&(_, at, number)| flags_around(at) > number).count();

    let mut clashes = Vec::new();
    loop {
        let before = clues.len();
        clues.retain(|&(index, at, number)| {
            let count = |state| around(at).into_iter().filter(|&near| states[near] == state).count();
            let (mines, unknown) = (count(State::Mine), count(State::Unknown));
            if mines > number || mines + unknown < number {
                clashes.push(index);
            } else if mines == number || mines + unknown == number {
                let forced = if mines == number { State::Safe } else { State::Mine };
                around(at).into_iter().for_each(|near| {
                    if states[near] == State::Unknown {
                        states[near] = forced;
                    }
                });
            } else {
                return true;
            }
            false
        });
        if clues.len() == before {
            break;
        }
        // Going back the other way halves the passes that a chain of deductions takes.
        clues.reverse();
    }
    let count = |state| states.iter().filter(|&&other| other == state).count();
    let (mines, unknown) = (count(State::Mine), count(State::Unknown));
    let unsettled = clues.iter().map(|&(_, at, number)| {
        let count = |state| around(at).into_iter().filter(|&near| states[near] == state).count();
        let (cells, mines) = (count(State::Unknown), number - count(State::Mine));
        let ways: f32 = (0..mines).map(|taken| (cells - taken) as f32 / (taken + 1) as f32).product();
        surprise(mines, cells - mines) - ways.ln()
    });
    // Clues that share cells partly tell one thing.
    let surprise = surprise(mines, states.len() - mines - unknown) + 0.7 * unsettled.sum::<f32>();
    Deduction { clashes, overflagged, mines, unknown, surprise }
}

/// Whether some layout fits all the clues at once, which finds clashes that single clues do not.
pub(crate) fn is_legal(size: Size, tiles: &[Tile], open: [bool; 4]) -> bool {
    let [left, top, right, bottom] = open.map(usize::from);
    let Ok(padded) = Size::new(left + size.width() + right, top + size.height() + bottom) else { return true };
    let mut position = Position::hidden(padded, None);
    for (cell, &tile) in size.cells().zip(tiles) {
        position.set(Cell::new(cell.x + left as u16, cell.y + top as u16), tile);
    }
    !matches!(Solver::new(Strength::Fast).check(&position), Err(SolveError::Conflict { .. }))
}

/// The negative log of the chance that given cells are mines and given others are safe, with one mine in five or six.
fn surprise(mines: usize, safe: usize) -> f32 {
    1.7 * mines as f32 + 0.2 * safe as f32
}

#[cfg(test)]
mod tests {
    use minefinder_board::Position;

    use super::*;

    fn clashes(text: &str, open: [bool; 4]) -> usize {
        let position: Position = text.parse().unwrap();
        deduce(position.size(), position.tiles(), open).clashes.len()
    }

    #[test]
    fn a_clue_that_needs_the_outside_clashes_unless_that_side_is_open() {
        assert_eq!(clashes("H10\n110", [false; 4]), 0);
        assert_eq!(clashes("100\n100", [false; 4]), 2);
        assert_eq!(clashes("100\n100", [false, true, true, true]), 2);
        assert_eq!(clashes("100\n100", [true, false, false, false]), 0);
    }
}
