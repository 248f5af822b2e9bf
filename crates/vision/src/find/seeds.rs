//! Places where edges repeat along both axes, found by autocorrelation in overlapping tiles at several scales.

use std::ops::Range;

use super::edges::Edges;

/// A tile's side, in samples of its scale.
const TILE: usize = 80;
/// The periods that one scale answers for, in samples. The next scale has samples twice as large.
const SHORTEST: usize = 10;
const LONGEST: usize = 21;
const SCALES: [usize; 5] = [1, 2, 4, 8, 16];
const LEAST_SCORE: f32 = 0.2;
/// How far from square a cell may be.
const MOST_ASPECT: f32 = 1.35;

/// A tile that may hold part of a grid.
#[derive(Clone, Debug)]
pub(super) struct Seed {
    pub tile: [Range<f32>; 2],
    pub pitch: [f32; 2],
    pub score: f32,
    /// Whether it was made from another seed.
    derived: bool,
}

impl Seed {
    /// The same place at `factor` times the pitch, with `trust` times the score.
    pub fn scaled(&self, factor: f32, trust: f32, edges: &Edges) -> Option<Self> {
        let tile = [0, 1].map(|axis| {
            let (Range { start, end }, limit) = (self.tile[axis].clone(), edges.length(axis) as f32);
            let length = ((end - start) * factor).min(limit).floor();
            let start = ((start + end - length) / 2.0).clamp(0.0, limit - length).floor();
            start..start + length
        });
        let pitch = self.pitch.map(|pitch| pitch * factor);
        let fits =
            (0..2).all(|axis| pitch[axis] >= SHORTEST as f32 && 3.0 * pitch[axis] < tile[axis].end - tile[axis].start);
        (fits && !self.derived).then_some(Self { tile, pitch, score: self.score * trust, derived: true })
    }
}

pub(super) fn find(edges: &Edges) -> Vec<Seed> {
    let mut seeds = Vec::new();
    for scale in SCALES {
        let samples = [0, 1].map(|axis| edges.length(axis) / scale);
        if samples.iter().any(|&count| count < 3 * SHORTEST) {
            break;
        }
        let tiles = samples.map(tiles_along);
        let pixels = |tile: &Range<usize>| (tile.start * scale) as f32..(tile.end * scale) as f32;
        let signals = [0, 1].map(|axis| -> Vec<Vec<f32>> {
            tiles[1 - axis].iter().map(|band| signal(&edges.profile(axis, pixels(band)), scale)).collect()
        });
        for (row, down) in tiles[1].iter().enumerate() {
            for (column, across) in tiles[0].iter().enumerate() {
                let widths = periods(&signals[0][row][across.clone()]);
                if widths.is_empty() {
                    continue;
                }
                if let Some((pitch, score)) = best_pair(&widths, &periods(&signals[1][column][down.clone()])) {
                    let pitch = pitch.map(|period| period * scale as f32);
                    // Large cells are few, so they repeat less well, and no text competes with them.
                    let score = score + (1.0 - score) * if scale >= 4 { 0.15 } else { 0.0 };
                    seeds.push(Seed { tile: [pixels(across), pixels(down)], pitch, score, derived: false });
                }
            }
        }
    }
    seeds
}

fn tiles_along(samples: usize) -> Vec<Range<usize>> {
    let spare = samples.saturating_sub(TILE);
    let steps = spare.div_ceil(TILE / 2);
    (0..=steps).map(|step| step * spare / steps.max(1)).map(|start| start..samples.min(start + TILE)).collect()
}

/// A profile shrunk by `scale`, smoothed so that a fractional period still correlates, and without its trend.
fn signal(profile: &[f32], scale: usize) -> Vec<f32> {
    let shrunk: Vec<f32> = profile.chunks_exact(scale).map(|chunk| chunk.iter().sum()).collect();
    let mut totals = vec![0.0f64];
    shrunk.iter().for_each(|&value| totals.push(totals[totals.len() - 1] + f64::from(value)));
    let last = shrunk.len() - 1;
    (0..=last)
        .map(|i| {
            let (from, to) = (i.saturating_sub(SHORTEST), last.min(i + SHORTEST) + 1);
            let smooth = (shrunk[i.saturating_sub(1)] + 2.0 * shrunk[i] + shrunk[last.min(i + 1)]) / 4.0;
            smooth - (totals[to] - totals[from]) as f32 / (to - from) as f32
        })
        .collect()
}

/// The periods at which `signal` repeats, each with a score of up to 1.
fn periods(signal: &[f32]) -> Vec<(f32, f32)> {
    let power = dot(signal, signal) / signal.len() as f32;
    if power < 4.0 {
        return Vec::new();
    }
    let correlations: [f32; 2 * LONGEST + 3] = std::array::from_fn(|lag| match signal.len().checked_sub(lag) {
        Some(overlap @ SHORTEST..) => (dot(&signal[..overlap], &signal[lag..]) / overlap as f32 / power).min(1.0),
        _ => 0.0,
    });
    let at = |lag: f32| super::sample(&correlations, lag);
    let repeat = |halves: usize| (at(halves as f32 / 2.0) + at(halves as f32)) / 2.0;
    let loudness = power.sqrt() / (power.sqrt() + 1.0);
    (2 * SHORTEST..=2 * LONGEST)
        .filter(|&halves| repeat(halves) >= repeat(halves - 1) && repeat(halves) > repeat(halves + 1))
        .map(|halves| {
            let period = halves as f32 / 2.0;
            // A multiple of the true period repeats too, but should be tried after it.
            let shorter = (2..=4).map(|part| at(period / part as f32)).fold(0.0, f32::max);
            (period, (repeat(halves) - 0.6 * (shorter - 0.3).max(0.0)) * loudness)
        })
        .filter(|&(_, score)| score > LEAST_SCORE / 2.0)
        .collect()
}

fn best_pair(widths: &[(f32, f32)], heights: &[(f32, f32)]) -> Option<([f32; 2], f32)> {
    let pairs = widths.iter().flat_map(|width| heights.iter().map(move |height| (width, height)));
    pairs
        .filter_map(|(&(width, across), &(height, down))| {
            let aspect = width.max(height) / width.min(height);
            let score = 0.7 * across.min(down) + 0.3 * across.max(down) - if aspect > 1.06 { 0.25 } else { 0.0 };
            (aspect <= MOST_ASPECT && score >= LEAST_SCORE).then_some(([width, height], score))
        })
        .max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Eight sums side by side, which the compiler can vectorise.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let lanes = a.iter().zip(b).fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|i| sums[i] + a[i] * b[i]));
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}
