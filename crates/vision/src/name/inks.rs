//! A game writes each number in one colour, which checks the classifier's opinion of a shape.

use minefinder_board::Tile;

use super::correct::Group;
use crate::looks::{LookId, Looks};

/// The cost of a number whose surest example has another colour.
const OTHER_INK: f32 = 3.5;
/// The cosine below which two inks differ.
const ALIKE: f32 = 0.75;

/// Makes each number dearer for the groups whose ink is not that number's.
pub(super) fn weigh(looks: &Looks, cells: &[LookId], groups: &mut [Group]) {
    let inks: Vec<[f32; 3]> = groups.iter().map(|group| looks[cells[group.cells[0]]].thumb.ink()).collect();
    let is_alike = |a: usize, b: usize| (0..3).map(|channel| inks[a][channel] * inks[b][channel]).sum::<f32>() > ALIKE;
    let lead = |group: &Group, tile: Tile| {
        let cost = |own: bool| {
            group.names.iter().filter(|name| (name.0 == tile) == own).map(|name| name.1).fold(f32::MAX, f32::min)
        };
        cost(false) - cost(true)
    };
    let surest = (1..=8).map(Tile::Open).filter_map(|tile| {
        let leads = groups.iter().map(|group| lead(group, tile)).enumerate().filter(|&(_, lead)| lead > 1.5);
        let weight = |&(index, lead): &(usize, f32)| lead * (groups[index].cells.len() as f32).sqrt();
        Some((tile, leads.max_by(|a, b| weight(a).total_cmp(&weight(b)))?.0))
    });
    for (tile, example) in surest.collect::<Vec<_>>() {
        for (index, group) in groups.iter_mut().enumerate() {
            let other_ink = group.names.iter_mut().filter(|name| name.0 == tile && !is_alike(index, example));
            other_ink.for_each(|name| name.1 += OTHER_INK);
        }
    }
}
