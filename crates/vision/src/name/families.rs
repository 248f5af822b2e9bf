//! Cells that show one picture, whatever lies behind it.

use std::cmp::Reverse;

use crate::looks::{LookId, Looks};

/// A game has no more pictures than this.
const MOST_FAMILIES: usize = 28;

pub(crate) struct Family {
    /// The commonest of its looks.
    pub look: LookId,
    pub cells: Vec<usize>,
}

/// The families of `cells`, the largest first, unless there are too many.
pub(crate) fn families(looks: &Looks, cells: &[LookId]) -> Option<Vec<Family>> {
    let mut members = vec![Vec::new(); looks.len()];
    cells.iter().enumerate().for_each(|(cell, &look)| members[look].push(cell));
    let mut alone: Vec<Family> = members.into_iter().enumerate().map(|(look, cells)| Family { look, cells }).collect();
    alone.retain(|family| !family.cells.is_empty());
    alone.sort_by_key(|family| Reverse(family.cells.len()));

    let mut families: Vec<Family> = Vec::new();
    for &Family { look, .. } in &alone {
        if !families.iter().any(|family| looks[family.look].thumb.is_kin(&looks[look].thumb)) {
            families.push(Family { look, cells: Vec::new() });
        }
        if families.len() > MOST_FAMILIES {
            return None;
        }
    }
    for Family { look, cells } in alone {
        let thumb = &looks[look].thumb;
        let kin = families.iter_mut().filter(|family| looks[family.look].thumb.is_kin(thumb));
        let distance = |family: &Family| looks[family.look].thumb.relief_distance(thumb).0;
        kin.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.cells.extend(cells);
    }
    families.retain(|family| !family.cells.is_empty());
    families.sort_by_key(|family| Reverse(family.cells.len()));
    Some(families)
}
