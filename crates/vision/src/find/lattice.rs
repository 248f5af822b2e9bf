//! Lines across the whole picture, and what is seen in and between the cells that they make.

use std::collections::HashMap;
use std::ops::Range;

use minefinder_pixels::Image;

use super::edges::straight_step;
use crate::grid::{Area, Side};
use crate::looks::{LookId, Looks};

/// The least step in colour that counts as a border.
pub(super) const LEAST_STEP: f32 = 4.0;

/// A cell of the lattice: its column and row.
pub(super) type Place = [usize; 2];

/// Some whole columns and rows of the lattice.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block(pub [Range<usize>; 2]);

impl Block {
    /// Its cells, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let [columns, rows] = self.0.clone();
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// The row or column that touches it on `side`, unless that would come before the first.
    pub fn beyond(&self, side: Side) -> Option<Self> {
        let mut next = self.clone();
        let range = &mut next.0[side.axis()];
        let start = if side.is_far() { range.end } else { range.start.checked_sub(1)? };
        *range = start..start + 1;
        Some(next)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self([0, 1].map(|axis| self.0[axis].start.min(other.0[axis].start)..self.0[axis].end.max(other.0[axis].end)))
    }

    /// The number of the line on `side`.
    pub fn line(&self, side: Side) -> usize {
        if side.is_far() { self.0[side.axis()].end } else { self.0[side.axis()].start }
    }
}

pub(super) struct Lattice<'a> {
    pub image: &'a Image,
    pub looks: &'a mut Looks,
    pub lines: [Vec<f32>; 2],
    pub pitch: [f32; 2],
    seen: HashMap<Place, LookId>,
    borders: HashMap<(usize, Place), bool>,
}

impl<'a> Lattice<'a> {
    pub fn new(image: &'a Image, looks: &'a mut Looks, lines: [Vec<f32>; 2], pitch: [f32; 2]) -> Self {
        Self { image, looks, lines, pitch, seen: HashMap::new(), borders: HashMap::new() }
    }

    pub fn look(&mut self, place: Place) -> LookId {
        *self.seen.entry(place).or_insert_with(|| self.looks.of(self.image, Area::between(&self.lines, place)))
    }

    /// Whether a line, gap, bevel or change of colour parts `place` from the cell before it along `axis`.
    pub fn has_border(&mut self, axis: usize, place: Place) -> bool {
        if let Some(&known) = self.borders.get(&(axis, place)) {
            return known;
        }
        let found = self.step_near(axis, place, 0.2) >= LEAST_STEP;
        self.borders.insert((axis, place), found);
        found
    }

    /// The step in colour within `reach` of a pitch of the line before `place`, along the middle of that cell.
    pub fn step_near(&self, axis: usize, place: Place, reach: f32) -> f32 {
        let (line, reach) = (self.lines[axis][place[axis]], (reach * self.pitch[axis]).max(2.0));
        let (start, pitch) = (self.lines[1 - axis][place[1 - axis]], self.pitch[1 - axis]);
        straight_step(self.image, axis, line - reach..line + reach, start + 0.22 * pitch..start + 0.78 * pitch)
    }

    /// How many of the borders between the cells of `block` show, and how many there are.
    pub fn inner_borders(&mut self, block: &Block) -> (usize, usize) {
        let borders = block.places().flat_map(|place| [(0, place), (1, place)]);
        let inner = borders.filter(|&(axis, place)| place[axis] > block.0[axis].start);
        inner.fold((0, 0), |(shown, all), (axis, place)| (shown + usize::from(self.has_border(axis, place)), all + 1))
    }

    /// The room from `block` to the picture's edge on `side`, in cells; it is negative if the block sticks out.
    pub fn margin(&self, block: &Block, side: Side) -> f32 {
        let line = self.lines[side.axis()][block.line(side)];
        let length = [self.image.width(), self.image.height()][side.axis()] as f32;
        (if side.is_far() { length - line } else { line }) / self.pitch[side.axis()]
    }

    /// Whether enough of each cell of `block` is in the picture to read it.
    pub fn shows(&self, block: &Block) -> bool {
        (0..2).all(|axis| block.0[axis].end < self.lines[axis].len())
            && Side::ALL.into_iter().all(|side| self.margin(block, side) > -0.27)
    }

    /// The lines of `block` alone.
    pub fn lines_of(&self, block: &Block) -> [Vec<f32>; 2] {
        [0, 1].map(|axis| self.lines[axis][block.0[axis].start..=block.0[axis].end].to_vec())
    }
}
