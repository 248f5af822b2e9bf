//! Takes over the terminal, runs a program in it, and gives it back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind};
use crossterm::{cursor, execute, queue, style, terminal};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::TerminalError;
use crate::signals::{Signal, Signals};

/// How long a signal may go unnoticed.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);
/// Input that keeps coming may hold back a frame for this long.
const FRAME: Duration = Duration::from_millis(16);
/// crossterm reads nothing when asked to wait for no time at all.
const GLANCE: Duration = Duration::from_micros(50);
/// A terminal that claims more columns or rows is drawn on only this far.
const LARGEST: u16 = 1024;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// What the player did, with the differences between terminals removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    /// An arrow with Shift or Ctrl held.
    Leap(KeyCode),
    Mouse(MouseEvent),
}

/// A full-screen program. Time is passed in, so that tests can run one without a terminal or a clock.
pub(crate) trait Program {
    fn input(&mut self, input: Input, now: Instant);

    /// Does what is due, and says how soon to be called and drawn again if no input comes.
    fn update(&mut self, _now: Instant) -> Option<Duration> {
        None
    }

    fn draw(&mut self, buffer: &mut Buffer, now: Instant);

    fn finished(&self) -> bool;

    /// Called when the terminal says that the user has turned to another window.
    fn lose_focus(&mut self, _now: Instant) {}

    /// Called before the process stops for job control.
    fn suspend(&mut self, _now: Instant) {}
}

/// Whether there is a terminal to draw on and read keys from.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && can_draw()
}

/// Whether a screen can run. If standard input is no terminal, keys come from the process's controlling one.
pub(crate) fn can_draw() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Runs `program` until it finishes or is interrupted.
pub(crate) fn run(program: &mut impl Program) -> Result<(), TerminalError> {
    if !can_draw() {
        return Err(TerminalError::NotATerminal);
    }
    let mut screen = Screen::open()?;
    while !program.finished() {
        let now = Instant::now();
        let deadline = program.update(now).map(|wait| now + wait);
        screen.show(|buffer| program.draw(buffer, now))?;
        screen.feed(program, deadline)?;
    }
    Ok(())
}

struct Screen {
    /// What the terminal shows; empty when that is unknown.
    shown: Buffer,
    next: Buffer,
    signals: Signals,
}

impl Screen {
    fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let screen = Self { shown: Buffer::default(), next: Buffer::default(), signals: Signals::catch()? };
        // crossterm listens for resizes from its first poll on, which must come before the size is first read.
        event::poll(Duration::ZERO)?;
        take()?;
        Ok(screen)
    }

    /// Writes the cells that differ from the last frame, in one piece.
    fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (width, height) = terminal::size().ok().filter(|&(w, h)| w > 0 && h > 0).unwrap_or((80, 24));
        let area = Rect::new(0, 0, width.min(LARGEST), height.min(LARGEST));
        let mut bytes = Vec::new();
        if self.shown.area != area {
            queue!(bytes, terminal::Clear(terminal::ClearType::All))?;
            self.shown = Buffer::empty(area);
        }
        self.next.resize(area);
        self.next.reset();
        draw(&mut self.next);
        let changes = self.shown.diff(&self.next);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        // After a panic on another thread the terminal is the shell's again.
        if TAKEN.load(Ordering::SeqCst) {
            let mut out = io::stdout().lock();
            out.write_all(&bytes)?;
            out.flush()?;
        }
        Ok(())
    }

    /// Waits for input until `deadline`, and hands over all that has come.
    fn feed(&mut self, program: &mut impl Program, mut deadline: Option<Instant>) -> Result<(), TerminalError> {
        let mut first_input = None;
        while !program.finished() && first_input.is_none_or(|first: Instant| first.elapsed() < FRAME) {
            match self.signals.take() {
                Some(Signal::End) => return Err(TerminalError::Interrupted),
                Some(Signal::Stop) => return Ok(self.suspend(program, false)?),
                Some(Signal::Continue) => return Ok(self.take_again()?),
                None => {}
            }
            let left = deadline.map_or(SIGNAL_DELAY, |deadline| deadline.saturating_duration_since(Instant::now()));
            // crossterm sleeps whole milliseconds and spins through the rest, so the wait is just over a whole number.
            let millis = left.min(SIGNAL_DELAY).as_micros().div_ceil(1000) as u64;
            if event::poll(Duration::from_millis(millis) + GLANCE)? {
                if self.dispatch(event::read()?, program)? {
                    deadline = Some(*first_input.get_or_insert_with(Instant::now));
                }
            } else if deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                break;
            } else if !io::stdout().is_terminal() {
                // The terminal is gone, and no hang-up signal came.
                return Err(TerminalError::Interrupted);
            }
        }
        Ok(())
    }

    /// Acts on one event, and says whether it may have changed the picture.
    fn dispatch(&mut self, event: Event, program: &mut impl Program) -> Result<bool, TerminalError> {
        let input = match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                // On Windows AltGr, which types ordinary characters, is reported as Ctrl with Alt.
                let control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
                let arrow = matches!(key.code, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
                match key.code {
                    // Ctrl-\ arrives as Ctrl-4.
                    KeyCode::Char('c' | '\\' | '4') if control => return Err(TerminalError::Interrupted),
                    KeyCode::Char('z') if control => return Ok(self.suspend(program, true).map(|()| true)?),
                    KeyCode::Char('l') if control => return Ok(self.take_again().map(|()| true)?),
                    KeyCode::Char('j') if control => Input::Key(KeyCode::Enter),
                    KeyCode::Char('h') if control => Input::Key(KeyCode::Backspace),
                    KeyCode::Char(_) if control => return Ok(false),
                    code if arrow && !key.modifiers.is_empty() => Input::Leap(code),
                    code => Input::Key(code),
                }
            }
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => Input::Mouse(mouse),
            Event::FocusLost => {
                program.lose_focus(Instant::now());
                return Ok(true);
            }
            Event::Resize(..) => {
                self.shown = Buffer::default();
                return Ok(true);
            }
            _ => return Ok(false),
        };
        program.input(input, Instant::now());
        Ok(true)
    }

    fn suspend(&mut self, program: &mut impl Program, whole_job: bool) -> io::Result<()> {
        program.suspend(Instant::now());
        give_back();
        self.signals.stop(whole_job)?;
        self.take_again()
    }

    /// Sets the terminal up afresh, after someone else may have used it.
    fn take_again(&mut self) -> io::Result<()> {
        give_back();
        self.shown = Buffer::default();
        take()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    let mut out = io::stdout();
    execute!(out, terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide, event::EnableMouseCapture)?;
    // Pasted text then comes as one event, which is ignored, instead of as moves. Old Windows consoles cannot do it.
    let _ = execute!(out, event::EnableBracketedPaste);
    let _ = execute!(out, event::EnableFocusChange);
    Ok(())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // Each step is tried whatever became of the last: the terminal may be gone, and nobody is left to tell.
        let mut out = io::stdout();
        let _ = execute!(out, event::DisableFocusChange);
        let _ = execute!(out, event::DisableBracketedPaste);
        let _ = execute!(out, event::DisableMouseCapture);
        let _ =
            execute!(out, style::ResetColor, terminal::EnableLineWrap, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
