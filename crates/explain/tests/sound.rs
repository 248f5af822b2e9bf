//! Every proof and conflict, checked by a search that shares no code with the solver.

use std::collections::{BTreeMap, BTreeSet};

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Status, Tile};
use minefinder_explain::{Proof, ProofKind, conflict, proofs};
use minefinder_solver::Solver;

/// Whether some layout meets `numbers`, `total` and what is `fixed`.
fn fits(position: &Position, numbers: &[Cell], total: Option<usize>, fixed: &mut BTreeMap<Cell, bool>) -> bool {
    let size = position.size();
    let state = |cell: Cell| match position[cell] {
        Tile::Open(_) | Tile::WrongFlag => Some(false),
        Tile::Mine => Some(true),
        _ => fixed.get(&cell).copied(),
    };
    let mut tightest: Option<Vec<Cell>> = None;
    for &number in numbers {
        let mines = size.neighbours(number).filter(|&near| state(near) == Some(true)).count();
        let free: Vec<Cell> = size.neighbours(number).filter(|&near| state(near).is_none()).collect();
        if !(mines..=mines + free.len()).contains(&position[number].number().unwrap().into()) {
            return false;
        }
        if !free.is_empty() && tightest.as_ref().is_none_or(|other| free.len() < other.len()) {
            tightest = Some(free);
        }
    }
    let Some(free) = tightest else {
        let count = |wanted| size.cells().filter(|&cell| state(cell) == wanted).count();
        return total.is_none_or(|total| (count(Some(true))..=count(Some(true)) + count(None)).contains(&total));
    };
    [false, true].into_iter().any(|mine| {
        fixed.insert(free[0], mine);
        let found = fits(position, numbers, total, fixed);
        fixed.remove(&free[0]);
        found
    })
}

fn findings(proof: &Proof) -> impl Iterator<Item = (Cell, bool)> {
    proof.safe.iter().map(|&cell| (cell, false)).chain(proof.mined.iter().map(|&cell| (cell, true)))
}

fn forces(position: &Position, numbers: &[Cell], count: bool, given: &BTreeMap<Cell, bool>, proof: &Proof) -> bool {
    findings(proof).all(|(cell, mine)| {
        let mut fixed = given.clone();
        fixed.insert(cell, !mine);
        !fits(position, numbers, position.mines().filter(|_| count), &mut fixed)
    })
}

/// Checks every step, and that together they settle each certain cell once.
fn check(position: &Position) -> Vec<Proof> {
    let steps = proofs(position);
    let mut ancestors: Vec<BTreeSet<usize>> = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        let context = || format!("{step}\n{position}");
        assert!(step.after.iter().all(|&earlier| earlier < place), "{}", context());
        ancestors.push(step.after.iter().flat_map(|&earlier| ancestors[earlier].clone()).chain([place]).collect());
        if position.count(Tile::Unseen) == 0 {
            let given = step.after.iter().flat_map(|&earlier| findings(&steps[earlier])).collect();
            assert!(forces(position, &step.clues, step.kind == ProofKind::MineCount, &given, step), "{}", context());
        }
        if position.size().area() <= 81 {
            let chain = || ancestors[place].iter().map(|&earlier| &steps[earlier]);
            let numbers: Vec<Cell> = chain().flat_map(|step| step.clues.clone()).collect();
            let count = chain().any(|step| step.kind == ProofKind::MineCount);
            assert!(forces(position, &numbers, count, &BTreeMap::new(), step), "{}", context());
        }
    }
    let certain = Solver::default().certain(position).unwrap();
    let sorted = |cells: fn(&Proof) -> Vec<Cell>| {
        let mut all: Vec<Cell> = steps.iter().flat_map(cells).collect();
        all.sort();
        all
    };
    assert_eq!((sorted(|step| step.safe.clone()), sorted(|step| step.mined.clone())), (certain.safe, certain.mined));
    steps
}

/// The positions of a game in which every safe cell is opened, and a lucky guess made when there is none.
fn game(level: &str, seed: u64) -> Vec<Position> {
    let (mut game, mut rng) = (Game::new(level.parse::<Level>().unwrap(), Rules::Classic, seed), Rng::new(seed));
    let size = game.level().size();
    let mut positions = Vec::new();
    game.play(Move::Open(size.cell(rng.below(size.area()))));
    while game.status() == Status::Playing {
        positions.push(game.position().clone());
        let mut open = Solver::default().certain(game.position()).unwrap().safe;
        if open.is_empty() {
            let lucky = |&cell: &Cell| game.position()[cell].is_closed() && !game.layout().unwrap().is_mine(cell);
            open = rng.choose(&mut size.cells().filter(lucky).collect::<Vec<_>>(), 1).to_vec();
        }
        for cell in open {
            game.play(Move::Open(cell));
        }
    }
    positions
}

#[test]
fn the_clues_of_each_proof_force_its_cells() {
    let mut kinds = BTreeMap::new();
    for (level, games) in [("5x4x5", 150), ("6x6x10", 100), ("9x9x18", 10), ("16x12x40", 3)] {
        for position in (0..games).flat_map(|seed| game(level, seed)) {
            check(&position).iter().for_each(|step| *kinds.entry(step.kind).or_insert(0) += 1);
        }
    }
    assert!(kinds.len() == 4 && kinds.values().all(|&count| count > 50), "{kinds:?}");
}

#[test]
fn proofs_hold_among_flags_shown_mines_and_unseen_cells() {
    let mut rng = Rng::new(5);
    for mut position in (0..120).flat_map(|seed| game("6x5x7", seed)) {
        let mined = Solver::default().certain(&position).unwrap().mined;
        for cell in position.size().cells() {
            match rng.below(8) {
                0 => position.set(cell, Tile::Unseen),
                1 if position[cell].is_closed() => position.set(cell, Tile::Flag),
                2 if mined.contains(&cell) => position.set(cell, Tile::Mine),
                _ => {}
            }
        }
        position.set_mines(position.mines().filter(|_| rng.below(2) == 0));
        check(&position);
    }
}

#[test]
fn no_number_in_a_set_is_needless() {
    let mut sets = 0;
    for position in (0..60).flat_map(|seed| game("8x8x16", seed)) {
        let steps = proofs(&position);
        for step in steps.iter().filter(|step| matches!(step.kind, ProofKind::TwoNumbers | ProofKind::SeveralNumbers)) {
            let given = step.after.iter().flat_map(|&earlier| findings(&steps[earlier])).collect();
            for skipped in &step.clues {
                let rest: Vec<Cell> = step.clues.iter().copied().filter(|clue| clue != skipped).collect();
                assert!(!forces(&position, &rest, false, &given, step), "{step}\n{position}");
            }
            sets += 1;
        }
    }
    assert!(sets > 100);
}

#[test]
fn a_conflict_is_impossible_and_has_no_needless_number() {
    let (mut rng, mut sizes) = (Rng::new(9), BTreeSet::new());
    for mut position in (0..150).flat_map(|seed| game("8x8x16", seed)) {
        assert_eq!(conflict(&position), None);
        let numbers: Vec<Cell> = position.size().cells().filter(|&cell| position[cell].number().is_some()).collect();
        position.set(numbers[rng.below(numbers.len())], Tile::Open(1 + rng.below(3) as u8));
        let possible = |numbers: &[Cell]| fits(&position, numbers, None, &mut BTreeMap::new());
        let Some(conflict) = conflict(&position) else {
            assert!(possible(&numbers), "{position}");
            continue;
        };
        assert!(!possible(&conflict.clues) && proofs(&position).is_empty(), "{conflict}\n{position}");
        for skipped in 0..conflict.clues.len() {
            assert!(possible(&[&conflict.clues[..skipped], &conflict.clues[skipped + 1..]].concat()), "{position}");
        }
        sizes.insert(conflict.clues.len());
    }
    assert!(sizes.is_superset(&[1, 2, 3].into()), "{sizes:?}");
}
