use std::fmt;

use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Status, Tile};

use crate::grader::Grader;
use crate::{Button, Costs, Figures, Grade, Replay, Waste, mouse, study};

/// How a recorded game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every safe cell was opened.
    Won,
    /// A mine was.
    Lost,
    /// The recording stops before either.
    Unfinished,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unfinished => "unfinished",
        })
    }
}

/// One click, graded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Click {
    /// When it came, from the first opening. It is never before the last click.
    pub millis: u32,
    /// The time since the last click that was not wasted; 0 for a wasted one.
    pub thought: u32,
    /// Its kind.
    pub button: Button,
    /// Its move; `None` off the board.
    pub action: Option<Move>,
    /// What it was worth.
    pub grade: Grade,
    /// Whether it opened a mine.
    pub fatal: bool,
}

impl Click {
    /// Where it was, if on the board.
    pub fn cell(&self) -> Option<Cell> {
        self.action.map(Move::cell)
    }
}

/// A game, click by click.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The player's name, which may hold any character.
    pub player: String,
    /// The program that recorded it; likewise.
    pub program: String,
    /// How it ended.
    pub outcome: Outcome,
    /// Its statistics.
    pub figures: Figures,
    /// Every click, in order.
    pub clicks: Vec<Click>,
    /// Where the time went.
    pub costs: Costs,
    /// The few clicks most worth studying, the costliest first, as places in `clicks`.
    pub moments: Vec<usize>,
    layout: Layout,
}

impl Review {
    /// Reviews a game.
    pub fn of(replay: &Replay) -> Self {
        let (presses, _) = mouse::presses(replay);
        let mut grader = Grader::new(&replay.layout);
        let (mut start, mut millis, mut last_progress) = (None, 0, 0);
        let mut clicks = Vec::with_capacity(presses.len());
        for mouse::Press { button, event, action } in presses {
            let grade = action.map_or(Grade::Wasted(Waste::NoEffect), |action| grader.play(action));
            if grade == Grade::First {
                start = Some(event);
            }
            let since = |start: usize| replay.events[event].millis.saturating_sub(replay.events[start].millis);
            millis = start.map_or(0, since).max(millis);
            let thought = if matches!(grade, Grade::Wasted(_)) { 0 } else { millis - last_progress };
            last_progress += thought;
            clicks.push(Click { millis, thought, button, action, grade, fatal: grader.game.exploded().is_some() });
        }
        let outcome = match grader.game.status() {
            Status::Won => Outcome::Won,
            Status::Lost => Outcome::Lost,
            Status::Playing => Outcome::Unfinished,
        };
        let path = start.map_or(0.0, |start| mouse::path(replay, start));
        Self {
            player: replay.player.clone(),
            program: replay.program.clone(),
            outcome,
            figures: Figures::of(replay, &clicks, grader.game.position(), path),
            costs: Costs::of(&clicks),
            moments: study::moments(&clicks),
            clicks,
            layout: replay.layout.clone(),
        }
    }

    /// The board's size and mine total.
    pub fn level(&self) -> Level {
        self.layout.level()
    }

    /// What the player saw after the first `clicks` clicks.
    pub fn position_after(&self, clicks: usize) -> Position {
        let mut game = Game::from_layout(self.layout.clone());
        self.clicks.iter().take(clicks).filter_map(|click| click.action).for_each(|action| _ = game.play(action));
        game.position().clone()
    }

    /// For each click, the cells that it changed and what they then showed.
    pub fn changes(&self) -> Vec<Vec<(Cell, Tile)>> {
        let (mut game, size) = (Game::from_layout(self.layout.clone()), self.layout.size());
        let mut shown = game.position().clone();
        let changes = |click: &Click| {
            let Some(action) = click.action.filter(|&action| game.play(action)) else { return Vec::new() };
            // A change spreads from the click, unless it ends the game.
            let mut to_see: Vec<Cell> = match game.status() {
                Status::Playing => size.neighbours(action.cell()).chain([action.cell()]).collect(),
                _ => size.cells().collect(),
            };
            let mut changed = Vec::new();
            while let Some(cell) = to_see.pop() {
                if shown[cell] != game.position()[cell] {
                    shown.set(cell, game.position()[cell]);
                    changed.push((cell, shown[cell]));
                    to_see.extend(size.neighbours(cell));
                }
            }
            changed
        };
        self.clicks.iter().map(changes).collect()
    }

    /// How many clicks have the grade of this [name](Grade::name).
    pub fn count(&self, grade: &str) -> usize {
        self.clicks.iter().filter(|click| click.grade.name() == grade).count()
    }

    /// How many clicks were guesses, forced or needless.
    pub fn guesses(&self) -> usize {
        self.clicks.iter().filter(|click| click.grade.guess().is_some()).count()
    }
}
