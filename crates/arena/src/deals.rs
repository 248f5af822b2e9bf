use minefinder_board::{Cell, Layout, Level, Rng, Rules};
use minefinder_solver::Solver;
use minefinder_solver::lab::{Knowledge, Turn, first_click};

/// An endless, numbered series of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deals {
    /// The size and mine total.
    pub level: Level,
    /// What the first click is promised.
    pub rules: Rules,
    /// Different seeds give unrelated series.
    pub seed: u64,
}

impl Deals {
    /// Game number `game` just after the usual first click, with the rest of its random numbers.
    pub fn start(self, game: u64) -> (Layout, Knowledge, Rng) {
        self.start_at(game, first_click(self.level.size(), self.rules))
    }

    pub(crate) fn start_at(self, game: u64, first: Cell) -> (Layout, Knowledge, Rng) {
        let (layout, rng) = self.layout(game, first);
        let mut knowledge = Knowledge::new(self.level);
        knowledge.open(first, layout.number(first));
        (layout, knowledge, rng)
    }

    /// The mines of game number `game` for a first click on `first`, with the rest of its random numbers.
    ///
    /// A game is dealt for the usual first click. For another, only the few mines move that must, to keep the rules'
    /// promise and leave every layout equally likely.
    ///
    /// # Panics
    /// If `first` is off the board.
    pub fn layout(self, game: u64, first: Cell) -> (Layout, Rng) {
        let (size, mut rng) = (self.level.size(), Rng::stream(self.seed, game));
        let usual = first_click(size, self.rules);
        let layout = Layout::deal(self.level, self.rules, usual, &mut rng);
        if first == usual {
            return (layout, rng);
        }
        assert!(size.contains(first), "{first} is off a {size} board");
        // A deal is the first cells that are not spared in a random order of all. Draw an order that gives this one.
        let (mut order, mut safe): (Vec<Cell>, Vec<Cell>) =
            size.cells().filter(|&cell| !self.spares(usual, cell)).partition(|&cell| layout.is_mine(cell));
        rng.choose(&mut order, usize::MAX);
        order.extend(rng.choose(&mut safe, usize::MAX));
        for cell in size.cells().filter(|&cell| self.spares(usual, cell)) {
            order.insert(rng.below(order.len() + 1), cell);
        }
        let mines = order.into_iter().filter(|&cell| !self.spares(first, cell)).take(self.level.mines());
        (Layout::new(size, mines).expect("the cells are distinct"), rng)
    }

    /// Whether a first click on `first` keeps `cell` free of mines.
    fn spares(self, first: Cell, cell: Cell) -> bool {
        let size = self.level.size();
        let has_room = || self.level.mines() + size.neighbours(first).count() < size.area();
        cell == first || self.rules == Rules::Modern && cell.touches(first) && has_room()
    }
}

/// Opens the certain cells of a game on `layout`, telling `opened` of each, until the solver must guess or has won.
///
/// # Panics
/// If the solver calls a mine safe, or finds the game impossible. No win rate means anything after that.
pub fn advance<'a>(
    solver: &'a mut Solver,
    knowledge: &'a mut Knowledge,
    layout: &Layout,
    mut opened: impl FnMut(Cell),
) -> Option<Turn<'a>> {
    let reveal = |cell| {
        assert!(!layout.is_mine(cell), "{cell} was called certain and is a mine");
        opened(cell);
        layout.number(cell)
    };
    solver.advance(knowledge, reveal).expect("a dealt game is possible")
}

/// A random-looking number for a cell, to be added into a key or a signature.
#[inline]
pub(crate) fn scramble(before: u64, cell: Cell) -> u64 {
    let mut bits = (before ^ (u64::from(cell.x) << 16 | u64::from(cell.y))).wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
