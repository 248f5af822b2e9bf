//! Draws Minesweeper games into pixels, in the classic grey look.
//!
//! A [`Scene`] is a whole game window and knows what lies under a pixel; [`Tiles`] draws a bare board; [`text`]
//! writes labels in pixels, and [`pen`] draws smooth marks and sentences.
//!
//! ```
//! use minefinder_board::{Cell, Game, Level, Rules};
//! use minefinder_paint::{Scene, Target};
//! use minefinder_pixels::Image;
//!
//! let game = Game::new(Level::BEGINNER, Rules::Classic, 1);
//! let scene = Scene::new(game.level().size(), 2);
//! let mut frame = Image::new(0, 0, 0);
//! scene.draw(&mut frame, &game, 0, None);
//!
//! let cell = Cell::new(4, 2);
//! assert_eq!(scene.target_at(scene.cell_rect(cell).center()), Some(Target::Cell(cell)));
//! ```

mod art;
mod counter;
pub mod pen;
mod scene;
mod script;
mod sprite;
pub mod text;
mod tiles;

pub use scene::{Press, Scene, Target};
pub use sprite::BACKGROUND;
pub use tiles::Tiles;
