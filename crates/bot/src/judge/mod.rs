//! Says whether a game goes on, is won or is lost: a pure function of one turn and of what was seen after it.
//!
//! It asks two things. Has the game stopped? And if so, which endings could this turn have brought? Only a click on
//! a mine loses, and only the last safe cell wins, so a banner that hides the board seldom hides the result.

mod case;
#[cfg(test)]
mod tests;
mod turn;

use std::time::Duration;

use minefinder_board::{Position, Tile};
use serde::{Deserialize, Serialize};

use self::case::Sight;
pub(crate) use self::case::{Case, Cover};
use self::turn::numbers_shown;
pub(crate) use self::turn::{Aim, Knowledge, Last, Turn, mines_shown};
use crate::host::ms;
use crate::profile::Meaning;

/// How long a picture must stay to be believed, if it is what we expect, and if it is not.
pub(crate) const BRIEFLY: Duration = ms(120);
pub(crate) const FOR_GOOD: Duration = ms(1500);
/// An animation is taken to be over when nothing has changed for this long.
const AT_REST: Duration = ms(500);
/// A game that ignores a flag for this long, with every safe cell open, is over.
pub(crate) const FLAG_TIME: Duration = ms(3000);
/// A board that cannot be played for this long, with nothing over its window, is given up.
const LONGEST_BLINDNESS: Duration = ms(8000);
const VERSION: u32 = 1;
#[cfg(test)]
pub(crate) const UNFAMILIAR: Knowledge =
    Knowledge { is_familiar: false, needs_flags: None, is_last: Last::Yes, last_guess: None, has_unread: false };

/// What the judge makes of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing shows the game to be over.
    Playing,
    /// Every safe cell was opened.
    Won,
    /// A guess opened a mine.
    LostOnGuess,
    /// A cell that seemed certain opened a mine.
    LostOnCertain,
    /// The game has stopped or cannot be read, and nothing shows how it ended.
    Unknown,
}

/// One turn, all that was seen after it, and the verdict that it got. It can be stored, and judged again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ruling {
    version: u32,
    verdict: Verdict,
    #[serde(flatten)]
    case: Case,
}

impl Ruling {
    pub(crate) fn new(case: Case, verdict: Verdict) -> Self {
        Self { version: VERSION, verdict, case }
    }

    /// The verdict that was given.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict of today's judge, who is shown the sights one by one as in play. It is `None` for a ruling of a
    /// later release, or one that names cells off its board.
    pub fn replay(&self) -> Option<Verdict> {
        let mut case = Case::new(self.case.turn.clone());
        (self.version == VERSION && case.turn.is_sound()).then_some(())?;
        for sight in &self.case.sights {
            case.sights.push(sight.clone());
            match judge(&case) {
                Verdict::Playing => {}
                Verdict::Unknown if sight.cover.is_question() => {}
                verdict => return Some(verdict),
            }
        }
        Some(judge(&case))
    }
}

pub(crate) fn judge(case: &Case) -> Verdict {
    let turn = &case.turn;
    let is_flagged = || turn.mines.iter().all(|&mine| turn.before[mine] == Tile::Flag);
    if turn.aim == Aim::Linger && (turn.known.needs_flags == Some(false) || is_flagged()) {
        return Verdict::Won;
    }
    let Some(now) = case.sights.last() else { return Verdict::Playing };
    let hearing = Hearing { case, turn, now, board: true_board(turn, now) };
    hearing.plain_verdict().or_else(|| hearing.stop().map(|stop| hearing.infer(stop))).unwrap_or(Verdict::Playing)
}

/// The board in `sight`, if it can be believed.
fn true_board<'a>(turn: &Turn, sight: &'a Sight) -> Option<&'a Position> {
    sight.board.as_ref().filter(|board| turn.is_followed_by(board))
}

/// How a game has shown that it takes no more clicks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    /// A dialog or a prompt waits for an answer.
    Question,
    /// Another game or another page has taken its place.
    Gone,
    /// It ignores our clicks, or has changed by itself.
    Finished,
    /// For this long its board has been hidden, veiled, unreadable or strewn with mines.
    Unplayable(Duration),
}

struct Hearing<'a> {
    case: &'a Case,
    turn: &'a Turn,
    now: &'a Sight,
    /// The board as it is now, if that can be believed.
    board: Option<&'a Position>,
}

impl<'a> Hearing<'a> {
    /// The boards that can be believed, the latest first.
    fn boards(&self) -> impl Iterator<Item = &'a Position> + use<'a> {
        let turn = self.turn;
        self.case.sights.iter().rev().filter_map(move |sight| true_board(turn, sight))
    }

    fn loss(&self) -> Verdict {
        let hit = self.boards().any(|board| self.turn.hit_a_mine_in(board));
        let on_guess = self.turn.is_risky() || self.turn.known.last_guess.is_some() && !hit;
        if on_guess { Verdict::LostOnGuess } else { Verdict::LostOnCertain }
    }

    /// The verdict, if the game says it outright.
    fn plain_verdict(&self) -> Option<Verdict> {
        let (turn, now) = (self.turn, self.now);
        match now.cover {
            Cover::Says(Meaning::Won) => return Some(Verdict::Won),
            Cover::Says(Meaning::Lost) => return Some(self.loss()),
            _ => {}
        }
        let board = self.board.filter(|_| turn.opens())?;
        let is_marked = board.count(Tile::Hidden) + board.count(Tile::Question) == 0 && turn.new_flags_in(board) > 0;
        if (is_marked || mines_shown(board) > 0 && now.lasted() >= BRIEFLY) && turn.is_solved_in(board) {
            return Some(Verdict::Won);
        }
        let is_struck = || turn.hit_a_mine_in(board) || turn.pending(board).next().is_some() && !turn.may_win();
        (turn.is_risky() && mines_shown(board) > 0 && is_struck() && turn.is_revealed_in(board)).then(|| self.loss())
    }

    fn is_playable(&self, sight: &Sight) -> bool {
        sight.cover == Cover::Nothing && sight.board.as_ref().is_some_and(|board| self.turn.can_go_on_from(board))
    }

    fn stop(&self) -> Option<Stop> {
        let (turn, now) = (self.turn, self.now);
        match now.cover {
            Cover::Dialog | Cover::Prompt => return Some(Stop::Question),
            Cover::Menu => return (turn.aim == Aim::Finish).then_some(Stop::Finished),
            Cover::OtherPage => return (now.lasted() >= AT_REST).then_some(Stop::Gone),
            Cover::Foreign => return None,
            _ if self.is_playable(now) => return self.stop_in_full_view(self.board?),
            _ => {}
        }
        let is_replaced = now.cover == Cover::Nothing && now.board.as_ref().is_some_and(|it| turn.is_replaced_by(it));
        if is_replaced && now.lasted() >= FOR_GOOD {
            return Some(Stop::Gone);
        }
        let is_the_games = |sight: &&Sight| sight.cover != Cover::Foreign && !sight.cover.is_question();
        let run = self.case.sights.iter().rev().take_while(|sight| is_the_games(sight) && !self.is_playable(sight));
        let lasted = now.since(run.last()?);
        (lasted >= FOR_GOOD && now.lasted() >= AT_REST || lasted >= 3 * FOR_GOOD).then_some(Stop::Unplayable(lasted))
    }

    /// Whether a game whose board looks playable is over all the same.
    fn stop_in_full_view(&self, board: &Position) -> Option<Stop> {
        let (turn, now) = (self.turn, self.now);
        let is_ignored = turn.pending(board).next().is_some();
        let has_changed =
            || board.iter().any(|(cell, tile)| tile != turn.before[cell] && !turn.expected.contains(&cell));
        let is_finished = match turn.aim {
            Aim::Linger => has_changed() || now.new_face,
            Aim::Finish => is_ignored && turn.known.needs_flags.is_none() && now.lasted() >= FLAG_TIME,
            Aim::Look => now.new_face && turn.may_be_over(),
            _ if !is_ignored => false,
            _ => {
                turn.ignored >= 2 && turn.opens() && (now.new_face || turn.may_be_over())
                    || turn.ignored >= 3 && turn.known.last_guess.is_some() && turn.known.has_unread
            }
        };
        // A first click that loses may be followed at once by a new board, which looks like the old one.
        let has_ended = |sight: &Sight| {
            sight.cover == Cover::Prompt
                || sight.lasted() >= BRIEFLY && true_board(turn, sight).is_some_and(|it| turn.hit_a_mine_in(it))
        };
        let is_blank = |board: &Position| board.count(Tile::Hidden) == board.size().area();
        let is_dealt_again = is_ignored && is_blank(board) && self.case.sights.iter().any(has_ended);
        is_finished.then_some(Stop::Finished).or((is_dealt_again && now.lasted() >= BRIEFLY).then_some(Stop::Gone))
    }

    /// How the game has ended, given that it has stopped.
    fn infer(&self, stop: Stop) -> Verdict {
        let turn = self.turn;
        let is_struck = |board: &Position| {
            turn.hit_a_mine_in(board) || turn.known.last_guess.is_some_and(|guess| board[guess] == Tile::Mine)
        };
        // What a half-drawn frame showed for a moment is no evidence.
        let steady =
            self.case.sights.iter().filter(|sight| sight.lasted() >= BRIEFLY || std::ptr::eq(*sight, self.now));
        let mut steady = steady.filter_map(|sight| true_board(turn, sight));
        let lost = steady.rfind(|board| is_struck(board) || turn.is_revealed_in(board));
        let is_cleared = matches!(turn.aim, Aim::Linger | Aim::Finish)
            || !lost.is_some_and(is_struck) && turn.opens() && self.boards().any(|board| turn.is_solved_in(board));
        let is_idle = !turn.opens() || stop == Stop::Finished;
        if stop == Stop::Question && is_cleared && turn.known.needs_flags == Some(true) && turn.known.is_familiar {
            return Verdict::Playing;
        }
        if is_cleared || lost.is_none() && is_idle && turn.may_be_over() {
            return Verdict::Won;
        }
        match lost {
            // A last certain cell that is drawn strangely is likelier than a proof that failed only at the very end.
            Some(board) if turn.aim == Aim::Open && self.could_win() && !turn.is_disproved_by(board) => Verdict::Won,
            Some(board) if !is_struck(board) && self.could_win() => Verdict::Unknown,
            Some(_) => self.loss(),
            None => self.presume(stop),
        }
    }

    fn could_win(&self) -> bool {
        let turn = self.turn;
        let Some(board) = self.board.filter(|_| self.now.cover != Cover::Prompt) else { return turn.may_win() };
        let is_flagged = turn.new_flags_in(board) > 0 && turn.pending(board).next().is_none();
        let is_unflagged = turn.known.is_familiar && self.now.cover == Cover::Dialog && board.count(Tile::Hidden) > 0;
        is_flagged && board.count(Tile::Hidden) == 0 || turn.may_win() && !is_unflagged && !turn.is_unfinished_in(board)
    }

    /// How the game has ended, where no board shows it: by which endings the turn could have brought.
    fn presume(&self, stop: Stop) -> Verdict {
        let (turn, cover) = (self.turn, self.now.cover);
        let was_disturbed = turn.was_disturbed || self.case.has_seen(Cover::Foreign);
        if matches!(stop, Stop::Unplayable(_)) && was_disturbed {
            return Verdict::Playing;
        }
        if cover == Cover::OtherPage {
            // It may be another tab, or an advertisement.
            return Verdict::Unknown;
        }
        let mut boards = self.case.sights.iter().filter_map(|sight| sight.board.as_ref());
        let is_answered = boards.any(|board| {
            board.size() == turn.before.size() && turn.expected.iter().all(|&cell| turn.shows(cell, board))
        });
        let could_win = stop != Stop::Finished && self.could_win();
        let could_lose = match turn.aim {
            _ if stop == Stop::Finished && turn.known.last_guess.is_some() => true,
            Aim::Guess => !is_answered,
            Aim::Count => !is_answered && !could_win,
            _ => false,
        };
        // The eye may have lost the frame of a board in which the guess went well.
        let has_gone_on = self.now.board.as_ref().is_some_and(|board| {
            board.size() != turn.before.size()
                && mines_shown(board) == 0
                && numbers_shown(board) > numbers_shown(&turn.before)
        });
        let verdict = match (could_win, could_lose) {
            (false, true) if has_gone_on => Verdict::Unknown,
            (true, false) => Verdict::Won,
            (false, true) => Verdict::LostOnGuess,
            (true, true) if self.now.resembles == Some(Meaning::Won) => Verdict::Won,
            (true, true) if self.now.resembles == Some(Meaning::Lost) => Verdict::LostOnGuess,
            _ => Verdict::Unknown,
        };
        match (stop, verdict) {
            (Stop::Question, Verdict::Unknown) if !could_lose && (is_answered || !turn.may_flood()) => Verdict::Playing,
            // Its answer may show more, which is worth having unless it spoils the end of the run.
            (Stop::Question, Verdict::Won) if cover == Cover::Prompt && turn.known.is_last == Last::No => {
                Verdict::Unknown
            }
            (Stop::Question, Verdict::LostOnGuess) if cover == Cover::Dialog || turn.known.is_last != Last::Yes => {
                Verdict::Unknown
            }
            // The cover may be a passing message.
            (Stop::Unplayable(lasted), Verdict::LostOnGuess) if lasted < 2 * FOR_GOOD => Verdict::Playing,
            (Stop::Unplayable(lasted), Verdict::Unknown) if lasted < LONGEST_BLINDNESS => Verdict::Playing,
            (Stop::Finished, Verdict::Unknown) => Verdict::Playing,
            _ => verdict,
        }
    }
}
