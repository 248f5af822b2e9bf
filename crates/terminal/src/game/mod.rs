//! The game.
//!
//! Input becomes a command, commands change the `App`, and the view only draws it.

mod app;
mod assistant;
mod assisted;
mod chooser;
mod command;
mod dialog;
#[cfg(feature = "fuzzing")]
mod fuzz;
mod lifecycle;
mod mouse;
#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use minefinder_board::{Cell, Layout, Level, Rules};
use minefinder_store::Store;

use self::app::App;
#[cfg(feature = "fuzzing")]
pub use self::fuzz::fuzz_stored;
use crate::{TerminalError, Theme, screen};

/// Which game to play. An unfinished game is resumed if it fits all that is asked for here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The level. Without it a new game is of the level last chosen in the game, or beginner.
    pub level: Option<Level>,
    /// What the first click is promised.
    pub rules: Option<Rules>,
    /// Whether boards must be solvable by logic alone.
    pub no_guess: bool,
    /// The first board's seed. Each further board takes the next one.
    pub seed: Option<u64>,
    /// A board to play in place of a dealt one, and the cell that is open at its start.
    pub board: Option<(Layout, Option<Cell>)>,
    /// Starts a new game even if there is one to resume.
    pub fresh: bool,
}

/// Plays until the player quits, then passes `tell` a line on how the game stands and any trouble with its files.
///
/// Records, settings and unfinished games are kept in `MINEFINDER_DATA_DIR`, or else in `minefinder` in the platform's
/// data folder.
pub fn play(options: Options, theme: Theme, tell: impl FnMut(String)) -> Result<(), TerminalError> {
    if !screen::can_draw() {
        return Err(TerminalError::NotATerminal);
    }
    let mut app = App::new(options, theme, Store::of_user(), Instant::now());
    let outcome = screen::run(&mut app);
    app.close(Instant::now()).into_iter().for_each(tell);
    outcome
}
