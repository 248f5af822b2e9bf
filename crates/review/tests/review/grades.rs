use std::collections::BTreeSet;

use minefinder_board::{Cell, Game, Layout, Level, Move, Position, Rng, Rules, Size, Status, Tile};
use minefinder_review::{Grade, Replay, Review};

/// Every layout that fits, as a bit a cell.
fn layouts(position: &Position) -> Vec<u32> {
    let size = position.size();
    let around = |cell| size.neighbours(cell).map(|near| 1 << size.index(near)).sum::<u32>();
    let clues: Vec<_> =
        position.iter().filter_map(|(at, tile)| Some((size.index(at), around(at), tile.number()?))).collect();
    let fits = |mines: &u32| {
        clues.iter().all(|&(at, ring, n)| mines >> at & 1 == 0 && (mines & ring).count_ones() == u32::from(n))
    };
    (0..1u32 << size.area())
        .filter(|mines| Some(mines.count_ones() as usize) == position.mines())
        .filter(fits)
        .collect()
}

/// A player who clicks anywhere, and is luckier than most.
fn careless_game(seed: u64) -> (Layout, Replay) {
    let (level, mut rng) = ("4x3x3".parse::<Level>().unwrap(), Rng::new(seed));
    let layout = Layout::deal(level, Rules::Classic, Cell::new(0, 0), &mut rng);
    let (mut game, mut moves) = (Game::from_layout(layout.clone()), Vec::new());
    while game.status() == Status::Playing {
        let cell = level.size().cell(if moves.is_empty() { 0 } else { rng.below(12) });
        let action = match game.position()[cell] {
            Tile::Open(_) => Move::Chord(cell),
            Tile::Flag => Move::Unmark(cell),
            _ if !moves.is_empty() && layout.is_mine(cell) != (rng.below(6) == 0) => Move::Flag(cell),
            _ => Move::Open(cell),
        };
        game.play(action);
        moves.push((moves.len() as u32 * 700, action));
    }
    (layout.clone(), Replay::of_moves(layout, moves))
}

#[test]
fn grades_and_risks_agree_with_brute_force() {
    let mut seen = BTreeSet::new();
    for seed in 0..150 {
        let ((layout, replay), mut flagged) = (careless_game(seed), BTreeSet::new());
        assert_eq!(Replay::read(&replay.to_evf().unwrap(), "a.evf").unwrap(), replay);
        let review = Review::of(&replay);
        let mut shown = review.position_after(0);
        for (index, changes) in review.changes().into_iter().enumerate() {
            changes.into_iter().for_each(|(cell, tile)| shown.set(cell, tile));
            assert_eq!(shown, review.position_after(index + 1));
        }
        for (index, click) in review.clicks.iter().enumerate().skip(1) {
            seen.insert(click.grade.name());
            let (before, action) = (review.position_after(index), click.action.unwrap());
            let opened = |position: &Position| position.tiles().iter().filter(|tile| !tile.is_closed()).count();
            let is_useful = match action {
                Move::Flag(cell) => layout.is_mine(cell) && flagged.insert(cell),
                _ => opened(&review.position_after(index + 1)) > opened(&before),
            };
            assert_eq!(matches!(click.grade, Grade::Wasted(_)), !is_useful, "{click:?} in\n{before}");
            if !is_useful {
                continue;
            }
            let (size, all) = (before.size(), layouts(&before));
            let risk = |cells: &[Cell]| {
                let hits = all.iter().filter(|&mines| cells.iter().any(|&cell| mines >> size.index(cell) & 1 == 1));
                hits.count() as f64 / all.len() as f64
            };
            let any_safe = before.iter().any(|(cell, tile)| tile.is_closed() && risk(&[cell]) == 0.0);
            let taken = match action {
                Move::Chord(at) => risk(&Vec::from_iter(size.neighbours(at).filter(|&at| before[at] == Tile::Hidden))),
                _ => risk(&[action.cell()]),
            };
            let is_right = match (&click.grade, action) {
                (Grade::Certain(_), Move::Flag(_)) => taken == 1.0,
                (Grade::Hunch, Move::Flag(_)) => taken < 1.0,
                (Grade::Certain(_), _) => taken == 0.0,
                (Grade::Forced { best, best_risk, .. }, _) => !any_safe && (risk(&[*best]) - best_risk).abs() < 1e-9,
                (Grade::Needless { safe, .. }, _) => risk(&[*safe]) == 0.0,
                _ => false,
            };
            let has_risk = click.grade.guess().is_none_or(|guess| taken > 0.0 && (guess.risk - taken).abs() < 1e-9);
            assert!(is_right && has_risk, "{click:?} at {taken} in\n{before}");
        }
    }
    assert_eq!(Vec::from_iter(seen), ["certain", "forced", "hunch", "needless", "wasted"]);
}

#[test]
fn time_goes_to_the_pattern_that_took_it() {
    let layout = Layout::new(Size::new(5, 3).unwrap(), [[1, 0], [3, 0]].map(Cell::from)).unwrap();
    let open = |x, y| Move::Open(Cell::new(x, y));
    let review = Review::of(&Replay::of_moves(layout, [(0, open(0, 2)), (5000, open(2, 0)), (5200, open(0, 0))]));
    let (pattern, cost) = review.costs.ranked()[0];
    assert_eq!((pattern, cost.seconds, cost.extra_seconds), ("1-2-1", 5.0, 4.8));
    assert_eq!(review.moments, [1]);
}
