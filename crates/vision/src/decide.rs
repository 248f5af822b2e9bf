//! Finds the likeliest legal position, and the rivals that come near it.
//!
//! Costs are negative natural logarithms of probabilities.

use std::collections::BTreeMap;

use minefinder_board::{Position, Size, Tile};
use minefinder_solver::{SolveError, Solver, Strength};

use crate::Doubt;
use crate::clues::deduce;
use crate::context::{Belief, FLAG, HIDDEN, MARKS, MINE, OUTSIDE, TILES, UNSEEN};
use crate::describe::{Description, unlikeness};

/// The cost of a clue that no layout of mines meets.
const CLASH: f32 = 10.0;
/// A cell is doubtful if the chance that it is wrong is more than this.
const DOUBTFUL: f32 = 0.03;
/// A rival that costs this much more than the reading is too unlikely to matter.
const REMOTE: f32 = 5.5;
/// Bounds the search: the cells of all the positions that it may check.
const WORK: usize = 1_500_000;

type Costs = [f32; TILES.len()];
/// For each cell, the odds of each other class against the one that was read.
type Rivals = BTreeMap<usize, BTreeMap<usize, f32>>;

/// What is known of one cell.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    costs: Costs,
    /// Only a cell that was read has one.
    description: Option<&'a Description>,
}

impl<'a> Evidence<'a> {
    pub fn seen(belief: &Belief, description: &'a Description) -> Self {
        let chance = |class: usize| belief[class] + if class == UNSEEN { 0.2 * belief[OUTSIDE] } else { 0.0 };
        // The context network alone can find a mark that is only a colour, but a tint or a gleam is far commoner.
        let blankness = description[0] + description[HIDDEN];
        let cost = |class: usize| -chance(class).ln() + if MARKS.contains(&class) { 2.5 * blankness } else { 0.0 };
        Self { costs: std::array::from_fn(cost), description: Some(description) }
    }

    pub fn certain(tile: Tile) -> Self {
        Self { costs: TILES.map(|each| if each == tile { 0.0 } else { f32::INFINITY }), description: None }
    }

    fn cheapest(&self) -> usize {
        (0..TILES.len()).min_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b])).unwrap_or(UNSEEN)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.description.zip(other.description).is_some_and(|(a, b)| unlikeness(a, b) < 1.0)
    }
}

/// Sets a cell to the tile that the user says it is. If that corrects a misreading, the cells that look the same were
/// misread too.
pub(crate) fn fix(cells: &mut [Evidence], at: usize, tile: Tile) {
    let was = std::mem::replace(&mut cells[at], Evidence::certain(tile));
    let (Some(class), read) = (TILES.iter().position(|&each| each == tile), was.cheapest()) else { return };
    let excess = was.costs[class] - was.costs[read];
    // Otherwise the user is playing on, or trying something out.
    if excess < REMOTE || [tile, TILES[read]].iter().all(|tile| matches!(tile, Tile::Open(1..))) {
        cells.iter_mut().filter(|cell| cell.is_like(&was)).for_each(|cell| cell.costs[class] -= excess + REMOTE);
    }
}

pub(crate) struct Decision {
    pub tiles: Vec<Tile>,
    /// In reading order.
    pub doubts: Vec<Doubt>,
    /// How many cells the rules overruled.
    pub overruled: usize,
    /// How many clues are still not met.
    pub clashes: usize,
}

/// Another reading of one cell, or of all the cells that look like it.
struct Change {
    cells: Vec<usize>,
    class: usize,
    cost: f32,
}

pub(crate) fn decide(size: Size, cells: &[Evidence]) -> Decision {
    let looks = looks(cells);
    let cells = &with_marks_placed(size, pooled(cells, &looks));
    let first: Vec<usize> = cells.iter().map(Evidence::cheapest).collect();
    let mut search =
        Search { size, cells, classes: first.clone(), looks, solver: Solver::new(Strength::Fast), work: 0 };
    let mut rivals = Rivals::new();
    let mut note = |cells: &[usize], class: usize, excess: f32| {
        for &at in cells.iter().filter(|_| excess < REMOTE) {
            let odds = rivals.entry(at).or_default().entry(class).or_default();
            *odds = odds.max((-excess.max(0.0)).exp());
        }
    };

    let mut clashes = search.clashes(None);
    while !clashes.is_empty() && search.work < WORK {
        let (best, others) = search.repairs(&clashes);
        let Some((least, best)) = best else { break };
        for (total, other) in others {
            note(&other.cells, other.class, total - least);
            // If that one is right, this one was not needed.
            best.cells
                .iter()
                .filter(|at| !other.cells.contains(at))
                .for_each(|&at| note(&[at], search.classes[at], total - least));
        }
        best.cells.iter().for_each(|&at| note(&[at], search.classes[at], -least));
        best.cells.iter().for_each(|&at| search.classes[at] = best.class);
        clashes = search.clashes(None);
    }
    search.work = 0;
    for change in search.changes(|_| REMOTE) {
        let added =
            if search.work < WORK { search.clashes(Some(&change)).len().saturating_sub(clashes.len()) } else { 0 };
        note(&change.cells, change.class, change.cost + CLASH * added as f32);
    }
    clashes.iter().filter(|&&at| cells[at].description.is_some()).for_each(|&at| note(&[at], UNSEEN, 0.0));
    spread(&mut rivals, cells, &search.classes);

    let doubts = rivals.into_iter().filter_map(|(at, mut odds)| {
        odds.remove(&search.classes[at]);
        let (against, mut odds): (f32, Vec<_>) = (odds.values().sum(), odds.into_iter().collect());
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (chance, rivals) = (against / (1.0 + against), odds.into_iter().map(|(class, _)| TILES[class]).collect());
        (chance > DOUBTFUL && search.classes[at] != UNSEEN).then(|| Doubt { cell: size.cell(at), chance, rivals })
    });
    Decision {
        doubts: doubts.collect(),
        tiles: search.classes.iter().map(|&class| TILES[class]).collect(),
        overruled: first.iter().zip(&search.classes).filter(|(first, last)| first != last).count(),
        clashes: clashes.len(),
    }
}

/// A skin that makes many of one tile look like another casts doubt on the rest of them.
fn spread(rivals: &mut Rivals, cells: &[Evidence], classes: &[usize]) {
    for (read, rival) in (0..UNSEEN).flat_map(|read| (0..UNSEEN).map(move |rival| (read, rival))) {
        let alike = || (0..cells.len()).filter(|&at| classes[at] == read);
        let odds: Vec<f32> = alike().filter_map(|at| rivals.get(&at)?.get(&rival).copied()).collect();
        let shared = 0.6 * odds.iter().sum::<f32>() / alike().count() as f32;
        if odds.len() >= 3 && shared > DOUBTFUL {
            for at in alike().filter(|&at| cells[at].costs[rival] - cells[at].costs[read] < 2.0 * REMOTE) {
                let odds = rivals.entry(at).or_default().entry(rival).or_default();
                *odds = odds.max(shared);
            }
        }
    }
}

/// A game draws each tile in one way, so each cell takes most of its evidence from all that look the same.
fn pooled<'a>(cells: &[Evidence<'a>], looks: &[Vec<usize>]) -> Vec<Evidence<'a>> {
    /// What a cell keeps of its own.
    const OWN: f32 = 0.3;
    let mut pooled = cells.to_vec();
    for (look, class) in looks.iter().flat_map(|look| (0..TILES.len()).map(move |class| (look, class))) {
        let mean = look.iter().map(|&at| cells[at].costs[class]).sum::<f32>() / look.len() as f32;
        look.iter().for_each(|&at| pooled[at].costs[class] = OWN * cells[at].costs[class] + (1.0 - OWN) * mean);
    }
    pooled
}

/// Flags stand beside numbers, while a lost game shows mines everywhere. So where a mark lies says which it is.
fn with_marks_placed(size: Size, mut cells: Vec<Evidence>) -> Vec<Evidence> {
    let tiles: Vec<Tile> = cells.iter().map(|cell| TILES[cell.cheapest()]).collect();
    let is_inland = |&at: &usize| size.neighbours(size.cell(at)).all(|near| tiles[size.index(near)].number().is_none());
    let inland: Vec<usize> = (0..tiles.len()).filter(is_inland).collect();
    let count = |tile: Tile| inland.iter().filter(|&&at| tiles[at] == tile).count();
    if count(Tile::Mine) >= 3 {
        inland.iter().for_each(|&at| cells[at].costs[FLAG] += 2.0);
    } else if tiles.iter().filter(|&&tile| tile == Tile::Mine).count() >= 3 + 8 * count(Tile::Mine) {
        let bare = count(Tile::Hidden) as f32 * 0.1 - 2.0 * count(Tile::Mine) as f32;
        cells.iter_mut().for_each(|cell| cell.costs[MINE] += bare.clamp(0.0, 3.0));
    }
    cells
}

/// The groups of cells that look the same.
fn looks(cells: &[Evidence]) -> Vec<Vec<usize>> {
    /// Past this, a picture is noise and its cells stand alone.
    const MOST: usize = 200;
    let mut looks: Vec<Vec<usize>> = Vec::new();
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.description.is_some()) {
        let is_full = looks.len() == MOST;
        match looks.iter_mut().find(|look| cells[look[0]].is_like(cell)) {
            Some(look) => look.push(at),
            None if is_full => {}
            None => looks.push(vec![at]),
        }
    }
    looks.retain(|look| look.len() > 1);
    looks
}

struct Search<'a> {
    size: Size,
    cells: &'a [Evidence<'a>],
    classes: Vec<usize>,
    looks: Vec<Vec<usize>>,
    solver: Solver,
    work: usize,
}

impl Search<'_> {
    /// The clues that cannot be met, with a change made.
    fn clashes(&mut self, change: Option<&Change>) -> Vec<usize> {
        let mut tiles: Vec<Tile> = self.classes.iter().map(|&class| TILES[class]).collect();
        change.iter().for_each(|change| change.cells.iter().for_each(|&at| tiles[at] = TILES[change.class]));
        let mut clashes = deduce(self.size, &tiles).clashes;
        self.work += tiles.len() * if clashes.is_empty() { 8 } else { 1 };
        // Only the solver sees a clash that takes several clues at once.
        if let Some(position) = Position::from_tiles(self.size, None, tiles).ok().filter(|_| clashes.is_empty())
            && let Err(SolveError::Conflict { cell }) = self.solver.check(&position)
        {
            clashes.push(self.size.index(cell));
        }
        clashes
    }

    /// The changes that cost less than the `limit` of one of their cells, the cheapest first.
    fn changes(&self, limit: impl Fn(usize) -> f32) -> Vec<Change> {
        let excess = |at: usize, class: usize| self.cells[at].costs[class] - self.cells[at].costs[self.classes[at]];
        let mut changes = Vec::new();
        for class in 0..TILES.len() {
            for at in (0..self.cells.len()).filter(|&at| self.classes[at] != class && excess(at, class) < limit(at)) {
                changes.push(Change { cells: vec![at], class, cost: excess(at, class) });
            }
            for look in self.looks.iter().filter(|_| class != UNSEEN) {
                let cells: Vec<usize> =
                    look.iter().copied().filter(|&at| ![class, UNSEEN].contains(&self.classes[at])).collect();
                // The networks err alike on cells that look alike, so many of them say little more than one.
                let count = cells.len() as f32;
                let cost = cells.iter().map(|&at| excess(at, class)).sum::<f32>() / count * (1.0 + 0.2 * count.ln());
                if cells.len() > 1 && cells.iter().any(|&at| cost < limit(at) + count.ln()) {
                    changes.push(Change { cells, class, cost });
                }
            }
        }
        changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        changes
    }

    /// The change that gains most by ending clashes, and the others that would end the same ones; each with what it
    /// adds to the cost.
    #[expect(clippy::type_complexity, reason = "two uses of one pair")]
    fn repairs(&mut self, clashes: &[usize]) -> (Option<(f32, Change)>, Vec<(f32, Change)>) {
        let mut limits = vec![REMOTE; self.cells.len()];
        for cell in clashes.iter().map(|&at| self.size.cell(at)) {
            let near = self.size.neighbours(cell).flat_map(|near| self.size.neighbours(near));
            near.for_each(|near| limits[self.size.index(near)] = 2.0 * CLASH);
        }
        let (mut tried, allowance) = (Vec::new(), self.work + WORK / 8);
        for change in self.changes(|at| limits[at]) {
            if self.work > allowance {
                break;
            }
            let left = self.clashes(Some(&change));
            let ended: Vec<usize> = clashes.iter().copied().filter(|at| !left.contains(at)).collect();
            if left.len() < clashes.len() {
                tried.push((change.cost - CLASH * (clashes.len() - left.len()) as f32, change, ended));
            }
        }
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some((least, best, ended)) = tried.pop().filter(|best| best.0 < 0.0) else { return (None, Vec::new()) };
        let others = tried.into_iter().filter(|other| other.2.iter().any(|at| ended.contains(at)));
        (Some((least, best)), others.map(|(total, change, _)| (total, change)).collect())
    }
}
