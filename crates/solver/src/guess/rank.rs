//! Ranks guesses: a glance at every plausible cell, then a probe of the most promising.

use super::coins::Domino;
use super::features::{CELL_FEATURES, OUTCOME_FEATURES, POSITION_FEATURES, Scene, Survey};
use super::lanes::LANES;
use super::probe::Probe;
use crate::count::Count;
use crate::field::{Field, Spot, size_of};
use crate::settings::{Settings, Value};

/// With so few interior cells, each is worth a glance.
const SMALL_INTERIOR: usize = 30;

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
    /// Ranks the plausible cells by a glance. There is one at least, if any undecided cell can be played.
    pub fn glance(&mut self, field: &Field, count: &Count, dominoes: &[(usize, Domino)], settings: &Settings) {
        self.survey.take(field, count, dominoes);
        self.list_spots(field, count, settings.margin);
        let scene = Scene { field, count, dominoes, survey: &self.survey };
        let net = &settings.model.glance;
        let shared = net.feed(net.start(), 0, &self.survey.features);
        self.features.clear();
        self.candidates.clear();
        for (index, &spot) in self.spots.iter().enumerate() {
            let features = scene.cell_features(spot);
            let safety = 1.0 - count.risk(field, spot) as f32;
            let [_, _, credit, empty, ..] = features[POSITION_FEATURES..] else {
                unreachable!("a cell has more features")
            };
            let value = match settings.value {
                Value::Safety => 1.0 + 1e-5 * empty,
                Value::Blend => 1.0 + credit / 8.0 + 0.07 * empty,
                Value::Learned => net.value(&net.feed(shared, POSITION_FEATURES, &features[POSITION_FEATURES..])),
            };
            self.features.push(features);
            self.candidates.push(Candidate { spot, safety, score: safety * value, index });
        }
        self.sort();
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
            spots.extend(group.cells(field).filter(|&spot| group.risk as f32 - survey.credit[spot] <= limit));
        }
        spots.retain(|&spot| field.is_playable(spot));
        if count.interior > 0 && count.interior_risk as f32 <= limit {
            // Far from the frontier, one cell stands for all that have as many neighbours; corners are all different.
            let mut kinds = 0u16;
            spots.extend(count.interior_cells(field).filter(|&spot| field.is_playable(spot)).filter(|&spot| {
                let neighbours = size_of(field.around[spot]);
                let special = survey.frontier[spot] != 0 || neighbours <= 3 || count.interior <= SMALL_INTERIOR;
                let is_new = kinds >> neighbours & 1 == 0;
                kinds |= u16::from(!special) << neighbours;
                special || is_new
            }));
        }
    }

    /// Probes the cells that lead after [`Self::glance`], and keeps only those, best first. False if none could be.
    pub fn look_ahead(
        &mut self,
        field: &Field,
        count: &Count,
        dominoes: &[(usize, Domino)],
        settings: &Settings,
    ) -> bool {
        let cut = self.candidates[0].score * (1.0 - settings.window);
        if self.candidates.get(1).is_none_or(|second| second.score < cut) && settings.value == Value::Learned {
            self.candidates.truncate(1);
            return true;
        }
        self.probe.prepare(field, count);
        let (mut kept, mut living) = (0, 0);
        for index in 0..self.candidates.len().min(4 * settings.breadth) {
            let candidate = self.candidates[index].clone();
            if living == settings.breadth || (living > 0 && candidate.score < cut) {
                break;
            }
            let Some(value) = self.value(field, count, dominoes, &candidate, settings) else {
                // Scores of the two kinds do not compare, so the leader's kind decides.
                if index == 0 { return false } else { continue }
            };
            // A dead cell can always wait: it goes last.
            let score = candidate.safety * value - f32::from(u8::from(self.probe.is_dead()));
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
        dominoes: &[(usize, Domino)],
        spot: Spot,
    ) -> Option<impl Iterator<Item = Outcome> + use<>> {
        self.probe.run(field, count, spot).then_some(())?;
        let features = Scene { field, count, dominoes, survey: &self.survey }.outcome_features(&self.probe);
        let chances = self.probe.chances.0;
        Some((0..LANES).filter(move |&lane| chances[lane] > 1e-4).map(move |lane| Outcome {
            mines: lane as u8,
            chance: chances[lane],
            features: std::array::from_fn(|feature| features[feature].0[lane]),
        }))
    }

    /// The mean value of the position after a cell turns out safe.
    fn value(
        &mut self,
        field: &Field,
        count: &Count,
        dominoes: &[(usize, Domino)],
        candidate: &Candidate,
        settings: &Settings,
    ) -> Option<f32> {
        let outcomes = self.outcomes(field, count, dominoes, candidate.spot)?;
        let net = &settings.model.outcome;
        if settings.value == Value::Learned {
            let shared = net.feed(net.start(), 0, &self.features[candidate.index]);
            return Some(
                outcomes.map(|it| it.chance * net.value(&net.feed(shared, CELL_FEATURES, &it.features))).sum(),
            );
        }
        let blend = |Outcome { chance, features: [next_risk, _, _, telling, ..], .. }| {
            chance * (1.0 - next_risk / 5.0 + 0.002 * telling)
        };
        Some(outcomes.map(blend).sum::<f32>() * (1.0 + 0.9 * self.survey.credit[candidate.spot] / candidate.safety))
    }
}
