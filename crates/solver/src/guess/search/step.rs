//! One click ahead: counts a position, picks a cell, and values each number that it might show.

use super::portrait::{MOST_GROUPS, Portrait};
use crate::count::Count;
use crate::field::{Field, Spot, size_of};
use crate::guess::endgame::{Endgame, Scope};
use crate::guess::fifty_fifty;
use crate::guess::lanes::{LANES, Lanes};
use crate::guess::probe::Probe;
use crate::guess::rank::Ranking;
use crate::settings::Settings;
use crate::vectors::widest;

/// A number with less chance than this takes the value of the one next to it.
const RARE: f32 = 0.004;
/// Larger graphs take too long to make again for every number.
const MOST_EDGES: usize = 3000;
/// An endgame this small is solved as fast as it is valued.
const FEW_LAYOUTS: usize = 100;
const ENDGAME_WORK: usize = 20_000;
/// Of the guesses whose risk is within `MARGIN` of the least, up to `TRIES` within `WINDOW` of the best at a glance
/// are valued.
const MARGIN: f32 = 0.07;
const WINDOW: f32 = 0.02;
const TRIES: usize = 2;

/// A cell to open, and the chance and value of each number of mines among its undecided neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub spot: Spot,
    pub safety: f32,
    pub chances: Lanes,
    pub values: Lanes,
    /// The safe cells then in hand.
    pub telling: Lanes,
}

impl Fork {
    /// The chance of winning by this click.
    pub fn value(&self) -> f32 {
        self.safety * (self.chances * self.values).sum()
    }
}

pub(crate) enum Step {
    /// The exact chance of winning.
    Solved(f32),
    Fork(Fork),
}

#[derive(Debug, Default)]
pub(crate) struct Stepper {
    pub count: Count,
    pub ranking: Ranking,
    /// That of the last fork returned.
    pub portrait: Portrait,
    spare: Portrait,
    endgame: Endgame,
}

/// Whether a position is small enough to be portrayed again and again.
pub(super) fn is_within_reach(count: &Count) -> bool {
    count.exact && count.edges.len() <= MOST_EDGES && count.groups.len() <= MOST_GROUPS
}

impl Stepper {
    /// The next click, unless the position is out of reach or was made up by a probe's approximation.
    pub fn step(&mut self, field: &mut Field, settings: &Settings) -> Option<Step> {
        self.count.run(field).ok()?;
        while self.count.settle(field) {
            self.count.rerun(field).ok()?;
        }
        if field.undecided == 0 {
            return Some(Step::Solved(1.0));
        }
        is_within_reach(&self.count).then_some(())?;
        let Field { pending, around, .. } = field;
        pending.retain(|&spot| around[spot] != 0);
        if let Some(solution) = self.endgame.search(field, &self.count, FEW_LAYOUTS, Scope::perfect(ENDGAME_WORK)) {
            return Some(Step::Solved(solution.win_chance as f32));
        }
        self.ranking.probe.prepare(field, &self.count);
        // The fewer its neighbours, the fewer numbers a cell has to follow.
        let Field { pending, around, .. } = field;
        pending.sort_unstable_by_key(|&spot| std::cmp::Reverse((size_of(around[spot]), spot)));
        while let Some(spot) = field.pending.pop() {
            if let Some(fork) = self.fork(field, spot, settings, false)? {
                return Some(Step::Fork(fork));
            }
        }
        match fifty_fifty::unavoidable(field, &self.count) {
            Some(spot) => self.fork(field, spot, settings, true)?,
            None => self.guess(field, settings),
        }
        .map(Step::Fork)
    }

    fn guess(&mut self, field: &Field, settings: &Settings) -> Option<Fork> {
        self.ranking.glance(field, &self.count, settings, MARGIN);
        let first = self.ranking.candidates.first()?.clone();
        let (mut best, mut tries, mut scale) = (None::<(f32, Fork)>, 0, None);
        for index in 0..self.ranking.candidates.len().min(4 * TRIES) {
            let candidate = self.ranking.candidates[index].clone();
            if tries == TRIES || tries > 0 && candidate.score < first.score * (1.0 - WINDOW) {
                break;
            }
            std::mem::swap(&mut self.portrait, &mut self.spare);
            let fork = self.fork(field, candidate.spot, settings, false).flatten();
            tries += usize::from(fork.is_some());
            // The glance errs otherwise than the value does, so both have a say.
            let scored = fork.map(|fork| {
                (fork.value() + candidate.score * *scale.get_or_insert(0.5 * fork.value() / candidate.score), fork)
            });
            if scored.is_some_and(|(score, _)| best.is_none_or(|(best, _)| score > best)) {
                best = scored;
            } else {
                std::mem::swap(&mut self.portrait, &mut self.spare);
            }
        }
        best.map(|(_, fork)| fork).or_else(|| self.fork(field, first.spot, settings, true)?)
    }

    /// The fork at a cell of the position last counted; the inner `None` is a dead cell.
    pub fn fork(&mut self, field: &Field, spot: Spot, settings: &Settings, if_dead: bool) -> Option<Option<Fork>> {
        fork(field, &self.count, &mut self.ranking.probe, &mut self.portrait, spot, settings, if_dead)
    }
}

/// Values each number of a cell, once the probe is prepared. The outer `None` is a cell that cannot be probed.
pub(super) fn fork(
    field: &Field,
    count: &Count,
    probe: &mut Probe,
    portrait: &mut Portrait,
    spot: Spot,
    settings: &Settings,
    if_dead: bool,
) -> Option<Option<Fork>> {
    widest(
        settings.vectors,
        #[inline(always)]
        || {
            probe.run(field, count, spot).then_some(())?;
            if probe.is_dead() && !if_dead {
                return Some(None);
            }
            portrait.take(field, count, probe);
            let (chances, mut values) = (probe.chances, Lanes::ZERO);
            let first = chances.0.iter().position(|&chance| chance > RARE)?;
            for lane in first..LANES {
                let is_rare = chances.0[lane] <= RARE;
                values.0[lane] = if is_rare { values.0[lane - 1] } else { portrait.value(&settings.model.value, lane) };
            }
            let lowest = values.0[first];
            values.0[..first].fill(lowest);
            let safety = if probe.home == usize::MAX { 1.0 } else { 1.0 - count.risk(field, spot) as f32 };
            Some(Some(Fork { spot, safety, chances, values, telling: portrait.telling }))
        },
    )
}
