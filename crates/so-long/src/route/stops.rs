//! The places that a block's tour must visit.
//!
//! Two stops may be *tied*: the tour must go straight from one to the other, at no cost. A tie between the head and
//! the entry closes a path into a round. A tie also stands for a stretch of corridor with all its collectibles.

use super::area::Area;
use super::blocks::Block;
use super::walk::Walk;

/// No stop.
pub(super) const NONE: u32 = u32::MAX;

/// Stop 0 is the block's head; the others follow in reading order.
pub(super) struct Stops {
    pub cells: Vec<u32>,
    /// The stop to which each is tied, or [`NONE`].
    pub tied: Vec<u32>,
    /// The stop on each cell of the area, or [`NONE`].
    pub on_cell: Vec<u32>,
}

impl Stops {
    /// Finds the stops, and adds the stretches of corridor that ties stand for to `walk`.
    pub fn new(area: &Area, block: &Block, walk: &mut Walk) -> Stops {
        let head = area.cell_at(block.head);
        let entry = block.entry.map(|entry| area.cell_at(entry));
        let mut needed = vec![false; area.len()];
        for &cell in block.cells.iter().filter(|&&cell| block.needed[cell as usize]) {
            needed[area.cell_at(cell as usize)] = true;
        }
        let mut ties: Vec<(usize, usize)> = entry.map(|entry| (head, entry)).into_iter().collect();
        for corridor in corridors(area, head, entry) {
            for stretch in stretches(&corridor, &needed).into_iter().filter(|stretch| stretch.len() > 1) {
                stretch.windows(2).for_each(|pair| walk.cross(area.on_map(pair[0]), area.on_map(pair[1])));
                stretch[1..stretch.len() - 1].iter().for_each(|&cell| needed[cell] = false);
                ties.push((stretch[0], stretch[stretch.len() - 1]));
            }
        }

        let others = (0..area.len()).filter(|&cell| needed[cell]);
        let cells: Vec<u32> = [head].into_iter().chain(others).map(|cell| cell as u32).collect();
        let mut on_cell = vec![NONE; area.len()];
        for (stop, &cell) in cells.iter().enumerate() {
            on_cell[cell as usize] = stop as u32;
        }
        let mut tied = vec![NONE; cells.len()];
        for (a, b) in ties {
            tied[on_cell[a] as usize] = on_cell[b];
            tied[on_cell[b] as usize] = on_cell[a];
        }
        Stops { cells, tied, on_cell }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }
}

/// Each run of cells that have two neighbours, with the junctions at its ends.
fn corridors(area: &Area, head: usize, entry: Option<usize>) -> impl Iterator<Item = Vec<usize>> {
    let is_inside = move |cell: usize| cell == head || area.is_floor(cell);
    let ways = move |cell: usize| area.around(cell).into_iter().filter(move |&next| is_inside(next));
    let is_junction = move |cell: usize| cell == head || Some(cell) == entry || ways(cell).count() != 2;
    let narrows = (0..area.len()).filter(move |&cell| is_inside(cell) && !is_junction(cell));
    let mouths =
        narrows.flat_map(move |next| ways(next).filter(move |&end| is_junction(end)).map(move |end| [end, next]));
    mouths.filter_map(move |mouth| {
        let mut cells = mouth.to_vec();
        while let [.., before, last] = cells[..] {
            if is_junction(last) {
                // Every corridor is met from both ends; keep one.
                return (mouth < [last, before]).then_some(cells);
            }
            cells.extend(ways(last).find(|&next| next != before));
        }
        None
    })
}

/// The stretches of a corridor that some shortest route walks from end to end.
///
/// A route either walks through the corridor or comes in from both ends and leaves out one gap between needed
/// cells, and then it may as well be the widest.
fn stretches<'a>(corridor: &'a [usize], needed: &[bool]) -> Vec<&'a [usize]> {
    let end = corridor.len() - 1;
    let places: Vec<usize> = (1..end).filter(|&at| needed[corridor[at]]).collect();
    let Some(widest) = places.windows(2).max_by_key(|pair| pair[1] - pair[0]) else {
        return Vec::new();
    };
    let (first, last) = (places[0], places[places.len() - 1]);
    if widest[1] - widest[0] <= first.max(end - last) {
        vec![&corridor[first..=last]]
    } else {
        vec![&corridor[first..=widest[0]], &corridor[widest[1]..=last]]
    }
}
