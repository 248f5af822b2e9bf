use std::fmt;

use minefinder_board::{Level, Sides, Tile};

use crate::words::counted;

/// Something that was assumed or left out on the way to an answer. `Display` writes a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// These characters of a typed grid might have meant something else.
    Symbols(Vec<(char, Tile)>),
    /// The picture has this many boards, and the largest was taken.
    LargestOf(usize),
    /// Something lies over this many cells.
    Covered(usize),
    /// The picture cuts the board on these sides.
    Cut(Sides),
    /// The picture does not show whether the board ends on these sides.
    Unframed(Sides),
    /// The total comes from the game's counter, and is not the usual one.
    TotalFromCounter,
    /// The total is the usual one for the size.
    TotalAssumed(Level),
    /// The usual total was tried, and does not fit.
    UsualTotalMisfits(Level),
    /// The total was given, but the board is cut.
    TotalLeftOut,
    /// The total is taken to cover the unseen cells and nothing beyond them.
    TotalEndsWithUnseen,
    /// A grid with no total is taken for a whole board.
    TakenAsWhole,
    /// Another warning of the eye's, in its words.
    Eye(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbols(symbols) => {
                let meaning = |&(symbol, tile): &(char, Tile)| {
                    let symbol = if symbol == ' ' { "a blank".to_owned() } else { format!("{symbol:?}") };
                    let tile = match tile {
                        Tile::Hidden => "a hidden cell".to_owned(),
                        Tile::Open(0) => "a 0".to_owned(),
                        other => crate::words::tile(other),
                    };
                    format!("{symbol} as {tile}")
                };
                write!(f, "Read {}.", symbols.iter().map(meaning).collect::<Vec<_>>().join(" and "))
            }
            Self::LargestOf(boards) => write!(f, "This is the largest of {boards} boards in the picture."),
            Self::Covered(cells) => {
                write!(f, "In the picture, {} covered and shown as ~.", counted(*cells, "cell is", "cells are"))
            }
            Self::Cut(sides) => write!(f, "The picture cuts the board ({sides}): ~ is what lies beyond."),
            Self::Unframed(sides) => {
                write!(f, "The picture does not show whether the board ends at its edge ({sides}).")
            }
            Self::TotalFromCounter => write!(f, "The mine total is read from the game's counter."),
            Self::TotalAssumed(level) => {
                write!(f, "Assuming {} mines on a whole board, as usual for {}.", level.mines(), level.size())
            }
            Self::UsualTotalMisfits(level) => {
                write!(f, "The {} mines usual for {} do not fit these numbers.", level.mines(), level.size())
            }
            Self::TotalLeftOut => {
                write!(f, "The mine total is left out, since any number of mines may lie beyond a cut side.")
            }
            Self::TotalEndsWithUnseen => write!(f, "The total is taken to end with the ~ cells."),
            Self::TakenAsWhole => write!(f, "The grid is taken to be a whole board."),
            Self::Eye(warning) => write!(f, "In the picture, {warning}."),
        }
    }
}
