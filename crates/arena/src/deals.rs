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
    /// Game number `game` just after the solver's first click, with the rest of its random numbers.
    pub fn start(self, game: u64) -> (Layout, Knowledge, Rng) {
        let mut rng = Rng::stream(self.seed, game);
        let first = first_click(self.level.size(), self.rules);
        let layout = Layout::deal(self.level, self.rules, first, &mut rng);
        let mut knowledge = Knowledge::new(self.level);
        knowledge.open(first, layout.number(first));
        (layout, knowledge, rng)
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
