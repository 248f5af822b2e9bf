//! What is known of a position partway through an argument.

use minefinder_board::{Cell, Position, Tile};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unknown,
    /// The board shows it.
    Shown {
        mine: bool,
    },
    Proved {
        mine: bool,
        step: usize,
    },
}

/// A number, or the mine total, as it bears on the cells that are still unknown.
#[derive(Clone)]
pub(crate) struct Clue {
    /// Where the number is; `None` for the mine total.
    pub at: Option<Cell>,
    pub number: usize,
    /// How many of `cells` are mines. It is out of their range only on an impossible board.
    pub need: isize,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl Clue {
    /// How many of its cells are safe.
    pub fn spare(&self) -> isize {
        self.cells.len() as isize - self.need
    }

    /// Whether some of its mines are already known.
    pub fn is_reduced(&self) -> bool {
        self.need != self.number as isize
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

pub(crate) struct Knowledge<'a> {
    pub position: &'a Position,
    states: Vec<State>,
}

impl<'a> Knowledge<'a> {
    pub fn new(position: &'a Position) -> Self {
        let state = |tile: &Tile| tile.is_mine().map_or(State::Unknown, |mine| State::Shown { mine });
        Self { position, states: position.tiles().iter().map(state).collect() }
    }

    fn state(&self, cell: Cell) -> State {
        self.states[self.position.size().index(cell)]
    }

    pub fn is_unknown(&self, cell: Cell) -> bool {
        self.state(cell) == State::Unknown
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        matches!(self.state(cell), State::Shown { mine: true } | State::Proved { mine: true, .. })
    }

    /// The step that settled `cell`, if one did.
    pub fn step_of(&self, cell: Cell) -> Option<usize> {
        if let State::Proved { step, .. } = self.state(cell) { Some(step) } else { None }
    }

    pub fn learn(&mut self, cell: Cell, mine: bool, step: usize) {
        self.states[self.position.size().index(cell)] = State::Proved { mine, step };
    }

    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.position.size().neighbours(cell)
    }

    /// The numbers beside `cell`.
    pub fn numbers_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.around(cell).filter(|&near| self.position[near].number().is_some())
    }

    /// The numbers that still have an unknown cell beside them.
    pub fn frontier(&self) -> impl Iterator<Item = Cell> {
        let numbers = self.position.iter().filter(|(_, tile)| tile.number().is_some()).map(|(cell, _)| cell);
        numbers.filter(|&cell| self.around(cell).any(|near| self.is_unknown(near)))
    }

    /// The other numbers that share an unknown cell with the one `at`, in reading order.
    pub fn overlapping(&self, at: Cell) -> Vec<Cell> {
        let unknown = self.around(at).filter(|&near| self.is_unknown(near));
        let mut others: Vec<Cell> = unknown.flat_map(|near| self.numbers_around(near)).filter(|&o| o != at).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// The clue of the number `at`.
    pub fn clue(&self, at: Cell) -> Clue {
        self.tally(Some(at), self.position[at].number().unwrap_or(0).into(), self.around(at))
    }

    pub fn clues(&self, numbers: &[Cell]) -> Vec<Clue> {
        numbers.iter().map(|&at| self.clue(at)).collect()
    }

    /// The mine total as a clue about the whole board.
    pub fn total(&self) -> Option<Clue> {
        Some(self.tally(None, self.position.mines()?, self.position.size().cells()))
    }

    fn tally(&self, at: Option<Cell>, number: usize, cells: impl Iterator<Item = Cell> + Clone) -> Clue {
        let need =
            isize::try_from(number).unwrap_or(isize::MAX) - cells.clone().filter(|&c| self.is_mine(c)).count() as isize;
        Clue { at, number, need, cells: cells.filter(|&cell| self.is_unknown(cell)).collect() }
    }
}
