//! Greedy ZiNi: the clicks that a player who knew the mines would need, taking the best chord each time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use minefinder_board::{Cell, Layout};

use crate::terrain::Terrain;

struct Zini<'a> {
    layout: &'a Layout,
    /// Per cell: whether it is open or, for a mine, flagged.
    done: Vec<bool>,
    lone: Vec<bool>,
    /// Per zero: its opening.
    opening: Vec<Option<usize>>,
    /// Per opening: the numbers round it.
    borders: Vec<Vec<Cell>>,
    /// Per number: the clicks that chording it would save.
    premiums: Vec<i32>,
    /// Premiums as they once were, with ties in the order of a scan by columns.
    best: BinaryHeap<(i32, Reverse<[u16; 2]>)>,
}

pub(crate) fn zini(layout: &Layout, terrain: &Terrain) -> usize {
    let size = layout.size();
    let mut zini = Zini::new(layout, terrain);
    let mut singles: Vec<Cell> = terrain.lone_cells().chain(terrain.openings.iter().flatten().copied()).collect();
    singles.sort_by_key(|&cell| <[u16; 2]>::from(cell));
    let (mut singles, mut clicks) = (singles.into_iter(), 0);
    loop {
        if let Some(number) = zini.best_chord() {
            clicks += 1 + usize::from(zini.finish(number, terrain));
            for near in size.neighbours(number) {
                clicks += usize::from(zini.finish(near, terrain) && layout.is_mine(near));
            }
        } else if singles.any(|cell| zini.finish(cell, terrain)) {
            clicks += 1;
        } else {
            return clicks;
        }
    }
}

impl<'a> Zini<'a> {
    fn new(layout: &'a Layout, terrain: &Terrain) -> Self {
        let size = layout.size();
        let (mut lone, mut opening) = (vec![false; size.area()], vec![None; size.area()]);
        let mut premiums: Vec<i32> = size.cells().map(|cell| -2 - i32::from(layout.number(cell))).collect();
        for cell in terrain.lone_cells() {
            lone[size.index(cell)] = true;
            size.neighbours(cell).chain([cell]).for_each(|near| premiums[size.index(near)] += 1);
        }
        let mut borders = Vec::new();
        for (index, zeros) in terrain.openings.iter().enumerate() {
            zeros.iter().for_each(|&zero| opening[size.index(zero)] = Some(index));
            let around = zeros.iter().flat_map(|&zero| size.neighbours(zero));
            let mut border: Vec<Cell> = around.filter(|&near| layout.number(near) > 0).collect();
            border.sort_unstable();
            border.dedup();
            border.iter().for_each(|&near| premiums[size.index(near)] += 1);
            borders.push(border);
        }
        let (done, best) = (vec![false; size.area()], BinaryHeap::new());
        let mut zini = Self { layout, done, lone, opening, borders, premiums, best };
        size.cells().for_each(|cell| zini.raise(cell, 0));
        zini
    }

    fn raise(&mut self, cell: Cell, by: i32) {
        let premium = &mut self.premiums[self.layout.size().index(cell)];
        *premium += by;
        if *premium >= 0 && !self.layout.is_mine(cell) && self.layout.number(cell) > 0 {
            self.best.push((*premium, Reverse(cell.into())));
        }
    }

    fn best_chord(&mut self) -> Option<Cell> {
        let mut entries = std::iter::from_fn(|| self.best.pop()).map(|(premium, cell)| (premium, Cell::from(cell.0)));
        entries.find(|&(premium, cell)| self.premiums[self.layout.size().index(cell)] == premium).map(|(_, cell)| cell)
    }

    /// Opens a cell or flags a mine, and says whether that was still to do.
    fn finish(&mut self, cell: Cell, terrain: &Terrain) -> bool {
        let (size, index) = (self.layout.size(), self.layout.size().index(cell));
        if std::mem::replace(&mut self.done[index], true) {
            return false;
        }
        if self.layout.is_mine(cell) {
            size.neighbours(cell).for_each(|near| self.raise(near, 1));
        } else if let Some(opening) = self.opening[index] {
            terrain.openings[opening].iter().for_each(|&zero| self.done[size.index(zero)] = true);
            for number in std::mem::take(&mut self.borders[opening]) {
                self.raise(number, -1);
                self.finish(number, terrain);
            }
        } else if self.lone[index] {
            size.neighbours(cell).for_each(|near| self.raise(near, -1));
        } else {
            self.raise(cell, 1);
        }
        true
    }
}
