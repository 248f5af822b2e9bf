//! Ranks guesses: a glance at every plausible cell, then a probe of the most promising.

use super::features::{CELL_FEATURES, OUTCOME_FEATURES, POSITION_FEATURES, Scene, Survey};
use super::lanes::{LANES, Lanes};
use super::probe::Probe;
use crate::count::Count;
use crate::field::{Field, Spot, size_of};
use crate::settings::{Settings, Value};
use crate::vectors::widest;

/// With so few interior cells, each is worth a glance.
const SMALL_INTERIOR: usize = 30;
/// A number with less chance than this is not worth valuing.
const RARE: f32 = 1e-3;

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub spot: Spot,
    pub safety: f32,
    /// Its chance of winning, up to a factor that is the same for every cell.
    pub score: f32,
    /// Its index in `Ranking::features`.
    pub index: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub candidates: Vec<Candidate>,
    pub features: Vec<[f32; CELL_FEATURES]>,
    pub survey: Survey,
    pub probe: Probe,
    spots: Vec<Spot>,
}

/// One number that a probed cell might show.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The mines among the cell's undecided neighbours.
    pub mines: u8,
    /// Its chance, given that the cell is safe.
    pub chance: f32,
    /// What the model is told of the position after it.
    pub features: [f32; OUTCOME_FEATURES],
}

impl Ranking {
    /// Ranks the cells within `margin` of the safest. There is one at least, if any undecided cell can be played.
    pub fn glance(&mut self, field: &Field, count: &Count, settings: &Settings, margin: f32) {
        self.survey.take(field, count);
        self.list_spots(field, count, margin);
        self.spots.iter().for_each(|&spot| self.survey.measure_area(field, spot));
        self.features.clear();
        self.candidates.clear();
        widest(
            settings.vectors,
            #[inline(always)]
            || self.score_spots(field, count, settings),
        );
        self.sort();
    }

    #[inline(always)]
    fn score_spots(&mut self, field: &Field, count: &Count, settings: &Settings) {
        let (scene, net) = (Scene { field, count, survey: &self.survey }, &settings.model.glance);
        for (index, &spot) in self.spots.iter().enumerate() {
            let features = scene.cell_features(spot);
            let safety = 1.0 - count.risk(field, spot) as f32;
            let own = &features[POSITION_FEATURES..];
            let (credit, empty) = (own[2], own[3]);
            let value = match settings.value {
                Value::Safety => 1.0 + 1e-5 * empty,
                Value::Blend => 1.0 + credit / 8.0 + 0.07 * empty,
                Value::Learned => 1.0,
            };
            self.features.push(features);
            self.candidates.push(Candidate { spot, safety, score: safety * value, index });
        }
        if settings.value == Value::Learned {
            let shared = net.feed(net.start(), 0, &self.survey.features);
            for (candidates, features) in self.candidates.chunks_mut(2).zip(self.features.chunks(2)) {
                let own = [&features[0][POSITION_FEATURES..], &features[features.len() - 1][POSITION_FEATURES..]];
                for (candidate, sums) in candidates.iter_mut().zip(&net.feed_two(shared, POSITION_FEATURES, own)) {
                    candidate.score *= net.value(sums);
                }
            }
        }
    }

    fn sort(&mut self) {
        self.candidates.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.spot.cmp(&b.spot)));
    }

    /// Lists the cells whose risk, less what must be risked anyway, is within `margin` of the least.
    fn list_spots(&mut self, field: &Field, count: &Count, margin: f32) {
        let Self { spots, survey, .. } = self;
        let least = if field.unseen.is_empty() {
            survey.least_risk
        } else {
            let cells = field.spots(crate::field::State::Undecided).filter(|&spot| field.is_playable(spot));
            cells.map(|spot| count.risk(field, spot) as f32).fold(1.0, f32::min)
        };
        let limit = least + margin * (1.0 - least);
        spots.clear();
        for group in &count.groups {
            spots.extend(group.cells(field).filter(|&spot| group.risk as f32 - survey.notes(spot).credit <= limit));
        }
        spots.retain(|&spot| field.is_playable(spot));
        if count.interior > 0 && count.interior_risk as f32 <= limit {
            // Far from the frontier, one cell stands for all that have as many neighbours; corners are all different.
            let mut kinds = 0u16;
            field.interior().filter(|&spot| field.is_playable(spot)).for_each(|spot| {
                let neighbours = size_of(field.around[spot]);
                let special = survey.frontier[spot] != 0 || neighbours <= 3 || count.interior <= SMALL_INTERIOR;
                let is_new = kinds >> neighbours & 1 == 0;
                kinds |= u16::from(!special) << neighbours;
                if special || is_new {
                    spots.push(spot);
                }
            });
        }
    }

    /// Probes the cells that lead after [`Self::glance`], and keeps only those, best first. False if none could be.
    pub fn look_ahead(&mut self, field: &Field, count: &Count, settings: &Settings) -> bool {
        let cut = self.candidates[0].score * (1.0 - settings.window);
        self.probe.prepare(field, count);
        let (mut kept, mut living) = (0, 0);
        for index in 0..self.candidates.len().min(4 * settings.breadth) {
            let candidate = self.candidates[index].clone();
            if living == settings.breadth || (living > 0 && candidate.score < cut) {
                break;
            }
            let Some(score) = self.score(field, count, &candidate, settings) else {
                // Scores of the two kinds do not compare, so the leader's kind decides.
                if index == 0 { return false } else { continue }
            };
            living += usize::from(!self.probe.is_dead());
            self.candidates[kept] = Candidate { score, ..candidate };
            kept += 1;
        }
        self.candidates.truncate(kept);
        self.sort();
        true
    }

    /// Probes a cell, once the probe is prepared, and lists what it might show.
    pub fn outcomes(
        &mut self,
        field: &Field,
        count: &Count,
        spot: Spot,
        settings: &Settings,
    ) -> Option<impl Iterator<Item = Outcome> + use<>> {
        let features = self.foresee(field, count, spot, settings)?;
        let chances = self.probe.chances.0;
        Some((0..LANES).filter(move |&lane| chances[lane] > RARE).map(move |lane| Outcome {
            mines: lane as u8,
            chance: chances[lane],
            features: std::array::from_fn(|feature| features[feature].0[lane]),
        }))
    }

    /// Probes a cell, once the probe is prepared, and returns the features of every number.
    fn foresee(
        &mut self,
        field: &Field,
        count: &Count,
        spot: Spot,
        settings: &Settings,
    ) -> Option<[Lanes; OUTCOME_FEATURES]> {
        widest(
            settings.vectors,
            #[inline(always)]
            || {
                if !self.probe.run(field, count, spot) {
                    return None;
                }
                Some(Scene { field, count, survey: &self.survey }.outcome_features(&self.probe))
            },
        )
    }

    /// The model's value of the position after each number of the cell last probed.
    fn values(&self, candidate: &Candidate, features: &[Lanes; OUTCOME_FEATURES], settings: &Settings) -> Lanes {
        let (net, mut values) = (&settings.model.outcome, Lanes::ONE);
        widest(
            settings.vectors,
            #[inline(always)]
            || {
                let shared = net.feed(net.start(), 0, &self.features[candidate.index]);
                for lane in (0..LANES).filter(|&lane| self.probe.chances.0[lane] > RARE) {
                    let features: [f32; OUTCOME_FEATURES] = std::array::from_fn(|feature| features[feature].0[lane]);
                    values.0[lane] = net.value(&net.feed(shared, CELL_FEATURES, &features));
                }
            },
        );
        values
    }

    /// A cell's score by a probe, unless it cannot be probed.
    pub fn score(&mut self, field: &Field, count: &Count, candidate: &Candidate, settings: &Settings) -> Option<f32> {
        let value = self.value(field, count, candidate, settings)?;
        // A dead cell can always wait: it goes last.
        Some(candidate.safety * value - f32::from(u8::from(self.probe.is_dead())))
    }

    /// The mean value of the position after a cell turns out safe.
    fn value(&mut self, field: &Field, count: &Count, candidate: &Candidate, settings: &Settings) -> Option<f32> {
        let features = self.foresee(field, count, candidate.spot, settings)?;
        if settings.value == Value::Learned {
            return Some((self.values(candidate, &features, settings) * self.probe.chances).sum());
        }
        let [next_risk, _, _, telling, ..] = features;
        let blend = (Lanes::ONE - next_risk * 0.2 + telling * 0.002) * self.probe.chances;
        Some(blend.sum() * (1.0 + 0.9 * self.survey.notes(candidate.spot).credit / candidate.safety))
    }
}
