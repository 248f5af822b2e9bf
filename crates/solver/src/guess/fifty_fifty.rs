//! Guesses that no later clue can avoid, and those that may become so.

use super::lanes::Lanes;
use crate::count::{Count, Group, Part};
use crate::field::{Field, Spot, State, bits};

/// Two cells side by side that no open cell tells apart.
///
/// Only the three cells across each end could. If those are all mines or wall, a layout with a mine on just one
/// of the two can never be told from its mirror image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Domino {
    pub cells: [Spot; 2],
    /// The undecided cells across its ends.
    spies: [Spot; 6],
    spy_count: usize,
}

impl Domino {
    /// The domino of an undecided cell and the next one across (1, 0) or down (0, 1), if they make one.
    #[inline(always)]
    pub fn at(field: &Field, first: Spot, (dx, dy): (isize, isize)) -> Option<Self> {
        // The neighbours behind the first cell and beyond the second.
        let (behind, beyond) = if dx == 1 { (0b0010_1001, 0b1001_0100) } else { (0b0000_0111, 0b1110_0000) };
        let second = field.step(first, dx, dy);
        if field.state[second] != State::Undecided || field.clues[first] & behind | field.clues[second] & beyond != 0 {
            return None;
        }
        let mut domino = Self { cells: [first, second], spies: [0; 6], spy_count: 0 };
        for (cell, side) in [(first, behind), (second, beyond)] {
            for spy in field.neighbours(cell, field.around[cell] & side) {
                domino.spies[domino.spy_count] = spy;
                domino.spy_count += 1;
            }
        }
        Some(domino)
    }

    pub fn spies(&self) -> &[Spot] {
        &self.spies[..self.spy_count]
    }
}

pub(crate) const ACROSS_AND_DOWN: [(isize, isize); 2] = [(1, 0), (0, 1)];

/// The dominoes within a group.
pub(crate) fn dominoes(field: &Field, group: &Group) -> impl Iterator<Item = Domino> {
    let from = move |first| ACROSS_AND_DOWN.into_iter().filter_map(move |way| Domino::at(field, first, way));
    group.cells(field).flat_map(from)
}

/// Two by two cells whose diagonals no open cell tells apart. Only the cells off its corners could.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    /// In reading order.
    pub cells: [Spot; 4],
    /// The undecided cells off its corners. With more than two, a 50/50 is too unlikely to matter.
    spies: [Spot; 2],
    spy_count: usize,
}

impl Square {
    /// The square whose top left is an undecided cell, if there is one with three cells on the frontier.
    #[inline(always)]
    fn at(field: &Field, first: Spot) -> Option<Self> {
        const OTHERS: u8 = 0b1101_0000;
        if field.around[first] & OTHERS != OTHERS {
            return None;
        }
        let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| field.step(first, dx, dy));
        let mut square = Self { cells, spies: [0; 2], spy_count: 0 };
        for (cell, outwards) in cells.into_iter().zip([0, 2, 5, 7]) {
            let spy = field.neighbour(cell, outwards);
            match field.state[spy] {
                State::Open | State::Safe => return None,
                State::Wall | State::Mine => {}
                State::Undecided => {
                    *square.spies.get_mut(square.spy_count)? = spy;
                    square.spy_count += 1;
                }
            }
        }
        (cells.iter().filter(|&&cell| field.is_interior(cell)).count() <= 1).then_some(square)
    }

    pub fn spies(&self) -> &[Spot] {
        &self.spies[..self.spy_count]
    }

    /// Roughly the chance that its spies and one given diagonal are mines, and the other diagonal is not.
    #[inline(always)]
    pub fn forced_risk(&self, risk: impl Fn(Spot) -> Lanes) -> Lanes {
        let least =
            self.cells.iter().fold(Lanes::ONE, |least, &cell| least.min(risk(cell)).min(Lanes::ONE - risk(cell)));
        self.spies().iter().fold(least, |forced_risk, &spy| forced_risk * risk(spy))
    }
}

/// Visits the squares on the frontier.
#[inline]
pub(crate) fn each_square(field: &Field, count: &Count, mut visit: impl FnMut(Square)) {
    for spot in count.groups.iter().flat_map(|group| group.cells(field)) {
        if let Some(square) = Square::at(field, spot) {
            visit(square);
        }
        let left = field.step(spot, -1, 0);
        if field.is_interior(left)
            && let Some(square) = Square::at(field, left)
        {
            visit(square);
        }
    }
}

/// A cell that is either safe or half of a 50/50 that nothing can settle, so that opening it now costs nothing.
pub(crate) fn unavoidable(field: &Field, count: &Count) -> Option<Spot> {
    let with_one_mine_at_most = count.groups.iter().filter(|group| group.size > 1 && group.possible < 4);
    let domino = with_one_mine_at_most.flat_map(|group| dominoes(field, group)).find(|it| it.spies().is_empty());
    domino.map(|domino| domino.cells[0]).or_else(|| fifty_fifties(field, count).next().map(|cells| cells[0]))
}

/// The cells of each part that has two layouts, equally likely, which look the same from every other cell.
pub(crate) fn fifty_fifties(field: &Field, count: &Count) -> impl Iterator<Item = Vec<Spot>> {
    let is_even = |part: &&Part| part.ways.len() == 1 && part.layouts == 2.0 && part.cells <= Count::MOST_LISTED_CELLS;
    count.parts.iter().filter(is_even).filter_map(|part| {
        let mut cells = Vec::new();
        let layouts = count.list_part(field, part, &mut cells);
        let seen_from = |spy: Spot, layout: u64| {
            bits(layout).filter(|&mine| field.cell(cells[mine]).touches(field.cell(spy))).count()
        };
        let outside = cells.iter().flat_map(|&cell| field.neighbours(cell, u8::MAX)).filter(|spy| !cells.contains(spy));
        let mut spies = outside.filter(|&spy| matches!(field.state[spy], State::Undecided | State::Safe));
        spies.all(|spy| seen_from(spy, layouts[0]) == seen_from(spy, layouts[1])).then_some(cells.clone())
    })
}

/// Whether nothing outside a part bears on it: it has one mine count, and touches no other undecided cell.
pub(crate) fn is_sealed(field: &Field, count: &Count, index: usize) -> bool {
    let part = &count.parts[index];
    let cells = count.groups[part.groups.clone()].iter().flat_map(|group| group.cells(field));
    let is_inside = |spot| count.group_at(field, spot).is_some_and(|group| count.groups[group].part == index);
    part.ways.len() == 1 && cells.flat_map(|cell| field.undecided_around(cell)).all(is_inside)
}
