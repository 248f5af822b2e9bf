//! Moves mines until logic solves the board.

use minefinder_board::Rng;

use crate::field::{Field, State};

/// The passes that keep the mines evenly spread. Later ones push mines away from the start, which also works on
/// boards so dense that an even spread walls the player in.
const EVEN_PASSES: usize = 60;
/// When to give up, in cells solved and mines moved: about a second.
const WORK: usize = 20_000_000;
/// Moves in a row that settle nothing before a pass ends.
const PATIENCE: usize = 40;

/// Repairs the board in `field`, and says whether a fresh solve then succeeds.
pub(crate) fn repair(field: &mut Field, rng: &mut Rng) -> bool {
    let mines = field.cells().filter(|&cell| field.is_mine(cell)).count();
    let (mut work, mut passes) = (0, 0);
    while !field.solve_from_start() {
        if work > WORK {
            return false;
        }
        let (mut solved, mut fruitless) = (false, 0);
        while !solved && fruitless < PATIENCE {
            let unknown = unknown_cells(field);
            let crowded_ahead = field.unknown_mines.len() * field.area() > mines * unknown;
            if !trade_at_frontier(field, crowded_ahead && passes < EVEN_PASSES, rng) {
                break;
            }
            solved = field.deduce();
            fruitless = if unknown_cells(field) < unknown { 0 } else { fruitless + 1 };
            work += 2;
        }
        if !solved {
            trade_with_solved_part(field, rng);
        }
        work += field.area();
        passes += 1;
    }
    true
}

fn unknown_cells(field: &Field) -> usize {
    field.unknown_mines.len() + field.unknown_safe.len()
}

/// Moves one mine to (`inwards`) or from a cell beside a stuck number, trading with another unknown cell. Says
/// whether there was such a number.
fn trade_at_frontier(field: &mut Field, inwards: bool, rng: &mut Rng) -> bool {
    let Some(clue) = field.clues.pick(rng) else { return false };
    let mut around = field.neighbours(clue);
    let fits = |&&cell: &&usize| field.state(cell) == State::Unknown && field.is_mine(cell) != inwards;
    let near = rng.choose(&mut around, 8).iter().find(fits);
    let far = if inwards { &field.unknown_mines } else { &field.unknown_safe }.pick(rng);
    let (Some(&near), Some(far)) = (near, far) else { return false };
    field.flip_unknown(near);
    field.flip_unknown(far);
    true
}

/// For when the unknown cells cannot be untangled among themselves: breaches the wall of mines that hides them, or
/// else takes their mines away or fills them up. This undoes deductions, so the next pass starts afresh.
fn trade_with_solved_part(field: &mut Field, rng: &mut Rng) {
    let walled_in = field.clues.is_empty();
    let fill = walled_in || rng.below(2) == 0;
    let touches_unknown = |cell| field.neighbours(cell).iter().any(|&near| field.state(near) == State::Unknown);
    let mut solved: Vec<usize> = field
        .cells()
        .filter(|&cell| field.state(cell) == if fill { State::Flagged } else { State::Open })
        .filter(|&cell| !field.in_opening(cell) && (!walled_in || touches_unknown(cell)))
        .collect();
    let mut unknown: Vec<usize> = if fill { &field.unknown_safe } else { &field.unknown_mines }.iter().collect();
    let count = 1 + rng.below(solved.len().min(unknown.len()));
    for (&one, &other) in rng.choose(&mut solved, count).iter().zip(rng.choose(&mut unknown, count)) {
        field.flip(one);
        field.flip(other);
    }
}
