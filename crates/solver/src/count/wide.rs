//! Numbers that neither overflow nor underflow, so that a zero count means impossible and nothing else.

use std::ops::{Add, AddAssign, Mul};

/// 2^256, the unit of a [`Wide`]'s exponent.
const UNIT: f64 = f64::from_bits((1023 + 256) << 52);

/// A non-negative `fraction * UNIT^exponent`, with the fraction zero or within a factor `UNIT` of 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wide {
    fraction: f64,
    exponent: i32,
}

impl Wide {
    pub const ZERO: Self = Self { fraction: 0.0, exponent: 0 };
    pub const ONE: Self = Self { fraction: 1.0, exponent: 0 };

    #[inline]
    pub fn new(value: f64) -> Self {
        Self::scaled(value, 0)
    }

    #[inline]
    fn scaled(mut fraction: f64, mut exponent: i32) -> Self {
        while fraction > UNIT {
            (fraction, exponent) = (fraction / UNIT, exponent + 1);
        }
        while fraction < 1.0 / UNIT && fraction > 0.0 {
            (fraction, exponent) = (fraction * UNIT, exponent - 1);
        }
        Self { fraction, exponent }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.fraction == 0.0
    }

    /// `self / whole`, for a ratio that is not huge. It is zero only if `self` is.
    #[inline]
    pub fn share_of(self, whole: Self) -> f64 {
        const TINY: f64 = 1e-300;
        if self.is_zero() {
            return 0.0;
        }
        let mut share = self.fraction / whole.fraction;
        let exponent = (self.exponent - whole.exponent).clamp(-8, 8);
        for _ in 0..exponent.abs() {
            share *= if exponent > 0 { UNIT } else { 1.0 / UNIT };
        }
        share.max(TINY)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.exponent == other.exponent {
            return Self::scaled(self.fraction + other.fraction, self.exponent);
        }
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let (high, low) = if self.exponent > other.exponent { (self, other) } else { (other, self) };
        match high.exponent - low.exponent {
            1 => Self::scaled(high.fraction + low.fraction / UNIT, high.exponent),
            2 => Self::scaled(high.fraction + low.fraction / UNIT / UNIT, high.exponent),
            _ => high,
        }
    }
}

impl AddAssign for Wide {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::Wide;

    #[test]
    fn ratios_survive_far_beyond_the_range_of_a_float() {
        for factor in [1e-30, 1e30] {
            let power = (0..500).fold(Wide::ONE, |power, _| power * Wide::new(factor));
            assert!((power.share_of(power + power * Wide::new(3.0)) - 0.25).abs() < 1e-12);
        }
        let tiny = (0..500).fold(Wide::ONE, |power, _| power * Wide::new(1e-30));
        assert!(tiny.share_of(Wide::ONE) > 0.0);
        assert_eq!((tiny + Wide::ONE).share_of(Wide::ONE), 1.0);
    }
}
