//! Waits for a turn to show, and tells from what shows whether the game goes on.

use std::time::Duration;

use minefinder_board::{Position, Tile};
use minefinder_desktop::Window;

use super::turn::{Aim, Turn, is_cleared, mines_shown};
use super::{Game, Next};
use crate::Outcome;
use crate::error::Result;
use crate::host::ms;
use crate::profile::Meaning;
use crate::restart::is_blank;
use crate::table::{Obstacle, View};

/// How long a click may go unanswered; it doubles with each retry.
const ANSWER_TIME: Duration = ms(250);
/// A second right click undoes the first, so that one is given longer.
const MARK_ANSWER_TIME: Duration = ms(1000);
const MOST_RETRIES: u8 = 5;
const MOST_MARKS: u8 = 24;
/// How long a picture must stay to be believed, if it is what we expect, and if it is not.
const BRIEFLY: Duration = ms(120);
const FOR_GOOD: Duration = ms(1500);
/// A board that stays out of sight this long, with nothing over its window, is given up for a new one.
const LONGEST_BLINDNESS: Duration = ms(8000);
/// How long a blank cell beside closed ones may be a button that is still down.
const LONGEST_PRESS: Duration = ms(3500);

impl Game<'_, '_> {
    pub(super) fn watch(&mut self, turn: &Turn) -> Result<Next<()>> {
        if let Some(obstacle) = turn.obstacle.clone() {
            self.table.endure(obstacle)?;
        }
        self.table.await_cells(turn.pending(&self.position))?;
        let mut dialogs_checked = turn.sent;
        let mut hidden_since = None;
        let mut questioned = None;
        loop {
            let sight = self.table.look()?;
            let now = self.table.host.now();
            let is_covered = matches!(sight, Err(Obstacle::Desktop(_)));
            if is_covered || now - dialogs_checked > BRIEFLY {
                dialogs_checked = now;
                if let Some(dialog) = self.table.dialog()? {
                    match self.judge_dialog(turn, &dialog)? {
                        Some(outcome) => return Ok(Next::Over(outcome)),
                        None => self.table.dismiss(&dialog, false)?,
                    }
                    continue;
                }
            }
            let obstacle = match sight {
                Ok(mut view) => {
                    self.excuse_marks(turn, &mut view);
                    let is_stuck = view.still.min(now - turn.sent) >= 2 * BRIEFLY;
                    if is_stuck && questioned.as_ref() != Some(&view.position) {
                        questioned = Some(view.position.clone());
                        if self.was_misread(turn, &view) {
                            continue;
                        }
                    }
                    if let Some(outcome) = self.judge(turn, &view) {
                        if view.position.size() == self.position.size() && !turn.is_undone_in(&view.position) {
                            self.remember(view.position);
                        }
                        return Ok(Next::Over(outcome));
                    }
                    if view.is_whole() {
                        hidden_since = None;
                        if let Some(next) = self.follow(turn, &view)? {
                            return Ok(next);
                        }
                        self.await_change(turn, &view)?;
                        continue;
                    }
                    Obstacle::PartOfBoard
                }
                Err(obstacle) => obstacle,
            };
            // A game that lays a message over its own board just after such a turn has ended.
            let by_the_game = self.table.disturbed.is_none_or(|then| then + FOR_GOOD < turn.sent);
            if by_the_game
                && now - *hidden_since.get_or_insert(now) > FOR_GOOD
                && let Some(outcome) = self.presume(turn)
            {
                return Ok(Next::Over(outcome));
            }
            let is_lost_sight = by_the_game && self.table.grid.is_some() && !is_covered;
            if is_lost_sight && hidden_since.is_some_and(|then| now - then > LONGEST_BLINDNESS) {
                self.table.unblocked();
                return Ok(self.give_up(format!("the board cannot be read any more: {obstacle}")));
            }
            self.table.endure(obstacle)?;
        }
    }

    /// Whether a new eye makes more sense of a frame that does not show what `turn` should have brought.
    fn was_misread(&mut self, turn: &Turn, view: &View) -> bool {
        let is_only_late = view.settled && view.position.tiles() == turn.before.tiles();
        if is_only_late && turn.expected.iter().all(|&cell| self.unanswered(cell) < 2) {
            return false;
        }
        let surprises = turn.surprises_in(&view.position);
        surprises > 0 && self.table.second_opinion(self.mines, |position| turn.surprises_in(position) < surprises)
    }

    fn await_change(&mut self, turn: &Turn, view: &View) -> Result<()> {
        let is_same_board = view.position.size() == turn.before.size();
        if view.settled && is_same_board && turn.pending(&view.position).next().is_some() {
            return self.table.await_cells(turn.pending(&view.position));
        }
        self.table.await_frame();
        Ok(())
    }

    /// How the game has ended, if the board itself says so.
    fn judge(&mut self, turn: &Turn, view: &View) -> Option<Outcome> {
        let position = &view.position;
        if turn.is_undone_in(position) {
            let was_open = turn.before.tiles().iter().filter(|tile| tile.number().is_some()).count();
            let is_replaced = position.size() != turn.before.size() || 2 * turn.closed_again_in(position) > was_open;
            if is_replaced && view.is_whole() && view.still >= FOR_GOOD {
                return self.presume(turn).or_else(|| {
                    self.reason = Some("the board was replaced in mid-game".into());
                    Some(Outcome::Abandoned)
                });
            }
            if is_replaced {
                return None;
            }
        }
        let (shown, answered) = (mines_shown(position), turn.pending(position).next().is_none());
        let is_won = view.is_whole() && is_cleared(position, self.mines) && !turn.hit_a_mine_in(position);
        if shown > 0 {
            let may_be_won = turn.aim != Aim::Guess || self.mines.is_some();
            let is_plain = turn.aim == Aim::Guess && turn.expected.iter().any(|&cell| !turn.shows(cell, position));
            return if is_won && may_be_won {
                (view.still >= BRIEFLY).then_some(Outcome::Won)
            } else {
                // A half-drawn digit can pass for a mine or two.
                (is_plain && shown > 2 || view.still >= FOR_GOOD).then(|| self.loss(turn, position))
            };
        }
        if is_won
            && answered
            && position.count(Tile::Hidden) + position.count(Tile::Question) == 0
            && turn.new_flags_in(position) > 0
        {
            return Some(Outcome::Won);
        }
        // The eye may take an unfamiliar mine for a flag. So it may a half-drawn digit, and a win is flagged too.
        let is_marked_by_game = turn.aim == Aim::Guess && !answered && turn.new_flags_in(position) > 0;
        (is_marked_by_game && view.still >= FOR_GOOD).then_some(Outcome::LostOnGuess)
    }

    fn loss(&self, turn: &Turn, position: &Position) -> Outcome {
        let on_guess = turn.aim == Aim::Guess || self.guess_unconfirmed && !turn.hit_a_mine_in(position);
        if on_guess { Outcome::LostOnGuess } else { Outcome::LostOnCertain }
    }

    /// How the game has ended, given that it has and that the board does not say.
    fn presume(&self, turn: &Turn) -> Option<Outcome> {
        match turn.aim {
            _ if turn.may_win => Some(Outcome::Won),
            Aim::Guess if !turn.expected.is_empty() => Some(Outcome::LostOnGuess),
            _ => None,
        }
    }

    /// How the game has ended, if `dialog` or the cells around it say so.
    fn judge_dialog(&mut self, turn: &Turn, dialog: &Window) -> Result<Option<Outcome>> {
        match self.table.meaning(dialog) {
            // It is the last game's dialog, late.
            _ if is_blank(&self.position) && self.table.responds && turn.aim == Aim::Guess => return Ok(None),
            Some(Meaning::Won) => return Ok(Some(Outcome::Won)),
            Some(Meaning::Lost) => return Ok(Some(self.loss(turn, &self.position))),
            None => self.table.host.pause(3 * BRIEFLY)?,
        }
        let around = self.table.peek_around(dialog)?.filter(|around| around.size() == turn.before.size());
        let Some(around) = around else { return Ok(turn.may_win.then_some(Outcome::Won)) };
        let answered = turn.pending(&around).next().is_none();
        // A profile names the dialog of a win, unless the game flags its mines.
        let is_unflagged = self.table.has_profile && around.count(Tile::Hidden) > 0;
        let may_be_won = turn.may_win && !is_unflagged && !turn.is_unfinished_in(&around);
        Ok(if answered && (may_be_won || mines_shown(&around) == 0 && turn.new_flags_in(&around) > 0) {
            Some(Outcome::Won)
        } else {
            (mines_shown(&around) > 0).then(|| self.loss(turn, &around))
        })
    }

    /// Whether to plan the next turn from `view`, which is whole; `None` waits on.
    fn follow(&mut self, turn: &Turn, view: &View) -> Result<Option<Next<()>>> {
        let position = &view.position;
        let quiet = view.still.min(self.table.host.since(turn.sent));
        if position.size() != turn.before.size()
            || mines_shown(position) > 0
            || turn.is_undone_in(position) && quiet < 2 * FOR_GOOD
        {
            // Either it passes or `judge` comes to believe it; this bounds a picture that does neither.
            return self.table.endure(Obstacle::Redrawing).map(|()| None);
        }
        let pending: Vec<_> = turn.pending(position).collect();
        let is_answered = pending.len() < turn.expected.len();
        if is_answered {
            self.table.responds = true;
            self.guess_unconfirmed = turn.aim == Aim::Guess;
            self.takes_final_flags |= turn.aim == Aim::Finish;
        }
        if pending.is_empty() && (view.settled || quiet >= ANSWER_TIME) {
            self.learn_from(turn, position);
            self.remember(position.clone());
            return Ok(Some(self.check_marks(turn)));
        }
        if !view.settled && quiet >= BRIEFLY && self.player.never_floods {
            self.table.tracker.settle();
        }
        let retries = pending.iter().map(|&cell| self.unanswered(cell)).max().unwrap_or(0);
        let is_opening = turn.opens();
        let patience =
            (if is_opening { ANSWER_TIME } else { MARK_ANSWER_TIME } * (1 << retries)).min(4 * MARK_ANSWER_TIME);
        if pending.is_empty() || quiet < patience {
            return Ok(None);
        }
        if !view.settled && view.still >= LONGEST_PRESS && retries + 1 == MOST_RETRIES {
            // It has stayed blank through several clicks, so it is a 0 that opens no area.
            self.player.never_floods = !self.table.has_profile;
            self.table.tracker.settle();
        }
        if turn.aim == Aim::Finish && !self.takes_final_flags {
            // It takes no flags because it is over.
            return Ok(Some(Next::Over(Outcome::Won)));
        }
        if turn.may_be_over && retries >= 2 {
            // It takes no guess because all that is left is mines.
            return Ok(Some(Next::Over(Outcome::Won)));
        }
        if self.guess_unconfirmed && !self.unread.is_empty() && retries >= 3 {
            // What the eye could not name was a mine.
            return Ok(Some(Next::Over(Outcome::LostOnGuess)));
        }
        if retries >= MOST_RETRIES && !is_answered {
            let (cell, verb) = (pending[0], if is_opening { "open" } else { "take a mark" });
            return Ok(Some(self.give_up(format!("cell {cell} will not {verb} after {} clicks", retries + 1))));
        }
        for &cell in &pending {
            // Only clicks that bring nothing at all count towards giving up.
            self.unanswered[position.size().index(cell)] = if is_answered { 1 } else { self.unanswered(cell) + 1 };
        }
        // A game that is only slow answers in the end, and in order; one that misses clicks leaves gaps.
        if is_answered || retries >= 1 && !self.table.responds {
            self.player.misses += 1;
            if self.player.misses.is_multiple_of(2) || !self.table.responds {
                self.table.click_more_carefully()?;
            }
        }
        self.remember(position.clone());
        Ok(Some(Next::Go(())))
    }

    fn learn_from(&mut self, turn: &Turn, position: &Position) {
        for &cell in &turn.expected {
            self.unanswered[position.size().index(cell)] = 0;
        }
        if let (true, [first]) = (is_blank(&turn.before), &turn.expected[..]) {
            self.player.openings =
                self.player.openings.filter(|_| position[*first] == Tile::Open(0)).map(|count| count + 1);
        }
        if turn.aim != Aim::Look && !turn.expected.is_empty() {
            self.rereadings = 0;
        }
    }

    fn check_marks(&mut self, turn: &Turn) -> Next<()> {
        match turn.expected.iter().find(|&&cell| self.marked[turn.before.size().index(cell)] >= MOST_MARKS) {
            Some(cell) => self.give_up(format!("the mark on cell {cell} cannot be read")),
            None => Next::Go(()),
        }
    }

    /// With every safe cell open, whether the game soon shows that it is over without our flags.
    pub(super) fn ends_by_itself(&mut self) -> Result<bool> {
        let began = self.table.host.now();
        while self.table.host.since(began) < 2 * BRIEFLY {
            if !self.table.look()?.is_ok_and(|view| view.position.tiles() == self.position.tiles()) {
                return Ok(true);
            }
            self.table.await_frame();
        }
        Ok(self.table.dialog()?.is_some())
    }
}
