//! Every click and key that the bot sends goes through here.

use minefinder_board::Cell;
use minefinder_desktop::{Button, Input, Window};
use minefinder_pixels::{Point, Rect};
use std::time::Duration;

use super::{Attempt, LONGEST_DWELL, Obstacle, Table, attempt};
use crate::BotError;
use crate::error::Result;
use crate::face::Face;
use crate::host::ms;
use crate::profile::Step;

/// Time for a menu to open or a selection to move.
pub(super) const BETWEEN_STEPS: Duration = ms(150);

impl Table<'_> {
    pub fn click(&mut self, cell: Cell, button: Button) -> Result<Attempt<()>> {
        self.host.check_flag()?;
        let Some(grid) = &self.grid else { return Ok(Err(Obstacle::Redrawing)) };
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
            let desktop = &mut *self.host.desktop;
            let done = match step {
                Step::Press(key) => desktop.press(window.id, key),
                Step::Menu(command) => desktop.menu_command(window.id, command),
                Step::Close => desktop.close(window.id),
                Step::Click(Point { x, y }) => {
                    let along = |offset: i32, length| if offset < 0 { length + offset } else { offset };
                    desktop.click(window.id, Point::new(along(x, area.width), along(y, area.height)), Button::Left)
                }
                Step::Face => match self.area.and_then(|area| Face::find(&self.frame, area)) {
                    Some(face) => desktop.click(self.window.id, face.rect.center(), Button::Left),
                    None => return Ok(Err(Obstacle::NoBoard)),
                },
            };
            if let Err(obstacle) = attempt(done)? {
                return Ok(Err(obstacle));
            }
        }
        Ok(Ok(()))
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
