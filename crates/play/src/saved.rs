//! An unfinished game as it is stored.

use std::time::{Duration, Instant};

use minefinder_board::{BoardError, Cell, Game, Layout, Move, Position, Tile};
use serde::{Deserialize, Serialize};

use crate::{Clock, Deal, Format, Moment, Round, Standing};

/// A game that has been checked against its mines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields", bound = "T: Moment")]
pub struct Saved<T = Instant> {
    /// With its clock stopped.
    pub round: Round<T>,
    /// Where the player was.
    pub cursor: Cell,
}

impl<T: Moment> Format for Saved<T> {
    const VERSION: u32 = 1;
}

impl<T: Moment> Saved<T> {
    /// A copy of a game that is underway.
    pub fn new(round: &Round<T>, cursor: Cell, now: T) -> Self {
        let mut round = round.clone();
        round.set_paused(true, now);
        Self { round, cursor }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    #[serde(flatten)]
    deal: Deal,
    standing: Standing,
    millis: u64,
    clicks: u32,
    start: Cell,
    cursor: Cell,
    rows: Vec<String>,
    mines: Vec<Cell>,
    /// The first release wrote neither list, and reads a save without them.
    given: Option<Vec<Move>>,
    #[serde(default)]
    moves: Vec<(u64, Move)>,
    dealer: Option<u64>,
}

impl<T: Moment> From<Saved<T>> for Fields {
    fn from(Saved { round, cursor }: Saved<T>) -> Self {
        Self {
            deal: round.deal,
            standing: round.standing,
            millis: round.clock.banked.as_millis() as u64,
            clicks: round.clicks,
            start: round.start,
            cursor,
            rows: round.position().rows().collect(),
            mines: round.game().layout().into_iter().flat_map(Layout::mines).collect(),
            given: Some(round.given().to_vec()),
            moves: round.turns().iter().map(|turn| (turn.time.as_millis() as u64, turn.action)).collect(),
            dealer: round.dealer,
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("its board does not fit its mines")]
    Mismatch,
}

impl<T: Moment> TryFrom<Fields> for Saved<T> {
    type Error = Damage;

    fn try_from(fields: Fields) -> Result<Self, Damage> {
        let (level, size) = (fields.deal.level, fields.deal.level.size());
        let position = Position::from_rows(&fields.rows, Some(level.mines()))?;
        let layout = Layout::new(size, fields.mines)?;
        if !size.contains(fields.cursor) || !size.contains(fields.start) || layout.is_mine(fields.start) {
            return Err(Damage::Mismatch);
        }
        let given = fields.given.unwrap_or_else(|| way_to(&position, &layout));
        let moves = fields.moves.into_iter().map(|(millis, action)| (Duration::from_millis(millis), action));
        let mut round = Round::unplayed(fields.deal, fields.standing, fields.start).replayed(layout, given, moves);
        (round.clock, round.clicks) = (Clock::stopped_at(Duration::from_millis(fields.millis)), fields.clicks);
        round.dealer = fields.dealer.or(round.dealer);
        if *round.position() != position || round.is_over() {
            return Err(Damage::Mismatch);
        }
        Ok(Self { round, cursor: fields.cursor })
    }
}

/// Moves that lead to `position`, if any do.
fn way_to(position: &Position, layout: &Layout) -> Vec<Move> {
    let closed = || position.iter().filter(|(_, tile)| tile.is_closed());
    // Flags hold back the spreading of openings, as one that has since been lifted may have done.
    let dams = closed().filter(|&(cell, _)| position.count_around(cell, Tile::Open(0)) > 0);
    let opens = position.iter().filter(|(_, tile)| !tile.is_closed()).map(|(cell, _)| Move::Open(cell));
    let marks = closed().map(|(cell, tile)| match tile {
        Tile::Flag => Move::Flag(cell),
        Tile::Question => Move::Question(cell),
        _ => Move::Unmark(cell),
    });
    let mut game = Game::from_layout(layout.clone());
    dams.map(|(cell, _)| Move::Flag(cell)).chain(opens).chain(marks).filter(|&action| game.play(action)).collect()
}
