//! Letters for the cells of some steps, so that nobody counts coordinates.

use std::collections::BTreeMap;

use minefinder_board::Cell;
use minefinder_explain::{Coordinates, Names};

use crate::Step;

/// Without those that a board uses for other things (F, H, M, S, X) or that look like digits.
const LETTERS: &str = "ABCDEGJKLNPQRTUVWYZ";

/// Names for the cells of the steps that are shown together.
///
/// Closed cells get letters in reading order. A number is "the 2", or "the left 1" if two, or three in a line, are alike,
/// so the board must highlight [`Lettering::numbers`]; others get letters too. Past the last letter, coordinates serve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lettering {
    letters: BTreeMap<Cell, char>,
    numbers: BTreeMap<Cell, u8>,
}

impl Lettering {
    /// Names for every cell that these steps name.
    pub fn of<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let (mut cells, mut lettering) = (Vec::new(), Self::default());
        for step in steps {
            cells.extend(step.named_cells());
            lettering.numbers.extend(step.named_numbers());
        }
        cells.sort_unstable();
        cells.dedup();
        let alike = lettering.numbers.iter().filter(|&(&cell, &number)| lettering.place(cell, number).is_none());
        cells.extend(alike.map(|(&cell, _)| cell));
        lettering.letters = cells.into_iter().zip(LETTERS.chars()).collect();
        lettering
    }

    /// The letter to draw on `cell`.
    pub fn letter(&self, cell: Cell) -> Option<char> {
        self.letters.get(&cell).copied()
    }

    /// Each lettered cell, in reading order.
    pub fn letters(&self) -> impl Iterator<Item = (Cell, char)> {
        self.letters.iter().map(|(&cell, &letter)| (cell, letter))
    }

    /// The numbers that are named, in reading order.
    pub fn numbers(&self) -> impl Iterator<Item = Cell> {
        self.numbers.keys().copied()
    }

    /// The word that tells a number from those that are alike, if one does.
    fn place(&self, cell: Cell, number: u8) -> Option<&'static str> {
        let alike = self.numbers.iter().filter(|&(_, &other)| other == number);
        let mut alike: Vec<Cell> = alike.map(|(&cell, _)| cell).take(4).collect();
        let (&first, &last) = alike.first().zip(alike.last())?;
        let is_across = first.x.abs_diff(last.x) > first.y.abs_diff(last.y);
        alike.sort_by_key(|cell| if is_across { cell.x } else { cell.y });
        let is_line = alike.iter().all(|cell| if is_across { cell.y == first.y } else { cell.x == first.x });
        let [start, end] = if is_across { ["left ", "right "] } else { ["upper ", "lower "] };
        let words: &[&str] = match alike.len() {
            1 => &[""],
            2 => &[start, end],
            3 if is_line => &[start, "middle ", end],
            _ => return None,
        };
        Some(words[alike.iter().position(|&other| other == cell)?])
    }
}

impl Names for Lettering {
    fn cell(&self, cell: Cell) -> Option<String> {
        Some(self.letter(cell).map_or_else(|| cell.to_string(), String::from))
    }

    fn number(&self, cell: Cell, number: u8) -> String {
        match (self.letter(cell), self.place(cell, number)) {
            (Some(letter), _) => format!("the {number} at {letter}"),
            (None, Some(place)) => format!("the {place}{number}"),
            (None, None) => Coordinates.number(cell, number),
        }
    }
}
