//! Colours and anti-aliased shapes. The digits are not those that the classifier was trained on.

use minefinder_board::Rng;
use minefinder_paint::text;
use minefinder_pixels::{Image, Point, Rect, channels, rgb};

use super::Dice;

pub type Path = &'static [(f32, f32)];

/// The strokes of 1 to 9, in a box 6 wide and 10 high.
#[rustfmt::skip]
pub const DIGITS: [Path; 9] = [
    &[(1.2, 2.0), (3.6, 0.0), (3.6, 10.0)],
    &[(0.3, 2.0), (1.2, 0.5), (3.0, 0.0), (5.0, 0.6), (5.7, 2.5), (4.9, 4.7), (0.2, 10.0), (6.0, 10.0)],
    &[(0.4, 1.0), (2.8, 0.0), (4.9, 0.6), (5.4, 2.5), (4.4, 4.3), (2.3, 4.8), (4.7, 5.3), (5.8, 7.2), (5.0, 9.3), (2.8, 10.0), (0.2, 9.0)],
    &[(4.6, 10.0), (4.6, 0.0), (-0.2, 7.0), (6.3, 7.0)],
    &[(5.4, 0.0), (1.0, 0.0), (0.6, 4.4), (3.0, 3.9), (5.0, 4.7), (5.8, 6.8), (5.0, 9.2), (2.8, 10.0), (0.2, 9.2)],
    &[(5.0, 0.3), (3.0, 0.1), (1.0, 1.6), (0.1, 5.5), (0.8, 8.9), (3.0, 10.0), (5.1, 9.1), (5.8, 6.9), (5.0, 4.8), (3.0, 4.1), (0.3, 5.7)],
    &[(0.0, 0.0), (6.0, 0.0), (2.2, 10.0)],
    &[(3.0, 4.7), (1.0, 3.8), (0.6, 2.0), (1.4, 0.4), (4.6, 0.4), (5.4, 2.0), (5.0, 3.8), (3.0, 4.7), (0.7, 5.8), (0.2, 7.8), (1.3, 9.7), (4.7, 9.7), (5.8, 7.8), (5.3, 5.8), (3.0, 4.7)],
    &[(1.0, 9.7), (3.0, 9.9), (5.0, 8.4), (5.9, 4.5), (5.2, 1.1), (3.0, 0.0), (0.9, 0.9), (0.2, 3.1), (1.0, 5.2), (3.0, 5.9), (5.7, 4.3)],
];

/// Draws within a box 6 by 10 units, centred in a cell.
pub struct Pen<'a> {
    pub image: &'a mut Image,
    pub cell: Rect,
    /// The box's height as a share of the cell's.
    pub height: f32,
}

impl Pen<'_> {
    /// A line through `path`, `weight` units wide. One point makes a dot.
    pub fn stroke(&mut self, path: Path, weight: f32, colour: u32) {
        let to_segment = |(x, y): (f32, f32), a: (f32, f32), b: (f32, f32)| {
            let (dx, dy) = (b.0 - a.0, b.1 - a.1);
            let along = (((x - a.0) * dx + (y - a.1) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
            ((x - a.0 - along * dx).powi(2) + (y - a.1 - along * dy).powi(2)).sqrt()
        };
        let unit = self.height * self.cell.height as f32 / 10.0;
        let cell = self.cell;
        for (x, y) in points(cell) {
            let place = |at: i32, length: i32, middle: f32| (at as f32 + 0.5 - length as f32 / 2.0) / unit + middle;
            let here = (place(x - cell.x, cell.width, 3.0), place(y - cell.y, cell.height, 5.0));
            let ends = path.iter().zip(path.iter().skip(1).chain(path.last()));
            let distance = ends.map(|(&a, &b)| to_segment(here, a, b)).fold(f32::MAX, f32::min);
            self.image.blend(x, y, colour, ((weight / 2.0 - distance) * unit + 0.5).clamp(0.0, 1.0));
        }
    }
}

pub fn points(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y)))
}

pub fn rounded(image: &mut Image, rect: Rect, radius: f32, colour: u32) {
    for (x, y) in points(rect) {
        let past = |at: i32, start: i32, end: i32| (radius - (at - start).min(end - 1 - at) as f32 - 0.5).max(0.0);
        let distance = past(x, rect.x, rect.right()).hypot(past(y, rect.y, rect.bottom()));
        image.blend(x, y, colour, if distance == 0.0 { 1.0 } else { (radius - distance + 0.5).clamp(0.0, 1.0) });
    }
}

/// A border that is `light` above and on the left, and `dark` below and on the right.
pub fn bevel(image: &mut Image, rect: Rect, width: i32, light: u32, dark: u32) {
    for edge in (0..width).map(|by| rect.inset(by)) {
        image.fill(Rect { height: 1, ..edge }, light);
        image.fill(Rect { width: 1, ..edge }, light);
        image.fill(Rect { y: edge.bottom() - 1, height: 1, ..edge }, dark);
        image.fill(Rect { x: edge.right() - 1, width: 1, ..edge }, dark);
    }
}

/// Lines of random words across `rect`.
pub fn prose(image: &mut Image, rect: Rect, scale: i32, colour: u32, rng: &mut Rng) {
    let step = rng.between(10, 14) * scale;
    for y in (rect.y..rect.bottom() - 7 * scale).step_by(step as usize) {
        let length = rng.between(rect.width / 2, rect.width) / (6 * scale);
        let letter = |_| if rng.chance(0.18) { ' ' } else { char::from(b'A' + rng.below(26) as u8) };
        text::draw(image, &(0..length).map(letter).collect::<String>(), Point::new(rect.x, y), scale, colour);
    }
}

/// `colour` made lighter by `levels`, or darker if that is negative.
pub fn shade(colour: u32, levels: i32) -> u32 {
    let [red, green, blue] = channels(colour).map(|level| (i32::from(level) + levels).clamp(0, 255) as u8);
    rgb(red, green, blue)
}

/// A colour within `tint` levels of a grey.
pub fn tinted(rng: &mut Rng, grey: i32, tint: i32) -> u32 {
    let [red, green, blue] = [(); 3].map(|()| (grey + rng.between(-tint, tint)).clamp(0, 255) as u8);
    rgb(red, green, blue)
}

pub fn is_dark(colour: u32) -> bool {
    let [red, green, blue] = channels(colour).map(u32::from);
    3 * red + 6 * green + blue < 1150
}

/// Black or white, whichever shows on `ground`.
pub fn ink_on(ground: u32) -> u32 {
    if is_dark(ground) { 0xf0_f0_f0 } else { 0x18_18_18 }
}
