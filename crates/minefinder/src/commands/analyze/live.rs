//! A game's window, looked at once or followed. Nothing here clicks or types.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, anyhow};
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use minefinder_analysis::Subject;
use minefinder_board::{Position, printable};
use minefinder_bot::{Target, find_window};
use minefinder_desktop::{Access, Desktop, DesktopError, WindowId};
use minefinder_pixels::Image;
use minefinder_vision::Tracker;

use super::{Args, Refusal, report, source};
use crate::interrupt::{self, Interrupted};
use crate::output::tell;

/// Sooner than a player can read the answer, and long enough to leave the processor idle.
const FRAME: Duration = Duration::from_millis(50);
/// A cell under the pointer may never look final, so a board that is this still counts as drawn.
const STILL_FRAMES: usize = 6;
/// How long a raised window gets to come to the front and redraw.
const RAISE_FRAMES: usize = 40;

pub struct Game {
    desktop: Box<dyn Desktop + Send>,
    window: WindowId,
    title: String,
}

impl Game {
    /// The window whose title or class contains `name`, or else the Minesweeper that is found.
    pub fn find(name: Option<&str>) -> anyhow::Result<Self> {
        let mut desktop = crate::consent::connect_plainly(Access::View)?;
        let target = name.map_or(Target::Any, |name| Target::Named(name.to_owned()));
        let window = find_window(&mut *desktop, &target).map_err(|error| anyhow!(printable(&error.to_string())))?;
        Ok(Self { desktop, window: window.id, title: printable(&window.title) })
    }

    /// The position that it shows now, after bringing it to the front if it is covered.
    pub fn look(&mut self, args: &Args) -> anyhow::Result<Subject> {
        let mut frame = Image::default();
        if self.capture(&mut frame).is_err() {
            self.desktop.raise(self.window)?;
            let mut clear_frames = 0;
            for _ in 0..RAISE_FRAMES {
                self.desktop.sleep(FRAME);
                clear_frames = if self.capture(&mut frame).is_ok() { clear_frames + 1 } else { 0 };
                if clear_frames == STILL_FRAMES {
                    break;
                }
            }
            self.desktop.capture(self.window, &mut frame)?;
        }
        let subject = source::picture(frame, args).with_context(|| self.title.clone())?;
        if let Some((frame, reading)) = subject.photo().filter(|_| self.desktop.capabilities().cover_test) {
            let board = reading.grid.bounds_within(frame.bounds());
            self.desktop.check_clear(self.window, board).with_context(|| self.title.clone())?;
        }
        Ok(subject)
    }

    fn capture(&mut self, frame: &mut Image) -> Result<(), DesktopError> {
        self.desktop.capture(self.window, frame)?;
        self.desktop.check_clear(self.window, frame.bounds())
    }

    /// Answers anew after each move, until the window closes or the user interrupts.
    pub fn watch(&mut self, args: &Args) -> anyhow::Result<()> {
        let stop = interrupt::catch();
        tell(format_args!("Watching \"{}\"; Ctrl-C stops.", self.title));
        let (mut tracker, mut frame) = (Tracker::new(), Image::default());
        // What the window shows, as a position or as the reason why there is none.
        let mut latest: Option<Result<Position, String>> = None;
        let (mut answered, mut still) = (None, 0);
        while !stop.load(Ordering::SeqCst) {
            let reading = self.desktop.capture(self.window, &mut frame).and_then(|()| {
                let reading = tracker.update(&frame).cloned();
                let all = frame.bounds();
                let board = reading.as_ref().map_or(all, |reading| reading.grid.bounds_within(all));
                self.desktop.check_clear(self.window, board).map(|()| reading)
            });
            let reading = match reading {
                Ok(reading) => reading.map_err(|error| error.to_string()),
                Err(DesktopError::Closed) => break,
                Err(DesktopError::Takeover(how)) => return Err(Interrupted(format!("stopped: {how}")).into()),
                Err(error @ (DesktopError::Disconnected(_) | DesktopError::Failed(_))) => return Err(error.into()),
                Err(obstacle) => {
                    // What another window draws must not be learnt as the look of a cell.
                    tracker.forget();
                    Err(obstacle.to_string())
                }
            };
            let seen = Some(reading.as_ref().map(|reading| reading.position.clone()).map_err(String::clone));
            still = if seen == latest { still + 1 } else { 0 };
            latest = seen;
            let wait = if reading.is_ok() && tracker.is_settled() { 1 } else { STILL_FRAMES };
            if latest != answered && still >= wait {
                answered.clone_from(&latest);
                match reading {
                    Ok(reading) => answer(&Subject::from_reading(frame.clone(), reading), args)?,
                    Err(obstacle) => tell(format_args!("Waiting: {obstacle}.")),
                }
            }
            self.desktop.sleep(if latest.as_ref().is_some_and(Result::is_ok) { FRAME } else { 4 * FRAME });
        }
        if stop.load(Ordering::SeqCst) {
            return Err(Interrupted("stopped watching".into()).into());
        }
        tell("The window was closed.");
        Ok(())
    }
}

fn answer(subject: &Subject, args: &Args) -> anyhow::Result<()> {
    if !args.json && io::stdout().is_terminal() {
        crossterm::execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All))?;
    }
    match report(subject, args) {
        // The next frame may be read right, or have the player's flag taken off.
        Err(error) if error.is::<Refusal>() => tell(error),
        other => other?,
    }
    Ok(())
}
