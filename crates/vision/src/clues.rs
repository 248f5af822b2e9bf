//! What single clues force, and where they clash. Unlike the solver, this goes on past a clash and finds them all.

use minefinder_board::{Size, Tile};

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
    /// How many cells are known to be mines, and how many are undecided.
    pub mines: usize,
    pub unknown: usize,
}

pub(crate) fn deduce(size: Size, tiles: &[Tile]) -> Deduction {
    let stride = size.width() + 2;
    let around = |at: usize| {
        [at - stride - 1, at - stride, at - stride + 1, at - 1, at + 1, at + stride - 1, at + stride, at + stride + 1]
    };
    let (mut states, mut clues) = (vec![State::Safe; stride * (size.height() + 2)], Vec::new());
    for (y, row) in tiles.chunks(size.width()).enumerate() {
        for (x, &tile) in row.iter().enumerate() {
            let at = (y + 1) * stride + x + 1;
            states[at] =
                tile.is_mine().map_or(State::Unknown, |is_mine| if is_mine { State::Mine } else { State::Safe });
            clues.extend(tile.number().map(|number| (y * size.width() + x, at, usize::from(number))));
        }
    }
    // A clue that its neighbours' tiles alone cannot meet must not spread its error to others.
    let count =
        |states: &[State], at: usize, state| around(at).into_iter().filter(|&near| states[near] == state).count();
    let mut clashes = Vec::new();
    let mut is_first = true;
    loop {
        let before = clues.len();
        clues.retain(|&(index, at, number)| {
            let (mines, unknown) = (count(&states, at, State::Mine), count(&states, at, State::Unknown));
            if mines > number || mines + unknown < number {
                clashes.push(index);
            } else if unknown > 0 && (is_first || mines < number && number < mines + unknown) {
                return true;
            } else {
                let forced = if mines == number { State::Safe } else { State::Mine };
                around(at).into_iter().for_each(|near| {
                    if states[near] == State::Unknown {
                        states[near] = forced;
                    }
                });
            }
            false
        });
        if !std::mem::take(&mut is_first) && clues.len() == before {
            break;
        }
        // Going back the other way halves the passes that a chain of deductions takes.
        clues.reverse();
    }
    let count = |state| states.iter().filter(|&&other| other == state).count();
    Deduction { clashes, mines: count(State::Mine), unknown: count(State::Unknown) }
}

#[cfg(test)]
mod tests {
    use minefinder_board::Position;

    use super::*;

    #[test]
    fn clashes_are_found_directly_and_through_forced_cells() {
        for (text, clashes) in [("H1\n11", 0), ("H2\n11", 1), ("H10\n110\n000\n010", 1), ("1H0", 1), ("1~\n11", 0)] {
            let position: Position = text.parse().unwrap();
            assert_eq!(deduce(position.size(), position.tiles()).clashes.len(), clashes, "{text}");
        }
    }
}
