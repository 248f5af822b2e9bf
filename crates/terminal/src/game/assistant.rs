//! The solver's help while it is being worked out and shown.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use minefinder_analysis::Lettering;
use minefinder_board::{Cell, Position, Rules};
use minefinder_play::advice::{self, Advice};
use minefinder_solver::{Decision, Probabilities, SolveError, Solver};

use crate::board_view::Mark;
use crate::task::{self, Task};

/// Between two batches of the solver's moves, so that the eye can follow.
const PACE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Autoplay {
    #[default]
    Off,
    /// This many single moves were asked for and are not played yet.
    Moves(usize),
    Rest,
}

pub(super) enum Answer {
    Advice(Advice),
    Decision(Decision),
}

impl From<advice::Mark> for Mark {
    fn from(mark: advice::Mark) -> Self {
        match mark {
            advice::Mark::Safe => Self::Safe,
            advice::Mark::Mined => Self::Mined,
            advice::Mark::Clue => Self::Clue,
        }
    }
}

#[derive(Default)]
pub(super) struct Assistant {
    pub autoplay: Autoplay,
    pub marks: HashMap<Cell, Mark>,
    pub lettering: Lettering,
    question: Task<Result<Answer, SolveError>>,
    next_batch: Option<Instant>,
    odds: Option<Odds>,
}

/// The overlay. The last odds stay up until the new ones come, which is usually within a frame.
#[derive(Default)]
struct Odds {
    shown: Option<Probabilities>,
    work: Task<Option<Probabilities>>,
    up_to_date: bool,
}

impl Assistant {
    /// Drops what was said or asked about a position that is gone.
    pub fn position_changed(&mut self) {
        self.clear_marks();
        self.question = Task::default();
        if let Some(odds) = &mut self.odds {
            odds.up_to_date = false;
        }
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
        self.lettering = Lettering::default();
    }

    pub fn stop_playing(&mut self) {
        if std::mem::take(&mut self.autoplay) != Autoplay::Off {
            self.question = Task::default();
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.question.is_pending()
    }

    pub fn ask(&mut self, advise: impl FnOnce() -> Result<Advice, SolveError> + Send + 'static) {
        self.question = Task::start(move || advise().map(Answer::Advice));
    }

    pub fn marked_mines(&self) -> Vec<Cell> {
        self.marks.iter().filter(|(_, mark)| **mark == Mark::Mined).map(|(cell, _)| *cell).collect()
    }

    pub fn shows_odds(&self) -> bool {
        self.odds.is_some()
    }

    pub fn show_odds(&mut self, show: bool) {
        self.odds = show.then(Odds::default);
    }

    /// The odds, and whether they belong to the present position.
    pub fn odds(&self) -> Option<(&Probabilities, bool)> {
        let odds = self.odds.as_ref()?;
        Some((odds.shown.as_ref()?, odds.up_to_date && !odds.work.is_pending()))
    }

    /// Starts the work that is wanted, and collects what is done.
    pub fn update(&mut self, position: &Position, rules: Rules, now: Instant) -> Option<Result<Answer, SolveError>> {
        if let Some(odds) = &mut self.odds {
            odds.shown = odds.work.poll().unwrap_or(odds.shown.take());
            if !odds.work.is_pending() && !std::mem::replace(&mut odds.up_to_date, true) {
                let position = position.clone();
                odds.work = Task::start(move || Solver::default().probabilities(&position).ok());
            }
        }
        if self.autoplay != Autoplay::Off && !self.is_thinking() && self.next_batch.is_none_or(|next| next <= now) {
            let position = position.clone();
            self.question = Task::start(move || Solver::default().decide(&position, rules).map(Answer::Decision));
            self.next_batch = (self.autoplay == Autoplay::Rest).then(|| now + PACE);
        }
        self.question.poll()
    }

    /// How soon [`Assistant::update`] will have something to do.
    pub fn next_update(&self, now: Instant) -> Option<Duration> {
        if self.is_thinking() || self.odds.as_ref().is_some_and(|odds| odds.work.is_pending() || !odds.up_to_date) {
            return Some(task::POLL);
        }
        (self.autoplay != Autoplay::Off).then(|| self.next_batch.unwrap_or(now).saturating_duration_since(now))
    }
}
