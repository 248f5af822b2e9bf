//! Pictures whose right reading is known: generated ones, labelled files, and their rescaled and compressed variants.

pub mod decoy;
pub mod draw;
pub mod files;
pub mod live;
pub mod screenshot;
pub mod style;
pub mod verdict;

use minefinder_board::Rng;

/// Shorthands for random choices.
pub trait Dice {
    fn chance(&mut self, probability: f64) -> bool;
    /// From `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32;
    fn real(&mut self, low: f32, high: f32) -> f32;
    fn pick<T: Copy>(&mut self, items: &[T]) -> T;
}

impl Dice for Rng {
    fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    fn real(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit() as f32
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
