use std::time::Duration;

use minefinder_board::Level;
use minefinder_desktop::{Input, Key, WindowId};
use minefinder_pixels::Point;
use minefinder_solver::Strength;

use crate::Profile;

/// What to play and how. The default plays the Minesweeper that it finds until it wins.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which window to play.
    pub target: Target,
    /// The level to choose; `None` keeps the game's.
    pub level: Option<Level>,
    /// The mine total, in place of what the game's counter shows.
    pub mines: Option<usize>,
    /// How many games to play; `None` plays until a win.
    pub games: Option<u64>,
    /// How hard to think about a guess.
    pub strength: Strength,
    /// Whether to flag mines, and chord where that saves clicks.
    pub flags: bool,
    /// Whether to finish in the fewest clicks, a move at a time. It needs a profile that says how the game chords.
    pub efficient: bool,
    /// A pause after each click.
    pub delay: Duration,
    /// How to click; `None` tries window messages, where there are any, and then the pointer.
    pub input: Option<Input>,
    /// The key that starts a new game, in place of the profile's way.
    pub restart_key: Option<Key>,
    /// The pixel of the window to click for a new game, in place of the profile's way and of `restart_key`.
    pub restart_at: Option<Point>,
    /// Whether somebody is there to be asked for the button that starts a new game.
    pub may_ask: bool,
    /// Whether to play the game as an unknown one, even if a profile fits its window.
    pub no_profile: bool,
    /// Whether to report [`Event::Looked`](crate::Event::Looked), which costs a copy of the frame, and
    /// [`Event::Judged`](crate::Event::Judged).
    pub report_frames: bool,
    /// The user's own profiles, which come before those built in.
    pub profiles: Vec<Profile>,
}

/// Which window to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A game known by its profile or its name, or else any window that shows a board.
    #[default]
    Any,
    /// A window whose title or class contains this, in either letter case.
    Named(String),
    /// The window of this process, which may still be starting.
    Process(u32),
    /// This window.
    Window(WindowId),
    /// The newest window of this class, which may still be opening. Where the desktop does not list every window, a
    /// board in one that it does not list is taken to be it.
    Class(String),
    /// The window that the user clicks on.
    Pick,
}
