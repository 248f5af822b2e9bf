//! How a game looks when it has hidden its board, after a win and after a loss. A last guess may bring either.

use minefinder_pixels::Image;

use crate::profile::Meaning;
use crate::shapes::{distance, share};

const SAME: u32 = 24;
/// Where a win and a loss differ, a picture must side with one of them in this part of the pixels.
const LIKENESS: f32 = 0.85;

#[derive(Default)]
pub(super) struct Endings {
    won: Image,
    lost: Image,
}

impl Endings {
    pub fn note(&mut self, meaning: Meaning, picture: Image) {
        *(if meaning == Meaning::Won { &mut self.won } else { &mut self.lost }) = picture;
    }

    /// The first `header` rows are asked first, since what shows of the board differs from game to game.
    pub fn meaning_of(&self, picture: &Image, header: usize) -> Option<Meaning> {
        if [&self.won, &self.lost].iter().any(|ending| ending.bounds() != picture.bounds()) {
            return None;
        }
        let sides_with = |one: &Image, other: &Image, rows: usize| {
            let pixels = one.pixels().iter().zip(other.pixels()).zip(picture.pixels()).take(rows * picture.width());
            let telling = pixels.filter(|&((&one, &other), _)| distance(one, other) > 2 * SAME);
            share(telling.map(|((&one, _), &now)| distance(one, now) <= SAME)).is_some_and(|part| part > LIKENESS)
        };
        [header, picture.height()].into_iter().find_map(|rows| {
            let won = sides_with(&self.won, &self.lost, rows).then_some(Meaning::Won);
            won.or_else(|| sides_with(&self.lost, &self.won, rows).then_some(Meaning::Lost))
        })
    }
}
