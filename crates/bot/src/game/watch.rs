//! Waits for a turn to show, tells the judge all that is seen, and sends lost clicks again.

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Position, Tile};
use minefinder_desktop::Window;
use minefinder_pixels::Image;

use super::{Game, Next};
use crate::error::Result;
use crate::host::ms;
use crate::judge::{Aim, BRIEFLY, Case, Cover, FLAG_TIME, FOR_GOOD, Ruling, Turn, Verdict, judge};
use crate::profile::Meaning;
use crate::restart::is_blank;
use crate::table::{Attempt, Obstacle, Veil, View};
use crate::{Event, Outcome};

/// How long a click may go unanswered; it doubles with each retry.
const ANSWER_TIME: Duration = ms(250);
/// A second right click undoes the first, so that one is given longer.
const MARK_ANSWER_TIME: Duration = ms(1000);
const MOST_RETRIES: u8 = 5;
/// A game that has never taken a flag is taken to have none after this many tries, and a bare grid to be no game.
const MOST_FIRST_TRIES: u8 = 2;
const MOST_MARKS: u8 = 24;
/// How long a blank cell beside closed ones may be a button that is still down.
const LONGEST_PRESS: Duration = ms(3500);
const MOST_QUESTIONS: usize = 8;

/// One look at the window.
struct Glance {
    sight: Attempt<View>,
    cover: Cover,
    dialog: Option<Window>,
    /// The board, or what shows of it around the dialog.
    board: Option<Position>,
}

impl Game<'_, '_> {
    pub(super) fn watch(&mut self, turn: Turn, sent: Instant) -> Result<(Turn, Next<()>)> {
        let mut case = Case::new(turn);
        let next = self.hear(&mut case, sent);
        if self.table.options.report_frames {
            self.table.host.report(Event::Judged(Box::new(Ruling::new(case.clone(), judge(&case)))));
        }
        Ok((case.turn, next?))
    }

    fn hear(&mut self, case: &mut Case, sent: Instant) -> Result<Next<()>> {
        if judge(case) == Verdict::Won {
            return Ok(Next::Over(Outcome::Won));
        }
        self.table.await_cells(case.turn.pending(&self.position))?;
        let (mut windows_checked, mut questioned, mut questions) = (sent, None, 0);
        loop {
            let Glance { sight, cover, dialog, board } = self.glance(&case.turn, &mut windows_checked)?;
            let waited = self.table.host.since(sent);
            if let (Ok(view), Cover::Nothing) = (&sight, cover)
                && view.still.min(waited) >= 2 * BRIEFLY
                && questioned.replace(view.position.clone()).as_ref() != Some(&view.position)
                && self.was_misread(&case.turn, view)
            {
                continue;
            }
            // A new board that is cut close to a line looks whole until cells open there.
            if !self.player.is_trusted && sight.as_ref().is_ok_and(|view| view.is_cut && view.still >= 2 * BRIEFLY) {
                self.is_hopeless = true;
                return Ok(self.give_up(Obstacle::Cut.advice()));
            }
            let new_face = cover == Cover::Nothing && waited >= 2 * BRIEFLY && self.has_new_face();
            case.note(waited, cover, board.as_ref(), new_face);
            let picture = self.picture_of_end(cover, board.as_ref());
            if let (Some(picture), Some(now)) = (&picture, case.sights.last_mut()) {
                let header = self.table.area.map_or(0, |area| area.header().height);
                now.resembles = self.player.endings.meaning_of(picture, header as usize);
            }
            let (turn, verdict) = (&case.turn, judge(case));
            if cover == Cover::Menu {
                self.table.close_menu()?;
                self.do_without_flags("a right click opens a menu");
            }
            let outcome = match verdict {
                Verdict::Won => Some(Outcome::Won),
                Verdict::LostOnGuess => Some(Outcome::LostOnGuess),
                Verdict::LostOnCertain => Some(Outcome::LostOnCertain),
                Verdict::Unknown if !cover.is_question() => return self.give_up_blind(turn, &sight),
                Verdict::Unknown | Verdict::Playing => None,
            };
            if let Some(outcome) = outcome {
                let meaning = if outcome == Outcome::Won { Meaning::Won } else { Meaning::Lost };
                picture.into_iter().for_each(|picture| self.player.endings.note(meaning, picture));
                let boards = case.sights.iter().rev().filter_map(|sight| sight.board.as_ref());
                let mut ours = boards.filter(|board| !turn.is_undone_in(board) && board.count(Tile::Unseen) == 0);
                let last = ours.find(|board| outcome != Outcome::Won || turn.is_solved_in(board));
                last.into_iter().for_each(|board| self.remember(board.clone()));
                return Ok(Next::Over(outcome));
            }
            questions += usize::from(cover.is_question());
            match (cover, dialog, sight) {
                _ if questions > MOST_QUESTIONS => return Ok(self.give_up("the game keeps asking questions".into())),
                // If the game may be over, the question may be "Play again?".
                (_, Some(dialog), _) => self.table.answer(&dialog, verdict == Verdict::Unknown)?,
                (Cover::Prompt, ..) => self.table.answer_prompt(verdict == Verdict::Unknown)?,
                (Cover::Menu, ..) => return Ok(Next::Go(())),
                (Cover::Nothing, _, Ok(view)) if view.is_whole() => {
                    self.player.flickers |= !self.table.behaviour.is_familiar && case.has_flickered();
                    let quiet = case.sights.last().map_or(Duration::ZERO, |sight| sight.lasted());
                    if let Some(next) = self.follow(turn, &view, quiet)? {
                        return Ok(next);
                    }
                    self.await_change(turn, &view)?;
                }
                (_, _, Err(obstacle @ (Obstacle::Desktop(_) | Obstacle::Redrawing))) => self.table.endure(obstacle)?,
                // The game's own message is the usual end of a game, and not worth a word.
                _ if waited < 3 * FOR_GOOD && !turn.was_disturbed && !case.has_seen(Cover::Foreign) => {
                    self.table.host.pause(ms(40))?;
                }
                (_, _, sight) => {
                    self.table.endure(sight.map_or_else(|it| it, |view| view.gap().unwrap_or(Obstacle::PartOfBoard)))?
                }
            }
        }
    }

    /// Looks at the board, and now and then at what other windows the game has.
    fn glance(&mut self, turn: &Turn, windows_checked: &mut Instant) -> Result<Glance> {
        let sight = self.table.look()?;
        let mut sight = self.table.suspect_cover(sight, turn.before.size());
        if let Ok(view) = &mut sight {
            self.excuse_marks(turn, view);
        }
        let board = sight.as_ref().ok().map(|view| view.position.clone());
        let is_foreign = matches!(sight, Err(Obstacle::Desktop(_) | Obstacle::Redrawing));
        let is_hidden = !is_foreign && board.as_ref().is_none_or(|board| board.size() != turn.before.size());
        let veil = self.table.veil;
        let cover = match veil {
            _ if is_foreign => Cover::Foreign,
            Veil::Prompt => Cover::Prompt,
            _ if is_hidden && self.table.other_page()?.is_some() => Cover::OtherPage,
            Veil::Dimmed => Cover::Veil,
            Veil::None => Cover::Nothing,
        };
        let mut glance = Glance { sight, cover, dialog: None, board };
        if !matches!(glance.sight, Err(Obstacle::Desktop(_))) && self.table.host.since(*windows_checked) <= BRIEFLY {
            return Ok(glance);
        }
        *windows_checked = self.table.host.now();
        if self.table.has_menu()? {
            (glance.cover, glance.board) = (Cover::Menu, None);
        } else if let Some(dialog) = self.table.dialog()? {
            // One that comes before a game's first move has shown is the last game's, late.
            let is_late = is_blank(&self.position) && self.table.responds && self.table.behaviour.is_familiar;
            (glance.cover, glance.board) = match self.table.meaning(&dialog) {
                _ if is_late => (Cover::Foreign, None),
                Some(meaning) => (Cover::Says(meaning), None),
                None => {
                    (Cover::Dialog, self.table.host.pause(3 * BRIEFLY).and_then(|()| self.table.peek_around(&dialog))?)
                }
            };
            glance.dialog = Some(dialog);
        }
        Ok(glance)
    }

    /// The game's area, if an unfamiliar game has drawn something over its board.
    fn picture_of_end(&self, cover: Cover, board: Option<&Position>) -> Option<Image> {
        let is_hidden = cover == Cover::Nothing && board.is_none_or(|board| board.count(Tile::Unseen) > 0);
        let start = self.table.start.as_ref().filter(|_| is_hidden || cover == Cover::Veil)?;
        Some(self.table.frame.crop(start.area.whole))
    }

    fn has_new_face(&self) -> bool {
        let Some((face, start)) = self.face.zip(self.table.start.as_ref()) else { return false };
        face.is_yellow && face.has_changed_in(&self.table.frame, start)
    }

    /// Gives up a game of which the judge cannot say how it ended.
    fn give_up_blind(&mut self, turn: &Turn, sight: &Attempt<View>) -> Result<Next<()>> {
        self.table.check_page()?;
        self.table.unblocked();
        let what = match sight {
            Ok(view) if view.is_whole() && is_blank(&view.position) => "the board was replaced".into(),
            Ok(view) if view.is_whole() && view.veil == Veil::None => "the board cannot be read any more".into(),
            Ok(_) => Obstacle::PartOfBoard.to_string(),
            Err(obstacle) => obstacle.to_string(),
        };
        let unknown = if turn.aim == Aim::Guess { "whether the last guess won or lost" } else { "how the game ended" };
        Ok(self.give_up(format!("{what}, and nothing shows {unknown}")))
    }

    /// Whether a new eye makes more sense of a frame that does not show what `turn` should have brought.
    fn was_misread(&mut self, turn: &Turn, view: &View) -> bool {
        let is_only_late = view.settled && view.position.tiles() == turn.before.tiles();
        if is_only_late && turn.ignored < 2 {
            return false;
        }
        let surprises = turn.surprises_in(&view.position);
        surprises > 0 && self.table.second_opinion(self.mines(), |position| turn.surprises_in(position) < surprises)
    }

    fn await_change(&mut self, turn: &Turn, view: &View) -> Result<()> {
        let is_same_board = view.position.size() == turn.before.size();
        if view.settled && is_same_board && turn.pending(&view.position).next().is_some() {
            return self.table.await_cells(turn.pending(&view.position));
        }
        self.table.await_frame();
        Ok(())
    }

    /// Whether to plan the next turn from `view`, which is whole and has been `quiet` so long; `None` waits on.
    fn follow(&mut self, turn: &Turn, view: &View, quiet: Duration) -> Result<Option<Next<()>>> {
        let position = &view.position;
        if !turn.can_go_on_from(position) || turn.is_undone_in(position) && quiet < 2 * FOR_GOOD {
            // Either it passes or the judge comes to believe it; this bounds a picture that does neither.
            return self.table.endure(Obstacle::Redrawing).map(|()| None);
        }
        let pending: Vec<_> = turn.pending(position).collect();
        let is_answered = pending.len() < turn.expected.len();
        if is_answered {
            self.note_answer(turn);
        }
        if pending.is_empty() && (view.settled || quiet >= ANSWER_TIME) && quiet >= self.time_to_linger(turn) {
            self.learn_from(turn, position);
            self.remember(position.clone());
            return Ok(Some(self.check_marks(turn)));
        }
        if !view.settled && quiet >= BRIEFLY && self.player.never_floods {
            self.table.tracker.settle();
        }
        let patience = match turn.aim {
            _ if turn.opens() => ANSWER_TIME,
            // The judge has spoken by then.
            Aim::Finish if turn.known.needs_flags.is_none() => FLAG_TIME + BRIEFLY,
            _ => MARK_ANSWER_TIME,
        };
        if pending.is_empty() || quiet < (patience * (1 << turn.ignored)).min(4 * MARK_ANSWER_TIME) {
            return Ok(None);
        }
        if !view.settled && view.still >= LONGEST_PRESS && turn.ignored + 1 == MOST_RETRIES {
            // It has stayed blank through several clicks, so it is a 0 that opens no area.
            self.player.never_floods = !self.table.behaviour.is_familiar;
            self.table.tracker.settle();
        }
        if position.iter().any(|(cell, tile)| tile.number().is_some() && turn.before[cell] == Tile::Hidden) {
            // A game that still opens cells was not lost by an earlier guess.
            self.last_guess = None;
        }
        self.remember(position.clone());
        self.try_again(turn, &pending, is_answered).map(Some)
    }

    /// How long a board that may be won, or whose cells may still be turning, is watched before play goes on.
    fn time_to_linger(&self, turn: &Turn) -> Duration {
        match turn.aim {
            Aim::Linger if self.player.takes_flags == Some(true) => 3 * BRIEFLY,
            Aim::Linger => FOR_GOOD,
            Aim::Look if turn.may_be_over() => FOR_GOOD,
            _ if self.player.flickers && turn.opens() => 2 * BRIEFLY,
            _ => Duration::ZERO,
        }
    }

    fn note_answer(&mut self, turn: &Turn) {
        self.table.responds = true;
        self.table.may_have_menu = false;
        if turn.opens() {
            self.last_guess = turn.expected.first().copied().filter(|_| turn.is_risky());
        } else {
            self.player.takes_flags = Some(true);
            self.needs_flags = self.needs_flags.or((turn.aim == Aim::Finish).then_some(true));
        }
    }

    fn try_again(&mut self, turn: &Turn, pending: &[Cell], is_answered: bool) -> Result<Next<()>> {
        let (cell, tries) = (pending[0], turn.ignored + 1);
        if !is_answered && turn.aim == Aim::Mark && self.player.takes_flags.is_none() && tries >= MOST_FIRST_TRIES {
            self.do_without_flags("a right click sets no flag");
            pending.iter().for_each(|&cell| self.unanswered[turn.before.size().index(cell)] = 0);
            return Ok(Next::Go(()));
        }
        if !is_answered && !self.table.responds && self.table.is_bare_grid && tries > MOST_FIRST_TRIES {
            return Ok(self.give_up("the grid in this window does not answer a click as a Minesweeper would".into()));
        }
        if !is_answered && tries > MOST_RETRIES {
            self.dead_cell = Some(cell);
            let verb = if turn.opens() { "open" } else { "take a mark" };
            return Ok(self.give_up(format!("cell {cell} will not {verb} after {tries} clicks")));
        }
        if !is_answered && tries + 1 == MOST_RETRIES {
            self.table.host.notice(format!("waiting: the game does not answer the click on cell {cell}"));
        }
        for &cell in pending {
            // Only clicks that bring nothing at all count towards giving up.
            self.unanswered[turn.before.size().index(cell)] = if is_answered { 1 } else { self.unanswered(cell) + 1 };
        }
        // A game that is only slow answers in the end, and in order; one that misses clicks leaves gaps.
        if is_answered || tries > 1 && !self.table.responds {
            self.player.misses += 1;
            if self.player.misses.is_multiple_of(2) || !self.table.responds {
                self.table.click_more_carefully()?;
            }
        }
        Ok(Next::Go(()))
    }

    fn do_without_flags(&mut self, because: &str) {
        if self.player.takes_flags.replace(false) != Some(false) {
            self.table.host.notice(format!("{because}, so the bot plays without flags"));
        }
    }

    fn learn_from(&mut self, turn: &Turn, position: &Position) {
        for &cell in &turn.expected {
            self.unanswered[position.size().index(cell)] = 0;
        }
        if let (true, [first]) = (is_blank(&turn.before), &turn.expected[..]) {
            self.player.openings =
                self.player.openings.filter(|_| position[*first] == Tile::Open(0)).map(|count| count + 1);
        }
        if !turn.expected.is_empty() {
            self.rereadings = 0;
        }
    }

    fn check_marks(&mut self, turn: &Turn) -> Next<()> {
        match turn.expected.iter().find(|&&cell| self.marked[turn.before.size().index(cell)] >= MOST_MARKS) {
            Some(cell) => self.give_up(format!("the mark on cell {cell} cannot be read")),
            None => Next::Go(()),
        }
    }
}
