//! Finds and closes the game's dialogs, and carries out a profile's steps.

use std::time::Duration;

use minefinder_board::{Position, Tile};
use minefinder_desktop::{Button, DesktopError, Key, KeyCode, Window, WindowId};
use minefinder_pixels::{Image, Point};

use crate::error::Result;
use crate::host::ms;
use crate::profile::{Meaning, Step};
use crate::table::{Attempt, Obstacle, Table, attempt};
use crate::{BotError, face};

/// Time for a menu to open or a selection to move.
const BETWEEN_STEPS: Duration = ms(150);
/// With no window manager, Wine takes two seconds to remove a dialog.
const CLOSING_TIME: Duration = ms(3000);
/// Room for the frame that a window manager puts around a dialog.
const FRAME_WIDTH: i32 = 32;

pub(crate) const ENTER: Step = Step::Press(Key::plain(KeyCode::Enter));

impl Table<'_> {
    /// The game's topmost dialog. Another window of its program, such as a browser's, is none.
    pub fn dialog(&mut self) -> Result<Option<Window>> {
        let all = self.host.desktop.windows()?;
        let game = &self.window;
        let owner = |id: &WindowId| all.iter().find(|window| window.id == *id)?.owner;
        let is_dialog = |window: &&Window| {
            let owned = std::iter::successors(window.owner, owner).take(all.len()).any(|id| id == game.id);
            let described = self.behaviour.dialog(&window.title).is_some_and(|dialog| !dialog.title.is_empty());
            window.id != game.id && !window.minimised && (owned || described && window.process == game.process)
        };
        Ok(all.iter().find(is_dialog).cloned())
    }

    pub fn meaning(&self, dialog: &Window) -> Option<Meaning> {
        self.behaviour.dialog(&dialog.title)?.means
    }

    /// The cells that show around `dialog`.
    pub fn peek_around(&mut self, dialog: &Window) -> Result<Option<Position>> {
        let game = self.host.desktop.windows()?.into_iter().find(|window| window.id == self.window.id);
        let mut frame = Image::default();
        let (Some(game), Ok(())) = (game, attempt(self.host.desktop.capture(self.window.id, &mut frame))?) else {
            return Ok(None);
        };
        let cover = dialog.area.shifted(-game.area.x, -game.area.y).inset(-FRAME_WIDTH);
        // A copy of the eye, so that it learns nothing from the dialog's lettering.
        let mut tracker = self.tracker.clone();
        let Ok(reading) = tracker.update(&frame) else { return Ok(None) };
        let mut position = reading.position.clone();
        for cell in position.size().cells().filter(|&cell| reading.grid.cell_rect(cell).intersection(cover).is_some()) {
            position.set(cell, Tile::Unseen);
        }
        Ok(Some(position))
    }

    /// Closes `dialog`: as the profile says, else by its default button if `accept`, else by its close button.
    pub fn dismiss(&mut self, dialog: &Window, accept: bool) -> Result<()> {
        let described = self.behaviour.dialog(&dialog.title).map(|known| known.steps.clone()).unwrap_or_default();
        let (first, second) = if accept { (ENTER, Step::Close) } else { (Step::Close, ENTER) };
        // A dialog that has only just opened may drop the first key.
        let ways = [&described[..], &described, &[first], &[second], &[first]];
        self.host.pause(BETWEEN_STEPS)?;
        for steps in ways.into_iter().filter(|steps| !steps.is_empty()) {
            match self.perform(dialog, steps) {
                Ok(_) | Err(BotError::Desktop(DesktopError::Closed)) => {}
                Err(error) => return Err(error),
            }
            let began = self.host.now();
            while self.host.since(began) < CLOSING_TIME {
                if self.dialog()?.is_none_or(|top| top.id != dialog.id) {
                    self.unblocked();
                    return self.raise();
                }
                self.host.pause(ms(40))?;
            }
        }
        let title = &dialog.title;
        Err(BotError::Unplayable(format!(
            "the dialog \"{title}\" will not close: close it, or describe it in a profile"
        )))
    }

    /// Does `steps` to the game's window or one of its dialogs.
    pub fn perform(&mut self, window: &Window, steps: &[Step]) -> Result<Attempt<()>> {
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
                Step::Face => match face::of(&self.frame, self.grid.as_ref()).first().copied() {
                    Some(face) => desktop.click(self.window.id, face, Button::Left),
                    None => return Ok(Err(Obstacle::NoBoard)),
                },
            };
            if let Err(obstacle) = attempt(done)? {
                return Ok(Err(obstacle));
            }
        }
        Ok(Ok(()))
    }
}
