//! Every click and key that the bot sends goes through here.

use minefinder_board::Cell;
use minefinder_desktop::{Button, Input, Key, Window, WindowId};
use minefinder_pixels::{Point, Rect};
use std::time::Duration;

use super::{Attempt, LONGEST_DWELL, Obstacle, Table, attempt};
use crate::error::Result;
use crate::face::Face;
use crate::host::ms;
use crate::profile::Step;
use crate::{BotError, find};

/// Time for a menu to open or a selection to move.
pub(super) const BETWEEN_STEPS: Duration = ms(150);

impl Table<'_> {
    pub fn click(&mut self, cell: Cell, button: Button) -> Result<Attempt<()>> {
        self.host.check_flag()?;
        let Some(grid) = self.grid.clone() else { return Ok(Err(Obstacle::Redrawing)) };
        if !self.capabilities.cover_test
            && let Err(obstacle) = self.guard_cell(cell, &grid)?
        {
            return Ok(Err(obstacle));
        }
        let sent = attempt(self.host.desktop.click(self.window.id, grid.cell_rect(cell).center(), button))?;
        if sent.is_ok() {
            self.may_have_menu = button == Button::Right;
            self.unblocked();
            self.host.pause(self.dwell)?;
        }
        Ok(sent)
    }

    /// Does `steps` to the game's window or one of its dialogs, but only if that window is known to be a game and
    /// still shows it.
    pub fn perform(&mut self, window: &Window, steps: &[Step]) -> Result<Attempt<()>> {
        if self.area.is_none() && !self.is_game_by_class {
            return Err(BotError::Unplayable(Obstacle::NoBoard.advice()));
        }
        self.check_page()?;
        let area = if window.id == self.window.id { self.frame.bounds() } else { window.area };
        for (index, &step) in steps.iter().enumerate() {
            self.host.check()?;
            self.host.pause(if index == 0 { Duration::ZERO } else { BETWEEN_STEPS })?;
            let done = match step {
                Step::Press(key) => self.press(window, key, index == 0)?,
                Step::Menu(command) => attempt(self.host.desktop.menu_command(window.id, command))?,
                Step::Close => attempt(self.host.desktop.close(window.id))?,
                Step::Click(Point { x, y }) => {
                    let along = |offset: i32, length| if offset < 0 { length + offset } else { offset };
                    self.click_button(window.id, Point::new(along(x, area.width), along(y, area.height)))?
                }
                Step::Face => match self.area.and_then(|area| Face::find(&self.frame, area)) {
                    Some(face) => self.click_button(self.window.id, face.rect.center())?,
                    None => Err(Obstacle::NoBoard),
                },
            };
            if done.is_err() {
                return Ok(done);
            }
        }
        Ok(Ok(()))
    }

    fn press(&mut self, window: &Window, key: Key, is_first: bool) -> Result<Attempt<()>> {
        if is_first && !self.capabilities.window_places && find::is_monitor(window) {
            if let Err(obstacle) = self.touch_board()? {
                return Ok(Err(obstacle));
            }
            self.host.pause(BETWEEN_STEPS)?;
        }
        attempt(self.host.desktop.press(window.id, key))
    }

    fn click_button(&mut self, window: WindowId, at: Point) -> Result<Attempt<()>> {
        if !self.capabilities.cover_test
            && let Err(obstacle) = self.guard_button(at)?
        {
            return Ok(Err(obstacle));
        }
        attempt(self.host.desktop.click(window, at, Button::Left))
    }

    /// Rests the pointer just off the board, where it lights up no cell and no button, and keeps the game awake.
    pub fn park(&mut self) -> Result<()> {
        let inside = self.frame.bounds().inset(1);
        let corners = |rect: Rect| {
            [(rect.x, rect.bottom()), (rect.right(), rect.bottom()), (rect.x, rect.y), (rect.right(), rect.y)]
        };
        let places = match &self.grid {
            Some(grid) => corners(grid.bounds().inset(-2)),
            None => corners(inside.inset(1)),
        };
        match places.map(|(x, y)| Point::new(x, y)).into_iter().find(|&place| inside.contains(place)) {
            Some(place) => attempt(self.host.desktop.park(self.window.id, place)).map(drop),
            None => Ok(()),
        }
    }

    /// Clicks have gone unanswered: tries the next way of clicking, if the user and the profile leave it open.
    pub fn click_more_carefully(&mut self) -> Result<()> {
        if self.input == Input::Messages {
            if self.options.input.is_none() && !self.responds {
                self.input = Input::Pointer;
                self.host.desktop.set_input(Input::Pointer)?;
                self.host.notice("the game ignores window messages, so the bot takes the mouse");
                self.raise()?;
            }
        } else if !self.behaviour.is_familiar && self.dwell < LONGEST_DWELL {
            self.dwell += LONGEST_DWELL / 2;
            self.host.desktop.set_dwell(self.dwell);
            self.host.notice("the game misses fast clicks, so the bot slows down");
        }
        Ok(())
    }
}
