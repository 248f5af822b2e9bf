//! What a game cost its player, by pattern and by click.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::Serialize;

use crate::{Click, Grade, Reason};

const MOST_MOMENTS: usize = 5;
/// A click that cost less of the game than this is not worth a look.
const LEAST_SHARE: f64 = 0.01;

/// What one pattern, or one kind of guess, cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The clicks that it accounts for.
    pub clicks: usize,
    /// The time before them.
    pub seconds: f64,
    /// That time, less as many times the game's median for a click on one number.
    pub extra_seconds: f64,
    /// The needless guesses made while it showed a safe cell.
    pub missed: usize,
    /// The games that those lost.
    pub losses: usize,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.clicks += other.clicks;
        self.seconds += other.seconds;
        self.extra_seconds += other.extra_seconds;
        self.missed += other.missed;
        self.losses += other.losses;
    }
}

/// The cost of each pattern in a game or, added up, in many.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs(BTreeMap<String, Cost>);

impl Costs {
    pub(crate) fn of(clicks: &[Click]) -> Self {
        let (mut costs, pace) = (Self::default(), pace(clicks));
        for click in clicks {
            let name = match &click.grade {
                Grade::Certain(reason) => &reason.pattern,
                Grade::Forced { .. } => "forced guess",
                Grade::Needless { reason, unavoidable, .. } => {
                    if !unavoidable {
                        costs.add(&reason.pattern, Cost { missed: 1, losses: click.fatal.into(), ..Cost::default() });
                    }
                    "needless guess"
                }
                Grade::Hunch => "unproven flag",
                Grade::Ungraded => "ungraded",
                Grade::First | Grade::Wasted(_) => continue,
            };
            let seconds = f64::from(click.thought) / 1000.0;
            let extra_seconds = if name == Reason::ONE_NUMBER { 0.0 } else { seconds - pace / 1000.0 };
            costs.add(name, Cost { clicks: 1, seconds, extra_seconds, ..Cost::default() });
        }
        costs
    }

    fn add(&mut self, name: &str, cost: Cost) {
        *self.0.entry(name.to_owned()).or_default() += cost;
    }

    /// The patterns, the costliest first: by games lost, and then by extra time.
    pub fn ranked(&self) -> Vec<(&str, Cost)> {
        let mut ranked: Vec<_> = self.0.iter().map(|(name, cost)| (name.as_str(), *cost)).collect();
        ranked.sort_by(|(_, a), (_, b)| b.losses.cmp(&a.losses).then(b.extra_seconds.total_cmp(&a.extra_seconds)));
        ranked
    }
}

impl AddAssign<&Costs> for Costs {
    fn add_assign(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, cost)| self.add(name, *cost));
    }
}

/// The median milliseconds before a click that one number settles.
fn pace(clicks: &[Click]) -> f64 {
    let is_easy = |click: &&Click| matches!(&click.grade, Grade::Certain(why) if why.pattern == Reason::ONE_NUMBER);
    let mut easy: Vec<u32> = clicks.iter().filter(is_easy).map(|click| click.thought).collect();
    easy.sort_unstable();
    easy.get(easy.len().saturating_sub(1) / 2).map_or(0.0, |&millis| millis.into())
}

/// The clicks that cost the largest share of a game: of its chance of being won, or of its time.
pub(crate) fn moments(clicks: &[Click]) -> Vec<usize> {
    let (pace, whole) = (pace(clicks), clicks.last().map_or(0, |last| last.millis).max(1));
    let share = |click: &Click| {
        let delay = (f64::from(click.thought) - 2.0 * pace).max(0.0) / f64::from(whole);
        f64::from(u8::from(click.fatal)) * 2.0 + click.grade.excess_risk() + delay
    };
    let mut moments: Vec<usize> = (0..clicks.len()).filter(|&index| share(&clicks[index]) >= LEAST_SHARE).collect();
    moments.sort_by(|&a, &b| share(&clicks[b]).total_cmp(&share(&clicks[a])));
    moments.truncate(MOST_MOMENTS);
    moments
}
