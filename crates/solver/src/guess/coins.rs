//! Guesses that no later clue can avoid, and those that may become so.

use crate::count::{Count, Part};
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
    #[inline]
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

/// Lists the dominoes on the frontier, each with its group.
pub(crate) fn list_dominoes(field: &Field, count: &Count, dominoes: &mut Vec<(usize, Domino)>) {
    dominoes.clear();
    for (index, group) in count.groups.iter().enumerate().filter(|(_, group)| group.size > 1) {
        for first in group.cells(field) {
            dominoes.extend(ACROSS_AND_DOWN.iter().filter_map(|&way| Some((index, Domino::at(field, first, way)?))));
        }
    }
}

/// A cell that is either safe or half of a toss that nothing can settle, so that opening it now costs nothing.
pub(crate) fn unavoidable(field: &Field, count: &Count, dominoes: &[(usize, Domino)]) -> Option<Spot> {
    let at_most_one_mine = |group: usize| count.groups[group].possible < 4;
    let domino = dominoes.iter().find(|(group, domino)| domino.spies().is_empty() && at_most_one_mine(*group));
    domino.map(|(_, domino)| domino.cells[0]).or_else(|| fifty_fifties(field, count).next().map(|cells| cells[0]))
}

/// The cells of each part that has two layouts, equally likely, which look the same from every other cell.
pub(crate) fn fifty_fifties(field: &Field, count: &Count) -> impl Iterator<Item = Vec<Spot>> {
    let is_toss = |part: &&Part| part.ways.len() == 1 && part.layouts == 2.0 && part.cells <= Count::MOST_LISTED_CELLS;
    count.parts.iter().filter(is_toss).filter_map(|part| {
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
