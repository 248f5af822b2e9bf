//! All that the judge is told: one turn, and what the window showed after it.

use std::time::Duration;

use minefinder_board::{Position, Tile};
use serde::{Deserialize, Serialize};

use super::turn::Turn;
use crate::profile::Meaning;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    pub turn: Turn,
    /// The oldest first. Each differs from the one before.
    pub sights: Vec<Sight>,
}

/// What the window showed for a while.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sight {
    /// When it was first and last seen, in milliseconds after the turn's last click.
    pub span: [u64; 2],
    pub cover: Cover,
    #[serde(with = "optional_text")]
    pub board: Option<Position>,
    /// The face button no longer looks as it did when the game began.
    #[serde(default)]
    pub new_face: bool,
    /// The window looks as it did when an earlier game ended so.
    #[serde(default)]
    pub resembles: Option<Meaning>,
}

/// What lay over the board, apart from what the eye itself found there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cover {
    Nothing,
    /// Something that is not the game's doing: another window, or the redrawing after one.
    Foreign,
    /// The game has dimmed its window.
    Veil,
    /// A dialog of the game's.
    Dialog,
    /// A dialog whose meaning the profile gives.
    Says(Meaning),
    /// A browser's `alert` or `confirm`. It stops the page, which may not have drawn the last click.
    Prompt,
    /// A menu that our right click opened.
    Menu,
    /// The window has another title, and nothing of the game is left in it.
    OtherPage,
}

impl Cover {
    /// Whether it waits for an answer, after which more may show.
    pub fn is_question(self) -> bool {
        matches!(self, Self::Dialog | Self::Prompt)
    }
}

impl Sight {
    pub fn lasted(&self) -> Duration {
        self.since(self)
    }

    /// The time from the start of `earlier` to the end of this.
    pub fn since(&self, earlier: &Self) -> Duration {
        Duration::from_millis(self.span[1].saturating_sub(earlier.span[0]))
    }
}

impl Case {
    pub fn new(turn: Turn) -> Self {
        Self { turn, sights: Vec::new() }
    }

    /// Adds what was seen at `time` after the last click.
    pub fn note(&mut self, time: Duration, cover: Cover, board: Option<&Position>, new_face: bool) {
        let time = time.as_millis() as u64;
        let is_same = |last: &Sight| {
            (last.cover, last.new_face) == (cover, new_face)
                && last.board.as_ref().map(Position::tiles) == board.map(Position::tiles)
        };
        match self.sights.last_mut() {
            Some(last) if is_same(last) => last.span[1] = time,
            _ => self.sights.push(Sight { span: [time; 2], cover, board: board.cloned(), new_face, resembles: None }),
        }
    }

    pub fn has_seen(&self, cover: Cover) -> bool {
        self.sights.iter().any(|sight| sight.cover == cover)
    }

    /// Whether a number has turned into another tile, which no game does: one of the two was half drawn.
    pub fn has_flickered(&self) -> bool {
        let boards = || self.sights.iter().filter_map(|sight| sight.board.as_ref());
        let has_turned = |(was, is): (&Tile, &Tile)| was.number().is_some() && is != was && *is != Tile::Unseen;
        let mut pairs = [&self.turn.before].into_iter().chain(boards()).zip(boards());
        pairs.any(|(was, is)| was.size() == is.size() && was.tiles().iter().zip(is.tiles()).any(has_turned))
    }
}

/// A position as position text.
pub(super) mod text {
    use minefinder_board::Position;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(position)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

mod optional_text {
    use minefinder_board::Position;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(position: &Option<Position>, serializer: S) -> Result<S::Ok, S::Error> {
        position.as_ref().map(Position::to_string).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Position>, D::Error> {
        Option::<String>::deserialize(deserializer)?.map(|text| text.parse().map_err(D::Error::custom)).transpose()
    }
}
