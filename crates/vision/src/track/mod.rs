//! Live play: the board is found once, and then only the cells that change are read.

mod board;
mod skin;
mod zeros;

use minefinder_board::{Cell, Tile};
use minefinder_pixels::Image;

use self::board::Board;
use crate::print::surround_print;
use crate::pyramid::Pyramid;
use crate::read::{Source, sights};
use crate::reading::status_of;
use crate::sight::Sight;
use crate::total::{self, Total};
use crate::{Grid, ReadError, Reading, Warning};

/// With more looks than this, the tracker starts afresh, which bounds its memory.
const MOST_LOOKS: usize = 1000;
/// This many odd cells call for a full read.
const MANY_ODDITIES: usize = 3;

/// Follows one game's window from frame to frame, and from game to game.
///
/// It errs towards hidden: a cell that is pressed, under the pointer or half drawn stays [`Tile::Hidden`], and the
/// frame is not [settled](Self::is_settled).
#[derive(Clone, Default)]
pub struct Tracker {
    board: Option<Board>,
    /// The last full read, if it gave no board that can be followed or showed that board covered.
    obstacle: Option<Result<Reading, ReadError>>,
    frame_size: (usize, usize),
    /// Hashes of the pixels next to the board and of all outside it, taken while the board was new.
    surround: Option<(u64, u64)>,
    given_mines: Option<usize>,
    idle: bool,
}

impl Tracker {
    /// A tracker that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a frame. The board is found again when it has moved or changed size; a dialog gives unseen cells.
    pub fn update(&mut self, image: &Image) -> Result<&Reading, ReadError> {
        let frame_size = (image.width(), image.height());
        let is_full = self.board.as_ref().is_some_and(|board| board.skin.looks.len() > MOST_LOOKS);
        if std::mem::replace(&mut self.frame_size, frame_size) != frame_size || is_full {
            self.forget();
        }
        let idle = std::mem::take(&mut self.idle);
        let look_again = match &mut self.board {
            Some(board) => {
                let changed = board.update(image, idle);
                let is_odd = board.oddities >= MANY_ODDITIES;
                if changed && !is_odd {
                    self.obstacle = None;
                }
                changed && is_odd || !is_odd && self.has_surround_moved(image)
            }
            None => true,
        };
        if look_again {
            self.read_in_full(image);
        }
        match (&self.obstacle, &mut self.board) {
            (Some(obstacle), _) => obstacle.as_ref().map_err(Clone::clone),
            (None, Some(Board { reading, .. })) => {
                if self.given_mines.is_some() && reading.position.mines() != self.given_mines {
                    reading.position.set_mines(self.given_mines);
                    reading.status = status_of(&reading.position);
                }
                Ok(reading)
            }
            (None, None) => Err(ReadError::NoBoard),
        }
    }

    /// Whether every cell of the last frame showed something final. If not, capture another.
    pub fn is_settled(&self) -> bool {
        self.obstacle.is_some() || self.board.as_ref().is_none_or(|board| board.settled)
    }

    /// Sets the mine total, whatever the counter shows; `None` goes back to the counter at the next new game.
    pub fn set_mines(&mut self, mines: Option<usize>) {
        self.given_mines = mines;
    }

    /// Tells it which cells are certainly mines in this game, so that a pressed one is never taken for a zero.
    pub fn know_mines(&mut self, mines: &[Cell]) {
        if let Some(board) = &mut self.board {
            let size = board.reading.grid.size();
            board.known_mines = mines.iter().copied().filter(|&cell| size.contains(cell)).collect();
        }
    }

    /// Tells it that the look which `cell` had in the last frame is `tile`, such as a flag after a right click.
    pub fn teach(&mut self, cell: Cell, tile: Tile) {
        if let Some(board) = &mut self.board {
            board.teach(cell, tile);
        }
    }

    /// Tells it that the game has long been still with no button down. In the next frame, cells that look open and
    /// empty are zeros even beside closed cells, as in games that do not open areas.
    pub fn settle(&mut self) {
        self.idle = true;
        if let Some(board) = &mut self.board {
            board.stale = true;
        }
    }

    /// Drops the board and all that was learnt, so that the next frame is read in full.
    pub fn forget(&mut self) {
        (self.board, self.obstacle, self.surround) = (None, None, None);
    }

    /// On a new board, reads the counter again if the window changed, and says whether it did so beside the board,
    /// as when a larger level takes the place of a smaller.
    fn has_surround_moved(&mut self, image: &Image) -> bool {
        let Some(Board { reading, .. }) = &mut self.board else { return false };
        if !reading.is_blank() {
            return false;
        }
        let prints = surround_prints(image, &reading.grid);
        let before = self.surround.replace(prints);
        if before == Some(prints) {
            return false;
        }
        if let Total::Read { mines, rect, .. } = total::read(&Pyramid::new(image), reading) {
            reading.position.set_mines(Some(mines));
            reading.counter = rect;
            reading.warnings.retain(|warning| *warning != Warning::UnclearCounter);
        }
        before.is_none_or(|before| before.0 != prints.0)
    }

    fn read_in_full(&mut self, image: &Image) {
        let Some(sight) = sights(image, Source::Live).into_iter().next() else {
            // A board that still shows its cells outweighs a search that missed it.
            if self.board.as_ref().is_none_or(|board| board.oddities >= MANY_ODDITIES) {
                self.obstacle = Some(Err(ReadError::NoBoard));
            }
            return;
        };
        let is_new_game = sight.reading.is_blank();
        self.obstacle = None;
        match &mut self.board {
            Some(board) if board.oddities < MANY_ODDITIES && is_same(&board.reading.grid, &sight.reading.grid) => {}
            Some(board) if board.oddities < MANY_ODDITIES && !sight.reading.is_whole() => {}
            _ if !sight.reading.is_whole() => self.obstacle = Some(Ok(sight.reading)),
            Some(board) if is_same(&board.reading.grid, &sight.reading.grid) => {
                let mines = board.reading.position.mines().filter(|_| !is_new_game);
                self.adopt(image, sight, mines);
            }
            // A smaller game in progress within the old board is the old board, partly covered.
            Some(board) if !is_new_game && is_part(&sight.reading.grid, &board.reading.grid) => {
                self.obstacle = Some(Err(ReadError::NoBoard));
            }
            _ => self.adopt(image, sight, None),
        }
    }

    fn adopt(&mut self, image: &Image, mut sight: Sight, known_total: Option<usize>) {
        let reading = &mut sight.reading;
        reading.position.set_mines(known_total.or(reading.position.mines()));
        reading.status = status_of(&reading.position);
        self.surround = Some(surround_prints(image, &reading.grid));
        self.board = Some(Board::new(image, sight));
    }
}

fn surround_prints(image: &Image, grid: &Grid) -> (u64, u64) {
    let bounds = grid.bounds();
    let beside = bounds.inset(-(grid.pitch() / 2.0) as i32);
    (surround_print(image, beside, bounds), surround_print(image, image.bounds(), bounds))
}

fn is_same(a: &Grid, b: &Grid) -> bool {
    a.size() == b.size() && is_part(a, b)
}

fn is_part(part: &Grid, whole: &Grid) -> bool {
    let room = whole.bounds().inset(-(whole.pitch() / 6.0) as i32);
    (part.pitch() / whole.pitch() - 1.0).abs() < 0.02 && room.intersection(part.bounds()) == Some(part.bounds())
}
