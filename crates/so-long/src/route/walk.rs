//! A route as the number of times it crosses each border between cells. Pieces may be added in any order: Euler's
//! theorem makes one route of them.

use crate::map::{Direction, Map, around};

pub(super) struct Walk {
    width: usize,
    /// For each cell, the crossings to its right and downward.
    crossings: Vec<[u8; 2]>,
    moves: usize,
}

impl Walk {
    pub fn new(map: &Map) -> Walk {
        Walk { width: map.width, crossings: vec![[0; 2]; map.tiles.len()], moves: 0 }
    }

    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Adds a step between neighbouring cells. Of three crossings two are wasted, and are dropped.
    pub fn cross(&mut self, from: usize, to: usize) {
        let count = self.border(from, to);
        if *count == 2 {
            *count = 1;
            self.moves -= 1;
        } else {
            *count += 1;
            self.moves += 1;
        }
    }

    fn border(&mut self, a: usize, b: usize) -> &mut u8 {
        &mut self.crossings[a.min(b)][usize::from(a.abs_diff(b) > 1)]
    }

    /// Hierholzer's algorithm, run from the exit so that the steps come off its stack in playing order.
    pub fn into_steps(mut self, map: &Map) -> Vec<Direction> {
        let mut steps = Vec::with_capacity(self.moves);
        let mut trail: Vec<Direction> = Vec::new();
        let mut cell = map.index(map.exit);
        loop {
            let neighbours = around(cell, self.width);
            let ahead = trail.last().copied().into_iter().chain(Direction::ALL);
            if let Some(way) = { ahead }.find(|&way| *self.border(cell, neighbours[way as usize]) > 0) {
                *self.border(cell, neighbours[way as usize]) -= 1;
                trail.push(way);
                cell = neighbours[way as usize];
            } else if let Some(way) = trail.pop() {
                steps.push(way.opposite());
                cell = neighbours[way.opposite() as usize];
            } else {
                break;
            }
        }
        if map.exit_passable {
            steps.truncate(moves_until_won(map, &steps));
        }
        steps
    }
}

/// A route that is not the shortest may cross a passable exit after the last collectible, which ends the game.
fn moves_until_won(map: &Map, steps: &[Direction]) -> usize {
    let mut game = crate::Game::new(map.without_patrols());
    steps.iter().take_while(|&&step| game.step(step)).count()
}
