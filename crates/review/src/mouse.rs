//! Turns what the mouse did into clicks, counted as the ranking sites count them.

use minefinder_board::{Cell, Game, Move, Status, Tile};
use serde::Serialize;

use crate::replay::{Action, CLASSIC_CELL, Event, Format, Replay};

/// The three kinds of click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    /// The left button alone.
    Left,
    /// The right button alone.
    Right,
    /// Both, or the middle one.
    Chord,
}

/// A click, not yet graded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub button: Button,
    /// The event that made it.
    pub event: usize,
    /// `None` off the board.
    pub action: Option<Move>,
}

/// Which of the left and right buttons are down. A right press is `idle` if it met nothing to flag.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Neither,
    Left,
    /// The left, still down after its chord.
    LeftSpent,
    Right {
        idle: bool,
    },
    Both {
        idle: bool,
    },
}

struct Mouse {
    held: Held,
    middle: bool,
    game: Game,
    presses: Vec<Press>,
}

/// The clicks up to the end of the game, and the board that they leave.
pub(crate) fn presses(replay: &Replay) -> (Vec<Press>, Game) {
    let game = Game::from_layout(replay.layout.clone());
    let untouched = (game.safe_left(), game.mines_left());
    let mut mouse = Mouse { held: Held::Neither, middle: false, game, presses: Vec::new() };
    for (index, &event) in replay.events.iter().enumerate().filter(|(_, event)| event.action != Action::Move) {
        mouse.follow(index, event.action, replay.cell(event), replay.question_marks);
        if mouse.game.status() != Status::Playing {
            break;
        }
        // Nothing counts while the board has no open cell and no flag.
        if (mouse.game.safe_left(), mouse.game.mines_left()) == untouched {
            mouse.presses.clear();
        }
    }
    (mouse.presses, mouse.game)
}

impl Mouse {
    fn follow(&mut self, event: usize, action: Action, cell: Option<Cell>, question_marks: bool) {
        use Action::{BothDown, LeftDown, LeftToggle, LeftUp, MiddleDown, MiddleToggle, MiddleUp};
        use Action::{Preflag, RightDown, RightToggle, RightUp};
        use Held::*;
        let action = match (action, self.held) {
            (LeftToggle, Neither | Right { .. }) => LeftDown,
            (LeftToggle, _) => LeftUp,
            (RightToggle, Neither | Left | LeftSpent) => RightDown,
            (RightToggle, _) => RightUp,
            (MiddleToggle, _) if self.middle => MiddleUp,
            (MiddleToggle, _) => MiddleDown,
            _ => action,
        };
        let tile = cell.map(|cell| self.game.position()[cell]);
        self.held = match (action, self.held) {
            (LeftDown, Neither) => Left,
            (LeftDown | BothDown, Right { idle }) => Both { idle },
            (RightDown, Left | LeftSpent) | (BothDown, Neither | Left | LeftSpent) => Both { idle: false },
            (LeftUp, Left) => {
                self.press(Button::Left, event, cell.map(Move::Open));
                Neither
            }
            (RightDown, Neither) | (Preflag, _) => {
                let mark = |(cell, tile)| Move::next_mark(cell, tile, question_marks);
                self.press(Button::Right, event, cell.zip(tile).map(mark));
                if action == Preflag { self.held } else { Right { idle: !tile.is_some_and(Tile::is_closed) } }
            }
            (LeftUp | RightUp, Both { idle }) => {
                // That press was only the start of this chord.
                if idle {
                    self.presses.pop_if(|last| last.button == Button::Right);
                }
                self.chord(event, cell);
                if action == LeftUp { Right { idle: false } } else { LeftSpent }
            }
            (LeftUp, LeftSpent) | (RightUp, Right { .. }) => Neither,
            (MiddleDown | MiddleUp, held) => {
                self.middle = action == MiddleDown;
                self.chord(event, cell.filter(|_| action == MiddleUp));
                held
            }
            (_, held) => held,
        };
    }

    fn chord(&mut self, event: usize, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.press(Button::Chord, event, Some(Move::Chord(cell)));
        }
    }

    fn press(&mut self, button: Button, event: usize, action: Option<Move>) {
        if let Some(action) = action {
            self.game.play(action);
        }
        self.presses.push(Press { button, event, action });
    }
}

/// How far the pointer went from event `first` on, in pixels of a classic board.
pub(crate) fn path(replay: &Replay, first: usize) -> f64 {
    let (size, pixels) = (replay.layout.size(), i32::from(replay.cell_pixels));
    // Arbiter follows the pointer off the board. Past the bottom right corner stands for "somewhere else".
    let is_followed = |event: &&Event| match replay.format {
        Format::Rmv | Format::Mvf => replay.cell(**event).is_some(),
        Format::Avf | Format::Evf => event.x / pixels < size.width() as i32 || event.y / pixels < size.height() as i32,
    };
    let places = replay.events.iter().skip(first).filter(is_followed).map(|e| (f64::from(e.x), f64::from(e.y)));
    let steps = places.clone().zip(places.skip(1)).map(|(from, to)| (to.0 - from.0).hypot(to.1 - from.1));
    steps.fold(0.0, |sum, step| sum + step) * f64::from(CLASSIC_CELL) / f64::from(pixels)
}
