//! A review as the page draws it.

use minefinder_board::{Cell, Level, Tile, printable};
use minefinder_review::{Click, Cost, Grade, Replay, Review, words};
use serde::Serialize;

use crate::problem::Problem;

#[derive(Serialize)]
pub struct Reviewed {
    level: Level,
    /// The board before the first click.
    rows: Vec<String>,
    result: String,
    headline: String,
    player: String,
    program: String,
    tally: String,
    figures: Vec<(&'static str, String)>,
    /// Name, clicks, seconds, extra seconds and times missed; the costliest first.
    patterns: Vec<[String; 5]>,
    moments: Vec<usize>,
    clicks: Vec<Graded>,
}

#[derive(Serialize)]
struct Graded {
    millis: u32,
    thought: u32,
    /// The grade's name, or `fatal`.
    grade: &'static str,
    deed: String,
    verdict: String,
    cell: Option<Cell>,
    clues: Vec<Cell>,
    /// The safe cell that was there, or else the better guess.
    safe: Option<Cell>,
    better: Option<Cell>,
    changes: Vec<(Cell, char)>,
}

impl Reviewed {
    pub fn of(file: &[u8], name: &str) -> Result<Self, Problem> {
        let replay = Replay::read(file, name).map_err(|error| Problem::of_replay(&error))?;
        let review = Review::of(&replay);
        let pattern = |(name, cost): (&str, Cost)| {
            let (seconds, extra) = (format!("{:.1}", cost.seconds), format!("{:+.1}", cost.extra_seconds));
            [name.to_owned(), cost.clicks.to_string(), seconds, extra, cost.missed.to_string()]
        };
        Ok(Self {
            level: review.level(),
            rows: review.position_after(0).rows().collect(),
            result: review.outcome.to_string(),
            headline: words::headline(&review),
            player: printable(&review.player),
            program: printable(&review.program),
            tally: words::tally(&review),
            figures: words::figures(&review),
            patterns: review.costs.ranked().into_iter().map(pattern).collect(),
            clicks: review.clicks.iter().zip(review.changes()).map(Graded::of).collect(),
            moments: review.moments,
        })
    }
}

impl Graded {
    fn of((click, changes): (&Click, Vec<(Cell, Tile)>)) -> Self {
        let (better, is_needless) = (click.grade.better(), matches!(click.grade, Grade::Needless { .. }));
        Self {
            millis: click.millis,
            thought: click.thought,
            grade: if click.fatal { "fatal" } else { click.grade.name() },
            deed: words::deed(click),
            verdict: words::verdict(click),
            cell: click.cell(),
            clues: click.grade.reason().map(|reason| reason.clues.clone()).unwrap_or_default(),
            safe: better.filter(|_| is_needless),
            better: better.filter(|_| !is_needless),
            changes: changes.into_iter().map(|(cell, tile)| (cell, tile.symbol())).collect(),
        }
    }
}
