//! One step of an argument, in the coordinates that the player sees.

use std::fmt;

use minefinder_board::{Cell, Position, Tile};
use minefinder_explain::{Coordinates, Names, Pattern, Proof, ProofKind, Sentence, proofs};

use crate::basis::View;
use crate::margin::Margin;

/// One step of an argument. `Display` writes its sentence with coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it has to look at.
    pub kind: ProofKind,
    /// The name that players know it by.
    pub pattern: Option<Pattern>,
    /// The closed cells that it proves safe.
    pub safe: Vec<Cell>,
    /// The closed cells that it proves mined.
    pub mined: Vec<Cell>,
    /// The numbers that it reads.
    pub clues: Vec<Cell>,
    /// The places in [`Findings::steps`](crate::Findings::steps) of the steps that it builds on.
    pub after: Vec<usize>,
    /// Whether all that it proves is that some flags are right.
    pub only_confirms_flags: bool,
    sentence: Sentence,
    margin: Margin,
}

impl Step {
    pub(crate) fn all(view: &View, shown: &Position) -> Vec<Self> {
        let margin = view.margin;
        let step = |Proof { kind, pattern, safe, mined, clues, after, sentence, .. }| {
            let [safe, mined, clues] = [safe, mined, clues].map(|cells| margin.all_inward(&cells));
            let only_confirms_flags =
                safe.is_empty() && !mined.is_empty() && mined.iter().all(|&c| shown[c] == Tile::Flag);
            Self { kind, pattern, safe, mined, clues, after, only_confirms_flags, sentence, margin }
        };
        proofs(&view.position).into_iter().map(step).collect()
    }

    /// What it proves and why, after the name of its pattern if it has one.
    pub fn told(&self, names: &dyn Names) -> String {
        self.title().map(|title| title + ". ").unwrap_or_default() + &self.sentence(names)
    }

    /// `1-2-1 pattern`, `Reduced 1-1 pattern` or `Mine counting`.
    pub fn title(&self) -> Option<String> {
        let mut title = self.pattern.as_ref()?.to_string();
        title[..1].make_ascii_uppercase();
        Some(if self.kind == ProofKind::MineCount { title } else { title + " pattern" })
    }

    /// What it proves and why.
    pub fn sentence(&self, names: &dyn Names) -> String {
        self.sentence.with(&Inward(self.margin, names))
    }

    /// The closed cells and known mines that its sentence names. One may come twice.
    pub fn named_cells(&self) -> impl Iterator<Item = Cell> {
        self.sentence.cells().filter_map(|cell| self.margin.inward(cell))
    }

    /// The numbers that its sentence names, each with its place. One may come twice.
    pub fn named_numbers(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.sentence.numbers().filter_map(|(cell, number)| Some((self.margin.inward(cell)?, number)))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(&Coordinates))
    }
}

/// Names the cells of an outer board as those of the inner.
pub(crate) struct Inward<'a>(pub Margin, pub &'a dyn Names);

impl Names for Inward<'_> {
    fn cell(&self, cell: Cell) -> Option<String> {
        self.1.cell(self.0.inward(cell)?)
    }

    fn number(&self, cell: Cell, number: u8) -> String {
        self.1.number(self.0.inward(cell).unwrap_or(cell), number)
    }
}
