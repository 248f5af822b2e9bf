//! Everything that can be asked of a board, and the search for a 3BV.

use std::ops::RangeInclusive;

use minefinder_board::{Cell, Layout, Level, Rng, Rules};

use crate::field::Field;
use crate::{GenerateError, no_guess, three_bv, usual_start};

/// How many cells are dealt in search of a 3BV, and then looked at while mines are moved towards it.
const CELLS_TO_DRAW: usize = 5_000_000;
const CELLS_TO_MOVE: usize = 20_000_000;

/// What kind of board to deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The size and mine total.
    pub level: Level,
    /// What the first click is promised. On a no-guess board it always opens an area.
    pub rules: Rules,
    /// The first click.
    pub start: Cell,
    /// Whether logic alone must solve the board.
    pub no_guess: bool,
    /// The 3BV that it may have.
    pub three_bv: RangeInclusive<u32>,
}

/// The seeds of a series of boards. The first is `seed` itself, and the series of different seeds are unrelated.
pub fn series(seed: u64) -> impl Iterator<Item = u64> {
    // 53 bits survive a JSON reader that has only doubles.
    std::iter::once(seed).chain((1..).map(move |board| Rng::stream(seed, board).next_u64() >> 11))
}

impl Recipe {
    /// Any board of this level whose usual start is safe.
    pub fn new(level: Level) -> Self {
        Self { level, rules: Rules::Classic, start: usual_start(level), no_guess: false, three_bv: 0..=u32::MAX }
    }

    /// The board of this seed.
    ///
    /// Boards are drawn until one has a 3BV in range. If none turns up, the nearest is brought into range by moving
    /// mines. The work is counted, so a seed gives the same board, or the same error, everywhere.
    ///
    /// ```
    /// use minefinder_board::Level;
    /// use minefinder_generate::{Recipe, three_bv};
    ///
    /// let mut recipe = Recipe::new(Level::BEGINNER);
    /// recipe.three_bv = 30..=32;
    /// assert!(recipe.three_bv.contains(&three_bv(&recipe.deal(7)?)));
    /// # Ok::<(), minefinder_generate::GenerateError>(())
    /// ```
    pub fn deal(&self, seed: u64) -> Result<Layout, GenerateError> {
        let (level, start, rng) = (self.level, self.start, &mut Rng::new(seed));
        let size = level.size();
        if !size.contains(start) {
            return Err(GenerateError::OffBoard { start, size });
        }
        let (safe, (least, most)) = ((size.area() - level.mines()) as u32, self.three_bv.clone().into_inner());
        if least.max(1) > most.min(safe) {
            return Err(GenerateError::NoSuchThreeBv { level, safe });
        }
        let first = match self.no_guess {
            true => no_guess(level, start, rng)?,
            false => Layout::deal(level, self.rules, start, rng),
        };
        if least <= 1 && most >= safe { Ok(first) } else { self.search(first, rng) }
    }

    fn search(&self, mut nearest: Layout, rng: &mut Rng) -> Result<Layout, GenerateError> {
        let Self { level, start, .. } = *self;
        let (size, mut miss) = (level.size(), self.miss(&nearest));
        let rules = if self.no_guess { Rules::Modern } else { self.rules };
        let mut field = self.no_guess.then(|| Field::new(size, start));
        let mut qualifies = |layout: &Layout| {
            field.as_mut().is_none_or(|field| {
                field.lay(layout);
                field.solve_from_start()
            })
        };
        let area = size.area().max(Level::BEGINNER.size().area());
        let (draws, moves) = (CELLS_TO_DRAW / area, CELLS_TO_MOVE / area);
        for attempt in 0..draws + moves {
            if miss == 0 {
                break;
            }
            // A move that gets no nearer is kept too, so that the search does not stick.
            let (layout, to_beat) = match attempt < draws {
                true => (Layout::deal(level, rules, start, rng), miss),
                false => (with_a_mine_moved(&nearest, start, rules, rng), miss + 1),
            };
            let new_miss = self.miss(&layout);
            if new_miss < to_beat && qualifies(&layout) {
                (nearest, miss) = (layout, new_miss);
            }
        }
        if miss == 0 { Ok(nearest) } else { Err(GenerateError::ThreeBvNotFound { level, nearest: three_bv(&nearest) }) }
    }

    /// How far a board's 3BV lies outside the range.
    fn miss(&self, layout: &Layout) -> u32 {
        let value = three_bv(layout);
        value.abs_diff(value.clamp(*self.three_bv.start(), *self.three_bv.end()))
    }
}

/// The same layout, if the cell drawn for the mine is not free.
fn with_a_mine_moved(layout: &Layout, start: Cell, rules: Rules, rng: &mut Rng) -> Layout {
    let size = layout.size();
    let (moved, to) = (rng.below(layout.level().mines()), size.cell(rng.below(size.area())));
    if layout.is_mine(to) || to == start || rules == Rules::Modern && to.touches(start) {
        return layout.clone();
    }
    let mines = layout.mines().enumerate().map(|(index, mine)| if index == moved { to } else { mine });
    Layout::new(size, mines).expect("the mine moves to a free cell")
}
