//! A run from start to end: finds the window, sets the level, and plays game after game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use minefinder_board::{Level, Position, Status, Tile};
use minefinder_desktop::Desktop;

use crate::error::Result;
use crate::game::{self, Player};
use crate::host::{Host, ms};
use crate::restart::{Dealer, clear_dialogs, is_blank, is_level};
use crate::table::{Obstacle, Table, View};
use crate::{BotError, Event, Options, Outcome, Profile, find};

/// A counter is drawn apart from its board, so it is read only from a picture that has been still for this long.
const COUNTER_STILL: Duration = ms(150);
/// How long a window gets to show a whole board before the bot tries a new game in it.
const FIRST_SIGHT: Duration = ms(3000);
/// On a busy machine a window may be open this long before its program paints it.
const FIRST_PAINT: Duration = ms(20_000);
const MOST_ABANDONED_IN_A_ROW: usize = 5;

/// Plays until a win, or [`Options::games`] games, and leaves the window as the last game leaves it.
///
/// Each [`Event`] goes to `listener`. Raising `stop`, from any thread, ends the run before its next click.
pub fn run(
    desktop: &mut dyn Desktop,
    options: &Options,
    stop: &AtomicBool,
    listener: &mut dyn FnMut(&Event),
) -> std::result::Result<(), BotError> {
    let mut host = Host { desktop, stop, listener };
    let window = find::find(&mut host, &options.target, &options.profiles)?;
    let profile = Profile::of(&window, &options.profiles).filter(|_| !options.no_profile);
    host.report(Event::Found { window: window.clone(), profile: profile.map(|profile| profile.name().to_owned()) });
    let table = &mut Table::new(host, options, window, profile.map(|profile| profile.0.clone()))?;
    let mut dealer = Dealer::default();
    let mut player = Player::new(options.strength);

    let mut view = sit_down(table, &mut dealer)?;
    let mut known: Option<Level> = None;
    let mut disproved = None;
    // Whether the known total was counted on a won board, and whether such a total has proved wrong.
    let (mut is_learnt, mut total_varies) = (false, false);
    let mut abandoned = 0;
    for played in 1.. {
        let size = view.position.size();
        let blank = is_blank(&view.position);
        dealer.deals_blank |= blank;
        let mines = match known.filter(|level| level.size() == size) {
            Some(level) => Some(level.mines()),
            None => mine_total(table, &view)?.filter(|&mines| Some((size, mines)) != disproved),
        };
        let end = game::play(table, &mut player, view, mines)?;
        total_varies |= is_learnt && mines.is_some() && (end.mines != mines || end.total_is_suspect);
        is_learnt |= mines.is_none() && end.mines.is_some();
        // The total of a game taken over rests on its flags too, so the next board's counter is read afresh.
        known = end.mines.filter(|_| blank && !total_varies).and_then(|mines| Level::new(size, mines).ok());
        if end.mines != mines && blank {
            disproved = mines.map(|mines| (size, mines)).or(disproved);
        }
        if let (true, Some(mines)) = (end.total_is_suspect, end.mines) {
            table.host.notice(format!("the game cannot have {mines} mines; playing on without a total (see --mines)"));
            (known, disproved) = (None, Some((size, mines)));
        }
        let done = options.games.map_or(end.outcome == Outcome::Won, |games| played >= games);
        abandoned = if end.outcome == Outcome::Abandoned { abandoned + 1 } else { 0 };
        if let Some(reason) = end.reason {
            if done || abandoned == MOST_ABANDONED_IN_A_ROW || blank && !table.responds {
                return Err(BotError::Unplayable(reason));
            }
            table.host.notice(reason);
        }
        if done {
            break;
        }
        if end.outcome == Outcome::Won {
            // A dialog may be on its way, and would swallow the key that restarts.
            table.host.pause(ms(100))?;
        }
        view = dealer.new_game(table, Some(&end.position))?;
    }
    Ok(())
}

/// Brings the window forward and gets a playable board in it, at the level asked for.
fn sit_down(table: &mut Table, dealer: &mut Dealer) -> Result<View> {
    table.raise()?;
    clear_dialogs(table)?;
    let view = first_sight(table)?;
    let old = view.as_ref().map(|view| &view.position);
    let can_choose = |table: &Table, level| !table.behaviour.choose(level).is_empty();
    if let Some(level) = table.options.level {
        let counted =
            |old: &Position| table.options.mines.is_some() || old.mines().is_none_or(|mines| mines == level.mines());
        let is_over = view.as_ref().is_some_and(|view| view.status != Status::Playing);
        if !old.is_some_and(|old| is_level(old.size(), level) && (is_over || counted(old))) {
            if can_choose(table, level) {
                return dealer.choose_level(table, level, old);
            }
            if let Some(old) = old {
                let shown = old.mines().map_or(old.size().to_string(), |mines| format!("{}x{mines}", old.size()));
                return Err(BotError::Unplayable(format!(
                    "the game shows {shown}, and the bot knows no way to choose {level} in it: choose that in the game"
                )));
            }
        }
    }
    let needs_flags =
        |view: &View| table.behaviour.win_needs_flags == Some(true) && view.position.count(Tile::Hidden) > 0;
    match view {
        Some(view) if view.status == Status::Playing || view.status == Status::Won && needs_flags(&view) => Ok(view),
        Some(view) => dealer.new_game(table, Some(&view.position)),
        None if table.behaviour.opens_on_menu && table.grid.is_none() && table.look()?.is_err() => {
            // A game that is only paused restarts, and keeps its level.
            match dealer.try_once(table)? {
                Some(view) => Ok(view),
                None => dealer.choose_level(table, Level::BEGINNER, None),
            }
        }
        None => dealer.new_game(table, None),
    }
}

/// The board as we find it, unless the window shows no whole one.
fn first_sight(table: &mut Table) -> Result<Option<View>> {
    let began = table.host.now();
    let mut clear_since = began;
    let mut parked = false;
    loop {
        match table.look()? {
            Err(obstacle @ (Obstacle::Desktop(_) | Obstacle::Redrawing)) => {
                table.endure(obstacle)?;
                clear_dialogs(table)?;
                clear_since = table.host.now();
                continue;
            }
            _ if !parked => parked = table.park().map(|()| true)?,
            // A new game would not fit either, and the one in play is the user's.
            Ok(view) if view.is_cut && table.has_profile && table.options.level.is_none() => {
                table.endure(Obstacle::PartOfBoard)?;
                clear_since = table.host.now();
            }
            Ok(view) if view.is_whole() && view.still >= COUNTER_STILL => {
                if view.settled || view.still >= 3 * COUNTER_STILL {
                    return Ok(Some(view));
                }
                // No button is down, so a blank cell beside a wrong flag is a real 0.
                table.tracker.settle();
            }
            _ => {}
        }
        let pixels = table.frame.pixels();
        let is_unpainted = pixels.iter().all(|&pixel| pixel == pixels[0]);
        if is_unpainted && table.host.since(began) < FIRST_PAINT {
            clear_since = table.host.now();
        }
        if table.host.since(clear_since) > FIRST_SIGHT {
            return Ok(None);
        }
        table.await_frame();
    }
}

/// What the user said, or else what the counter shows.
fn mine_total(table: &mut Table, view: &View) -> Result<Option<usize>> {
    let size = view.position.size();
    let asked = table.options.level.filter(|&level| is_level(size, level)).map(Level::mines);
    if let Some(mines) = table.options.mines.or(asked) {
        Level::new(size, mines).map_err(|error| BotError::Unplayable(error.to_string()))?;
        return Ok(Some(mines));
    }
    if view.still >= COUNTER_STILL && !table.responds {
        return Ok(view.position.mines());
    }
    table.host.pause(COUNTER_STILL)?;
    table.tracker.set_mines(None);
    table.tracker.forget();
    Ok(table.look()?.map_or(view.position.mines(), |view| view.position.mines()))
}
