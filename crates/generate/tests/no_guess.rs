//! The boards are checked by two solvers that share no code with the generator: the exact one, and trying every layout.

use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Rng, Rules, Status};
use minefinder_generate::{GenerateError, no_guess, safe_start, usual_start};
use minefinder_solver::Solver;

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn is_won_by(layout: &Layout, start: Cell, mut safe_cells: impl FnMut(&Position) -> Vec<Cell>) -> bool {
    let mut game = Game::from_layout(layout.clone());
    let mut cells = vec![start];
    while cells.iter().filter(|&&cell| game.play(Move::Open(cell))).count() > 0 && game.status() == Status::Playing {
        cells = safe_cells(game.position());
    }
    game.status() == Status::Won
}

fn needs_no_guess(layout: &Layout, start: Cell) -> bool {
    let mut solver = Solver::default();
    is_won_by(layout, start, |position| solver.certain(position).unwrap().safe)
}

fn every_layout(level: Level) -> Vec<Layout> {
    let size = level.size();
    let masks = (0u32..1 << size.area()).filter(|mask| mask.count_ones() as usize == level.mines());
    masks
        .map(|mask| Layout::new(size, size.cells().filter(|&cell| mask >> size.index(cell) & 1 == 1)).unwrap())
        .collect()
}

fn safe_in_all(layouts: &[Layout], position: &Position) -> Vec<Cell> {
    let fits = |layout: &&Layout| {
        position
            .iter()
            .all(|(cell, tile)| tile.number().is_none_or(|n| !layout.is_mine(cell) && layout.number(cell) == n))
    };
    let fitting: Vec<_> = layouts.iter().filter(fits).collect();
    position.size().cells().filter(|&cell| fitting.iter().all(|layout| !layout.is_mine(cell))).collect()
}

#[test]
fn the_exact_solver_never_has_to_guess() {
    let levels = [
        ("beginner", 100),
        ("expert", 100),
        ("30x16x170", 10),
        ("9x9x35", 5),
        ("30x16x400", 2),
        ("40x1x8", 3),
        ("3x60x40", 3),
        ("100x100x2500", 1),
    ];
    for (name, boards) in levels {
        let (level, mut rng) = (level(name), Rng::new(1));
        for _ in 0..boards {
            let start = level.size().cell(rng.below(level.size().area()));
            let layout = no_guess(level, start, &mut rng).unwrap();
            assert_eq!((layout.level(), layout.number(start)), (level, 0));
            assert!(needs_no_guess(&layout, start), "{name} from {start}");
        }
    }
}

#[test]
fn ordinary_boards_fail_that_check() {
    let (start, mut rng) = (Cell::new(15, 8), Rng::new(1));
    let deal = |_| Layout::deal(Level::EXPERT, Rules::Modern, start, &mut rng);
    assert!((0..40).map(deal).filter(|layout| needs_no_guess(layout, start)).count() < 20);
}

#[test]
fn trying_every_layout_agrees_on_small_boards() {
    for mines in 0..=12 {
        let level = level(&format!("4x4x{mines}"));
        let (layouts, start) = (every_layout(level), Cell::new(0, 0));
        let solvable = |layout: &Layout| is_won_by(layout, start, |position| safe_in_all(&layouts, position));
        for seed in 0..5 {
            assert!(solvable(&no_guess(level, start, &mut Rng::new(seed)).unwrap()), "{level}, seed {seed}");
        }
    }
}

#[test]
fn says_when_there_is_no_board() {
    let deal = |name, x, y| no_guess(level(name), Cell::new(x, y), &mut Rng::new(1));
    assert!(matches!(deal("9x9x73", 4, 4), Err(GenerateError::TooDense { most: 72, .. })));
    assert!(matches!(deal("9x9x10", 9, 0), Err(GenerateError::OffBoard { .. })));
    // Some column has a lone mine, and no number can tell its two cells apart.
    assert!(matches!(deal("200x2x41", 0, 0), Err(GenerateError::NotFound { .. })));
    for name in ["9x9x72", "9x9x77", "9x9x80", "1x1x0"] {
        let start = usual_start(level(name));
        assert!(needs_no_guess(&deal(name, start.x, start.y).unwrap(), start), "{name}");
    }
}

#[test]
fn a_seed_gives_the_same_board_everywhere() {
    let digest = |name| {
        let layout = no_guess(level(name), Cell::new(15, 8), &mut Rng::new(1)).unwrap();
        layout.mines().map(|mine| layout.size().index(mine).pow(2)).sum::<usize>()
    };
    assert_eq!([digest("expert"), digest("30x16x170")], [8_318_902, 12_264_864]);
}

#[test]
fn a_lost_start_is_found_again() {
    for seed in 0..20 {
        let layout = no_guess(Level::EXPERT, Cell::new(2, 13), &mut Rng::new(seed)).unwrap();
        assert!(needs_no_guess(&layout, safe_start(&layout)));
    }
}
