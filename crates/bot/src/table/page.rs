//! Makes sure that the window still shows the game. A browser's can turn to another tab or page at any moment.

use super::Table;
use crate::BotError;
use crate::error::Result;

/// A title without the digits that a clock or a score puts in it.
fn stem(title: &str) -> String {
    title.chars().filter(|letter| !letter.is_numeric()).collect()
}

impl Table<'_> {
    /// The window's title, if that is new and nothing of the game is in sight.
    pub fn other_page(&mut self) -> Result<Option<String>> {
        if self.behaviour.is_familiar {
            return Ok(None);
        }
        let listed = self.host.desktop.windows()?.into_iter().find(|window| window.id == self.window.id);
        let Some(title) = listed.map(|window| window.title) else { return Ok(None) };
        if [&self.window.title, &self.later_title].iter().any(|known| stem(known) == stem(&title)) {
            return Ok(None);
        }
        // Games put their result in the title too. The last frame may be older than the title.
        let mut frame = minefinder_pixels::Image::default();
        if self.host.desktop.capture(self.window.id, &mut frame).is_err() {
            return Ok(Some(title));
        }
        let is_in_place =
            |board| self.area.is_some_and(|area| area.board.inset(-area.pitch).intersection(board) == Some(board));
        if self.start.as_ref().is_some_and(|start| start.is_same_page_in(&frame))
            || self.tracker.clone().update(&frame).is_ok_and(|reading| is_in_place(reading.grid.bounds()))
        {
            self.later_title = title;
            return Ok(None);
        }
        Ok(Some(title))
    }

    /// Ends the run if the window has left the game.
    pub fn check_page(&mut self) -> Result<()> {
        let Some(title) = self.other_page()? else { return Ok(()) };
        Err(BotError::Unplayable(format!(
            "the window has changed from \"{}\" to \"{title}\" and no longer shows the game, so the bot leaves it alone",
            self.window.title
        )))
    }
}
