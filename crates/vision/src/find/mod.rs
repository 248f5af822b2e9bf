//! Finds the grids of a picture, at any place and pitch. Whether a grid is a Minesweeper is the caller's question.

mod centre;
mod edges;
mod ending;
mod extent;
mod lattice;
mod lines;
mod pitch;
mod seeds;

use std::ops::Range;

use minefinder_pixels::{Image, Rect};

use self::edges::Edges;
use self::lattice::{Block, Lattice};
use self::seeds::Seed;
use crate::grid::{Area, Grid, Side};
use crate::looks::{LookId, Looks};

/// How many seeds are tried, which bounds the work on a picture full of text or tiles.
const MOST_TRIES: usize = 48;
/// The search also ends when the grids that it has tried hold this many cells.
const MOST_CELLS: usize = 50_000;
/// Once a board is found, another is sought only where the picture repeats this well.
const SECOND_BOARD: f32 = 0.55;

/// What lies past one side of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Something other than cells.
    Framed,
    /// The picture's edge, so the board may or may not go on.
    Flush,
    /// The ground of its open cells, which could hold rows of zeros and no one would see.
    Seamless,
    /// Parts of more cells.
    Cut,
}

/// A grid and what its cells look like.
#[derive(Clone)]
pub(crate) struct Found {
    pub grid: Grid,
    pub looks: Looks,
    /// Each cell's look, in reading order.
    pub cells: Vec<LookId>,
    /// For each cell, how many of its neighbours it has no border with.
    pub missing_borders: Vec<u8>,
    /// In the order of [`Side::ALL`].
    pub endings: [Ending; 4],
}

impl Found {
    /// Drops the outermost row or column on `side`, which is then cut. Fails if nothing would be left.
    pub fn trim(&mut self, side: Side) -> Option<()> {
        let (size, grid) = (self.grid.size(), self.grid.trimmed(side)?);
        let kept = |index: &usize| !side.holds(size, size.cell(*index));
        self.cells = (0..size.area()).filter(kept).map(|index| self.cells[index]).collect();
        self.missing_borders = (0..size.area()).filter(kept).map(|index| self.missing_borders[index]).collect();
        (self.grid, self.endings[side as usize]) = (grid, Ending::Cut);
        Some(())
    }
}

/// Offers each grid to `accept`, the most regular first. It answers whether the grid is surely a board, within which
/// no other need be sought.
pub(crate) fn each_grid(image: &Image, mut accept: impl FnMut(Found) -> bool) {
    let edges = Edges::of(image);
    let mut seeds = seeds::find(&edges);
    let (mut least_score, mut tried) = (0.0, Vec::new());
    for _ in 0..MOST_TRIES {
        let Some(best) = (0..seeds.len()).max_by(|&a, &b| seeds[a].score.total_cmp(&seeds[b].score)) else { return };
        let seed = seeds.swap_remove(best);
        if seed.score < least_score || tried.iter().map(|it: &Tried| it.grid.size().area()).sum::<usize>() > MOST_CELLS
        {
            return;
        }

        let same_pitch = |other: &Seed| (0..2).all(|axis| (other.pitch[axis] / seed.pitch[axis] - 1.0).abs() < 0.08);
        let Some(sketch) = grid_from(image, &edges, &seed, &tried) else {
            // Digits midway between the lines suggest half the true pitch.
            seeds.extend(seed.scaled(2.0, 0.62, &edges));
            // Text repeats at one pitch all over a desktop; let other pitches have their turn.
            seeds.iter_mut().filter(|other| same_pitch(other)).for_each(|other| other.score *= 0.93);
            continue;
        };
        let (bounds, mended) = match &sketch {
            Ok(found) => (found.grid.bounds(), None),
            Err((grid, factor)) => (grid.bounds(), seed.scaled(*factor, 1.0, &edges)),
        };
        let grid = sketch.as_ref().ok().map(|found| found.grid.clone());
        let is_board = sketch.is_ok_and(&mut accept);
        tried.extend(grid.map(|grid| Tried { grid, is_board }));
        if is_board {
            least_score = SECOND_BOARD;
        }
        seeds.retain(|other| {
            let tile = Area(other.tile.each_ref().map(|range| (range.start, range.end))).rect();
            if is_board {
                !mostly_overlap(tile, bounds)
            } else {
                !(same_pitch(other) && bounds.contains(tile.center()))
            }
        });
        seeds.extend(mended);
    }
}

/// Whether a third or more of the smaller rectangle lies in the other.
pub(crate) fn mostly_overlap(a: Rect, b: Rect) -> bool {
    let area = |rect: Rect| i64::from(rect.width) * i64::from(rect.height);
    a.intersection(b).is_some_and(|both| 3 * area(both) >= area(a).min(area(b)))
}

/// Fits lines to the seed's tile, grows a board on them, and does both again over that board until it stays put.
///
/// The error is a grid of the wrong pitch, with the factor that would mend it.
fn grid_from(image: &Image, edges: &Edges, seed: &Seed, tried: &[Tried]) -> Option<Result<Found, (Grid, f32)>> {
    const MOST_ROUNDS: usize = 4;
    let mut looks = Looks::default();
    let mut bands = seed.tile.clone();
    let mut lines = [0, 1]
        .map(|axis| lines::even(&edges.profile(axis, bands[1 - axis].clone()), &seed.tile[axis], seed.pitch[axis]));
    for round in 0.. {
        if lines.iter().any(|lines| lines.len() < 3) {
            break;
        }
        let [(columns, across), (rows, down)] = [0, 1].map(|axis| {
            lines::align(image, axis, &mut lines[axis], &bands[1 - axis]);
            let (mut all, first) = lines::follow(&edges.profile(axis, bands[1 - axis].clone()), &lines[axis]);
            let cells = first..first + lines[axis].len() - 1;
            let shift = lines::to_seams(image, axis, &all[first..=cells.end], &lines[1 - axis]);
            all.iter_mut().for_each(|line| *line += shift);
            (all, cells)
        });
        let pitch = lines.each_ref().map(|lines| lines::pitch_of(lines));
        let mut lattice = Lattice::new(image, &mut looks, [columns, rows], pitch);
        let start = Block([across, down]);
        let core = if round == 0 {
            extent::core(
                &mut lattice,
                &Block(start.0.clone().map(|range| range.start.saturating_sub(1)..range.end + 1)),
            )?
        } else {
            Block(start.0.clone().map(inner_part))
        };
        let middle = Area::between(&lattice.lines, core.0.each_ref().map(|range| range.start + 1)).rect();
        if round == 0 && is_worn_out(middle, tried) {
            return None;
        }
        let block = extent::grow(&mut lattice, core);
        lines = lattice.lines_of(&block);
        if let Some(factor) = pitch::correction(&mut lattice, &block) {
            return Grid::new(lines).map(|grid| Err((grid, factor)));
        }
        if round > 0 && block == start || round + 1 == MOST_ROUNDS {
            if centre::is_needed(&mut lattice, &block) {
                let band = |axis: usize| lines[axis][0]..lines[axis][lines[axis].len() - 1];
                let moved = [0, 1].map(|axis| centre::centred(&edges.profile(axis, band(1 - axis)), &lines[axis]));
                if moved.iter().any(Option::is_some) {
                    let lines = [0, 1].map(|axis| moved[axis].clone().unwrap_or_else(|| lines[axis].clone()));
                    let block = Block(lines.each_ref().map(|lines| 0..lines.len() - 1));
                    return found(Lattice::new(image, &mut Looks::default(), lines, pitch), &block).map(Ok);
                }
            }
            return found(lattice, &block).map(Ok);
        }
        bands = lines.each_ref().map(|lines| lines[0]..lines[lines.len() - 1]);
    }
    None
}

/// A grid that has been offered, and whether it was surely a board.
struct Tried {
    grid: Grid,
    is_board: bool,
}

/// Whether another start from `cell` would be a waste. A second start on one grid may get past what stopped the
/// first; once a board is found, other grids are not worth that.
fn is_worn_out(cell: Rect, tried: &[Tried]) -> bool {
    let starts = tried.iter().filter(|it| has_cell(&it.grid, cell)).count();
    let on_it = tried.iter().filter(|it| it.grid.bounds().contains(cell.center()));
    let is_decoy = tried.iter().any(|it| it.is_board) && !on_it.clone().any(|it| it.is_board);
    starts >= 2 || is_decoy && (starts >= 1 || on_it.count() >= 2)
}

/// Whether `rect` is very nearly a cell of `grid`.
fn has_cell(grid: &Grid, rect: Rect) -> bool {
    grid.cell_at(rect.center()).map(|cell| grid.cell_rect(cell)).is_some_and(|cell| {
        [cell.x - rect.x, cell.y - rect.y, cell.right() - rect.right()].iter().all(|off| 10 * off.abs() <= rect.width)
    })
}

fn found(mut lattice: Lattice, block: &Block) -> Option<Found> {
    let halved =
        Side::ALL.into_iter().filter(|&side| ending::under_bar(&lattice, block, side) > 0.27).collect::<Vec<_>>();
    let cells = block.places().map(|place| lattice.look(place)).collect();
    let missing_borders = missing_borders(&mut lattice, block);
    let endings = Side::ALL.map(|side| ending::ending(&mut lattice, block, side));
    let grid = Grid::new(lattice.lines_of(block))?;
    let mut found = Found { grid, looks: std::mem::take(lattice.looks), cells, missing_borders, endings };
    halved.into_iter().try_for_each(|side| found.trim(side))?;
    Some(found)
}

/// A range without its outer cells, which must earn their place again.
fn inner_part(range: Range<usize>) -> Range<usize> {
    let dropped = (range.len().saturating_sub(3) / 2).min(2);
    range.start + dropped..range.end - dropped
}

fn missing_borders(lattice: &mut Lattice, block: &Block) -> Vec<u8> {
    let missing = |place: [usize; 2]| {
        let sides = Side::ALL.into_iter().filter(|side| {
            let (axis, mut after) = (side.axis(), place);
            after[axis] += usize::from(side.is_far());
            after[axis] != block.line(*side) && !lattice.has_border(axis, after)
        });
        sides.count() as u8
    };
    block.places().map(missing).collect()
}

/// `values` at a fractional place; 0 outside them.
fn sample(values: &[f32], at: f32) -> f32 {
    let (index, part) = (at as usize, at - (at as usize) as f32);
    let value = |index: usize| values.get(index).copied().unwrap_or(0.0);
    if at < 0.0 { 0.0 } else { value(index) * (1.0 - part) + value(index + 1) * part }
}
