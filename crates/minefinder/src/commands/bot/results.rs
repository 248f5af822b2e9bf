//! Prints a line for each game and a summary.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use minefinder_board::{Level, printable};
use minefinder_bot::{Event, GameReport, Outcome};
use serde::Serialize;

use super::{Style, panel};
use crate::interrupt;
use crate::output::tell;
use crate::words::counted;

/// Runs `player` and shows what it reports, in the way that `style` asks.
pub fn show(
    style: &Style,
    level: Option<Level>,
    player: impl FnOnce(&AtomicBool, &mut dyn FnMut(&Event)) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let mut results = Results { json: style.json, games: 0, wins: Vec::new() };
    if style.panel {
        // The panel has the screen until the end.
        let mut games = Vec::new();
        let played = panel::watch(level, |stop, listener| {
            player(stop, &mut |event| {
                if let Event::Finished(game) = event {
                    games.push(game.clone());
                }
                listener(event);
            })
        });
        games.iter().try_for_each(|game| results.print_game(game))?;
        results.summarise()?;
        return played;
    }
    let stop = interrupt::catch();
    let mut written = Ok(());
    let played = player(stop, &mut |event| {
        if let (Ok(()), Err(error)) = (&written, results.print(event)) {
            // Nobody is reading any more.
            written = Err(error);
            stop.store(true, Ordering::Relaxed);
        }
    });
    written?;
    results.summarise()?;
    played
}

struct Results {
    json: bool,
    games: usize,
    wins: Vec<Duration>,
}

#[derive(Serialize)]
struct Line {
    result: &'static str,
    board: String,
    seconds: f64,
    guesses: usize,
    lost_on: Option<&'static str>,
    clicks: usize,
    seeing_seconds: f64,
    thinking_seconds: f64,
}

impl From<&GameReport> for Line {
    fn from(game: &GameReport) -> Self {
        let (result, lost_on) = match game.outcome {
            Outcome::Won => ("won", None),
            Outcome::LostOnGuess => ("lost", Some("guess")),
            Outcome::LostOnCertain => ("lost", Some("certain")),
            Outcome::Abandoned => ("abandoned", None),
        };
        let seconds = |duration: Duration| duration.as_micros() as f64 / 1e6;
        Self {
            result,
            board: game.board(),
            seconds: seconds(game.duration),
            guesses: game.guesses,
            lost_on,
            clicks: game.clicks,
            seeing_seconds: seconds(game.seeing),
            thinking_seconds: seconds(game.thinking),
        }
    }
}

impl Results {
    fn print(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::Found { window, profile } => {
                let profile = profile.as_ref().map_or("no profile".into(), |name| format!("profile {name}"));
                tell(printable(&format!("Playing \"{}\" ({profile}).", window.title)));
            }
            Event::Notice(text) => tell(printable(text)),
            Event::Finished(game) => self.print_game(game)?,
            _ => {}
        }
        Ok(())
    }

    fn print_game(&mut self, game: &GameReport) -> io::Result<()> {
        self.games += 1;
        if game.outcome == Outcome::Won {
            self.wins.push(game.duration);
        }
        if self.json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(&Line::from(game))?);
        }
        let (seconds, guesses) = (game.duration.as_secs_f64(), counted(game.guesses, "guess", "guesses"));
        writeln!(io::stdout(), "Game {}: {} ({}, {seconds:.2} s, {guesses})", self.games, game.outcome, game.board())
    }

    fn summarise(mut self) -> io::Result<()> {
        if self.games == 0 {
            return Ok(());
        }
        self.wins.sort_unstable();
        let times = match self.wins[..] {
            [] => String::new(),
            [only] => format!(", in {:.2} s", only.as_secs_f64()),
            [best, ..] => {
                let median = (self.wins[self.wins.len() / 2] + self.wins[(self.wins.len() - 1) / 2]) / 2;
                format!("; the median win took {:.2} s and the best {:.2} s", median.as_secs_f64(), best.as_secs_f64())
            }
        };
        let summary = format!("Won {} of {}{times}.", self.wins.len(), counted(self.games, "game", "games"));
        conclude(&summary, self.json)
    }
}

/// Prints closing words, which must not mix with lines of JSON.
pub fn conclude(words: &str, is_json: bool) -> io::Result<()> {
    if !is_json {
        return writeln!(io::stdout(), "{words}");
    }
    tell(words);
    Ok(())
}
