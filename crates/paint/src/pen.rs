//! Smooth lines, shapes and writing at any size and place, for marks over a picture.

use minefinder_pixels::{Image, Rect};

use crate::script;

/// A place in a picture, in pixels.
pub type Spot = [f32; 2];

/// Draws each path as one line with round ends, `radius` to each side.
pub fn lines<P: AsRef<[Spot]>>(image: &mut Image, paths: &[P], radius: f32, colour: u32) {
    let all = paths.iter().flat_map(|path| path.as_ref());
    let Some(area) = around(all, radius).intersection(image.bounds()) else { return };
    // Gathered first, so that no pixel is inked twice where lines meet.
    let mut cover = vec![0.0_f32; (area.width * area.height) as usize];
    for ends in paths.iter().flat_map(|path| path.as_ref().windows(2)) {
        let ([x0, y0], [run, rise]) = (ends[0], [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]]);
        let scale = 1.0 / (run * run + rise * rise).max(f32::EPSILON);
        for (x, y) in pixels(around(ends, radius).intersection(area).unwrap_or_default()) {
            let (dx, dy) = (x as f32 + 0.5 - x0, y as f32 + 0.5 - y0);
            let along = ((dx * run + dy * rise) * scale).clamp(0.0, 1.0);
            let distance = ((dx - along * run).powi(2) + (dy - along * rise).powi(2)).sqrt();
            let cover = &mut cover[((y - area.y) * area.width + x - area.x) as usize];
            *cover = cover.max(radius - distance + 0.5);
        }
    }
    pixels(area).zip(cover).for_each(|((x, y), cover)| ink(image, x, y, colour, cover.min(1.0)));
}

/// Draws the outline of four corners.
pub fn outline(image: &mut Image, [a, b, c, d]: [Spot; 4], radius: f32, colour: u32) {
    lines(image, &[[a, b, c, d, a]], radius, colour);
}

/// Colours the inside of four corners that run clockwise.
pub fn fill(image: &mut Image, corners: [Spot; 4], colour: u32, opacity: f32) {
    let edges = [0, 1, 2, 3].map(|index| {
        let ([x0, y0], [x1, y1]) = (corners[index], corners[(index + 1) % 4]);
        let length = (x1 - x0).hypot(y1 - y0).max(f32::EPSILON);
        ([x0, y0], [(y0 - y1) / length, (x1 - x0) / length])
    });
    for (x, y) in pixels(around(&corners, 0.0).intersection(image.bounds()).unwrap_or_default()) {
        let depth = |(from, inward): &(Spot, Spot)| {
            (x as f32 + 0.5 - from[0]) * inward[0] + (y as f32 + 0.5 - from[1]) * inward[1]
        };
        ink(image, x, y, colour, opacity * edges.iter().map(|edge| depth(edge) + 0.5).fold(1.0, f32::min));
    }
}

/// A size, weight and colour of writing. It has ASCII's letters, digits and common signs; any other is a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Writing {
    height: f32,
    weight: f32,
    colour: u32,
}

impl Writing {
    /// With capitals `height` pixels tall.
    pub fn new(height: f32, colour: u32) -> Self {
        Self { height, weight: 0.62, colour }
    }

    /// The same with a heavier line.
    pub fn bold(self) -> Self {
        Self { weight: 0.9, ..self }
    }

    /// The width of `text` in pixels.
    pub fn width(self, text: &str) -> f32 {
        let advances: f32 = text.chars().map(|sign| script::glyph(sign).width + self.gap()).sum();
        (advances - self.gap()).max(0.0) * self.height / script::HEIGHT
    }

    /// Writes one line, from the top left of its first capital.
    pub fn write(self, image: &mut Image, text: &str, [mut left, top]: Spot) {
        let unit = self.height / script::HEIGHT;
        for glyph in text.chars().map(script::glyph) {
            let place = |&[x, y]: &Spot| [left + x * unit, top + y * unit];
            let paths: Vec<Vec<Spot>> = glyph.paths.iter().map(|path| path.iter().map(place).collect()).collect();
            lines(image, &paths, (self.weight * unit).max(0.55), self.colour);
            left += (glyph.width + self.gap()) * unit;
        }
    }

    /// Writes one line around its middle.
    pub fn write_centred(self, image: &mut Image, text: &str, [x, y]: Spot) {
        self.write(image, text, [x - self.width(text) / 2.0, y - self.height / 2.0]);
    }

    fn gap(self) -> f32 {
        1.4 + 2.0 * self.weight
    }
}

fn ink(image: &mut Image, x: i32, y: i32, colour: u32, opacity: f32) {
    if opacity >= 1.0 {
        image.set(x, y, colour);
    } else if opacity > 0.0 {
        image.blend(x, y, colour, opacity);
    }
}

/// The pixels that lie within `reach` of the box around some spots.
fn around<'a>(spots: impl IntoIterator<Item = &'a Spot>, reach: f32) -> Rect {
    // Far outside any picture, and still small enough for a rectangle's sums.
    const FAR: f32 = 1e8;
    let grow =
        |[left, top, right, bottom]: [f32; 4], &[x, y]: &Spot| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    let [left, top, right, bottom] = spots.into_iter().fold([FAR, FAR, -FAR, -FAR], grow);
    let [left, top] = [left, top].map(|edge| (edge - reach - 0.5).floor().clamp(-FAR, FAR) as i32);
    let [right, bottom] = [right, bottom].map(|edge| (edge + reach + 0.5).ceil().clamp(-FAR, FAR) as i32);
    Rect::from_edges(left, top, right.max(left), bottom.max(top))
}

fn pixels(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inked(image: &Image) -> f32 {
        image.pixels().iter().map(|&pixel| (pixel & 0xff) as f32 / 255.0).sum()
    }

    #[test]
    fn a_slanted_shape_and_a_line_take_the_ink_of_their_area() {
        let mut image = Image::new(40, 40, 0);
        fill(&mut image, [[20.0, 5.0], [35.0, 20.0], [20.0, 35.0], [5.0, 20.0]], 0xff, 1.0);
        assert!((inked(&image) - 450.0).abs() < 5.0, "{}", inked(&image));
        let mut image = Image::new(40, 40, 0);
        lines(&mut image, &[[[-90.0, 10.3], [20.0, 10.3], [900.0, 10.3]]], 1.5, 0xff);
        assert!((inked(&image) - 120.0).abs() < 1.0, "{}", inked(&image));
    }

    #[test]
    fn every_sign_of_a_sentence_has_a_look_of_its_own() {
        let signs = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain(".,:;!?%/()<>-+=*~'\"[] \u{1}".chars());
        let look = |sign: char| {
            let mut image = Image::new(30, 40, 0);
            Writing::new(20.0, 0xff).write(&mut image, &sign.to_string(), [4.0, 6.0]);
            image.pixels().to_vec()
        };
        assert_eq!(signs.clone().map(look).collect::<std::collections::BTreeSet<_>>().len(), signs.count());
    }
}
