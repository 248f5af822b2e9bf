//! The map's biconnected components, by Tarjan's depth-first search from the exit.
//!
//! A route enters a block and leaves it through cells that it cannot avoid, so each block is a problem of its own.
//! A maze without loops falls apart into single steps.

use crate::map::{Map, Tile, around};

/// A block that the route must enter. Cells are indexes into the map.
pub(super) struct Block<'a> {
    /// The cell through which the block hangs on the exit, or the exit itself.
    pub head: usize,
    /// Where the player comes in, if the block lies on his way; otherwise he makes a round trip from `head`.
    pub entry: Option<usize>,
    /// Every cell but `head`.
    pub cells: &'a [u32],
    /// The cells that hold a collectible or the player, or lead to one.
    pub needed: &'a [bool],
}

pub(super) fn for_each(map: &Map, mut visit: impl FnMut(Block)) {
    struct Frame {
        cell: u32,
        /// The earliest cell that this one's subtree touches.
        low: u32,
        sides_left: u8,
    }
    let exit = map.index(map.exit);
    let mut toward_player = map.index(map.player);
    let mut needed: Vec<bool> = map.tiles.iter().map(|&tile| tile == Tile::Collectible).collect();
    needed[toward_player] = true;

    // A cell's number is its height in `pending`, which orders cells as well as a time of discovery does.
    let mut number = vec![0u32; map.tiles.len()];
    let mut pending = vec![exit as u32];
    let mut path = vec![Frame { cell: exit as u32, low: 1, sides_left: 4 }];
    number[exit] = 1;
    while let Some(frame) = path.last_mut() {
        if frame.sides_left > 0 {
            // Right and left come first, so that the search sweeps along the rows as they lie in memory.
            frame.sides_left -= 1;
            let next = around(frame.cell as usize, map.width)[usize::from(frame.sides_left)];
            if number[next] != 0 {
                frame.low = frame.low.min(number[next]);
            } else if map.tiles[next] != Tile::Wall {
                pending.push(next as u32);
                number[next] = pending.len() as u32;
                path.push(Frame { cell: next as u32, low: number[next], sides_left: 4 });
            }
            continue;
        }
        let (first, low) = (number[frame.cell as usize] as usize - 1, frame.low);
        path.pop();
        let Some(parent) = path.last_mut() else { break };
        let head = parent.cell as usize;
        parent.low = parent.low.min(low);
        if low >= number[head] {
            let cells = &pending[first..];
            if cells.iter().any(|&cell| needed[cell as usize]) {
                let entry = cells.contains(&(toward_player as u32)).then_some(toward_player);
                visit(Block { head, entry, cells, needed: &needed });
                needed[head] = true;
                if entry.is_some() {
                    toward_player = head;
                }
            }
            pending.truncate(first);
        }
    }
}
