//! A first look at a picture.

use minefinder_board::{Cell, Sides, Size, Tile};
use minefinder_pixels::{Homography, Image, Rect};

use crate::frame::{Frame, moved};
use crate::grid::window_grid;
use crate::locate::{Lattice, lattices};
use crate::pyramid::Pyramid;
use crate::sight::{Sight, Standing, Window};
use crate::stunted::stunted_sides;
use crate::{Grid, ReadError, Reading, Side};

/// Levels of the pyramid with up to this many pixels are always searched. Larger ones, which hold only boards with
/// tiny cells, are searched if the others have none.
const QUICK_LEVEL: usize = 700_000;
const LARGEST_LEVEL: usize = 3_300_000;
/// Bounds the work on a picture full of grids.
const MOST_LATTICES: usize = 12;

/// Reads the board in a picture; of several, the largest.
pub fn read(image: &Image) -> Result<Reading, ReadError> {
    read_all(image).into_iter().next().ok_or(ReadError::NoBoard)
}

/// Reads every board in a picture, the largest on screen first. Boards that are full of doubts come last.
pub fn read_all(image: &Image) -> Vec<Reading> {
    let sights = sights(image, Source::Posted).into_iter().filter(|sight| sight.standing > Standing::Squares);
    sights.map(|sight| sight.reading).collect()
}

/// Reads the board of `reading` again, with the `fixed` cells as given. Where one corrects a misreading, the cells that
/// look like it follow. Cells that are off the board are ignored.
pub fn reread(image: &Image, reading: &Reading, fixed: &[(Cell, Tile)]) -> Reading {
    let (pyramid, cut) = (Pyramid::new(image), reading.position.cut_sides());
    let seen = moved(reading.grid.cells(), Side::ALL.map(|side| -i32::from(cut.contains(side))));
    let sight = Window::around(&pyramid, &reading.grid, seen).and_then(|(window, seen)| {
        let frame = Frame { seen, cut, unframed: reading.unframed() };
        carefully(&pyramid, window, |window| Sight::new(window, frame, fixed))
    });
    sight.map_or_else(|| reading.clone(), |sight| sight.with_counter(&pyramid).reading)
}

/// Reads the board that has these corners, clockwise from its top left, where [`read`] finds it wrongly or not at all.
/// They may be out by a third of a cell. Without a `size`, it counts the cells itself.
pub fn read_within(image: &Image, corners: [[f32; 2]; 4], size: Option<Size>) -> Result<Reading, ReadError> {
    let (pyramid, outline) = (Pyramid::new(image), Homography::onto(corners).ok_or(ReadError::NoBoard)?);
    let divided = |size: Size| {
        let to_square = Homography::upright([size.width(), size.height()].map(|cells| 1.0 / cells as f32), [0.0; 2]);
        window_grid(&to_square.then(&outline), size)
    };
    let found = lattice_within(&pyramid, &outline).filter(|grid| size.is_none_or(|size| size == grid.size()));
    let sight = found.or(size.map(divided)).and_then(|grid| {
        let (window, seen) = Window::around(&pyramid, &grid, grid.cells())?;
        let likeliest = window.beliefs.frame(seen, window.rooms(&pyramid, seen), 0.0);
        let whole = Frame { seen, cut: Sides::NONE, unframed: Sides::NONE };
        let frame = likeliest.filter(|frame| frame.seen == seen).unwrap_or(whole);
        carefully(&pyramid, window, |window| Sight::new(window, frame, &[]))
    });
    let reading = sight.ok_or(ReadError::NoBoard)?.with_counter(&pyramid).reading;
    if reading.position.tiles().iter().all(|&tile| tile == Tile::Unseen) {
        Err(ReadError::NoBoard)
    } else {
        Ok(reading)
    }
}

/// The cells of the best lattice in the figure that `outline` makes of the unit square.
fn lattice_within(pyramid: &Pyramid, outline: &Homography) -> Option<Grid> {
    const MARGIN: f32 = 40.0;
    let length = |from: [f32; 2], to: [f32; 2]| {
        let (from, to) = (outline.map(from), outline.map(to));
        (to[0] - from[0]).hypot(to[1] - from[1])
    };
    let sides = [length([0.0, 0.5], [1.0, 0.5]), length([0.5, 0.0], [0.5, 1.0])];
    let level = (sides[0].max(sides[1]) / 600.0).log2() as usize;
    let shrink = 0.5f32.powi(level.min(32) as i32);
    let sides = sides.map(|side| (side * shrink).clamp(1.0, 1200.0));
    let to_picture = Homography::upright(sides.map(f32::recip), sides.map(|side| -MARGIN / side)).then(outline);
    let [width, height] = sides.map(|side| (side + 2.0 * MARGIN) as usize);
    let flat =
        to_picture.then(&Homography::upright([shrink; 2], [0.0; 2])).resample(pyramid.level(level), width, height);
    let flat = Pyramid::new(&flat);
    let best = (0..6).flat_map(|level| lattices(&flat, level, true)).max_by(|a, b| a.support.total_cmp(&b.support))?;
    let to_flat = best.grid.homography()?;
    let [[left, top], [right, bottom]] =
        [[MARGIN; 2], sides.map(|side| side + MARGIN)].map(|corner| to_flat.inverse().map(corner).map(f32::round));
    let size = Size::new((right - left) as usize, (bottom - top) as usize).ok()?;
    Some(window_grid(&Homography::upright([1.0; 2], [left, top]).then(&to_flat).then(&to_picture), size))
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// It may be a crop or a photograph.
    Posted,
    /// A whole window, captured from the screen.
    Live,
}

/// Every grid that may be a board. Mere squares come last, and otherwise the larger comes first.
pub(crate) fn sights(image: &Image, source: Source) -> Vec<Sight> {
    let pyramid = Pyramid::new(image);
    let area = |level: usize| (image.width() >> level) * (image.height() >> level);
    let levels = (0..16).take_while(|&level| image.width().min(image.height()) >> level >= 16);
    // At full size only cells of under 12 pixels are left to find.
    let (quick, slow): (Vec<usize>, _) = levels
        .filter(|&level| area(level) <= LARGEST_LEVEL)
        .partition(|&level| level > 0 && area(level) <= QUICK_LEVEL);
    let mut sights: Vec<Sight> = Vec::new();
    for levels in [quick]
        .into_iter()
        .chain(slow.into_iter().rev().filter(|&level| level > 0 || area(0) <= 2 * QUICK_LEVEL).map(|level| vec![level]))
    {
        let mut found: Vec<Lattice> =
            levels.into_iter().flat_map(|level| lattices(&pyramid, level, source == Source::Posted)).collect();
        found.sort_by(|a, b| b.support.total_cmp(&a.support));
        for Lattice { grid, support } in found.into_iter().take(MOST_LATTICES) {
            let is_taken = |sight: &Sight| mostly_overlap(sight.reading.grid.bounds(), grid.bounds());
            // A lattice of fewer cells in the same place is the same one, or a chequer's.
            if sights
                .iter()
                .any(|sight| is_taken(sight) && sight.standing > Standing::Squares && sight.worth > 2.0 * support)
            {
                continue;
            }
            sights.extend(look(&pyramid, &grid, source).filter(|sight| sight.standing > Standing::None));
        }
        if sights.iter().any(|sight| sight.standing > Standing::Squares) {
            break;
        }
    }

    sights.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let mut kept: Vec<Sight> = Vec::new();
    for sight in sights {
        if !kept.iter().any(|other| mostly_overlap(other.reading.grid.bounds(), sight.reading.grid.bounds())) {
            kept.push(sight.with_counter(&pyramid));
        }
    }
    kept.sort_by_key(|Sight { standing, reading: Reading { grid, doubts, .. }, .. }| {
        (*standing == Standing::Squares, 7 * doubts.len() > grid.size().area(), -area_of(grid.bounds()))
    });
    kept
}

fn look(pyramid: &Pyramid, lattice: &Grid, source: Source) -> Option<Sight> {
    let framed = |window: Window| {
        let (extent, cropping) = (window.beliefs.extent()?, if source == Source::Live { 4.0 } else { 0.0 });
        let frame = window.beliefs.frame(extent, window.rooms(pyramid, extent), cropping)?;
        Sight::new(window, frame, &[])
    };
    let window = Window::of_lattice(pyramid, lattice)?;
    if source == Source::Posted {
        return carefully(pyramid, window, framed);
    }
    let sight = framed(window)?;
    let is_new = sight.reading.is_blank();
    match is_new.then(|| stunted_sides(pyramid.level(0), &sight.reading.grid)).filter(|cut| !cut.is_empty()) {
        Some(cut) => Sight::new(sight.window, Frame { cut, ..sight.frame }, &[]),
        None => Some(sight),
    }
}

/// The `sight` of a window, which gets a second look if anything in it is amiss.
fn carefully(pyramid: &Pyramid, window: Window, sight: impl Fn(Window) -> Option<Sight>) -> Option<Sight> {
    let mut first = sight(window)?;
    if first.standing < Standing::Played || first.reading.warnings.is_empty() {
        return Some(first);
    }
    first.window.look_again(pyramid);
    sight(first.window)
}

fn area_of(rect: Rect) -> i64 {
    i64::from(rect.width) * i64::from(rect.height)
}

fn mostly_overlap(a: Rect, b: Rect) -> bool {
    a.intersection(b).is_some_and(|shared| 2 * area_of(shared) > area_of(a).min(area_of(b)))
}
