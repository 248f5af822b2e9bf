//! The result of a run as it is written down, so that runs on different machines can be merged.

use std::ops::Range;

use minefinder_board::{Level, Rules};
use serde::{Deserialize, Serialize};

use crate::{Comparison, Deals, Efficiency, Pairing, Tally};

const FORMAT: u32 = 1;

/// A run: what was played, and how it went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How it went.
    #[serde(flatten)]
    pub result: Score,
    /// If that is an outside engine's result, how it compares with ours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paired: Option<Pairing>,
    /// If it was played in the efficient style, how well.
    #[serde(flatten)]
    pub efficiency: Option<Efficiency>,
    /// The board.
    pub level: Level,
    /// The rules.
    pub rules: Rules,
    /// The settings that played, as text: one, the two compared, or an engine's command and our strength.
    pub settings: Vec<String>,
    /// The games played.
    pub spans: Vec<Span>,
    /// The version of our solver's play.
    #[serde(default = "unnamed_solver")]
    pub solver: u32,
    format: u32,
}

/// The first solver did not name itself in its reports.
fn unnamed_solver() -> u32 {
    1
}

/// The result of either kind of run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum Score {
    /// One setting played.
    Played(Tally),
    /// Two were compared.
    Compared(Comparison),
}

/// Consecutive games of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// The seed.
    pub seed: u64,
    /// The number of the first game.
    pub first: u64,
    /// The number after that of the last.
    pub end: u64,
}

/// Why two reports do not add up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MergeError {
    #[error("it is in format {0}, and only format {FORMAT} can be read")]
    Format(u32),
    #[error("its count of games is not that of its spans")]
    Count,
    #[error("its level, rules or strength differ from those before it")]
    Unlike,
    #[error("it was played by solver {this}, and those before it by solver {before}, which makes other moves")]
    Solvers { before: u32, this: u32 },
    #[error("game {game} of seed {seed} would be counted twice")]
    Overlap { seed: u64, game: u64 },
}

/// A score with the figures that follow from it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Played {
        games: u64,
        wins: u64,
        win_rate: f64,
        margin95: f64,
        signature: String,
        guesses: u64,
    },
    Compared {
        difference: f64,
        margin95: f64,
        #[serde(flatten)]
        sums: Comparison,
    },
}

impl From<Score> for Written {
    fn from(score: Score) -> Self {
        match score {
            Score::Played(tally @ Tally { games, wins, guesses, signature }) => {
                let (win_rate, margin95) = (tally.win_rate(), tally.margin95());
                Self::Played { games, wins, win_rate, margin95, signature: format!("{signature:016x}"), guesses }
            }
            Score::Compared(sums) => Self::Compared { difference: sums.difference(), margin95: sums.margin95(), sums },
        }
    }
}

impl TryFrom<Written> for Score {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        match written {
            Written::Played { games, wins, .. } if wins > games => Err("it has more wins than games"),
            Written::Played { games, wins, guesses, signature, .. } => {
                let signature = u64::from_str_radix(&signature, 16).map_err(|_| "its signature is not hexadecimal")?;
                Ok(Self::Played(Tally { games, wins, guesses, signature }))
            }
            Written::Compared { sums, .. } => Ok(Self::Compared(sums)),
        }
    }
}

impl Score {
    /// The games played.
    pub fn games(&self) -> u64 {
        match self {
            Self::Played(tally) => tally.games,
            Self::Compared(comparison) => comparison.games,
        }
    }
}

impl Report {
    /// The report of a run that began at the start of `games`, and may have been stopped early.
    pub fn new(deals: Deals, settings: Vec<String>, games: Range<u64>, result: Score) -> Self {
        let spans = vec![Span { seed: deals.seed, first: games.start, end: games.start + result.games() }];
        let Deals { level, rules, .. } = deals;
        Self {
            result,
            paired: None,
            efficiency: None,
            level,
            rules,
            settings,
            spans,
            solver: minefinder_solver::VERSION,
            format: FORMAT,
        }
    }

    /// Checks a report that was read from outside.
    pub fn check(&self) -> Result<(), MergeError> {
        let add = |sum: u64, span: &Span| sum.checked_add(span.end.checked_sub(span.first)?);
        if self.format != FORMAT {
            Err(MergeError::Format(self.format))
        } else if self.spans.iter().try_fold(0, add) != Some(self.result.games())
            || self.paired.is_some_and(|paired| paired.games != self.result.games())
        {
            Err(MergeError::Count)
        } else {
            Ok(())
        }
    }

    /// The report that one run over the games of both would have given.
    pub fn merge(mut self, other: Self) -> Result<Self, MergeError> {
        other.check()?;
        if (self.level, self.rules, &self.settings) != (other.level, other.rules, &other.settings) {
            return Err(MergeError::Unlike);
        }
        if self.solver != other.solver {
            return Err(MergeError::Solvers { before: self.solver, this: other.solver });
        }
        self.paired = match (self.paired, other.paired) {
            (Some(ours), Some(theirs)) => Some(ours + theirs),
            (None, None) => None,
            _ => return Err(MergeError::Unlike),
        };
        self.efficiency = match (self.efficiency, other.efficiency) {
            (Some(ours), Some(theirs)) => Some(ours + theirs),
            (None, None) => None,
            _ => return Err(MergeError::Unlike),
        };
        self.result = match (self.result, other.result) {
            (Score::Played(ours), Score::Played(theirs)) => Score::Played(ours + theirs),
            (Score::Compared(ours), Score::Compared(theirs)) => Score::Compared(ours + theirs),
            _ => return Err(MergeError::Unlike),
        };
        let mut spans = [std::mem::take(&mut self.spans), other.spans].concat();
        spans.sort();
        for span in spans {
            match self.spans.last_mut().filter(|last| last.seed == span.seed && last.end >= span.first) {
                Some(last) if last.end == span.first => last.end = span.end,
                Some(_) => return Err(MergeError::Overlap { seed: span.seed, game: span.first }),
                None => self.spans.push(span),
            }
        }
        Ok(self)
    }
}
