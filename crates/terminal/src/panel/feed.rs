use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use minefinder_analysis::words::percent;
use minefinder_board::{Cell, Position, printable};

/// The log keeps this many lines, of this many characters each.
pub(super) const LOG_LINES: usize = 200;
const LINE_LENGTH: usize = 400;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every safe cell was opened.
    Won,
    /// A mine was opened.
    Lost,
    /// It was not played to its end.
    Abandoned,
}

/// Where a [`Player`](super::Player) notes what it does. No call waits for the screen, and memory stays bounded.
#[derive(Clone)]
pub struct Feed(Arc<Mutex<Notes>>);

/// Cheap to copy: what is large is shared.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The window's title or why there is none, once it has been looked for.
    pub window: Option<Result<Arc<str>, Arc<str>>>,
    pub position: Option<Arc<Position>>,
    /// The mines that the bot is sure of, sorted.
    pub mines: Arc<[Cell]>,
    /// Where it last played.
    pub focus: Option<Cell>,
    /// The last guess and its risk.
    pub guess: Option<(Cell, f64)>,
    pub guesses: u64,
    pub won: u32,
    pub lost: u32,
    pub last_time: Option<Duration>,
    pub best_win: Option<Duration>,
    pub all_wins: Duration,
    pub log: VecDeque<Arc<str>>,
}

fn clean(text: &str) -> Arc<str> {
    let one_line: String = text.chars().take(LINE_LENGTH).map(|c| if c == '\n' { ' ' } else { c }).collect();
    printable(&one_line).into()
}

impl Feed {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    fn lock(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn notes(&self) -> Notes {
        self.lock().clone()
    }

    /// Says whether there was one.
    pub(super) fn hide_board(&self) -> bool {
        self.lock().position.take().is_some()
    }

    pub(super) fn looked(&self, found: Result<String, String>) {
        let window = Some(found.map(|title| clean(&title)).map_err(|reason| clean(&reason)));
        let before = std::mem::replace(&mut self.lock().window, window.clone());
        match (before, window) {
            (before, window) if before == window => {}
            (_, Some(Err(reason))) => self.log(&reason),
            // The reason would otherwise stay as the log's last word.
            (Some(Err(_)), _) => self.log("Found a game."),
            _ => {}
        }
    }

    /// The player chose the window with this title.
    pub fn found(&self, title: &str) {
        self.looked(Ok(title.to_owned()));
    }

    /// A game begins.
    pub fn started(&self, position: Position) {
        self.seen(position);
        let mut notes = self.lock();
        (notes.mines, notes.focus) = Default::default();
    }

    /// The board now shows this.
    pub fn seen(&self, position: Position) {
        self.lock().position = Some(Arc::new(position));
    }

    /// The player is about to open `cell`, perhaps among others, and is sure of `mines`. A guess has a `risk`.
    pub fn decided(&self, cell: Cell, mines: &[Cell], risk: Option<f64>) {
        let mut mines = mines.to_vec();
        mines.sort_unstable();
        let mut notes = self.lock();
        (notes.mines, notes.focus) = (mines.into(), Some(cell));
        let Some(risk) = risk else { return };
        notes.guess = Some((cell, risk));
        notes.guesses += 1;
        drop(notes);
        self.log(&format!("Guessing {cell} at a risk of {}.", percent(risk)));
    }

    /// A game is over.
    pub fn finished(&self, outcome: Outcome, duration: Duration) {
        let mut notes = self.lock();
        match outcome {
            Outcome::Abandoned => return,
            Outcome::Lost => notes.lost += 1,
            Outcome::Won => {
                notes.won += 1;
                notes.all_wins += duration;
                notes.best_win = Some(notes.best_win.map_or(duration, |best| best.min(duration)));
            }
        }
        notes.last_time = Some(duration);
    }

    /// Adds a line to the log. Control characters in it are shown as escapes.
    pub fn log(&self, line: &str) {
        let line = clean(line);
        let mut notes = self.lock();
        if notes.log.len() == LOG_LINES {
            notes.log.pop_front();
        }
        notes.log.push_back(line);
    }
}
