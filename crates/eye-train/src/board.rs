//! Examples for the three networks that read a board.

use std::f32::consts::TAU;

use minefinder_board::{Cell, Size, Tile};
use minefinder_glyphs::training::{CLASSES, CellPatch, Network, Tensor};
use minefinder_pixels::Homography;
use minefinder_scenes::{Dice, Fonts, Plan, Scene, Subject};
use minefinder_vision::Grid;
use minefinder_vision::training::{PITCHES, Pyramid, SAMPLE_STEP, describe, flatten, lattice_input, window_grid};

use crate::Example;

/// A square of a picture. For each sample: whether it is board, then the cosine and sine of its phase along each axis.
pub fn locate(fonts: &Fonts, dice: &mut Dice) -> Example {
    const SIDE: usize = 96;
    let (finest, coarsest) = (*PITCHES.start(), *PITCHES.end());
    // Each level of the pyramid must leave the boards of other levels alone.
    let ranges = [(86, (finest, coarsest)), (11, (coarsest * 1.3, 32.0)), (3, (3.0, finest * 0.8))];
    let (low, high) = dice.weighted(&ranges);
    let pitch = dice.scale(low, high);
    let level = (0..).find(|level| pitch * (1 << level) as f32 >= dice.range(9.5, 13.0)).unwrap_or(0)
        + usize::from(dice.chance(0.07));
    let (scale, cells) = ((1 << level) as f32, ((SIDE as f32 / pitch) as usize + 1).max(5));
    let drawn = if dice.chance(0.75) { (pitch * scale).round() } else { pitch * scale };
    let scene = Scene::new(&Plan::any([cells; 2], drawn, 0.3, dice), fonts, dice);

    let pyramid = Pyramid::new(&scene.image);
    let whole = lattice_input(pyramid.level(level));
    let [left, top] = [whole.width, whole.height]
        .map(|length| (dice.below(length.abs_diff(SIDE) + 1) as i32) * (length as i32 - SIDE as i32).signum());
    let mut input = Tensor { height: SIDE, width: SIDE, values: vec![0.0; SIDE * SIDE * whole.depth], ..whole };
    for (at, pixel) in input.values.chunks_mut(whole.depth).enumerate() {
        let (x, y) = ((left + (at % SIDE) as i32) as usize, (top + (at / SIDE) as i32) as usize);
        if x < whole.width && y < whole.height {
            pixel.copy_from_slice(&whole.values[(y * whole.width + x) * whole.depth..][..whole.depth]);
        }
    }

    let (samples, to_window) = (SIDE / SAMPLE_STEP, scene.to_picture.inverse());
    let values = (0..samples * samples).flat_map(|at| {
        let middle = |start: i32, index: usize| (start as f32 + (index as f32 + 0.5) * SAMPLE_STEP as f32) * scale;
        let place = to_window.map([middle(left, at % samples), middle(top, at / samples)]);
        let [across, down] = place.map(|along| (along * TAU).sin_cos());
        [f32::from(low == finest && scene.shows_board(place)), across.1, across.0, down.1, down.0]
    });
    Example { input, target: Tensor { count: 1, height: samples, width: samples, depth: 5, values: values.collect() } }
}

/// Cells of one game. For each: its class, and whether each of its sides is the board's outline.
pub fn cells(fonts: &Fonts, dice: &mut Dice) -> Example {
    const COUNT: usize = 20;
    let mut plan = Plan::any([7, 7], pitch(44.0, dice), 0.4, dice);
    plan.subject =
        dice.weighted(&[(84, Subject::Jumble), (14, Subject::Game), (1, Subject::Decoy), (1, Subject::Nothing)]);
    plan.marked |= dice.chance(0.15);
    let (scene, grid) = located(&plan, fonts, dice);
    let pyramid = Pyramid::new(&scene.image);
    let (image, flat) = flatten(&pyramid, &grid);
    let mut choices: Vec<(f32, Cell)> = (grid.size().cells())
        .map(|cell| {
            let is_seen =
                grid.cell_rect(cell).inset(grid.pitch() as i32 / 4).intersection(scene.image.bounds()).is_some();
            let keenness = match tile(&scene, cell, [0, 0]) {
                _ if !is_seen => 0.0,
                None => 0.45,
                Some(Tile::Unseen) => 0.7,
                Some(_) => 1.0,
            };
            (dice.range(0.0, keenness), cell)
        })
        .collect();
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    let chosen = || choices[..COUNT].iter().map(|choice| choice.1);
    let inputs: Vec<Tensor> = chosen().map(|cell| CellPatch::new(&image, flat.cell_rect(cell)).input()).collect();
    let input =
        Tensor { count: COUNT, values: inputs.iter().flat_map(|input| &input.values).copied().collect(), ..inputs[0] };
    let values = chosen().flat_map(|cell| {
        let own = tile(&scene, cell, [0, 0]);
        let outline = |step| f32::from(tile(&scene, cell, step).is_some() != own.is_some());
        [class(own), outline([-1, 0]), outline([0, -1]), outline([1, 0]), outline([0, 1])]
    });
    Example { input, target: Tensor { count: COUNT, height: 1, width: 1, depth: 5, values: values.collect() } }
}

/// The descriptions of a window of cells, and the class of each.
pub fn context(fonts: &Fonts, cell_network: &Network, dice: &mut Dice) -> Example {
    // A batch is of one size, so there are few.
    let sizes =
        [(3, [8, 10]), (3, [11, 8]), (12, [13, 13]), (4, [12, 18]), (4, [18, 13]), (2, [20, 20]), (1, [30, 18])];
    let window = dice.weighted(&sizes);
    let plan = Plan::any(window, pitch(34.0, dice), 0.04, dice);
    let (scene, grid) = located(&plan, fonts, dice);
    let input = describe(&Pyramid::new(&scene.image), &grid, cell_network);
    let values = grid.size().cells().map(|cell| class(tile(&scene, cell, [0, 0]))).collect();
    Example { target: Tensor { depth: 1, values, ..input }, input }
}

fn pitch(largest: f32, dice: &mut Dice) -> f32 {
    let pitch = dice.scale(10.5, 20.0).max(dice.scale(11.0, largest));
    if dice.chance(0.75) { pitch.round() } else { pitch }
}

/// A scene, and its window's grid as well as the eye finds one.
fn located(plan: &Plan, fonts: &Fonts, dice: &mut Dice) -> (Scene, Grid) {
    let plan = Plan { pitch: plan.pitch.max(if plan.photo { dice.range(16.0, 26.0) } else { 0.0 }), ..plan.clone() };
    let (scene, slip) = (Scene::new(&plan, fonts, dice), dice.weighted(&[(4, 0.04), (5, 0.1), (1, 0.22)]));
    let drift = [(); 2].map(|()| if dice.chance(0.4) { dice.jitter(slip) } else { 0.0 });
    let scale = [0, 1].map(|axis| 1.0 + 2.0 * drift[axis] / plan.window[axis] as f32);
    let error = Homography::upright(scale, drift.map(|drift| dice.jitter(slip) - drift));
    let size = Size::new(plan.window[0], plan.window[1]).expect("a window's size");
    let grid = window_grid(&error.then(&scene.to_picture), size);
    (scene, grid)
}

fn tile(scene: &Scene, cell: Cell, [dx, dy]: [i32; 2]) -> Option<Tile> {
    scene.tile([i32::from(cell.x) + dx, i32::from(cell.y) + dy])
}

fn class(tile: Option<Tile>) -> f32 {
    CLASSES.find(tile.map_or(' ', Tile::symbol)).expect("a class for each tile") as f32
}
