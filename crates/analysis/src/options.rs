use std::str::FromStr;

use minefinder_board::{Cell, Sides, Tile};
use minefinder_solver::Strength;

/// What the user says about a subject. Cells are counted as in the answer, that is, after `cut`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The mine total.
    pub mines: Total,
    /// Whether to take every flag for a mine.
    pub trust_flags: bool,
    /// The sides on which the board goes on out of sight, in place of those that the subject shows.
    pub cut: Option<Sides>,
    /// Corrections. The rest of a picture is read again in their light.
    pub set: Vec<(Cell, Tile)>,
    /// The mine that lost the game, if the subject does not show which.
    pub exploded: Option<Cell>,
    /// How hard to think about a guess.
    pub strength: Strength,
}

/// Where the mine total comes from. As text it is a number or `unknown`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Total {
    /// From the subject, or else as is usual for a whole board of its size.
    #[default]
    AsShown,
    /// It is this, flagged mines included.
    Given(usize),
    /// It is not to be used.
    Unknown,
}

impl FromStr for Total {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(mines) => Ok(Self::Given(mines)),
            Err(_) if text.eq_ignore_ascii_case("unknown") => Ok(Self::Unknown),
            Err(_) => Err("give a whole number, or \"unknown\""),
        }
    }
}
