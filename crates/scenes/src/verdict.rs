//! Compares a reading with the truth.

use minefinder_board::{Cell, Position, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// The size and every cell are right.
    Exact,
    /// Each wrong cell is unseen or doubtful, and each side where rows are missing is marked as cut.
    Warned,
    NoBoard,
    Misread,
}

pub struct Verdict {
    pub grade: Grade,
    /// The cells of the reading that are wrong, each with the true tile unless it is off the board.
    pub faults: Vec<(Cell, Option<Tile>)>,
}

impl Verdict {
    pub const NO_BOARD: Self = Self { grade: Grade::NoBoard, faults: Vec::new() };

    pub fn new(reading: &Position, doubtful: &[Cell], truth: &Position) -> Self {
        let shift = alignment(reading, truth);
        let compared = reading.iter().map(|(cell, tile)| (cell, tile, shifted(truth, cell, shift)));
        let wrong = compared.filter(|&(_, tile, true_tile)| true_tile != Some(tile));
        let faults: Vec<_> = wrong.map(|(cell, _, true_tile)| (cell, true_tile)).collect();
        let is_warned = |&(cell, true_tile): &(Cell, Option<Tile>)| {
            reading[cell] == Tile::Unseen || true_tile == Some(Tile::Unseen) || doubtful.contains(&cell)
        };
        let is_allowed_for = |cell: Cell| {
            let (place, size) = ([i32::from(cell.x) - shift[0], i32::from(cell.y) - shift[1]], reading.size());
            let [x, y] = [(place[0], size.width()), (place[1], size.height())]
                .map(|(at, length)| at.clamp(0, length as i32 - 1));
            [x, y] == place || reading[Cell::new(x as u16, y as u16)] == Tile::Unseen
        };
        let grade = match () {
            () if faults.is_empty() && reading.size() == truth.size() => Grade::Exact,
            () if faults.iter().all(is_warned) && truth.size().cells().all(is_allowed_for) => Grade::Warned,
            () => Grade::Misread,
        };
        Self { grade, faults }
    }
}

fn shifted(position: &Position, cell: Cell, [dx, dy]: [i32; 2]) -> Option<Tile> {
    let cell = Cell::new(cell.x.checked_add_signed(dx as i16)?, cell.y.checked_add_signed(dy as i16)?);
    position.size().contains(cell).then(|| position[cell])
}

/// The shift from the reading's cells to the truth's under which most agree. Digits weigh most.
fn alignment(reading: &Position, truth: &Position) -> [i32; 2] {
    let (own, other) = (reading.size(), truth.size());
    if own == other {
        return [0, 0];
    }
    let span = |own: usize, other: usize| 1 - own as i32..other as i32;
    let shifts =
        span(own.width(), other.width()).flat_map(|dx| span(own.height(), other.height()).map(move |dy| [dx, dy]));
    let agreement = |shift: &[i32; 2]| -> usize {
        let agreed =
            reading.iter().filter(|&(cell, tile)| tile != Tile::Unseen && shifted(truth, cell, *shift) == Some(tile));
        agreed.map(|(_, tile)| if matches!(tile, Tile::Hidden | Tile::Open(0)) { 1 } else { 20 }).sum()
    };
    shifts.max_by_key(agreement).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_a_misreading_unless_something_points_at_it() {
        let truth = "H1H\n121".parse().unwrap();
        for (reading, doubtful, grade) in [
            ("H1H\n121", None, Grade::Exact),
            ("H1H\n131", Some(Cell::new(1, 1)), Grade::Warned),
            ("H1H\n131", Some(Cell::new(0, 1)), Grade::Misread),
            ("H1~\n12~", None, Grade::Warned),
            ("H1H\n121\n~~~", None, Grade::Warned),
            ("H1\n12", None, Grade::Misread),
            ("HH1H\nH121", None, Grade::Misread),
        ] {
            assert_eq!(Verdict::new(&reading.parse().unwrap(), doubtful.as_slice(), &truth).grade, grade, "{reading}");
        }
    }
}
