use crate::{BoardError, Cell, Level, Rng, Rules, Size};

/// Where the mines of one board are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    level: Level,
    /// Per cell, the number of mines around it, plus `MINE` if it is one.
    cells: Vec<u8>,
}

const MINE: u8 = 0x10;

impl Layout {
    /// A layout with exactly these mines.
    pub fn new(size: Size, mines: impl IntoIterator<Item = Cell>) -> Result<Self, BoardError> {
        let mut cells = vec![0; size.area()];
        let mut count = 0;
        for cell in mines {
            if !size.contains(cell) {
                return Err(BoardError::OffBoard { cell, size });
            }
            if cells[size.index(cell)] >= MINE {
                return Err(BoardError::RepeatedMine(cell));
            }
            lay(&mut cells, size, cell);
            count += 1;
        }
        Ok(Self { level: Level::new(size, count)?, cells })
    }

    /// A uniformly random layout among those that keep the rules' promise to a first click on `first`.
    ///
    /// # Panics
    /// If `first` is off the board.
    pub fn deal(level: Level, rules: Rules, first: Cell, rng: &mut Rng) -> Self {
        let size = level.size();
        assert!(size.contains(first), "{first} is off a {size} board");
        let opens_area = rules == Rules::Modern && level.has_room_to_open(first);
        let mut free = Vec::with_capacity(size.area());
        size.cells().filter(|&cell| cell != first && !(opens_area && cell.touches(first))).for_each(|c| free.push(c));
        let mut cells = vec![0; size.area()];
        for &cell in rng.choose(&mut free, level.mines()) {
            lay(&mut cells, size, cell);
        }
        Self { level, cells }
    }

    /// Its size and mine total.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }

    /// Its size.
    #[inline]
    pub fn size(&self) -> Size {
        self.level.size()
    }

    /// Whether `cell` holds a mine.
    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells[self.size().index(cell)] >= MINE
    }

    /// The number of mines around `cell`.
    #[inline]
    pub fn number(&self, cell: Cell) -> u8 {
        self.cells[self.size().index(cell)] % MINE
    }

    /// The mines, in reading order.
    pub fn mines(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size().cells().filter(|&cell| self.is_mine(cell))
    }
}

#[inline]
fn lay(cells: &mut [u8], size: Size, mine: Cell) {
    cells[size.index(mine)] += MINE;
    for near in size.neighbours(mine) {
        cells[size.index(near)] += 1;
    }
}
