//! Connected blank cells, and whether the rules let them be zeros.

use minefinder_board::{Size, Tile};

/// The groups of `cells` that touch one another, corners included, and have the same `kind`.
pub(crate) fn regions(size: Size, cells: &[usize], kind: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut left = vec![false; size.area()];
    cells.iter().for_each(|&cell| left[cell] = true);
    let mut regions = Vec::new();
    for &first in cells {
        if !std::mem::take(&mut left[first]) {
            continue;
        }
        let (mut region, mut next) = (vec![first], 0);
        while let Some(&cell) = region.get(next) {
            region.extend(
                around(size, cell).filter(|&near| kind(near) == kind(first) && std::mem::take(&mut left[near])),
            );
            next += 1;
        }
        regions.push(region);
    }
    regions
}

pub(crate) fn around(size: Size, cell: usize) -> impl Iterator<Item = usize> + Clone {
    size.neighbours(size.cell(cell)).map(move |near| size.index(near))
}

/// What surrounds a region of blank cells.
#[derive(Default)]
pub(crate) struct Shore {
    pub digits: usize,
    /// The digits that would have too few cells left for their mines if the region were open.
    pub starved: usize,
    /// Flags, question marks and mines.
    pub marks: usize,
    pub hidden: usize,
}

impl Shore {
    /// `open` marks the sides past which the board may go on.
    pub fn of(size: Size, tiles: &[Tile], open: [bool; 4], region: &[usize]) -> Self {
        let mut inside = region.to_vec();
        inside.sort_unstable();
        let is_outside = |cell: &usize| inside.binary_search(cell).is_err();
        let mut touched: Vec<usize> =
            region.iter().flat_map(|&cell| around(size, cell)).filter(|&cell| is_outside(&cell)).collect();
        touched.sort_unstable();
        touched.dedup();

        let mut shore = Self::default();
        for cell in touched {
            match tiles[cell] {
                Tile::Open(0) | Tile::Unseen | Tile::WrongFlag => {}
                Tile::Open(number) => {
                    let (x, y) = (cell % size.width(), cell / size.width());
                    let sides = [x == 0, y == 0, x + 1 == size.width(), y + 1 == size.height()];
                    let beyond = 3 * sides.iter().zip(open).filter(|&(&at_side, open)| at_side && open).count();
                    let closed = around(size, cell).filter(|&near| tiles[near].number().is_none());
                    let needed = usize::from(number).saturating_sub(beyond);
                    shore.digits += 1;
                    // One that has too few either way is misread, and says nothing.
                    shore.starved +=
                        usize::from(closed.clone().filter(is_outside).count() < needed && closed.count() >= needed);
                }
                Tile::Hidden => shore.hidden += 1,
                Tile::Flag | Tile::Question | Tile::Mine => shore.marks += 1,
            }
        }
        shore
    }

    /// The log odds that the region is hidden rather than zeros. A long shore excuses a stray flag or a misread digit.
    pub fn odds_of_hidden(&self) -> f32 {
        4.0 * (self.starved + self.marks) as f32 - 0.3 * self.digits as f32
    }
}
