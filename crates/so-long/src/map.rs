//! A valid map, and the words for places and steps on it.

/// The rules on which schools disagree. The default is the subject's mandatory part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The closed exit may be walked over; otherwise it is a wall until every collectible is taken.
    pub exit_passable: bool,
    /// Warnings are errors.
    pub strict: bool,
    /// Capital letters other than `C`, `E` and `P` are patrols.
    pub bonus: bool,
}

/// A place on a map, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Cell {
    /// The next cell that way. Stepping off the top or the left stays in place.
    pub fn toward(self, direction: Direction) -> Cell {
        let (dx, dy) = direction.offset();
        Cell { x: self.x.saturating_add_signed(dx), y: self.y.saturating_add_signed(dy) }
    }
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The four directions, in the order `UDLR`.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The move that takes this one back.
    pub fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 1]
    }

    /// The change in `x` and `y`.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

/// What lies on a cell. The player and the patrols stand on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tile {
    Floor,
    Wall,
    Collectible,
    Exit,
}

/// A map that is walled all round and can be won. [`check`](crate::check()) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) width: usize,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) player: Cell,
    pub(crate) exit: Cell,
    pub(crate) collectibles: usize,
    pub(crate) patrols: Vec<Cell>,
    pub(crate) exit_passable: bool,
}

impl Map {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// What lies on `cell`; outside the map, wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        if cell.x < self.width && cell.y < self.height() { self.tiles[self.index(cell)] } else { Tile::Wall }
    }

    /// Where the player stands.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// How many collectibles lie on the map.
    pub fn collectibles(&self) -> usize {
        self.collectibles
    }

    /// Where the patrols start, in reading order.
    pub fn patrols(&self) -> &[Cell] {
        &self.patrols
    }

    /// The same map with floor in place of the patrols.
    pub fn without_patrols(&self) -> Map {
        Map { patrols: Vec::new(), ..self.clone() }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.y * self.width + cell.x
    }
}

/// The indexes next to `index` in a grid stored by rows, in the order of [`Direction::ALL`]. The grid's outer wall
/// keeps them in range.
pub(crate) fn around(index: usize, width: usize) -> [usize; 4] {
    [index - width, index + width, index - 1, index + 1]
}
