//! Turns a part into a layered graph and counts its paths.
//!
//! A node is what the clues that are open (partly swept) still need. Layouts that agree on that are merged,
//! whatever came before, and are told apart only by how many mines they have used.

use super::{CHOOSE, Count, Edge, Part, order};
use crate::SolveError;
use crate::field::{Field, size_of};

/// The needs of the open clues, four bits each. The top bit of each four catches a borrow.
type Needs = u128;
pub(super) const SLOTS: usize = 32;
const GUARDS: Needs = Needs::MAX / 15 * 8;

/// Layers up to this wide are searched in a line rather than hashed.
const NARROW: usize = 24;
/// A part that needs more edges than this for each group is worth ordering with care.
const EDGES_PER_EASY_GROUP: usize = 150;
/// Beyond this many layouts, a part's chances would leave the range of a float.
const MOST_LAYOUTS: f64 = 1e270;

/// The work that one count may still do. `FULL` is about half a second and 350 MB.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    edges: usize,
    counts: usize,
}

impl Budget {
    pub const FULL: Self = Self { edges: 6_000_000, counts: 28_000_000 };
    /// Enough for the parts that need no careful order.
    pub const SMALL: Self = Self { edges: 0, counts: 1_000_000 };
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The range of mines used on the way here.
    fewest: u16,
    most: u16,
    /// Where its counts start within its layer, or `DEAD` if no layout passes through it.
    start: u32,
}

const DEAD: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// For each open clue, its slot in `Needs` and its cells still to sweep, which is 0 for any other spot.
    open: Vec<(u8, u8)>,
    layer: Vec<Needs>,
    next: Vec<Needs>,
    table: Vec<u32>,
    nodes: Vec<Node>,
    behind: Vec<f64>,
    ahead: Vec<f64>,
}

impl Count {
    /// Builds the graph of `part` and counts its layouts, unless that is over budget.
    pub(super) fn sweep(&mut self, field: &Field, part: &mut Part, budget: &mut Budget) -> Result<(), SolveError> {
        let (first_edge, first_count) = (self.edges.len(), self.ways.len());
        let mut linked = self.link(field, part, EDGES_PER_EASY_GROUP * part.groups.len())?;
        if !linked && budget.edges > 0 {
            self.edges.truncate(first_edge);
            // The bound can be far too high when clues overlap heavily, so only a hopeless one is believed.
            if order::improve(field, &mut self.groups[part.groups.clone()]) < 1e13 {
                linked = self.link(field, part, budget.edges)?;
                budget.edges = budget.edges.saturating_sub(self.edges.len() - first_edge);
            }
        }
        if linked && self.lay_out(part, budget.counts) && self.count_forward(part) {
            budget.counts -= self.ways.len() - first_count;
        } else {
            self.edges.truncate(first_edge);
            self.ways.truncate(first_count);
            (part.ways, part.fewest) = (0..0, 0);
            self.groups[part.groups.clone()].iter_mut().for_each(|group| group.possible = (2 << group.size) - 1);
        }
        Ok(())
    }

    /// Makes the edges, which for now join node numbers. False if there are too many, or too many open clues.
    fn link(&mut self, field: &Field, part: &Part, most_edges: usize) -> Result<bool, SolveError> {
        self.sweep.open.resize(field.state.len(), (0, 0));
        let linked = self.link_layers(field, part, self.edges.len() + most_edges);
        if linked != Ok(true) {
            for group in &self.groups[part.groups.clone()] {
                group.clues(field).for_each(|clue| self.sweep.open[clue] = (0, 0));
            }
        }
        linked
    }

    fn link_layers(&mut self, field: &Field, part: &Part, edge_limit: usize) -> Result<bool, SolveError> {
        let Scratch { open, layer, next, table, nodes, .. } = &mut self.sweep;
        layer.clear();
        layer.push(0);
        let (mut first_node, mut free_slots, mut room) = (0, u32::MAX, 0);
        for group in &mut self.groups[part.groups.clone()] {
            let (mut opened, mut ones, mut closed): (Needs, Needs, u32) = (0, 0, 0);
            for clue in group.clues(field) {
                let (slot, left) = &mut open[clue];
                if *left == 0 {
                    if free_slots == 0 {
                        return Ok(false);
                    }
                    (*slot, *left) = (free_slots.trailing_zeros() as u8, size_of(field.around[clue]));
                    free_slots &= free_slots - 1;
                    opened |= (field.need[clue] as Needs) << (4 * *slot);
                    room |= Needs::from(*left) << (4 * *slot);
                }
                *left -= group.size;
                ones |= 1 << (4 * *slot);
                closed |= u32::from(*left == 0) << *slot;
            }
            free_slots |= closed;
            room -= ones * Needs::from(group.size);

            next.clear();
            table.clear();
            if layer.len() > NARROW {
                table.resize((layer.len() * (usize::from(group.size) + 2)).next_power_of_two(), DEAD);
            }
            let (first_edge, first_next) = (self.edges.len(), first_node + layer.len() as u32);
            for (&needs, from) in layer.iter().zip(first_node..) {
                let mut guarded = needs | opened | GUARDS;
                for mines in 0..=group.size {
                    let needs = guarded & !GUARDS;
                    if ((room | GUARDS) - needs) & GUARDS == GUARDS {
                        self.edges.push(Edge { from, to: first_next + find_or_add(next, table, needs), len: 0, mines });
                    }
                    guarded -= ones;
                    if guarded & GUARDS != GUARDS {
                        break;
                    }
                }
                if self.edges.len() > edge_limit {
                    return Ok(false);
                }
            }
            if next.is_empty() {
                return Err(SolveError::Conflict { cell: field.cell(group.clue) });
            }
            group.edges = first_edge..self.edges.len();
            group.after = first_next as usize..first_next as usize + next.len();
            first_node = first_next;
            std::mem::swap(layer, next);
        }
        nodes.clear();
        nodes.resize(first_node as usize + 1, Node { fewest: u16::MAX, most: 0, start: DEAD });
        Ok(true)
    }

    /// Drops the dead ends, and points the other edges at their counts. False if there would be too many counts.
    fn lay_out(&mut self, part: &mut Part, most_counts: usize) -> bool {
        let nodes = &mut self.sweep.nodes[..];
        let first_edge = self.groups[part.groups.start].edges.start;
        nodes[nodes.len() - 1].start = 0;
        for edge in self.edges[first_edge..].iter().rev() {
            nodes[edge.from as usize].start &= nodes[edge.to as usize].start;
        }
        nodes[0].fewest = 0;
        let mut before = self.ways.len()..self.ways.len() + 1;
        let mut kept = first_edge;
        for group in &mut self.groups[part.groups.clone()] {
            let first_kept = kept;
            for index in group.edges.clone() {
                let edge = self.edges[index];
                let (from, to) = (nodes[edge.from as usize], &mut nodes[edge.to as usize]);
                if to.start != DEAD {
                    to.fewest = to.fewest.min(from.fewest + u16::from(edge.mines));
                    to.most = to.most.max(from.most + u16::from(edge.mines));
                    group.possible |= 1 << edge.mines;
                    self.edges[kept] = edge;
                    kept += 1;
                }
            }
            let mut width = 0;
            for node in nodes[group.after.clone()].iter_mut().filter(|node| node.start != DEAD) {
                node.start = width as u32;
                width += usize::from(node.most - node.fewest) + 1;
            }
            if before.end + width - self.ways.len() > most_counts {
                return false;
            }
            for edge in &mut self.edges[first_kept..kept] {
                let (from, to) = (nodes[edge.from as usize], nodes[edge.to as usize]);
                edge.from = from.start;
                edge.to = to.start + u32::from(from.fewest + u16::from(edge.mines) - to.fewest);
                edge.len = from.most - from.fewest + 1;
            }
            group.edges = first_kept..kept;
            group.after = before.end..before.end + width;
            group.before = std::mem::replace(&mut before, group.after.clone());
        }
        self.edges.truncate(kept);
        (part.ways, part.fewest) = (before, usize::from(nodes[nodes.len() - 1].fewest));
        true
    }

    /// Counts the ways to reach each node. False if they are too many for a float.
    fn count_forward(&mut self, part: &mut Part) -> bool {
        self.ways.push(1.0);
        self.ways.resize(part.ways.end, 0.0);
        for group in &self.groups[part.groups.clone()] {
            let (before, after) = self.ways[group.before.start..].split_at_mut(group.before.len());
            let choose = &CHOOSE[usize::from(group.size)];
            for edge in &self.edges[group.edges.clone()] {
                let (len, factor) = (usize::from(edge.len), choose[usize::from(edge.mines)]);
                for (to, from) in after[edge.to as usize..][..len].iter_mut().zip(&before[edge.from as usize..]) {
                    *to += from * factor;
                }
            }
        }
        part.layouts = self.ways[part.ways.clone()].iter().sum();
        part.layouts < MOST_LAYOUTS
    }

    /// Carries the chance of each of a part's layouts back through its graph, which gives each group's risk.
    ///
    /// Chances are only ever multiplied by whole numbers here, so none can underflow to a false certainty.
    pub(super) fn count_back(&mut self, part: usize) {
        let part = &mut self.parts[part];
        let Scratch { behind, ahead, .. } = &mut self.sweep;
        ahead.clear();
        ahead.extend_from_slice(&self.chances[part.chances..][..part.ways.len()]);
        let (mut mean, mut square) = (0.0, 0.0);
        for (extra, (ways, chance)) in self.ways[part.ways.clone()].iter().zip(&*ahead).enumerate() {
            mean += ways * chance * extra as f64;
            square += ways * chance * (extra * extra) as f64;
        }
        (part.mean, part.variance) = (part.fewest as f64 + mean, (square - mean * mean).max(0.0));

        for group in self.groups[part.groups.clone()].iter_mut().rev() {
            let (ways, size) = (&self.ways[group.before.clone()], usize::from(group.size));
            behind.clear();
            behind.resize(ways.len(), 0.0);
            let mut flows = [0.0; 9];
            for edge in &self.edges[group.edges.clone()] {
                let (from, len, mines) = (edge.from as usize, usize::from(edge.len), usize::from(edge.mines));
                let mut flow = 0.0;
                let ends = behind[from..][..len].iter_mut().zip(&ahead[edge.to as usize..]);
                for ((behind, ahead), ways) in ends.zip(&ways[from..]) {
                    let chance = ahead * CHOOSE[size][mines];
                    *behind += chance;
                    flow += ways * chance;
                }
                flows[mines] += flow;
            }
            let (mut mined, mut split) = (0.0, 0.0);
            group.possible = 0;
            for (mines, &flow) in flows[..=size].iter().enumerate() {
                group.possible |= u16::from(flow > 0.0) << mines;
                mined += flow * mines as f64;
                split += flow * (mines * (size - mines)) as f64;
            }
            group.risk = mined / size as f64;
            group.split = split / (size * (size - 1)).max(1) as f64;
            std::mem::swap(behind, ahead);
        }
    }
}

/// The index of `needs` in `layer`, where it is added if new. `table` is a hash index, or empty for a narrow layer.
#[inline]
fn find_or_add(layer: &mut Vec<Needs>, table: &mut [u32], needs: Needs) -> u32 {
    if table.is_empty() {
        if let Some(index) = layer.iter().position(|&other| other == needs) {
            return index as u32;
        }
    } else {
        let folded = needs as u64 ^ ((needs >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let mut place = (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - table.len().trailing_zeros())) as usize;
        while table[place] != DEAD {
            if layer[table[place] as usize] == needs {
                return table[place];
            }
            place = (place + 1) & (table.len() - 1);
        }
        table[place] = layer.len() as u32;
    }
    layer.push(needs);
    layer.len() as u32 - 1
}
