//! Random choices, in the forms that drawing needs.

use minefinder_board::Rng;

/// A seeded source of choices. A clone repeats them, which is how several cells get one style.
#[derive(Clone)]
pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    /// An unrelated source.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.unit() as f32
    }

    /// Like [`Self::range`], but each doubling is as likely as the next.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.range(low.ln(), high.ln()).exp()
    }

    /// A number within `limit` of 0, and usually much nearer.
    pub fn jitter(&mut self, limit: f32) -> f32 {
        self.range(-limit, limit) * self.range(0.0, 1.0)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0, 1.0) < probability
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// One of the items, in proportion to its weight.
    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut ticket = self.below(items.iter().map(|item| item.0).sum());
        for &(weight, item) in items {
            match ticket.checked_sub(weight) {
                Some(rest) => ticket = rest,
                None => return item,
            }
        }
        unreachable!("the ticket is below the sum of the weights")
    }
}
