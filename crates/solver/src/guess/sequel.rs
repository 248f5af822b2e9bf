//! Looks ahead in guesses rather than clicks, where the leading cells are close.
//!
//! Each likely number of a cell is written in and the position counted afresh. If that leaves safe cells, each is
//! probed in its turn to see whether play goes on; if not, the next guess is chosen and probed.

use super::coins;
use super::features::POSITION_FEATURES;
use super::lanes::{LANES, Lanes};
use super::rank::{Candidate, Outcome, Ranking};
use crate::count::Count;
use crate::field::{Field, Spot};
use crate::settings::Settings;

/// What is learned of the position after a number, and how much of the probe's view of it is passed on.
const FOUND: usize = 14;
const PASSED_ON: usize = 8;
/// The number of features of a number that is followed.
pub const SEQUEL_FEATURES: usize = FOUND + PASSED_ON;

/// A number with less chance than this is not followed.
const UNLIKELY: f32 = 0.02;
/// With this many safe cells to open, play nearly always goes on.
const PLENTY: usize = 5;
/// Larger graphs take too long to make again for every number.
const MOST_EDGES: usize = 3000;

#[derive(Debug, Default)]
pub(crate) struct Sequel {
    count: Count,
    ranking: Ranking,
}

impl Sequel {
    /// Scores the leaders of a probed `ranking` again, and keeps only those.
    pub fn decide(&mut self, field: &Field, count: &Count, ranking: &mut Ranking, settings: &Settings) {
        let cut = ranking.candidates[0].score * (1.0 - settings.close);
        let leaders = ranking.candidates.iter().take(settings.sequels).take_while(|it| it.score >= cut).count();
        if leaders < 2 || !count.exact || count.edges.len() > MOST_EDGES {
            return;
        }
        ranking.candidates.truncate(leaders);
        let net = &settings.model.sequel;
        let shared = net.feed(net.start(), 0, &ranking.survey.features);
        let value = |it: &Outcome<SEQUEL_FEATURES>| net.value(&net.feed(shared, POSITION_FEATURES, &it.features));
        for index in 0..leaders {
            let candidate = ranking.candidates[index].clone();
            let outcomes = self.follow(field, count, ranking, &candidate, settings);
            let correction: f32 = outcomes.iter().map(|it| it.chance * (value(it) - 1.0)).sum();
            ranking.candidates[index].score += candidate.safety * correction;
        }
        ranking.sort();
    }

    /// What follows each likely number of a candidate.
    pub fn follow(
        &mut self,
        field: &Field,
        count: &Count,
        ranking: &mut Ranking,
        candidate: &Candidate,
        settings: &Settings,
    ) -> Vec<Outcome<SEQUEL_FEATURES>> {
        let Some(seen) = ranking.foresee(field, count, candidate.spot, settings) else { return Vec::new() };
        let (values, chances) = (ranking.values(candidate, &seen, settings), ranking.probe.chances);
        let [next_risk, stuck, one_at_most, telling, _, _, least, _, no_luck, ..] = seen;
        let lead = (values - Lanes::all((values * chances).sum())) * 10.0;
        let passed_on: [Lanes; PASSED_ON] = [next_risk, stuck, one_at_most, telling, least, no_luck, lead, chances];
        let follow = |lane: usize| {
            let mut after = field.clone();
            after.open(candidate.spot, (lane as i8 - field.need[candidate.spot]) as u8);
            let found = self.explore(&mut after, settings)?;
            let feature = |index: usize| if index < FOUND { found[index] } else { passed_on[index - FOUND].0[lane] };
            Some(Outcome { mines: lane as u8, chance: chances.0[lane], features: std::array::from_fn(feature) })
        };
        (0..LANES).filter(|&lane| chances.0[lane] > UNLIKELY).filter_map(follow).collect()
    }

    /// The features of a position just after a guess. There are none if a probe's approximation made it up.
    fn explore(&mut self, field: &mut Field, settings: &Settings) -> Option<[f32; FOUND]> {
        let telling = |field: &Field| -> Vec<Spot> {
            field.pending.iter().copied().filter(|&spot| field.around[spot] != 0).collect()
        };
        let mut found = [0.0; FOUND];
        field.apply_rules().ok()?;
        if telling(field).len() < PLENTY {
            self.count.run(field).ok()?;
            while self.count.settle(field) {
                self.count.rerun(field).ok()?;
            }
        }
        let safe = telling(field);
        if safe.len() >= PLENTY || field.undecided == 0 {
            found[0] = 1.0;
        } else if let Some(free) = self.open_safe_cells(field, &safe, settings) {
            found[1..7].copy_from_slice(&free);
        } else {
            found[7..].copy_from_slice(&self.guess_again(field, settings)?);
        }
        Some(found)
    }

    /// How likely the safe cells are to lead on, unless none of them can tell anything.
    fn open_safe_cells(&mut self, field: &Field, safe: &[Spot], settings: &Settings) -> Option<[f32; 6]> {
        let Self { count, ranking } = self;
        safe.first()?;
        ranking.survey.take(field, count);
        ranking.probe.prepare(field, count);
        let (mut living, mut all_stuck, mut all_slow, mut gained) = (0.0, 1.0, 1.0, 0.0);
        let (mut least_stuck, mut next_risk) = (1.0f32, 0.5f32);
        for &spot in safe {
            let Some(seen) = ranking.foresee(field, count, spot, settings).filter(|_| !ranking.probe.is_dead()) else {
                continue;
            };
            let mean = |lanes: Lanes| (lanes * ranking.probe.chances).sum();
            let [_, stuck, one_at_most, telling, _, _, least, ..] = seen;
            living += 1.0;
            all_stuck *= mean(stuck);
            all_slow *= mean(one_at_most);
            gained += mean(telling);
            least_stuck = least_stuck.min(mean(stuck));
            next_risk = next_risk.min(mean(stuck * least) / 4.0 / mean(stuck).max(1e-3));
        }
        (living > 0.0).then_some([living / 2.0, all_stuck, all_slow, gained, least_stuck, 8.0 * all_stuck * next_risk])
    }

    /// What the next guess risks, and what it leads to.
    fn guess_again(&mut self, field: &Field, settings: &Settings) -> Option<[f32; 7]> {
        let Self { count, ranking } = self;
        let is_toss = coins::unavoidable(field, count).is_some();
        let brief = Settings { margin: 0.06, window: 0.015, breadth: 3, ..settings.clone() };
        ranking.glance(field, count, &brief);
        ranking.candidates.first()?;
        ranking.look_ahead(field, count, &brief);
        let best = ranking.candidates[0].clone();
        let seen = ranking.foresee(field, count, best.spot, settings)?;
        let mean = |lanes: Lanes| (lanes * ranking.probe.chances).sum();
        let [next_risk, stuck, ..] = seen;
        let credit = ranking.survey.notes(best.spot).credit;
        let score = mean(ranking.values(&best, &seen, settings)) * best.safety;
        let toss = f32::from(u8::from(is_toss));
        Some([1.0, 5.0 * (1.0 - best.safety), 8.0 * credit, mean(next_risk), mean(stuck), 5.0 * (1.0 - score), toss])
    }
}
