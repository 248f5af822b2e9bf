//! Finds the lattices of a picture. A network gives each sample's phase within its cell, and from the surest sample a
//! lattice grows over all those that agree with it.

pub(crate) mod field;
mod fit;

use std::f32::consts::TAU;

use minefinder_board::Size;
use minefinder_pixels::Homography;

use self::field::{Field, SAMPLE_STEP};
use self::fit::{Freedom, Match, fit, misfit};
use crate::Grid;
use crate::grid::window_grid;
use crate::pyramid::Pyramid;

/// The most seeds that are tried in one level.
const MOST_SEEDS: usize = 24;
/// A lattice needs this many sure cells.
const LEAST_SUPPORT: f32 = 2.0;

pub(crate) struct Lattice {
    /// About the cells that are board.
    pub grid: Grid,
    /// How many cells bear it out, each counted by how surely.
    pub support: f32,
}

/// The lattices whose pitch suits this level of the pyramid. They are all upright unless `may_slant`.
pub(crate) fn lattices(pyramid: &Pyramid, level: usize, may_slant: bool) -> Vec<Lattice> {
    let mut field = Field::of(pyramid.level(level));
    let mut lattices = Vec::new();
    for _ in 0..MOST_SEEDS {
        let Some(seed) = seed(&field) else { break };
        let patch = Patch::grown(&field, seed);
        lattices.extend(patch.lattice((SAMPLE_STEP << level) as f32, may_slant));
        let spent: Vec<usize> = patch.members.iter().copied().chain(around(&field, seed, 2)).collect();
        spent.into_iter().for_each(|at| field.samples[at].board = 0.0);
    }
    lattices
}

/// The sample around which the network is surest.
fn seed(field: &Field) -> Option<usize> {
    let sureness = |at: usize| field.samples[at].weight(0).min(field.samples[at].weight(1));
    let tried = (0..field.samples.len()).step_by(3).filter(|&at| sureness(at) > 0.1);
    let scored = tried.map(|at| (around(field, at, 2).map(sureness).sum::<f32>(), at));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 2.5).map(|best| best.1)
}

/// The samples up to `reach` from one, each way.
fn around(field: &Field, at: usize, reach: usize) -> impl Iterator<Item = usize> + use<> {
    let (width, height) = (field.width, field.samples.len() / field.width);
    let span = move |middle: usize, length: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(length);
    span(at / width, height).flat_map(move |y| span(at % width, width).map(move |x| y * width + x))
}

/// Connected samples that agree on one lattice. Points are in samples from the seed.
struct Patch<'a> {
    field: &'a Field,
    seed: usize,
    to_board: Homography,
    members: Vec<usize>,
}

impl<'a> Patch<'a> {
    fn grown(field: &'a Field, seed: usize) -> Self {
        // The mean step of a phase from one sample to the next.
        let slope = |axis: usize, step: usize| {
            let pairs =
                around(field, seed, 4).filter_map(|at| Some((field.samples[at], field.samples.get(at + step)?)));
            let (sin, cos) = pairs.fold((0.0, 0.0), |sum, (here, next)| {
                let (weight, turn) =
                    (here.weight(axis) * next.weight(axis), (next.phase[axis] - here.phase[axis]) * TAU);
                (sum.0 + weight * turn.sin(), sum.1 + weight * turn.cos())
            });
            f64::from(f32::atan2(sin, cos) / TAU)
        };
        let [across, down] = field.samples[seed].phase.map(f64::from);
        let rows = [
            [slope(0, 1).rem_euclid(1.0), slope(0, field.width), across],
            [slope(1, 1), slope(1, field.width).rem_euclid(1.0), down],
            [0.0, 0.0, 1.0],
        ];
        let mut patch = Self { field, seed, to_board: Homography::new(rows), members: Vec::new() };
        // Each fit is good only a little way past the samples that it rests on.
        let (mut reach, mut stalls) = (4.0, 0);
        while stalls < 2 && reach < 1e4 {
            let before = patch.members.len();
            patch.flood(reach);
            patch.to_board = fit(&patch.matches(), Freedom::Perspective);
            stalls += usize::from(patch.members.len() <= before + before / 100);
            reach *= 1.6;
        }
        patch
    }

    fn point(&self, at: usize) -> [f32; 2] {
        let width = self.field.width;
        [(at % width) as f32 - (self.seed % width) as f32, (at / width) as f32 - (self.seed / width) as f32]
    }

    /// Where the lattice puts a sample, and how far off the network says that is.
    fn place(&self, at: usize) -> ([f32; 2], [f32; 2]) {
        let place = self.to_board.map(self.point(at));
        (place, [0, 1].map(|axis| wrapped(self.field.samples[at].phase[axis] - place[axis])))
    }

    fn flood(&mut self, reach: f32) {
        let (samples, width) = (&self.field.samples, self.field.width);
        let (mut is_met, mut waiting) = (vec![false; samples.len()], vec![self.seed]);
        self.members.clear();
        while let Some(at) = waiting.pop() {
            if std::mem::replace(&mut is_met[at], true) || samples[at].board == 0.0 {
                continue;
            }
            let errors = self.place(at).1;
            let agrees = (0..2).all(|axis| errors[axis].abs() < 0.25 || samples[at].certainty[axis] < 0.5);
            if agrees && self.point(at).iter().all(|along| along.abs() <= reach) {
                self.members.push(at);
                waiting.extend((at % width > 0).then(|| at - 1).into_iter().chain(at.checked_sub(width)));
                waiting.extend(
                    (at % width + 1 < width)
                        .then_some(at + 1)
                        .into_iter()
                        .chain(Some(at + width).filter(|&at| at < samples.len())),
                );
            }
        }
    }

    fn matches(&self) -> Vec<Match> {
        const ENOUGH: usize = 2500;
        let matched = self.members.iter().step_by(self.members.len() / ENOUGH + 1).map(|&at| {
            let (place, errors) = self.place(at);
            let weights =
                [0, 1].map(|axis| self.field.samples[at].weight(axis) / (1.0 + (errors[axis] / 0.12).powi(2)));
            Match { point: self.point(at), place: [0, 1].map(|axis| place[axis] + errors[axis]), weights }
        });
        matched.collect()
    }

    /// The lattice in a picture that has `scale` pixels to a sample.
    fn lattice(&self, scale: f32, may_slant: bool) -> Option<Lattice> {
        let matches = self.matches();
        let (upright, least) = (fit(&matches, Freedom::Upright), misfit(&matches, &self.to_board));
        // Most pictures are screenshots, where any slant is noise.
        let is_upright = !may_slant || misfit(&matches, &upright) - least < 0.0008 + 0.5 * least;
        let to_board = if is_upright { upright } else { self.to_board };
        let [first, next, below] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|point| to_board.map(point));
        let steps = [next[0] - first[0], below[1] - first[1]];
        let is_plausible =
            steps.iter().all(|step| (0.2..0.95).contains(step)) && (0.55..1.8).contains(&(steps[0] / steps[1]));
        let sure =
            self.members.iter().map(|&at| self.field.samples[at].weight(0).min(self.field.samples[at].weight(1)));
        let support = sure.sum::<f32>() * steps[0] * steps[1];
        if !is_plausible || support < LEAST_SUPPORT {
            return None;
        }

        let places: Vec<[f32; 2]> = self.members.iter().map(|&at| to_board.map(self.point(at))).collect();
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let mut along: Vec<f32> = places.iter().map(|place| place[axis]).collect();
            let strays = along.len() / 300;
            let [start, end] =
                [strays, along.len() - 1 - strays].map(|rank| *along.select_nth_unstable_by(rank, f32::total_cmp).1);
            ((start - 0.1).round(), (end + 0.1).round())
        });
        let size =
            Size::new(((right - left) as usize).min(Size::MAX_SIDE), ((bottom - top) as usize).min(Size::MAX_SIDE))
                .ok()?;
        let seed = [self.seed % self.field.width, self.seed / self.field.width].map(|at| (at as f32 + 0.5) * scale);
        let to_picture = Homography::upright([1.0; 2], [left, top])
            .then(&to_board.inverse())
            .then(&Homography::upright([scale; 2], seed));

        // Toolkits give spare pixels to the first columns, and lenses bend lines.
        let mut errors = [size.width(), size.height()].map(|cells| vec![(0.0, 1.0); cells + 1]);
        for (&at, place) in self.members.iter().zip(&places) {
            for (axis, start) in [left, top].into_iter().enumerate() {
                let (sample, line) = (&self.field.samples[at], (place[axis] - start + 0.5) as usize);
                for (sum, weight) in errors[axis].iter_mut().take(line + 2).skip(line.saturating_sub(1)) {
                    *sum += sample.weight(axis) * wrapped(place[axis] - sample.phase[axis]);
                    *weight += sample.weight(axis);
                }
            }
        }
        let shifts = errors.map(|errors| errors.into_iter().map(|(sum, weight)| sum / weight).collect::<Vec<f32>>());
        let is_uneven = shifts
            .each_ref()
            .map(|shifts| shifts.iter().map(|shift| shift * shift).sum::<f32>() > 0.0009 * shifts.len() as f32);
        let grid = window_grid(&to_picture, size).snapped();
        Some(Lattice {
            grid: grid.shifted(|axis, line| if is_uneven[axis] { shifts[axis][line] } else { 0.0 }),
            support,
        })
    }
}

/// The difference of two phases, from -0.5 to 0.5.
fn wrapped(difference: f32) -> f32 {
    // Through an integer, since rounding is a call into the C library on the baseline x86-64.
    difference - ((difference + 4096.5) as i32 - 4096) as f32
}
