//! Letters for the cells of some steps, so that nobody counts coordinates.

use std::collections::BTreeMap;

use minefinder_board::Cell;
use minefinder_explain::{Coordinates, Names};

use crate::Step;

/// Without those that a board uses for other things (F, H, M, S, X) or that look like digits.
const LETTERS: &str = "ABCDEGJKLNPQRTUVWYZ";

/// Names for the cells of the steps that are shown together.
///
/// Closed cells get letters in reading order. A number is "the 2", or "the left 1" if two are alike, so the board must
/// highlight [`Lettering::numbers`]; it gets a letter if more are alike. Past the last letter, coordinates serve.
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
        let alike = lettering.numbers.iter().filter(|&(_, &number)| lettering.showing(number).nth(2).is_some());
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

    fn showing(&self, number: u8) -> impl Iterator<Item = Cell> {
        self.numbers.iter().filter(move |&(_, &other)| other == number).map(|(&cell, _)| cell)
    }
}

impl Names for Lettering {
    fn cell(&self, cell: Cell) -> Option<String> {
        Some(self.letter(cell).map_or_else(|| cell.to_string(), String::from))
    }

    fn number(&self, cell: Cell, number: u8) -> String {
        let others: Vec<Cell> = self.showing(number).filter(|&other| other != cell).take(2).collect();
        let place = match (self.letter(cell), &others[..]) {
            (Some(letter), _) => return format!("the {number} at {letter}"),
            (None, []) if self.numbers.contains_key(&cell) => "",
            (None, [other]) if self.numbers.contains_key(&cell) => {
                match other.x.abs_diff(cell.x) > other.y.abs_diff(cell.y) {
                    true => ["right ", "left "][usize::from(cell.x < other.x)],
                    false => ["lower ", "upper "][usize::from(cell.y < other.y)],
                }
            }
            _ => return Coordinates.number(cell, number),
        };
        format!("the {place}{number}")
    }
}
