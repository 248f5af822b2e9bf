//! One board followed from frame to frame. A cell whose look is known costs a hash and a look-up; the networks run only
//! on a frame that brings a new one.

use minefinder_board::{Cell, Position, Tile};
use minefinder_pixels::Image;

use super::skin::{LookId, Skin};
use super::zeros::close_false;
use crate::clues::deduce;
use crate::context::weigh;
use crate::decide::{Decision, Evidence, decide};
use crate::describe::{Description, in_context, share_in_sight};
use crate::frame::Frame;
use crate::print::cell_print;
use crate::reading::status_of;
use crate::sight::Sight;
use crate::{Doubt, Reading, Warning};

/// A new look that the cell network is less sure of than this may be half drawn, so it must last two frames.
const SURE: f32 = 0.98;
/// A look on this many cells at once is not one that a pointer or a chord gives.
const MANY: usize = 10;

#[derive(Clone)]
pub(super) struct Board {
    pub reading: Reading,
    pub skin: Skin,
    /// Whether every cell shows something final.
    pub settled: bool,
    /// How many cells of the last frame that changed suggest that the board is gone or has moved.
    pub oddities: usize,
    /// Whether to name the cells again even if no pixel changes.
    pub stale: bool,
    pub known_mines: Vec<Cell>,
    /// The board's surroundings as they were first seen, with its own cells as they were last weighed.
    window: Vec<Description>,
    window_width: usize,
    frame: Frame,
    cells: Vec<Tracked>,
}

#[derive(Clone)]
struct Tracked {
    print: u64,
    look: LookId,
    /// Whether the position has its final tile for these pixels.
    is_named: bool,
}

impl Board {
    /// Goes on from a first reading with no cut side.
    pub fn new(image: &Image, sight: Sight) -> Self {
        let Sight { reading, window, frame, .. } = sight;
        let (window_width, window) = (window.beliefs.width, window.descriptions.values.as_chunks().0.to_vec());
        let mut board = Self {
            skin: Skin::default(),
            settled: true,
            oddities: 0,
            stale: false,
            known_mines: Vec::new(),
            window,
            window_width,
            frame,
            cells: Vec::new(),
            reading,
        };
        for cell in board.reading.grid.size().cells() {
            let (print, at) = (cell_print(image, board.reading.grid.cell_rect(cell)), board.place(cell));
            let look = board.skin.add(print, &board.window[at]);
            board.cells.push(Tracked { print, look, is_named: !board.reading.doubtful.contains(&cell) });
        }
        board.learn();
        board
    }

    /// Reads the cells that changed, and says whether there were any. When the game is `idle`, empty cells are zeros.
    pub fn update(&mut self, image: &Image, idle: bool) -> bool {
        let (grid, first_new) = (&self.reading.grid, self.skin.looks.len());
        let mut changed = std::mem::take(&mut self.stale);
        for (tracked, cell) in self.cells.iter_mut().zip(grid.size().cells()) {
            let rect = grid.cell_rect(cell);
            let print = cell_print(image, rect);
            if print != tracked.print {
                let look = self.skin.look(image, rect, print);
                (*tracked, changed) =
                    (Tracked { print, look, is_named: tracked.is_named && look == tracked.look }, true);
            }
        }
        if changed {
            self.name(first_new, idle);
        }
        changed
    }

    pub fn teach(&mut self, cell: Cell, tile: Tile) {
        let size = self.reading.grid.size();
        if let Some(look) = size.contains(cell).then(|| self.cells[size.index(cell)].look) {
            self.skin.looks[look].name = Some(tile).filter(|&tile| tile != Tile::Unseen);
            self.cells.iter_mut().filter(|tracked| tracked.look == look).for_each(|tracked| tracked.is_named = false);
            self.stale = true;
        }
    }

    fn name(&mut self, first_new: LookId, idle: bool) {
        let (before, size) = (self.reading.position.clone(), self.reading.grid.size());
        let known = |(tracked, &tile): (&Tracked, &Tile)| {
            if tracked.is_named { Some(tile) } else { self.skin.looks[tracked.look].name }
        };
        let known: Vec<Option<Tile>> = self.cells.iter().zip(before.tiles()).map(known).collect();
        let (tiles, mut doubts) = match known.iter().copied().collect::<Option<Vec<Tile>>>() {
            Some(tiles) => (tiles, Vec::new()),
            None => self.decided(&known),
        };
        let Ok(mut position) = Position::from_tiles(size, before.mines(), tiles) else { return };

        let fresh: Vec<Cell> = size.cells().filter(|&cell| !self.cells[size.index(cell)].is_named).collect();
        let is_strange = |cell: &&Cell| known[size.index(**cell)].is_none();
        let mut held = Vec::new();
        for &cell in fresh.iter().filter(is_strange) {
            let look = self.cells[size.index(cell)].look;
            let is_blank = matches!(position[cell], Tile::Hidden | Tile::Open(0) | Tile::Unseen);
            if !is_blank
                && look >= first_new
                && !self.skin.looks[look].description[..16].iter().any(|&chance| chance > SURE)
            {
                position.set(cell, if before[cell].is_closed() { before[cell] } else { Tile::Hidden });
                held.push(cell);
            }
        }
        self.stale = !held.is_empty();
        let is_undone = |cell: Cell| before[cell].number().is_some() && position[cell] != before[cell];
        let odd = fresh.iter().filter(is_strange).filter(|&&cell| is_undone(cell) || position[cell] == Tile::Unseen);
        // Even the largest opening leaves some cells as they were, or in looks that are known.
        let strangers = fresh.iter().filter(is_strange).count();
        self.oddities = if 10 * strangers > 9 * size.area() { strangers } else { odd.count() };
        let mut opened = fresh.clone();
        if fresh.iter().any(|&cell| is_undone(cell)) {
            self.known_mines.clear();
        } else {
            // A zero that only changes its look, as when it loses the focus, has been believed already.
            opened.retain(|&cell| before[cell] != Tile::Open(0));
        }
        let closed = close_false(&mut position, &opened, &self.known_mines, idle);
        self.settled = held.is_empty() && (closed.is_empty() || idle);
        held.extend(closed);

        if self.settled && self.oddities == 0 && !deduce(size, position.tiles()).clashes.is_empty() {
            // Some look was learnt wrongly. A cell that is closed gives no clue, so it is not the one.
            let closed: Vec<Option<Tile>> =
                position.tiles().iter().map(|&tile| Some(tile).filter(|tile| tile.is_closed())).collect();
            let tiles;
            (tiles, doubts) = self.decided(&closed);
            size.cells().zip(tiles).for_each(|(cell, tile)| position.set(cell, tile));
            doubts.iter().for_each(|doubt| self.skin.looks[self.cells[size.index(doubt.cell)].look].name = None);
        }
        doubts.retain(|doubt| !held.contains(&doubt.cell));
        self.cells
            .iter_mut()
            .zip(position.tiles())
            .for_each(|(tracked, &tile)| tracked.is_named = tile != Tile::Unseen);
        let unsure = held.into_iter().chain(doubts.iter().map(|doubt| doubt.cell));
        unsure.for_each(|cell| self.cells[size.index(cell)].is_named = false);
        self.publish(position, doubts);
        if self.settled && self.oddities == 0 {
            self.learn();
        }
    }

    /// The tiles by the networks and the rules, where they are not `known`, and the doubts about them.
    fn decided(&mut self, known: &[Option<Tile>]) -> (Vec<Tile>, Vec<Doubt>) {
        let size = self.reading.grid.size();
        let shares: Vec<f32> = self.window.iter().map(share_in_sight).collect();
        let mut window = self.window.clone();
        for (cell, tracked) in size.cells().zip(&self.cells) {
            window[self.place(cell)] = self.skin.looks[tracked.look].description;
        }
        let beliefs = weigh(&in_context(window.clone(), &shares, self.window_width));
        let seen = |at: usize| Evidence::seen(&beliefs[at], &window[at]);
        let evidence =
            size.cells().zip(known).map(|(cell, tile)| tile.map_or_else(|| seen(self.place(cell)), Evidence::certain));
        let Decision { tiles, doubts, .. } = decide(size, &evidence.collect::<Vec<_>>());
        (tiles, doubts)
    }

    /// Names the looks of the cells that are beyond doubt.
    fn learn(&mut self) {
        let mut counts = vec![0; self.skin.looks.len()];
        self.cells.iter().for_each(|tracked| counts[tracked.look] += 1);
        for (tracked, &tile) in self.cells.iter().zip(self.reading.position.tiles()) {
            // A pressed cell passes for hidden, and its look may be the zero's.
            if tracked.is_named && (tile != Tile::Hidden || counts[tracked.look] >= MANY) {
                self.skin.looks[tracked.look].name = Some(tile);
            }
        }
    }

    fn place(&self, cell: Cell) -> usize {
        self.frame.index(cell, self.window_width).expect("no side is cut")
    }

    fn publish(&mut self, position: Position, doubts: Vec<Doubt>) {
        let reading = &mut self.reading;
        let covered = position.count(Tile::Unseen);
        (reading.status, reading.position) = (status_of(&position), position);
        (reading.doubtful, reading.doubts) = (doubts.iter().map(|doubt| doubt.cell).collect(), doubts);
        reading.warnings.retain(|warning| *warning == Warning::UnclearCounter);
        reading.warnings.extend((covered > 0).then_some(Warning::Covered(covered)));
        reading.warnings.extend((!reading.doubtful.is_empty()).then(|| Warning::Doubtful(reading.doubtful.clone())));
    }
}
