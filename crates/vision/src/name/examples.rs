//! A game draws each number in one colour and each mark in one way, which checks the classifier's opinion.

use minefinder_board::Tile;

use super::correct::Group;
use super::is_blank;
use crate::looks::{LookId, Looks};
use crate::thumb::Thumb;

/// The cost of a name whose surest example is drawn otherwise.
const UNLIKE: f32 = 3.5;
/// The same for a mine, since the one that went off is.
const UNLIKE_MINE: f32 = 1.0;
/// The cosine below which two inks differ.
const SAME_INK: f32 = 0.75;

/// Makes each name dearer for the groups that are unlike its surest example.
pub(super) fn weigh(looks: &Looks, cells: &[LookId], groups: &mut [Group]) {
    let thumbs: Vec<&Thumb> = groups.iter().map(|group| &looks[cells[group.cells[0]]].thumb).collect();
    let inks: Vec<[f32; 3]> = thumbs.iter().map(|thumb| thumb.ink()).collect();
    weigh_numbers_of_marks(groups);
    let tiles = (1..=8).map(Tile::Open).chain([Tile::Flag, Tile::Question, Tile::Mine]);
    let examples: Vec<(Tile, usize)> = tiles.filter_map(|tile| Some((tile, surest(groups, tile)?))).collect();
    for (index, group) in groups.iter_mut().enumerate() {
        let thumb = thumbs[index];
        for (tile, cost) in &mut group.names {
            let example = examples.iter().find(|example| example.0 == *tile).map(|example| example.1);
            let has_other_ink = |other: usize| {
                (0..3).map(|channel| inks[index][channel] * inks[other][channel]).sum::<f32>() < SAME_INK
            };
            let is_unlike = match example {
                Some(example) => {
                    has_other_ink(example) || tile.number().is_none() && thumb.agreement(thumbs[example]) < 0.3
                }
                // Blank cells come in numbers, so a rare look with something bold in it is none.
                None => is_blank(*tile) && thumb.boldness() > 3.0 && group.cells.len() <= 4,
            };
            if is_unlike {
                *cost += if *tile == Tile::Mine { UNLIKE_MINE } else { UNLIKE };
            }
        }
    }
}

/// Players set few question marks, and a game that shows one mine mostly shows many.
fn weigh_numbers_of_marks(groups: &mut [Group]) {
    let is_mine =
        |group: &&Group| group.names.iter().min_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|name| name.0 == Tile::Mine);
    let is_lost = groups.iter().filter(is_mine).map(|group| group.cells.len()).sum::<usize>() >= 5;
    for Group { cells, names, .. } in groups {
        for (tile, cost) in names {
            match tile {
                Tile::Question if cells.len() > 8 => *cost += 2.0,
                Tile::Mine if is_lost => *cost -= 1.4,
                _ => {}
            }
        }
    }
}

/// The group that is most clearly and most often `tile`.
fn surest(groups: &[Group], tile: Tile) -> Option<usize> {
    let lead = |group: &Group| {
        let cost = |own: bool| {
            group.names.iter().filter(|name| (name.0 == tile) == own).map(|name| name.1).fold(f32::MAX, f32::min)
        };
        cost(false) - cost(true)
    };
    let leads = groups.iter().map(lead).enumerate().filter(|&(_, lead)| lead > 1.5);
    let weight = |&(index, lead): &(usize, f32)| lead * (groups[index].cells.len() as f32).sqrt();
    Some(leads.max_by(|a, b| weight(a).total_cmp(&weight(b)))?.0)
}
