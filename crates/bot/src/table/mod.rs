//! The game's window as the bot sees and touches it: frames in, and clicks out.

mod dialog;
mod guard;
mod hand;
mod obstacle;
mod page;

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Position, Status, Tile};
use minefinder_desktop::{Capabilities, DesktopError, Input, Window, WindowId};
use minefinder_pixels::{Image, Rect};
use minefinder_vision::{Grid, Tracker, Warning};

use self::guard::Patch;
use self::obstacle::Blocked;
pub(crate) use self::obstacle::{Attempt, Obstacle, attempt};
use crate::area::{Area, Start};
use crate::error::Result;
use crate::find::{Found, OtherBoard};
use crate::host::{GLANCE, Host, ms};
use crate::profile::Behaviour;
use crate::{Event, Options, Profile, browser, find};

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
    pub veil: Veil,
}

/// What the game's own window has drawn over all of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Veil {
    None,
    Dimmed,
    /// A browser's `alert` or `confirm`.
    Prompt,
}

impl View {
    pub fn is_whole(&self) -> bool {
        !self.position.tiles().contains(&Tile::Unseen)
    }

    /// Why not all of it is in sight, if it is not.
    pub fn gap(&self) -> Option<Obstacle> {
        (!self.is_whole()).then_some(if self.is_cut { Obstacle::Cut } else { Obstacle::PartOfBoard })
    }
}

pub(crate) struct Table<'a> {
    pub host: Host<'a>,
    pub options: &'a Options,
    pub capabilities: Capabilities,
    pub window: Window,
    /// The profile's, or with no profile nothing known.
    pub behaviour: Behaviour,
    pub is_browser: bool,
    /// Its class is a Minesweeper's, which makes it a game even while it shows no board.
    pub is_game_by_class: bool,
    /// Nothing but a grid of squares says that it is a game.
    pub is_bare_grid: bool,
    pub frame: Image,
    pub tracker: Tracker,
    /// Where the board was last seen whole.
    pub grid: Option<Grid>,
    /// The game's own area. Until a board has been seen there is none, and nothing is sent to the window.
    pub area: Option<Area>,
    /// How an unfamiliar game looked when it began, and what lay over it in the last frame.
    pub start: Option<Start>,
    pub veil: Veil,
    /// The last click was a right click that has not been answered.
    pub may_have_menu: bool,
    /// All the time spent capturing and reading.
    pub seeing: Duration,
    /// Whether the game has ever answered us.
    pub responds: bool,
    /// When the window was last covered, hidden or resized.
    pub disturbed: Option<Instant>,
    /// The last frame's board, with its place and the time since when it has shown so.
    shown: Option<(View, Rect, Instant)>,
    /// A copy of the eye that reads veiled frames, so that the eye itself learns nothing from them.
    veiled_tracker: Option<Tracker>,
    other_boards: Vec<OtherBoard>,
    /// With no cover test: the board when a new eye last found it whole, and just before the last click.
    vouched: Patch,
    peeked: Patch,
    /// The windows that were open at the start, and the last title that the game has taken since.
    first_windows: Vec<WindowId>,
    later_title: String,
    reported: Option<std::result::Result<Position, String>>,
    blocked: Option<Blocked>,
    input: Input,
    dwell: Duration,
}

impl<'a> Table<'a> {
    pub fn new(host: Host<'a>, options: &'a Options, found: Found, profile: Option<&Profile>) -> Result<Self> {
        let input = match options.input {
            Some(chosen) => host.desktop.set_input(chosen).map(|()| chosen)?,
            None => host.desktop.set_input(Input::Messages).map_or(Input::Pointer, |()| Input::Messages),
        };
        let Found { window, is_bare_grid, other_boards } = found;
        let mut behaviour = profile.map(|profile| profile.0.clone()).unwrap_or_default();
        let capabilities = host.desktop.capabilities();
        if !capabilities.window_places {
            behaviour.forget_places();
        }
        let is_browser = browser::is_browser(&window);
        let first_windows = host.desktop.windows()?.iter().map(|window| window.id).collect();
        let dwell = ms(behaviour.dwell_ms.unwrap_or(0).into()).min(LONGEST_DWELL);
        host.desktop.set_dwell(dwell);
        Ok(Self {
            host,
            options,
            is_game_by_class: !is_browser && find::is_game_by_class(&window, &options.profiles),
            later_title: window.title.clone(),
            window,
            behaviour,
            is_browser,
            is_bare_grid,
            capabilities,
            other_boards,
            vouched: Patch::default(),
            peeked: Patch::default(),
            first_windows,
            area: None,
            start: None,
            veil: Veil::None,
            may_have_menu: false,
            veiled_tracker: None,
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
            (self.grid, self.start, self.disturbed) = (None, None, Some(now));
        }
        self.veil = Veil::None;
        if self.host.desktop.has_focus(window)? == Some(false) {
            return Err(DesktopError::Unfocused);
        }
        self.other_boards.iter().for_each(|other| other.hide_in(&mut self.frame));
        if let Some(board) = self.grid.as_ref().and_then(|grid| grid.bounds().intersection(self.frame.bounds())) {
            self.host.desktop.check_clear(window, board)?;
        }
        if self.disturbed.is_some_and(|then| now < then + REDRAW_TIME) {
            return Ok(Err(Obstacle::Redrawing));
        }
        let prompt = if self.is_browser { browser::prompt(&self.frame) } else { None };
        let is_dimmed = || self.start.as_ref().is_some_and(|start| start.is_veiled_in(&self.frame));
        self.veil = prompt.map_or_else(|| if is_dimmed() { Veil::Dimmed } else { Veil::None }, |_| Veil::Prompt);
        self.veiled_tracker = self.veiled_tracker.take().filter(|_| self.veil != Veil::None);
        let tracker = match self.veil {
            Veil::None => &mut self.tracker,
            _ => self.veiled_tracker.get_or_insert_with(|| self.tracker.clone()),
        };
        let Ok(reading) = tracker.update(&self.frame) else {
            self.host.desktop.check_clear(window, self.frame.bounds())?;
            return Ok(Err(Obstacle::NoBoard));
        };
        let position = prompt.map_or_else(|| reading.position.clone(), |prompt| dialog::around(reading, prompt));
        let (status, doubtful, bounds) = (reading.status, reading.doubtful.clone(), reading.grid.bounds());
        // A board that was whole is covered, not cut, unless it has grown or its numbers now show that it goes on.
        let in_sight = position.size().area() - position.count(Tile::Unseen);
        let is_covered = self.grid.as_ref().is_some_and(|grid| {
            grid.bounds().inset(-3 * grid.pitch() as i32 / 2).intersection(bounds) == Some(bounds)
                && (in_sight < grid.size().area() || status != Status::Playing)
        });
        let is_cut = !is_covered && reading.warnings.iter().any(|warning| matches!(warning, Warning::Cut(_)));
        if self.grid.as_ref() != Some(&reading.grid) {
            // A window that abuts the board may be hiding more of it.
            let around = bounds.inset(-reading.grid.pitch() as i32 / 2).intersection(self.frame.bounds());
            if let Err(error) = self.host.desktop.check_clear(window, around.unwrap_or_default()) {
                tracker.forget();
                return Err(error);
            }
            let is_clear = reading.is_whole() && self.veil == Veil::None;
            if is_clear || self.grid.is_none() {
                self.area = Some(Area::new(&self.frame, bounds, reading.grid.pitch(), self.is_browser));
            }
            self.grid = is_clear.then(|| reading.grid.clone()).or(self.grid.take());
        }
        let is_same = |(view, place, _): &&(View, Rect, Instant)| {
            view.position.tiles() == position.tiles()
                && view.veil == self.veil
                && place.inset(-2).intersection(bounds) == Some(bounds)
        };
        let since = self.shown.as_ref().filter(is_same).map_or(now, |&(.., since)| since);
        let (settled, still, veil) = (tracker.is_settled(), now - since, self.veil);
        let view = View { position, status, settled, still, is_cut, doubtful, veil };
        Ok(Ok(self.shown.insert((view, bounds, since)).0.clone()))
    }

    /// The board in the last frame.
    pub fn last_view(&self) -> Option<View> {
        self.shown.as_ref().map(|(view, ..)| view.clone())
    }

    /// Notes how an unfamiliar game looks as it begins.
    pub fn note_start(&mut self) -> Result<()> {
        self.start = None;
        if self.veil != Veil::None {
            self.look()?.ok();
        }
        self.start = self.area.filter(|_| !self.behaviour.is_familiar).map(|area| Start::new(area, self.frame.clone()));
        Ok(())
    }

    /// Whether the last clicks have changed a cell's pixels, in an unfamiliar game whose board has stayed in place.
    pub fn has_changed(&self, cell: Cell) -> bool {
        let place = self.grid.as_ref().filter(|grid| grid.size().contains(cell) && !self.has_board_moved());
        self.start
            .as_ref()
            .zip(place)
            .is_some_and(|(start, grid)| start.has_changed_in(&self.frame, grid.cell_rect(cell)))
    }

    /// Whether an unfamiliar game's board has left the place where it began.
    pub fn has_board_moved(&self) -> bool {
        self.start.as_ref().zip(self.grid.as_ref()).is_some_and(|(start, grid)| {
            start.area.board.inset(-start.area.pitch / 6).intersection(grid.bounds()) != Some(grid.bounds())
        })
    }

    pub fn uses_messages(&self) -> bool {
        self.input == Input::Messages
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
        if is_kept && self.veil != Veil::None {
            self.veiled_tracker = Some(tracker);
        } else if is_kept {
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

    pub fn raise(&mut self) -> Result<()> {
        attempt(self.host.desktop.raise(self.window.id)).map(drop)
    }

    pub fn enlarge(&mut self) -> Result<()> {
        self.host.notice("the board does not fit, so the bot enlarges the window");
        attempt(self.host.desktop.enlarge(self.window.id))?.map_or(Ok(()), |()| self.host.pause(REDRAW_TIME))
    }
}
