//! One game: decide, click the whole batch, wait until it shows, repeat.

mod clicks;
mod turn;
mod unread;
mod watch;

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Level, Position, Rules, Tile};
use minefinder_desktop::Button;
use minefinder_solver::{Decision, SolveError, Solver, Strength};

use self::clicks::Click;
use self::turn::{Aim, Turn};
use crate::error::Result;
use crate::host::ms;
use crate::restart::is_blank;
use crate::table::{Table, View};
use crate::{Event, GameReport, Outcome};

/// After this many first clicks in a row that opened an area, a game with no profile is taken to promise one.
const OPENINGS_FOR_MODERN: usize = 6;
/// How often an impossible position is read afresh before the game is given up.
const REREADINGS: usize = 3;
/// A game that ignores this many flags, with every safe cell open, is over.
const TRIAL_FLAGS: usize = 3;

/// What lasts from game to game.
pub(crate) struct Player {
    solver: Solver,
    last_deal: Option<Instant>,
    /// The first clicks so far, if every one opened an area.
    openings: Option<usize>,
    /// The turns in which some click had to be sent again.
    misses: usize,
    /// Whether a 0 was seen to leave its neighbours closed.
    never_floods: bool,
}

impl Player {
    pub fn new(strength: Strength) -> Self {
        Self { solver: Solver::new(strength), last_deal: None, openings: Some(0), misses: 0, never_floods: false }
    }
}

/// How a game was left.
pub(crate) struct End {
    pub outcome: Outcome,
    /// Why it was abandoned.
    pub reason: Option<String>,
    pub position: Position,
    pub mines: Option<usize>,
    /// It was lost on a move that only the mine total made certain.
    pub total_is_suspect: bool,
}

/// Where a stage of play leads.
enum Next<T> {
    Go(T),
    Over(Outcome),
}

/// The running totals, as they stood at one click.
#[derive(Clone, Copy)]
struct Stamp {
    at: Instant,
    seeing: Duration,
    thinking: Duration,
}

struct Game<'g, 'a> {
    table: &'g mut Table<'a>,
    player: &'g mut Player,
    /// The last whole position seen.
    position: Position,
    mines: Option<usize>,
    /// Its open cells whose number the eye could not name, and those that it doubts.
    unread: Vec<Cell>,
    doubtful: Vec<Cell>,
    /// Per cell, the clicks on it that have gone unanswered.
    unanswered: Vec<u8>,
    /// Per cell, the right clicks on it; a mark that is misread could otherwise be cycled for ever.
    marked: Vec<u8>,
    /// No certain click has been answered since the last guess, which may therefore have lost unnoticed.
    guess_unconfirmed: bool,
    /// The game is known to go on until its mines are flagged.
    takes_final_flags: bool,
    /// The turn that lost on a certain move.
    blunder: Option<Turn>,
    rereadings: usize,
    reason: Option<String>,
    guesses: usize,
    clicks: usize,
    thinking: Duration,
    first_and_last_click: Option<(Stamp, Stamp)>,
}

/// Plays the game that `view` shows, and reports it, even if an error cuts it short.
pub(crate) fn play(table: &mut Table, player: &mut Player, view: View, mines: Option<usize>) -> Result<End> {
    if is_blank(&view.position) {
        let interval = ms(table.behaviour.deal_interval_ms.into());
        table
            .host
            .pause(player.last_deal.map_or(Duration::ZERO, |then| interval.saturating_sub(table.host.since(then))))?;
    }
    table.tracker.set_mines(mines);
    let View { mut position, mut doubtful, .. } = view;
    doubtful.retain(|&cell| position[cell].number().is_some());
    position.set_mines(mines);
    table.host.report(Event::Started(position.clone()));
    let per_cell = vec![0; position.size().area()];
    let mut game = Game {
        takes_final_flags: table.behaviour.win_needs_flags == Some(true),
        table,
        player,
        position,
        mines,
        unread: Vec::new(),
        doubtful,
        unanswered: per_cell.clone(),
        marked: per_cell,
        guess_unconfirmed: false,
        blunder: None,
        rereadings: 0,
        reason: None,
        guesses: 0,
        clicks: 0,
        thinking: Duration::ZERO,
        first_and_last_click: None,
    };
    let outcome = game.play();
    if outcome == Ok(Outcome::Won) && game.position.count(Tile::Hidden) == 0 {
        game.mines.get_or_insert(game.position.tiles().iter().filter(|tile| tile.number().is_none()).count());
    }
    if outcome == Ok(Outcome::LostOnGuess) {
        // It was a first click, which in this game is a guess.
        game.guesses = game.guesses.max(1);
    }
    if outcome.is_ok() || game.clicks > 0 {
        game.report(outcome.clone().unwrap_or(Outcome::Abandoned));
    }
    let (outcome, total_is_suspect) = (outcome?, game.rested_on_total());
    Ok(End { outcome, reason: game.reason, position: game.position, mines: game.mines, total_is_suspect })
}

impl Game<'_, '_> {
    fn play(&mut self) -> Result<Outcome> {
        loop {
            let (mut turn, clicks) = match self.plan()? {
                Next::Go(plan) => plan,
                Next::Over(outcome) => return Ok(outcome),
            };
            let timing = self.first_and_last_click;
            self.send(&mut turn, &clicks)?;
            if let Next::Over(outcome) = self.watch(&turn)? {
                if turn.aim == Aim::Finish && self.position.tiles() == turn.before.tiles() {
                    // The game was over before these flags.
                    self.first_and_last_click = timing;
                }
                self.blunder = (outcome == Outcome::LostOnCertain).then_some(turn);
                return Ok(outcome);
            }
        }
    }

    fn rested_on_total(&mut self) -> bool {
        let Some(Turn { mut before, expected, .. }) = self.blunder.take() else { return false };
        before.set_mines(None);
        self.player.solver.certain(&before).is_ok_and(|proven| expected.iter().any(|cell| !proven.safe.contains(cell)))
    }

    fn plan(&mut self) -> Result<Next<(Turn, Vec<Click>)>> {
        let decision = match self.decide() {
            Ok(decision) => decision,
            Err(error) => return self.doubt(&error),
        };
        self.table.tracker.know_mines(&decision.mines);
        self.teach_numbers(&decision.mines);
        let position = &self.position;
        let turn = |aim| Turn::new(position.clone(), aim, self.table.host.now());
        let (behaviour, wants_flags) = (&self.table.behaviour, self.table.options.flags);
        let unflagged = || clicks::flag(position, &decision.mines);

        if decision.open.is_empty() {
            self.mines.get_or_insert(decision.mines.len());
            let mut clicks = unflagged();
            if clicks.is_empty() || behaviour.win_needs_flags == Some(false) {
                return Ok(Next::Over(Outcome::Won));
            }
            if !self.takes_final_flags {
                clicks.truncate(TRIAL_FLAGS);
            }
            return Ok(Next::Go((turn(Aim::Finish), clicks)));
        }
        // A wrong flag stops a click, and would turn a click on a number into a fatal chord.
        let mut marks = clicks::unmark(position, &decision);
        if marks.is_empty() && wants_flags {
            marks = unflagged();
        }
        if !marks.is_empty() {
            return Ok(Next::Go((turn(Aim::Mark), marks)));
        }
        let is_retry = decision.open.iter().any(|&cell| self.unanswered(cell) > 0);
        let chord = behaviour.chord_button().filter(|_| wants_flags && !is_retry && !decision.guess);
        let mut clicks = clicks::open(position, &decision, chord);
        let mut turn = turn(if decision.guess || is_blank(position) { Aim::Guess } else { Aim::Open });
        turn.foresee(&decision);
        if decision.open.iter().all(|&cell| self.unanswered(cell) > 0) {
            // The game may only be behind, and a second batch would put it further back.
            clicks.drain(..clicks.len() - 1);
        }
        if !is_retry {
            self.guesses += usize::from(decision.guess);
            let risk = decision.guess.then_some(decision.risk);
            self.table.host.report(Event::Decided { open: decision.open, mines: decision.mines, risk });
        }
        Ok(Next::Go((turn, clicks)))
    }

    fn decide(&mut self) -> std::result::Result<Decision, SolveError> {
        let seems_modern = self.player.openings.is_some_and(|count| count >= OPENINGS_FOR_MODERN);
        let rules = self.table.behaviour.rules.unwrap_or(if seems_modern { Rules::Modern } else { Rules::Classic });
        self.position.set_mines(self.mines);
        let began = self.table.host.now();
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
        if let (None, Ok(unsure @ Decision { guess: true, .. })) = (self.mines, &mut decision) {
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
        self.thinking += self.table.host.since(began);
        decision
    }

    /// No layout fits what was read: reads it again, then drops the mine total, then gives up.
    fn doubt(&mut self, error: &SolveError) -> Result<Next<(Turn, Vec<Click>)>> {
        self.rereadings += 1;
        if self.rereadings > 1 && matches!(error, SolveError::MineTotal { .. }) {
            self.table.host.notice(format!("{error}; playing on without it (--mines N gives the right one)"));
            self.mines = None;
        } else if self.rereadings > REREADINGS {
            return Ok(self.give_up(format!("the board cannot be read: {error}")));
        } else {
            self.table.host.pause(ms(200) * self.rereadings as u32)?;
            self.table.tracker.forget();
        }
        Ok(Next::Go((Turn::new(self.position.clone(), Aim::Look, self.table.host.now()), Vec::new())))
    }

    fn give_up<T>(&mut self, reason: String) -> Next<T> {
        self.reason = Some(reason);
        Next::Over(Outcome::Abandoned)
    }

    fn unanswered(&self, cell: Cell) -> u8 {
        self.unanswered[self.position.size().index(cell)]
    }

    /// Sends clicks until something gets in the way, and notes in `turn` what they should bring.
    fn send(&mut self, turn: &mut Turn, clicks: &[Click]) -> Result<()> {
        if turn.aim == Aim::Finish && !self.takes_final_flags && self.ends_by_itself()? {
            return Ok(());
        }
        for click in clicks {
            if click.changes.iter().all(|&cell| turn.shows(cell, &self.position)) {
                continue;
            }
            if let Err(obstacle) = self.table.click(click.cell, click.button)? {
                turn.obstacle = Some(obstacle);
                break;
            }
            turn.expected.extend(&click.changes);
            self.count_click(click);
            if !self.table.options.delay.is_zero() && !self.show_off(turn)? {
                break;
            }
        }
        turn.sent = self.table.host.now();
        if turn.aim == Aim::Guess && is_blank(&turn.before) {
            self.player.last_deal = Some(turn.sent);
        }
        self.table.park()
    }

    fn count_click(&mut self, click: &Click) {
        let stamp = Stamp { at: self.table.host.now(), seeing: self.table.seeing, thinking: self.thinking };
        self.first_and_last_click.get_or_insert((stamp, stamp)).1 = stamp;
        self.clicks += 1;
        if click.button == Button::Right {
            self.marked[self.position.size().index(click.cell)] += 1;
        }
    }

    /// Pauses for the user to watch, then looks, so as not to click what has opened meanwhile. False ends the batch.
    fn show_off(&mut self, turn: &mut Turn) -> Result<bool> {
        self.table.host.pause(self.table.options.delay)?;
        let seen = self.table.look()?.ok().filter(|view| view.is_whole() && !turn.is_undone_in(&view.position));
        let Some(mut view) = seen.filter(|view| view.position.count(Tile::Mine) == 0) else { return Ok(false) };
        self.excuse_marks(turn, &mut view);
        self.remember(view.position);
        Ok(true)
    }

    fn remember(&mut self, mut position: Position) {
        position.set_mines(self.mines);
        if position != self.position {
            self.position = position;
            self.table.host.report(Event::Seen(self.position.clone()));
        }
    }

    fn report(&mut self, outcome: Outcome) {
        let span =
            |part: fn(Stamp, Stamp) -> Duration| self.first_and_last_click.map_or(Duration::ZERO, |(a, b)| part(a, b));
        self.table.host.report(Event::Finished(GameReport {
            outcome,
            size: self.position.size(),
            mines: self.mines,
            duration: span(|first, last| last.at - first.at),
            seeing: span(|first, last| last.seeing - first.seeing),
            thinking: span(|first, last| last.thinking - first.thinking),
            guesses: self.guesses,
            clicks: self.clicks,
        }));
    }
}
