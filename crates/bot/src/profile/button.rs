//! A button that the user has shown to start a new game. It is known again by its place and its look.

use minefinder_pixels::{Image, Point, Rect, channels, rgb};
use serde::{Deserialize, Serialize};

use crate::shapes::{colour, distance, points};

/// The look is the mean colour of each of these many blocks, in two rows, around the place.
const BLOCKS: usize = 8;
const BLOCK_SIDE: i32 = 8;
/// The mean distance between the blocks of a face that smiles and one that does not is less than this.
const LIKENESS: u32 = 70;
/// How far a board may be from where it was, in pixels.
const SHIFT: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaughtButton {
    at: [i16; 2],
    /// The left, top, width and height of the board beside it. Many games have the same title.
    board: [i16; 4],
    look: [u32; BLOCKS],
}

impl TaughtButton {
    pub fn new(frame: &Image, board: Rect, at: Point) -> Self {
        Self { at: [at.x as i16, at.y as i16], board: sides(board), look: look(frame, at) }
    }

    pub fn at(&self) -> Point {
        Point::new(self.at[0].into(), self.at[1].into())
    }

    pub fn belongs_to(&self, board: Rect) -> bool {
        self.board.into_iter().zip(sides(board)).all(|(was, is)| u32::from(was.abs_diff(is)) <= SHIFT)
    }

    pub fn shows_in(&self, frame: &Image) -> bool {
        let distances = self.look.into_iter().zip(look(frame, self.at())).map(|(was, is)| distance(was, is));
        distances.sum::<u32>() <= LIKENESS * BLOCKS as u32
    }

    /// A profile that holds only this button, for windows with this title.
    pub fn profile(self, title: &str) -> String {
        #[derive(Serialize)]
        struct Text<'a> {
            version: i64,
            titles: [&'a str; 1],
            buttons: [TaughtButton; 1],
        }
        let text = toml::to_string(&Text { version: super::VERSION, titles: [title], buttons: [self] });
        format!("# The button that starts a new game, as it was shown to the bot.\n{}", text.unwrap_or_default())
    }
}

fn sides(board: Rect) -> [i16; 4] {
    [board.x, board.y, board.width, board.height].map(|side| side as i16)
}

fn look(frame: &Image, at: Point) -> [u32; BLOCKS] {
    let columns = BLOCKS as i32 / 2;
    std::array::from_fn(|index| {
        let (column, row) = (index as i32 % columns - columns / 2, index as i32 / columns - 1);
        let block = Rect::new(at.x + column * BLOCK_SIDE, at.y + row * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE);
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            let sum: i32 = points(block, 1).map(|at| i32::from(channels(colour(frame, at.x, at.y))[channel])).sum();
            (sum / (BLOCK_SIDE * BLOCK_SIDE)) as u8
        });
        rgb(red, green, blue)
    })
}
