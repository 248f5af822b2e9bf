//! Finds and answers the game's dialogs, a browser's prompts, and the menu that a right click may open.

use std::time::Duration;

use minefinder_board::{Position, Tile};
use minefinder_desktop::{DesktopError, Key, KeyCode, PopupKind, Window, WindowId};
use minefinder_pixels::{Image, Rect};
use minefinder_vision::Reading;

use super::hand::BETWEEN_STEPS;
use super::{Table, Veil, attempt};
use crate::area::Area;
use crate::error::Result;
use crate::host::ms;
use crate::profile::{Meaning, Step};
use crate::{BotError, find};

/// With no window manager, Wine takes two seconds to remove a dialog.
const CLOSING_TIME: Duration = ms(3000);
/// A browser ignores an answer that comes sooner, as a slip of the hand.
const READING_TIME: Duration = ms(600);
/// Room for the frame that a window manager puts around a dialog.
const FRAME_WIDTH: i32 = 32;
/// A frameless window that is lower than this is a tooltip.
const LEAST_PROMPT_HEIGHT: i32 = 40;
const MOST_IN_A_ROW: usize = 8;

const ENTER: Step = Step::Press(Key::plain(KeyCode::Enter));
const ESCAPE: Step = Step::Press(Key::plain(KeyCode::Escape));

/// The position, with the cells under `cover` unseen.
pub(super) fn around(reading: &Reading, cover: Rect) -> Position {
    let mut position = reading.position.clone();
    for cell in position.size().cells().filter(|&cell| reading.grid.cell_rect(cell).intersection(cover).is_some()) {
        position.set(cell, Tile::Unseen);
    }
    position
}

impl Table<'_> {
    /// The game's topmost dialog. A browser's dialogs are its own, about files or passwords, and never the game's.
    pub fn dialog(&mut self) -> Result<Option<Window>> {
        let all = self.host.desktop.windows()?;
        let Some(game) = all.iter().find(|window| window.id == self.window.id) else { return Ok(None) };
        if !self.capabilities.window_places {
            return Ok(all.iter().find(|window| self.is_dialog_by_name(window, game)).cloned());
        }
        let is_stranger = !self.behaviour.is_familiar && !self.is_browser;
        let board = self.area.map_or(game.area, |area| area.board.shifted(game.area.x, game.area.y));
        let is_on_board = |window: &Window| window.area.intersection(board).is_some();
        let owner = |id: &WindowId| all.iter().find(|window| window.id == *id)?.owner;
        let is_dialog = |window: &&Window| {
            let owned = std::iter::successors(window.owner, owner).take(all.len()).any(|id| id == game.id);
            let described = self.behaviour.dialog(&window.title).is_some_and(|dialog| !dialog.title.is_empty());
            // Not every toolkit says whose a dialog is.
            let sprang_up = is_stranger
                && game.process.is_some()
                && !self.first_windows.contains(&window.id)
                && is_on_board(window)
                && window.area.height < game.area.height;
            window.id != game.id
                && !window.minimised
                && (owned && !self.is_browser || (described || sprang_up) && window.process == game.process)
        };
        if let Some(dialog) = all.iter().find(is_dialog) {
            return Ok(Some(dialog.clone()));
        }
        if !is_stranger || self.may_have_menu {
            return Ok(None);
        }
        let popups = attempt(self.host.desktop.popups(game.id))?.unwrap_or_default().into_iter();
        let mut prompts = popups.filter(|popup| popup.kind == PopupKind::Other).map(|popup| popup.window);
        Ok(prompts.find(|window| is_on_board(window) && window.area.height >= LEAST_PROMPT_HEIGHT))
    }

    /// Where places are unknown, owners mostly are too: a dialog is a window of the game's program that is new,
    /// untitled or described.
    fn is_dialog_by_name(&self, window: &Window, game: &Window) -> bool {
        let is_new = !self.first_windows.contains(&window.id) && window.title != game.title;
        window.id != game.id
            && !(self.is_browser || window.minimised || find::is_monitor(game))
            && find::is_kin(window, game, &self.behaviour)
            && (is_new || find::is_plainly_dialog(window, &self.behaviour))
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
        // A copy of the eye, so that it learns nothing from the dialog's lettering.
        let mut tracker = self.tracker.clone();
        let Ok(reading) = tracker.update(&frame) else { return Ok(None) };
        self.area
            .get_or_insert_with(|| Area::new(&frame, reading.grid.bounds(), reading.grid.pitch(), self.is_browser));
        Ok(Some(around(reading, dialog.area.shifted(-game.area.x, -game.area.y).inset(-FRAME_WIDTH))))
    }

    /// Accepts the dialogs and prompts that are open, and those that follow them. Says whether there was any.
    pub fn clear_dialogs(&mut self) -> Result<bool> {
        self.close_menu()?;
        for cleared in 0..MOST_IN_A_ROW {
            let dialog = self.dialog()?;
            if let (Some(dialog), None) = (&dialog, self.area) {
                self.peek_around(dialog)?;
            }
            match dialog {
                _ if self.area.is_none() && !self.is_game_by_class => return Ok(false),
                Some(dialog) => self.answer(&dialog, true)?,
                None if self.veil == Veil::Prompt => self.answer_prompt(true)?,
                None => return Ok(cleared > 0),
            }
        }
        Err(BotError::Unplayable("the game keeps opening dialogs".into()))
    }

    /// Closes `dialog`: as the profile says, else by its default button if `accept`, else by its close button.
    pub fn answer(&mut self, dialog: &Window, accept: bool) -> Result<()> {
        let described = self.behaviour.dialog(&dialog.title).map(|known| known.steps.clone()).unwrap_or_default();
        // A dialog that has only just opened may drop the first key. To close "Play again?" may be to quit.
        let others = match accept {
            true if self.behaviour.is_familiar => [ENTER, Step::Close, ENTER],
            true => [ENTER; 3],
            false => [Step::Close, ENTER, Step::Close],
        };
        self.host.pause(BETWEEN_STEPS)?;
        for steps in [&described[..]; 2].into_iter().chain(others.chunks(1)).filter(|steps| !steps.is_empty()) {
            match self.perform_in_front(dialog, steps) {
                Ok(()) | Err(BotError::Desktop(DesktopError::Closed)) => {}
                Err(error) => return Err(error),
            }
            if self.comes_to_pass(|table| Ok(table.dialog()?.is_none_or(|top| top.id != dialog.id)))? {
                return self.raise();
            }
        }
        let title = &dialog.title;
        Err(BotError::Unplayable(format!(
            "the dialog \"{title}\" will not close: close it, or describe it in a profile"
        )))
    }

    /// Does `steps` to `dialog`. With no cover test it waits until that has the keyboard, which it takes only from the game.
    fn perform_in_front(&mut self, dialog: &Window, steps: &[Step]) -> Result<()> {
        loop {
            if self.host.desktop.has_focus(self.window.id) == Ok(Some(true)) {
                attempt(self.host.desktop.raise(dialog.id))?.ok();
            }
            match self.perform(dialog, steps)? {
                Err(obstacle) if !self.capabilities.cover_test => self.endure(obstacle)?,
                _ => return Ok(()),
            }
        }
    }

    /// Answers the browser's prompt with OK or Cancel. It returns when that prompt has gone, or given way to another.
    pub fn answer_prompt(&mut self, accept: bool) -> Result<()> {
        self.host.pause(READING_TIME)?;
        let (window, prompt) = (self.window.clone(), |table: &mut Table| {
            table.look().map(|_| crate::browser::prompt(&table.frame).map(|place| table.frame.crop(place.inset(24))))
        });
        let Some(asked) = prompt(self)? else { return Ok(()) };
        if let Err(obstacle) = self.perform(&window, &[if accept { ENTER } else { ESCAPE }])? {
            return self.endure(obstacle);
        }
        self.comes_to_pass(|table| Ok(prompt(table)?.as_ref() != Some(&asked))).map(drop)
    }

    /// Whether a right click of ours has opened a menu.
    pub fn has_menu(&mut self) -> Result<bool> {
        if !self.may_have_menu || self.behaviour.is_familiar {
            return Ok(false);
        }
        let popups = attempt(self.host.desktop.popups(self.window.id))?.unwrap_or_default();
        Ok(popups.iter().any(|popup| popup.kind == PopupKind::Menu || !self.is_browser))
    }

    pub fn close_menu(&mut self) -> Result<()> {
        let window = self.window.clone();
        for _ in 0..2 {
            if self.has_menu()? {
                self.host.pause(BETWEEN_STEPS)?;
                self.perform(&window, &[ESCAPE])?.ok();
                self.comes_to_pass(|table| Ok(!table.has_menu()?))?;
            }
        }
        // Whatever Escape did not close is no menu.
        self.may_have_menu &= !self.has_menu()?;
        Ok(())
    }

    fn comes_to_pass(&mut self, happened: impl Fn(&mut Self) -> Result<bool>) -> Result<bool> {
        let began = self.host.now();
        while self.host.since(began) < CLOSING_TIME {
            if happened(self)? {
                self.unblocked();
                return Ok(true);
            }
            self.host.pause(ms(40))?;
        }
        Ok(false)
    }
}
