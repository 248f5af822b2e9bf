//! Minesweeper's cells, positions, rules and dealing.
//!
//! A [`Layout`] says where the mines are, a [`Position`] is what a player sees, and a [`Game`] turns
//! [`Move`]s on the first into the second.
//!
//! ```
//! use minefinder_board::{Cell, Game, Level, Move, Rules, Status, Tile};
//!
//! let mut game = Game::new(Level::EXPERT, Rules::Modern, 7);
//! game.play(Move::Open(Cell::new(3, 3)));
//! assert_eq!(game.status(), Status::Playing);
//! assert_eq!(game.position()[Cell::new(3, 3)], Tile::Open(0));
//! ```

mod cell;
mod error;
mod game;
mod layout;
mod level;
mod position;
mod printable;
mod rng;
mod side;
mod size;
mod text;
mod tile;

pub use cell::Cell;
pub use error::BoardError;
pub use game::{Game, Move, Status};
pub use layout::Layout;
pub use level::{Level, Rules};
pub use position::Position;
pub use printable::printable;
pub use rng::{Rng, fresh_seed};
pub use side::{Side, Sides};
pub use size::Size;
pub use tile::Tile;
