//! Positions whose clues form one web across the board.

use minefinder_board::{Cell, Layout, Level, Position, Rng, Tile};
use minefinder_solver::{Solver, Strength};

/// A dealt board with every other cell of every other row open.
fn lattice(level: &str, seed: u64) -> (Layout, Position) {
    let level: Level = level.parse().unwrap();
    let (open, mut closed): (Vec<Cell>, Vec<Cell>) =
        level.size().cells().partition(|it| it.x % 2 == 1 && it.y % 2 == 1);
    let layout = Layout::new(level.size(), Rng::new(seed).choose(&mut closed, level.mines()).iter().copied()).unwrap();
    let mut position = Position::hidden(level.size(), Some(level.mines()));
    open.into_iter().for_each(|cell| position.set(cell, Tile::Open(layout.number(cell))));
    (layout, position)
}

#[test]
fn a_position_past_the_budget_gets_an_estimate_and_no_false_certainty() {
    let (layout, position) = lattice("100x100x2200", 1);
    let analysis = Solver::new(Strength::Max).analyze(&position).unwrap();
    assert!(!analysis.exact);
    assert!(analysis.safe.len() > 100 && analysis.safe.iter().all(|&cell| !layout.is_mine(cell)));
    assert!(analysis.mined.iter().all(|&cell| layout.is_mine(cell)));
    // Of the cells given about the same chance, about that share are mines.
    let mut bands = [(0.0, 0.0, 0.0); 3];
    for (cell, chance) in position.size().cells().filter_map(|cell| Some((cell, analysis.probabilities.get(cell)?))) {
        assert_eq!(chance == 0.0, analysis.safe.binary_search(&cell).is_ok(), "{cell}");
        assert_eq!(chance == 1.0, analysis.mined.binary_search(&cell).is_ok(), "{cell}");
        let (cells, expected, found) = &mut bands[((chance * 5.0) as usize).min(2)];
        *cells += 1.0;
        *expected += chance;
        *found += f64::from(u8::from(layout.is_mine(cell)));
    }
    assert!(bands.iter().all(|(cells, expected, found)| (expected - found).abs() < 0.04 * cells), "{bands:?}");
}

#[test]
fn a_tangle_and_its_mirror_image_have_the_same_exact_odds() {
    let (_, position) = lattice("13x13x40", 2);
    let mirror = |cell: Cell| Cell::new(cell.y, cell.x);
    let mut mirrored = position.clone();
    position.iter().for_each(|(cell, tile)| mirrored.set(mirror(cell), tile));
    let [ours, theirs] = [&position, &mirrored].map(|position| Solver::default().probabilities(position).unwrap());
    assert!(ours.is_exact() && theirs.is_exact());
    for cell in position.size().cells() {
        assert!((ours.get(cell).unwrap_or(-1.0) - theirs.get(mirror(cell)).unwrap_or(-1.0)).abs() < 1e-9, "{cell}");
    }
}
