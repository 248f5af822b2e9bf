//! What the lattice network sees in one level of the pyramid: where there is board, and where its lines run.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use minefinder_glyphs::training::{Network, Tensor};
use minefinder_pixels::{Image, Rect, channels};

/// It steps over 2x2 samples at a time. Its outputs are, for each of them, the log-odds of board; then for each the
/// cosine of the phase across; the sine; and the same two down.
static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../weights/locate.bin")).expect("the weights are whole"));

/// The pitches that the network knows, in pixels of the level. They span over an octave, so some level fits any board.
pub const PITCHES: RangeInclusive<f32> = 5.2..=13.0;
/// The pixels from one of its samples to the next.
pub const SAMPLE_STEP: usize = 4;

/// Below this chance, a sample is not board.
const BOARD: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// The chance that it is board, or 0 if that is low.
    pub board: f32,
    /// How far it is through its cell, across and down, as a part of the cell.
    pub phase: [f32; 2],
    /// How sure each phase is, from 0 to 1.
    pub certainty: [f32; 2],
}

pub(super) struct Field {
    pub width: usize,
    pub samples: Vec<Sample>,
}

impl Field {
    pub fn of(image: &Image) -> Self {
        /// The network works on strips of about this many pixels, which bounds its memory.
        const STRIP: usize = 600_000;
        /// How far it sees, and so how far strips must overlap.
        const REACH: usize = 32;
        let [width, height] = [image.width(), image.height()].map(|side| side.div_ceil(SAMPLE_STEP));
        let (mut samples, rows) =
            (Vec::with_capacity(width * height), (STRIP / image.width().max(1)).next_multiple_of(REACH).max(REACH));
        for top in (0..image.height()).step_by(rows) {
            let start = top.saturating_sub(REACH);
            let strip =
                image.crop(Rect::from_edges(0, start as i32, image.width() as i32, (top + rows + REACH) as i32));
            let output = NETWORK.run(lattice_input(&strip));
            for y in top / SAMPLE_STEP..((top + rows) / SAMPLE_STEP).min(height) {
                let y = y - start / SAMPLE_STEP;
                let outputs =
                    |x: usize| &output.values[(y / 2 * output.width + x / 2) * output.depth + y % 2 * 2 + x % 2..];
                samples.extend((0..width).map(|x| Sample::new(outputs(x))));
            }
        }
        Self { width, samples }
    }
}

impl Sample {
    fn new(outputs: &[f32]) -> Self {
        if outputs[0] < (BOARD / (1.0 - BOARD)).ln() {
            return Self::default();
        }
        let waves = [4, 12].map(|at| (outputs[at], outputs[at + 4]));
        Self {
            board: 1.0 / (1.0 + (-outputs[0]).exp()),
            phase: waves.map(|(cos, sin)| sin.atan2(cos) / TAU),
            certainty: waves.map(|(cos, sin)| (cos * cos + sin * sin).sqrt().min(1.0)),
        }
    }

    /// How much it counts in fitting a lattice along an axis.
    pub fn weight(&self, axis: usize) -> f32 {
        self.board * self.certainty[axis].powi(3)
    }
}

/// The network's input: how each pixel differs from those around it, in each colour and, amplified, in brightness.
/// Its sides are padded to whole steps of the network.
pub fn lattice_input(image: &Image) -> Tensor {
    let [width, height] = [image.width(), image.height()].map(|side| side.next_multiple_of(2 * SAMPLE_STEP));
    let mut values = vec![0.0; width * height * 4];
    let mut columns = vec![[0.0; 4]; image.width() + 2];
    let levels = |pixel: u32| {
        let [red, green, blue] = channels(pixel).map(f32::from);
        [red, green, blue, (red + 2.0 * green + blue) / 4.0]
    };
    for y in 0..image.height() {
        let [above, row, below] = [y.saturating_sub(1), y, (y + 1).min(image.height() - 1)].map(|y| image.row(y));
        for (column, ((&above, &here), &below)) in columns[1..].iter_mut().zip(above.iter().zip(row).zip(below)) {
            let [above, here, below] = [above, here, below].map(levels);
            *column = std::array::from_fn(|i| above[i] + here[i] + below[i]);
        }
        (columns[0], columns[row.len() + 1]) = (columns[1], columns[row.len()]);
        let outputs = values[y * width * 4..].as_chunks_mut::<4>().0;
        for (output, (&pixel, three)) in outputs.iter_mut().zip(row.iter().zip(columns.windows(3))) {
            let own = levels(pixel);
            *output = std::array::from_fn(|i| {
                let difference = own[i] - (three[0][i] + three[1][i] + three[2][i]) * (1.0 / 9.0);
                difference / (difference.abs() + [24.0, 24.0, 24.0, 2.0][i])
            });
        }
    }
    Tensor { count: 1, height, width, depth: 4, values }
}
