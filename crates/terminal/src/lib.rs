//! MineFinder's terminal screens: the [`game`], the replay [`viewer`], the bot's control [`panel`] and the [`menu`].
//!
//! Each takes over the terminal while it runs and gives it back on every way out, signals and panics included.
//! This crate serves the `minefinder` program alone: nothing in it is a stable interface.

mod board_view;
pub mod game;
pub mod menu;
pub mod panel;
mod screen;
mod signals;
mod task;
#[cfg(test)]
mod testing;
mod theme;
pub mod viewer;
mod widgets;

pub use screen::is_interactive;
pub use theme::Theme;

/// Why a screen ended other than by the user's leaving it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TerminalError {
    #[error("this needs a terminal")]
    NotATerminal,
    #[error("interrupted")]
    Interrupted,
    #[error("the terminal failed")]
    Io(#[from] std::io::Error),
}
