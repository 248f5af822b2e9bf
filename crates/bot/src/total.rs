//! What is believed about the mine total, from game to game. A counter may be stale, misread or missing.

use std::time::Duration;

use minefinder_board::{Level, Size};

use crate::error::Result;
use crate::game::End;
use crate::host::ms;
use crate::restart::{is_blank, is_level};
use crate::table::{Table, View};
use crate::{BotError, Outcome};

/// A counter is drawn apart from its board, so it is read only from a picture that has been still for this long.
pub(crate) const COUNTER_STILL: Duration = ms(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    pub mines: usize,
    /// The user gave it, the game is a familiar one, or a win has borne it out. If not, it proves nothing.
    pub is_sure: bool,
}

#[derive(Default)]
pub(crate) struct Totals {
    /// The board that the rest is about.
    size: Option<Size>,
    sure: Option<usize>,
    /// The mines on the last board that was won.
    counted: Option<usize>,
    counter_is_wrong: bool,
    varies: bool,
    /// Whether this game's total is the counter's, and whether the game began blank.
    is_from_counter: bool,
    is_fresh: bool,
}

impl Totals {
    /// What the user said, or else what the counter shows, or else what the last win had.
    pub fn of_game(&mut self, table: &mut Table, view: &View) -> Result<Option<Total>> {
        let size = view.position.size();
        if self.size != Some(size) {
            *self = Self { size: Some(size), ..Self::default() };
        }
        (self.is_from_counter, self.is_fresh) = (false, is_blank(&view.position));
        let asked = table.options.level.filter(|&level| is_level(size, level)).map(Level::mines);
        if let Some(mines) = table.options.mines.or(asked).filter(|_| !self.varies) {
            Level::new(size, mines).map_err(|error| BotError::Unplayable(error.to_string()))?;
            return Ok(Some(Total { mines, is_sure: true }));
        }
        let is_familiar = table.behaviour.is_familiar;
        if let (Some(mines), true) = (self.sure, is_familiar) {
            return Ok(Some(Total { mines, is_sure: true }));
        }
        let shown = if self.counter_is_wrong { None } else { read_counter(table, view)? };
        self.is_from_counter = shown.is_some();
        // The total of a game taken over rests on its flags too, so the next board's counter is read afresh.
        if is_familiar && self.is_fresh && shown.is_some() {
            self.sure = shown;
        }
        let mines = shown.or(self.counted.filter(|_| !self.varies));
        Ok(mines.map(|mines| Total { mines, is_sure: is_familiar || self.sure == Some(mines) }))
    }

    /// Learns from a game that began with `total`.
    pub fn learn(&mut self, table: &mut Table, total: Option<Total>, end: &End) {
        let believed = total.map(|total| total.mines);
        if let (true, Some(mines)) = (end.total_is_suspect, believed) {
            table.host.notice(format!("the game cannot have {mines} mines; playing on without a total (see --mines)"));
        }
        if believed.is_some() && (end.total_is_suspect || end.mines != believed) {
            self.sure = None;
            self.counter_is_wrong |= self.is_from_counter && self.is_fresh;
            self.varies |= !self.is_from_counter;
        } else if believed.is_some() && end.outcome == Outcome::Won {
            self.sure = believed;
        }
        if end.outcome == Outcome::Won {
            self.counted = end.mines.or(self.counted);
        }
    }
}

fn read_counter(table: &mut Table, view: &View) -> Result<Option<usize>> {
    if view.still >= COUNTER_STILL && !table.responds {
        return Ok(view.position.mines());
    }
    table.host.pause(COUNTER_STILL.saturating_sub(view.still))?;
    // A new eye, which cannot be holding on to the last game's total.
    table.look()?.ok();
    let mut eye = minefinder_vision::Tracker::new();
    let reading = eye.update(&table.frame).ok().filter(|reading| reading.position.size() == view.position.size());
    Ok(reading.map_or(view.position.mines(), |reading| reading.position.mines()))
}
