//! Notices a grid whose pitch is half or twice the true one.

use super::lattice::{Block, Lattice};

/// The factor by which the pitch of `block` is wrong, if it is.
pub(super) fn correction(lattice: &mut Lattice, block: &Block) -> Option<f32> {
    if halves_cells(lattice, block) {
        return Some(2.0);
    }
    let places: Vec<_> = block.places().collect();
    let samples = places.iter().step_by(places.len().div_ceil(15));
    let fourfold = samples.clone().filter(|&&place| {
        let id = lattice.look(place);
        !lattice.looks[id].thumb.is_flat() && lattice.looks[id].thumb.is_fourfold()
    });
    (4 * fourfold.count() > 3 * samples.count()).then_some(0.5)
}

/// Whether borders or pictures repeat at every other line only, which means that the true pitch is twice this one.
fn halves_cells(lattice: &mut Lattice, block: &Block) -> bool {
    if block.places().count() < 25 {
        return false;
    }
    let by_borders = (0..2).all(|axis| {
        let (mut shown, mut all) = ([0; 2], 0);
        for place in block.places().filter(|place| place[axis] > block.0[axis].start) {
            shown[place[axis] % 2] += usize::from(lattice.has_border(axis, place));
            all += 1;
        }
        2 * shown[0].min(shown[1]) < shown[0].max(shown[1]) && 4 * shown[0].max(shown[1]) > all
    });
    let inner = Block(block.0.clone().map(|range| range.start..range.end.saturating_sub(2)));
    // At a fractional pitch too cells alternate, but by little beside what is drawn on them.
    let textures = inner.places().step_by(3).map(|place| {
        let id = lattice.look(place);
        (0.5 * lattice.looks[id].thumb.texture).max(1.5)
    });
    let least: f32 = textures.sum();
    let mut change = |[x, y]: [usize; 2]| -> f32 {
        let pairs = inner.places().step_by(3).map(|place| {
            let ids = [place, [place[0] + x, place[1] + y]].map(|place| lattice.look(place));
            lattice.looks[ids[0]].thumb.distance(&lattice.looks[ids[1]].thumb)
        });
        pairs.sum()
    };
    // A chequer too differs from its neighbours, but not from those across a corner.
    let near = [[1, 0], [0, 1], [1, 1]].map(&mut change).into_iter().fold(f32::INFINITY, f32::min);
    by_borders || near > 1.3 * change([2, 0]).max(change([0, 2])) + least && inner.places().count() >= 36
}
