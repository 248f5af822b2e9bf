//! Counts the layouts that fit a position, which gives every cell's exact probability.
//!
//! 1. [`gather`] splits the frontier into parts that share no clue, and each part into groups of like cells.
//! 2. [`sweep`] turns a part into a layered graph, a group a layer, whose paths are the part's layouts.
//! 3. [`total`] weighs each part's mine counts against the other parts and the cells beside no clue.
//! 4. A pass back through each graph gives the probabilities.
//!
//! A part that is too tangled for any [`order`] of sweep is left to [`estimate`].

mod estimate;
mod gather;
mod layouts;
mod order;
mod sweep;
mod total;
mod wide;

use std::ops::Range;

use crate::SolveError;
use crate::field::{Field, Spot};

/// `CHOOSE[n][k]` is the number of ways to put `k` mines in `n` cells.
pub(crate) const CHOOSE: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut n = 0;
    while n < 9 {
        table[n][0] = 1.0;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Undecided cells that touch exactly the same clues, so that only the number of mines among them matters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// Its cells are the neighbours of this clue that are in `mask`.
    pub clue: Spot,
    pub mask: u8,
    pub size: u8,
    /// Bit `k` is set if some layout puts `k` mines here.
    pub possible: u16,
    pub part: usize,
    /// Its layer of the graph, which leads from the counts at `before` to those at `after`.
    pub edges: Range<usize>,
    pub before: Range<usize>,
    pub after: Range<usize>,
    /// The chance of a mine in any one of its cells.
    pub risk: f64,
    /// The chance that one given cell of it is a mine and another is not.
    pub split: f64,
}

impl Group {
    pub fn cells(&self, field: &Field) -> impl Iterator<Item = Spot> + Clone {
        field.neighbours(self.clue, self.mask)
    }

    /// Whether its cells are all mines, or all safe, if that is certain.
    pub fn verdict(&self) -> Option<bool> {
        (self.possible == 1 || self.possible == 1 << self.size).then_some(self.possible != 1)
    }
}

/// Putting `mines` mines in a group leads from `len` counts of the layer before to as many of the layer after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub len: u16,
    pub mines: u8,
}

/// A connected part of the frontier.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub groups: Range<usize>,
    pub cells: usize,
    /// The fewest mines that its clues allow.
    pub fewest: usize,
    /// Where its numbers of layouts lie in `Count::ways`, for `fewest` mines and up. Empty if it was not swept.
    pub ways: Range<usize>,
    /// Where the chance of one layout with each of those mine counts starts in `Count::chances`.
    pub chances: usize,
    /// The number of its layouts.
    pub layouts: f64,
    /// The mean and variance of its mine count.
    pub mean: f64,
    pub variance: f64,
}

impl Part {
    pub fn is_swept(&self) -> bool {
        !self.ways.is_empty()
    }
}

/// The result of counting, with the buffers that the next count reuses.
#[derive(Debug, Default)]
pub(crate) struct Count {
    pub parts: Vec<Part>,
    pub groups: Vec<Group>,
    pub edges: Vec<Edge>,
    /// For each node of each graph and each number of mines so far, the ways to get there.
    pub ways: Vec<f64>,
    pub chances: Vec<f64>,
    /// The number of undecided cells beside no clue.
    pub interior: usize,
    pub interior_risk: f64,
    pub interior_verdict: Option<bool>,
    /// Whether the probabilities are exact. Verdicts always are.
    pub exact: bool,
    /// The risk at each [`Self::place`].
    pub risks: Vec<f64>,
    /// Each frontier cell's group; stale elsewhere.
    group_at: Vec<u32>,
    gather: gather::Scratch,
    sweep: sweep::Scratch,
    total: total::Scratch,
}

impl Count {
    /// Applies the rules to `field` and counts what is left.
    pub fn run(&mut self, field: &mut Field) -> Result<(), SolveError> {
        field.apply_rules()?;
        self.sweep_parts(field, sweep::Budget::FULL)?;
        if !self.parts.iter().all(Part::is_swept) && estimate::settle_in_windows(field)? {
            self.sweep_parts(field, sweep::Budget::FULL)?;
        }
        self.weigh(field)
    }

    /// Counts again after [`Self::settle`], so that no certain cell is left in a group.
    pub fn rerun(&mut self, field: &mut Field) -> Result<(), SolveError> {
        field.apply_rules()?;
        self.sweep_parts(field, sweep::Budget::FULL)?;
        self.weigh(field)
    }

    /// Records every certain cell in `field`, and says whether there was one. If so, this count is out of date.
    pub fn settle(&self, field: &mut Field) -> bool {
        let before = field.undecided;
        if let Some(mine) = self.interior_verdict {
            for spot in field.interior().collect::<Vec<_>>() {
                field.settle(spot, mine);
            }
        }
        for group in &self.groups {
            if let Some(mine) = group.verdict() {
                for step in crate::field::bits(group.mask) {
                    field.settle(field.neighbour(group.clue, step), mine);
                }
            }
        }
        field.undecided < before
    }

    /// 0 for an undecided cell beside no clue, or else one more than the index of its group.
    #[inline(always)]
    pub fn place(&self, field: &Field, spot: Spot) -> usize {
        std::hint::select_unpredictable(field.clues[spot] != 0, self.group_at[spot] as usize + 1, 0)
    }

    /// The index of an undecided cell's group, unless it is beside no clue.
    #[inline]
    pub fn group_at(&self, field: &Field, spot: Spot) -> Option<usize> {
        (field.clues[spot] != 0).then(|| self.group_at[spot] as usize)
    }

    /// The chance of a mine in an undecided cell.
    #[inline(always)]
    pub fn risk(&self, field: &Field, spot: Spot) -> f64 {
        self.risks[self.place(field, spot)]
    }
}
