//! Straight edges: summed over the picture to find what repeats, and measured one cell border at a time.

use std::ops::Range;

use minefinder_pixels::{Image, channels};

/// Colours are averaged along this many pixels before they are compared, which cancels dither and noise.
const STRIP: usize = 8;

/// How much upright edge each column has, and how much level edge each row, in any band of the picture.
pub(super) struct Edges {
    lengths: [usize; 2],
    /// For each axis, running sums over the strips of the strength at each place.
    sums: [Vec<u32>; 2],
}

impl Edges {
    pub fn of(image: &Image) -> Self {
        let (width, height) = (image.width(), image.height());
        let strengths: Vec<u8> = (0..=255 * STRIP).map(|step| strength(step as f32 / STRIP as f32) as u8).collect();
        let between = |a: Sum, b: Sum| u32::from(strengths[a.difference(b)]);

        let mut upright = vec![0; width * (height / STRIP + 1)];
        let mut columns = vec![Sum::default(); width];
        for strip in 0..height / STRIP {
            columns.fill(Sum::default());
            for y in strip * STRIP..(strip + 1) * STRIP {
                columns.iter_mut().zip(image.row(y)).for_each(|(sum, &pixel)| *sum = sum.plus(pixel));
            }
            for x in 1..width {
                upright[(strip + 1) * width + x] = upright[strip * width + x] + between(columns[x - 1], columns[x]);
            }
        }

        let mut level = vec![0; height * (width / STRIP + 1)];
        let mut above = vec![Sum::default(); width / STRIP];
        for y in 0..height {
            let mut total = 0;
            for (strip, pixels) in image.row(y).as_chunks::<STRIP>().0.iter().enumerate() {
                let sum = pixels.iter().fold(Sum::default(), |sum, &pixel| sum.plus(pixel));
                total += if y == 0 { 0 } else { between(above[strip], sum) };
                level[(strip + 1) * height + y] = total;
                above[strip] = sum;
            }
        }
        Self { lengths: [width, height], sums: [upright, level] }
    }

    pub fn length(&self, axis: usize) -> usize {
        self.lengths[axis]
    }

    /// The mean strength before each pixel along `axis`, within `band` of the other axis.
    pub fn profile(&self, axis: usize, band: Range<f32>) -> Vec<f32> {
        let (length, strips) = (self.lengths[axis], self.lengths[1 - axis] / STRIP);
        let [first, last] = [band.start, band.end].map(|at| ((at / STRIP as f32).round() as usize).min(strips));
        let sums = |strip: usize| &self.sums[axis][strip * length..][..length];
        let scale = 1.0 / last.saturating_sub(first).max(1) as f32;
        sums(first).iter().zip(sums(last)).map(|(start, end)| end.saturating_sub(*start) as f32 * scale).collect()
    }
}

/// How much a step of so many levels counts, up to 255. A faint line must count nearly as much as a bold digit.
pub(super) fn strength(step: f32) -> f32 {
    let step = (step - 1.5).max(0.0);
    255.0 * step / (step + 12.0)
}

/// A sum of up to 257 colours, with 16 bits for each channel.
#[derive(Clone, Copy, Default)]
struct Sum {
    red_blue: u32,
    green: u32,
}

impl Sum {
    fn plus(self, pixel: u32) -> Self {
        Self { red_blue: self.red_blue + (pixel & 0xff_00ff), green: self.green + (pixel >> 8 & 0xff) }
    }

    fn difference(self, other: Self) -> usize {
        let red = (self.red_blue >> 16).abs_diff(other.red_blue >> 16);
        let blue = (self.red_blue & 0xffff).abs_diff(other.red_blue & 0xffff);
        red.max(blue).max(self.green.abs_diff(other.green)) as usize
    }
}

/// The colour at `at` along `axis` and `across` along the other. Both must be inside the picture.
pub(super) fn colour_at(image: &Image, axis: usize, at: usize, across: usize) -> [u8; 3] {
    channels(if axis == 0 { image.row(across)[at] } else { image.row(at)[across] })
}

/// The largest step in colour, in levels, that lies within `window` along `axis` and runs the whole of `span`.
pub(super) fn straight_step(image: &Image, axis: usize, window: Range<f32>, span: Range<f32>) -> f32 {
    const MOST_PLACES: usize = 24;
    const MOST_SAMPLES: usize = 8;
    let lengths = [image.width(), image.height()];
    let pixels = |range: Range<f32>, length: usize| {
        ((range.start + 0.5) as usize).min(length)..((range.end + 0.5) as usize).min(length)
    };
    let (window, span) = (pixels(window, lengths[axis]), pixels(span, lengths[1 - axis]));
    if window.len() < 2 || span.len() < 2 {
        return 0.0;
    }
    // An even count at an odd stride cancels a one-pixel dither.
    let samples = ((span.len() / 2).min(MOST_SAMPLES) & !1).max(1);
    let stride = (span.len() / 2 / samples - 1) | 1;
    let stride = if stride * samples > span.len() / 2 { 1 } else { stride };
    let starts = [span.start, span.end - 1 - (samples - 1) * stride];
    // Wide windows are binned, not sampled, so that a thin line is not missed.
    let bin = window.len().div_ceil(MOST_PLACES);
    let mut sums = [[[0i32; 3]; 2]; MOST_PLACES];
    let places = window.len() / bin;
    for (place, sums) in sums[..places].iter_mut().enumerate() {
        for at in window.start + place * bin..window.start + (place + 1) * bin {
            for (sum, start) in sums.iter_mut().zip(starts) {
                for sample in 0..samples {
                    let colour = colour_at(image, axis, at, start + sample * stride);
                    *sum = std::array::from_fn(|channel| sum[channel] + i32::from(colour[channel]));
                }
            }
        }
    }
    let mut best = 0;
    for (from, to) in (0..places).flat_map(|from| (from + 1..places.min(from + 3)).map(move |to| (from, to))) {
        let steps = [0, 1, 2].map(|channel| [0, 1].map(|half| sums[to][half][channel] - sums[from][half][channel]));
        for [first, second] in steps {
            best = best.max(first.min(second)).max(-first.max(second));
        }
    }
    best as f32 / (samples * bin) as f32
}
