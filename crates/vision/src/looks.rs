//! The distinct looks of a board's cells. The classifier runs once for each.

use std::cell::OnceCell;
use std::ops::Index;

use minefinder_glyphs::{Glyph, Scores, classify};
use minefinder_pixels::{Image, Rect};

use crate::grid::Area;
use crate::thumb::Thumb;

/// A new cell is compared with at most this many looks, which keeps a huge noisy board linear.
const MOST_COMPARED: usize = 1024;

pub(crate) type LookId = usize;

#[derive(Clone)]
pub(crate) struct Look {
    pub thumb: Thumb,
    /// The first cell that had this look.
    rect: Rect,
    scores: OnceCell<Scores>,
}

impl Look {
    /// The classifier's opinion. The first call must be given the picture in which the look was found.
    pub fn scores(&self, image: &Image) -> &Scores {
        self.scores.get_or_init(|| classify(image, self.rect))
    }

    /// The likeliest glyph and its probability.
    pub fn glyph(&self, image: &Image) -> (Glyph, f32) {
        if self.thumb.is_flat() {
            return (Glyph::Blank, 1.0);
        }
        match self.scores(image).best() {
            best @ (Glyph::Blank | Glyph::Digit(_), _) => best,
            // The classifier sees marks in a JPEG's ripples, but no game draws one so faintly.
            _ if self.thumb.boldness() < 1.1 => (Glyph::Blank, 0.9),
            best => best,
        }
    }

    /// Whether it surely shows a digit or a mark.
    pub fn has_clear_glyph(&self, image: &Image) -> bool {
        !matches!(self.glyph(image), (Glyph::Blank | Glyph::Other, _) | (_, ..0.6))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Looks(Vec<Look>);

impl Looks {
    /// The look of the cell in `area`, which is added if it is new.
    pub fn of(&mut self, image: &Image, area: Area) -> LookId {
        let thumb = Thumb::of(image, area);
        self.0.iter().take(MOST_COMPARED).position(|look| look.thumb.matches(&thumb)).unwrap_or_else(|| {
            self.0.push(Look { thumb, rect: area.rect(), scores: OnceCell::new() });
            self.0.len() - 1
        })
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Index<LookId> for Looks {
    type Output = Look;

    fn index(&self, id: LookId) -> &Look {
        &self.0[id]
    }
}

/// Each of `ids` once, in order of number.
pub(crate) fn distinct(ids: impl IntoIterator<Item = LookId>) -> Vec<LookId> {
    let mut ids: Vec<LookId> = ids.into_iter().collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}
