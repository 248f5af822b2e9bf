//! Which part of an analysis is on show.

use anyhow::bail;
use minefinder_analysis::{Analysis, Findings, Lettering, Loss, Shortcut, Step};
use minefinder_board::{Cell, Status};

use crate::words::counted;

/// The easiest move spells out no more steps than this on the way to its safe cell.
const STEPS_IN_MOVE: usize = 3;

/// How much the answer gives away.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Hint,
    /// The move for the fewest clicks. Where no cell is safe it becomes a hint.
    Efficient,
    Usual,
    /// The step with this place among the news.
    Step(usize),
    All,
}

pub struct Focus<'a> {
    pub detail: Detail,
    /// Of a lost game, those from before the fatal click.
    pub findings: &'a Findings,
    pub loss: Option<&'a Loss>,
    /// The indices of the steps that have a number: all but those that only confirm what the player has flagged.
    pub news: Vec<usize>,
    /// The indices of the steps that are told with letters.
    pub told: Vec<usize>,
    /// Whether the steps that those build on are left untold.
    pub skips_premises: bool,
    pub lettering: Lettering,
    pub shortcut: Option<Shortcut>,
}

impl<'a> Focus<'a> {
    /// There is none if the position is impossible.
    pub fn new(analysis: &'a Analysis, detail: Detail, with_premises: bool) -> anyhow::Result<Option<Self>> {
        let Ok(findings) = &analysis.outcome else { return Ok(None) };
        let loss = findings.loss.as_ref();
        let findings = loss.map_or(findings, |loss| &loss.before);
        let news = findings.news();
        let shortcut = (detail == Detail::Efficient).then(|| analysis.shortcut()).flatten();
        let detail = if detail == Detail::Efficient && shortcut.is_none() { Detail::Hint } else { detail };
        let mut told = match detail {
            Detail::Step(place) if place >= news.len() => {
                bail!("there is no step {}: the answer has {}", place + 1, counted(news.len(), "step", "steps"))
            }
            Detail::Step(place) => vec![news[place]],
            _ if findings.status != Status::Playing || shortcut.is_some() => Vec::new(),
            _ => findings.first_move(),
        };
        let skips_premises = told.len() > if with_premises { STEPS_IN_MOVE } else { 1 };
        if skips_premises {
            told.drain(..told.len() - 1);
        }
        let lettering = Lettering::of(told.iter().map(|&index| &findings.steps[index]));
        Ok(Some(Self { detail, findings, loss, news, told, skips_premises, lettering, shortcut }))
    }

    pub fn steps(&self) -> impl Iterator<Item = &'a Step> {
        self.told.iter().map(|&index| &self.findings.steps[index])
    }

    /// The number that the step with this index goes by.
    pub fn number(&self, index: usize) -> Option<usize> {
        self.news.binary_search(&index).ok().map(|place| place + 1)
    }

    /// The safe cell to open first.
    pub fn start(&self) -> Option<Cell> {
        self.steps().last()?.safe.first().copied().filter(|_| self.loss.is_none())
    }
}
