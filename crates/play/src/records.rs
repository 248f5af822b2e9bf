//! Best times and statistics.

use minefinder_board::{Cell, Level};
use serde::{Deserialize, Serialize};

use crate::Format;

/// How many best times a category keeps.
pub const BEST_TIMES: usize = 10;

/// Games whose times can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    /// The size and mine total.
    pub level: Level,
    /// Whether logic alone solves its boards.
    pub no_guess: bool,
}

impl Category {
    /// A key that sorts the easier first.
    pub fn order(self) -> impl Ord + use<> {
        (self.level.size().area(), self.level.mines(), self.no_guess)
    }
}

impl std::fmt::Display for Category {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let level = self.level.name().map_or_else(|| self.level.to_string(), str::to_owned);
        write!(f, "{level}{}", if self.no_guess { ", no-guess" } else { "" })
    }
}

/// A won game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The time that it took.
    pub millis: u64,
    /// The fewest clicks that clear the board without chords.
    #[serde(rename = "3bv")]
    pub bbbv: u32,
    /// Wasted ones included.
    pub clicks: u32,
    /// When it ended, in seconds since 1970.
    pub ended: u64,
    /// The seed, if the player chose it and so may have known the board.
    pub seed: Option<u64>,
    /// The seed that dealt the board, chosen or not, and the first click. The first release kept neither.
    pub dealt: Option<(u64, Cell)>,
    /// The clicks that the numbers had not proved safe, if they were counted.
    pub guesses: Option<u32>,
}

impl Score {
    /// The guesses, as text.
    pub fn guesses(&self) -> String {
        self.guesses.map_or("-".to_owned(), |guesses| guesses.to_string())
    }

    /// The seed and the first click, as text. A `*` follows a seed that the player chose.
    pub fn origin(&self) -> String {
        match (self.dealt, self.seed) {
            (Some((seed, first)), chosen) => format!("{seed}{} {first}", if chosen.is_some() { "*" } else { "" }),
            (None, Some(seed)) => format!("{seed}*"),
            (None, None) => "-".to_owned(),
        }
    }

    /// The time that it took.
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

/// The games of one category.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the counts are what their names say")]
pub struct Statistics {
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

impl Statistics {
    /// The games played and won and the streaks, in sentences.
    pub fn summary(&self) -> String {
        let Self { played, won, streak, best_streak, .. } = *self;
        let share = 100.0 * won as f64 / played.max(1) as f64;
        format!("Played {played}, won {won} ({share:.0}%). Streak {streak}, longest {best_streak}.")
    }

    /// The means over the games won, as a sentence.
    pub fn means(&self) -> Option<String> {
        let (seconds, bbbv) = (self.millis as f64 / 1000.0, self.bbbv as f64);
        let speed = if self.millis == 0 { String::new() } else { format!(" {:.2} 3BV/s,", bbbv / seconds) };
        let (time, efficiency) = (seconds / self.won as f64, 100.0 * bbbv / self.clicks.max(1) as f64);
        (self.won > 0).then(|| format!("Over all wins: {time:.2} s a game,{speed} efficiency {efficiency:.0}%."))
    }
}

/// All that is remembered of finished games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    /// Each category that has been played.
    pub levels: Vec<Statistics>,
}

impl Format for Records {
    const VERSION: u32 = 1;
}

impl Records {
    /// The name that they are stored under.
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
