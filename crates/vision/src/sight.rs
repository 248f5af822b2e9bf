//! One board, from its lattice to its reading.

use minefinder_board::{Cell, Level, Position, Side, Tile};
use minefinder_glyphs::training::{CELL_NETWORK, Tensor};
use minefinder_pixels::Rect;

use crate::context::{Belief, OUTSIDE, UNSEEN, weigh};
use crate::decide::{Decision, Evidence, decide, fix};
use crate::describe::{Description, describe};
use crate::frame::{Beliefs, Frame, likeliest, moved};
use crate::pyramid::Pyramid;
use crate::reading::status_of;
use crate::total::{self, Total};
use crate::{Grid, Reading, Warning};

/// The cells around a board that the context network expects to see.
const MARGIN: i32 = 2;

/// The cells of a board and of its surroundings, as the networks see them.
pub(crate) struct Window {
    pub grid: Grid,
    pub descriptions: Tensor,
    pub beliefs: Beliefs,
}

impl Window {
    /// The window around the cells of `grid` that are in `cells`, and where those are in it.
    pub fn around(pyramid: &Pyramid, grid: &Grid, cells: Rect) -> Option<(Self, Rect)> {
        let grid = grid.window(cells.inset(-MARGIN)).filter(|grid| grid.is_legible(pyramid.level(0).bounds()))?;
        let descriptions = describe(pyramid, &grid, &CELL_NETWORK);
        let beliefs = Beliefs { width: descriptions.width, cells: weigh(&descriptions) };
        Some((Self { grid, descriptions, beliefs }, Rect { x: MARGIN, y: MARGIN, ..cells }))
    }

    /// The window around the board that a lattice is part of.
    pub fn of_lattice(pyramid: &Pyramid, lattice: &Grid) -> Option<Self> {
        let (mut window, _) = Self::around(pyramid, lattice, lattice.cells())?;
        // Hidden cells that merge show no lattice, so the board may reach far past it.
        for stride in [2, 4, 8, 16] {
            let (extent, bounds) = (window.beliefs.extent()?, window.beliefs.bounds());
            let margins = [extent.x, extent.y, bounds.right() - extent.right(), bounds.bottom() - extent.bottom()];
            if margins.iter().all(|margin| (1..=2 * MARGIN).contains(margin)) {
                break;
            }
            let wider = moved(extent, margins.map(|margin| if margin == 0 { stride } else { 0 }));
            window = Self::around(pyramid, &window.grid, wider)?.0;
        }
        Some(window)
    }

    /// Averages the beliefs with those of two views that are a little out of place, which err in other ways.
    pub fn look_again(&mut self, pyramid: &Pyramid) {
        for (shift, share) in [([0.05, -0.04], 1.0 / 2.0), ([-0.05, 0.04], 1.0 / 3.0)] {
            let grid = self.grid.shifted(|axis, _| shift[axis]);
            let others = weigh(&describe(pyramid, &grid, &CELL_NETWORK));
            let chances = self.beliefs.cells.as_flattened_mut().iter_mut().zip(others.as_flattened());
            chances.for_each(|(chance, other)| *chance += (other - *chance) * share);
        }
    }

    /// The cells from each side of `extent` to the picture's.
    pub fn rooms(&self, pyramid: &Pyramid, extent: Rect) -> [f32; 4] {
        let (board, picture) =
            (self.grid.window(extent).map_or_else(Rect::default, |grid| grid.bounds()), pyramid.level(0).bounds());
        [board.x, board.y, picture.right() - board.right(), picture.bottom() - board.bottom()]
            .map(|room| room as f32 / self.grid.pitch())
    }

    pub fn description(&self, at: usize) -> &Description {
        &self.descriptions.values.as_chunks().0[at]
    }
}

/// How much a grid shows of being a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is something else.
    None,
    /// Blank squares, which only a caller who expects a game should believe in.
    Squares,
    NewGame,
    /// Numbers that obey the rules.
    Played,
}

pub(crate) struct Sight {
    pub window: Window,
    pub frame: Frame,
    pub reading: Reading,
    pub standing: Standing,
    /// How much of the picture it explains, to choose between two sights of one place.
    pub worth: f32,
}

impl Sight {
    /// Reads the cells within `frame`, of which the `fixed` ones are as given.
    pub fn new(window: Window, frame: Frame, fixed: &[(Cell, Tile)]) -> Option<Self> {
        let (size, grid) = (frame.size()?, window.grid.window(frame.padded())?);
        // With nothing on it, a grid is a new game or mere squares, which the context network calls zeros.
        let is_plain = |belief: &Belief| matches!(likeliest(belief), Tile::Hidden | Tile::Open(0));
        let is_blank = window.beliefs.within(frame.seen).all(|it| is_plain(it) || likeliest(it) == Tile::Unseen);
        let seen = |at: usize| match &window.beliefs.cells[at] {
            belief if is_blank && is_plain(belief) => Evidence::certain(Tile::Hidden),
            belief => Evidence::seen(belief, window.description(at)),
        };
        let evidence = |cell| frame.index(cell, window.beliefs.width).map_or(Evidence::certain(Tile::Unseen), seen);
        let mut cells: Vec<Evidence> = size.cells().map(evidence).collect();
        let fixed = fixed.iter().filter(|(cell, _)| size.contains(*cell));
        fixed.for_each(|&(cell, tile)| fix(&mut cells, size.index(cell), tile));
        let Decision { tiles, doubts, overruled, clashes } = decide(size, &cells);

        let position = Position::from_tiles(size, None, tiles).ok()?;
        let covered =
            position.iter().filter(|&(cell, tile)| tile == Tile::Unseen && !frame.cut.hold(size, cell)).count();
        let doubtful: Vec<Cell> = doubts.iter().map(|doubt| doubt.cell).collect();
        let warnings = [
            (!frame.cut.is_empty()).then(|| Warning::Cut(frame.cut.iter().collect())),
            (covered > 0).then_some(Warning::Covered(covered)),
            (clashes > 0).then_some(Warning::Impossible),
            (!frame.unframed.is_empty()).then(|| Warning::Unframed(frame.unframed.iter().collect())),
            (!doubtful.is_empty()).then(|| Warning::Doubtful(doubtful.clone())),
        ];
        let digits = position.tiles().iter().filter(|tile| matches!(tile, Tile::Open(1..))).count();
        let count = |class: usize| window.beliefs.within(frame.seen).map(|belief| belief[class]).sum::<f32>();
        let (area, stray) = ((frame.seen.width * frame.seen.height) as f32, count(OUTSIDE));
        let (clear, faults) = (area - stray - count(UNSEEN), 2 * clashes + overruled / 3);
        // The chance that a blank grid is no game.
        let mere = (stray + count(0)) / clear;
        let standing = match digits {
            _ if frame.seen.width.min(frame.seen.height) < 3 || clear < 8.0 || stray > 0.3 * clear => Standing::None,
            0..3 if frame.seen.width.min(frame.seen.height) < 5 => Standing::None,
            0 if !frame.cut.is_empty() && frame.seen.width.min(frame.seen.height) < 7 => Standing::None,
            1..3 if 2 * doubts.len() > size.area() => Standing::None,
            0 if mere > 0.2 || Level::usual_on_screen(size).is_none() && mere > 0.03 => Standing::Squares,
            0 => Standing::NewGame,
            _ if 4 * faults > digits => Standing::None,
            _ => Standing::Played,
        };
        let worth = clear - stray + 4.0 * digits as f32 - (8 * faults + doubts.len()) as f32;
        // A patterned page is a grid with something large on it and hardly a number, so it yields to a board there.
        let worth = if covered > 16 + 10 * digits { worth / 1000.0 } else { worth };
        let warnings = warnings.into_iter().flatten().collect();
        let reading =
            Reading { status: status_of(&position), position, grid, counter: None, doubtful, doubts, warnings };
        Some(Self { window, frame, reading, standing, worth })
    }

    /// Adds the mine total. Flags under a dialog cannot be counted, so only a whole board gives one.
    pub fn with_counter(mut self, pyramid: &Pyramid) -> Self {
        let reading = &mut self.reading;
        match reading.is_whole().then(|| total::read(pyramid, reading)) {
            Some(Total::Read { mines, rect, marked }) => {
                reading.position.set_mines(Some(mines));
                (reading.counter, reading.status) = (rect, status_of(&reading.position));
                // A counter belongs to a whole window, so the picture is no crop.
                let is_answered = |sides: &[Side]| marked || rect.is_some() && !sides.contains(&Side::Bottom);
                reading.warnings.retain(|warning| !matches!(warning, Warning::Unframed(sides) if is_answered(sides)));
                self.standing = self.standing.max(if marked { Standing::NewGame } else { Standing::None });
            }
            Some(Total::Unclear) => reading.warnings.push(Warning::UnclearCounter),
            Some(Total::NoCounter) | None => {}
        }
        self
    }
}
