use serde::{Deserialize, Serialize};

use crate::{Cell, Layout, Level, Position, Rng, Rules, Tile};

/// One thing that a player does. A move that makes no sense where it is played changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    /// Opens a cell that has no flag, and the area behind it if it shows 0.
    Open(Cell),
    /// On a number with that many flags around it, opens its other neighbours.
    Chord(Cell),
    /// Puts a flag on a closed cell.
    Flag(Cell),
    /// Puts a question mark on a closed cell.
    Question(Cell),
    /// Takes the mark off a closed cell.
    Unmark(Cell),
}

impl Move {
    /// Where it is played.
    pub const fn cell(self) -> Cell {
        let (Self::Open(cell) | Self::Chord(cell) | Self::Flag(cell) | Self::Question(cell) | Self::Unmark(cell)) =
            self;
        cell
    }

    /// What a right click on `cell` does while it shows `tile`: flag, then perhaps question mark, then no mark.
    pub const fn next_mark(cell: Cell, tile: Tile, question_marks: bool) -> Self {
        match tile {
            Tile::Hidden => Self::Flag(cell),
            Tile::Flag if question_marks => Self::Question(cell),
            _ => Self::Unmark(cell),
        }
    }
}

/// Whether a game is on or over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Not started, or still on.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was opened.
    Lost,
}

/// A game in play. A win needs no flags and flags the rest; a loss shows the mines and the wrong flags.
#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    mines: Mines,
    position: Position,
    safe_left: usize,
    flags: usize,
    exploded: Option<Cell>,
    /// Kept between moves so that opening an area does not allocate.
    to_spread: Vec<Cell>,
}

#[derive(Clone, Debug)]
enum Mines {
    Undealt(Rules, Rng),
    Dealt(Layout),
}

impl Game {
    /// A game whose mines are dealt from `seed` at the first click.
    pub fn new(level: Level, rules: Rules, seed: u64) -> Self {
        Self::start(level, Mines::Undealt(rules, Rng::new(seed)))
    }

    /// A game on a fixed layout, whose first click may hit a mine.
    pub fn from_layout(layout: Layout) -> Self {
        Self::start(layout.level(), Mines::Dealt(layout))
    }

    fn start(level: Level, mines: Mines) -> Self {
        let position = Position::hidden(level.size(), Some(level.mines()));
        let safe_left = level.size().area() - level.mines();
        Self { level, mines, position, safe_left, flags: 0, exploded: None, to_spread: Vec::new() }
    }

    /// Lays the mines of a game that has none yet, keeping the marks already made.
    ///
    /// # Panics
    /// If the mines are already laid, or `layout` is of another level.
    pub fn deal(&mut self, layout: Layout) {
        assert!(self.layout().is_none() && layout.level() == self.level, "this layout cannot be dealt here");
        self.mines = Mines::Dealt(layout);
    }

    /// Its size and mine total.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }

    /// What the player sees.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The mines, once they are dealt.
    #[inline]
    pub fn layout(&self) -> Option<&Layout> {
        if let Mines::Dealt(layout) = &self.mines { Some(layout) } else { None }
    }

    /// Whether it is on, won or lost.
    #[inline]
    pub fn status(&self) -> Status {
        match (self.exploded, self.safe_left) {
            (Some(_), _) => Status::Lost,
            (None, 0) => Status::Won,
            (None, _) => Status::Playing,
        }
    }

    /// The mine that lost the game.
    pub fn exploded(&self) -> Option<Cell> {
        self.exploded
    }

    /// The number of safe cells still to open.
    pub fn safe_left(&self) -> usize {
        self.safe_left
    }

    /// What the mine counter shows: the total less the flags.
    pub fn mines_left(&self) -> i32 {
        self.level.mines() as i32 - self.flags as i32
    }

    /// Plays a move, and says whether it changed anything.
    pub fn play(&mut self, action: Move) -> bool {
        let cell = action.cell();
        let (Status::Playing, Some(tile)) = (self.status(), self.position.get(cell)) else { return false };
        let changed = match action {
            Move::Open(_) => self.open(cell),
            Move::Chord(_) => self.chord(cell, tile),
            Move::Flag(_) => self.mark(cell, Tile::Flag),
            Move::Question(_) => self.mark(cell, Tile::Question),
            Move::Unmark(_) => self.mark(cell, Tile::Hidden),
        };
        if self.status() != Status::Playing {
            self.show_ending();
        }
        changed
    }

    fn mark(&mut self, cell: Cell, mark: Tile) -> bool {
        let tile = self.position[cell];
        if !tile.is_closed() || tile == mark {
            return false;
        }
        self.flags = self.flags + usize::from(mark == Tile::Flag) - usize::from(tile == Tile::Flag);
        self.position.set(cell, mark);
        true
    }

    fn chord(&mut self, cell: Cell, tile: Tile) -> bool {
        if tile.number().map(usize::from) != Some(self.position.count_around(cell, Tile::Flag)) {
            return false;
        }
        self.level.size().neighbours(cell).filter(|&near| self.open(near)).count() > 0
    }

    fn open(&mut self, cell: Cell) -> bool {
        let openable = |tile| matches!(tile, Tile::Hidden | Tile::Question);
        if !openable(self.position[cell]) {
            return false;
        }
        if let Mines::Undealt(rules, rng) = &mut self.mines {
            self.mines = Mines::Dealt(Layout::deal(self.level, *rules, cell, rng));
        }
        let Mines::Dealt(layout) = &self.mines else { unreachable!("dealt just above") };
        if layout.is_mine(cell) {
            self.exploded.get_or_insert(cell);
            return true;
        }
        let mut reveal = |cell, to_spread: &mut Vec<Cell>| {
            if openable(self.position[cell]) {
                let number = layout.number(cell);
                self.position.set(cell, Tile::Open(number));
                self.safe_left -= 1;
                if number == 0 {
                    to_spread.push(cell);
                }
            }
        };
        reveal(cell, &mut self.to_spread);
        while let Some(zero) = self.to_spread.pop() {
            layout.size().neighbours(zero).for_each(|near| reveal(near, &mut self.to_spread));
        }
        true
    }

    fn show_ending(&mut self) {
        let Mines::Dealt(layout) = &self.mines else { return };
        let won = self.exploded.is_none();
        for cell in layout.size().cells() {
            match (layout.is_mine(cell), self.position[cell] == Tile::Flag) {
                (true, false) => self.position.set(cell, if won { Tile::Flag } else { Tile::Mine }),
                (false, true) => self.position.set(cell, Tile::WrongFlag),
                _ => {}
            }
        }
        if won {
            self.flags = self.level.mines();
        }
    }
}
