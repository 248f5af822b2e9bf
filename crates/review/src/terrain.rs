//! A board's openings and islands.

use minefinder_board::{Cell, Layout, Position};

pub(crate) struct Terrain {
    /// The connected groups of zeros.
    pub openings: Vec<Vec<Cell>>,
    /// The connected groups of lone cells: safe numbers with no zero beside them.
    pub islands: Vec<Vec<Cell>>,
}

impl Terrain {
    pub fn of(layout: &Layout) -> Self {
        let is_zero = |cell| !layout.is_mine(cell) && layout.number(cell) == 0;
        let is_lone = |cell| !layout.is_mine(cell) && !is_zero(cell) && !layout.size().neighbours(cell).any(is_zero);
        Self { openings: groups(layout, is_zero), islands: groups(layout, is_lone) }
    }

    pub fn lone_cells(&self) -> impl Iterator<Item = Cell> {
        self.islands.iter().flatten().copied()
    }

    /// The 3BV that is open in `position`.
    pub fn solved(&self, position: &Position) -> usize {
        let is_open = |cell: &Cell| position[*cell].number().is_some();
        self.openings.iter().filter(|zeros| zeros.iter().all(is_open)).count()
            + self.lone_cells().filter(is_open).count()
    }
}

fn groups(layout: &Layout, belongs: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let size = layout.size();
    let mut waiting: Vec<bool> = size.cells().map(belongs).collect();
    let mut take = |cell: &Cell| std::mem::take(&mut waiting[size.index(*cell)]);
    let mut groups = Vec::new();
    for first in size.cells() {
        if take(&first) {
            let (mut group, mut next) = (vec![first], 0);
            while let Some(&cell) = group.get(next) {
                group.extend(size.neighbours(cell).filter(&mut take));
                next += 1;
            }
            groups.push(group);
        }
    }
    groups
}
