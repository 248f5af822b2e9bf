//! What the tracker has learnt of a game's looks. It lasts from one game to the next.

use std::collections::HashMap;

use minefinder_board::Tile;
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use crate::grid::Area;
use crate::looks::{LookId, Looks};
use crate::name::likeliest_mark;
use crate::thumb::{Thumb, colour_distance};

const MOST_PRINTS: usize = 1 << 15;
const MOST_EXAMPLES: usize = 256;
/// A blank look this far from every known one is probably no cell.
const UNLIKE: f32 = 12.0;
/// Below this probability, the classifier's word on a look is not enough.
pub(super) const FAIRLY_SURE: f32 = 0.9;
/// The cost of a name whose examples show another picture.
const OTHER_PICTURE: f32 = 6.0;

/// What a look shows, before its neighbours are considered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A digit or a mark.
    Marked(Tile),
    Hidden,
    /// Blank and open-looking: a zero, or a cell that is pressed, under the pointer or half drawn.
    Empty,
    /// Blank, but like neither kind.
    Unfamiliar,
    /// No cell at all.
    Strange,
}

#[derive(Clone)]
pub(super) struct Skin {
    pub looks: Looks,
    by_print: HashMap<u64, LookId>,
    marks: HashMap<LookId, Tile>,
    /// The commonest first.
    hidden: Vec<LookId>,
    zeros: Vec<LookId>,
    digits: Vec<LookId>,
    /// The kinds of blank looks, which hold until something more is learnt.
    blanks: HashMap<LookId, Kind>,
}

impl Skin {
    pub fn new(looks: Looks) -> Self {
        let (by_print, marks, blanks) = Default::default();
        Self { looks, by_print, marks, hidden: Vec::new(), zeros: Vec::new(), digits: Vec::new(), blanks }
    }

    /// The look of the cell in `area`, whose pixels hash to `print`.
    pub fn look(&mut self, image: &Image, area: Area, print: u64) -> LookId {
        if self.by_print.len() >= MOST_PRINTS {
            self.by_print.clear();
        }
        *self.by_print.entry(print).or_insert_with(|| {
            let look = self.looks.of(image, area);
            // The classifier needs the frame in which the look came.
            self.looks[look].glyph(image);
            look
        })
    }

    pub fn learn(&mut self, look: LookId, tile: Tile) {
        let examples = match tile {
            Tile::Unseen => return,
            Tile::Hidden => Some(&mut self.hidden),
            Tile::Open(0) => Some(&mut self.zeros),
            Tile::Open(_) => Some(&mut self.digits),
            _ => None,
        };
        if let Some(examples) = examples.filter(|examples| examples.len() < MOST_EXAMPLES && !examples.contains(&look))
        {
            examples.push(look);
            self.blanks.clear();
        }
        if matches!(tile, Tile::Hidden | Tile::Open(0)) {
            self.marks.remove(&look);
        } else {
            self.marks.insert(look, tile);
        }
    }

    pub fn knows_zeros(&self) -> bool {
        !self.zeros.is_empty()
    }

    pub fn is_learnt(&self, look: LookId) -> bool {
        self.marks.contains_key(&look) || self.hidden.contains(&look) || self.zeros.contains(&look)
    }

    /// The digit or mark that a look shows, as learnt or else as it seems; `Unseen` if it is no cell.
    pub fn mark(&self, image: &Image, look: LookId) -> Option<Tile> {
        if let Some(&tile) = self.marks.get(&look) {
            return Some(tile);
        }
        match self.looks[look].glyph(image) {
            (Glyph::Blank, _) => None,
            _ if self.is_learnt(look) => None,
            (Glyph::Other, 0.9..) => {
                let thumb = &self.looks[look].thumb;
                let kin = self.marks.iter().filter(|(other, _)| self.looks[**other].thumb.resembles(thumb));
                Some(kin.min_by_key(|(other, _)| **other).map_or(Tile::Unseen, |(_, &tile)| tile))
            }
            _ => likeliest_mark(image, &self.looks, look),
        }
    }

    /// A game draws each number in one way, which tells more of a look than an unsure classifier does. This adds
    /// that to the costs of its `names`.
    pub fn weigh_by_examples(&self, image: &Image, look: LookId, names: &mut [(Tile, f32)]) {
        if self.is_learnt(look) || self.looks[look].glyph(image).1 >= FAIRLY_SURE {
            return;
        }
        let thumb = &self.looks[look].thumb;
        let digits = self.marks.iter().filter(|(_, tile)| tile.number().is_some());
        let has_twin = digits.clone().any(|(&other, _)| self.looks[other].thumb.is_kin(thumb));
        for (name, cost) in names {
            let mut examples = digits.clone().filter(|(_, tile)| *tile == name).map(|(&it, _)| &self.looks[it].thumb);
            let is_met = examples.clone().next().is_some();
            if (has_twin || is_met) && !examples.any(|example| example.is_kin(thumb)) {
                *cost += OTHER_PICTURE;
            }
        }
    }

    /// Takes a look as an example of an open cell, to compare blank cells with.
    pub fn notice_digit(&mut self, look: LookId) {
        if self.digits.len() < MOST_EXAMPLES && !self.digits.contains(&look) {
            self.digits.push(look);
            self.blanks.clear();
        }
    }

    /// The kind of a look that has no mark.
    pub fn blank(&mut self, look: LookId) -> Kind {
        if let Some(&kind) = self.blanks.get(&look) {
            return kind;
        }
        let kind = self.judge_blank(&self.looks[look].thumb);
        self.blanks.insert(look, kind);
        kind
    }

    fn judge_blank(&self, thumb: &Thumb) -> Kind {
        let nearest = |thumb: &Thumb, examples: &[LookId], measure: fn(&Thumb, &Thumb) -> f32| {
            examples.iter().map(|&look| measure(thumb, &self.looks[look].thumb)).fold(f32::INFINITY, f32::min)
        };
        let to_open = |thumb: &Thumb| {
            nearest(thumb, &self.zeros, Thumb::distance).min(nearest(thumb, &self.digits, Thumb::rim_distance) + 0.5)
        };
        // A cell that was pressed or half drawn in the first frame was taken for hidden then.
        let usual = self.hidden.first().map_or(0.0, |&look| to_open(&self.looks[look].thumb));
        let hidden: Vec<LookId> =
            self.hidden.iter().copied().filter(|&look| to_open(&self.looks[look].thumb) >= 0.25 * usual).collect();
        let (to_hidden, to_open) = (nearest(thumb, &hidden, Thumb::distance), to_open(thumb));
        let has_hidden_colour =
            hidden.iter().any(|&look| colour_distance(self.looks[look].thumb.ground, thumb.ground) <= 6);

        if to_hidden <= 2.0 && to_hidden < to_open {
            Kind::Hidden
        } else if to_open.min(to_hidden) > UNLIKE && !has_hidden_colour {
            if self.zeros.is_empty() { Kind::Empty } else { Kind::Unfamiliar }
        } else if to_hidden < to_open && (!self.zeros.is_empty() || has_hidden_colour && to_open.is_finite()) {
            Kind::Hidden
        } else {
            Kind::Empty
        }
    }
}
