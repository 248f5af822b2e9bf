//! One game: decide, click the whole batch, wait until it shows, repeat.

mod causes;
mod clicks;
mod efficient;
mod endings;
mod plan;
mod unread;
mod watch;

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Position, Tile};
use minefinder_desktop::Button;
use minefinder_solver::Solver;

use self::clicks::Click;
use self::endings::Endings;
use crate::error::Result;
use crate::face::Face;
use crate::host::ms;
use crate::judge::{Aim, FOR_GOOD, Last, Turn};
use crate::restart::is_blank;
use crate::table::{Obstacle, Table, Veil, View};
use crate::total::Total;
use crate::{Event, GameReport, Outcome};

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
    /// Whether a right click sets a flag, and whether a win needs the flags, once these are known.
    takes_flags: Option<bool>,
    needs_flags: Option<bool>,
    /// Whether clicks may go in batches: the game is familiar, or was won and has not been misread since.
    is_trusted: bool,
    /// Whether the board has moved in mid-game, which would send the rest of a batch astray.
    board_moves: bool,
    /// Whether cells open by an animation, whose frames have passed for other tiles.
    flickers: bool,
    endings: Endings,
}

impl Player {
    pub fn new(table: &Table) -> Self {
        let behaviour = &table.behaviour;
        Self {
            solver: Solver::new(table.options.strength),
            last_deal: None,
            openings: Some(0),
            misses: 0,
            never_floods: false,
            takes_flags: behaviour.is_familiar.then_some(true),
            needs_flags: behaviour.win_needs_flags,
            is_trusted: behaviour.is_familiar,
            board_moves: false,
            flickers: false,
            endings: Endings::default(),
        }
    }
}

/// How a game was left.
pub(crate) struct End {
    pub outcome: Outcome,
    /// Why it was abandoned, the cell that would not open if that is why, and whether a new game would fare no better.
    pub reason: Option<String>,
    pub dead_cell: Option<Cell>,
    pub is_hopeless: bool,
    pub position: Position,
    pub mines: Option<usize>,
    /// It was lost on a move that only the mine total made safe.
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
    total: Option<Total>,
    is_last: Last,
    face: Option<Face>,
    /// Its open cells whose number the eye could not name, and those that it doubts.
    unread: Vec<Cell>,
    doubtful: Vec<Cell>,
    /// Per cell, the clicks on it that have gone unanswered.
    unanswered: Vec<u8>,
    /// Per cell, the right clicks on it; a mark that is misread could otherwise be cycled for ever.
    marked: Vec<u8>,
    /// The last guess, if no certain click has been answered since.
    last_guess: Option<Cell>,
    /// Whether this game goes on until its mines are flagged, if that is known.
    needs_flags: Option<bool>,
    /// The board may be won as it stands, and has been given time to show it.
    has_lingered: bool,
    dead_cell: Option<Cell>,
    is_hopeless: bool,
    total_is_suspect: bool,
    rereadings: usize,
    reason: Option<String>,
    guesses: usize,
    /// The next click is a guess that has not been counted.
    is_guess_due: bool,
    clicks: usize,
    thinking: Duration,
    first_and_last_click: Option<(Stamp, Stamp)>,
}

/// Plays the game that `view` shows, and reports it, even if an error cuts it short.
pub(crate) fn play(
    table: &mut Table,
    player: &mut Player,
    view: View,
    total: Option<Total>,
    is_last: Last,
) -> Result<End> {
    if is_blank(&view.position) {
        let interval = ms(table.behaviour.deal_interval_ms.into());
        table
            .host
            .pause(player.last_deal.map_or(Duration::ZERO, |then| interval.saturating_sub(table.host.since(then))))?;
    }
    table.note_start()?;
    let mines = total.map(|total| total.mines);
    table.tracker.set_mines(mines);
    let View { mut position, mut doubtful, .. } = view;
    doubtful.retain(|&cell| position[cell].number().is_some());
    position.set_mines(mines);
    table.host.report(Event::Started(position.clone()));
    let per_cell = vec![0; position.size().area()];
    let mut game = Game {
        needs_flags: player.needs_flags,
        face: table.start.as_ref().and_then(|start| Face::find(&start.frame, start.area)),
        table,
        player,
        position,
        total,
        is_last,
        unread: Vec::new(),
        doubtful,
        unanswered: per_cell.clone(),
        marked: per_cell,
        last_guess: None,
        has_lingered: false,
        dead_cell: None,
        is_hopeless: false,
        total_is_suspect: false,
        rereadings: 0,
        reason: None,
        guesses: 0,
        is_guess_due: false,
        clicks: 0,
        thinking: Duration::ZERO,
        first_and_last_click: None,
    };
    let outcome = game.play();
    if outcome.is_ok() || game.clicks > 0 {
        game.report(outcome.clone().unwrap_or(Outcome::Abandoned));
    }
    let mines = game.mines();
    let Game { reason, dead_cell, is_hopeless, position, total_is_suspect, .. } = game;
    Ok(End { outcome: outcome?, reason, dead_cell, is_hopeless, position, mines, total_is_suspect })
}

impl Game<'_, '_> {
    fn play(&mut self) -> Result<Outcome> {
        loop {
            let (mut turn, clicks) = match self.plan()? {
                Next::Go(plan) => plan,
                Next::Over(outcome) => return Ok(outcome),
            };
            let timing = self.first_and_last_click;
            let sent = self.send(&mut turn, &clicks)?;
            if let (turn, Next::Over(outcome)) = self.watch(turn, sent)? {
                if turn.aim == Aim::Finish && self.position.tiles() == turn.before.tiles() && self.needs_flags.is_none()
                {
                    // The game was over before this flag.
                    self.first_and_last_click = timing;
                }
                self.conclude(turn, outcome);
                return Ok(outcome);
            }
        }
    }

    /// Learns from the turn that ended the game.
    fn conclude(&mut self, turn: Turn, outcome: Outcome) {
        match outcome {
            Outcome::Won => {
                self.player.is_trusted = true;
                let is_cleared = matches!(turn.aim, Aim::Linger | Aim::Finish);
                let unopened = self.position.tiles().iter().filter(|tile| tile.number().is_none()).count();
                if is_cleared
                    || !turn.opens()
                    || turn.is_solved_in(&self.position)
                    || turn.may_be_over() && turn.ignored > 0
                {
                    self.total = Some(Total { mines: unopened, is_sure: true });
                }
                if is_cleared && self.needs_flags.is_none() && self.position.count(Tile::Hidden) > 0 {
                    self.player.needs_flags = Some(false);
                }
            }
            Outcome::LostOnGuess | Outcome::LostOnCertain => {
                // It may have been a first click, which in this game is a guess.
                self.guesses = self.guesses.max(usize::from(outcome == Outcome::LostOnGuess));
                let is_unforeseen = outcome == Outcome::LostOnCertain || turn.aim == Aim::Count;
                self.total_is_suspect = is_unforeseen && self.total.is_some() && self.rested_on_total(turn);
            }
            Outcome::Abandoned => {}
        }
        if matches!(outcome, Outcome::LostOnCertain | Outcome::Abandoned) {
            self.player.is_trusted = self.table.behaviour.is_familiar;
        }
    }

    fn mines(&self) -> Option<usize> {
        self.total.map(|total| total.mines)
    }

    fn give_up<T>(&mut self, reason: String) -> Next<T> {
        self.reason = Some(reason);
        Next::Over(Outcome::Abandoned)
    }

    fn unanswered(&self, cell: Cell) -> u8 {
        self.unanswered[self.position.size().index(cell)]
    }

    /// Sends clicks until something gets in the way, notes in `turn` what they should bring, and says when that was.
    fn send(&mut self, turn: &mut Turn, clicks: &[Click]) -> Result<Instant> {
        let is_retry = clicks.iter().any(|click| self.unanswered(click.cell) > 0);
        if let Some(start) = &mut self.table.start {
            start.sample(&self.table.frame, is_retry);
        }
        let mut obstacle = None;
        for click in clicks {
            if click.changes.iter().all(|&cell| turn.shows(cell, &self.position)) {
                continue;
            }
            obstacle = self.table.click(click.cell, click.button)?.err();
            match obstacle {
                // An earlier click has opened it, or the pointer hides it; the next look will tell.
                Some(Obstacle::Changed) => continue,
                Some(_) => break,
                None => {}
            }
            turn.expected.extend(&click.changes);
            self.count_click(click);
            if !self.table.options.delay.is_zero() && !self.show_off(turn)? {
                break;
            }
        }
        obstacle.take_if(|obstacle| *obstacle == Obstacle::Changed && !turn.expected.is_empty());
        let sent = self.table.host.now();
        turn.ignored = turn.expected.iter().map(|&cell| self.unanswered(cell)).max().unwrap_or(0);
        turn.was_disturbed = obstacle.is_some() || self.table.disturbed.is_some_and(|then| sent < then + FOR_GOOD);
        if turn.aim == Aim::Guess && is_blank(&turn.before) {
            self.player.last_deal = Some(sent);
        }
        self.table.park()?;
        obstacle.map_or(Ok(()), |obstacle| self.table.endure(obstacle))?;
        Ok(sent)
    }

    fn count_click(&mut self, click: &Click) {
        let stamp = Stamp { at: self.table.host.now(), seeing: self.table.seeing, thinking: self.thinking };
        self.first_and_last_click.get_or_insert((stamp, stamp)).1 = stamp;
        self.clicks += 1;
        self.guesses += usize::from(std::mem::take(&mut self.is_guess_due));
        if click.button == Button::Right {
            self.marked[self.position.size().index(click.cell)] += 1;
        }
    }

    /// Pauses for the user to watch, then looks, so as not to click what has opened meanwhile. False ends the batch.
    fn show_off(&mut self, turn: &mut Turn) -> Result<bool> {
        self.table.host.pause(self.table.options.delay)?;
        let seen = self.table.look()?.ok().filter(|view| view.veil == Veil::None && !turn.is_undone_in(&view.position));
        let Some(mut view) = seen.filter(|view| turn.can_go_on_from(&view.position)) else { return Ok(false) };
        self.excuse_marks(turn, &mut view);
        self.remember(view.position);
        Ok(true)
    }

    fn remember(&mut self, mut position: Position) {
        position.set_mines(self.mines());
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
            mines: self.mines(),
            duration: span(|first, last| last.at - first.at),
            seeing: span(|first, last| last.seeing - first.seeing),
            thinking: span(|first, last| last.thinking - first.thinking),
            guesses: self.guesses,
            clicks: self.clicks,
        }));
    }
}
