//! One game from its first click to its last: the board, the list of moves and the clock.

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Rng, Rules, Status, Tile};
use minefinder_generate::{GenerateError, check_room, no_guess, safe_start, usual_start};
use serde::{Deserialize, Serialize};

use crate::{Category, Clock, Moment};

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
    /// The seed that lays the mines at the first click; none on a loaded board.
    pub(crate) dealer: Option<u64>,
    /// Counted when it ends.
    pub(crate) guesses: Option<u32>,
}

impl<T: Moment> Round<T> {
    /// A game whose mines are laid at the first click: by the deal's seed, or else by `chance`.
    pub fn new(deal: Deal, chance: u64) -> Self {
        // Short enough to read off the screen and type.
        let seed = deal.seed.unwrap_or(chance % 10_000_000_000);
        let game = Game::new(deal.level, deal.rules, seed);
        Self { game, dealer: Some(seed), ..Self::unplayed(deal, Standing::Fair, usual_start(deal.level)) }
    }

    /// A loaded board, with `start` opened for the player.
    pub fn loaded(deal: Deal, layout: Layout, start: Option<Cell>) -> Self {
        let first = start.unwrap_or_else(|| safe_start(&layout));
        let round = Self::unplayed(Deal { level: layout.level(), ..deal }, Standing::Practice, first);
        round.replayed(layout, Vec::from_iter(start.map(Move::Open)), [])
    }

    pub(crate) fn unplayed(deal: Deal, standing: Standing, start: Cell) -> Self {
        let (game, clock) = (Game::new(deal.level, deal.rules, 0), Clock::stopped_at(Duration::ZERO));
        let (given, turns) = (Vec::new(), Vec::new());
        Self { deal, standing, start, clock, clicks: 0, game, given, turns, dealer: deal.seed, guesses: None }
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
                let round = Self { dealer: self.dealer, ..Self::unplayed(self.deal, Standing::Practice, self.start) };
                round.replayed(layout.clone(), vec![], [])
            }
            None => Self::new(self.deal, self.dealer.unwrap_or_default()),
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

    /// What a right click on `cell` does: it changes a closed cell's mark. On a number whose closed neighbours must all
    /// be mines it flags them, each of which counts as a click.
    pub fn marks(&self, cell: Cell, question_marks: bool) -> Vec<Move> {
        let position = self.position();
        let closed = position.size().neighbours(cell).filter(|&near| position[near].is_closed());
        match position.get(cell) {
            Some(tile) if tile.is_closed() => vec![Move::next_mark(cell, tile, question_marks)],
            Some(Tile::Open(number)) if closed.clone().count() == usize::from(number) => {
                closed.filter(|&mine| position[mine] != Tile::Flag).map(Move::Flag).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Plays a move, and says whether it changed anything.
    pub fn play(&mut self, action: Move, mut now: T) -> Result<bool, GenerateError> {
        let cell = action.cell();
        let (Some(tile), false) = (self.position().get(cell), self.is_over()) else { return Ok(false) };
        if self.game.layout().is_none() && matches!(action, Move::Open(_)) && tile != Tile::Flag {
            if self.deal.no_guess {
                self.game.deal(no_guess(self.deal.level, cell, &mut Rng::new(self.dealer.unwrap_or_default()))?);
                // The search is not the player's time.
                now = now.refreshed();
            }
            self.start = cell;
        }
        let changed = self.game.play(action);
        self.turns.push(Turn { time: self.clock.read(now), action, changed });
        self.clicks = self.clicks.saturating_add(1);
        self.set_paused(false, now);
        self.guesses = self.is_over().then(|| self.count_guesses()).flatten();
        Ok(changed)
    }

    /// What to tell the player after the first click, if the board was too dense for it to open an area.
    pub fn warning(&self) -> Option<String> {
        let is_first =
            self.turns.iter().filter(|turn| turn.changed && matches!(turn.action, Move::Open(_))).count() == 1;
        let opened_last = self.turns.last().is_some_and(|last| last.changed && last.action == Move::Open(self.start));
        let is_dealt = is_first && opened_last && self.standing != Standing::Practice;
        self.deal.rules.warning(self.deal.level, self.start).filter(|_| is_dealt)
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
        self.guesses = None;
        if matches!(action, Move::Open(_) | Move::Chord(_)) {
            self.assist();
        }
        Some(action)
    }

    /// Whether the records should count it if it ended or were given up now.
    pub fn counts(&self) -> bool {
        self.standing == Standing::Fair && (self.is_underway() || self.is_over())
    }
}

fn played(layout: Layout, moves: impl Iterator<Item = Move>) -> Game {
    let mut game = Game::from_layout(layout);
    moves.for_each(|action| _ = game.play(action));
    game
}
