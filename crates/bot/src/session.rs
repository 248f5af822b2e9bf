//! A run from start to end: finds the window, sets the level, and plays game after game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use minefinder_board::{Level, Position, Status, Tile};
use minefinder_desktop::Desktop;

use crate::error::Result;
use crate::game::{self, Player};
use crate::host::{Host, ms};
use crate::judge::{Last, mines_shown};
use crate::restart::{Dealer, is_blank, is_level};
use crate::table::{Obstacle, Table, Veil, View};
use crate::total::{COUNTER_STILL, Totals};
use crate::{BotError, Event, Options, Outcome, Profile, find};

/// How long a window gets to show a whole board before the bot tries a new game in it.
const FIRST_SIGHT: Duration = ms(3000);
/// On a busy machine a window may be open this long before its program paints it.
const FIRST_PAINT: Duration = ms(20_000);
/// With no win between them, this many abandoned games end the run, as do two that are abandoned for one cell.
const MOST_ABANDONED: usize = 4;

/// Plays until a win, or [`Options::games`] games, and leaves the window as the last game leaves it.
///
/// Each [`Event`] goes to `listener`. Raising `stop`, from any thread, ends the run before its next click.
pub fn run(
    desktop: &mut dyn Desktop,
    options: &Options,
    stop: &AtomicBool,
    listener: &mut dyn FnMut(&Event),
) -> std::result::Result<(), BotError> {
    let mut host = Host { desktop, stop, listener, lends_mouse: false };
    let mut found = find::find(&mut host, &options.target, &options.profiles)?;
    if !host.desktop.capabilities().window_places {
        found = find::claim(&mut host, found, &options.target, &options.profiles)?;
    }
    let window = &found.window;
    let profile = Profile::of(window, &options.profiles).filter(|_| !options.no_profile);
    host.report(Event::Found { window: window.clone(), profile: profile.map(|profile| profile.name().to_owned()) });
    let table = &mut Table::new(host, options, found, profile)?;
    let (mut dealer, mut totals) = (Dealer::new(table), Totals::default());
    let mut player = Player::new(table);

    let mut view = sit_down(table, &mut dealer)?;
    let mut abandoned = Vec::new();
    for played in 1.. {
        let blank = is_blank(&view.position);
        dealer.deals_blank |= blank;
        let total = totals.of_game(table, &view)?;
        let is_last = options.games.map_or(Last::IfWon, |games| if played >= games { Last::Yes } else { Last::No });
        let end = game::play(table, &mut player, view, total, is_last)?;
        totals.learn(table, total, &end);
        let done = is_last == Last::Yes || is_last == Last::IfWon && end.outcome == Outcome::Won;
        if let Some(reason) = end.reason {
            let is_dead_again = end.dead_cell.is_some() && abandoned.contains(&end.dead_cell);
            abandoned.push(end.dead_cell);
            if done || end.is_hopeless || is_dead_again || abandoned.len() == MOST_ABANDONED || blank && !table.responds
            {
                return Err(BotError::Unplayable(reason));
            }
            table.host.notice(reason);
        }
        if done {
            break;
        }
        if end.outcome == Outcome::Won {
            abandoned.clear();
            // A dialog may be on its way, and would swallow the key that restarts.
            table.host.pause(ms(100))?;
        }
        view = dealer.new_game(table, Some(&end.position))?;
        let (old, new) = (end.position.size(), view.position.size());
        if old != new {
            let change =
                format!("the new game is {new}, not {old}; to keep a level, give its button with --restart-at");
            if options.level.is_some_and(|level| !is_level(new, level)) {
                return Err(BotError::Unplayable(change));
            }
            table.host.notice(change);
        }
    }
    Ok(())
}

/// Brings the window forward and gets a playable board in it, at the level asked for.
fn sit_down(table: &mut Table, dealer: &mut Dealer) -> Result<View> {
    table.raise()?;
    table.clear_dialogs()?;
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
        None => match obstacle_to_starting(table) {
            Some(obstacle) => Err(BotError::Unplayable(obstacle.advice())),
            None => dealer.new_game(table, None),
        },
    }
}

/// Why a new game would not help in a window that shows no whole board, if it would not.
fn obstacle_to_starting(table: &Table) -> Option<Obstacle> {
    if table.is_game_by_class && (table.behaviour.is_familiar || table.area.is_none()) {
        return None;
    }
    let Some(view) = table.last_view() else { return Some(Obstacle::NoBoard) };
    // A box that hides one side of a finished game looks like a cut too.
    let position = &view.position;
    let is_begun = position.tiles().iter().any(|tile| tile.number().is_some());
    let is_stuck = || minefinder_solver::Solver::default().certain(position).ok().is_none_or(|it| it.safe.is_empty());
    let is_over = mines_shown(position) > 0 || is_begun && is_stuck();
    let is_at_edge = table.area.is_some_and(|area| table.frame.bounds().intersection(area.board) != Some(area.board));
    view.gap().filter(|gap| *gap == Obstacle::Cut && (!is_over || is_at_edge))
}

/// The board as we find it, unless the window shows no whole one.
fn first_sight(table: &mut Table) -> Result<Option<View>> {
    let began = table.host.now();
    let mut clear_since = began;
    let mut parked = false;
    loop {
        let sight = table.look()?;
        if table.veil == Veil::Prompt && table.area.is_none() && table.host.since(clear_since) > FIRST_SIGHT {
            return Err(BotError::Unplayable("the browser shows a prompt, and no board: answer it first".into()));
        }
        match sight {
            Err(obstacle @ (Obstacle::Desktop(_) | Obstacle::Redrawing)) => {
                table.endure(obstacle)?;
                table.clear_dialogs()?;
                clear_since = table.host.now();
                continue;
            }
            _ if !parked => parked = table.park().map(|()| true)?,
            Ok(view) if view.veil == Veil::Prompt => {
                table.clear_dialogs()?;
                table.endure(Obstacle::Redrawing)?;
                clear_since = table.host.now();
            }
            // A new game would not fit either, and the one in play is the user's. A lost one may only look cut.
            Ok(view)
                if view.is_cut
                    && mines_shown(&view.position) == 0
                    && table.behaviour.is_familiar
                    && table.options.level.is_none() =>
            {
                table.endure(Obstacle::Cut)?;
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
        if pixels.iter().all(|&pixel| pixel == pixels[0]) && table.host.since(began) < FIRST_PAINT {
            table.endure(Obstacle::Unpainted)?;
            clear_since = table.host.now();
        }
        if table.host.since(clear_since) > FIRST_SIGHT && table.veil != Veil::Prompt {
            return Ok(None);
        }
        table.await_frame();
    }
}
