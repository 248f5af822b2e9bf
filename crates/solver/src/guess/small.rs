//! Perfect play of a whole game, first click included, on a board with few layouts.

use minefinder_board::{Cell, Rules, Size};

use super::book::first_click;
use super::cell_set::CellSet;
use super::endgame::{Endgame, Scope, Solution};
use crate::field::{Field, Spot, State};
use crate::settings::Settings;

/// The most layouts that a first click may leave.
const MOST_LAYOUTS: usize = 16_000;
/// A larger board has so few layouts only with one mine, or one safe cell to find. Ordinary play is perfect there.
const WORDS: usize = 3;
const MOST_CELLS: usize = 64 * WORDS;
/// Whole games are searched by the settings whose endgames are this large.
const LEAST_ENDGAME: usize = 1000;
/// Bounds the search from one move, far above the most that a board has been seen to need.
const WORK: usize = 1_000_000_000;

type Cells = CellSet<WORDS>;

/// Whether there are few ways to put `mines` mines in `cells` cells.
fn are_few(cells: usize, mines: usize) -> bool {
    let steps = mines.min(cells.saturating_sub(mines));
    (0..steps)
        .try_fold(1, |ways, step| Some(ways * (cells - step) / (step + 1)).filter(|&ways| ways <= MOST_LAYOUTS))
        .is_some()
}

/// Whether these settings search this game whole, under either rules.
pub(super) fn is_small(size: Size, mines: usize, settings: &Settings) -> bool {
    // An opening in a corner clears four cells.
    let (cells, cleared) = (size.area(), 4);
    settings.endgame >= LEAST_ENDGAME && cells <= MOST_CELLS && are_few(cells.saturating_sub(cleared), mines)
}

/// The best guess in a small game.
pub(super) fn solve(field: &Field) -> Option<Solution> {
    let cells: Vec<Spot> = field.spots(State::Undecided).collect();
    search(field, &cells, &list(field, &cells, Cells::EMPTY)?, Scope::perfect(WORK))
}

/// The best first click of a small game; the usual one, unless another wins more.
pub(super) fn best_first_click(field: &Field, rules: Rules) -> Option<Cell> {
    let (size, mines) = (field.size, field.total?);
    let cells: Vec<Spot> = field.spots(State::Undecided).collect();
    let spared = |first: Cell| {
        let opens_area = rules == Rules::Modern && mines + size.neighbours(first).count() < size.area();
        let around = size.neighbours(first).filter(|_| opens_area);
        around.chain([first]).map(|cell| size.index(cell)).collect::<Cells>()
    };
    // Every other cell is a mirror image of one of these.
    let (usual, is_square) = (first_click(size, rules), size.width() == size.height());
    let others = size.cells().filter(|&cell| {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        cell != usual && 2 * x < size.width() && 2 * y < size.height() && !(is_square && y > x)
    });
    let firsts: Vec<Cell> = [usual].into_iter().chain(others).collect();
    firsts.iter().all(|&first| are_few(cells.len() - spared(first).len() as usize, mines)).then_some(())?;

    let (mut best, mut wins, mut out_of) = (usual, 0, 1);
    for first in firsts {
        let layouts = list(field, &cells, spared(first))?;
        let wins_to_beat = wins * layouts.len() as u32 / out_of;
        let scope = Scope { firsts: &[field.spot(first)], wins_to_beat, ..Scope::perfect(WORK) };
        let solution = search(field, &cells, &layouts, scope)?;
        if solution.wins > wins_to_beat {
            (best, wins, out_of) = (first, solution.wins, layouts.len() as u32);
        }
    }
    Some(best)
}

fn search(field: &Field, cells: &[Spot], layouts: &[Cells], scope: Scope) -> Option<Solution> {
    // Its tables may grow large, so they are not kept.
    Endgame::<WORDS>::default().solve(field, cells, layouts, scope)
}

/// Every layout that fits with no mine in `spared`, unless there are too many to try.
fn list(field: &Field, cells: &[Spot], spared: Cells) -> Option<Vec<Cells>> {
    let free: Vec<usize> = (0..cells.len()).filter(|&cell| !spared.has(cell)).collect();
    let mines = usize::try_from(field.mines_left()?).ok().filter(|&mines| mines <= free.len())?;
    are_few(free.len(), mines).then_some(())?;
    let mut layouts = Vec::new();
    choose(&free, mines, Cells::EMPTY, &mut layouts);
    for clue in field.spots(State::Open) {
        let around: Cells = field.undecided_around(clue).filter_map(|near| cells.binary_search(&near).ok()).collect();
        layouts.retain(|&layout| (layout & around).len() == field.need[clue] as u32);
    }
    Some(layouts)
}

/// Lists each way to add `mines` of the `free` cells to `layout`.
fn choose(free: &[usize], mines: usize, layout: Cells, layouts: &mut Vec<Cells>) {
    if mines == 0 {
        return layouts.push(layout);
    }
    for (index, &cell) in free[..=free.len() - mines].iter().enumerate() {
        choose(&free[index + 1..], mines - 1, layout.with(cell), layouts);
    }
}
