//! A set of the cells of an endgame, by their places in its list.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// A bit for each of up to `64 * WORDS` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn with(mut self, cell: usize) -> Self {
        self.0[cell / 64 % WORDS] |= 1 << (cell % 64);
        self
    }

    /// Adds those of the eight cells from `8 * index` on that are in `byte`.
    #[inline]
    pub fn add_byte(&mut self, index: usize, byte: u8) {
        self.0[index / 8 % WORDS] |= u64::from(byte) << (index % 8 * 8);
    }

    /// The sixteen cells from `16 * index` on.
    #[inline]
    pub fn sixteen(self, index: usize) -> u16 {
        (self.0[index / 4 % WORDS] >> (index % 4 * 16)) as u16
    }

    #[inline]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Takes out the lowest cell.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let cell = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl From<u64> for CellSet<1> {
    #[inline]
    fn from(bits: u64) -> Self {
        Self([bits])
    }
}

impl<const WORDS: usize> FromIterator<usize> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}
