use minefinder_board::Level;
use serde::{Deserialize, Serialize};

use crate::Format;

/// What the player has chosen inside the game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether flagging a flag makes it a question mark.
    pub question_marks: bool,
    /// The last level chosen.
    pub level: Option<Level>,
    /// Whether it was a no-guess one.
    pub no_guess: bool,
}

impl Format for Settings {
    const VERSION: u32 = 1;
}

impl Settings {
    /// The name that they are stored under.
    pub const FILE: &str = "settings.json";
}
