//! The 1-2-1 and the 1-2-2-1: rows of numbers along a wall, which players take in whole.

use minefinder_board::Cell;

use super::{Argument, Deduction};
use crate::knowledge::{Clue, Knowledge};
use crate::sentence::sentence;
use crate::words::{cells, name, names};
use crate::{Pattern, ProofKind};

/// The ends of each row or column of three or four numbers that holds `number`.
pub(crate) fn through(known: &Knowledge, number: Cell) -> Vec<[Cell; 2]> {
    let mut rows = Vec::new();
    if !matches!(known.clue(number).need, 1 | 2) {
        return rows;
    }
    for (dx, dy) in [(1, 0), (0, 1)] {
        let along = |by: i16| Cell::new(number.x.wrapping_add_signed(dx * by), number.y.wrapping_add_signed(dy * by));
        let is_clue = |by: i16| known.position.get(along(by)).is_some_and(|tile| tile.number() > Some(0));
        for (first, last) in [(-2, 0), (-1, 1), (0, 2), (-3, 0), (-2, 1), (-1, 2), (0, 3)] {
            rows.extend((first..=last).all(is_clue).then(|| [along(first), along(last)]));
        }
    }
    rows
}

/// The pattern that the numbers from one end to the other make, if they make one.
pub(crate) fn between(known: &Knowledge, [first, last]: [Cell; 2]) -> Option<Deduction> {
    let numbers: Vec<Cell> =
        (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y))).collect();
    let (start, end) = (known.clue(first), known.clue(last));
    if (start.need, end.need) != (1, 1) {
        return None;
    }
    let twos = known.clues(&numbers[1..numbers.len() - 1]);
    let mut mined = vec![beyond(&start, twos.first()?)?, beyond(&end, twos.last()?)?];
    // Each 1 must get its mine from the 2 at the other end.
    if mined[0] == mined[1] || !end.holds(mined[0]) || !start.holds(mined[1]) {
        return None;
    }
    mined.sort_unstable();
    let clues: Vec<&Clue> = [&start].into_iter().chain(&twos).chain([&end]).collect();
    if !twos.iter().all(|two| mined.iter().all(|&mine| two.holds(mine))) {
        return None;
    }
    let mut safe: Vec<Cell> = clues.iter().flat_map(|clue| &clue.cells).copied().collect();
    safe.retain(|cell| !mined.contains(cell));
    safe.sort_unstable();
    safe.dedup();

    let pattern = Pattern::of(&clues, "");
    let more = if twos.iter().any(Clue::is_reduced) { "2 more mines" } else { "2 mines" };
    let reason = match &twos[..] {
        [two] => sentence!(
            "{} needs {} among {}, and {} allow only one each",
            name(two),
            more,
            cells(&two.cells),
            names([&start, &end])
        ),
        _ => sentence!("{} each need {}, and {} allow only one each", names(&twos), more, names([&start, &end])),
    };
    Some(Argument { safe, mined, reason }.citing(ProofKind::SeveralNumbers, &numbers, known).named(Some(pattern)))
}

/// The cell that a 2 has out of the reach of the 1 beside it, which is a mine if it is the only one.
fn beyond(one: &Clue, two: &Clue) -> Option<Cell> {
    let mut own = two.cells.iter().filter(|&&cell| !one.holds(cell));
    own.next().copied().filter(|_| two.need == 2 && own.next().is_none())
}
