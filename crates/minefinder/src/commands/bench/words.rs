//! What `bench` prints.

use std::fmt;

use anyhow::anyhow;
use minefinder_arena::{Comparison, Deals, Forfeit, Report, Score, Tally};
use minefinder_board::printable;
use serde::{Deserialize, Serialize};

use crate::interrupt::Interrupted;

/// A line of `--each`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum GameLine {
    Refereed { game: u64, won: bool, guesses: u64, we_won: bool },
    Efficient { game: u64, won: bool, guesses: u64, efficiency: f64 },
    Played { game: u64, won: bool, guesses: u64 },
    Compared { game: u64, difference: f64 },
}

impl GameLine {
    pub fn played(game: u64, tally: Tally) -> Self {
        Self::Played { game, won: tally.wins > 0, guesses: tally.guesses }
    }

    pub fn refereed(game: u64, theirs: Tally, ours: Tally) -> Self {
        Self::Refereed { game, won: theirs.wins > 0, guesses: theirs.guesses, we_won: ours.wins > 0 }
    }

    pub fn compared(game: u64, comparison: Comparison) -> Self {
        Self::Compared { game, difference: comparison.difference() }
    }
}

impl fmt::Display for GameLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = |won| if won { "won" } else { "lost" };
        match *self {
            Self::Played { game, won, guesses } => {
                write!(f, "game {game}: {}, {guesses} guess{}", result(won), if guesses == 1 { "" } else { "es" })
            }
            Self::Refereed { game, won, guesses, we_won } => {
                write!(f, "{}; we {}", Self::Played { game, won, guesses }, result(we_won))
            }
            Self::Efficient { game, won, guesses, efficiency } => {
                write!(f, "{}, efficiency {:.1}%", Self::Played { game, won, guesses }, 100.0 * efficiency)
            }
            Self::Compared { game, difference } => write!(f, "game {game}: {difference:+.4}"),
        }
    }
}

pub fn describe(report: &Report) -> String {
    let (board, solver) = (format!("{} {}", report.rules, report.level), report.solver);
    let names: Vec<String> = report.settings.iter().map(|name| printable(name)).collect();
    let played = |name: &str, tally: Tally| {
        format!(
            "{name} won {} of {} games of {board}: {:.2}% ± {:.2} (95%)\n{:.2} guesses a game, signature {:016x}",
            tally.wins,
            tally.games,
            100.0 * tally.win_rate(),
            100.0 * tally.margin95(),
            tally.guesses as f64 / tally.games.max(1) as f64,
            tally.signature,
        )
    };
    let efficiency = report.efficiency.and_then(|efficiency| {
        let margin = efficiency.margin95().map(|margin| format!(" ± {:.2} (95%)", 100.0 * margin)).unwrap_or_default();
        Some(format!("\nefficiency of the games won: {:.2}%{margin}", 100.0 * efficiency.mean()?))
    });
    match (report.result, report.paired, names.as_slice()) {
        (Score::Played(tally), Some(paired), [engine, ours]) => format!(
            "{}\nagainst {ours} of solver {solver}, which won {} of the same boards: {:+.2} ± {:.2} points (95%)\n\
             only the engine won {}, and only {ours} won {}",
            played(engine, tally),
            paired.our_wins,
            100.0 * paired.difference(),
            100.0 * paired.margin95(),
            paired.only_engine_won,
            paired.only_we_won,
        ),
        (Score::Played(tally), ..) => {
            format!("{}{}\nsolver {solver}", played(&names.join(" against "), tally), efficiency.unwrap_or_default())
        }
        (Score::Compared(comparison), ..) => format!(
            "{} over {} games of {board}: {:+.3} ± {:.3} points (95%)\nthey guessed differently in {} games\n\
             solver {solver}",
            names.join(" against "),
            comparison.games,
            100.0 * comparison.difference(),
            100.0 * comparison.margin95(),
            comparison.forks,
        ),
    }
}

/// What the engine did wrong, and all that its author needs to see it again.
pub fn forfeit(deals: Deals, game: u64, Forfeit { cause, position, .. }: Forfeit<anyhow::Error>) -> anyhow::Error {
    if cause.is::<Interrupted>() {
        return cause;
    }
    let Deals { level, rules, seed } = deals;
    anyhow!(
        "the engine {cause:#}\nThat was game {game} (--level {level} --rules {rules} --seed {seed} --first {game} \
         --games 1), in this position:\n{position}"
    )
}
