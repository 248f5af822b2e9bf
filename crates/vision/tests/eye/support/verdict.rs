//! Compares a reading with the truth.

use minefinder_board::{Cell, Position, Tile};
use minefinder_pixels::Rect;
use minefinder_vision::{Reading, Warning};

use super::screenshot::Screenshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// The size and every cell are right.
    Exact,
    /// Something is wrong, and a warning points at it.
    Warned,
    NotFound,
    /// Something is wrong, and no warning points at it.
    Misread,
}

pub struct Verdict {
    pub grade: Grade,
    pub faults: Vec<String>,
}

impl Verdict {
    fn new(reading: Option<&Reading>) -> Self {
        Self { grade: if reading.is_some() { Grade::Exact } else { Grade::NotFound }, faults: Vec::new() }
    }

    fn fault(&mut self, warned: bool, what: String) {
        self.grade = self.grade.max(if warned { Grade::Warned } else { Grade::Misread });
        self.faults.push(what);
    }

    fn compare(&mut self, reading: &Reading, cell: Cell, truth: Tile) {
        let tile = reading.position[cell];
        if tile != truth {
            let warned = tile == Tile::Unseen || reading.doubtful.contains(&cell);
            self.fault(warned, format!("{cell} {}>{}", truth.symbol(), tile.symbol()));
        }
    }

    /// A label leaves out the unseen row or column of a cut side, and has `~` where any answer will do.
    pub fn by_label(reading: Option<&Reading>, label: &Position) -> Self {
        let mut verdict = Self::new(reading);
        let Some(reading) = reading else { return verdict };
        let size = reading.position.size();
        let cut = |side: usize| {
            let is_cut =
                |warning: &Warning| matches!(warning, Warning::Cut(sides) if sides.iter().any(|&s| s as usize == side));
            u16::from(reading.warnings.iter().any(is_cut))
        };
        let seen = (size.width() - usize::from(cut(0) + cut(2)), size.height() - usize::from(cut(1) + cut(3)));
        if seen != (label.size().width(), label.size().height()) || label.mines().is_some() && size != label.size() {
            verdict.fault(!reading.is_whole(), format!("size {size}, not {}", label.size()));
            return verdict;
        }
        for (cell, truth) in label.iter().filter(|&(_, tile)| tile != Tile::Unseen) {
            verdict.compare(reading, Cell::new(cell.x + cut(0), cell.y + cut(1)), truth);
        }
        verdict
    }

    /// Each cell in clear sight must be right, each out of sight unseen, and one partly in sight either.
    pub fn by_place(reading: Option<&Reading>, shot: &Screenshot) -> Self {
        let mut verdict = Self::new(reading);
        let Some(reading) = reading else { return verdict };
        let frame = shot.image.bounds();
        let pitch = shot.cells[0].width;
        let is_covered = |rect: Rect| shot.covers.iter().any(|cover| cover.intersection(rect).is_some());
        let doubts_size = !reading.is_whole() || reading.warnings.iter().any(|it| matches!(it, Warning::Unframed(_)));
        let mut matched = 0;
        for (&rect, &truth) in shot.cells.iter().zip(shot.truth.tiles()) {
            let is_clear = frame.intersection(rect) == Some(rect) && !is_covered(rect);
            let is_aligned = |&cell: &Cell| reading.grid.cell_rect(cell).inset(pitch / 5).contains(rect.center());
            match reading.grid.cell_at(rect.center()).filter(is_aligned) {
                Some(cell) if reading.position[cell] == Tile::Unseen && !is_clear => {}
                Some(cell) => {
                    matched += usize::from(reading.position[cell] != Tile::Unseen);
                    verdict.compare(reading, cell, truth);
                }
                None if is_clear || reading.is_whole() => {
                    verdict.fault(doubts_size, format!("size {}, not {}", reading.grid.size(), shot.truth.size()));
                    return verdict;
                }
                None => {}
            }
        }
        let invented = reading.position.tiles().iter().filter(|&&tile| tile != Tile::Unseen).count() - matched;
        if invented > 0 {
            verdict.fault(false, format!("{invented} cells invented"));
        }
        verdict
    }
}
