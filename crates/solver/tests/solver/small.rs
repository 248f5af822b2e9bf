//! Small boards: `max` wins as many layouts as a search that shares no code with it.

use std::collections::HashMap;

use minefinder_board::{Cell, Level, Position, Rules, Tile};
use minefinder_solver::{Solver, Strength};

const MINE: u8 = 9;

/// What each cell shows, in every layout that keeps the rules' promise to a first click.
fn layouts(level: Level, rules: Rules, first: Cell) -> Vec<Vec<u8>> {
    let size = level.size();
    let opens = rules == Rules::Modern && level.mines() + size.neighbours(first).count() < size.area();
    let free: Vec<Cell> = size.cells().filter(|&cell| cell != first && !(opens && cell.touches(first))).collect();
    let mut choices = vec![(0, vec![0; size.area()])];
    for left in (1..=level.mines()).rev() {
        let mut longer = Vec::new();
        for (from, shown) in choices {
            for (index, &mine) in free[..=free.len() - left].iter().enumerate().skip(from) {
                let mut shown: Vec<u8> = shown.clone();
                shown[size.index(mine)] = MINE;
                size.neighbours(mine)
                    .map(|near| size.index(near))
                    .for_each(|near| shown[near] += u8::from(shown[near] != MINE));
                longer.push((index + 1, shown));
            }
        }
        choices = longer;
    }
    choices.into_iter().map(|(_, shown)| shown).collect()
}

/// The layouts of `set` in which `cell` is safe, by the number that it shows.
fn split(layouts: &[Vec<u8>], set: &[usize], cell: usize) -> Vec<Vec<usize>> {
    let mut parts = vec![Vec::new(); 10];
    set.iter().for_each(|&layout| parts[usize::from(layouts[layout][cell])].push(layout));
    parts.pop();
    parts.retain(|part| !part.is_empty());
    parts
}

fn most_wins(layouts: &[Vec<u8>], set: Vec<usize>, known: &mut HashMap<Vec<usize>, usize>) -> usize {
    if let Some(&wins) = known.get(&set).or((set.len() == 1).then_some(&1)) {
        return wins;
    }
    let survivors = |cell: usize| set.iter().filter(|&&layout| layouts[layout][cell] != MINE).count();
    let mut moves: Vec<(usize, usize)> = (0..layouts[0].len()).map(|cell| (survivors(cell), cell)).collect();
    moves.sort_unstable();
    let mut best = 1;
    while let Some((survivors, cell)) = moves.pop().filter(|&(survivors, _)| survivors > best) {
        let parts = split(layouts, &set, cell);
        // A cell with one possible number tells nothing, and a safe cell that tells something cannot hurt.
        if parts.len() > 1 {
            best = best.max(parts.into_iter().map(|part| most_wins(layouts, part, known)).sum());
            if survivors == set.len() {
                break;
            }
        }
    }
    known.insert(set, best);
    best
}

/// The layouts that the solver wins by opening `cell`, and then whatever it decides.
fn wins_of(solver: &mut Solver, layouts: &[Vec<u8>], set: &[usize], position: &Position, cell: Cell) -> usize {
    let index = position.size().index(cell);
    let play_on = |part: Vec<usize>| {
        let mut position = position.clone();
        position.set(cell, Tile::Open(layouts[part[0]][index]));
        let decision = solver.decide(&position, Rules::Classic).unwrap();
        match (&part[..], decision.open.first()) {
            ([_], _) => usize::from(!decision.guess),
            (_, next) => wins_of(solver, layouts, &part, &position, *next.unwrap()),
        }
    };
    split(layouts, set, index).into_iter().map(play_on).sum()
}

/// The layouts that `max` wins, and how many there are.
fn score(level: Level, rules: Rules) -> (usize, usize) {
    let (mut solver, position) = (Solver::new(Strength::Max), Position::hidden(level.size(), Some(level.mines())));
    let first = solver.decide(&position, rules).unwrap().open[0];
    let layouts = layouts(level, rules, first);
    (wins_of(&mut solver, &layouts, &Vec::from_iter(0..layouts.len()), &position, first), layouts.len())
}

fn assert_perfect(level: &str, rules: Rules) {
    let level: Level = level.parse().unwrap();
    let (size, (wins, out_of)) = (level.size(), score(level, rules));
    let quarter =
        size.cells().filter(|cell| 2 * usize::from(cell.x) < size.width() && 2 * usize::from(cell.y) < size.height());
    let chances = quarter.map(|first| {
        let (layouts, known) = (layouts(level, rules, first), &mut HashMap::new());
        most_wins(&layouts, Vec::from_iter(0..layouts.len()), known) as f64 / layouts.len() as f64
    });
    assert_eq!(wins as f64 / out_of as f64, chances.fold(0.0, f64::max), "{rules} {level}");
    println!("{rules} {level}: {wins} of {out_of}");
}

#[test]
fn tiny_boards_are_played_perfectly() {
    for rules in [Rules::Classic, Rules::Modern] {
        for (width, height) in [(3, 3), (1, 9), (5, 2), (3, 4)] {
            (1..width * height).for_each(|mines| assert_perfect(&format!("{width}x{height}x{mines}"), rules));
        }
        // Over 64 cells, with 8s and without.
        for level in ["9x8x70", "33x2x1"] {
            assert_perfect(level, rules);
        }
    }
}

#[test]
fn the_known_optima_are_reached() {
    for (level, optimum) in [("3x3x2", (24, 28)), ("4x4x4", (961, 1365)), ("5x5x4", (8236, 10_626))] {
        assert_eq!(score(level.parse().unwrap(), Rules::Classic), optimum);
    }
}

#[test]
#[ignore = "takes minutes without --release"]
fn boards_near_the_limit_are_played_perfectly() {
    for level in ["100x2x1", "6x6x3", "9x9x2", "9x9x78", "4x4x8", "6x6x32", "5x5x20", "8x2x7", "33x2x2", "4x4x6"] {
        assert_perfect(level, Rules::Classic);
    }
}
