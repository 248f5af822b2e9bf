//! One game from its first click to its last: the board, the clock and the clicks.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use minefinder_analysis::three_bv;
use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Rng, Rules, Status, Tile, fresh_seed};
use minefinder_generate::{GenerateError, no_guess, safe_start, usual_start};
use serde::{Deserialize, Serialize};

use crate::store::{Category, Score};

/// How a board is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal {
    pub level: Level,
    pub rules: Rules,
    pub no_guess: bool,
    /// Only if the player chose it.
    pub seed: Option<u64>,
}

impl Deal {
    pub fn category(self) -> Category {
        Category { level: self.level, no_guess: self.no_guess }
    }
}

/// Whether a game counts for the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Standing {
    Fair,
    /// The solver helped, or a losing move was taken back.
    Assisted,
    /// The board was loaded, or has been played before.
    Practice,
}

/// Runs between a game's moves, but not while it is paused.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub banked: Duration,
    pub since: Option<Instant>,
}

impl Clock {
    pub fn read(self, now: Instant) -> Duration {
        self.banked + self.since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    pub fn set_running(&mut self, running: bool, now: Instant) {
        *self = Self { banked: self.read(now), since: running.then_some(now) };
    }
}

#[derive(Clone, Debug)]
pub(super) struct Round {
    pub deal: Deal,
    pub game: Game,
    pub standing: Standing,
    /// A cell known to be safe: the first one opened, or the one to open first on a loaded board.
    pub start: Cell,
    pub clock: Clock,
    /// Every attempt at a move, useful or not.
    pub clicks: u32,
    before_loss: Option<Game>,
}

impl Round {
    pub fn new(deal: Deal) -> Self {
        let seed = deal.seed.unwrap_or_else(fresh_seed);
        Self::with_game(deal, Game::new(deal.level, deal.rules, seed), Standing::Fair, usual_start(deal.level))
    }

    /// A board that has been played before, closed again.
    pub fn again(deal: Deal, layout: Layout, start: Cell) -> Self {
        Self::with_game(deal, Game::from_layout(layout), Standing::Practice, start)
    }

    /// A loaded board, with `start` opened for the player.
    pub fn loaded(deal: Deal, layout: Layout, start: Option<Cell>) -> Self {
        let first = start.unwrap_or_else(|| safe_start(&layout));
        let mut round = Self::again(deal, layout, first);
        if let Some(start) = start {
            round.game.play(Move::Open(start));
        }
        round
    }

    pub fn with_game(deal: Deal, game: Game, standing: Standing, start: Cell) -> Self {
        Self { deal, game, standing, start, clock: Clock::default(), clicks: 0, before_loss: None }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_over(&self) -> bool {
        self.game.status() != Status::Playing
    }

    pub fn has_open_cells(&self) -> bool {
        self.game.safe_left() + self.deal.level.mines() < self.deal.level.size().area()
    }

    /// Whether the player has begun and not finished.
    pub fn is_underway(&self) -> bool {
        self.has_open_cells() && self.clicks > 0 && !self.is_over()
    }

    pub fn assist(&mut self) {
        if self.standing == Standing::Fair {
            self.standing = Standing::Assisted;
        }
    }

    /// Plays a move, and says whether it changed anything.
    pub fn play(&mut self, action: Move, mut now: Instant) -> Result<bool, GenerateError> {
        let cell = action.cell();
        if self.is_over() {
            return Ok(false);
        }
        if self.game.layout().is_none() && matches!(action, Move::Open(_)) && self.position()[cell] != Tile::Flag {
            if self.deal.no_guess {
                let (mut rng, dealing) = (Rng::new(self.deal.seed.unwrap_or_else(fresh_seed)), Instant::now());
                self.game.deal(no_guess(self.deal.level, cell, &mut rng)?);
                // The search is not the player's time.
                now += dealing.elapsed();
            }
            self.start = cell;
        }
        let before = self.may_lose(action).then(|| self.game.clone());
        let changed = self.game.play(action);
        self.before_loss = before.filter(|_| self.game.status() == Status::Lost);
        self.clicks = self.clicks.saturating_add(1);
        self.clock.set_running(self.is_underway(), now);
        Ok(changed)
    }

    /// Spares a copy of the game for all but a few moves.
    fn may_lose(&self, action: Move) -> bool {
        let Some(layout) = self.game.layout() else { return false };
        let explodes = |cell| layout.is_mine(cell) && self.position()[cell] != Tile::Flag;
        match action {
            Move::Open(cell) => explodes(cell),
            Move::Chord(cell) => layout.size().neighbours(cell).any(explodes),
            _ => false,
        }
    }

    /// What the player saw before the move that lost.
    pub fn before_loss(&self) -> Option<&Position> {
        self.before_loss.as_ref().map(Game::position)
    }

    /// Takes back the move that lost, and says whether there was one.
    pub fn undo_loss(&mut self) -> bool {
        let Some(game) = self.before_loss.take() else { return false };
        self.game = game;
        self.assist();
        true
    }

    /// The score, once the game is won.
    pub fn score(&self) -> Option<Score> {
        let layout = self.game.layout().filter(|_| self.game.status() == Status::Won)?;
        Some(Score {
            millis: self.clock.banked.as_millis() as u64,
            bbbv: three_bv(layout),
            clicks: self.clicks,
            ended: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            seed: self.deal.seed,
        })
    }
}

pub(super) fn is_beside_number(position: &Position, cell: Cell) -> bool {
    position.size().neighbours(cell).any(|near| position[near].number().is_some())
}
