//! What the tracker has learnt of an illustrated game, whose pictures are named by the rules rather than by shape.

use std::collections::BTreeMap;

use minefinder_board::{Size, Tile};
use minefinder_pixels::Image;

use crate::looks::{LookId, Looks};
use crate::name::cipher::Cipher;
use crate::name::clues::deduce;
use crate::name::families::{Family, families};
use crate::name::regions::{Shore, regions};

/// A frame with more new pictures than this has something lying over it.
const MOST_NEW: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Legend(BTreeMap<LookId, Tile>);

pub(super) struct Frame {
    pub tiles: Vec<Tile>,
    pub doubtful: Vec<usize>,
    pub settled: bool,
}

impl Legend {
    pub fn learn(&mut self, look: LookId, tile: Tile) {
        self.0.insert(look, tile);
    }

    /// Names the cells of one frame, unless they make no sense.
    pub fn name(&mut self, image: &Image, looks: &Looks, size: Size, cells: &[LookId]) -> Option<Frame> {
        let families = families(looks, cells)?;
        let known: Vec<Option<Tile>> = families.iter().map(|family| self.recall(looks, cells, family)).collect();
        let new = known.iter().filter(|name| name.is_none()).count();
        // Only hidden cells ever fill a board, so any other name was mislearnt.
        if families[0].cells.len() * 10 > cells.len() * 9 && known[0] != Some(Tile::Hidden) {
            return None;
        }
        if new == 0 {
            let mut tiles = vec![Tile::Hidden; cells.len()];
            for (family, &name) in families.iter().zip(known.iter().flatten()) {
                family.cells.iter().for_each(|&cell| tiles[cell] = name);
            }
            let settled = !release_pressed(size, &mut tiles);
            if deduce(size, &tiles, [false; 4]).clashes.is_empty() {
                return Some(Frame { tiles, doubtful: Vec::new(), settled });
            }
        }
        if new > MOST_NEW {
            return None;
        }
        let key = Cipher { image, looks, size, open: [false; 4], families: &families, known: &known }.solve()?;
        // The end of a game brings banners and fading, from which nothing is learnt.
        let is_over = key.names.contains(&Tile::Mine);
        for (index, family) in
            families.iter().enumerate().filter(|&(index, _)| !is_over && known[index] != Some(key.names[index]))
        {
            if key.doubtful[index] {
                self.0.retain(|&look, _| !looks[look].thumb.is_kin(&looks[family.look].thumb));
            } else {
                family.cells.iter().for_each(|&cell| self.learn(cells[cell], key.names[index]));
            }
        }
        let (tiles, doubtful) = key.apply(size, &families);
        Some(Frame { tiles, doubtful, settled: true })
    }

    fn recall(&self, looks: &Looks, cells: &[LookId], family: &Family) -> Option<Tile> {
        let kin = || self.0.iter().find(|(look, _)| looks[**look].thumb.is_kin(&looks[family.look].thumb));
        family.cells.iter().find_map(|&cell| self.0.get(&cells[cell])).or_else(|| Some(kin()?.1)).copied()
    }
}

/// Zeros that touch hidden cells are only held down. Closes them, and says whether there were any.
fn release_pressed(size: Size, tiles: &mut [Tile]) -> bool {
    let zeros: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Open(0)).collect();
    let mut pressed = regions(size, &zeros, |_| true);
    pressed.retain(|region| region.len() <= 9 && Shore::of(size, tiles, [false; 4], region).hidden > 0);
    pressed.iter().flatten().for_each(|&cell| tiles[cell] = Tile::Hidden);
    !pressed.is_empty()
}
