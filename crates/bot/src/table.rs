//! The game's window as the bot sees and touches it: frames in, clicks out, and patience with what gets in the way.

use std::fmt;
use std::time::{Duration, Instant};

use minefinder_board::{Cell, Position, Status, Tile};
use minefinder_desktop::{Button, DesktopError, Input, Window};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::{Grid, Tracker, Warning};

use crate::error::Result;
use crate::host::{GLANCE, Host, ms};
use crate::profile::Behaviour;
use crate::{BotError, Event, Options};

/// How long something may stay in the way.
const PATIENCE: Duration = ms(30_000);
/// An obstacle that passes sooner is not worth a word.
const MENTION_AFTER: Duration = ms(600);
/// A window that was covered or resized shows stale pixels until its program has caught up.
const REDRAW_TIME: Duration = ms(400);
/// While it waits for drawing, the bot still looks this often for whatever else may have happened.
const LONGEST_BLIND_WAIT: Duration = ms(80);
/// The longest that a click rests and is held; see `Desktop::set_dwell`.
const LONGEST_DWELL: Duration = ms(40);

/// The board in one frame.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub position: Position,
    pub status: Status,
    /// No cell looks pressed or half-drawn.
    pub settled: bool,
    /// For how long it has shown this position.
    pub still: Duration,
    /// The board goes on out of sight.
    pub is_cut: bool,
    pub doubtful: Vec<Cell>,
}

impl View {
    pub fn is_whole(&self) -> bool {
        !self.position.tiles().contains(&Tile::Unseen)
    }
}

/// What keeps the bot from seeing or clicking for now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Desktop(DesktopError),
    Redrawing,
    NoBoard,
    PartOfBoard,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Desktop(error) => error.fmt(f),
            Self::Redrawing => f.write_str("the window keeps changing"),
            Self::NoBoard => f.write_str("the window shows no board"),
            Self::PartOfBoard => f.write_str("part of the board is hidden, or cut off by a window that is too small"),
        }
    }
}

/// What was wanted, or what is in its way.
pub(crate) type Attempt<T> = std::result::Result<T, Obstacle>;

/// Tells the faults that may pass from those that end the run.
pub(crate) fn attempt<T>(result: std::result::Result<T, DesktopError>) -> Result<Attempt<T>> {
    use DesktopError::{Covered, Hung, Minimised, NoFocus, OffScreen, Resized};
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error @ (Covered | Hung | Minimised | NoFocus | OffScreen | Resized)) => Ok(Err(Obstacle::Desktop(error))),
        Err(error) => Err(error.into()),
    }
}

pub(crate) struct Table<'a> {
    pub host: Host<'a>,
    pub options: &'a Options,
    pub window: Window,
    /// The profile's, or with no profile nothing known.
    pub behaviour: Behaviour,
    pub has_profile: bool,
    pub frame: Image,
    pub tracker: Tracker,
    /// Where the board was last seen whole.
    pub grid: Option<Grid>,
    /// All the time spent capturing and reading.
    pub seeing: Duration,
    /// Whether the game has ever answered us.
    pub responds: bool,
    /// When the window was last covered, hidden or resized.
    pub disturbed: Option<Instant>,
    shown: Option<(Position, Instant)>,
    reported: Option<std::result::Result<Position, String>>,
    blocked: Option<Blocked>,
    input: Input,
    dwell: Duration,
}

struct Blocked {
    since: Instant,
    mentioned: Option<Obstacle>,
}

impl<'a> Table<'a> {
    pub fn new(host: Host<'a>, options: &'a Options, window: Window, behaviour: Option<Behaviour>) -> Result<Self> {
        let input = match options.input {
            Some(chosen) => host.desktop.set_input(chosen).map(|()| chosen)?,
            None => host.desktop.set_input(Input::Messages).map_or(Input::Pointer, |()| Input::Messages),
        };
        let (has_profile, behaviour) = (behaviour.is_some(), behaviour.unwrap_or_default());
        let dwell = ms(behaviour.dwell_ms.unwrap_or(0).into()).min(LONGEST_DWELL);
        host.desktop.set_dwell(dwell);
        Ok(Self {
            host,
            options,
            window,
            behaviour,
            has_profile,
            frame: Image::default(),
            tracker: Tracker::new(),
            grid: None,
            seeing: Duration::ZERO,
            responds: false,
            disturbed: None,
            shown: None,
            reported: None,
            blocked: None,
            input,
            dwell,
        })
    }

    /// Captures and reads one frame.
    pub fn look(&mut self) -> Result<Attempt<View>> {
        self.host.check()?;
        let began = self.host.now();
        let sight = attempt(self.read_frame())?.flatten();
        self.seeing += self.host.since(began);
        if self.options.report_frames {
            let reading = sight.as_ref().map(|view| view.position.clone()).map_err(ToString::to_string);
            if self.reported.replace(reading.clone()).as_ref() != Some(&reading) {
                self.host.report(Event::Looked { frame: self.frame.clone(), reading });
            }
        }
        if let Err(obstacle) = &sight {
            self.shown = None;
            if matches!(obstacle, Obstacle::Desktop(_)) {
                self.disturbed = Some(self.host.now());
            }
        }
        Ok(sight)
    }

    fn read_frame(&mut self) -> std::result::Result<Attempt<View>, DesktopError> {
        let (window, old_bounds) = (self.window.id, self.frame.bounds());
        self.host.desktop.capture(window, &mut self.frame)?;
        let now = self.host.now();
        if self.frame.bounds() != old_bounds && !old_bounds.is_empty() {
            (self.grid, self.disturbed) = (None, Some(now));
        }
        if let Some(board) = self.grid.as_ref().and_then(|grid| grid.bounds().intersection(self.frame.bounds())) {
            self.host.desktop.check_clear(window, board)?;
        }
        if self.disturbed.is_some_and(|then| now < then + REDRAW_TIME) {
            return Ok(Err(Obstacle::Redrawing));
        }
        let Ok(reading) = self.tracker.update(&self.frame) else {
            self.host.desktop.check_clear(window, self.frame.bounds())?;
            return Ok(Err(Obstacle::NoBoard));
        };
        let (position, status, doubtful) = (reading.position.clone(), reading.status, reading.doubtful.clone());
        let is_cut = reading.warnings.iter().any(|warning| matches!(warning, Warning::Cut(_)));
        if self.grid.as_ref() != Some(&reading.grid) {
            // A window that abuts the board may be hiding more of it.
            let around =
                reading.grid.bounds().inset(-reading.grid.pitch() as i32 / 2).intersection(self.frame.bounds());
            let grid = reading.is_whole().then(|| reading.grid.clone());
            if let Err(error) = self.host.desktop.check_clear(window, around.unwrap_or_default()) {
                self.tracker.forget();
                return Err(error);
            }
            self.grid = grid.or(self.grid.take());
        }
        let since = match &self.shown {
            Some((shown, since)) if shown.tiles() == position.tiles() => *since,
            _ => self.shown.insert((position.clone(), now)).1,
        };
        Ok(Ok(View { position, status, settled: self.tracker.is_settled(), still: now - since, is_cut, doubtful }))
    }

    /// Reads the last frame with a new eye, which has learnt nothing wrong, and keeps that eye if it `is_better`.
    pub fn second_opinion(&mut self, mines: Option<usize>, is_better: impl Fn(&Position) -> bool) -> bool {
        let (began, mut tracker) = (self.host.now(), Tracker::new());
        tracker.set_mines(mines);
        let is_kept = tracker.update(&self.frame).is_ok_and(|reading| {
            let position = &reading.position;
            // A cell that is held down looks like a 0 too.
            let is_pressed = |(cell, tile)| tile == Tile::Open(0) && position.count_around(cell, Tile::Hidden) > 0;
            reading.is_whole() && reading.doubtful.is_empty() && !position.iter().any(is_pressed) && is_better(position)
        });
        self.seeing += self.host.since(began);
        if is_kept {
            self.tracker = tracker;
        }
        is_kept
    }

    /// Waits a little for the game to draw.
    pub fn await_frame(&mut self) {
        // The eye wants a second frame of a look that is new to it, even if nothing is drawn.
        let timeout = if self.tracker.is_settled() { GLANCE } else { ms(4) };
        self.host.desktop.await_drawing(self.window.id, &[], timeout);
    }

    /// Waits a while for the game to draw on every one of `cells`, since a frame is of no use before that.
    pub fn await_cells(&mut self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        let Some(grid) = &self.grid else { return Ok(()) };
        let cells = cells.filter(|&cell| grid.size().contains(cell));
        let parts: Vec<Rect> = cells.map(|cell| grid.cell_rect(cell).inset(2)).collect();
        let began = self.host.now();
        while !parts.is_empty()
            && self.host.since(began) < LONGEST_BLIND_WAIT
            && !self.host.desktop.await_drawing(self.window.id, &parts, GLANCE)
        {
            self.host.check()?;
        }
        Ok(())
    }

    /// Waits a little for `obstacle` to pass, says why if it stays, and in the end gives up.
    pub fn endure(&mut self, obstacle: Obstacle) -> Result<()> {
        let now = self.host.now();
        let blocked = self.blocked.get_or_insert(Blocked { since: now, mentioned: None });
        let lasted = now - blocked.since;
        if lasted > PATIENCE {
            return Err(BotError::Blocked(obstacle.to_string()));
        }
        if lasted > MENTION_AFTER && obstacle != Obstacle::Redrawing && blocked.mentioned.as_ref() != Some(&obstacle) {
            blocked.mentioned = Some(obstacle.clone());
            self.host.notice(format!("waiting: {obstacle}"));
            if obstacle == Obstacle::NoBoard {
                // Some games pause, and hide their board, when they lose the focus.
                self.raise()?;
            }
        }
        self.host.pause(GLANCE)
    }

    /// Says that nothing is in the way any more.
    pub fn unblocked(&mut self) {
        self.blocked = None;
    }

    pub fn raise(&mut self) -> Result<()> {
        attempt(self.host.desktop.raise(self.window.id)).map(drop)
    }

    pub fn enlarge(&mut self) -> Result<()> {
        self.host.notice("the board does not fit, so the bot enlarges the window");
        attempt(self.host.desktop.enlarge(self.window.id))?.map_or(Ok(()), |()| self.host.pause(REDRAW_TIME))
    }

    pub fn click(&mut self, cell: Cell, button: Button) -> Result<Attempt<()>> {
        self.host.check_flag()?;
        let Some(grid) = &self.grid else { return Ok(Err(Obstacle::Redrawing)) };
        let sent = attempt(self.host.desktop.click(self.window.id, grid.cell_rect(cell).center(), button))?;
        if sent.is_ok() {
            self.unblocked();
            self.host.pause(self.dwell)?;
        }
        Ok(sent)
    }

    /// Rests the pointer just off the board, where it lights up no cell and no button, and keeps the game awake.
    pub fn park(&mut self) -> Result<()> {
        let inside = self.frame.bounds().inset(1);
        let corners = |rect: Rect| {
            [(rect.x, rect.bottom()), (rect.right(), rect.bottom()), (rect.x, rect.y), (rect.right(), rect.y)]
        };
        let places = match &self.grid {
            Some(grid) => corners(grid.bounds().inset(-2)),
            None => corners(inside.inset(1)),
        };
        match places.map(|(x, y)| Point::new(x, y)).into_iter().find(|&place| inside.contains(place)) {
            Some(place) => attempt(self.host.desktop.park(self.window.id, place)).map(drop),
            None => Ok(()),
        }
    }

    /// Clicks have gone unanswered: tries the next way of clicking, if the user and the profile leave it open.
    pub fn click_more_carefully(&mut self) -> Result<()> {
        if self.input == Input::Messages {
            if self.options.input.is_none() && !self.responds {
                self.input = Input::Pointer;
                self.host.desktop.set_input(Input::Pointer)?;
                self.host.notice("the game ignores window messages, so the bot takes the mouse");
                self.raise()?;
            }
        } else if !self.has_profile && self.dwell < LONGEST_DWELL {
            self.dwell += LONGEST_DWELL / 2;
            self.host.desktop.set_dwell(self.dwell);
            self.host.notice("the game misses fast clicks, so the bot slows down");
        }
        Ok(())
    }
}
