//! The networks that score a move: one for clicks and one for chords.

use std::sync::LazyLock;

use crate::candidate::Candidate;
use crate::features::{FEATURES, Features};

/// The units of the hidden layer. The first is linear, and the rest are rectified.
pub const HIDDEN: usize = 64;

/// A row of weights for each feature, then the biases, then the output weights.
#[derive(Clone, Debug)]
pub struct Net(pub [[f32; HIDDEN]; FEATURES + 2]);

impl Net {
    /// The hidden layer.
    #[inline(always)]
    pub fn units(&self, features: &Features) -> [f32; HIDDEN] {
        let mut units = self.0[FEATURES];
        for (&feature, weights) in features.iter().zip(&self.0) {
            units.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += feature * weight);
        }
        units[1..].iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        units
    }

    /// The score that those units give. The move with the highest is played.
    #[inline(always)]
    pub fn score(&self, units: &[f32; HIDDEN]) -> f32 {
        let mut lanes = [0.0; 4];
        for (units, weights) in units.chunks_exact(4).zip(self.0[FEATURES + 1].chunks_exact(4)) {
            (0..4).for_each(|lane| lanes[lane] += units[lane] * weights[lane]);
        }
        lanes.iter().sum()
    }
}

/// The network for clicks, and that for chords.
#[derive(Clone, Debug)]
pub struct Policy(pub [Net; 2]);

impl Policy {
    /// The weights that `examples/train_planner` made.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Policy> =
            LazyLock::new(|| Policy::parse(include_str!("../data/policy.txt")).expect("the shipped weights are whole"));
        &SHIPPED
    }

    /// The network that scores a move.
    pub fn net(&self, candidate: Candidate) -> &Net {
        &self.0[usize::from(candidate.is_chord)]
    }

    /// Every weight 0.
    pub fn blank() -> Self {
        Self([const { Net([[0.0; HIDDEN]; FEATURES + 2]) }; 2])
    }

    /// Reads the weights from text, in the order of [`Self::weights`].
    pub fn parse(text: &str) -> Option<Self> {
        let (mut policy, mut words) = (Self::blank(), text.split_ascii_whitespace());
        for weight in policy.weights() {
            *weight = words.next()?.parse().ok()?;
        }
        words.next().is_none().then_some(policy)
    }

    /// Every weight.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|net| net.0.as_flattened_mut())
    }
}
