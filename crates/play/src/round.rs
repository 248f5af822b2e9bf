//! One game from its first click to its last: the board, the list of moves and the clock.

use std::time::{Duration, Instant};

use minefinder_analysis::three_bv;
use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Rng, Rules, Status, Tile};
use minefinder_generate::{GenerateError, check_room, no_guess, safe_start, usual_start};
use serde::{Deserialize, Serialize};

use crate::{Category, Clock, Moment, Score};

/// How a board is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Its size and mine total.
    pub level: Level,
    /// What the first click is promised.
    pub rules: Rules,
    /// Whether logic alone must solve it.
    pub no_guess: bool,
    /// Only if the player chose it.
    pub seed: Option<u64>,
}

impl Deal {
    /// Where its games are counted.
    pub fn category(self) -> Category {
        Category { level: self.level, no_guess: self.no_guess }
    }
}

/// Whether a game counts for the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It does.
    Fair,
    /// The solver helped, or a move that opened cells was taken back.
    Assisted,
    /// The board was loaded, or has been played before.
    Practice,
}

/// One of the player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// What the game's clock showed.
    pub time: Duration,
    /// The move.
    pub action: Move,
    /// False for a wasted click.
    pub changed: bool,
}

/// A game. Its position is always what the given moves and then the turns make of its board.
#[derive(Clone, Debug)]
pub struct Round<T = Instant> {
    /// How its board is dealt.
    pub deal: Deal,
    /// Whether it counts.
    pub standing: Standing,
    /// A cell known to be safe: the first one opened, or the one to open first on a loaded board.
    pub start: Cell,
    /// The time that it has taken.
    pub clock: Clock<T>,
    /// Every attempt at a move: useful, wasted or taken back.
    pub clicks: u32,
    game: Game,
    given: Vec<Move>,
    turns: Vec<Turn>,
    /// Lays the mines at the first click.
    dealer: u64,
}

impl<T: Moment> Round<T> {
    /// A game whose mines are laid at the first click: by the deal's seed, or else by `chance`.
    pub fn new(deal: Deal, chance: u64) -> Self {
        let dealer = deal.seed.unwrap_or(chance);
        let game = Game::new(deal.level, deal.rules, dealer);
        Self { game, dealer, ..Self::unplayed(deal, Standing::Fair, usual_start(deal.level)) }
    }

    /// A loaded board, with `start` opened for the player.
    pub fn loaded(deal: Deal, layout: Layout, start: Option<Cell>) -> Self {
        let first = start.unwrap_or_else(|| safe_start(&layout));
        let round = Self::unplayed(Deal { level: layout.level(), ..deal }, Standing::Practice, first);
        round.replayed(layout, Vec::from_iter(start.map(Move::Open)), [])
    }

    pub(crate) fn unplayed(deal: Deal, standing: Standing, start: Cell) -> Self {
        let (game, clock) = (Game::new(deal.level, deal.rules, 0), Clock::stopped_at(Duration::ZERO));
        Self { deal, standing, start, clock, clicks: 0, game, given: Vec::new(), turns: Vec::new(), dealer: 0 }
    }

    pub(crate) fn replayed(
        self,
        layout: Layout,
        given: Vec<Move>,
        moves: impl IntoIterator<Item = (Duration, Move)>,
    ) -> Self {
        let mut game = played(layout, given.iter().copied());
        let turns = moves.into_iter().map(|(time, action)| Turn { time, action, changed: game.play(action) }).collect();
        Self { game, given, turns, ..self }
    }

    /// The game that follows this one, in `category`. A chosen seed moves on once it has dealt a board.
    pub fn next(&self, Category { level, no_guess }: Category, chance: u64) -> Result<Self, GenerateError> {
        if no_guess {
            check_room(level, usual_start(level))?;
        }
        let seed = self.deal.seed.map(|seed| seed.wrapping_add(self.game.layout().is_some().into()));
        Ok(Self::new(Deal { level, no_guess, seed, ..self.deal }, chance))
    }

    /// The same board, closed again.
    pub fn again(&self) -> Self {
        match self.game.layout() {
            Some(layout) => {
                Self::unplayed(self.deal, Standing::Practice, self.start).replayed(layout.clone(), vec![], [])
            }
            None => Self::new(self.deal, self.dealer),
        }
    }

    /// The board as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the player sees.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The moves that came before the turns: a loaded board's start, or the way to the position of a save with no list.
    pub fn given(&self) -> &[Move] {
        &self.given
    }

    /// The player's moves, less those taken back.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        self.game.status() != Status::Playing
    }

    /// Whether there is anything to reason from.
    pub fn has_open_cells(&self) -> bool {
        self.game.safe_left() + self.deal.level.mines() < self.deal.level.size().area()
    }

    /// Whether the player has begun and not finished.
    pub fn is_underway(&self) -> bool {
        self.has_open_cells() && self.clicks > 0 && !self.is_over()
    }

    /// Notes that the player has had help.
    pub fn assist(&mut self) {
        if self.standing == Standing::Fair {
            self.standing = Standing::Assisted;
        }
    }

    /// Stops the clock, or lets it run if the game is underway.
    pub fn set_paused(&mut self, paused: bool, now: T) {
        self.clock.set_running(!paused && self.is_underway(), now);
    }

    /// What a plain click on `cell` does: it opens a closed cell, and chords on a number.
    pub fn click(&self, cell: Cell) -> Move {
        if self.position().get(cell).is_some_and(Tile::is_closed) { Move::Open(cell) } else { Move::Chord(cell) }
    }

    /// Plays a move, and says whether it changed anything.
    pub fn play(&mut self, action: Move, mut now: T) -> Result<bool, GenerateError> {
        let cell = action.cell();
        let (Some(tile), false) = (self.position().get(cell), self.is_over()) else { return Ok(false) };
        if self.game.layout().is_none() && matches!(action, Move::Open(_)) && tile != Tile::Flag {
            if self.deal.no_guess {
                self.game.deal(no_guess(self.deal.level, cell, &mut Rng::new(self.dealer))?);
                // The search is not the player's time.
                now = now.refreshed();
            }
            self.start = cell;
        }
        let changed = self.game.play(action);
        self.turns.push(Turn { time: self.clock.read(now), action, changed });
        self.clicks = self.clicks.saturating_add(1);
        self.set_paused(false, now);
        Ok(changed)
    }

    /// What the player saw before the move that lost, and the mine that it opened.
    pub fn before_loss(&self) -> Option<(Position, Cell)> {
        let exploded = self.game.exploded()?;
        Some((self.after(self.turns.len().checked_sub(1)?)?.position().clone(), exploded))
    }

    /// The board after the first `turns` turns, once its mines are laid.
    pub fn after(&self, turns: usize) -> Option<Game> {
        let moves = self.given.iter().copied().chain(self.turns.iter().take(turns).map(|turn| turn.action));
        Some(played(self.game.layout()?.clone(), moves))
    }

    /// Whether there is a move to take back. A win stands, and so does the first opening, since no other cell would be
    /// promised safe in its place.
    pub fn can_undo(&self) -> bool {
        let (opens, useful) =
            (|action: Move| matches!(action, Move::Open(_)), || self.turns.iter().filter(|t| t.changed));
        let before_last = useful().rev().skip(1).map(|turn| turn.action);
        match self.game.status() {
            Status::Won => false,
            Status::Lost => useful().next().is_some(),
            Status::Playing => useful().next().is_some() && before_last.chain(self.given.iter().copied()).any(opens),
        }
    }

    /// Takes back the last move that changed anything, and returns it. The clock stays as it is.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.turns.iter().rposition(|turn| turn.changed).filter(|_| self.can_undo())?;
        let action = self.turns[last].action;
        self.game = self.after(last)?;
        self.turns.truncate(last);
        if matches!(action, Move::Open(_) | Move::Chord(_)) {
            self.assist();
        }
        Some(action)
    }

    /// The score, once the game is won. `ended` is in seconds since 1970.
    pub fn score(&self, ended: u64) -> Option<Score> {
        let layout = self.game.layout().filter(|_| self.game.status() == Status::Won)?;
        let millis = self.clock.banked.as_millis() as u64;
        Some(Score { millis, bbbv: three_bv(layout), clicks: self.clicks, ended, seed: self.deal.seed })
    }

    /// Whether the records should count it if it ended or were given up now.
    pub fn counts(&self) -> bool {
        self.standing == Standing::Fair && (self.is_underway() || self.is_over())
    }

    /// What to tell the winner, whose time took this `place` among the best.
    pub fn victory(&self, place: Option<usize>) -> Option<String> {
        let score = self.score(0)?;
        let rank = match (self.standing, place) {
            (Standing::Assisted, _) => " Assisted, so no record.".to_owned(),
            (Standing::Practice, _) => " A known board, so no record.".to_owned(),
            (_, Some(1)) => " A new best time!".to_owned(),
            (_, Some(place)) => format!(" Number {place} of your best times."),
            (_, None) => String::new(),
        };
        let (seconds, bbbv, speed, efficiency) = (score.seconds(), score.bbbv, score.speed(), score.efficiency());
        Some(format!("You won in {seconds:.2} s. 3BV {bbbv}, 3BV/s {speed}, efficiency {efficiency:.0}%.{rank}"))
    }
}

fn played(layout: Layout, moves: impl Iterator<Item = Move>) -> Game {
    let mut game = Game::from_layout(layout);
    moves.for_each(|action| _ = game.play(action));
    game
}
