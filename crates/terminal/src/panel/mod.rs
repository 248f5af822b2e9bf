//! The bot's control panel.
//!
//! The bot runs on a thread of its own and notes what it does on a [`Feed`]. The panel copies those notes once a frame
//! and draws the copy, so a slow or stalled terminal never holds the bot up.

mod feed;
#[cfg(test)]
mod tests;
mod view;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, MouseEventKind};
use minefinder_board::Level;
use ratatui::buffer::Buffer;

use self::feed::Notes;
pub use self::feed::{Feed, Outcome};
use crate::board_view::Viewport;
use crate::screen::{self, Input, Program};
use crate::task::Task;
use crate::widgets::Buttons;
use crate::{TerminalError, Theme};

const FRAME: Duration = Duration::from_millis(40);
/// How long the die rolls after a guess.
const ROLL: Duration = Duration::from_millis(700);
/// The eye reads the panel's own board as well as a game's, so that leaves the screen before a search, in this time.
const HIDING: Duration = Duration::from_millis(250);
/// How often a stopped panel that shows no board looks for the game's window.
const LOOK_EVERY: Duration = Duration::from_secs(2);

/// What the panel controls. Errors are sentences for the user.
pub trait Player: Send + Sync + 'static {
    /// The title of the window that it would play.
    fn find_window(&self) -> Result<String, String>;

    /// Plays at `level`, or else at the game's own, until it is done or `stop` is raised.
    fn play(&self, level: Option<Level>, stop: &AtomicBool, feed: &Feed) -> Result<(), String>;
}

/// Shows the panel, with `level` chosen, until the user leaves it. The player has stopped when this returns.
pub fn control(player: impl Player, level: Option<Level>, theme: Theme) -> Result<(), TerminalError> {
    show(Panel::new(Some(Arc::new(player)), level, theme))
}

/// Shows one run of `play`, which the user can only stop, and returns its result a moment after it ends.
pub fn watch<R: Send>(
    play: impl FnOnce(&AtomicBool, &Feed) -> R + Send,
    level: Option<Level>,
    theme: Theme,
) -> Result<R, TerminalError> {
    if !screen::is_interactive() {
        return Err(TerminalError::NotATerminal);
    }
    let mut panel = Panel::new(None, level, theme);
    let (stop, feed) = (Arc::clone(&panel.stop), panel.feed.clone());
    // `play` may borrow and a task may not, so the task only waits for it.
    let (running, ended) = mpsc::channel::<()>();
    panel.playing = Task::start(move || ended.recv().or(Ok(())));
    thread::scope(|scope| {
        let player = scope.spawn(move || {
            let _running = running;
            play(&stop, &feed)
        });
        let shown = show(panel);
        let result = player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        shown.map(|()| result)
    })
}

fn show(mut panel: Panel) -> Result<(), TerminalError> {
    let outcome = screen::run(&mut panel);
    panel.stop.store(true, Ordering::SeqCst);
    panel.playing.wait();
    outcome
}

struct Panel {
    theme: Theme,
    /// None while watching a run that was started from outside.
    player: Option<Arc<dyn Player>>,
    /// `None` keeps the game's level.
    levels: Vec<Option<Level>>,
    chosen: usize,
    feed: Feed,
    /// The copy of the feed's notes that is drawn.
    notes: Notes,
    playing: Task<Result<(), String>>,
    stop: Arc<AtomicBool>,
    looking: Task<Result<String, String>>,
    next_look: Option<Instant>,
    rolling_since: Option<Instant>,
    /// How many lines the log is scrolled back.
    log_back: usize,
    viewport: Viewport,
    buttons: Buttons,
    leave_at: Option<Instant>,
    quit: bool,
}

impl Panel {
    fn new(player: Option<Arc<dyn Player>>, level: Option<Level>, theme: Theme) -> Self {
        let mut levels: Vec<_> = [None].into_iter().chain(Level::NAMED.map(|(_, level)| Some(level))).collect();
        if !levels.contains(&level) {
            levels.push(level);
        }
        Self {
            theme,
            player,
            chosen: levels.iter().position(|&each| each == level).unwrap_or(0),
            levels,
            feed: Feed::new(),
            notes: Notes::default(),
            playing: Task::default(),
            stop: Arc::default(),
            looking: Task::default(),
            next_look: None,
            rolling_since: None,
            log_back: 0,
            viewport: Viewport::default(),
            buttons: Buttons::default(),
            leave_at: None,
            quit: false,
        }
    }

    fn start(&mut self) {
        let Some(player) = self.player.clone().filter(|_| !self.playing.is_pending()) else { return };
        self.stop.store(false, Ordering::SeqCst);
        self.feed.log("Started. Escape or moving the mouse stops the bot.");
        let (stop, feed) = (Arc::clone(&self.stop), self.feed.clone());
        let level = self.levels[self.chosen];
        let delay = if feed.hide_board() { HIDING } else { Duration::ZERO };
        self.playing = Task::start(move || {
            thread::sleep(delay);
            player.play(level, &stop, &feed)
        });
    }

    fn choose(&mut self, index: usize) {
        if self.playing.is_pending() {
            self.feed.log("Stop the bot before changing the level.");
        } else if index < self.levels.len() {
            self.chosen = index;
        }
    }

    fn look_for_window(&mut self, now: Instant) {
        // Once the player runs, it says itself which window it took.
        if let Some(found) = self.looking.poll().filter(|_| !self.playing.is_pending()) {
            self.feed.looked(found);
        }
        let idle = self.feed.notes().position.is_none() && !self.playing.is_pending() && !self.looking.is_pending();
        if let Some(player) = self.player.clone().filter(|_| idle && self.next_look.is_none_or(|next| next <= now)) {
            self.looking = Task::start(move || player.find_window());
            self.next_look = Some(now + LOOK_EVERY);
        }
    }
}

impl Program for Panel {
    fn input(&mut self, input: Input, _: Instant) {
        let key = match self.buttons.translate(input) {
            Input::Key(key) | Input::Leap(key) => key,
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => KeyCode::Up,
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => KeyCode::Down,
            Input::Mouse(_) => return,
        };
        match key {
            KeyCode::Enter => self.start(),
            KeyCode::Char(' ' | 's') if !self.playing.is_pending() => self.start(),
            KeyCode::Esc | KeyCode::Char(' ' | 's') => self.stop.store(true, Ordering::SeqCst),
            KeyCode::Left | KeyCode::Char('h') => self.choose(self.chosen.saturating_sub(1)),
            KeyCode::Right | KeyCode::Char('l') => self.choose(self.chosen + 1),
            KeyCode::Tab => self.choose((self.chosen + 1) % self.levels.len()),
            KeyCode::Char(digit @ '0'..='9') => self.choose(digit as usize - '0' as usize),
            KeyCode::Up | KeyCode::Char('k') => self.log_back += 1,
            KeyCode::Down | KeyCode::Char('j') => self.log_back = self.log_back.saturating_sub(1),
            KeyCode::Char('q' | 'Q') => self.quit = true,
            _ => {}
        }
    }

    fn update(&mut self, now: Instant) -> Option<Duration> {
        if let Some(outcome) = self.playing.poll() {
            self.feed.log(&outcome.map_or_else(|error| format!("Stopped: {error}"), |()| "Stopped.".to_owned()));
            self.leave_at = self.player.is_none().then(|| now + 2 * ROLL);
        }
        self.quit |= self.leave_at.is_some_and(|leave| leave <= now);
        self.look_for_window(now);
        let guesses = self.notes.guesses;
        self.notes = self.feed.notes();
        if self.notes.guesses != guesses {
            self.rolling_since = Some(now);
        }
        self.rolling_since = self.rolling_since.filter(|&since| now < since + ROLL);
        let busy = self.playing.is_pending()
            || self.looking.is_pending()
            || self.rolling_since.is_some()
            || self.leave_at.is_some();
        Some(if self.quit {
            Duration::ZERO
        } else if busy {
            FRAME
        } else {
            LOOK_EVERY
        })
    }

    fn draw(&mut self, buffer: &mut Buffer, now: Instant) {
        self.draw_screen(buffer, now);
    }

    fn finished(&self) -> bool {
        self.quit
    }

    fn suspend(&mut self, _: Instant) {
        // Stopped in the middle of a click, the bot would leave a mouse button down.
        self.stop.store(true, Ordering::SeqCst);
        if self.playing.wait().is_some() {
            self.feed.log("Stopped.");
            self.quit |= self.player.is_none();
        }
    }
}
