//! Places the lines of an illustrated board by its frame. Its pictures repeat, but need not show where a cell begins.

use super::lattice::{Block, Lattice};
use super::lines::pitch_of;
use super::sample;
use crate::looks::LookId;

/// An edge this much stronger than any at the same place in other cells belongs to the frame.
const FRAME: f32 = 45.0;
/// A straight step in colour this strong is a line that the game drew.
const DRAWN_LINE: f32 = 120.0;

/// Lines at the same pitch, centred in the stretch where `profile` repeats; `None` if they are so already.
pub(super) fn centred(profile: &[f32], lines: &[f32]) -> Option<Vec<f32>> {
    let (pitch, cells) = (pitch_of(lines), lines.len() - 1);
    let end = |line: f32, outwards: f32| {
        let inside = |at: f32| {
            let places = (1..cells.min(8)).map(|cell| at - outwards * cell as f32 * pitch);
            places.flat_map(|at| [at - 1.0, at, at + 1.0]).map(|at| sample(profile, at)).fold(0.0, f32::max)
        };
        let mut places = (0..2 * pitch as usize).map(|step| (line + outwards * (step as f32 - 0.45 * pitch)).round());
        places.find(|&at| sample(profile, at) > inside(at) + FRAME)
    };
    let (first, last) = (end(lines[0], -1.0)?, end(lines[cells], 1.0)?);
    let room = (last - first) / pitch;
    let count = (room + 0.2) as usize;
    let start = ((first + last - count as f32 * pitch) / 2.0).round();
    let is_moved = count > cells || (start - lines[0]).abs() > 0.06 * pitch;
    (count >= cells && room < count as f32 + 0.5 && is_moved)
        .then(|| (0..=count).map(|line| start + line as f32 * pitch).collect())
}

/// Whether no lines are drawn, hardly a cell is plain, and yet most show no digit or mark.
pub(super) fn is_needed(lattice: &mut Lattice, block: &Block) -> bool {
    let middle = block.0.each_ref().map(|range| range.start.midpoint(range.end));
    if (0..2).all(|axis| lattice.step_near(axis, middle, 0.05) >= DRAWN_LINE) {
        return false;
    }
    let ids: Vec<LookId> = block.places().map(|place| lattice.look(place)).collect();
    let plain = ids.iter().filter(|&&id| lattice.looks[id].thumb.is_flat()).count();
    let samples = ids.iter().step_by(ids.len().div_ceil(12));
    10 * plain < ids.len() && samples.filter(|&&id| lattice.looks[id].has_clear_glyph(lattice.image)).count() < 9
}
