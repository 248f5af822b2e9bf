//! A first look at a picture: every grid is named, and those that are boards are kept.

use minefinder_board::{Cell, Level, Position, Tile};
use minefinder_pixels::Image;
use minefinder_solver::{SolveError, Solver, Strength};

use crate::find::{self, Ending, Found, mostly_overlap};
use crate::name::plausible::Evidence;
use crate::name::{Named, name};
use crate::reading::status_of;
use crate::total::{self, Total};
use crate::{Doubt, ReadError, Reading, Side, Warning};

/// Reads the board in a picture; of several, the largest.
pub fn read(image: &Image) -> Result<Reading, ReadError> {
    read_all(image).into_iter().next().ok_or(ReadError::NoBoard)
}

/// Reads every board in a picture, the largest on screen first.
pub fn read_all(image: &Image) -> Vec<Reading> {
    let sights = sights(image, true).into_iter().filter(|sight| sight.evidence > Evidence::Squares);
    sights.map(|sight| sight.reading).collect()
}

/// Reads the board of `reading` again, with the `fixed` cells as given. Cells that are off the board are ignored.
pub fn reread(_image: &Image, reading: &Reading, fixed: &[(Cell, Tile)]) -> Reading {
    let mut reading = reading.clone();
    for &(cell, tile) in fixed.iter().filter(|(cell, _)| reading.grid.size().contains(*cell)) {
        reading.position.set(cell, tile);
        reading.doubtful.retain(|&doubted| doubted != cell);
        reading.doubts.retain(|doubt| doubt.cell != cell);
    }
    reading.status = status_of(&reading.position);
    reading
}

/// A board, with what the tracker needs to go on from it.
pub(crate) struct Sight {
    pub reading: Reading,
    pub found: Found,
    pub evidence: Evidence,
    pub illustrated: bool,
}

/// Every grid that may be a board. Mere squares come last, and otherwise the larger comes first.
pub(crate) fn sights(image: &Image, may_be_cropped: bool) -> Vec<Sight> {
    let mut boards: Vec<(Found, Named, Evidence)> = Vec::new();
    find::each_grid(image, |found| {
        let Some((found, named, evidence)) = name(image, found, may_be_cropped) else { return false };
        let is_flawless =
            named.doubtful.is_empty() && !named.tiles.contains(&Tile::Unseen) && !named.cut.contains(&true);
        let is_usual = Level::usual_for(found.grid.size()).is_some() && named.clashes.is_empty() && worth(&named) > 100;
        let is_sure = evidence > Evidence::Squares && is_flawless || is_usual || worth(&named) > 800;
        boards.push((found, named, evidence));
        is_sure
    });
    boards.sort_by_key(|(_, named, evidence)| (*evidence != Evidence::Numbers || worth(named) < 100, -worth(named)));

    let mut sights: Vec<Sight> = Vec::new();
    for (found, named, evidence) in boards {
        if !sights.iter().any(|sight| mostly_overlap(sight.found.grid.bounds(), found.grid.bounds())) {
            sights.extend(finish(image, found, &named, evidence));
        }
    }
    sights.sort_by_key(|sight| {
        let bounds = sight.found.grid.bounds();
        (sight.evidence == Evidence::Squares, -i64::from(bounds.width) * i64::from(bounds.height))
    });
    sights
}

/// How much a naming explains, to choose between two grids in one place.
fn worth(named: &Named) -> i64 {
    let of_tile = |tile: &Tile| match tile {
        Tile::Open(1..) => 16,
        Tile::Unseen => 0,
        _ => 1,
    };
    named.tiles.iter().map(of_tile).sum::<i64>() - 16 * named.doubtful.len() as i64 - 48 * named.clashes.len() as i64
}

/// Pads the cut sides, reads the counter and words the warnings.
fn finish(image: &Image, found: Found, named: &Named, mut evidence: Evidence) -> Option<Sight> {
    let (seen, grid) = (found.grid.size(), found.grid.padded(named.cut)?);
    let place = |index: usize| {
        let cell = seen.cell(index);
        Cell::new(cell.x + u16::from(named.cut[0]), cell.y + u16::from(named.cut[1]))
    };
    let mut position = Position::from_tiles(grid.size(), None, vec![Tile::Unseen; grid.size().area()]).ok()?;
    named.tiles.iter().enumerate().for_each(|(index, &tile)| position.set(place(index), tile));
    let mut doubtful: Vec<Cell> = named.doubtful.iter().map(|&index| place(index)).collect();

    let sides = |test: &dyn Fn(usize) -> bool| Side::ALL.into_iter().filter(|&side| test(side as usize)).collect();
    let covered = named.tiles.iter().filter(|&&tile| tile == Tile::Unseen).count();
    let mut warnings = Vec::new();
    if named.cut.contains(&true) {
        warnings.push(Warning::Cut(sides(&|side| named.cut[side])));
    }
    if covered > 0 {
        warnings.push(Warning::Covered(covered));
    }
    if let Err(SolveError::Conflict { cell }) = Solver::new(Strength::Fast).check(&position) {
        warnings.push(Warning::Impossible);
        if let Err(at) = doubtful.binary_search(&cell) {
            doubtful.insert(at, cell);
        }
    }
    let mut counter = None;
    // Flags under a dialog cannot be counted, so the total is read only from a whole board.
    if covered == 0 && !named.cut.contains(&true) {
        match total::read(
            image,
            grid.bounds(),
            &position,
            doubtful.iter().any(|&cell| position[cell].number().is_none()),
        ) {
            Total::Read { mines, rect, marked } => {
                position.set_mines(Some(mines));
                counter = Some(rect);
                evidence = if marked { evidence.max(Evidence::NewGame) } else { evidence };
            }
            Total::Unclear => warnings.push(Warning::UnclearCounter),
            Total::NoCounter => {}
        }
        let unframed: Vec<Side> = sides(&|side| match found.endings[side] {
            Ending::Flush => {
                counter.is_none()
                    || seen.width().min(seen.height()) < 8
                    || side % 2 == 0 && found.endings[2 - side] != Ending::Flush
            }
            ending => ending == Ending::Seamless,
        });
        if !unframed.is_empty() && Level::usual_for(seen).is_none() {
            warnings.push(Warning::Unframed(unframed));
        }
    }
    if !doubtful.is_empty() {
        warnings.push(Warning::Doubtful(doubtful.clone()));
    }
    let doubts = doubtful.iter().map(|&cell| Doubt { cell, chance: 0.5, rivals: vec![Tile::Unseen] }).collect();
    let reading = Reading { status: status_of(&position), position, grid, counter, doubtful, doubts, warnings };
    Some(Sight { reading, found, evidence, illustrated: named.illustrated })
}
