//! What the tracker has learnt of a game's looks. It lasts from one game to the next.

use std::collections::HashMap;

use minefinder_board::Tile;
use minefinder_glyphs::training::CELL_NETWORK;
use minefinder_pixels::{Image, Rect};

use crate::describe::{Description, describe_rects, unlikeness};

const MOST_PRINTS: usize = 1 << 15;
/// Looks that are nearer than this are one. It is strict, since a wrong name would last.
const SAME: f32 = 0.4;

pub(super) type LookId = usize;

/// One way in which the game draws a cell.
#[derive(Clone)]
pub(super) struct Look {
    pub description: Description,
    /// The tile that it has been found to stand for.
    pub name: Option<Tile>,
}

#[derive(Clone, Default)]
pub(super) struct Skin {
    pub looks: Vec<Look>,
    by_print: HashMap<u64, LookId>,
}

impl Skin {
    /// The look of the cell in `rect`, whose pixels hash to `print`.
    pub fn look(&mut self, image: &Image, rect: Rect, print: u64) -> LookId {
        match self.by_print.get(&print) {
            Some(&look) => look,
            None => self.add(print, &describe_rects(image, &[rect], &CELL_NETWORK)[0]),
        }
    }

    /// As [`Self::look`], for a cell that has been described.
    pub fn add(&mut self, print: u64, description: &Description) -> LookId {
        if self.by_print.len() >= MOST_PRINTS {
            self.by_print.clear();
        }
        *self.by_print.entry(print).or_insert_with(|| {
            let distances = self.looks.iter().map(|look| unlikeness(&look.description, description));
            let nearest =
                distances.enumerate().filter(|&(_, distance)| distance < SAME).min_by(|a, b| a.1.total_cmp(&b.1));
            nearest.map(|(look, _)| look).unwrap_or_else(|| {
                self.looks.push(Look { description: *description, name: None });
                self.looks.len() - 1
            })
        })
    }
}
