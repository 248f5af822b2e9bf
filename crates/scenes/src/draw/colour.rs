//! Colours, and the kinds of them that games use.

use crate::dice::Dice;

/// Red, green and blue from 0 to 255.
#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([255.0; 3]);

    pub fn of(colour: u32) -> Self {
        Self(minefinder_pixels::channels(colour).map(f32::from))
    }

    pub fn any(dice: &mut Dice) -> Self {
        Self([(); 3].map(|()| dice.range(0.0, 255.0)))
    }

    pub fn grey(dice: &mut Dice, low: f32, high: f32) -> Self {
        Self([dice.range(low, high).min(255.0); 3])
    }

    /// One of an old palette's pure colours.
    pub fn pure(dice: &mut Dice) -> Self {
        let level = *dice.pick(&[128.0, 200.0, 255.0, 255.0]);
        Self([(); 3].map(|()| if dice.chance(0.5) { level } else { 0.0 }))
    }

    pub fn red(dice: &mut Dice) -> Self {
        let rest = dice.range(0.0, 70.0) * dice.range(0.0, 1.0);
        Self([dice.range(170.0, 290.0).min(255.0), rest + dice.range(0.0, 12.0), rest])
    }

    /// A colour for a cell or a panel.
    pub fn ground(dice: &mut Dice) -> Self {
        match dice.below(20) {
            0..5 => Self::grey(dice, 150.0, 240.0),
            5 => Self::WHITE,
            6 => Self::BLACK,
            7..9 => Self::grey(dice, 20.0, 150.0),
            9..13 => Self::any(dice).mix(Self::WHITE, dice.range(0.4, 0.9)),
            13..15 => Self::any(dice).mix(Self::BLACK, dice.range(0.4, 0.85)),
            15 => Self::pure(dice),
            _ => Self::any(dice),
        }
    }

    /// A colour that can be read on this one, now and then only just.
    pub fn ink(self, dice: &mut Dice) -> Self {
        let faint = dice.chance(0.08);
        loop {
            let ink = match dice.below(10) {
                0..2 => Self::grey(dice, 0.0, 70.0),
                2 => Self::grey(dice, 215.0, 255.0),
                3 => Self::grey(dice, 0.0, 255.0),
                4..7 => Self::pure(dice),
                _ => Self::any(dice),
            };
            let (distance, lightness) = (self.distance(ink), (self.luma() - ink.luma()).abs());
            if faint && distance > 30.0 {
                return self.mix(ink, (dice.range(28.0, 70.0) / distance).min(1.0));
            }
            if distance > 70.0 && (lightness > 35.0 || dice.chance(0.25)) {
                return ink;
            }
        }
    }

    /// This colour if it shows on `ground`, or else one that does.
    pub fn on(self, ground: Self, dice: &mut Dice) -> Self {
        if self.distance(ground) > 55.0 { self } else { ground.ink(dice) }
    }

    /// Black or white, whichever is further.
    pub fn opposite(self) -> Self {
        if self.luma() > 120.0 { Self::BLACK } else { Self::WHITE }
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    /// Lighter, or for a negative `amount` darker.
    pub fn shade(self, amount: f32) -> Self {
        self.mix(if amount > 0.0 { Self::WHITE } else { Self::BLACK }, amount.abs())
    }

    /// Lighter or darker by `amount`, whichever there is room for.
    pub fn apart(self, amount: f32, dice: &mut Dice) -> Self {
        self.shade(if self.luma() < dice.range(60.0, 215.0) { amount } else { -amount })
    }

    pub fn luma(self) -> f32 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    pub fn is_red(self) -> bool {
        self.0[0] - self.0[1].max(self.0[2]) > 115.0 && self.0[1] < 100.0
    }

    pub fn distance(self, other: Self) -> f32 {
        (0..3).map(|i| (self.0[i] - other.0[i]).abs()).fold(0.0, f32::max)
    }
}
