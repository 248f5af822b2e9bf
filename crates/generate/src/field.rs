//! A board with its mines in view, and how far a careful player has come on it.
//!
//! Every deduction here stays valid when mines move among the cells that are still unknown: a rule on one number
//! settles all its cells, and a rule on two leaves only their shared cells, which count equally in both. So a repair
//! can move such mines and carry on without solving again.

use minefinder_board::{Cell, Layout, Size};

use crate::cell_set::CellSet;

/// How far apart two numbers can be and still share a cell.
const REACH: usize = 2;
/// Cells of padding round the board, so that the neighbours of every number within reach have an index.
const MARGIN: usize = REACH + 1;
/// Neighbourhoods are bit masks with this many bits a row; two that overlap then fit one `u64`.
const ROW: usize = 8;
/// The bits of the eight neighbours. The cell itself would be bit `ROW + 1`.
const AROUND: [usize; 8] = [0, 1, 2, ROW, ROW + 2, 2 * ROW, 2 * ROW + 1, 2 * ROW + 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Outside,
    Unknown,
    Open,
    Flagged,
}

#[derive(Clone, Copy)]
struct Spot {
    state: State,
    mine: bool,
    /// The mines among the unknown neighbours of an open cell.
    missing: u8,
    /// The unknown neighbours of an open cell.
    unknown: u32,
}

pub(crate) struct Field {
    size: Size,
    stride: usize,
    start: usize,
    spots: Vec<Spot>,
    pub unknown_mines: CellSet,
    pub unknown_safe: CellSet,
    /// Open cells with an unknown neighbour.
    pub clues: CellSet,
    /// Clues that changed since they were last looked at alone, and since they were last compared with others.
    to_check: CellSet,
    to_compare: CellSet,
}

impl Field {
    pub fn new(size: Size, start: Cell) -> Self {
        let stride = size.width() + 2 * MARGIN;
        let cells = stride * (size.height() + 2 * MARGIN);
        Self {
            size,
            stride,
            start: index(stride, start),
            spots: vec![Spot { state: State::Outside, mine: false, missing: 0, unknown: 0 }; cells],
            unknown_mines: CellSet::new(cells),
            unknown_safe: CellSet::new(cells),
            clues: CellSet::new(cells),
            to_check: CellSet::new(cells),
            to_compare: CellSet::new(cells),
        }
    }

    pub fn lay(&mut self, layout: &Layout) {
        for cell in self.size.cells() {
            self.spots[index(self.stride, cell)].mine = layout.is_mine(cell);
        }
    }

    pub fn layout(&self) -> Layout {
        let mines = self.size.cells().filter(|&cell| self.is_mine(index(self.stride, cell)));
        Layout::new(self.size, mines).expect("moving mines keeps their number")
    }

    pub fn area(&self) -> usize {
        self.size.area()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        let stride = self.stride;
        self.size.cells().map(move |cell| index(stride, cell))
    }

    pub fn state(&self, cell: usize) -> State {
        self.spots[cell].state
    }

    pub fn is_mine(&self, cell: usize) -> bool {
        self.spots[cell].mine
    }

    /// Whether the first click's opening needs `cell` free of mines.
    pub fn in_opening(&self, cell: usize) -> bool {
        cell == self.start || self.neighbours(self.start).contains(&cell)
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 8] {
        AROUND.map(|bit| cell + bit / ROW * self.stride + bit % ROW - self.stride - 1)
    }

    /// Forgets all progress, opens the start and deduces. Says whether that solves the board.
    pub fn solve_from_start(&mut self) -> bool {
        let Self { unknown_mines, unknown_safe, clues, to_check, to_compare, .. } = self;
        [unknown_mines, unknown_safe, clues, to_check, to_compare].into_iter().for_each(CellSet::clear);
        self.cells().for_each(|cell| {
            self.spots[cell].state = State::Unknown;
            self.spots[cell].unknown = 0;
            self.unknown_set(cell).insert(cell);
        });
        self.settle(self.start);
        self.deduce()
    }

    /// Applies the rules until none applies. Says whether the board is solved.
    pub fn deduce(&mut self) -> bool {
        // With no mine left, the counter reads 0 and the rest is safe.
        while !self.unknown_safe.is_empty() && !self.unknown_mines.is_empty() {
            if let Some(clue) = self.to_check.pop() {
                self.check(clue);
            } else if let Some(clue) = self.to_compare.pop() {
                self.compare(clue);
            } else {
                return false;
            }
        }
        true
    }

    /// Lays or lifts a mine on an unknown cell, keeping the progress made.
    pub fn flip_unknown(&mut self, cell: usize) {
        self.unknown_set(cell).remove(cell);
        self.flip(cell);
        self.unknown_set(cell).insert(cell);
        let mine = self.is_mine(cell);
        for near in self.neighbours(cell) {
            let spot = &mut self.spots[near];
            if spot.state == State::Open {
                spot.missing = if mine { spot.missing + 1 } else { spot.missing - 1 };
                self.to_check.insert(near);
            }
        }
    }

    /// Lays or lifts a mine anywhere. The board must then be solved from the start.
    pub fn flip(&mut self, cell: usize) {
        self.spots[cell].mine ^= true;
    }

    fn unknown_set(&mut self, cell: usize) -> &mut CellSet {
        if self.spots[cell].mine { &mut self.unknown_mines } else { &mut self.unknown_safe }
    }

    /// A number whose unknown neighbours are all safe or all mines.
    fn check(&mut self, clue: usize) {
        let Spot { unknown, missing, .. } = self.spots[clue];
        if unknown == 0 {
            self.clues.remove(clue);
        } else if missing == 0 || u32::from(missing) == unknown.count_ones() {
            self.settle_all(clue - self.stride - 1, unknown.into());
        } else {
            self.clues.insert(clue);
            self.to_compare.insert(clue);
        }
    }

    /// Two numbers, one of which exceeds the other by as many mines as it has cells of its own: those cells are
    /// mines, and the other's own cells are safe.
    fn compare(&mut self, clue: usize) {
        let ours = self.spots[clue];
        if ours.unknown == 0 {
            return;
        }
        let our_cells = u64::from(ours.unknown) << (REACH * ROW + REACH);
        let corner = clue - REACH * self.stride - REACH;
        for y in 0..=2 * REACH {
            for x in 0..=2 * REACH {
                let theirs = self.spots[corner + y * self.stride + x];
                let their_cells = u64::from(theirs.unknown) << (y * ROW + x);
                if our_cells & their_cells == 0 || our_cells == their_cells {
                    continue;
                }
                let excess = i32::from(ours.missing) - i32::from(theirs.missing);
                if excess == (our_cells & !their_cells).count_ones() as i32
                    || -excess == (their_cells & !our_cells).count_ones() as i32
                {
                    self.to_compare.insert(clue);
                    return self.settle_all(corner - self.stride - 1, our_cells ^ their_cells);
                }
            }
        }
    }

    /// Settles the cells of a mask whose bit 0 is the cell `origin`.
    fn settle_all(&mut self, origin: usize, mut cells: u64) {
        while cells != 0 {
            let bit = cells.trailing_zeros() as usize;
            self.settle(origin + bit / ROW * self.stride + bit % ROW);
            cells &= cells - 1;
        }
    }

    /// Opens or flags an unknown cell that a rule has decided.
    fn settle(&mut self, cell: usize) {
        self.unknown_set(cell).remove(cell);
        let mine = self.is_mine(cell);
        let (mut unknown, mut missing) = (0, 0);
        for (near, bit) in self.neighbours(cell).into_iter().zip(AROUND) {
            let spot = &mut self.spots[near];
            if spot.state == State::Unknown {
                unknown |= 1 << bit;
                missing += u8::from(spot.mine);
            } else if spot.state == State::Open {
                spot.unknown &= !(1 << (2 * ROW + 2 - bit));
                spot.missing -= u8::from(mine);
                self.to_check.insert(near);
            }
        }
        if mine {
            self.spots[cell].state = State::Flagged;
        } else {
            self.spots[cell] = Spot { state: State::Open, mine, missing, unknown };
            self.to_check.insert(cell);
        }
    }
}

fn index(stride: usize, cell: Cell) -> usize {
    (usize::from(cell.y) + MARGIN) * stride + usize::from(cell.x) + MARGIN
}
