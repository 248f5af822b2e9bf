//! Does something that should bring a new board, and waits for that board.

use std::time::{Duration, Instant};

use minefinder_board::{Level, Position, Status, Tile};
use minefinder_pixels::Image;

use super::{is_blank, is_level};
use crate::browser;
use crate::error::Result;
use crate::host::ms;
use crate::profile::Step;
use crate::table::{Attempt, Obstacle, Table, Veil, View};

/// A board that is not blank may be the old one, half erased; only time tells.
const OPENING_STILL: Duration = ms(600);
/// A page goes on moving, and binding its clicks, for a moment after its board first shows.
const STRANGER_STILL: Duration = ms(300);
/// A board that still looks veiled after this long has only changed its colours.
const VEILED_STILL: Duration = ms(2500);
/// The longest that a page may take to load, and how long a wait goes without a word.
const LONGEST_LOAD: Duration = ms(20_000);
const LONGEST_SILENCE: Duration = ms(3500);

/// The board that is waited for.
pub(super) struct Wanted<'a> {
    pub old: Option<&'a Position>,
    pub level: Option<Level>,
    /// The counter must agree with `level`: a menu may hold two levels of one size.
    pub counted: bool,
    pub blank: bool,
    /// How long a board must have been still if it is blank, and if it is not.
    pub blank_still: Duration,
    pub still: Duration,
    /// The old board was all in sight before the last attempt.
    pub was_in_sight: bool,
}

/// The new board, or else whether some other board was at least in sight.
pub(super) type Dealt = std::result::Result<View, Attempt<()>>;

impl<'a> Wanted<'a> {
    pub fn after(old: Option<&'a Position>, table: &Table) -> Self {
        let blank_still = if table.behaviour.is_familiar { Duration::ZERO } else { STRANGER_STILL };
        Self { old, level: None, counted: false, blank: false, blank_still, still: OPENING_STILL, was_in_sight: false }
    }

    pub fn is(&self, view: &View, table: &Table) -> bool {
        let position = &view.position;
        let is_miscounted = |level: Level| self.counted && position.mines().is_some_and(|mines| mines != level.mines());
        if self.level.is_some_and(|level| !is_level(position.size(), level) || is_miscounted(level))
            || view.veil == Veil::Prompt
            || view.veil == Veil::Dimmed && view.still < VEILED_STILL
            || self.old.is_some_and(|old| is_still_lost(old, table))
        {
            return false;
        }
        let untouched = position.tiles().iter().all(|tile| matches!(tile, Tile::Hidden | Tile::Open(_)));
        let replaced = self.old.is_none_or(|old| {
            old.size() != position.size()
                || old.iter().any(|(cell, tile)| !tile.is_closed() && position[cell] == Tile::Hidden)
        });
        // Part of a new board, half drawn, passes for a whole one of another size.
        let is_resized = self.level.is_none() && self.old.is_some_and(|old| old.size() != position.size());
        is_blank(position) && view.still >= self.blank_still && (!is_resized || view.still >= OPENING_STILL)
            || !self.blank && untouched && replaced && view.status == Status::Playing && view.still >= self.still
    }
}

/// Whether a game that was lost at its first click still shows its mines, which the eye may take for hidden cells.
fn is_still_lost(old: &Position, table: &Table) -> bool {
    let mut mines = old.iter().filter(|&(_, tile)| tile == Tile::Mine).peekable();
    old.tiles().iter().all(|tile| tile.number().is_none())
        && mines.peek().is_some()
        && mines.all(|(mine, _)| table.has_changed(mine))
}

/// Tells from a browser's tabs whether it is loading a page.
struct Loading {
    tabs: Image,
    moved: Instant,
}

impl Loading {
    fn goes_on(&mut self, table: &Table) -> bool {
        let tabs = browser::tabs(&table.frame);
        if tabs != self.tabs {
            (self.tabs, self.moved) = (tabs, table.host.now());
        }
        table.host.since(self.moved) < 2 * STRANGER_STILL
    }
}

/// Does `steps`, if there are any, and waits for the board. Dialogs and prompts are accepted on the way.
pub(super) fn try_steps(table: &mut Table, steps: &[Step], wanted: &Wanted, patience: Duration) -> Result<Dealt> {
    let window = table.window.clone();
    let began = table.host.now();
    let mut sent = steps.is_empty().then_some(began);
    let (mut dialogs_checked, mut questioned, mut has_spoken) = (began, began, false);
    let is_reload = table.is_browser && steps == [Step::Press(browser::RELOAD)];
    let mut loading = Loading { tabs: Image::default(), moved: began };
    loop {
        let sight = table.look()?;
        if table.veil == Veil::Prompt || table.host.since(dialogs_checked) > ms(200) {
            let had_dialogs = table.clear_dialogs()?;
            dialogs_checked = table.host.now();
            if had_dialogs {
                // A dialog that was late swallows the steps; one that they opened is a question, now answered.
                sent = sent.map(|_| dialogs_checked);
                if table.host.since(began) > LONGEST_LOAD {
                    return Ok(Err(Ok(())));
                }
                continue;
            }
        }
        let (seen, view) = match sight {
            Err(obstacle @ (Obstacle::Desktop(_) | Obstacle::Redrawing)) => {
                table.endure(obstacle)?;
                sent = sent.map(|_| table.host.now());
                continue;
            }
            Err(obstacle) => (Err(obstacle), None),
            Ok(view) => (view.gap().map_or(Ok(()), Err), Some(view)),
        };
        let Some(sent) = sent else {
            match table.perform(&window, steps)? {
                Ok(()) => {
                    table.unblocked();
                    table.park()?;
                    sent = Some(table.host.now());
                }
                Err(Obstacle::NoBoard) => return Ok(Err(seen)),
                Err(obstacle) => table.endure(obstacle)?,
            }
            continue;
        };
        let waited = table.host.since(sent);
        let is_loading = is_reload && loading.goes_on(table) && waited < LONGEST_LOAD;
        match view {
            // The board may be the old page's, which is about to go; a title with a clock in it never rests.
            Some(view) if wanted.is(&view, table) && (!is_loading || view.still.min(waited) > VEILED_STILL) => {
                return Ok(Ok(view));
            }
            _ => {}
        }
        let view = table.last_view();
        // The end of a game, with its mines and messages, may have taught the eye wrongly.
        if table.host.since(questioned.max(sent)) > OPENING_STILL && !steps.is_empty() {
            questioned = table.host.now();
            if !view.as_ref().is_some_and(|view| is_blank(&view.position)) && table.second_opinion(None, is_blank) {
                continue;
            }
        }
        let is_coming = view.is_some_and(|view| wanted.is(&View { still: Duration::MAX, ..view }, table));
        let grace = if is_coming { 2 * wanted.still.max(wanted.blank_still) + VEILED_STILL } else { Duration::ZERO };
        if waited > patience + grace && !is_loading {
            return Ok(Err(seen));
        }
        if waited > LONGEST_SILENCE && !std::mem::replace(&mut has_spoken, true) {
            table.host.notice("waiting for the new game");
        }
        table.await_frame();
    }
}
