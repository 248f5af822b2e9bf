//! The network that gives a position's chance of winning.
//!
//! One layer looks at each frontier cell alone. Its sums and peaks over the cells go, with a few figures of the whole
//! board, through two more.

use super::portrait::{BOARD_FEATURES, FRONTIER_FEATURES};
use crate::guess::lanes::Lanes;

/// The widths of the layers.
pub const NARROW: usize = 32;
/// The width of the layer that joins the cells.
pub const WIDE: usize = 64;
/// What that layer is given: the sums and the peaks of each kind of cell, then the board's features.
pub const JOINED: usize = 4 * NARROW + BOARD_FEATURES;
/// Keeps a sum over the cells near 1.
pub const SUM_SCALE: f32 = 0.125;

/// A layer of `OUT` rectified units.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Layer<const IN: usize, const OUT: usize> {
    /// A bias for each unit.
    pub biases: [f32; OUT],
    /// A row for each input.
    pub rows: [[f32; OUT]; IN],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const BLANK: Self = Self { biases: [0.0; OUT], rows: [[0.0; OUT]; IN] };

    /// The units' values.
    #[inline(always)]
    pub fn apply(&self, input: impl Fn(usize) -> f32) -> [f32; OUT] {
        let mut sums = self.biases;
        for (index, row) in self.rows.iter().enumerate() {
            let input = input(index);
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
        sums
    }
}

/// The weights.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueNet {
    /// For uncertain cells, and for safe ones that are still closed.
    pub cells: [Layer<FRONTIER_FEATURES, NARROW>; 2],
    /// Joins the cells and the board.
    pub join: Layer<JOINED, WIDE>,
    /// The last hidden layer.
    pub last: Layer<WIDE, NARROW>,
    /// Turns that into log odds.
    pub output: [f32; NARROW],
}

impl ValueNet {
    /// A network that gives every position an even chance.
    pub const BLANK: Self =
        Self { cells: [Layer::BLANK; 2], join: Layer::BLANK, last: Layer::BLANK, output: [0.0; NARROW] };

    /// Every weight, in the order of the model's file.
    pub fn parts_mut(&mut self) -> [&mut [f32]; 9] {
        let Self { cells: [uncertain, safe], join, last, output } = self;
        [
            &mut uncertain.biases,
            uncertain.rows.as_flattened_mut(),
            &mut safe.biases,
            safe.rows.as_flattened_mut(),
            &mut join.biases,
            join.rows.as_flattened_mut(),
            &mut last.biases,
            last.rows.as_flattened_mut(),
            output,
        ]
    }

    /// The input of the joining layer before any cell is added.
    #[inline(always)]
    pub fn start(board: [f32; BOARD_FEATURES]) -> [f32; JOINED] {
        let mut joined = [0.0; JOINED];
        joined[4 * NARROW..].copy_from_slice(&board);
        joined
    }

    /// Adds the `units` of one cell of a `kind`.
    #[inline(always)]
    pub fn pool(joined: &mut [f32; JOINED], kind: usize, units: &[f32; NARROW]) {
        let (sums, peaks) = joined[2 * NARROW * kind..][..2 * NARROW].split_at_mut(NARROW);
        sums.iter_mut().zip(units).for_each(|(sum, unit)| *sum += unit * SUM_SCALE);
        // No unit is negative, so their bits order as they do. Comparing floats compiles to a slow masked store.
        peaks.iter_mut().zip(units).for_each(|(peak, unit)| *peak = f32::from_bits(peak.to_bits().max(unit.to_bits())));
    }

    /// The chance of winning, from the units of the last hidden layer.
    #[inline(always)]
    pub fn chance(&self, last: &[f32; NARROW]) -> f32 {
        // Seeing this sum, the compiler would split the layer before it into narrow vectors.
        let pairs = std::hint::black_box(last).as_chunks().0.iter().zip(self.output.as_chunks().0);
        let log_odds = pairs.fold(Lanes::ZERO, |sum, (units, weights)| sum + Lanes(*units) * Lanes(*weights)).sum();
        // (1 + x / 64)^64 stands in for the exponential, whose last bits differ from system to system.
        let odds = (0..6).fold(1.0 + log_odds.clamp(-30.0, 30.0) / 64.0, |power, _| power * power);
        odds / (1.0 + odds)
    }
}
