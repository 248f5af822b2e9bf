//! The lines of a grid along one axis: their pitch, which part of the period is a cell's border, and where each lies.

use std::collections::HashSet;
use std::ops::Range;

use minefinder_board::Size;
use minefinder_pixels::{Image, channels};

use super::edges::{colour_at, strength};
use super::sample;
use crate::thumb::colour_distance;

/// Evenly spaced lines across `range`, at the pitch near `rough` at which the profile repeats best.
pub(super) fn even(profile: &[f32], range: &Range<f32>, rough: f32) -> Vec<f32> {
    let part = &profile[range.start as usize..(range.end as usize).min(profile.len())];
    let mean = part.iter().sum::<f32>() / part.len() as f32;
    let repeats = (((part.len() as f32 / rough) as usize).saturating_sub(1)).clamp(1, 4);
    let correlation = |lag: usize| {
        let products = part.iter().zip(part.iter().skip(lag)).map(|(a, b)| (a - mean) * (b - mean));
        products.sum::<f32>() / part.len().saturating_sub(lag).max(1) as f32
    };
    let mut correlations = vec![0.0; (repeats as f32 * rough * 1.07) as usize + 3];
    for times in 1..=repeats {
        let lag = times as f32 * rough;
        ((lag * 0.93) as usize..(lag * 1.07) as usize + 2).for_each(|lag| correlations[lag] = correlation(lag));
    }
    let fit = |pitch: f32| (1..=repeats).map(|times| sample(&correlations, times as f32 * pitch)).sum::<f32>();
    let pitch = best_of((-48..=48).map(|step| rough * (1.0 + step as f32 / 800.0)), fit).unwrap_or(rough);
    (0..=((range.end - range.start) / pitch) as usize).map(|line| range.start + line as f32 * pitch).collect()
}

/// Moves `lines` together onto the borders of the cells.
///
/// A border has edges across the axis and none along it, whereas a glyph has both.
pub(super) fn align(image: &Image, axis: usize, lines: &mut [f32], band: &Range<f32>) {
    const MOST_ROWS: usize = 96;
    const MOST_CELLS: usize = 16;
    let pitch = pitch_of(lines);
    let (step, bins) = ((pitch / 32.0) as usize + 1, (pitch as usize).min(48));
    let lengths = [image.width(), image.height()];
    let strengths: [f32; 256] = std::array::from_fn(|step| strength(step as f32));
    let between = |a: u32, b: u32| strengths[usize::from(colour_distance(channels(a), channels(b)))];
    let (pixels, strides) = (image.pixels(), [1, image.width()]);
    let rows = (band.start as usize).max(2 * step)..(band.end as usize).min(lengths[1 - axis]);
    // The golden ratio spreads the sampled rows over every part of a cell, whatever the pitch.
    let rows: Vec<usize> = (0..MOST_ROWS.min(rows.len()))
        .map(|i| rows.start + ((i as f32 * 0.618_034).fract() * rows.len() as f32) as usize)
        .collect();
    // For each part of the period: the sum and count of edges across, then of edges along.
    let mut folded = vec![[(0.0, 0.0); 2]; 2 * bins];
    for cell in lines.windows(2).step_by(lines.len().div_ceil(MOST_CELLS)) {
        for at in ((cell[0].ceil() as usize).max(step)..(cell[1].ceil() as usize).min(lengths[axis])).step_by(step) {
            let (mut across, mut along) = (0.0, 0.0);
            for &row in &rows {
                let here = at * strides[axis] + row * strides[1 - axis];
                // The mean of two rows, in which a dither has no edges.
                let mean = |at: usize| mean_colour(pixels[at], pixels[at - strides[1 - axis]]);
                across += between(mean(here), mean(here - step * strides[axis]));
                // At one step a dither counts, as it fills a cell, and at two a dotted line does not.
                along += between(pixels[here], pixels[here - step * strides[1 - axis]]) / 2.0;
                along += between(pixels[here], pixels[here - 2 * step * strides[1 - axis]]) / 2.0;
            }
            let mut add = |kind: usize, at: f32, value: f32| {
                let bin = ((at - cell[0]) / (cell[1] - cell[0]) * folded.len() as f32).round() as i32;
                let bin = &mut folded[bin.rem_euclid(2 * bins as i32) as usize][kind];
                *bin = (bin.0 + value, bin.1 + 1.0);
            };
            add(0, at as f32 - (step - 1) as f32 / 2.0, across);
            add(1, at as f32 + 0.5, along);
        }
    }
    let near = |kind: usize, phase: f32, reach: f32| {
        let (mut sum, mut count) = (0.0, f32::EPSILON);
        for (bin, sums) in folded.iter().enumerate() {
            let away = (bin as f32 / folded.len() as f32 - phase + 2.5).fract() - 0.5;
            let weight = (1.0 - (away / reach).powi(2)).max(0.0).powi(2);
            (sum, count) = (sum + weight * sums[kind].0, count + weight * sums[kind].1);
        }
        sum / count
    };
    // First away from the glyphs, whose stems would pass for borders, and then onto the border itself.
    let phases = |middle: f32, steps: i32| (-steps..=steps).map(move |step| middle + step as f32 / 96.0);
    let rough = best_of(phases(0.0, 48).step_by(2), |phase| near(0, phase, 0.36) - 4.0 * near(1, phase, 0.5));
    let fine = best_of(phases(rough.unwrap_or(0.0), 14), |phase| near(0, phase, 0.3) - near(1, phase, 0.3));
    lines.iter_mut().for_each(|line| *line += fine.unwrap_or(0.0) * pitch);
}

/// The mean of two pixels, in all channels at once.
fn mean_colour(a: u32, b: u32) -> u32 {
    (a & b) + ((a ^ b) >> 1 & 0x7f_7f7f)
}

/// Measures each of `lines` against their common shape in the profile, and follows them on to the picture's edges.
///
/// Returns every line, and where the first of `lines` is among them.
pub(super) fn follow(profile: &[f32], lines: &[f32]) -> (Vec<f32>, usize) {
    let pitch = pitch_of(lines);
    // The outer lines may be a frame's.
    let skipped = usize::from(lines.len() > 4);
    let shape = Shape::of(profile, &lines[skipped..lines.len() - skipped], pitch);
    let measured: Vec<Option<f32>> = (lines.iter().enumerate())
        .map(|(i, &line)| (skipped..lines.len() - skipped).contains(&i).then(|| shape.find(profile, line))?)
        .collect();
    let mut all = fit(&measured, pitch).unwrap_or_else(|| lines.to_vec());
    let mut before = 0;
    for direction in [-1.0, 1.0] {
        all.reverse();
        for _ in 0..Size::MAX_SIDE {
            let (last, back) = (all[all.len() - 1], (all.len() - 1).min(8));
            if last <= 0.0 && direction < 0.0 || last >= profile.len() as f32 && direction > 0.0 {
                break;
            }
            let step = ((last - all[all.len() - 1 - back]) / back as f32).abs().clamp(0.9 * pitch, 1.1 * pitch);
            let expected = last + direction * step;
            all.push(shape.find(profile, expected).map_or(expected, |found| 0.7 * found + 0.3 * expected));
            before += usize::from(direction < 0.0);
        }
    }
    (all, before)
}

/// The shift, of a pixel or so, after which the cells between `lines` come in the fewest kinds.
///
/// In a crisp picture that puts each line exactly where the game's tiles meet, so that none takes in a neighbour's edge.
pub(super) fn to_seams(image: &Image, axis: usize, lines: &[f32], others: &[f32]) -> f32 {
    let lengths = [image.width(), image.height()];
    let kinds = |shift: f32| {
        let middles = others.windows(2).map(|cell| (((cell[0] + cell[1]) / 2.0) as usize).min(lengths[1 - axis] - 1));
        let cuts = middles.flat_map(|across| lines[1..lines.len() - 1].windows(2).map(move |cell| (across, cell)));
        let prints = cuts.take(600).map(|(across, cell)| {
            let pixels = (cell[0] + shift) as usize..((cell[1] + shift) as usize).min(lengths[axis]);
            pixels
                .flat_map(|at| colour_at(image, axis, at, across))
                .fold(0u64, |hash, level| hash.wrapping_mul(1031).wrapping_add(level.into()))
        });
        prints.collect::<HashSet<_>>().len()
    };
    let reach = if lines.iter().all(|line| line.fract() == 0.0) { (pitch_of(lines) / 14.0) as i32 } else { 0 };
    let shifts = (-reach.min(3)..=reach.min(3)).filter(|_| reach > 0);
    shifts.min_by_key(|&shift| (kinds(shift as f32), shift.abs())).unwrap_or(0) as f32
}

pub(super) fn pitch_of(lines: &[f32]) -> f32 {
    (lines[lines.len() - 1] - lines[0]) / (lines.len() - 1) as f32
}

/// The profile around a typical line, with a mean of 0 and a norm of 1.
struct Shape {
    values: Vec<f32>,
    reach: i32,
}

impl Shape {
    fn of(profile: &[f32], lines: &[f32], pitch: f32) -> Self {
        let half = (0.35 * pitch) as i32;
        let mut values: Vec<f32> =
            (-half..=half).map(|offset| lines.iter().map(|line| sample(profile, line + offset as f32)).sum()).collect();
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let norm = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt().max(f32::EPSILON);
        values.iter_mut().for_each(|value| *value = (*value - mean) / norm);
        Self { values, reach: ((0.1 * pitch) as i32).max(2) }
    }

    /// Where the line that is expected at `near` lies, if it shows.
    fn find(&self, profile: &[f32], near: f32) -> Option<f32> {
        let correlation = |at: i32| {
            let start = usize::try_from(at - self.values.len() as i32 / 2).ok();
            let Some(part) = start.and_then(|start| profile.get(start..start + self.values.len())) else { return 0.0 };
            let mean = part.iter().sum::<f32>() / part.len() as f32;
            let norm = part.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt();
            part.iter().zip(&self.values).map(|(a, b)| a * b).sum::<f32>() / (norm + 4.0)
        };
        let centre = near.round() as i32;
        let at = best_of(centre - self.reach..=centre + self.reach, |at| {
            correlation(at) - 0.1 * ((at as f32 - near) / self.reach as f32).powi(2)
        })?;
        let [before, peak, after] = [at - 1, at, at + 1].map(correlation);
        let shift = (after - before) / (2.0 * (2.0 * peak - before - after)).max(f32::EPSILON);
        (peak > 0.55).then_some(at as f32 + shift.clamp(-0.5, 0.5))
    }
}

/// Lines through those measured: evenly spaced, or with one change of pitch, which is how toolkits use spare pixels.
fn fit(measured: &[Option<f32>], pitch: f32) -> Option<Vec<f32>> {
    let points: Vec<(f32, f32)> =
        (measured.iter().enumerate()).filter_map(|(i, at)| Some((i as f32, (*at)?))).collect();
    if points.len() < 3 {
        return None;
    }
    let tolerance = (0.03 * pitch).max(0.8);
    let through = |knee: f32, change: f32| {
        let bend = move |i: f32| change * (i - knee).max(0.0);
        let straightened: Vec<(f32, f32)> = points.iter().map(|&(i, at)| (i, at - bend(i))).collect();
        let (start, step) = robust_line(&straightened, tolerance);
        let error = straightened.iter().map(|(i, at)| (start + step * i - at).abs().min(2.0 * tolerance).powi(2));
        (error.sum::<f32>(), start, step, bend)
    };
    let mut best = through(0.0, 0.0);
    let even_error = best.0;
    if even_error > 0.06 * points.len() as f32 {
        // A pixel's change, in a picture that may since have been rescaled.
        for change in [-1.0, 1.0, -0.5, -0.75, -1.25, -1.5, -2.0] {
            for knee in 1..measured.len() - 1 {
                let bent = through(knee as f32, change);
                if bent.0 < best.0.min(0.4 * even_error) {
                    best = bent;
                }
            }
        }
    }
    let (_, mut start, mut step, bend) = best;
    if (step - pitch).abs() > 0.1 * pitch {
        return None;
    }
    // Whole pixels, where they fit, make equal cells exactly equal.
    let drift = (step - step.round()) * measured.len() as f32;
    if drift.abs() < 0.6 {
        (start, step) = ((start + drift / 2.0).round(), step.round());
    }
    Some((0..measured.len()).map(|i| start + step * i as f32 + bend(i as f32)).collect())
}

/// The start and step of a line fitted by least squares, with less weight on points far from it.
fn robust_line(points: &[(f32, f32)], tolerance: f32) -> (f32, f32) {
    let mut line: Option<(f32, f32)> = None;
    for _ in 0..4 {
        let [mut n, mut x, mut y, mut xx, mut xy] = [0.0f64; 5];
        for &(i, at) in points {
            let miss = line.map_or(0.0, |(start, step)| (start + step * i - at) / tolerance);
            let [weight, i, at] = [1.0 / (1.0 + miss * miss), i, at].map(f64::from);
            [n, x, y, xx, xy] =
                [n + weight, x + weight * i, y + weight * at, xx + weight * i * i, xy + weight * i * at];
        }
        let step = (n * xy - x * y) / (n * xx - x * x);
        line = Some((((y - step * x) / n) as f32, step as f32));
    }
    line.unwrap_or_default()
}

fn best_of<T: Copy>(choices: impl Iterator<Item = T>, score: impl Fn(T) -> f32) -> Option<T> {
    choices.map(|choice| (choice, score(choice))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(choice, _)| choice)
}
