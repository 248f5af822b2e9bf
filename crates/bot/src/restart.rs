//! Gets a new board on the table.

use std::time::Duration;

use minefinder_board::{Level, Position, Size, Status, Tile};
use minefinder_desktop::{Key, KeyCode};

use crate::dialog::ENTER;
use crate::error::Result;
use crate::host::ms;
use crate::profile::Step;
use crate::table::{Attempt, Obstacle, Table, View};
use crate::{BotError, face};

/// How long each way of restarting is given, round after round.
const ROUNDS: [Duration; 4] = [ms(700), ms(1500), ms(3000), ms(3000)];
/// A way that is known to work is given this long in the last round, for a game that has stalled.
const LAST_CHANCE: Duration = ms(15_000);
/// A board that is not blank may be the old one, half erased; only time tells.
const OPENING_STILL: Duration = ms(600);

/// Whether a board of this size is what a game means by `level`.
pub(crate) fn is_level(size: Size, level: Level) -> bool {
    size == level.size()
        || level.name().is_some() && Level::usual_for(size).is_some_and(|usual| usual.mines() == level.mines())
}

pub(crate) fn is_blank(position: &Position) -> bool {
    position.tiles().iter().all(|&tile| tile == Tile::Hidden)
}

/// What has been learnt about how this game restarts.
#[derive(Default)]
pub(crate) struct Dealer {
    worked: Option<Vec<Step>>,
    /// New boards have been blank so far, so the game makes no first move of its own.
    pub deals_blank: bool,
}

/// The board that is waited for.
struct Wanted<'a> {
    old: Option<&'a Position>,
    level: Option<Level>,
    /// The counter must agree with `level`: a menu may hold two levels of one size.
    counted: bool,
    blank: bool,
    /// How long a board that is not blank must have been still.
    still: Duration,
}

impl<'a> Wanted<'a> {
    fn after(old: Option<&'a Position>) -> Self {
        Self { old, level: None, counted: false, blank: false, still: OPENING_STILL }
    }

    fn is(&self, view: &View) -> bool {
        let position = &view.position;
        let is_miscounted = |level: Level| self.counted && position.mines().is_some_and(|mines| mines != level.mines());
        if self.level.is_some_and(|level| !is_level(position.size(), level) || is_miscounted(level)) {
            return false;
        }
        let untouched = position.tiles().iter().all(|tile| matches!(tile, Tile::Hidden | Tile::Open(_)));
        let replaced = self.old.is_none_or(|old| {
            old.size() != position.size()
                || old.iter().any(|(cell, tile)| !tile.is_closed() && position[cell] == Tile::Hidden)
        });
        // Part of a new board, half drawn, passes for a whole one of another size.
        let is_resized = self.level.is_none() && self.old.is_some_and(|old| old.size() != position.size());
        is_blank(position) && (!is_resized || view.still >= OPENING_STILL)
            || !self.blank && untouched && replaced && view.status == Status::Playing && view.still >= self.still
    }
}

impl Dealer {
    /// Replaces the game that shows `old`.
    pub fn new_game(&mut self, table: &mut Table, old: Option<&Position>) -> Result<View> {
        let mut wanted = Wanted { blank: self.deals_blank, ..Wanted::after(old) };
        let mut last = Ok(());
        for (round, patience) in ROUNDS.into_iter().enumerate() {
            clear_dialogs(table)?;
            for steps in self.ways(table, round) {
                let is_known = self.worked.as_ref() == Some(&steps) || table.behaviour.new_game == steps;
                let patience = if is_known && round + 1 == ROUNDS.len() { LAST_CHANCE } else { patience };
                match try_steps(table, &steps, &wanted, patience)? {
                    Ok(view) => {
                        // On a busy machine the board may be an earlier step's, late; that way is kept.
                        self.worked = self.worked.take().filter(|_| round + 1 < ROUNDS.len()).or(Some(steps));
                        return Ok(view);
                    }
                    Err(seen) => last = seen,
                }
                // That attempt may yet work, late, and deal again under the next one's board.
                wanted.still = ROUNDS[ROUNDS.len() - 1];
            }
            if !table.responds && last.is_ok() {
                table.click_more_carefully()?;
            }
            wanted.blank &= round == 0;
        }
        Err(BotError::Unplayable(match last {
            Err(obstacle) => obstacle.to_string(),
            Ok(()) => "cannot start a new game: name its key with --restart-key, or write a profile".into(),
        }))
    }

    /// Does the profile's steps for a new game, in a window that shows no board and may have none to restart.
    pub fn try_once(&self, table: &mut Table) -> Result<Option<View>> {
        let wanted = Wanted::after(None);
        let steps = table.behaviour.new_game.clone();
        Ok(try_steps(table, &steps, &wanted, ROUNDS[1])?.ok())
    }

    /// What to try, in order. A game that is only slow must not have its other buttons tried: one may be Quit.
    fn ways(&self, table: &Table, round: usize) -> Vec<Vec<Step>> {
        if table.options.restart_key.is_none() && !table.behaviour.new_game.is_empty() {
            return vec![table.behaviour.new_game.clone()];
        }
        let told = table.options.restart_key.map(|key| vec![Step::Press(key)]);
        let mut ways: Vec<Vec<Step>> = told.or_else(|| self.worked.clone()).into_iter().collect();
        let mut guesses = Vec::new();
        if ways.is_empty() || round + 1 == ROUNDS.len() {
            guesses.push(Step::Press(Key::plain(KeyCode::Function(2))));
            guesses.extend(face::of(&table.frame, table.grid.as_ref()).into_iter().map(Step::Click));
        }
        // Enter answers a message drawn inside the window, as a web page's is.
        guesses.extend((round == 1).then_some(ENTER));
        guesses.retain(|&step| ways.iter().all(|way| *way != [step]));
        ways.extend(guesses.into_iter().map(|step| vec![step]));
        ways
    }

    /// Starts a game at `level`, by the profile's steps.
    pub fn choose_level(&mut self, table: &mut Table, level: Level, old: Option<&Position>) -> Result<View> {
        let steps = table.behaviour.choose(level).to_vec();
        let mut last = Ok(());
        for (round, patience) in ROUNDS.into_iter().enumerate().skip(1) {
            // In the end it is likelier that the counter is misread.
            let wanted = Wanted { level: Some(level), counted: round + 1 < ROUNDS.len(), ..Wanted::after(old) };
            clear_dialogs(table)?;
            match try_steps(table, &steps, &wanted, patience)? {
                Ok(view) => return Ok(view),
                Err(seen) => last = seen,
            }
            match last {
                Err(Obstacle::PartOfBoard) => table.enlarge()?,
                _ => table.click_more_carefully()?,
            }
        }
        Err(BotError::Unplayable(match last {
            Err(obstacle) => format!("cannot play {level}: {obstacle}"),
            Ok(()) => format!("the game did not change to {level}: choose the level in the game"),
        }))
    }
}

/// Closes dialogs, and those that closing them opens.
pub(crate) fn clear_dialogs(table: &mut Table) -> Result<()> {
    const MOST_IN_A_ROW: usize = 8;
    for _ in 0..MOST_IN_A_ROW {
        let Some(dialog) = table.dialog()? else { return Ok(()) };
        table.dismiss(&dialog, true)?;
    }
    Err(BotError::Unplayable("the game keeps opening dialogs".into()))
}

/// Does `steps` and waits for the board. If it does not come, says whether some other board was at least in sight.
fn try_steps(
    table: &mut Table,
    steps: &[Step],
    wanted: &Wanted,
    patience: Duration,
) -> Result<std::result::Result<View, Attempt<()>>> {
    let window = table.window.clone();
    let mut sent = None;
    let mut dialogs_checked = table.host.now();
    let mut questioned = dialogs_checked;
    loop {
        let sight = table.look()?;
        if table.host.since(dialogs_checked) > ms(200) {
            if table.dialog()?.is_some() {
                clear_dialogs(table)?;
                // A dialog that was late swallows the steps; one that they opened is a question, now answered.
                sent = sent.map(|_| table.host.now());
            }
            dialogs_checked = table.host.now();
        }
        let (seen, view) = match sight {
            Err(obstacle @ (Obstacle::Desktop(_) | Obstacle::Redrawing)) => {
                table.endure(obstacle)?;
                sent = sent.map(|_| table.host.now());
                continue;
            }
            Err(obstacle) => (Err(obstacle), None),
            Ok(view) => (if view.is_whole() { Ok(()) } else { Err(Obstacle::PartOfBoard) }, Some(view)),
        };
        match (sent, view) {
            (None, _) => match table.perform(&window, steps)? {
                Ok(()) => {
                    table.unblocked();
                    table.park()?;
                    sent = Some(table.host.now());
                }
                Err(Obstacle::NoBoard) => return Ok(Err(seen)),
                Err(obstacle) => table.endure(obstacle)?,
            },
            (Some(_), Some(view)) if wanted.is(&view) => return Ok(Ok(view)),
            (Some(sent), view) => {
                // The end of a game, with its mines and messages, may have taught the eye wrongly.
                if table.host.since(questioned.max(sent)) > OPENING_STILL {
                    questioned = table.host.now();
                    if !view.as_ref().is_some_and(|view| is_blank(&view.position))
                        && table.second_opinion(None, is_blank)
                    {
                        continue;
                    }
                }
                let is_coming = view.is_some_and(|view| wanted.is(&View { still: wanted.still, ..view }));
                if table.host.since(sent) > patience + if is_coming { 2 * wanted.still } else { Duration::ZERO } {
                    return Ok(Err(seen));
                }
                table.await_frame();
            }
        }
    }
}
