//! A list of moves as the mouse would have made them.

use minefinder_board::{Game, Layout, Move, Status, Tile};

use super::{Action, CLASSIC_CELL, Event, Format, Replay};

pub(super) const PROGRAM: &str = concat!("MineFinder ", env!("CARGO_PKG_VERSION"));

impl Replay {
    /// The game that these moves make of `layout`, each with its time in milliseconds.
    ///
    /// EVF has no question marks, so one counts only for the flag that it takes away.
    pub fn of_moves(layout: Layout, moves: impl IntoIterator<Item = (u32, Move)>) -> Self {
        let mut game = Game::from_layout(layout.clone());
        let unopened = game.safe_left();
        let mut replay = Self::new(Format::Evf, layout, PROGRAM);
        for (millis, action) in moves {
            let (cell, has_begun) = (action.cell(), game.safe_left() < unopened);
            let (Some(tile), Status::Playing) = (game.position().get(cell), game.status()) else { continue };
            let changed = game.play(action);
            let turns_flag = (tile == Tile::Flag) != (game.position()[cell] == Tile::Flag);
            let actions = match action {
                _ if !changed && !has_begun => continue,
                Move::Open(_) => [Action::LeftDown, Action::LeftUp],
                Move::Chord(_) => [Action::MiddleDown, Action::MiddleUp],
                _ if turns_flag || !tile.is_closed() => [Action::RightDown, Action::RightUp],
                _ => continue,
            };
            replay.events.extend(actions.map(|action| Event::on(cell, CLASSIC_CELL, action, millis)));
            replay.millis = millis;
        }
        replay
    }
}
