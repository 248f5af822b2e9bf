//! One block's floor, cut out of the map, and the searches that measure distances on it.

use super::blocks::Block;
use crate::map::{Map, Tile, around};

const BLOCKED: u32 = u32::MAX;

/// Its cells are indexes into the block's bounding box with a border of wall.
pub(super) struct Area {
    width: usize,
    map_width: usize,
    /// The map's index of cell 0.
    origin: usize,
    /// `base` plus the distance for cells that the latest search reached, so that no search needs to clear them.
    marks: Vec<u32>,
    base: u32,
    next_base: u32,
    queue: Vec<u32>,
}

impl Area {
    /// A shut exit stays blocked: a search may start on it, but none passes through.
    pub fn new(map: &Map, block: &Block) -> Area {
        let cells = || block.cells.iter().map(|&cell| cell as usize).chain([block.head]);
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        for (x, y) in cells().map(|cell| (cell % map.width, cell / map.width)) {
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
        }
        let width = right - left + 3;
        let mut area = Area {
            width,
            map_width: map.width,
            origin: (top - 1) * map.width + left - 1,
            marks: vec![BLOCKED; width * (bottom - top + 3)],
            base: 1,
            next_base: 1,
            queue: vec![0; block.cells.len() + 2],
        };
        for cell in cells().filter(|&cell| map.exit_passable || map.tiles[cell] != Tile::Exit) {
            let cell = area.cell_at(cell);
            area.marks[cell] = 0;
        }
        area
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn cell_at(&self, on_map: usize) -> usize {
        (on_map - self.origin) / self.map_width * self.width + (on_map - self.origin) % self.map_width
    }

    pub fn on_map(&self, cell: usize) -> usize {
        self.origin + cell / self.width * self.map_width + cell % self.width
    }

    pub fn coordinates(&self, cell: usize) -> [i32; 2] {
        [(cell % self.width) as i32, (cell / self.width) as i32]
    }

    pub fn around(&self, cell: usize) -> [usize; 4] {
        around(cell, self.width)
    }

    pub fn is_floor(&self, cell: usize) -> bool {
        self.marks[cell] != BLOCKED
    }

    fn begin_search(&mut self) {
        if self.next_base > BLOCKED / 2 {
            self.marks.iter_mut().filter(|mark| **mark != BLOCKED).for_each(|mark| *mark = 0);
            self.next_base = 1;
        }
        self.base = self.next_base;
    }

    /// Breadth-first search: shows `visit` the cells at distance 1, 2, ... for as long as it returns true.
    pub fn spread(&mut self, from: usize, mut visit: impl FnMut(u32, &[u32]) -> bool) {
        self.begin_search();
        let (marks, queue, base) = (&mut self.marks[..], &mut self.queue[..], self.base);
        marks[from] = marks[from].max(base);
        queue[0] = from as u32;
        let (mut ring, mut distance) = (0..1, 0);
        loop {
            distance += 1;
            let mut end = ring.end;
            for at in ring.clone() {
                // Written without branches, which walls would make unpredictable.
                for next in around(queue[at] as usize, self.width) {
                    let mark = marks[next];
                    queue[end] = next as u32;
                    end += usize::from(mark < base);
                    marks[next] = mark.max(base);
                }
            }
            ring = ring.end..end;
            if ring.is_empty() || !visit(distance, &queue[ring.clone()]) {
                break;
            }
        }
        self.next_base = base + 1;
    }

    /// A* from one floor cell to another: their distance, or `limit` if that is less. Each cell searched is taken
    /// from `budget`, and the answer is `None` if that runs out.
    pub fn aim(&mut self, from: usize, to: usize, limit: u32, budget: &mut usize) -> Option<u32> {
        let (start, goal) = (self.coordinates(from), self.coordinates(to));
        self.begin_search();
        self.marks[from] = self.base;
        // A step changes the estimate of the whole path by 0 or 2, so two stacks are the priority queue.
        let mut estimate = start[0].abs_diff(goal[0]) + start[1].abs_diff(goal[1]);
        let (mut direct, mut detours) = (vec![(from, self.base)], Vec::new());
        while self.marks[to] < self.base && estimate < limit {
            let Some((cell, mark)) = direct.pop() else {
                assert!(!detours.is_empty(), "a block is connected");
                std::mem::swap(&mut direct, &mut detours);
                estimate += 2;
                continue;
            };
            if mark != self.marks[cell] {
                continue;
            }
            self.next_base = self.next_base.max(mark + 2);
            *budget = budget.checked_sub(1)?;
            let [x, y] = self.coordinates(cell);
            let is_nearer = [y > goal[1], y < goal[1], x > goal[0], x < goal[0]];
            for (next, nearer) in self.around(cell).into_iter().zip(is_nearer) {
                if self.marks[next] < self.base || (mark + 2..BLOCKED).contains(&self.marks[next]) {
                    self.marks[next] = mark + 1;
                    if nearer { &mut direct } else { &mut detours }.push((next, mark + 1));
                }
            }
        }
        self.next_base = self.next_base.max(self.base + 1);
        Some(estimate.min(limit))
    }

    /// Shows `step` each pair of map cells along a shortest path. Either end may be a shut exit.
    pub fn trace(&mut self, a: usize, b: usize, mut step: impl FnMut(usize, usize)) {
        let (from, to) = if self.is_floor(b) { (a, b) } else { (b, a) };
        let was_floor = self.is_floor(from);
        self.aim(from, to, u32::MAX, &mut { usize::MAX });
        let mut cell = to;
        while cell != from {
            let before = self.around(cell).into_iter().find(|&next| self.marks[next] == self.marks[cell] - 1);
            let before = before.expect("a marked cell was reached from a neighbour");
            step(self.on_map(before), self.on_map(cell));
            cell = before;
        }
        self.marks[from] = if was_floor { 0 } else { BLOCKED };
    }
}
