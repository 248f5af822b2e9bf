//! Whether a board ends at a side or is cut there, by the picture's edge or by a bar that lies over it.

use super::Ending;
use super::edges::{colour_at, straight_step};
use super::extent::share_with_step;
use super::lattice::{Block, LEAST_STEP, Lattice};
use crate::grid::Side;
use crate::looks::LookId;
use crate::thumb::colour_distance;

/// How the board in `block` ends on `side`.
pub(super) fn ending(lattice: &mut Lattice, block: &Block, side: Side) -> Ending {
    let margin = lattice.margin(block, side);
    if margin < -0.13
        || under_bar(lattice, block, side) > 0.14
        || lines_go_on(lattice, block, side)
        || glyphs_go_on(lattice, block, side)
    {
        Ending::Cut
    } else if margin < 0.15 {
        Ending::Flush
    } else if is_seamless(lattice, block, side) {
        Ending::Seamless
    } else {
        Ending::Framed
    }
}

/// Whether nothing parts the cells on `side` from what lies outside, or from each other.
fn is_seamless(lattice: &mut Lattice, block: &Block, side: Side) -> bool {
    let outermost = outermost(block, side);
    let (shown, all) = lattice.inner_borders(&outermost);
    2 * shown < all && share_with_step(lattice, &outermost, side) < 0.1
}

/// Whether the borders between cells run on past `side`, into cells that are cut short.
fn lines_go_on(lattice: &Lattice, block: &Block, side: Side) -> bool {
    let (outward, along) = (side.axis(), 1 - side.axis());
    let (edge, pitch) = (lattice.lines[outward][block.line(side)], lattice.pitch[along]);
    let depth = |cells: f32| edge + cells * lattice.pitch[outward] * if side.is_far() { 1.0 } else { -1.0 };
    let lines = &lattice.lines[along][block.0[along].start + 1..block.0[along].end];
    let steps = |(near, far): (f32, f32), offset: f32| -> Vec<f32> {
        let span = depth(near).min(depth(far))..depth(near).max(depth(far));
        let window = |line: &f32| line + offset - 0.2 * pitch..line + offset + 0.2 * pitch;
        lines.iter().map(|line| straight_step(lattice.image, along, window(line), span.clone())).collect()
    };
    // Compression makes a faint echo of every line, so the lines inside set the bar.
    let mut inside = steps((-0.7, -0.3), 0.0);
    inside.sort_by(f32::total_cmp);
    let least = (0.4 * inside[inside.len() / 4]).max(1.5 * LEAST_STEP);
    let share = |depths, offset| {
        steps(depths, offset).into_iter().filter(|&step| step >= least).count() as f32 / lines.len() as f32
    };
    // A texture has edges everywhere, so the middles of the cells are the control.
    let mut strips =
        [(0.08, 0.24), (0.22, 0.42)].into_iter().filter(|strip| lattice.margin(block, side) > strip.0 + 0.06);
    let goes_on = |strip| share(strip, 0.0) - 0.5 * share(strip, pitch / 2.0) >= 0.55;
    // Cells that the picture's edge cuts reach all the way to it.
    if (0.45..0.73).contains(&lattice.margin(block, side)) { strips.all(goes_on) } else { strips.any(goes_on) }
}

/// Whether the picture's edge cuts through glyphs just past `side`, on a board that has no lines to show it.
fn glyphs_go_on(lattice: &mut Lattice, block: &Block, side: Side) -> bool {
    let Some(row) = block.beyond(side).filter(|row| row.0[side.axis()].end < lattice.lines[side.axis()].len()) else {
        return false;
    };
    if !(0.3..0.8).contains(&lattice.margin(block, side))
        || share_with_step(lattice, &outermost(block, side), side) > 0.6
    {
        return false;
    }
    let ids: Vec<LookId> = row.places().map(|place| lattice.look(place)).collect();
    let bold = ids.iter().filter(|&&id| lattice.looks[id].thumb.boldness() > 1.5).count();
    // A frame is bold all along, and a caption above or below only for a short way.
    (if side.axis() == 0 { 2 } else { ids.len() / 2 }..ids.len()).contains(&bold)
}

fn outermost(block: &Block, side: Side) -> Block {
    let mut row = block.clone();
    let last = block.line(side) - usize::from(side.is_far());
    row.0[side.axis()] = last..last + 1;
    row
}

/// How much of the outermost cells on `side` lies under a bar of one colour, as a share of a cell.
pub(super) fn under_bar(lattice: &Lattice, block: &Block, side: Side) -> f32 {
    const SAMPLES: usize = 48;
    const STEPS: usize = 20;
    let (outward, along) = (side.axis(), 1 - side.axis());
    let lengths = [lattice.image.width(), lattice.image.height()];
    let (start, end) = (lattice.lines[along][block.0[along].start], lattice.lines[along][block.0[along].end]);
    // The colours along the side, so many steps in from it.
    let line = |step: usize| -> [[u8; 3]; SAMPLES] {
        let depth = (step as f32 + 0.5) / STEPS as f32 * lattice.pitch[outward];
        let at = lattice.lines[outward][block.line(side)] + if side.is_far() { -depth } else { depth };
        std::array::from_fn(|sample| {
            let across = start + (sample as f32 * 0.618_034).fract() * (end - start);
            let [at, across] = [(at, outward), (across, along)].map(|(at, axis)| (at as usize).min(lengths[axis] - 1));
            colour_at(lattice.image, outward, at, across)
        })
    };
    let bar = line(1)[1];
    let share = |step: usize| {
        line(step).iter().filter(|&&colour| colour_distance(colour, bar) <= 8).count() as f32 / SAMPLES as f32
    };
    let depth = |from: usize| (0..STEPS * 4 / 5).take_while(|step| share(from + step) > 0.95).count();
    let (outer, inner) = (depth(0), depth(STEPS));
    // The ground of a board without lines is as even, but lies on the far side of the glyphs too.
    let is_ground =
        (STEPS * 4 / 5..STEPS * 9 / 10).any(|step| share(step) > 0.6) || share(STEPS + outer.max(1) - 1) > 0.6;
    if is_ground || lattice.margin(block, side) < 0.3 { 0.0 } else { outer.saturating_sub(inner) as f32 / STEPS as f32 }
}
