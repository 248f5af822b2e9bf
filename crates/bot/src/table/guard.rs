//! Where the desktop cannot say what covers the game, pixels must: a click goes only where the screen still shows
//! what was read.

use minefinder_board::{Cell, Size, Tile};
use minefinder_desktop::DesktopError;
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::{Grid, Tracker};

use super::{Attempt, Obstacle, Table, View, attempt};
use crate::error::Result;
use crate::shapes::{colour, distance, points, share};

/// Colours this close are the same.
const SAME: u32 = 18;
/// The largest pointer that may be drawn into the frames, in pixels.
const POINTER: i32 = 64;
/// What is compared around a button that is no cell.
const BUTTON_REACH: i32 = 8;

/// A part of the window, as it was at some time.
#[derive(Default)]
pub(super) struct Patch {
    place: Rect,
    picture: Image,
}

impl Patch {
    fn colour(&self, at: Point) -> Option<u32> {
        self.picture.get(at.x - self.place.x, at.y - self.place.y)
    }

    /// Whether `frame` looks the same in `cell`: on its face, and on enough of its edge that a plain window of the
    /// face's colour does not pass.
    fn agrees(&self, frame: &Image, cell: Rect) -> bool {
        let is_same = |at: Point| self.colour(at).is_some_and(|it| distance(it, colour(frame, at.x, at.y)) <= SAME);
        let face = cell.inset(cell.width / 6);
        let Point { x, y } = cell.center();
        let stands_out = |at: &Point| distance(colour(frame, at.x, at.y), colour(frame, x, y)) > SAME;
        let across = (cell.x - 1..=cell.right()).map(|x| Point::new(x, y));
        let edge = across.chain((cell.y - 1..=cell.bottom()).map(|y| Point::new(x, y)));
        share(points(face, face.width / 8).map(is_same)).is_some_and(|part| part > 0.95)
            && share(edge.filter(|&at| !face.contains(at)).filter(stands_out).map(is_same)).is_none_or(|it| it >= 0.4)
    }

    /// Whether the numbers of `view` are still where `frame` has them, but for those that a pointer can hide.
    fn keeps_numbers(&self, frame: &Image, view: &View, grid: &Grid) -> bool {
        let is_unchanged = |cell: Rect| {
            let row = Rect { y: cell.center().y, height: 1, ..cell.inset(cell.width / 6) };
            frame.rows(row).eq(self.picture.rows(row.shifted(-self.place.x, -self.place.y))) || self.agrees(frame, cell)
        };
        let numbers = view.position.iter().filter(|(_, tile)| tile.number().is_some());
        let mut changed = numbers.map(|(cell, _)| grid.cell_rect(cell)).filter(|&cell| !is_unchanged(cell));
        let first = changed.next().unwrap_or_default();
        changed.all(|cell| first.inset(-POINTER).intersection(cell).is_some())
    }
}

const COVERED: Obstacle = Obstacle::Desktop(DesktopError::Covered);

impl Table<'_> {
    fn peek(&mut self, place: Rect) -> Result<Attempt<()>> {
        self.peeked.place = place;
        attempt(self.host.desktop.peek(self.window.id, place, &mut self.peeked.picture))
    }

    /// Whether `cell` may be clicked now.
    pub(super) fn guard_cell(&mut self, cell: Cell, grid: &Grid) -> Result<Attempt<()>> {
        let Some(view) = self.last_view().filter(|view| view.position.size() == grid.size()) else {
            return Ok(Err(Obstacle::Changed));
        };
        let rect = grid.cell_rect(cell);
        // The eye takes for hidden whatever it cannot name, which may be the corner of another window.
        if view.position[cell] == Tile::Hidden && !self.vouched.agrees(&self.frame, rect) {
            self.vouched = vouch(&self.frame, grid).unwrap_or_default();
            if !self.vouched.agrees(&self.frame, rect) {
                self.disturbed = Some(self.host.now());
                return Ok(Err(COVERED));
            }
        }
        Ok(self.peek(grid.bounds().inset(-2))?.and_then(|()| match &self.peeked {
            now if !now.keeps_numbers(&self.frame, &view, grid) => Err(COVERED),
            now if !now.agrees(&self.frame, rect) => Err(Obstacle::Changed),
            _ => Ok(()),
        }))
    }

    /// Whether the button at `at` still looks as it did in the last frame.
    pub(super) fn guard_button(&mut self, at: Point) -> Result<Attempt<()>> {
        let button = Rect::new(at.x, at.y, 1, 1).inset(-BUTTON_REACH);
        Ok(self
            .peek(button.inset(-2))?
            .and_then(|()| self.peeked.agrees(&self.frame, button).then_some(()).ok_or(COVERED)))
    }

    /// Gives the keyboard to a game whose window is not listed, by touching a cell of it that is in sight.
    pub(super) fn touch_board(&mut self) -> Result<Attempt<()>> {
        let (Some(view), Some(grid)) = (self.last_view(), self.grid.clone()) else { return Ok(Err(Obstacle::NoBoard)) };
        let cells =
            view.position.iter().filter(|&(_, tile)| tile != Tile::Unseen && view.position.size() == grid.size());
        let Some((cell, _)) = cells.min_by_key(|&(_, tile)| (tile == Tile::Hidden, tile.number())) else {
            return Ok(Err(Obstacle::NoBoard));
        };
        match self.guard_cell(cell, &grid)? {
            Ok(()) => attempt(self.host.desktop.touch(self.window.id, grid.cell_rect(cell).center())),
            Err(obstacle) => Ok(Err(obstacle)),
        }
    }

    /// Blames another window if the board of this `size` is not all in `sight`, and the game is known to leave it so.
    pub fn suspect_cover(&self, sight: Attempt<View>, size: Size) -> Attempt<View> {
        let is_hidden = match &sight {
            Ok(view) => !view.is_whole() || view.position.size() != size,
            Err(obstacle) => *obstacle == Obstacle::NoBoard,
        };
        if is_hidden && !self.capabilities.cover_test && self.behaviour.is_familiar { Err(COVERED) } else { sight }
    }
}

/// The board in `frame`, if an eye that has learnt nothing finds it whole. Cells that may be covered are spoilt.
fn vouch(frame: &Image, grid: &Grid) -> Option<Patch> {
    let place = grid.bounds().inset(-2 * grid.pitch() as i32).intersection(frame.bounds())?;
    let (mut picture, mut eye) = (frame.crop(place), Tracker::new());
    let reading = eye.update(&picture).ok().filter(|it| it.is_whole() && it.grid.size() == grid.size())?;
    for doubt in reading.doubts.iter().filter(|doubt| doubt.rivals.contains(&Tile::Unseen)) {
        let cell = reading.grid.cell_rect(doubt.cell);
        picture.fill(cell, colour(&picture, cell.center().x, cell.center().y) ^ 0x80_8080);
    }
    Some(Patch { place, picture })
}
