//! Chooses a guess when no cell is certain.

pub(crate) mod book;
pub(crate) mod coins;
mod endgame;
pub(crate) mod features;
mod lanes;
pub(crate) mod net;
mod probe;
pub(crate) mod rank;
pub(crate) mod search;

use minefinder_board::Cell;

use self::endgame::Scope;
use self::lanes::Lanes;
use crate::count::Count;
use crate::field::{Field, Spot, State};
use crate::settings::{Settings, Value};
use crate::{Outlook, Reason};

/// A cell to open although it may be a mine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The cell.
    pub cell: Cell,
    /// The chance that it is a mine.
    pub risk: f64,
    /// Why it was chosen.
    pub reason: Reason,
    /// The chance of winning from here, if the rest of the game is solved.
    pub win_chance: Option<f64>,
}

#[derive(Debug, Default)]
pub(crate) struct Guesser {
    pub ranking: rank::Ranking,
    search: search::Search,
    endgame: endgame::Endgame,
}

impl Guesser {
    /// The best guess, given a count with no certain cell. There is none if no undecided cell can be played.
    pub fn guess(&mut self, field: &Field, count: &Count, settings: &Settings) -> Option<Guess> {
        let guess = |spot: Spot, reason, win_chance| {
            Some(Guess { cell: field.cell(spot), risk: count.risk(field, spot), reason, win_chance })
        };
        // Steps 1 to 4 reason about the whole of the rest of the game, so they must see all of it.
        if field.unseen.is_empty() {
            // 1. The opening book.
            if let Some(spot) = settings.book.then(|| book::reply(field)).flatten() {
                return guess(spot, Reason::Book, None);
            }
            // 2. A toss that must be made some time.
            if let Some(spot) = settings.coins.then(|| coins::unavoidable(field, count)).flatten() {
                return guess(spot, Reason::Unavoidable, None);
            }
            // 3. A sealed part, which is a small game of its own.
            if let Some(spot) = self.solve_sealed_part(field, count, settings) {
                return guess(spot, Reason::Endgame, None);
            }
            // 4. The whole endgame.
            if let Some(solution) = self.solve(field, count, settings, None) {
                return guess(solution.spot, Reason::Endgame, Some(solution.win_chance));
            }
        }
        // 5. The model.
        self.ranking.glance(field, count, settings, settings.margin);
        let cut = self.ranking.candidates.first()?.score * (1.0 - settings.window);
        // Only the model can tell at a glance that a cell is dead.
        let is_clear =
            settings.value == Value::Learned && self.ranking.candidates.get(1).is_none_or(|it| it.score < cut);
        let probed = settings.breadth > 0 && !is_clear && self.ranking.look_ahead(field, count, settings);
        // 6. An endgame too large to solve.
        if let Some(spot) = self.skim(field, count, settings) {
            return guess(spot, Reason::LookAhead, None);
        }
        // 7. Where the model is in doubt, the clicks and guesses after this one.
        if probed && settings.steps > 0 && settings.value == Value::Learned {
            self.search.decide(field, count, &mut self.ranking, settings);
        }
        let reason = if probed || settings.value != Value::Safety { Reason::LookAhead } else { Reason::Safest };
        guess(self.ranking.candidates[0].spot, reason, None)
    }

    fn solve_sealed_part(&mut self, field: &Field, count: &Count, settings: &Settings) -> Option<Spot> {
        let (_, part) = count.parts.iter().enumerate().find(|&(index, part)| {
            part.layouts <= settings.endgame as f64
                && part.cells < field.undecided.min(Count::MOST_LISTED_CELLS)
                && coins::is_sealed(field, count, index)
        })?;
        let mut cells = Vec::new();
        let layouts = count.list_part(field, part, &mut cells);
        Some(self.endgame.solve(field, &cells, &layouts, Scope::perfect(settings.work))?.spot)
    }

    /// Searches the rest of the game, if it is small enough, from a given `first` move or the best.
    pub fn solve(
        &mut self,
        field: &Field,
        count: &Count,
        settings: &Settings,
        first: Option<Spot>,
    ) -> Option<endgame::Solution> {
        self.endgame.search(
            field,
            count,
            settings.endgame,
            Scope { firsts: first.as_slice(), ..Scope::perfect(settings.work) },
        )
    }

    /// Chooses among the leaders of the ranking by a search that tries only the safest guesses after them.
    fn skim(&mut self, field: &Field, count: &Count, settings: &Settings) -> Option<Spot> {
        let cut = self.ranking.candidates[0].score * (1.0 - SKIM_WINDOW);
        let leaders = self.ranking.candidates.iter().take(SKIM_FIRSTS).take_while(|candidate| candidate.score >= cut);
        let firsts: Vec<Spot> = leaders.map(|candidate| candidate.spot).collect();
        let scope = Scope { firsts: &firsts, tries: settings.tries, work: settings.work };
        (firsts.len() > 1 && field.unseen.is_empty()).then_some(())?;
        Some(self.endgame.search(field, count, settings.skim, scope)?.spot)
    }

    pub fn outlook(&mut self, field: &Field, count: &Count, settings: &Settings, spot: Spot) -> Option<Outlook> {
        let probe = &mut self.ranking.probe;
        probe.prepare(field, count);
        probe.run(field, count, spot).then_some(())?;
        let others = field.spots(State::Undecided).filter(|&other| other != spot && field.is_playable(other));
        let start = if field.pending.iter().any(|&safe| field.is_playable(safe)) { Lanes::ZERO } else { Lanes::ONE };
        let least = others.fold(start, |least, other| least.min(probe.risk(field, count, other)));
        // If only mines are left, the game is won.
        let next_risk = least * least.under(1.0 - features::SURE);
        let chance = |of: Lanes| (1.0 - count.risk(field, spot)) * f64::from((probe.chances * of).sum()).min(1.0);
        let (progress, two_moves) = (chance(next_risk.under(1e-30)), chance(Lanes::ONE - next_risk));
        let solution = field.unseen.is_empty().then(|| self.solve(field, count, settings, Some(spot))).flatten();
        Some(Outlook { progress, two_moves, win_chance: solution.map(|solution| solution.win_chance) })
    }

    /// The playable cells that are shown to have only one possible number.
    pub fn dead_cells(&mut self, field: &Field, count: &Count) -> Vec<Spot> {
        let probe = &mut self.ranking.probe;
        probe.prepare(field, count);
        // While the interior is loose, a neighbour there can always change the number.
        let is_tight = probe.is_exact();
        let may_be_dead = |spot: Spot| is_tight || field.undecided_around(spot).all(|near| field.clues[near] != 0);
        let cells = field.spots(State::Undecided).filter(|&spot| field.is_playable(spot) && may_be_dead(spot));
        cells.take(MOST_DEAD_PROBES).filter(|&spot| probe.run(field, count, spot) && probe.is_dead()).collect()
    }
}

/// Bounds the time spent looking for dead cells on a huge frontier.
const MOST_DEAD_PROBES: usize = 2000;
/// The most first moves that a skim tries, and the share of the best score that they are within.
const SKIM_FIRSTS: usize = 6;
const SKIM_WINDOW: f32 = 0.03;
