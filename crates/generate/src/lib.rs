//! Deals Minesweeper boards that logic alone solves from the first click or, by a [`Recipe`], that have a given 3BV.
//!
//! The logic is what people use: one number, two overlapping numbers, and the mine counter at the end.
//!
//! ```
//! use minefinder_board::{Cell, Level, Rng};
//!
//! let start = Cell::new(15, 8);
//! let layout = minefinder_generate::no_guess(Level::EXPERT, start, &mut Rng::new(7))?;
//! assert_eq!(layout.mines().count(), 99);
//! assert_eq!(layout.number(start), 0);
//! # Ok::<(), minefinder_generate::GenerateError>(())
//! ```

mod cell_set;
mod field;
mod recipe;
mod repair;
mod three_bv;

use minefinder_board::{Cell, Layout, Level, Rng, Rules, Size};

use crate::field::Field;
pub use crate::recipe::{Recipe, series};
pub use crate::three_bv::three_bv;

/// How many cells are dealt in search of a board that needs no repair: a thousand expert boards.
const CELLS_TO_DRAW: usize = 480_000;

/// Why no board was dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GenerateError {
    #[error("the start {start} is off the {size} board")]
    OffBoard { start: Cell, size: Size },
    #[error(
        "a no-guess board starts with an opening, and one at {start} leaves room for {most} mines on {}, not {}",
        level.size(), level.mines()
    )]
    TooDense { level: Level, start: Cell, most: usize },
    #[error("found no {level} board that logic solves from {start}: there may be none, so try another mine count")]
    NotFound { level: Level, start: Cell },
    #[error("no {level} board has a 3BV in that range: it is at least 1, and at most the {safe} safe cells")]
    NoSuchThreeBv { level: Level, safe: u32 },
    #[error("found no such {level} board with a 3BV in that range: the nearest had {nearest}")]
    ThreeBvNotFound { level: Level, nearest: u32 },
}

/// A layout that opens an area at `start` and can be solved from there without a guess.
///
/// Random boards are drawn until one qualifies, so at the usual levels every qualifying board is equally likely. If
/// none turns up, the last one is repaired by moving mines. The work is counted, not timed: a seed gives the same
/// board, or the same error, everywhere.
pub fn no_guess(level: Level, start: Cell, rng: &mut Rng) -> Result<Layout, GenerateError> {
    check_room(level, start)?;
    let mut field = Field::new(level.size(), start);
    for _ in 0..CELLS_TO_DRAW / level.size().area().max(Level::BEGINNER.size().area()) {
        let layout = Layout::deal(level, Rules::Modern, start, rng);
        field.lay(&layout);
        if field.solve_from_start() {
            return Ok(layout);
        }
    }
    if repair::repair(&mut field, rng) { Ok(field.layout()) } else { Err(GenerateError::NotFound { level, start }) }
}

/// The part of [`no_guess`]'s refusals that takes no search: whether the mines leave room for an opening at `start`.
pub fn check_room(level: Level, start: Cell) -> Result<(), GenerateError> {
    let size = level.size();
    if !size.contains(start) {
        return Err(GenerateError::OffBoard { start, size });
    }
    let most = size.area() - 1 - size.neighbours(start).count();
    let won_at_once = level.mines() == size.area() - 1;
    if level.mines() <= most || won_at_once { Ok(()) } else { Err(GenerateError::TooDense { level, start, most }) }
}

/// Where to start when the player has not chosen: the centre, or a corner if the mines leave room only there.
pub fn usual_start(level: Level) -> Cell {
    let centre = Cell::new((level.size().width() / 2) as u16, (level.size().height() / 2) as u16);
    if check_room(level, centre).is_ok() { centre } else { Cell::new(0, 0) }
}

/// A safe first click for a layout that names none: one from which logic solves it if that is soon found, or else
/// one that opens an area if there is any.
pub fn safe_start(layout: &Layout) -> Cell {
    let (size, usual) = (layout.size(), usual_start(layout.level()));
    let safe = || std::iter::once(usual).chain(size.cells()).filter(|&cell| !layout.is_mine(cell));
    let openings = || safe().filter(|&cell| layout.number(cell) == 0);
    let solves = |&start: &Cell| {
        let mut field = Field::new(size, start);
        field.lay(layout);
        field.solve_from_start()
    };
    let solving = openings().take(CELLS_TO_DRAW / size.area()).find(solves);
    solving.or_else(|| openings().next()).or_else(|| safe().next()).expect("every level has a safe cell")
}
