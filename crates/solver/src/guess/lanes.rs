//! A value for each number that a cell might show, worked on all at once.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Sub};

pub(crate) const LANES: usize = 8;

/// Lane `v` stands for `v` mines among a cell's undecided neighbours. Eight of eight is too rare to be worth a lane.
///
/// Lanes never mix except in a fixed order, so vector instructions of any width give the same bits.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self::all(0.0);
    pub const ONE: Self = Self::all(1.0);

    #[inline(always)]
    pub const fn all(value: f32) -> Self {
        Self([value; LANES])
    }

    /// `value` in lane 0 only.
    #[inline(always)]
    pub const fn first(value: f32) -> Self {
        Self([value, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self(from_fn(|lane| change(self.0[lane])))
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    /// 1 where the value is under `limit`, and 0 elsewhere.
    #[inline(always)]
    pub fn under(self, limit: f32) -> Self {
        self.map(|value| if value < limit { 1.0 } else { 0.0 })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// Every value moved up one lane: one more mine beside the cell.
    #[inline(always)]
    pub fn raised(self) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        Self([0.0, a, b, c, d, e, f, g])
    }

    /// The product of two polynomials, of which `self` has nothing above lane `degree`.
    #[inline(always)]
    pub fn convolve(&self, degree: usize, other: Self) -> Self {
        let degree = degree.min(LANES - 1);
        self.0[..degree].iter().rev().fold(other * self.0[degree], |sum, &factor| sum.raised() + other * factor)
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
