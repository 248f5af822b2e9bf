use std::fmt;
use std::time::Duration;

use minefinder_board::{Cell, Position, Size};
use minefinder_desktop::Window;
use minefinder_pixels::Image;

use crate::Ruling;

/// Something that the bot saw, decided or did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// It chose a window.
    Found {
        /// The window.
        window: Window,
        /// The name of the profile that fits it, if one does.
        profile: Option<String>,
    },
    /// A game begins, or is taken over, in this position.
    Started(Position),
    /// The board now shows this.
    Seen(Position),
    /// A frame was read otherwise than the one before; see [`Options::report_frames`](crate::Options::report_frames).
    Looked {
        /// The window's pixels.
        frame: Image,
        /// What the eye made of them, or what was in its way.
        reading: Result<Position, String>,
    },
    /// It is about to open these cells.
    Decided {
        /// The cells; one, if it is a guess.
        open: Vec<Cell>,
        /// Every mine that it is sure of.
        mines: Vec<Cell>,
        /// The chance of a mine, if it is a guess.
        risk: Option<f64>,
    },
    /// A turn has been judged; see [`Options::report_frames`](crate::Options::report_frames).
    Judged(Box<Ruling>),
    /// It has learnt which button starts a new game.
    Learnt {
        /// The text of a [`Profile`](crate::Profile) that holds the button, to keep for later runs.
        profile: String,
    },
    /// A sentence for the user, such as why it waits. It may hold a window's title, unescaped.
    Notice(String),
    /// A game is over.
    Finished(GameReport),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every safe cell was opened.
    Won,
    /// A guess opened a mine.
    LostOnGuess,
    /// A cell that seemed certain opened a mine: the board was misread, or the game's numbers are wrong.
    LostOnCertain,
    /// It could not be played to its end.
    Abandoned,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won",
            Self::LostOnGuess => "lost on a guess",
            Self::LostOnCertain => "lost on a certain move",
            Self::Abandoned => "abandoned",
        })
    }
}

/// One finished game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameReport {
    /// How it ended.
    pub outcome: Outcome,
    /// The board's size.
    pub size: Size,
    /// The mine total, if it was known.
    pub mines: Option<usize>,
    /// From the first click to the last.
    pub duration: Duration,
    /// The part of that spent capturing and reading frames.
    pub seeing: Duration,
    /// The part of that spent in the solver.
    pub thinking: Duration,
    /// The clicks that could have lost, which a first click on a new board is not taken to be.
    pub guesses: usize,
    /// Every click.
    pub clicks: usize,
}

impl GameReport {
    /// The board as `WxHxM`, or `WxH` if its mine total is unknown.
    pub fn board(&self) -> String {
        self.mines.map_or_else(|| self.size.to_string(), |mines| format!("{}x{mines}", self.size))
    }
}
