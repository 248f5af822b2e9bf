/// What a player sees in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tile {
    /// Opened, with the number of mines around it (0 to 8).
    Open(u8),
    /// Not opened and not marked.
    #[default]
    Hidden,
    /// Not opened; the player thinks that it is a mine.
    Flag,
    /// Not opened; the player is unsure.
    Question,
    /// A mine that the game shows.
    Mine,
    /// A flag that the game shows to be wrong.
    WrongFlag,
    /// Covered or outside the picture: it may hold a mine, gives no clue and is never suggested.
    Unseen,
}

impl Tile {
    /// A cell that is known to be safe, but whose number is not known: it gives no clue and is never suggested. A
    /// wrong flag is just that, so the two are one tile.
    pub const SAFE: Self = Self::WrongFlag;

    pub(crate) const SYMBOLS: &'static str = "0-8 H F ? * X ~";

    /// Its character in position text.
    #[inline]
    pub const fn symbol(self) -> char {
        match self {
            Self::Open(number) => b'0'.wrapping_add(number) as char,
            Self::Hidden => 'H',
            Self::Flag => 'F',
            Self::Question => '?',
            Self::Mine => '*',
            Self::WrongFlag => 'X',
            Self::Unseen => '~',
        }
    }

    /// The tile that a character of position text stands for, in either letter case.
    #[inline]
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '0'..='8' => Self::Open(symbol as u8 - b'0'),
            'H' | 'h' => Self::Hidden,
            'F' | 'f' => Self::Flag,
            '?' => Self::Question,
            '*' => Self::Mine,
            'X' | 'x' => Self::WrongFlag,
            '~' => Self::Unseen,
            _ => return None,
        })
    }

    /// The number shown, if it is open.
    #[inline]
    pub const fn number(self) -> Option<u8> {
        if let Self::Open(number) = self { Some(number) } else { None }
    }

    /// Whether the cell is a mine, if the tile settles that. A flag does not.
    #[inline]
    pub const fn is_mine(self) -> Option<bool> {
        match self {
            Self::Open(_) | Self::SAFE => Some(false),
            Self::Mine => Some(true),
            Self::Hidden | Self::Flag | Self::Question | Self::Unseen => None,
        }
    }

    /// Whether it can still be played: hidden, with or without the player's mark.
    #[inline]
    pub const fn is_closed(self) -> bool {
        matches!(self, Self::Hidden | Self::Flag | Self::Question)
    }
}
