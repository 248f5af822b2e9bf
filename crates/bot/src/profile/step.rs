use std::str::FromStr;

use minefinder_desktop::Key;
use minefinder_pixels::Point;
use serde::Deserialize;

/// One thing to do to a window, written `F2`, `click 26,38`, `menu 510`, `face` or `close`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Step {
    Press(Key),
    /// A negative coordinate counts back from the right or bottom edge.
    Click(Point),
    Menu(u16),
    /// Clicks the face above the board.
    Face,
    Close,
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let (verb, rest) = lower.split_once(' ').unwrap_or((&lower, ""));
        let coordinate = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
        match (verb, rest) {
            ("face", "") => Ok(Self::Face),
            ("close", "") => Ok(Self::Close),
            ("menu", _) => {
                rest.trim().parse().map(Self::Menu).map_err(|_| format!("{text:?} is not like \"menu 510\""))
            }
            ("click", _) => (rest.split_once(','))
                .and_then(|(x, y)| Some(Self::Click(Point::new(coordinate(x)?, coordinate(y)?))))
                .ok_or_else(|| format!("{text:?} is not like \"click 26,38\"")),
            _ => (text.parse().map(Self::Press)).map_err(|error| {
                format!("{error}; the other steps are \"click X,Y\", \"menu N\", \"face\" and \"close\"")
            }),
        }
    }
}

impl TryFrom<String> for Step {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
