use std::sync::LazyLock;

use minefinder_pixels::{Image, Rect};

use crate::network::{Network, softmax};
use crate::patch::CellPatch;

/// What the cell network's first outputs are the log-odds of, in position text. The last stands for no cell at all.
pub const CLASSES: &str = "012345678HF?*X~ ";

/// After [`CLASSES`], its outputs are the log-odds that each side is the board's outline, and then a place in a space
/// where cells that a game draws alike are close.
pub static CELL_NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../weights/cells.bin")).expect("the weights are whole"));

/// What is drawn on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    /// Nothing, or a written 0: the cell is hidden, or open with no mine near.
    Blank,
    /// A digit from 1 to 8.
    Digit(u8),
    /// A flag.
    Flag,
    /// A question mark.
    Question,
    /// A mine.
    Mine,
    /// A crossed-out mine or flag, or a flag on red.
    WrongFlag,
    /// Not a cell: text, a button, a 9, or parts of several cells.
    Other,
}

impl Glyph {
    /// Every glyph.
    pub const ALL: [Self; 14] = [
        Self::Blank,
        Self::Digit(1),
        Self::Digit(2),
        Self::Digit(3),
        Self::Digit(4),
        Self::Digit(5),
        Self::Digit(6),
        Self::Digit(7),
        Self::Digit(8),
        Self::Flag,
        Self::Question,
        Self::Mine,
        Self::WrongFlag,
        Self::Other,
    ];
}

/// How likely each glyph is for one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    probabilities: [f32; Glyph::ALL.len()],
    raised: f32,
}

impl Scores {
    /// Every glyph with its probability, in the order of [`Glyph::ALL`]. They sum to 1.
    pub fn iter(&self) -> impl Iterator<Item = (Glyph, f32)> + use<> {
        Glyph::ALL.into_iter().zip(self.probabilities)
    }

    /// The probability of one glyph.
    pub fn probability(&self, glyph: Glyph) -> f32 {
        self.iter().find(|&(each, _)| each == glyph).map_or(0.0, |(_, probability)| probability)
    }

    /// The likeliest glyph and its probability.
    pub fn best(&self) -> (Glyph, f32) {
        self.iter().fold((Glyph::Other, 0.0), |best, each| if each.1 > best.1 { each } else { best })
    }

    /// How much the cell looks hidden (bevelled, glossy or dithered: near 1) rather than open (flat or sunken: near
    /// 0). It is only a hint: many games draw both kinds flat.
    pub fn raised(&self) -> f32 {
        self.raised
    }
}

/// Names the cell in `rect`, which is one whole pitch of the grid and may stick out of the picture.
///
/// A rectangle with no pixel in the picture is [`Glyph::Other`].
pub fn classify(image: &Image, rect: Rect) -> Scores {
    if rect.intersection(image.bounds()).is_none() {
        return Scores { probabilities: Glyph::ALL.map(|glyph| f32::from(glyph == Glyph::Other)), raised: 0.5 };
    }
    let patch = CellPatch::new(image, rect);
    let mut outputs = CELL_NETWORK.run(patch.input()).values;
    softmax(&mut outputs[..CLASSES.len()]);
    let sum = |symbols: &str| -> f32 {
        CLASSES.chars().zip(&outputs).filter(|&(class, _)| symbols.contains(class)).map(|(_, share)| share).sum()
    };
    // The network also tells a plain margin from a plain cell, but both are blank.
    let [blank, other] = if patch.contrast < 12.0 { ["0H~ ", ""] } else { ["0H", "~ "] };
    let symbols = [blank, "1", "2", "3", "4", "5", "6", "7", "8", "F", "?", "*", "X", other];
    Scores { probabilities: symbols.map(sum), raised: sum("HF?") / sum("012345678HF?") }
}
