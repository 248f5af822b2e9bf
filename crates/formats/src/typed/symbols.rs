//! What each character may stand for.

use minefinder_board::Tile;

use super::BLANK;
use crate::Options;

pub(super) const ZERO: Tile = Tile::Open(0);
pub(super) const EXPLOSION: char = '💥';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Sure(Tile),
    /// This, or else a hidden cell.
    OrHidden(Tile),
}

pub(super) struct Symbols<'a> {
    options: &'a Options,
    /// A size line marks text that a program wrote, in which no letter is in doubt.
    has_header: bool,
}

impl<'a> Symbols<'a> {
    pub fn new(options: &'a Options, has_header: bool) -> Self {
        Self { options, has_header }
    }

    pub fn meaning(&self, symbol: char) -> Option<Meaning> {
        let among = |symbols: &str| symbols.chars().any(|other| other.eq_ignore_ascii_case(&symbol));
        Some(match symbol {
            _ if among(&self.options.hidden) => Meaning::Sure(Tile::Hidden),
            _ if among(&self.options.zero) => Meaning::Sure(ZERO),
            // Hill's `m` and `I` hide a mine, which the player cannot see.
            '#' | 'm' | 'I' | 'i' | '❓' | '❔' => Meaning::Sure(Tile::Hidden),
            'M' | '!' | '⚑' | '⚐' | '🚩' | '🏳' | '🏴' | '🏁' | '⛳' => Meaning::Sure(Tile::Flag),
            'O' | 'o' if self.has_header => Meaning::Sure(Tile::Flag),
            '💣' | EXPLOSION => Meaning::Sure(Tile::Mine),
            '❌' => Meaning::OrHidden(Tile::WrongFlag),
            'X' | 'x' if !self.has_header => Meaning::OrHidden(Tile::WrongFlag),
            BLANK | '.' | '-' | '_' | 'O' | 'o' | '·' | '•' => Meaning::OrHidden(ZERO),
            _ if is_shape(symbol) => Meaning::OrHidden(ZERO),
            _ => Meaning::Sure(Tile::from_symbol(symbol)?),
        })
    }

    pub fn is(&self, symbol: char, tile: Tile) -> bool {
        self.meaning(symbol) == Some(Meaning::Sure(tile))
    }

    /// Whether it stands for a hidden cell, or might.
    pub fn may_hide(&self, symbol: char) -> bool {
        let hides = |meaning| matches!(meaning, Meaning::Sure(Tile::Hidden | Tile::Question) | Meaning::OrHidden(_));
        symbol != BLANK && self.meaning(symbol).is_some_and(hides)
    }
}

/// Squares and discs of any shade or colour, which each game gives its own meaning.
fn is_shape(symbol: char) -> bool {
    matches!(symbol, '░'..='▓' | '█' | '■'..='▫' | '○' | '●' | '◻'..='◾' | '☐' | '⏹' | '⚪' | '⚫' | '⬛' | '⬜')
        || matches!(symbol, '🔲'..='🔵' | '🟠'..='🟫')
}

/// Whether it is a hidden cell wherever the rules allow that.
pub(super) fn is_usually_hidden(symbol: char) -> bool {
    "■█▓▒⬛🟦🟩🔲🔳".contains(symbol)
}

/// Whether a 0 can lie beside this cell. A game opens everything around a 0.
pub(super) fn can_touch_zero(symbol: char) -> bool {
    symbol == BLANK || symbol.is_ascii_digit()
}
