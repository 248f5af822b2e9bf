//! Seeded maps of several kinds.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// How the walls inside a generated map lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terrain {
    /// No walls inside.
    Room,
    /// A quarter of the cells are walls, at random.
    Cave,
    /// Corridors one cell wide, with a loop for about every eight junctions.
    Maze,
    /// Rooms of 7 by 7 with doors between most of them.
    House,
}

/// Every terrain.
pub const TERRAINS: [Terrain; 4] = [Terrain::Room, Terrain::Cave, Terrain::Maze, Terrain::House];

/// The text of a valid map with `collectibles`, or as many as fit.
///
/// # Panics
///
/// If a side is under 5, or there is to be no collectible.
pub fn generate(terrain: Terrain, (width, height): (usize, usize), collectibles: usize, seed: u64) -> String {
    assert!(width >= 5 && height >= 5 && collectibles > 0, "a generated map is 5x5 or more, with a collectible");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let mut cells = lay_out(terrain, width, height, &mut random);
        let floor: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == b'0').collect();
        let (Some(&player), Some(&exit)) = (floor.choose(&mut random), floor.choose(&mut random)) else {
            continue;
        };
        cells[exit] = b'E';
        cells[player] = b'P';
        let mut reached = vec![player];
        let mut seen = vec![false; cells.len()];
        for next in 0.. {
            let Some(&cell) = reached.get(next) else {
                break;
            };
            for near in [cell - width, cell + width, cell - 1, cell + 1] {
                if !std::mem::replace(&mut seen[near], true) && cells[near] == b'0' {
                    reached.push(near);
                }
            }
        }
        if exit != player && seen[exit] && reached.len() > 1.max(floor.len() / 2) {
            reached[1..].shuffle(&mut random);
            reached[1..].iter().take(collectibles).for_each(|&cell| cells[cell] = b'C');
            return cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect();
        }
    }
}

fn lay_out(terrain: Terrain, width: usize, height: usize, random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let is_inside = |cell: usize| (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width));
    let mut cells = vec![b'1'; width * height];
    for cell in (0..width * height).filter(|&cell| is_inside(cell)) {
        let (x, y) = (cell % width, cell / width);
        let is_floor = match terrain {
            Terrain::Room => true,
            Terrain::Cave => random.random_ratio(3, 4),
            Terrain::Maze => (x + y) % 2 == 1 && random.random_ratio(1, 10),
            Terrain::House => (x % 8 != 0 && y % 8 != 0) || random.random_ratio(1, 6),
        };
        cells[cell] = if is_floor { b'0' } else { b'1' };
    }
    if let Terrain::Maze = terrain {
        let mut trail = vec![width + 1];
        cells[width + 1] = b'0';
        while let Some(&cell) = trail.last() {
            let ahead = [cell.wrapping_sub(2 * width), cell + 2 * width, cell - 2, cell + 2];
            let fresh = |&next: &usize| is_inside(next) && is_inside((cell + next) / 2) && cells[next] == b'1';
            match ahead.into_iter().filter(fresh).collect::<Vec<_>>().choose(random) {
                Some(&next) => {
                    (cells[next], cells[(cell + next) / 2]) = (b'0', b'0');
                    trail.push(next);
                }
                None => _ = trail.pop(),
            }
        }
    }
    cells
}
