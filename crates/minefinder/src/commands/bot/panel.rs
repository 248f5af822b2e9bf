//! Connects the bot to the control panel, for `bot --panel` and `demo`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::ensure;
use minefinder_board::Level;
use minefinder_bot::{BotError, Event, GameReport, Outcome, Target};
use minefinder_desktop::{Access, WindowId};
use minefinder_terminal::Theme;
use minefinder_terminal::panel::{self, Feed, Player};

use crate::interrupt::terminal_error;

type Listener<'a> = &'a mut dyn FnMut(&Event);

/// Shows the panel, whose Start calls `play`. Until then it looks out for `target`, if there is one.
pub fn control(
    level: Option<Level>,
    target: Option<Target>,
    play: impl Fn(Option<Level>, &AtomicBool, Listener) -> anyhow::Result<()> + Send + Sync + 'static,
) -> anyhow::Result<()> {
    let bot = Bot { target, last_search: Mutex::default(), play };
    panel::control(bot, level, theme()?).map_err(terminal_error)
}

/// Shows the panel for as long as `play` runs.
pub fn watch(
    level: Option<Level>,
    play: impl FnOnce(&AtomicBool, Listener) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let play = |stop: &AtomicBool, feed: &Feed| unless_stopped(play(stop, &mut |event| report(event, feed)), stop);
    panel::watch(play, level, theme()?).map_err(terminal_error)?
}

fn theme() -> anyhow::Result<Theme> {
    ensure!(minefinder_terminal::is_interactive(), "--panel needs a terminal on standard input and output");
    Ok(Theme::detect(false))
}

/// Being stopped from the panel is no failure.
fn unless_stopped(outcome: anyhow::Result<()>, stop: &AtomicBool) -> anyhow::Result<()> {
    if stop.load(Ordering::SeqCst) { Ok(()) } else { outcome }
}

struct Bot<F> {
    target: Option<Target>,
    last_search: Mutex<Option<Search>>,
    play: F,
}

/// A search reads pixels and may raise windows, so it is repeated only when other windows are open.
struct Search {
    windows: Vec<WindowId>,
    found: Result<String, String>,
}

impl<F> Player for Bot<F>
where
    F: Fn(Option<Level>, &AtomicBool, Listener) -> anyhow::Result<()> + Send + Sync + 'static,
{
    fn find_window(&self) -> Result<String, String> {
        let target = self.target.as_ref().ok_or("Press Start, then click on the game.")?;
        if minefinder_desktop::may_ask_consent() {
            return Err("Bring the game into sight, then press Start.".into());
        }
        let mut desktop = minefinder_desktop::connect_for(Access::View, &mut ()).map_err(|error| error.to_string())?;
        let windows: Vec<_> =
            desktop.windows().map_err(|error| error.to_string())?.iter().map(|each| each.id).collect();
        let mut last = self.last_search.lock().unwrap_or_else(PoisonError::into_inner);
        let same_windows =
            |last: &Search| last.windows.len() == windows.len() && windows.iter().all(|id| last.windows.contains(id));
        let search = last.take().filter(same_windows).unwrap_or_else(|| {
            let found = minefinder_bot::find_window(&mut *desktop, target).map_err(|error| match error {
                BotError::NoGame(_) => "No game is in sight. Open a Minesweeper, then press Start.".to_owned(),
                error => error.to_string(),
            });
            Search { windows, found: found.map(|window| window.title) }
        });
        last.insert(search).found.clone()
    }

    fn play(&self, level: Option<Level>, stop: &AtomicBool, feed: &Feed) -> Result<(), String> {
        let outcome = (self.play)(level, stop, &mut |event| report(event, feed));
        // The panel says "Stopped" itself.
        unless_stopped(outcome, stop).map_err(|error| format!("{error:#}").trim_start_matches("stopped: ").to_owned())
    }
}

fn report(event: &Event, feed: &Feed) {
    match event {
        Event::Found { window, .. } => feed.found(&window.title),
        Event::Started(position) => feed.started(position.clone()),
        Event::Seen(position) => feed.seen(position.clone()),
        Event::Decided { open, mines, risk } => {
            open.first().into_iter().for_each(|&cell| feed.decided(cell, mines, *risk))
        }
        Event::Notice(text) => feed.log(text),
        Event::Finished(game @ GameReport { outcome, duration, .. }) => {
            let counted = match outcome {
                Outcome::Won => panel::Outcome::Won,
                Outcome::LostOnGuess | Outcome::LostOnCertain => panel::Outcome::Lost,
                Outcome::Abandoned => panel::Outcome::Abandoned,
            };
            feed.finished(counted, *duration);
            feed.log(&format!("Game {outcome}: {} in {:.2} s.", game.board(), duration.as_secs_f64()));
        }
        _ => {}
    }
}
