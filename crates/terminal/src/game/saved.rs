//! An unfinished game, and the settings, as they are stored.

use std::time::{Duration, Instant};

use minefinder_board::{BoardError, Cell, Game, Layout, Level, Move, Position, Status, Tile};
use serde::{Deserialize, Serialize};

use super::round::{Deal, Round, Standing};
use crate::store::Format;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub question_marks: bool,
    /// What was last chosen inside the game.
    pub level: Option<Level>,
    pub no_guess: bool,
}

impl Format for Settings {
    const VERSION: u32 = 1;
}

impl Settings {
    pub const FILE: &str = "settings.json";
}

/// A game that has been checked against its mines.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub(super) struct Saved {
    pub round: Round,
    pub cursor: Cell,
}

impl Format for Saved {
    const VERSION: u32 = 1;
}

impl Saved {
    pub fn new(round: &Round, cursor: Cell, now: Instant) -> Self {
        let mut round = round.clone();
        round.clock.set_running(false, now);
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
}

impl From<Saved> for Fields {
    fn from(Saved { round, cursor }: Saved) -> Self {
        Self {
            deal: round.deal,
            standing: round.standing,
            millis: round.clock.banked.as_millis() as u64,
            clicks: round.clicks,
            start: round.start,
            cursor,
            rows: round.position().rows().collect(),
            mines: round.game.layout().into_iter().flat_map(Layout::mines).collect(),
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

impl TryFrom<Fields> for Saved {
    type Error = Damage;

    fn try_from(fields: Fields) -> Result<Self, Damage> {
        let mut round = Round::with_game(fields.deal, replay(&fields)?, fields.standing, fields.start);
        round.clock.banked = Duration::from_millis(fields.millis);
        round.clicks = fields.clicks;
        Ok(Self { round, cursor: fields.cursor })
    }
}

fn replay(fields: &Fields) -> Result<Game, Damage> {
    let (level, size) = (fields.deal.level, fields.deal.level.size());
    let position = Position::from_rows(&fields.rows, Some(level.mines()))?;
    let layout = Layout::new(size, fields.mines.iter().copied())?;
    if !size.contains(fields.cursor) || !size.contains(fields.start) || layout.is_mine(fields.start) {
        return Err(Damage::Mismatch);
    }
    let mut game = Game::from_layout(layout);
    // Flags hold back the spreading of openings, as one that has since been lifted may have done.
    let closed = || position.iter().filter(|(_, tile)| tile.is_closed());
    let flags = closed().map(|(cell, _)| Move::Flag(cell));
    let opens = position.iter().filter(|(_, tile)| !tile.is_closed()).map(|(cell, _)| Move::Open(cell));
    let marks = closed().filter_map(|(cell, tile)| match tile {
        Tile::Hidden => Some(Move::Unmark(cell)),
        Tile::Question => Some(Move::Question(cell)),
        _ => None,
    });
    flags.chain(opens).chain(marks).for_each(|action| _ = game.play(action));
    if *game.position() == position && game.status() == Status::Playing { Ok(game) } else { Err(Damage::Mismatch) }
}
