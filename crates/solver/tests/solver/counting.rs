use minefinder_board::{Cell, Position, Rng, Tile};
use minefinder_solver::{SolveError, Solver};

use crate::brute;

/// Makes a legal position odd, and often impossible.
fn disturb(position: &mut Position, rng: &mut Rng) {
    let cell = position.size().cell(rng.below(position.size().area()));
    match rng.below(10) {
        0 => position.set(cell, Tile::Open(rng.below(5) as u8)),
        1 => position.set(cell, [Tile::Flag, Tile::Question, Tile::Mine, Tile::WrongFlag, Tile::Unseen][rng.below(5)]),
        2 => position.set_mines(Some(rng.below(14))),
        3 => position.set_mines(None),
        _ => {}
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    let (mut rng, mut solver) = (Rng::new(1), Solver::default());
    let (mut conflicts, mut misfits) = (0, 0);
    for _ in 0..4000 {
        let mut position = brute::random_position(&mut rng, 14);
        disturb(&mut position, &mut rng);
        disturb(&mut position, &mut rng);
        let (size, layouts) = (position.size(), brute::layouts(&position));
        let analysis = match solver.analyze(&position) {
            Ok(analysis) => analysis,
            Err(error) => {
                assert!(layouts.is_empty(), "{position}{error}");
                position.set_mines(None);
                let totals: Vec<usize> = brute::layouts(&position).iter().map(|m| m.count_ones() as usize).collect();
                if let SolveError::MineTotal { fewest, most, .. } = error {
                    assert_eq!((totals.iter().min(), totals.iter().max()), (Some(&fewest), Some(&most)), "{position}");
                    misfits += 1;
                } else {
                    assert!(totals.is_empty(), "{position}{error}");
                    conflicts += 1;
                }
                continue;
            }
        };
        assert!(!layouts.is_empty(), "{position}");
        assert_eq!(analysis.exact, position.mines().is_some());
        let mined_in = |cell| layouts.iter().filter(|&&mines| brute::has_mine(size, mines, cell)).count();
        let closed_with = |count| -> Vec<Cell> {
            size.cells().filter(|&cell| position[cell].is_closed() && mined_in(cell) == count).collect()
        };
        assert_eq!((&analysis.safe, &analysis.mined), (&closed_with(0), &closed_with(layouts.len())), "{position}");
        let certain = solver.certain(&position).unwrap();
        assert_eq!((&certain.safe, &certain.mined), (&analysis.safe, &analysis.mined), "{position}");
        let can_move = size.cells().any(|cell| position[cell].is_closed() && mined_in(cell) < layouts.len());
        assert_eq!(analysis.best.map(|best| position[best].is_closed()), can_move.then_some(true), "{position}");
        for (cell, tile) in position.iter().filter(|_| analysis.exact) {
            let expected = tile.number().is_none().then(|| mined_in(cell) as f64 / layouts.len() as f64);
            let error = analysis.probabilities.get(cell).unwrap_or(-1.0) - expected.unwrap_or(-1.0);
            assert!(error.abs() < 1e-12, "{position}{cell}");
        }
    }
    assert!(conflicts > 100 && misfits > 100, "{conflicts} conflicts, {misfits} misfits");
}
