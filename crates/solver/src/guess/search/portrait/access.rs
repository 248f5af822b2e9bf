//! The features that say how cut off a frontier cell is from the interior.

use super::{INTERIOR, ISOLATION, Portrait};
use crate::count::Count;
use crate::field::{Field, Spot};
use crate::guess::lanes::Lanes;
use crate::guess::probe::Probe;

impl Portrait {
    /// A cell that play cannot reach from the interior gets no help from there, and may have to be guessed.
    #[inline(always)]
    pub(super) fn trace_access(&mut self, field: &Field) {
        let Self { classes, odds, indices, cells, access, through, lakes, .. } = self;
        lakes.clear(classes.len());
        let passing = |spot: Spot| Lanes::ONE - odds[usize::from(classes[spot])].blind;
        access.clear();
        through.clear();
        for cell in &*cells {
            let interior = field.undecided_around(cell.spot).filter(|&near| classes[near] == INTERIOR);
            let room = interior.map(|near| lakes.size_at(field, classes, near)).max().unwrap_or(0);
            access.push(Lanes::all(f32::from(room) / f32::from(LARGE_LAKE)));
            through.push(access[access.len() - 1] * passing(cell.spot));
        }
        // The cells lie in order along the frontier, so a pass each way goes far.
        for index in (0..cells.len()).chain((0..cells.len()).rev()) {
            if access[index].under(1.0).sum() > 0.0 {
                let spot = cells[index].spot;
                for near in field.undecided_around(spot).filter(|&near| classes[near] > INTERIOR) {
                    access[index] = access[index].max(through[usize::from(indices[near])]);
                }
                through[index] = access[index] * passing(spot);
            }
        }
    }

    #[inline(always)]
    pub(super) fn weigh_isolation(&mut self, field: &Field, count: &Count, probe: &Probe) {
        let Self { classes, odds, cells, access, parts, .. } = self;
        // The new number joins the parts beside it into one.
        let beside = field.undecided_around(probe.spot).filter_map(|near| count.group_at(field, near));
        let joined = beside.fold(0u128, |joined, group| joined | 1 << count.groups[group].part);
        let part_of = |spot: Spot| {
            let part = classes[spot].checked_sub(INTERIOR + 2).map(|class| count.groups[usize::from(class / 2)].part);
            part.filter(|part| joined >> part & 1 == 0).unwrap_or(count.parts.len())
        };
        parts.clear();
        parts.resize(count.parts.len() + 1, [Lanes::ZERO; 2]);
        for (cell, &access) in cells.iter().zip(&*access) {
            let uncertain = odds[usize::from(classes[cell.spot])].uncertain;
            let [best, cells] = &mut parts[part_of(cell.spot)];
            (*best, *cells) = (best.max(access * uncertain), *cells + uncertain);
        }
        for (cell, &access) in cells.iter_mut().zip(&*access) {
            let own = &odds[usize::from(classes[cell.spot])];
            let ([best, cells], apart) = (parts[part_of(cell.spot)], Lanes::ONE - access);
            let sealed = (Lanes::ONE - best) * own.uncertain;
            cell.features[ISOLATION..].copy_from_slice(&[
                apart * 2.0,
                apart * own.risk * (Lanes::ONE - own.risk) * 8.0,
                sealed * 2.0,
                sealed * cells.map(|cells| 8.0 / cells.max(1.0)),
            ]);
        }
    }
}

/// A stretch of interior is measured up to this size.
const LARGE_LAKE: u8 = 24;

/// The sizes of the connected stretches of interior.
#[derive(Debug, Default)]
pub(super) struct Lakes {
    /// 0 where it has not been measured.
    sizes: Vec<u8>,
    found: Vec<Spot>,
}

impl Lakes {
    fn clear(&mut self, spots: usize) {
        self.sizes.clear();
        self.sizes.resize(spots, 0);
    }

    #[inline(always)]
    fn size_at(&mut self, field: &Field, classes: &[u8], spot: Spot) -> u8 {
        if self.sizes[spot] == 0 {
            self.measure(field, classes, spot);
        }
        self.sizes[spot]
    }

    fn measure(&mut self, field: &Field, classes: &[u8], spot: Spot) {
        let Self { sizes, found } = self;
        found.clear();
        found.push(spot);
        sizes[spot] = 1;
        let (mut done, mut is_large) = (0, false);
        while let Some(&cell) = found.get(done).filter(|_| !is_large) {
            done += 1;
            for near in field.undecided_around(cell).filter(|&near| classes[near] == INTERIOR) {
                is_large |= sizes[near] == LARGE_LAKE;
                if sizes[near] == 0 {
                    sizes[near] = 1;
                    found.push(near);
                }
            }
            is_large |= found.len() >= LARGE_LAKE.into();
        }
        let size = if is_large { LARGE_LAKE } else { found.len() as u8 };
        found.iter().for_each(|&cell| sizes[cell] = size);
    }
}
