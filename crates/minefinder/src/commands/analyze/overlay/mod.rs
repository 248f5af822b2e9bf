//! The answer as a picture: marks over the user's screenshot or over a drawn board, and the reason and a key below.

mod caption;
mod patch;

use minefinder_analysis::{Analysis, Subject};
use minefinder_board::{Position, Size};
use minefinder_paint::Tiles;
use minefinder_paint::pen::{self, Spot, Writing};
use minefinder_pixels::{Image, Point};

use super::marks::Marks;
use super::page::Page;
use caption::Caption;
use patch::{GREY, Patch, WHITE};

/// Each pixel of a screenshot keeps its place; the caption makes the picture taller, and a narrow one wider.
pub fn draw(subject: &Subject, analysis: &Analysis, marks: &Marks, page: &Page) -> Image {
    match subject.photo() {
        Some((photo, reading)) => {
            let [left, top] = analysis.shift.map(f32::from);
            mark_up(photo, &|[x, y]| reading.grid.point([x - left, y - top]), analysis, marks, page)
        }
        None => {
            let (board, pitch) = drawn_board(&analysis.position);
            mark_up(&board, &|place| place.map(|at| (at + 1.0) * pitch), analysis, marks, page)
        }
    }
}

/// `point` turns a place on the board into one in `picture`.
fn mark_up(picture: &Image, point: &dyn Fn(Spot) -> Spot, analysis: &Analysis, marks: &Marks, page: &Page) -> Image {
    let size = analysis.position.size();
    let caption = Caption::new(picture.width(), analysis, marks, page);
    let mut image = Image::new(caption.width(), picture.height() + caption.height(), WHITE);
    image.paste(picture, 0, 0);
    axes(&mut image, picture, point, size);
    let patches = || size.cells().map(|cell| (Patch::new(point, [cell.x, cell.y].map(f32::from)), marks.get(cell)));
    patches().for_each(|(patch, look)| patch.draw_face(&mut image, look));
    // These reach past their cell, so they go on top.
    patches().for_each(|(patch, look)| patch.draw_ring(&mut image, look));
    caption.draw(&mut image, picture.height());
    image
}

/// The board with a margin of one cell, and the side of a cell.
fn drawn_board(position: &Position) -> (Image, f32) {
    let size = position.size();
    let tiles = Tiles::new(match size.width().max(size.height()) {
        ..=9 => 3,
        10..=60 => 2,
        _ => 1,
    });
    let pitch = tiles.pitch();
    let length = |cells: usize| pitch as usize * (2 * cells + 3) / 2;
    let mut image = Image::new(length(size.width()), length(size.height()), WHITE);
    tiles.draw_board(&mut image, Point::new(pitch, pitch), position);
    (image, pitch as f32)
}

/// Numbers the columns and rows, each on a side of the board where `picture` has room.
fn axes(image: &mut Image, picture: &Image, point: &dyn Fn(Spot) -> Spot, size: Size) {
    const DEPTH: f32 = 0.62;
    let lengths = [size.width(), size.height()];
    for axis in 0..2 {
        let patch = |number: usize, across: f32| {
            let place = if axis == 0 { [number as f32, across - 0.5] } else { [across - 0.5, number as f32] };
            Patch::new(point, place)
        };
        let label = |patch: &Patch| patch.corners(if axis == 0 { [0.0, 0.5 - DEPTH / 2.0] } else { [0.08, 0.15] });
        let is_inside = |[x, y]: Spot| picture.get(x as i32, y as i32).is_some();
        let has_room = |&across: &f32| label(&patch(lengths[axis] / 2, across)).into_iter().all(is_inside);
        let gap = if axis == 0 { DEPTH / 2.0 + 0.05 } else { 0.47 };
        let Some(across) = [-gap, lengths[1 - axis] as f32 + gap].into_iter().find(has_room) else { continue };
        let step = if lengths[axis] > 100 { 2 } else { 1 };
        for (number, patch) in (0..lengths[axis]).step_by(step).map(|number| (number, patch(number, across))) {
            if label(&patch).into_iter().all(is_inside) {
                pen::fill(image, label(&patch), WHITE, 0.85);
                Writing::new(0.36 * patch.side(), GREY).write_centred(image, &number.to_string(), patch.at([0.5, 0.5]));
            }
        }
    }
}
