//! The Wayland back end. It sees and clicks monitors, and knows windows only by name.
//!
//! A [`Compositor`] is one of the two ways in: the wlr protocols of sway and its relatives, or the portals.

pub(crate) mod clipboard;
mod dbus;
mod feed;
mod portal;
mod registry;
mod wlr;

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use minefinder_pixels::{Image, Point, Rect};

use self::feed::{Feed, Shot};
use crate::trail::Trail;
use crate::{Access, Button, Capabilities, Consent, Desktop, DesktopError, Key, Takeover, Window, WindowId};

type Result<T> = std::result::Result<T, DesktopError>;

/// The buttons of Linux's `input-event-codes.h`. Programs ignore the last.
const BTN_LEFT: u32 = 0x110;
const BTN_RIGHT: u32 = 0x111;
const BTN_MIDDLE: u32 = 0x112;
const BTN_TASK: u32 = 0x117;
/// Lower ids stand for monitors.
const FIRST_TOPLEVEL: u64 = 0x100;
/// Pixels lost on the way to the desktop's own units and back, across and down.
const ROUNDING: u32 = 4;
/// How long programs are given to take up a seat's first pointer or keyboard.
const PLUG_TIME: Duration = Duration::from_millis(500);

/// A window, as far as it is known.
#[derive(Clone, Debug, Default)]
struct Toplevel {
    id: u64,
    title: String,
    class: String,
    process: Option<u32>,
    owner: Option<u64>,
    is_active: bool,
    is_minimised: bool,
    /// The monitors that it is on; none if that is unknown.
    monitors: Vec<usize>,
}

/// A pixel of a monitor's frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    monitor: usize,
    at: Point,
    /// The bounds of those frames.
    frame: Rect,
}

impl Place {
    /// As a point on a plane where the monitors lie far apart.
    fn on_trail(self) -> Point {
        Point::new(self.at.x + ((self.monitor as i32) << 16), self.at.y)
    }
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Move(Place),
    Press(u32),
    Release(u32),
}

trait Compositor: Send {
    fn capabilities(&self) -> Capabilities;

    /// The monitors' names, in the order of the [`Feed`].
    fn monitors(&self) -> Vec<String>;

    /// The windows that it knows of, the oldest first.
    fn toplevels(&mut self) -> Result<Vec<Toplevel>>;

    /// One of them as it is now.
    fn toplevel(&mut self, id: u64) -> Result<Toplevel>;

    /// Whether a window has opened so lately that the frames may not show it yet.
    fn is_window_coming(&mut self) -> Result<bool>;

    fn activate(&mut self, id: u64) -> Result<()>;

    fn close(&mut self, id: u64) -> Result<()>;

    /// Where the pointer stops on its way to `place`, if it cannot go straight there.
    fn waypoint(&self, _place: Place) -> Option<Place> {
        None
    }

    fn act(&mut self, acts: &[Act]) -> Result<()>;

    fn type_key(&mut self, key: Key) -> Result<()>;
}

pub(crate) struct Wayland {
    compositor: Box<dyn Compositor>,
    feed: Arc<Feed>,
    /// The last capture, and the window that it was of.
    shot: Option<(WindowId, Shot)>,
    trail: Trail,
    /// Until then the mouse is the user's, who may need it to bring the game forward.
    has_clicked: bool,
    dwell: Duration,
    /// The window that had the keyboard when the user was asked to pick one.
    before_pick: Option<Option<u64>>,
}

/// Whether the environment names a Wayland display.
pub(crate) fn is_named() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

pub(crate) fn needs_portals() -> bool {
    registry::Registry::connect().is_ok_and(|registry| !wlr::is_offered(&registry, Access::Control))
}

fn toplevel_id(window: WindowId) -> Option<u64> {
    Some(window.0).filter(|&id| id >= FIRST_TOPLEVEL)
}

impl Wayland {
    /// Fails with [`DesktopError::NoDisplay`] only if there is no way in, and otherwise if the user refuses.
    pub(crate) fn connect(access: Access, consent: &mut dyn Consent) -> Result<Self> {
        let registry = registry::Registry::connect()?;
        let feed = Arc::new(Feed::default());
        let compositor: Box<dyn Compositor> = match wlr::is_offered(&registry, access) {
            true => Box::new(wlr::Wlr::new(&registry, access, &feed)?),
            false => Box::new(portal::Portal::new(&registry, access, consent, &feed)?),
        };
        let trail = Trail::with_rounding(ROUNDING);
        Ok(Self { compositor, feed, shot: None, trail, has_clicked: false, dwell: Duration::ZERO, before_pick: None })
    }

    /// The newest frames of the monitors that `window` may be on.
    fn shoot(&mut self, window: WindowId) -> Result<Shot> {
        let count = self.compositor.monitors().len();
        let monitors = match toplevel_id(window).map(|id| self.compositor.toplevel(id)).transpose()? {
            Some(toplevel) if toplevel.is_minimised => return Err(DesktopError::Minimised),
            Some(toplevel) if toplevel.monitors.is_empty() => (0..count).collect(),
            Some(toplevel) => toplevel.monitors,
            None if (1..=count as u64).contains(&window.0) => vec![window.0 as usize - 1],
            None => return Err(DesktopError::Closed),
        };
        Some(self.feed.shot(&monitors)?).filter(|shot| !shot.bounds().is_empty()).ok_or(DesktopError::OffScreen)
    }

    /// The place on a monitor of a point in the window's last capture.
    fn place(&mut self, window: WindowId, at: Point) -> Result<Place> {
        let now = self.shoot(window)?;
        if self.shot.as_ref().is_some_and(|(of, then)| *of == window && !then.is_shaped_like(&now)) {
            return Err(DesktopError::Resized);
        }
        now.place(at).ok_or(DesktopError::OffScreen)
    }

    /// Fails unless input is as sure to reach `window` as can be known.
    fn check_front(&mut self, window: WindowId) -> Result<()> {
        self.check_user()?;
        // A busy game is slow to answer, and a window may open meanwhile; the second answer comes at once.
        self.has_focus(window)?;
        self.check_clear(window, Rect::default())?;
        if self.has_focus(window)? == Some(false) { Err(DesktopError::Unfocused) } else { Ok(()) }
    }

    /// Moves the pointer, and does `then` with no pause in which the user's mouse could move it away.
    fn point(&mut self, place: Place, then: &[Act]) -> Result<()> {
        let from = self.feed.pointer().unwrap_or(place).on_trail();
        self.compositor.waypoint(place).into_iter().chain([place]).for_each(|to| self.trail.sent(from, to.on_trail()));
        self.compositor.act(&[&[Act::Move(place)], then].concat())
    }
}

impl Desktop for Wayland {
    fn capabilities(&self) -> Capabilities {
        self.compositor.capabilities()
    }

    fn windows(&mut self) -> Result<Vec<Window>> {
        let named = self.compositor.toplevels()?.into_iter().rev().map(|toplevel| Window {
            id: WindowId(toplevel.id),
            title: toplevel.title,
            class: toplevel.class,
            process: toplevel.process,
            owner: toplevel.owner.map(WindowId),
            area: Rect::default(),
            minimised: toplevel.is_minimised,
        });
        let mut windows: Vec<Window> = named.collect();
        let mut left = 0;
        for (index, title) in self.compositor.monitors().into_iter().enumerate() {
            let area = self.feed.shot(&[index])?.bounds().shifted(left, 0);
            if area.is_empty() {
                continue;
            }
            left = area.right();
            let (id, class) = (WindowId(index as u64 + 1), "monitor".to_owned());
            windows.push(Window { id, title, class, process: None, owner: None, area, minimised: false });
        }
        Ok(windows)
    }

    fn capture(&mut self, window: WindowId, frame: &mut Image) -> Result<()> {
        let shot = self.shoot(window)?;
        shot.copy(shot.bounds(), frame);
        self.shot = Some((window, shot));
        Ok(())
    }

    fn peek(&mut self, window: WindowId, part: Rect, picture: &mut Image) -> Result<()> {
        self.shoot(window).map(|shot| shot.copy(part, picture))
    }

    fn has_focus(&mut self, window: WindowId) -> Result<Option<bool>> {
        toplevel_id(window).map(|id| Ok(self.compositor.toplevel(id)?.is_active)).transpose()
    }

    fn touch(&mut self, window: WindowId, at: Point) -> Result<()> {
        let place = self.place(window, at)?;
        self.check_clear(window, Rect::default())?;
        self.point(place, &[Act::Press(BTN_TASK), Act::Release(BTN_TASK)])
    }

    fn check_clear(&mut self, _window: WindowId, _part: Rect) -> Result<()> {
        if self.compositor.is_window_coming()? { Err(DesktopError::Unsettled) } else { Ok(()) }
    }

    fn raise(&mut self, window: WindowId) -> Result<()> {
        toplevel_id(window).map_or(Ok(()), |id| self.compositor.activate(id))
    }

    fn click(&mut self, window: WindowId, at: Point, button: Button) -> Result<()> {
        let code = match button {
            Button::Left => BTN_LEFT,
            Button::Middle => BTN_MIDDLE,
            Button::Right => BTN_RIGHT,
        };
        if !self.dwell.is_zero() {
            self.park(window, at)?;
            thread::sleep(self.dwell);
        }
        let place = self.place(window, at)?;
        self.check_front(window)?;
        self.has_clicked = true;
        if self.dwell.is_zero() {
            return self.point(place, &[Act::Press(code), Act::Release(code)]);
        }
        let pressed = self.point(place, &[Act::Press(code)]);
        thread::sleep(self.dwell);
        pressed.and(self.compositor.act(&[Act::Release(code)]))
    }

    fn set_dwell(&mut self, dwell: Duration) {
        self.dwell = dwell;
    }

    fn park(&mut self, window: WindowId, at: Point) -> Result<()> {
        let place = self.place(window, at)?;
        self.check_front(window)?;
        self.point(place, &[])
    }

    fn press(&mut self, window: WindowId, key: Key) -> Result<()> {
        self.check_front(window)?;
        self.compositor.type_key(key)
    }

    fn close(&mut self, window: WindowId) -> Result<()> {
        toplevel_id(window).map_or(Ok(()), |id| self.compositor.close(id))
    }

    fn check_user(&mut self) -> Result<()> {
        let is_moved = self.feed.pointer().is_some_and(|place| self.trail.is_left_for(place.on_trail()));
        if !self.has_clicked {
            self.trail.forgive();
        }
        if is_moved && self.has_clicked { Err(DesktopError::Takeover(Takeover::Mouse)) } else { Ok(()) }
    }

    /// The user's click cannot be seen, but the window that it gives the keyboard to can.
    fn pick(&mut self, timeout: Duration) -> Result<Option<WindowId>> {
        let active = self.compositor.toplevels()?.iter().find(|toplevel| toplevel.is_active).map(|it| it.id);
        if *self.before_pick.get_or_insert(active) != active && active.is_some() {
            self.before_pick = None;
            return Ok(active.map(WindowId));
        }
        thread::sleep(timeout);
        Ok(None)
    }

    fn await_drawing(&mut self, window: WindowId, parts: &[Rect], timeout: Duration) -> bool {
        let Some((_, then)) = self.shot.as_ref().filter(|(of, _)| *of == window) else { return true };
        self.feed.await_shot(then, Instant::now() + timeout, |now| parts.iter().all(|&part| now.differs_in(then, part)))
    }
}
