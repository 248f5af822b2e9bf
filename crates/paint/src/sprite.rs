//! The palette, and the two things that everything is drawn with: bevels and sprites.

use minefinder_pixels::{Image, Point, Rect};

/// The grey of a window and its cells.
pub const BACKGROUND: u32 = 0xc0c0c0;
pub(crate) const LIGHT: u32 = 0xffffff;
pub(crate) const SHADOW: u32 = 0x808080;
pub(crate) const BLACK: u32 = 0x000000;
pub(crate) const RED: u32 = 0xff0000;
const YELLOW: u32 = 0xffe020;

/// Rows of characters: `#` is the ink, `k` black, `w` white, `r` red, `y` yellow, and anything else is clear.
pub(crate) type Sprite = &'static [&'static str];

/// Draws `sprite` in the middle of `rect`, each of its dots `scale` pixels wide.
pub(crate) fn stamp(image: &mut Image, sprite: Sprite, rect: Rect, scale: i32, ink: u32) {
    let spare = |room: i32, dots: usize| (room / scale - dots as i32 + 1) / 2 * scale;
    let corner = Point::new(rect.x + spare(rect.width, sprite[0].len()), rect.y + spare(rect.height, sprite.len()));
    for (y, row) in (0..).zip(sprite) {
        for (x, dot) in (0..).zip(row.bytes()) {
            let colour = match dot {
                b'#' => ink,
                b'k' => BLACK,
                b'w' => LIGHT,
                b'r' => RED,
                b'y' => YELLOW,
                _ => continue,
            };
            image.fill(Rect::new(corner.x + x * scale, corner.y + y * scale, scale, scale), colour);
        }
    }
}

/// Draws a rim `depth` pixels deep just inside `rect`, lit from the top left so that it looks raised.
pub(crate) fn raise(image: &mut Image, rect: Rect, depth: i32) {
    rim(image, rect, depth, LIGHT, SHADOW);
}

/// Draws a rim `depth` pixels deep just outside `rect`, so that it looks sunken.
pub(crate) fn sink(image: &mut Image, rect: Rect, depth: i32) {
    rim(image, rect.inset(-depth), depth, SHADOW, LIGHT);
}

fn rim(image: &mut Image, rect: Rect, depth: i32, top_left: u32, bottom_right: u32) {
    for ring in (0..depth).map(|step| rect.inset(step)) {
        image.fill(Rect::new(ring.x, ring.y, ring.width - 1, 1), top_left);
        image.fill(Rect::new(ring.x, ring.y, 1, ring.height - 1), top_left);
        image.fill(Rect::new(ring.x + 1, ring.bottom() - 1, ring.width - 1, 1), bottom_right);
        image.fill(Rect::new(ring.right() - 1, ring.y + 1, 1, ring.height - 1), bottom_right);
    }
}
