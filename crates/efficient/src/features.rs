//! What the network is told of a move: what it opens and costs, and what it does to every chord within reach.

use crate::candidate::{Candidate, bits};
use crate::forecast::{Forecast, Kind, larger, overlaps, spread};

/// The numbers that describe a move.
pub const FEATURES: usize = OWN + SITES * PER_SITE;
const OWN: usize = 26;
const PER_SITE: usize = 6;
const SITES: usize = 5;

/// A move as the network sees it. The first number is the 3BV that it is expected to open, less its clicks.
pub type Features = [f32; FEATURES];

/// Where a later chord may be made.
#[derive(Clone, Copy)]
enum Site {
    /// A number whose mines are all known.
    Ready,
    /// Any other number.
    Waiting,
    /// A cell that this move opens.
    Opened,
    /// Any other safe cell.
    Safe,
    /// An uncertain cell.
    Unknown,
}

/// The clicks that a chord is expected to save, given that it is made only if it pays.
#[inline]
fn saving(gain: f32, spread: f32) -> f32 {
    0.5 * (gain + (gain * gain + spread).sqrt())
}

impl Forecast {
    /// Describes a move.
    pub fn features(&self, candidate: Candidate) -> Features {
        let (at, around) = (candidate.at, self.around(candidate.at));
        let own_appeal = if candidate.is_chord { self.appeal[at] } else { 0.0 };
        let rivals = |near: usize| larger(self.demand[near] - self.appeal[near] - own_appeal, 0.0);
        let (mut taken, mut flagged) = ([0.0; 9], [0.0; 9]);
        let [mut cells, mut worth, mut unshared, mut exclusive, mut zeros, mut best_zero] = [0.0; 6];
        let [mut unknowns, mut variance, mut most_variance, mut calm, mut mute, mut safes] = [0.0; 6];
        let [mut suspense, mut suspects, mut pinched] = [0.0; 3];
        for bit in bits(candidate.opens) {
            let near = around[bit];
            taken[bit] = self.worth[near];
            cells += 1.0;
            worth += self.worth[near];
            unshared += self.worth[near] / (1.0 + rivals(near));
            exclusive += self.worth[near] * larger(1.0 - rivals(near), 0.0);
            zeros += self.zero[near];
            best_zero = larger(best_zero, self.zero[near]);
            unknowns += self.unknowns[near];
            variance += self.variance[near];
            most_variance = larger(most_variance, self.variance[near]);
            calm += self.calm[near];
            mute += f32::from(self.unknowns[near] == 0.0);
            safes += self.safes[near];
            suspense += self.suspense[near];
            suspects += self.suspects[near];
            pinched += f32::from((1.0..=2.0).contains(&self.unknowns[near]));
        }
        let [mut flags, mut unshared_flags, mut exclusive_flags] = [0.0; 3];
        for bit in bits(candidate.flags) {
            flagged[bit] = 1.0;
            flags += 1.0;
            unshared_flags += 1.0 / (1.0 + rivals(around[bit]));
            exclusive_flags += larger(1.0 - rivals(around[bit]), 0.0);
        }

        let (lost, spared) = (overlaps(taken, |a, b| a + b), overlaps(flagged, |a, b| a + b));
        let mut sites = [[0.0; PER_SITE]; SITES];
        let mut follow_ups = 0.0;
        let reach = if candidate.is_chord { 0..5 } else { 1..4 };
        for row in reach.clone() {
            for column in reach.clone() {
                let near = at + row * self.stride + column - 2 * self.stride - 2;
                let usable = self.usable[near];
                if usable == 0.0 || lost[row][column] + spared[row][column] == 0.0 || near == at && candidate.is_chord {
                    continue;
                }
                let bit = ((1..4).contains(&row) && (1..4).contains(&column)).then(|| row * 3 + column - 4);
                let site = match self.kind[near] {
                    Kind::Open if self.unknowns[near] == 0.0 => Site::Ready,
                    Kind::Open => Site::Waiting,
                    Kind::Safe if bit.is_some_and(|bit| candidate.opens >> bit & 1 == 1) => Site::Opened,
                    Kind::Safe => Site::Safe,
                    _ => Site::Unknown,
                };
                let change = spared[row][column] - lost[row][column] + bit.map_or(0.0, |bit| taken[bit]);
                let (gain, spread) = (self.gain[near], spread(self.variance[near]));
                let (before, after) = (usable * saving(gain, spread), usable * saving(gain + change, spread));
                let at_once = (self.calm[near] - self.zero[near]) * larger(self.calm_gain[near] + change + 0.5, 0.0);
                let [helped, harmed, best_before, best_after, best_at_once, best_shared] = &mut sites[site as usize];
                *helped += larger(after - before, 0.0);
                *harmed += larger(before - after, 0.0);
                *best_before = larger(*best_before, before);
                *best_after = larger(*best_after, after);
                *best_at_once = larger(*best_at_once, at_once);
                *best_shared = larger(*best_shared, usable * (self.shared_gain[near] + 1.0));
                follow_ups += if let Site::Opened = site { at_once } else { 0.0 };
            }
        }

        let own: [f32; OWN] = [
            worth + 0.6 * best_zero - flags - 1.0,
            0.5 * cells,
            flags,
            unshared,
            exclusive,
            unshared_flags,
            exclusive_flags,
            zeros,
            2.0 * best_zero,
            0.15 * unknowns,
            variance,
            2.0 * most_variance,
            calm,
            mute,
            0.15 * safes,
            0.05 * suspense,
            0.3 * suspects,
            pinched,
            follow_ups,
            0.5 * self.gain[at],
            0.5 * self.calm_gain[at],
            self.shared_gain[at],
            0.5 * self.demand[at],
            0.3 * around.iter().filter(|&&near| self.kind[near] == Kind::Outside).count() as f32,
            self.uncertain,
            f32::from(unknowns == 0.0),
        ];
        let mut features = [0.0; FEATURES];
        features[..OWN].copy_from_slice(&own);
        features[OWN..].copy_from_slice(sites.as_flattened());
        features
    }
}
