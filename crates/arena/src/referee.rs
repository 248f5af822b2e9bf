//! Games played by someone else's solver, which sees only positions.

use std::ops::Add;

use minefinder_board::{Cell, Game, Move, Position, Status};
use serde::{Deserialize, Serialize};

use crate::deals::scramble;
use crate::{Deals, Tally, Z95};

/// What an engine plays in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Cells that it calls safe, or its one guess.
    pub open: Vec<Cell>,
    /// Whether that is a guess.
    pub guess: bool,
}

impl Answer {
    /// An answer that opens these cells.
    pub fn new(open: Vec<Cell>, guess: bool) -> Self {
        Self { open, guess }
    }
}

/// An answer that breaks the protocol. Its message follows the words "the engine".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Foul {
    #[error("opened {0}, which is off the board: a cell is [x, y], from 0 at the top left")]
    OffBoard(Cell),
    #[error("guessed {0} cells at once, and a guess is one cell")]
    ManyGuesses(usize),
    #[error("opened no closed cell")]
    NoProgress,
    #[error("called {0} safe, and it is a mine")]
    MineCalledSafe(Cell),
}

/// Why an engine did not finish a game, with the position that it had been given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forfeit<E> {
    /// The engine's own failure, or a [`Foul`].
    pub cause: E,
    /// The position.
    pub position: Position,
}

/// Has `ask` play game number `number` from its first click. The same guesses as ours give the same tally as ours.
pub fn referee<E: From<Foul>>(
    deals: Deals,
    number: u64,
    mut ask: impl FnMut(&Position) -> Result<Answer, E>,
) -> Result<Tally, Box<Forfeit<E>>> {
    // The deal waits for the first click, so this game's own seed is never used.
    let mut table = Table { game: Game::new(deals.level, deals.rules, 0), tally: Tally::default() };
    while table.game.status() == Status::Playing {
        let position = table.game.position().clone();
        let turn = ask(&position).and_then(|answer| Ok(table.play(&answer, deals, number)?));
        turn.map_err(|cause| Forfeit { cause, position })?;
    }
    Ok(Tally { wins: (table.game.status() == Status::Won).into(), ..table.tally })
}

struct Table {
    game: Game,
    tally: Tally,
}

impl Table {
    fn play(&mut self, Answer { open, guess }: &Answer, deals: Deals, number: u64) -> Result<(), Foul> {
        if let Some(&cell) = open.iter().find(|&&cell| !deals.level.size().contains(cell)) {
            return Err(Foul::OffBoard(cell));
        }
        let &first = open.iter().find(|&&cell| self.game.position()[cell].is_closed()).ok_or(Foul::NoProgress)?;
        if *guess && open.len() > 1 {
            return Err(Foul::ManyGuesses(open.len()));
        }
        if self.game.layout().is_none() {
            let (layout, mut rng) = deals.layout(number, first);
            self.game.deal(layout);
            self.tally = Tally { games: 1, signature: rng.next_u64(), ..Tally::default() };
        } else if *guess {
            self.tally.guesses += 1;
            self.tally.signature = scramble(self.tally.signature, first);
        }
        for &cell in open {
            // A mine counts even if the cells before it have won the game.
            if !guess && self.game.layout().is_some_and(|layout| layout.is_mine(cell)) {
                return Err(Foul::MineCalledSafe(cell));
            }
            self.game.play(Move::Open(cell));
        }
        Ok(())
    }
}

/// How an engine's games went beside ours on the same boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
#[non_exhaustive]
pub struct Pairing {
    /// The games that each played.
    pub games: u64,
    /// The games that our solver won.
    pub our_wins: u64,
    /// The games that only the engine won.
    pub only_engine_won: u64,
    /// The games that only our solver won.
    pub only_we_won: u64,
}

impl Pairing {
    /// That of one game.
    pub fn of(engine_won: bool, we_won: bool) -> Self {
        let (only_engine_won, only_we_won) = ((engine_won && !we_won).into(), (we_won && !engine_won).into());
        Self { games: 1, our_wins: we_won.into(), only_engine_won, only_we_won }
    }

    /// The engine's win rate less ours.
    pub fn difference(&self) -> f64 {
        (self.only_engine_won as f64 - self.only_we_won as f64) / self.games.max(1) as f64
    }

    /// Half the width of the difference's 95% interval.
    pub fn margin95(&self) -> f64 {
        let games = self.games.max(2) as f64;
        let variance = (self.only_engine_won as f64 + self.only_we_won as f64) / games - self.difference().powi(2);
        Z95 * (variance.max(0.0) / (games - 1.0)).sqrt()
    }
}

impl Add for Pairing {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            our_wins: self.our_wins.saturating_add(other.our_wins),
            only_engine_won: self.only_engine_won.saturating_add(other.only_engine_won),
            only_we_won: self.only_we_won.saturating_add(other.only_we_won),
        }
    }
}

/// A pairing with the figures that follow from it.
#[derive(Serialize, Deserialize)]
struct Written {
    difference: f64,
    margin95: f64,
    games: u64,
    our_wins: u64,
    only_engine_won: u64,
    only_we_won: u64,
}

impl From<Pairing> for Written {
    fn from(pairing @ Pairing { games, our_wins, only_engine_won, only_we_won }: Pairing) -> Self {
        let (difference, margin95) = (pairing.difference(), pairing.margin95());
        Self { difference, margin95, games, our_wins, only_engine_won, only_we_won }
    }
}

impl From<Written> for Pairing {
    fn from(Written { games, our_wins, only_engine_won, only_we_won, .. }: Written) -> Self {
        Self { games, our_wins, only_engine_won, only_we_won }
    }
}
