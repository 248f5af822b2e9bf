//! A batch of clicks that has been sent, and what a later frame says of it.

use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::Solver;
use serde::{Deserialize, Serialize};

/// An area that opens unforeseen in the winning turn is rarely larger than this, and after a guess than this.
const LAST_AREA: usize = 24;
const LAST_GUESSED_AREA: usize = 2;
/// A won board rarely has more mines than this that no number touches.
const LAST_UNKNOWNS: usize = 6;
/// The eye may change its mind about this many cells, or see this many mines in half-drawn digits.
const SLIPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    /// To open cells that are certain.
    Open,
    /// To open one that is certain only if a mine total which no win has borne out is right.
    Count,
    /// To open one that is not certain, or the first of a game.
    Guess,
    /// To set or clear marks.
    Mark,
    /// With every safe cell open, to see whether the game ends by itself.
    Linger,
    /// With every safe cell open, to flag the mines.
    Finish,
    /// Only to read the board again.
    Look,
}

/// Whether the run ends with this game, whose dialogs are then best left as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Last {
    No,
    IfWon,
    Yes,
}

/// What was known of the game when a turn was played.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Knowledge {
    /// It has a built-in profile, which names the dialog of a win unless the game flags its mines.
    pub is_familiar: bool,
    pub needs_flags: Option<bool>,
    pub is_last: Last,
    /// The last guess, if no certain click has been answered since; it may have lost unnoticed.
    pub last_guess: Option<Cell>,
    /// Some open cell could not be named.
    pub has_unread: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Turn {
    #[serde(with = "super::case::text")]
    pub before: Position,
    pub aim: Aim,
    /// The cells that should change.
    pub expected: Vec<Cell>,
    /// The cells that were to be opened, whether or not the batch reached them, and those proven to be mines.
    pub safe: Vec<Cell>,
    pub mines: Vec<Cell>,
    /// How often these clicks were sent before, to no effect.
    pub ignored: u8,
    /// The window had just been covered or resized.
    pub was_disturbed: bool,
    pub known: Knowledge,
}

impl Turn {
    pub fn new(before: Position, aim: Aim, known: Knowledge) -> Self {
        let [expected, safe, mines] = Default::default();
        Self { before, aim, expected, safe, mines, ignored: 0, was_disturbed: false, known }
    }

    pub fn opens(&self) -> bool {
        matches!(self.aim, Aim::Open | Aim::Count | Aim::Guess)
    }

    pub fn is_risky(&self) -> bool {
        matches!(self.aim, Aim::Count | Aim::Guess)
    }

    /// Whether every cell that it names is on its board.
    pub(super) fn is_sound(&self) -> bool {
        let mut cells = self.expected.iter().chain(&self.safe).chain(&self.mines).chain(&self.known.last_guess);
        cells.all(|&cell| self.before.size().contains(cell))
    }

    /// Whether `position` shows the click on `cell` to have worked.
    pub fn shows(&self, cell: Cell, position: &Position) -> bool {
        if self.opens() { position[cell].number().is_some() } else { position[cell] != self.before[cell] }
    }

    /// The cells in sight that do not show what their click should have brought.
    pub fn pending<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Cell> + 'a {
        self.expected.iter().copied().filter(|&cell| position[cell] != Tile::Unseen && !self.shows(cell, position))
    }

    pub fn hit_a_mine_in(&self, position: &Position) -> bool {
        self.opens() && self.expected.iter().any(|&cell| position[cell] == Tile::Mine)
    }

    /// Whether `position` is another board, or this one with open cells closed again.
    pub fn is_undone_in(&self, position: &Position) -> bool {
        position.size() != self.before.size() || self.closed_again_in(position) > 0
    }

    fn closed_again_in(&self, position: &Position) -> usize {
        let pairs = self.before.tiles().iter().zip(position.tiles());
        pairs.filter(|(before, now)| before.number().is_some() && now.is_closed()).count()
    }

    /// Whether `position` is the whole of another game.
    pub(super) fn is_replaced_by(&self, position: &Position) -> bool {
        position.count(Tile::Unseen) == 0
            && (position.size() != self.before.size()
                || 2 * self.closed_again_in(position) > numbers_shown(&self.before))
    }

    /// Whether `position` can be this game, a little later. No game closes a cell or mines an open one, and none
    /// shows its mines in one block: that is a banner or an animation, taken for cells.
    pub(super) fn is_followed_by(&self, position: &Position) -> bool {
        if position.size() != self.before.size() {
            return false;
        }
        let is_spoilt = |&(cell, now): &(Cell, Tile)| {
            self.before[cell].number().is_some()
                && now.number().is_none()
                && now != Tile::Unseen
                && self.known.last_guess != Some(cell)
        };
        let spoilt = position.iter().filter(is_spoilt).count();
        spoilt <= SLIPS && !self.is_replaced_by(position) && !has_block_of_mines(position)
    }

    /// Whether `position` is all of this game, still in play.
    pub fn can_go_on_from(&self, position: &Position) -> bool {
        position.count(Tile::Unseen) + mines_shown(position) == 0
            && self.is_followed_by(position)
            && !self.is_revealed_in(position)
    }

    /// Whether the game has laid its mines open in `position`. The eye may take an unfamiliar mine for a flag.
    pub(super) fn is_revealed_in(&self, position: &Position) -> bool {
        let is_lost_guess = self.is_risky() && self.pending(position).any(|cell| position[cell] != Tile::Hidden);
        mines_shown(position) > SLIPS || is_lost_guess && self.new_flags_in(position) > 0
    }

    /// Whether the mines that `position` lays open are not those that were proven.
    pub(super) fn is_disproved_by(&self, position: &Position) -> bool {
        self.is_revealed_in(position)
            && self.mines.iter().any(|&mine| matches!(position[mine], Tile::Hidden | Tile::Open(_) | Tile::WrongFlag))
    }

    /// The flags that the game itself has set, as most do when they are won.
    pub(super) fn new_flags_in(&self, position: &Position) -> usize {
        let is_new = |&(cell, tile): &(Cell, Tile)| tile == Tile::Flag && self.before[cell] == Tile::Hidden;
        if self.opens() { position.iter().filter(is_new).count() } else { 0 }
    }

    /// Whether only mines are left unopened in `position`, however the game shows them: as many as the total, or
    /// exactly those that the numbers call for.
    pub fn is_solved_in(&self, position: &Position) -> bool {
        let size = position.size();
        let is_unopened = |cell: &Cell| position[*cell].number().is_none();
        let is_accounted_for = |(cell, tile): (Cell, Tile)| match tile {
            Tile::Open(number) => size.neighbours(cell).filter(is_unopened).count() == usize::from(number),
            _ => !size.neighbours(cell).all(|near| is_unopened(&near)) || tile != self.before[cell],
        };
        !position.tiles().iter().any(|tile| matches!(tile, Tile::Unseen | Tile::WrongFlag))
            && (!self.opens() || self.pending(position).next().is_none())
            && position.tiles().iter().any(|tile| matches!(tile, Tile::Open(1..)))
            && (self.before.mines() == Some(size.cells().filter(is_unopened).count())
                || position.iter().all(is_accounted_for))
    }

    /// Whether a click may have opened a 0, and with it an area.
    pub(super) fn may_flood(&self) -> bool {
        self.expected.iter().any(|&cell| !self.mines.iter().any(|mine| mine.touches(cell)))
    }

    /// Whether its clicks, and the areas behind them, may have opened every safe cell that was left.
    pub(super) fn may_win(&self) -> bool {
        let closed = self.before.tiles().iter().filter(|tile| tile.is_closed()).count();
        let left = closed.saturating_sub(self.expected.len() + self.before.mines().unwrap_or(self.mines.len()));
        let (area, unknowns) = match self.aim {
            Aim::Guess => (LAST_GUESSED_AREA, LAST_GUESSED_AREA),
            _ => (LAST_AREA, LAST_UNKNOWNS),
        };
        let may_be_mines = self.before.mines().is_none() && self.safe.len() == self.expected.len() && left <= unknowns;
        // With no digit in sight the game is far from won, or else the eye is blind to its digits.
        let has_digits = self.before.tiles().iter().any(|tile| matches!(tile, Tile::Open(1..)));
        self.opens()
            && !self.expected.is_empty()
            && has_digits
            && (left == 0 || may_be_mines || left <= area && self.may_flood_the_rest())
    }

    /// Whether the cells that no area behind its clicks can reach may all be mines.
    fn may_flood_the_rest(&self) -> bool {
        let (size, mut reached) = (self.before.size(), self.expected.clone());
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            if !self.mines.iter().any(|mine| mine.touches(cell)) {
                let is_new = |near: &Cell| self.before[*near].is_closed() && !reached.contains(near);
                reached.extend(size.neighbours(cell).filter(is_new).collect::<Vec<_>>());
            }
        }
        let closed = self.before.tiles().iter().filter(|tile| tile.is_closed()).count();
        let may_be_zero = |&cell: &Cell| {
            let mut opened = self.before.clone();
            opened.set(cell, Tile::Open(0));
            Solver::default().check(&opened).is_ok()
        };
        self.may_flood()
            && self.safe.iter().all(|cell| reached.contains(cell))
            && self.before.mines().is_none_or(|total| closed <= total + reached.len())
            // A number that could not be read makes any position impossible.
            && (self.known.has_unread || self.expected.iter().any(may_be_zero))
    }

    /// Whether the game may be won already: the mine total is unknown, and no number touches the few cells in doubt.
    pub fn may_be_over(&self) -> bool {
        let is_walled_in = |cell: &Cell| self.before.size().neighbours(*cell).all(|near| self.before[near].is_closed());
        let closed = self.before.iter().filter(|(_, tile)| tile.is_closed()).map(|(cell, _)| cell);
        let in_doubt = || closed.filter(|cell| !self.mines.contains(cell)).collect::<Vec<_>>();
        self.before.mines().is_none()
            && !self.mines.is_empty()
            && Some(in_doubt()).is_some_and(|cells| cells.len() <= LAST_UNKNOWNS && cells.iter().all(is_walled_in))
    }

    /// Whether what shows of `position`, around something that covers the rest, has a safe cell still to open.
    pub(super) fn is_unfinished_in(&self, position: &Position) -> bool {
        let closed = position.tiles().iter().filter(|&&tile| tile != Tile::Unseen && tile.number().is_none()).count();
        let covered_mines = self.mines.iter().filter(|&&mine| position[mine] == Tile::Unseen).count();
        let misread = self.expected.iter().filter(|&&cell| position[cell] == Tile::Mine).count();
        self.safe.iter().any(|&cell| position[cell] == Tile::Hidden)
            || self.before.mines().is_some_and(|total| closed + covered_mines > total + misread)
    }

    /// How many cells of `position` are not as they should be after this turn, if it went well.
    pub fn surprises_in(&self, position: &Position) -> usize {
        if position.size() != self.before.size() {
            return usize::MAX;
        }
        // A mine where we clicked is no surprise: it explains the others.
        let mines = if self.hit_a_mine_in(position) { 0 } else { mines_shown(position) };
        let unanswered = self.pending(position).filter(|&cell| position[cell] != Tile::Mine).count();
        unanswered + mines + self.closed_again_in(position) + position.count(Tile::Unseen)
    }
}

pub(crate) fn mines_shown(position: &Position) -> usize {
    position.count(Tile::Mine) + position.count(Tile::WrongFlag)
}

pub(super) fn numbers_shown(position: &Position) -> usize {
    position.tiles().iter().filter(|tile| tile.number().is_some()).count()
}

fn has_block_of_mines(position: &Position) -> bool {
    let mines: Vec<Cell> = position.iter().filter(|&(_, tile)| tile == Tile::Mine).map(|(cell, _)| cell).collect();
    let extent = |along: fn(&Cell) -> u16| {
        usize::from(mines.iter().map(along).max().unwrap_or(0) - mines.iter().map(along).min().unwrap_or(0)) + 1
    };
    mines.len() > SLIPS
        && position.mines() != Some(mines.len())
        && 10 * mines.len() >= 7 * extent(|cell| cell.x) * extent(|cell| cell.y)
}
