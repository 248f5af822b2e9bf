//! Chooses a guess when no cell is certain.

pub(crate) mod book;
mod cell_set;
mod endgame;
pub(crate) mod features;
pub(crate) mod fifty_fifty;
mod lanes;
pub(crate) mod net;
mod probe;
pub(crate) mod rank;
pub(crate) mod search;
mod small;
mod transpositions;

use minefinder_board::{Cell, Level, Rules};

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
    known: transpositions::Transpositions,
}

impl Guesser {
    /// Where to start a game.
    pub fn first_click(&mut self, level: Level, rules: Rules, settings: &Settings) -> Cell {
        let usual = book::first_click(level.size(), rules);
        if !small::is_small(level.size(), level.mines(), settings) {
            return usual;
        }
        let field = Field::hidden(level.size(), Some(level.mines()));
        self.known.find(&field, Some(rules), settings).map(|known| known.cell).unwrap_or_else(|| {
            let cell = small::best_first_click(&field, rules).unwrap_or(usual);
            self.known.store(Guess { cell, risk: 0.0, reason: Reason::FirstClick, win_chance: None });
            cell
        })
    }

    /// The best guess, given a count with no certain cell. There is none if no undecided cell can be played.
    pub fn guess(&mut self, field: &Field, count: &Count, settings: &Settings) -> Option<Guess> {
        let is_small = field.total.is_some_and(|mines| small::is_small(field.size, mines, settings));
        let may_recur = is_small || field.size.area() - field.undecided <= transpositions::MOST_DECIDED;
        if !may_recur || !field.unseen.is_empty() {
            return self.work_out(field, count, settings, is_small);
        }
        self.known
            .find(field, None, settings)
            .or_else(|| self.work_out(field, count, settings, is_small).inspect(|&guess| self.known.store(guess)))
    }

    fn work_out(&mut self, field: &Field, count: &Count, settings: &Settings, is_small: bool) -> Option<Guess> {
        let guess = |spot: Spot, reason, win_chance| {
            Some(Guess { cell: field.cell(spot), risk: count.risk(field, spot), reason, win_chance })
        };
        // Steps 1 to 4 reason about the whole of the rest of the game, so they must see all of it.
        if field.unseen.is_empty() {
            // 1. The opening book.
            if let Some(spot) = settings.book.then(|| book::reply(field)).flatten() {
                return guess(spot, Reason::Book, None);
            }
            // 2. A 50/50 that must be made some time.
            if let Some(spot) = settings.coins.then(|| fifty_fifty::unavoidable(field, count)).flatten() {
                return guess(spot, Reason::Unavoidable, None);
            }
            // 3. A sealed part, which is a small game of its own.
            if let Some(spot) = self.solve_sealed_part(field, count, settings) {
                return guess(spot, Reason::Endgame, None);
            }
            // 4. The whole endgame, which on a small board is the whole game.
            let solution = self.solve(field, count, settings, None);
            if let Some(solution) = solution.or_else(|| is_small.then(|| small::solve(field))?) {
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
        if let Some(spot) = self.search_pruned(field, count, settings) {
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
                && fifty_fifty::is_sealed(field, count, index)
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
    fn search_pruned(&mut self, field: &Field, count: &Count, settings: &Settings) -> Option<Spot> {
        let cut = self.ranking.candidates[0].score * (1.0 - PRUNED_WINDOW);
        let leaders = self.ranking.candidates.iter().take(PRUNED_FIRSTS).take_while(|candidate| candidate.score >= cut);
        let firsts: Vec<Spot> = leaders.map(|candidate| candidate.spot).collect();
        let scope = Scope { firsts: &firsts, tries: settings.tries, ..Scope::perfect(settings.work) };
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
/// The most first moves that a pruned search tries, and the share of the best score that they are within.
const PRUNED_FIRSTS: usize = 6;
const PRUNED_WINDOW: f32 = 0.03;
