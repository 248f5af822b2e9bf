//! Turns part of a picture into a network's input, in a way that hides its size and most of its colour.

use std::ops::Range;

use minefinder_pixels::{Image, Rect};

use crate::network::Tensor;

/// The side of the cell network's input.
pub const CELL_SIDE: usize = 24;
/// How far from a cell's middle that input reaches, in cells.
pub const CELL_REACH: f32 = 0.58;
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
    /// The ends of `count` samples of one width.
    fn parts(self, count: usize) -> Vec<f32> {
        (0..=count).map(|index| self.start + self.length * index as f32 / count as f32).collect()
    }

    /// The ends of a cell's samples. They are close in its middle, where a glyph may be tiny, and reach a little past
    /// its sides, to take in the lines there.
    fn cell_parts(self) -> Vec<f32> {
        let part = |index: usize| {
            let outwards = 2.0 * index as f32 / CELL_SIDE as f32 - 1.0;
            self.start + self.length * (0.5 + 0.36 * outwards + (CELL_REACH - 0.36) * outwards.powi(3))
        };
        (0..=CELL_SIDE).map(part).collect()
    }
}

/// The pixels, of `limit` in all, that the sample between two `ends` covers, with their weights. Samples are at least
/// a pixel wide, so this averages when shrinking and interpolates when enlarging. Edges repeat outwards.
fn weights(ends: &[f32], limit: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
    let width = (ends[1] - ends[0]).clamp(1.0, limit as f32);
    let start = ((ends[0] + ends[1] - width) / 2.0).clamp(0.0, limit as f32 - width);
    let end = start + width;
    (start as usize..(end as usize + 1).min(limit))
        .map(move |pixel| (pixel, (end.min(pixel as f32 + 1.0) - start.max(pixel as f32)) / width))
}

/// Part of a picture at a new size.
struct Patch {
    width: usize,
    height: usize,
    colours: Vec<Colour>,
}

impl Patch {
    fn sample(image: &Image, across: &[f32], down: &[f32]) -> Self {
        let (width, height) = (across.len() - 1, down.len() - 1);
        let taps: Vec<(usize, usize, f32)> = (0..width)
            .flat_map(|x| weights(&across[x..], image.width()).map(move |(pixel, weight)| (x, pixel, weight)))
            .collect();
        let (left, right) =
            taps.iter().fold((usize::MAX, 0), |(left, right), tap| (left.min(tap.1), right.max(tap.1 + 1)));
        let mut planes = [(); 3].map(|()| vec![0.0; right - left]);
        let mut colours = vec![[0.0; 3]; width * height];
        for (y, row) in colours.chunks_exact_mut(width).enumerate() {
            planes.iter_mut().for_each(|plane| plane.fill(0.0));
            for (source, weight) in weights(&down[y..], image.height()) {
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

    /// The weighted median of each channel.
    fn ground(&self, across: Range<usize>, down: Range<usize>, weight: impl Fn(usize, usize) -> u32) -> Colour {
        let mut counts = [[0; 256]; 3];
        self.region(across, down).for_each(|(x, y, colour)| {
            let weight = weight(x, y);
            counts
                .iter_mut()
                .zip(colour)
                .for_each(|(counts, level)| counts[usize::from((level + 0.5) as u8)] += weight);
        });
        let half = counts[0].iter().sum::<u32>() / 2;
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

/// One cell, as the cell network sees it.
pub struct CellPatch {
    patch: Patch,
    /// Its commonest colour.
    pub ground: Colour,
    /// How far its middle strays from that.
    pub contrast: f32,
}

impl CellPatch {
    /// The cell in `rect`. The picture must not be empty.
    pub fn new(image: &Image, rect: Rect) -> Self {
        let across = Span { start: rect.x as f32, length: rect.width as f32 };
        let down = Span { start: rect.y as f32, length: rect.height as f32 };
        let (patch, inset) =
            (Patch::sample(image, &across.cell_parts(), &down.cell_parts()), |by: usize| by..CELL_SIDE - by);
        // The middle is magnified, and a bold glyph there must not pass for the ground.
        let is_central = |at: usize| inset(6).contains(&at);
        let ground = patch.ground(inset(2), inset(2), |x, y| if is_central(x) && is_central(y) { 1 } else { 3 });
        let contrast = patch.contrast(ground, inset(5), inset(5));
        Self { patch, ground, contrast }
    }

    /// The cell network's input.
    pub fn input(&self) -> Tensor {
        self.patch.encode(self.ground, self.contrast)
    }

    /// The mean colours just inside its left, top, right and bottom, and in its middle.
    pub fn zones(&self) -> [Colour; 5] {
        let (near, middle, far) = (1..3, 5..CELL_SIDE - 5, CELL_SIDE - 3..CELL_SIDE - 1);
        [(&near, &middle), (&middle, &near), (&far, &middle), (&middle, &far), (&middle, &middle)].map(
            |(across, down)| {
                let (count, colours) =
                    ((across.len() * down.len()) as f32, self.patch.region(across.clone(), down.clone()));
                colours.fold([0.0; 3], |sum, (_, _, colour)| [0, 1, 2].map(|i| sum[i] + colour[i] / count))
            },
        )
    }
}

/// The line network's input, `width` wide. Ground and contrast are those of the columns in `text`.
pub fn line_input(image: &Image, across: Span, down: Span, width: usize, text: Range<usize>) -> Tensor {
    let patch = Patch::sample(image, &across.parts(width), &down.parts(LINE_HEIGHT));
    let ground = patch.ground(text.clone(), 2..LINE_HEIGHT - 2, |_, _| 1);
    patch.encode(ground, patch.contrast(ground, text, 4..LINE_HEIGHT - 4))
}
