//! Patrols pace to and fro along a straight beat, so their places follow from the move count alone.

use std::ops::Range;

use crate::map::{Cell, Map, Tile};

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    start: Cell,
    horizontal: bool,
    beat: Range<usize>,
}

impl Patrol {
    /// Each patrol takes the longer of the two straight runs through its start; the horizontal one if they tie.
    pub fn all(map: &Map) -> Vec<Patrol> {
        let free = |x, y| matches!(map.tile(Cell { x, y }), Tile::Floor | Tile::Collectible);
        // Patrols come in reading order, so remembering the last runs measures each run once.
        let mut across = (0, 0..0);
        let mut down = vec![0..0; map.width()];
        let patrol = |&start: &Cell| {
            let Cell { x, y } = start;
            if across.0 != y || !across.1.contains(&x) {
                across = (y, run_through(x, |x| free(x, y)));
            }
            if !down[x].contains(&y) {
                down[x] = run_through(y, |y| free(x, y));
            }
            let horizontal = across.1.len() >= down[x].len();
            Patrol { start, horizontal, beat: if horizontal { across.1.clone() } else { down[x].clone() } }
        };
        map.patrols().iter().map(patrol).collect()
    }

    pub fn after(&self, moves: usize) -> Cell {
        let span = self.beat.len() - 1;
        if span == 0 {
            return self.start;
        }
        let first = if self.horizontal { self.start.x } else { self.start.y };
        let phase = (first - self.beat.start + moves) % (2 * span);
        let along = self.beat.start + phase.min(2 * span - phase);
        if self.horizontal { Cell { x: along, ..self.start } } else { Cell { y: along, ..self.start } }
    }
}

fn run_through(middle: usize, free: impl Fn(usize) -> bool) -> Range<usize> {
    let before = (0..middle).rev().take_while(|&at| free(at)).count();
    let after = (middle..).take_while(|&at| free(at)).count();
    middle - before..middle + after
}
