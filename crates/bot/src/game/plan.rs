//! Chooses the next turn.

use minefinder_board::{Cell, Level, Position, Rules, Size, Tile};
use minefinder_solver::{Decision, SolveError};

use super::clicks::{self, Click};
use super::{Game, Next, unread};
use crate::Event;
use crate::error::Result;
use crate::host::ms;
use crate::judge::{Aim, Knowledge, Turn};
use crate::restart::is_blank;
use crate::table::Obstacle;

/// After this many first clicks in a row that opened an area, a game with no profile is taken to promise one.
const OPENINGS_FOR_MODERN: usize = 6;
/// How often an impossible position is read afresh before the game is given up.
const REREADINGS: usize = 3;

pub(super) type Plan = (Turn, Vec<Click>);

impl Game<'_, '_> {
    pub(super) fn plan(&mut self) -> Result<Next<Plan>> {
        self.is_guess_due = false;
        let began = self.table.host.now();
        let decided = self.decide().map(|decision| self.distrust_total(decision));
        self.thinking += self.table.host.since(began);
        let (mut decision, aim) = match decided {
            Ok(decided) => decided,
            Err(error) => return self.doubt(&error),
        };
        self.table.tracker.know_mines(&decision.mines);
        self.teach_numbers(&decision.mines);
        let mut turn = self.turn(aim);
        (turn.safe, turn.mines) = (decision.open.clone(), decision.mines.clone());

        let may_be_won = decision.open.is_empty() || aim == Aim::Guess && turn.may_be_over();
        let has_lingered = std::mem::replace(&mut self.has_lingered, may_be_won);
        let can_flag = self.player.takes_flags != Some(false);
        let flags = clicks::flag(&self.position, &decision.mines);
        if decision.open.is_empty() {
            let wants_flags = self.needs_flags == Some(true) || has_lingered && self.needs_flags.is_none();
            turn.known.needs_flags = (has_lingered && !can_flag).then_some(false).or(self.needs_flags);
            return Ok(Next::Go(match wants_flags && can_flag && !flags.is_empty() {
                // One flag is enough to learn that the game takes none any more.
                true => (Turn { aim: Aim::Finish, ..turn }, self.limit(flags, self.needs_flags.is_some())),
                false => (Turn { aim: Aim::Linger, ..turn }, Vec::new()),
            }));
        }
        if may_be_won && !has_lingered {
            return Ok(Next::Go((Turn { aim: Aim::Look, ..turn }, Vec::new())));
        }
        // A wrong flag stops a click, and would turn a click on a number into a fatal chord.
        let mut marks = clicks::unmark(&self.position, &decision);
        if marks.is_empty() && self.table.options.flags {
            marks = flags;
        } else if marks.is_empty() && can_flag {
            let needed = self.narrow_to_fewest_clicks(&mut decision);
            marks = clicks::flag(&self.position, &needed);
        }
        if can_flag && !marks.is_empty() {
            let marks = self.limit(marks, self.player.takes_flags.is_some());
            return Ok(Next::Go((Turn { aim: Aim::Mark, ..turn }, marks)));
        }
        Ok(self.open(turn, decision))
    }

    fn open(&mut self, turn: Turn, mut decision: Decision) -> Next<Plan> {
        let flagged = decision.open.extract_if(.., |cell| self.position[*cell] == Tile::Flag).last();
        if let (Some(cell), []) = (flagged, &decision.open[..]) {
            return self.give_up(format!("the flag on cell {cell} is in the way, and a right click does not clear it"));
        }
        let behaviour = &self.table.behaviour;
        let is_retry = decision.open.iter().any(|&cell| self.unanswered(cell) > 0);
        let wants_chords = self.table.options.flags || self.table.options.efficient;
        let chord = behaviour.chord_button().filter(|_| wants_chords && !is_retry && !decision.guess);
        let mut clicks = clicks::open(&self.position, &decision, chord);
        if !behaviour.is_familiar {
            self.player.board_moves |= self.table.has_board_moved();
            clicks = self.limit(clicks::until_a_win(&self.position, &decision, clicks), true);
        }
        if clicks.iter().all(|click| self.unanswered(click.cell) > 0) {
            // The game may only be behind, and a second batch would put it further back.
            clicks.drain(..clicks.len() - 1);
        }
        if !is_retry {
            self.is_guess_due = decision.guess;
            let risk = decision.guess.then_some(decision.risk);
            decision.open.retain(|cell| clicks.iter().any(|click| click.changes.contains(cell)));
            self.table.host.report(Event::Decided { open: decision.open, mines: decision.mines, risk });
        }
        Next::Go((turn, clicks))
    }

    /// Until it has won a game, the bot cannot know that it reads this one right, or what it shows when it ends.
    /// So it sees each click answered before the next, which could land on a box that the last one brought up.
    fn limit(&self, mut clicks: Vec<Click>, is_tried: bool) -> Vec<Click> {
        if !(self.player.is_trusted && is_tried) || self.player.board_moves {
            clicks.truncate(1);
        }
        clicks
    }

    fn turn(&self, aim: Aim) -> Turn {
        let known = Knowledge {
            is_familiar: self.table.behaviour.is_familiar,
            needs_flags: self.needs_flags,
            is_last: self.is_last,
            last_guess: self.last_guess,
            has_unread: !self.unread.is_empty(),
        };
        Turn::new(self.position.clone(), aim, known)
    }

    fn decide(&mut self) -> std::result::Result<Decision, SolveError> {
        let seems_modern = self.player.openings.is_some_and(|count| count >= OPENINGS_FOR_MODERN);
        let rules = self.table.behaviour.rules.unwrap_or(if seems_modern { Rules::Modern } else { Rules::Classic });
        self.position.set_mines(self.mines());
        let mut known = unread::without(&self.position, &self.unread);
        let mut decision = self.player.solver.decide(&known, rules);
        if !self.doubtful.is_empty() {
            let sure = unread::without(&known, &self.doubtful);
            match (self.player.solver.decide(&sure, rules), &mut decision) {
                (Ok(cautious), Ok(trusting)) if cautious.guess && !trusting.open.is_empty() => {
                    // What rests on a doubtful number is a guess, and one cell at a time may show the number wrong.
                    trusting.open.truncate(1);
                    trusting.risk = if trusting.guess { trusting.risk } else { cautious.risk };
                    (trusting.guess, trusting.mines) = (true, cautious.mines);
                }
                (Ok(cautious), trusting) if !cautious.open.is_empty() && (!cautious.guess || trusting.is_err()) => {
                    (known, *trusting) = (sure, Ok(cautious));
                }
                _ => {}
            }
        }
        if let (None, Ok(unsure @ Decision { guess: true, .. })) = (self.total, &mut decision) {
            // The usual total for the size makes a better guess, but proves nothing.
            let mut usual = known;
            usual.set_mines(Level::usual_for(usual.size()).map(Level::mines));
            let better = usual.mines().and_then(|_| self.player.solver.decide(&usual, rules).ok());
            match better {
                // Only by that total is every safe cell open, which is too much for chance.
                Some(better) if better.open.is_empty() => *unsure = better,
                Some(better) => (unsure.open, unsure.risk) = (better.open[..1].to_vec(), better.risk),
                None => {}
            }
        }
        decision
    }

    /// Keeps to what the numbers alone prove while the total is not sure; a move that needs it is then a guess.
    fn distrust_total(&mut self, mut decision: Decision) -> (Decision, Aim) {
        if decision.guess || is_blank(&self.position) {
            return (decision, Aim::Guess);
        }
        if decision.open.is_empty() || self.total.is_none_or(|total| total.is_sure) {
            return (decision, Aim::Open);
        }
        let mut uncounted = unread::without(&self.position, &self.unread);
        uncounted.set_mines(None);
        let proven = self.player.solver.certain(&uncounted).unwrap_or_default();
        let is_proven = |cell: &Cell| proven.safe.binary_search(cell).is_ok();
        decision.guess = !decision.open.iter().any(is_proven);
        if decision.guess {
            decision.open.truncate(1);
        } else {
            decision.open.retain(is_proven);
        }
        decision.mines.retain(|mine| proven.mined.binary_search(mine).is_ok());
        let aim = if decision.guess { Aim::Count } else { Aim::Open };
        (decision, aim)
    }

    /// Whether a turn that lost opened a cell which only the mine total had cleared.
    pub(super) fn rested_on_total(&mut self, mut turn: Turn) -> bool {
        turn.before.set_mines(None);
        let proven = self.player.solver.certain(&turn.before);
        turn.aim != Aim::Guess
            && proven.is_ok_and(|proven| turn.expected.iter().any(|cell| !proven.safe.contains(cell)))
    }

    /// No layout fits what was read: reads it again, then drops the mine total, then gives up.
    fn doubt(&mut self, error: &SolveError) -> Result<Next<Plan>> {
        self.rereadings += 1;
        if self.rereadings > 1 && matches!(error, SolveError::MineTotal { .. }) {
            self.table.host.notice(format!("{error}; playing on without it (--mines N gives the right one)"));
            self.total = None;
        } else if self.rereadings <= REREADINGS {
            self.table.host.pause(ms(200) * self.rereadings as u32)?;
            self.table.tracker.forget();
        } else if !self.player.is_trusted && self.goes_on_out_of_sight() {
            self.is_hopeless = true;
            return Ok(self.give_up(Obstacle::Cut.advice()));
        } else {
            return Ok(self.give_up(format!("the board cannot be read: {error}")));
        }
        Ok(Next::Go((self.turn(Aim::Look), Vec::new())))
    }

    /// Whether several numbers on the last row or column count mines beyond it, as when a scrolling box cuts the
    /// board exactly between two cells.
    fn goes_on_out_of_sight(&mut self) -> bool {
        let (position, size) = (&self.position, self.position.size());
        let is_short = |&(cell, tile): &(Cell, Tile)| {
            let closed = size.neighbours(cell).filter(|&near| position[near].is_closed()).count();
            tile.number().is_some_and(|number| usize::from(number) > closed)
        };
        let Ok(wider) = Size::new(size.width() + 1, size.height() + 1) else { return false };
        let tiles = wider.cells().map(|cell| position.get(cell).unwrap_or(Tile::Unseen)).collect();
        position.iter().filter(is_short).count() > 1
            && Position::from_tiles(wider, None, tiles).is_ok_and(|wider| self.player.solver.check(&wider).is_ok())
    }
}
