//! The shapes that `analyze --png` and `read --debug` draw over a picture.

use minefinder_pixels::{Image, Rect};

/// A line from one point to another, in a cell that runs from 0 to 1 each way.
pub type Stroke = [(f32, f32); 2];

pub fn mix(from: u32, to: u32, share: f32) -> u32 {
    let mut pixel = Image::new(1, 1, from);
    pixel.blend(0, 0, to, share);
    pixel.pixels()[0]
}

fn points(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y)))
}

pub fn tint(image: &mut Image, rect: Rect, colour: u32, opacity: f32) {
    points(rect).for_each(|(x, y)| image.blend(x, y, colour, opacity));
}

/// A border just inside `rect`.
pub fn frame(image: &mut Image, rect: Rect, width: i32, colour: u32) {
    let width = width.min(rect.width).min(rect.height);
    image.fill(Rect { height: width, ..rect }, colour);
    image.fill(Rect { width, ..rect }, colour);
    image.fill(Rect { y: rect.bottom() - width, height: width, ..rect }, colour);
    image.fill(Rect { x: rect.right() - width, width, ..rect }, colour);
}

/// Smooth lines with round ends, `radius` of a cell to each side.
pub fn stroke(image: &mut Image, cell: Rect, strokes: &[Stroke], radius: f32, colour: u32) {
    let (width, height) = (cell.width as f32, cell.height as f32);
    for (x, y) in points(cell) {
        let at = (((x - cell.x) as f32 + 0.5) / width, ((y - cell.y) as f32 + 0.5) / height);
        let distance = |&[from, to]: &Stroke| {
            let (run, rise, dx, dy) = (to.0 - from.0, to.1 - from.1, at.0 - from.0, at.1 - from.1);
            let along = ((dx * run + dy * rise) / (run * run + rise * rise).max(f32::EPSILON)).clamp(0.0, 1.0);
            (dx - along * run).hypot(dy - along * rise)
        };
        let nearest = strokes.iter().map(distance).fold(f32::MAX, f32::min);
        image.blend(x, y, colour, ((radius - nearest) * width.min(height) + 0.5).clamp(0.0, 1.0));
    }
}
