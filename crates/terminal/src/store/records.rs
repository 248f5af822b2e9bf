//! Best times and statistics.

use minefinder_board::Level;
use serde::{Deserialize, Serialize};

use super::Format;

/// How many best times a category keeps.
pub(crate) const BEST_TIMES: usize = 10;

/// Games whose times can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Category {
    pub level: Level,
    pub no_guess: bool,
}

impl std::fmt::Display for Category {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let level = self.level.name().map_or_else(|| self.level.to_string(), str::to_owned);
        write!(f, "{level}{}", if self.no_guess { ", no-guess" } else { "" })
    }
}

/// A won game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub millis: u64,
    /// The fewest clicks that clear the board without chords.
    #[serde(rename = "3bv")]
    pub bbbv: u32,
    pub clicks: u32,
    /// When it ended, in seconds since 1970.
    pub ended: u64,
    /// The seed, if the player chose it and so may have known the board.
    pub seed: Option<u64>,
}

impl Score {
    pub fn seconds(&self) -> f64 {
        self.millis as f64 / 1000.0
    }

    /// 3BV a second, as text: a game won by its first click has none.
    pub fn speed(&self) -> String {
        if self.millis == 0 { "-".to_owned() } else { format!("{:.2}", f64::from(self.bbbv) / self.seconds()) }
    }

    /// 3BV a click, in percent. Chords can take it over 100.
    pub fn efficiency(&self) -> f64 {
        100.0 * f64::from(self.bbbv) / f64::from(self.clicks.max(1))
    }

    /// The day that it ended, in UTC.
    pub fn date(&self) -> String {
        let leap = |year: u64| year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let (mut year, mut month, mut day) = (1970, 0, self.ended / 86_400);
        loop {
            let days = [31, 28 + u64::from(leap(year)), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
            if day < days || year > 9999 {
                return format!("{year}-{:02}-{:02}", month + 1, day.min(days - 1) + 1);
            }
            (year, month, day) = (year + u64::from(month == 11), (month + 1) % 12, day - days);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    pub category: Category,
    pub played: u64,
    pub won: u64,
    pub streak: u64,
    pub best_streak: u64,
    /// Totals over the games won.
    pub millis: u64,
    #[serde(rename = "3bv")]
    pub bbbv: u64,
    pub clicks: u64,
    /// Fastest first.
    pub best: Vec<Score>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Records {
    pub levels: Vec<Statistics>,
}

impl Format for Records {
    const VERSION: u32 = 1;
}

impl Records {
    pub const FILE: &str = "records.json";

    /// The statistics of a category, added empty if it has none.
    pub fn of(&mut self, category: Category) -> &mut Statistics {
        let index = self.levels.iter().position(|statistics| statistics.category == category).unwrap_or_else(|| {
            let (played, won, streak, best_streak, millis, bbbv, clicks, best) = Default::default();
            self.levels.push(Statistics { category, played, won, streak, best_streak, millis, bbbv, clicks, best });
            self.levels.len() - 1
        });
        &mut self.levels[index]
    }

    /// Counts a game, which was won if it has a score. Returns its place among the best times, from 1.
    pub fn add(&mut self, category: Category, score: Option<Score>) -> Option<usize> {
        let add = |total: &mut u64, more| *total = total.saturating_add(more);
        let statistics = self.of(category);
        add(&mut statistics.played, 1);
        let Some(score) = score else {
            statistics.streak = 0;
            return None;
        };
        add(&mut statistics.won, 1);
        add(&mut statistics.streak, 1);
        statistics.best_streak = statistics.best_streak.max(statistics.streak);
        add(&mut statistics.millis, score.millis);
        add(&mut statistics.bbbv, score.bbbv.into());
        add(&mut statistics.clicks, score.clicks.into());
        let place = statistics.best.partition_point(|other| other.millis <= score.millis);
        statistics.best.insert(place, score);
        statistics.best.truncate(BEST_TIMES);
        (place < BEST_TIMES).then_some(place + 1)
    }
}
