//! Describes each cell of a grid by itself: what it seems to show, what it looks like, and its colours.

use std::borrow::Cow;
use std::collections::HashMap;

use minefinder_board::Cell;
use minefinder_glyphs::training::{CELL_REACH, CLASSES, CellPatch, Network, Tensor, softmax};
use minefinder_pixels::{Homography, Image, Rect};

use crate::Grid;
use crate::print::print;
use crate::pyramid::Pyramid;

/// Where each part of a description starts. First come the classes' probabilities, and then their logarithms.
const OUTLINE: usize = 2 * CLASSES.len();
const LIKENESS: usize = OUTLINE + 4;
const GROUND: usize = LIKENESS + 28;
const ZONES: usize = GROUND + 3;
const CONTRAST: usize = ZONES + 15;
const IN_SIGHT: usize = CONTRAST + 1;
const STEPS: usize = IN_SIGHT + 1;
pub(crate) const LENGTH: usize = STEPS + 4;

pub(crate) type Description = [f32; LENGTH];

/// The picture with the board upright in it, and the grid in that.
pub fn flatten<'a>(pyramid: &'a Pyramid, grid: &Grid) -> (Cow<'a, Image>, Grid) {
    flatten_with_margin(pyramid, grid, 1.0)
}

/// As [`flatten`], keeping at least `margin` cells around the board.
pub(crate) fn flatten_with_margin<'a>(pyramid: &'a Pyramid, grid: &Grid, margin: f32) -> (Cow<'a, Image>, Grid) {
    /// More pixels to a cell than the cell network can use would only cost time.
    const LARGEST_PITCH: f32 = 32.0;
    /// Bounds the memory that the largest boards take.
    const LONGEST_SIDE: f32 = 4000.0;
    let Some(slant) = grid.slant() else { return (Cow::Borrowed(pyramid.level(0)), grid.clone()) };
    let pitch = grid
        .pitch()
        .clamp(1.0, LARGEST_PITCH)
        .min(LONGEST_SIDE / grid.cells().width.max(grid.cells().height) as f32)
        .round();
    let level = (grid.pitch() / pitch * 1.15).log2() as usize;
    let flat = grid.upright(pitch, (margin * pitch).round());
    let to_cells = Homography::upright([1.0 / pitch; 2], [-(margin * pitch).round() / pitch; 2]);
    let to_level = to_cells.then(slant).then(&Homography::upright([0.5f32.powi(level as i32); 2], [0.0; 2]));
    let [width, height] = grid.lengths().map(|cells| ((cells as f32 + 2.0 * margin) * pitch) as usize);
    (Cow::Owned(to_level.resample(pyramid.level(level), width, height)), flat)
}

/// The description of each cell of `grid`.
pub fn describe(pyramid: &Pyramid, grid: &Grid, network: &Network) -> Tensor {
    let ((image, flat), [width, height], picture) = (flatten(pyramid, grid), grid.lengths(), pyramid.level(0).bounds());
    let all = (0..height as u16).flat_map(|y| (0..width as u16).map(move |x| Cell::new(x, y)));
    let shares: Vec<f32> = all.clone().map(|cell| grid.share_within(cell, picture)).collect();
    // A screenshot repeats a few pictures many times.
    let (mut known, mut rects) = (HashMap::new(), Vec::new());
    let mut look = |rect: Rect| {
        let reach = (rect.height as f32 * (CELL_REACH - 0.5)) as i32;
        *known.entry((rect.width, rect.height, print(&image, rect.inset(-reach), 1))).or_insert_with(|| {
            rects.push(rect);
            rects.len() - 1
        })
    };
    let looks: Vec<Option<usize>> =
        all.zip(&shares).map(|(cell, &share)| (share > 0.0).then(|| look(flat.cell_rect(cell)))).collect();
    let described = describe_rects(&image, &rects, network);
    let cells = looks.iter().map(|look| look.map_or([0.0; LENGTH], |look| described[look]));
    in_context(cells.collect(), &shares, width)
}

/// Descriptions of these cells of an upright picture, without the parts that [`in_context`] adds.
pub(crate) fn describe_rects(image: &Image, rects: &[Rect], network: &Network) -> Vec<Description> {
    /// As many cells as the cache has room for.
    const BATCH: usize = 8;
    let mut descriptions = Vec::with_capacity(rects.len());
    for rects in rects.chunks(BATCH) {
        let patches: Vec<CellPatch> = rects.iter().map(|&rect| CellPatch::new(image, rect)).collect();
        let inputs = patches.iter().map(CellPatch::input).reduce(|mut all, next| {
            all.count += 1;
            all.values.extend(next.values);
            all
        });
        let outputs = network.run(inputs.expect("a batch has a cell"));
        descriptions.extend(patches.iter().zip(outputs.values.chunks(outputs.depth)).map(description));
    }
    descriptions
}

fn description((patch, outputs): (&CellPatch, &[f32])) -> Description {
    let (mut description, classes) = ([0.0; LENGTH], CLASSES.len());
    description[..classes].copy_from_slice(&outputs[..classes]);
    softmax(&mut description[..classes]);
    for class in 0..classes {
        description[classes + class] = 1.0 + description[class].ln().max(-12.0) / 12.0;
    }
    description[OUTLINE..GROUND].copy_from_slice(&outputs[classes..]);
    description[OUTLINE..LIKENESS].iter_mut().for_each(|odds| *odds = 1.0 / (1.0 + (-*odds).exp()));
    description[GROUND..ZONES].copy_from_slice(&patch.ground.map(|level| level / 255.0));
    let zones = patch.zones().map(|zone| [0, 1, 2].map(|i| squashed(zone[i] - patch.ground[i], 16.0)));
    description[ZONES..CONTRAST].copy_from_slice(zones.as_flattened());
    description[CONTRAST] = squashed(patch.contrast, 32.0);
    description
}

/// Adds to each description the share of its cell that is in sight, and how its ground differs from its neighbours'.
pub(crate) fn in_context(mut cells: Vec<Description>, shares: &[f32], width: usize) -> Tensor {
    for (at, &share) in shares.iter().enumerate() {
        let before = at.checked_sub(1).filter(|_| !at.is_multiple_of(width));
        let after = Some(at + 1).filter(|next| !next.is_multiple_of(width));
        for (side, near) in [before, at.checked_sub(width), after, Some(at + width)].into_iter().enumerate() {
            let Some(near) = near.filter(|&near| share > 0.0 && shares.get(near).is_some_and(|&share| share > 0.0))
            else {
                continue;
            };
            let step = (GROUND..ZONES).map(|i| (cells[at][i] - cells[near][i]).abs()).fold(0.0, f32::max);
            cells[at][STEPS + side] = squashed(255.0 * step, 6.0);
        }
        cells[at][IN_SIGHT] = share;
    }
    Tensor { count: 1, height: cells.len() / width, width, depth: LENGTH, values: cells.into_flattened() }
}

pub(crate) fn share_in_sight(description: &Description) -> f32 {
    description[IN_SIGHT]
}

/// Between -1 and 1, and half way there at `half`.
fn squashed(value: f32, half: f32) -> f32 {
    value / (value.abs() + half)
}

/// How unlike two cells are. Under 1, a game would draw only one tile so.
pub(crate) fn unlikeness(a: &Description, b: &Description) -> f32 {
    let apart =
        |part: std::ops::Range<usize>| a[part.clone()].iter().zip(&b[part]).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    // Two blank cells may differ in nothing but a few levels of grey, while a digit is the same on any ground.
    let tolerance = if a[CONTRAST].min(b[CONTRAST]) < 0.5 { 4.0 } else { 60.0 } / 255.0f32;
    apart(LIKENESS..GROUND) + apart(GROUND..ZONES) / tolerance.powi(2)
}
