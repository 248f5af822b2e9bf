//! Turns part of a picture into a network's input, in a way that hides its size and most of its colour.

use std::ops::Range;

use minefinder_pixels::{Image, Rect};

use crate::network::Tensor;

/// The side of the cell network's input.
pub const CELL_SIDE: usize = 28;
/// The height of the line network's input.
pub const LINE_HEIGHT: usize = 16;
/// The numbers for each pixel: its difference from the ground in red, green and blue, the largest of those, and how
/// red it is.
pub const DEPTH: usize = 5;

type Colour = [f32; 3];

/// A stretch of one axis of a picture, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Where it starts.
    pub start: f32,
    /// Its length.
    pub length: f32,
}

impl Span {
    /// The pixels, of `limit` in all, that the `index`th of `count` samples covers, with their weights. Samples are
    /// at least a pixel wide, so this averages when shrinking and interpolates when enlarging. Edges repeat outwards.
    fn weights(self, index: usize, count: usize, limit: usize) -> impl Iterator<Item = (usize, f32)> {
        let step = self.length / count as f32;
        let width = step.clamp(1.0, limit as f32);
        let start = (self.start + (index as f32 + 0.5) * step - width / 2.0).clamp(0.0, limit as f32 - width);
        let end = start + width;
        (start as usize..(end as usize + 1).min(limit))
            .map(move |pixel| (pixel, (end.min(pixel as f32 + 1.0) - start.max(pixel as f32)) / width))
    }
}

/// Part of a picture at a new size.
struct Patch {
    width: usize,
    height: usize,
    colours: Vec<Colour>,
}

impl Patch {
    fn sample(image: &Image, across: Span, down: Span, width: usize, height: usize) -> Self {
        let taps: Vec<(usize, usize, f32)> = (0..width)
            .flat_map(|x| across.weights(x, width, image.width()).map(move |(pixel, weight)| (x, pixel, weight)))
            .collect();
        let (left, right) = (taps[0].1, taps[taps.len() - 1].1 + 1);
        let mut planes = [(); 3].map(|()| vec![0.0; right - left]);
        let mut colours = vec![[0.0; 3]; width * height];
        for (y, row) in colours.chunks_exact_mut(width).enumerate() {
            planes.iter_mut().for_each(|plane| plane.fill(0.0));
            for (source, weight) in down.weights(y, height, image.height()) {
                for (plane, shift) in planes.iter_mut().zip([16, 8, 0]) {
                    for (sum, pixel) in plane.iter_mut().zip(&image.row(source)[left..right]) {
                        *sum += (pixel >> shift & 0xff) as f32 * weight;
                    }
                }
            }
            for &(x, pixel, weight) in &taps {
                row[x].iter_mut().zip(&planes).for_each(|(sum, plane)| *sum += plane[pixel - left] * weight);
            }
        }
        Self { width, height, colours }
    }

    fn region(&self, across: Range<usize>, down: Range<usize>) -> impl Iterator<Item = (usize, usize, Colour)> {
        down.flat_map(move |y| across.clone().map(move |x| (x, y, self.colours[y * self.width + x])))
    }

    /// The median of each channel.
    fn ground(&self, across: Range<usize>, down: Range<usize>) -> Colour {
        let (mut counts, half) = ([[0; 256]; 3], across.len() * down.len() / 2);
        self.region(across, down).for_each(|(_, _, colour)| {
            counts.iter_mut().zip(colour).for_each(|(counts, level)| counts[usize::from((level + 0.5) as u8)] += 1);
        });
        counts.map(|counts| {
            let mut seen = 0;
            let median = counts.iter().position(|count| {
                seen += count;
                seen > half
            });
            median.unwrap_or(0) as f32
        })
    }

    fn contrast(&self, ground: Colour, across: Range<usize>, down: Range<usize>) -> f32 {
        self.region(across, down).map(|(_, _, colour)| distance(colour, ground)).fold(0.0, f32::max)
    }

    fn encode(&self, ground: Colour, contrast: f32) -> Tensor {
        // The constant keeps faint texture faint; the clamp keeps a bright border from drowning a faint glyph.
        let gain = 1.5 / (contrast + 24.0);
        let mut values = vec![0.0; self.colours.len() * DEPTH];
        for (pixel, &colour) in values.as_chunks_mut::<DEPTH>().0.iter_mut().zip(&self.colours) {
            let [red, green, blue] = [0, 1, 2].map(|i| ((colour[i] - ground[i]) * gain).clamp(-2.0, 2.0));
            let redness = (colour[0] - colour[1].max(colour[2])).max(0.0) / 255.0;
            *pixel = [red, green, blue, red.abs().max(green.abs()).max(blue.abs()), redness];
        }
        Tensor { count: 1, height: self.height, width: self.width, depth: DEPTH, values }
    }
}

fn distance(a: Colour, b: Colour) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

/// A cell at the network's size, with its ground colour and the contrast of what is in its middle.
struct Cell {
    patch: Patch,
    ground: Colour,
    contrast: f32,
}

impl Cell {
    fn sample(image: &Image, across: Span, down: Span) -> Self {
        let inset = |by: usize| by..CELL_SIDE - by;
        let patch = Patch::sample(image, across, down, CELL_SIDE, CELL_SIDE);
        let ground = patch.ground(inset(2), inset(2));
        let contrast = patch.contrast(ground, inset(7), inset(7));
        Self { patch, ground, contrast }
    }

    /// The centre and side of the glyph, as fractions of the cell, if it is small and stands clear.
    fn small_glyph(&self) -> Option<(f32, f32, f32)> {
        const MARGIN: usize = 5;
        let inner = MARGIN..CELL_SIDE - MARGIN;
        let (mut left, mut top, mut right, mut bottom) = (CELL_SIDE, CELL_SIDE, 0, 0);
        self.patch.region(inner.clone(), inner.clone()).for_each(|(x, y, colour)| {
            if distance(colour, self.ground) > (0.25 * self.contrast).max(12.0) {
                (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1));
            }
        });
        let side = right.checked_sub(left)?.max(bottom - top);
        let central = |doubled: usize| doubled.abs_diff(CELL_SIDE) <= CELL_SIDE * 2 / 5;
        let inside = left.min(top) > inner.start && right.max(bottom) < inner.end;
        let clear = inside && self.contrast > 24.0 && central(left + right) && central(top + bottom);
        let fraction = |doubled: usize| doubled as f32 / (2 * CELL_SIDE) as f32;
        (clear && side < CELL_SIDE / 2).then(|| (fraction(left + right), fraction(top + bottom), fraction(2 * side)))
    }
}

/// The cell network's input for `rect`, closing in on a small glyph. The picture must not be empty.
pub fn cell_input(image: &Image, rect: Rect) -> Tensor {
    let across = Span { start: rect.x as f32, length: rect.width as f32 };
    let down = Span { start: rect.y as f32, length: rect.height as f32 };
    let mut cell = Cell::sample(image, across, down);
    if let Some((x, y, side)) = cell.small_glyph() {
        let zoom = (side / 0.6).max(12.0 / down.length).min(1.0);
        let around = |span: Span, centre: f32| Span {
            start: span.start + (centre - zoom / 2.0) * span.length,
            length: zoom * span.length,
        };
        cell = Cell::sample(image, around(across, x), around(down, y));
    }
    cell.patch.encode(cell.ground, cell.contrast)
}

/// The line network's input, `width` wide. Ground and contrast are those of the columns in `text`.
pub fn line_input(image: &Image, across: Span, down: Span, width: usize, text: Range<usize>) -> Tensor {
    let patch = Patch::sample(image, across, down, width, LINE_HEIGHT);
    let ground = patch.ground(text.clone(), 2..LINE_HEIGHT - 2);
    patch.encode(ground, patch.contrast(ground, text, 4..LINE_HEIGHT - 4))
}
