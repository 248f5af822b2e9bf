//! Draws screenshots and photographs of invented Minesweepers, each with the truth about it.
//!
//! All that the eye knows of how games look, it learns from these. To make it read a new kind of picture, draw that
//! kind here and train again.
#![allow(missing_docs, reason = "this library is not published, and serves only training and tests")]

mod camera;
mod cell;
mod decoy;
mod dice;
pub mod draw;
mod field;
pub mod files;
mod marks;
mod page;
mod plan;
mod play;
mod scene;
mod theme;
pub mod verdict;

pub use dice::Dice;
pub use draw::fonts::Fonts;
pub use plan::{End, Plan, Subject};
pub use play::course;
pub use scene::Scene;
