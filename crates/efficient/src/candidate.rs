//! The certain moves of a position.

use minefinder_board::{Cell, Move, Position, Tile};

use crate::Step;
use crate::forecast::{Forecast, Kind};

/// A click on a safe cell, or a chord with the flags that it lacks.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The cell to open, or the number to chord.
    pub cell: Cell,
    /// Which of the two.
    pub is_chord: bool,
    pub(crate) at: usize,
    /// The cells that it opens, a bit for each of the 3x3.
    pub(crate) opens: u16,
    /// Likewise, the mines to flag first.
    pub(crate) flags: u16,
}

const MIDDLE: u16 = 1 << 4;

impl Forecast {
    /// Every click on a safe cell, and every safe chord that opens at least as many cells as it needs flags.
    pub fn candidates<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Candidate> + 'a {
        (0..self.kind.len()).filter_map(move |at| match self.kind[at] {
            Kind::Safe => Some(Candidate { cell: self.cell(at), is_chord: false, at, opens: MIDDLE, flags: 0 }),
            Kind::Open if self.unknowns[at] == 0.0 && self.safes[at] > 0.0 => self.chord(position, at),
            _ => None,
        })
    }

    fn chord(&self, position: &Position, at: usize) -> Option<Candidate> {
        let kinds = self.around(at).map(|near| self.kind[near]);
        let mask = |wanted| (0..9).fold(0u16, |mask, bit| mask | u16::from(kinds[bit] == wanted) << bit);
        let (opens, flags) = (mask(Kind::Safe), mask(Kind::Mine));
        if opens.count_ones() < flags.count_ones() {
            return None;
        }
        let cell = self.cell(at);
        // A wrong flag would spoil the count.
        let is_clean = self.cells(at, opens).all(|safe| position[safe] != Tile::Flag);
        is_clean.then_some(Candidate { cell, is_chord: true, at, opens, flags })
    }

    fn cells(&self, at: usize, mask: u16) -> impl Iterator<Item = Cell> {
        let around = self.around(at);
        bits(mask).map(move |bit| self.cell(around[bit]))
    }

    /// A candidate as clicks.
    pub fn step(&self, position: &Position, candidate: Candidate) -> Step {
        let flags = self.cells(candidate.at, candidate.flags).map(Move::Flag);
        let clicks = match candidate.is_chord {
            true => flags.chain([Move::Chord(candidate.cell)]).collect(),
            false => opening(position, candidate.cell),
        };
        Step { clicks, opens: self.cells(candidate.at, candidate.opens).collect() }
    }
}

/// The clicks that open `cell`, which may bear a flag.
pub fn opening(position: &Position, cell: Cell) -> Vec<Move> {
    (position[cell] == Tile::Flag).then_some(Move::Unmark(cell)).into_iter().chain([Move::Open(cell)]).collect()
}

pub(crate) fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
