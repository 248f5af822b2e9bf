//! Notices a scrolling box that cuts a new board late in its last row or column. The cells of a new board are all of
//! one size, which a window's own pixels show more finely than the networks see.

use minefinder_board::{Cell, Side, Sides};
use minefinder_pixels::{Image, channels};

use crate::Grid;

/// A step of this many levels from one pixel to the next ends a cell's face.
const EDGE: u8 = 6;

/// The sides on which most cells end sooner than those further in. Only the right and the bottom are tried, since few
/// boards are scrolled away from the others, where frames lay their shadows.
pub(crate) fn stunted_sides(image: &Image, grid: &Grid) -> Sides {
    let (size, margin) = (grid.size(), (0.12 * grid.pitch()).max(2.0) as i32);
    let [right, bottom] = [size.width(), size.height()].map(|cells| cells as u16 - 1);
    let is_stunted = |cell: Cell, step @ [dx, dy]: [u16; 2]| {
        let reach = |back: u16| {
            let inner = Cell::new(cell.x.checked_sub(back * dx)?, cell.y.checked_sub(back * dy)?);
            Some(face_reach(image, grid, inner, step.map(i32::from)))
        };
        [1, 2].into_iter().all(|back| reach(0).zip(reach(back)).is_some_and(|(own, other)| own + margin < other))
    };
    let mostly =
        |last: u16, test: &dyn Fn(u16) -> bool| 4 * (0..=last).filter(|&at| test(at)).count() > 3 * usize::from(last);
    Sides::matching(|side| match side {
        Side::Right => mostly(bottom, &|y| is_stunted(Cell::new(right, y), [1, 0])),
        Side::Bottom => mostly(right, &|x| is_stunted(Cell::new(x, bottom), [0, 1])),
        Side::Left | Side::Top => false,
    })
}

/// The pixels from a cell's middle to the first edge in one direction, or to the cell's side.
fn face_reach(image: &Image, grid: &Grid, cell: Cell, [dx, dy]: [i32; 2]) -> i32 {
    let rect = grid.cell_rect(cell);
    let (middle, half) = (rect.center(), (rect.width * dx + rect.height * dy) / 2);
    let colour = |steps: i32| image.get(middle.x + steps * dx, middle.y + steps * dy).map(channels);
    let is_smooth = |&steps: &i32| {
        colour(steps).zip(colour(steps + 1)).is_some_and(|(a, b)| (0..3).all(|i| a[i].abs_diff(b[i]) < EDGE))
    };
    (0..half).take_while(is_smooth).count() as i32
}
