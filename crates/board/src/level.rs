use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::dimensions;
use crate::{BoardError, Cell, Size};

/// A board's size and mine total, with room for at least one safe cell. Written `WxHxM`, in JSON too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Level {
    size: Size,
    mines: usize,
}

impl Level {
    /// 9x9 with 10 mines.
    pub const BEGINNER: Self = Self { size: Size { width: 9, height: 9 }, mines: 10 };
    /// 16x16 with 40 mines.
    pub const INTERMEDIATE: Self = Self { size: Size { width: 16, height: 16 }, mines: 40 };
    /// 30x16 with 99 mines.
    pub const EXPERT: Self = Self { size: Size { width: 30, height: 16 }, mines: 99 };
    /// The levels that have a name, easiest first.
    pub const NAMED: [(&'static str, Self); 3] =
        [("beginner", Self::BEGINNER), ("intermediate", Self::INTERMEDIATE), ("expert", Self::EXPERT)];

    /// Checks that the mines leave a cell for the first click.
    pub fn new(size: Size, mines: usize) -> Result<Self, BoardError> {
        let most = size.area() - 1;
        if mines > most { Err(BoardError::TooManyMines { size, mines, most }) } else { Ok(Self { size, mines }) }
    }

    /// The level that a board of this size usually is: a named one, the older 8x8 beginner, or expert on its side.
    pub fn usual_for(size: Size) -> Option<Self> {
        let mines = match (size.width(), size.height()) {
            (8, 8) | (9, 9) => 10,
            (16, 16) => 40,
            (30, 16) | (16, 30) => 99,
            _ => return None,
        };
        Some(Self { size, mines })
    }

    /// As [`Level::usual_for`], and Google's medium and hard, whose pictures often lack the counter.
    pub fn usual_on_screen(size: Size) -> Option<Self> {
        match (size.width(), size.height()) {
            (18, 14) => Some(Self { size, mines: 40 }),
            (24, 20) => Some(Self { size, mines: 99 }),
            _ => Self::usual_for(size),
        }
    }

    /// The board's size.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The mine total.
    #[inline]
    pub const fn mines(self) -> usize {
        self.mines
    }

    /// Whether the mines leave room for a first click on `first` to open an area, as modern rules promise.
    pub fn has_room_to_open(self, first: Cell) -> bool {
        self.mines + self.size.neighbours(first).count() < self.size.area()
    }

    /// `beginner`, `intermediate` or `expert`, if it is one of them.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, level)| *level == self).map(|(name, _)| *name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.size, self.mines)
    }
}

impl FromStr for Level {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some((_, level)) = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(*level);
        }
        match dimensions(text) {
            Some((width, height, Some(mines))) => Self::new(Size::new(width, height)?, mines),
            _ => Err(BoardError::Level(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Level {
    type Error = BoardError;

    fn try_from(text: String) -> Result<Self, BoardError> {
        text.parse()
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.to_string()
    }
}

/// What the first click is promised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// It is safe.
    #[default]
    Classic,
    /// It opens an area, unless the mines are too many to leave one; it is then merely safe.
    Modern,
}

impl Rules {
    /// What to tell whoever asked for these rules, if `level` is too dense for them with a first click on `first`.
    pub fn warning(self, level: Level, first: Cell) -> Option<String> {
        let most = level.size.area() - level.size.neighbours(first).count() - 1;
        (self == Self::Modern && !level.has_room_to_open(first)).then(|| {
            format!(
                "{level} is too dense for modern rules: an opening at {first} leaves room for {most} mines, so the \
                 first click is merely safe."
            )
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
        })
    }
}

impl FromStr for Rules {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        [Self::Classic, Self::Modern]
            .into_iter()
            .find(|rules| rules.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| BoardError::Rules(text.to_owned()))
    }
}
