use std::collections::{BTreeSet, HashMap};

use minefinder_board::{Cell, Position, Rng, Rules, Tile};
use minefinder_solver::lab::{Knowledge, Settings};
use minefinder_solver::{Reason, Solver, Strength};

use crate::brute::{self, Mines};

/// A random position with its safe cells opened, unless that wins it.
fn stuck_position(rng: &mut Rng, most_closed: usize) -> Option<(Position, Vec<Mines>)> {
    let mut position = brute::random_position(rng, most_closed);
    let (size, layouts) = (position.size(), brute::layouts(&position));
    let truth = layouts[rng.below(layouts.len())];
    loop {
        let decision = Solver::new(Strength::Fast).decide(&position, Rules::Classic).unwrap();
        if decision.guess {
            let layouts = brute::layouts(&position);
            return Some((position, layouts));
        }
        decision.open.first()?;
        decision.open.iter().for_each(|&cell| position.set(cell, Tile::Open(brute::number(size, truth, cell))));
    }
}

#[test]
fn endgames_are_played_as_well_as_exhaustive_search_can() {
    let (mut rng, mut solver) = (Rng::new(2), Solver::new(Strength::Max));
    let mut reasons = Vec::new();
    for (position, layouts) in (0..2500).filter_map(|_| stuck_position(&mut rng, 11)) {
        let (analysis, known) = (solver.analyze(&position).unwrap(), &mut HashMap::new());
        let wins = brute::most_wins(position.size(), &layouts, known);
        assert_eq!(analysis.win_chance, Some(wins as f64 / layouts.len() as f64), "{position}");
        assert_eq!(
            brute::wins_opening(position.size(), &layouts, analysis.best.unwrap(), known),
            Some(wins),
            "{position}"
        );
        reasons.extend(analysis.reason);
        let safest = analysis.safest.unwrap();
        let after_safest = brute::wins_opening(position.size(), &layouts, safest, known).unwrap();
        let outlook = solver.outlook(&position, safest).unwrap().unwrap();
        assert_eq!(outlook.win_chance, Some(after_safest as f64 / layouts.len() as f64), "{position}");
        assert!(outlook.two_moves + 1e-5 >= outlook.progress.max(outlook.win_chance.unwrap()), "{position}");
    }
    for reason in [Reason::Endgame, Reason::Unavoidable] {
        assert!(reasons.iter().filter(|&&other| other == reason).count() > 100, "too few of {reason:?}");
    }
}

#[test]
fn the_chance_of_winning_counts_safe_cells_that_are_still_closed() {
    let (mut rng, mut solver) = (Rng::new(3), Solver::new(Strength::Max));
    for position in (0..400).map(|_| brute::random_position(&mut rng, 10)) {
        let layouts = brute::layouts(&position);
        let wins = brute::most_wins(position.size(), &layouts, &mut HashMap::new());
        assert_eq!(
            solver.analyze(&position).unwrap().win_chance,
            Some(wins as f64 / layouts.len() as f64),
            "{position}"
        );
    }
}

#[test]
fn dead_cells_are_those_with_one_possible_number() {
    let (mut rng, mut solver, mut found) = (Rng::new(4), Solver::default(), 0);
    for (position, layouts) in (0..1500).filter_map(|_| stuck_position(&mut rng, 13)) {
        let size = position.size();
        let is_dead = |&cell: &Cell| {
            let safe = layouts.iter().filter(|&&mines| !brute::has_mine(size, mines, cell));
            position[cell].is_closed()
                && safe.map(|&mines| brute::number(size, mines, cell)).collect::<BTreeSet<_>>().len() == 1
        };
        let dead: Vec<Cell> = size.cells().filter(is_dead).collect();
        assert_eq!(solver.analyze(&position).unwrap().dead, dead, "{position}");
        found += dead.len();
    }
    assert!(found > 500);
}

#[test]
fn a_probe_foresees_each_number_and_the_safe_cells_that_follow() {
    let (mut rng, mut solver, mut probed) = (Rng::new(5), Solver::default(), 0);
    let settings: Settings = "max,margin=1,breadth=0".parse().unwrap();
    for (position, layouts) in (0..600).filter_map(|_| stuck_position(&mut rng, 13)) {
        let (size, mut knowledge) = (position.size(), Knowledge::of(&position));
        let mut turn = solver.advance(&mut knowledge, |cell| panic!("{cell} was left safe")).unwrap().unwrap();
        let always_mined = layouts.iter().fold(Mines::MAX, |always, mines| always & mines);
        for cell in turn.choices(&settings).into_iter().map(|choice| choice.cell) {
            let safe: Vec<Mines> =
                layouts.iter().copied().filter(|&mines| !brute::has_mine(size, mines, cell)).collect();
            for outcome in turn.outcomes(cell, &settings).unwrap_or_default() {
                let shows = |mines: &&Mines| brute::number(size, **mines & !always_mined, cell) == outcome.mines;
                let share = safe.iter().filter(shows).count() as f32 / safe.len() as f32;
                assert!((outcome.chance - share).abs() < 1e-5, "{position}{cell}");
                let ever_mined = safe.iter().filter(shows).fold(0, |ever, mines| ever | mines);
                let follows = |&other: &Cell| {
                    other != cell && position[other].is_closed() && !brute::has_mine(size, ever_mined, other)
                };
                let [_, stuck, ..] = outcome.features;
                assert!(stuck == 1.0 || size.cells().any(|other| follows(&other)), "{position}{cell}");
                probed += usize::from(stuck == 0.0);
            }
        }
    }
    assert!(probed > 500);
}

#[test]
fn drawn_layouts_are_uniform() {
    let position: Position = "7x3x6\n1HHHHH2\nHHHHHHH\nHH2HHHH".parse().unwrap();
    let (layouts, mut knowledge, mut solver) = (brute::layouts(&position), Knowledge::of(&position), Solver::default());
    let turn = solver.advance(&mut knowledge, |cell| panic!("{cell} is not safe")).unwrap().unwrap();
    let (mut rng, mut counts) = (Rng::new(6), HashMap::<Mines, f64>::new());
    const EACH: f64 = 30.0;
    for _ in 0..layouts.len() * EACH as usize {
        let mines =
            turn.draw(&mut rng).unwrap().into_iter().fold(0, |mines, cell| mines | 1 << position.size().index(cell));
        *counts.entry(mines).or_default() += 1.0;
    }
    assert_eq!(counts.keys().collect::<BTreeSet<_>>(), layouts.iter().collect());
    let chi_square: f64 = counts.values().map(|count| (count - EACH).powi(2) / EACH).sum();
    let freedom = layouts.len() as f64;
    assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} on {freedom}");
}
