//! Advice under doubt, against a listing of every layout of every reading.

use minefinder_analysis::{Assumption, Doubt, Options, Subject, analyze};
use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Side, Sides, Size, Status, Tile};

use crate::{cells, position};

/// Whether each cell is ever a mine and ever safe, over the layouts that fit; all false if none does.
fn brute_force(position: &Position, trusts_flags: bool) -> Vec<[bool; 2]> {
    let size = position.size();
    let mask = |test: &dyn Fn(Cell) -> bool| size.cells().filter(|&c| test(c)).map(|c| 1 << size.index(c)).sum::<u32>();
    let known = mask(&|cell| position[cell] == Tile::Mine || trusts_flags && position[cell] == Tile::Flag);
    let free = mask(&|cell| position[cell].is_closed() || position[cell] == Tile::Unseen) & !known;
    let clues = position.iter().filter_map(|(at, tile)| Some((tile.number()?.into(), mask(&|cell| cell.touches(at)))));
    let clues: Vec<(u32, u32)> = clues.collect();
    let (mut ever_mine, mut ever_safe, mut choice) = (0, 0, free);
    loop {
        let mines = known | choice;
        if position.mines().is_none_or(|total| total == mines.count_ones() as usize)
            && clues.iter().all(|&(number, around)| (mines & around).count_ones() == number)
        {
            (ever_mine, ever_safe) = (ever_mine | mines, ever_safe | !mines);
        }
        if choice == 0 {
            return (0..size.area()).map(|bit| [ever_mine, ever_safe].map(|set| set >> bit & 1 == 1)).collect();
        }
        choice = (choice - 1) & free;
    }
}

/// Every combination of rivals.
fn readings(position: &Position, doubts: &[Doubt]) -> Vec<Position> {
    let any = [Tile::Hidden, Tile::Mine, Tile::Open(0), Tile::Open(1), Tile::Open(2), Tile::Open(3)];
    doubts.iter().fold(vec![position.clone()], |so_far, doubt| {
        let rivals = if doubt.rivals.contains(&Tile::Unseen) { &any[..] } else { &doubt.rivals };
        let with = |reading: &Position, rival: Tile| {
            let mut other = reading.clone();
            other.set(doubt.cell, rival);
            other
        };
        let others = so_far.iter().flat_map(|reading| rivals.iter().map(|&rival| with(reading, rival)));
        others.chain(so_far.iter().cloned()).collect()
    })
}

/// The same rows above a line of cells out of sight.
fn going_on_below(position: &Position) -> Position {
    let size = Size::new(position.size().width(), position.size().height() + 1).unwrap();
    Position::from_tiles(size, None, size.cells().map(|c| position.get(c).unwrap_or(Tile::Unseen)).collect()).unwrap()
}

#[test]
fn certain_cells_hold_under_every_reading_and_conditional_ones_under_their_condition() {
    let tiles = [Tile::Hidden, Tile::Flag, Tile::Unseen, Tile::Mine, Tile::Open(0), Tile::Open(1), Tile::Open(2)];
    let (mut rng, mut sure, mut conditional) = (Rng::new(13), 0, 0);
    for seed in 0..600 {
        let mut game = Game::new("5x3x3".parse::<Level>().unwrap(), Rules::Classic, seed);
        let size = game.level().size();
        for _ in 0..6 {
            let cell = size.cell(rng.below(size.area()));
            game.play(if game.layout().is_some_and(|it| it.is_mine(cell)) {
                Move::Flag(cell)
            } else {
                Move::Open(cell)
            });
        }
        if game.status() != Status::Playing {
            continue;
        }
        let mut doubt = |cell| Doubt::new(cell, 0.2, (0..=rng.below(2)).map(|_| tiles[rng.below(7)]).collect());
        let doubts: Vec<Doubt> = size.cells().skip(seed as usize % 6).step_by(6).map(&mut doubt).collect();
        let unframed = Sides::from_iter((seed % 4 == 0).then_some(Side::Bottom));
        let mut options = Options::default();
        options.trust_flags = seed % 5 == 0;
        let shown = game.position();
        let findings =
            analyze(&Subject::with_doubts(shown.clone(), doubts.clone(), unframed), &options).unwrap().outcome;
        let findings = findings.unwrap();

        let mut all = readings(shown, &doubts);
        all.extend(all.clone().iter().filter(|_| !unframed.is_empty()).map(going_on_below));
        for reading in &all {
            let truth = brute_force(reading, options.trust_flags);
            let holds = |safe: &[Cell], mined: &[Cell]| {
                let never = |cells: &[Cell], what: usize| cells.iter().all(|&cell| !truth[size.index(cell)][what]);
                let is_impossible = truth[0] == [false; 2];
                is_impossible || never(safe, 0) && never(mined, 1) && safe.iter().all(|&cell| reading[cell].is_closed())
            };
            assert!(holds(&findings.safe, &findings.mined), "{shown}{doubts:?}\n{reading}");
            assert!(truth[0] == [false; 2] || findings.best.is_none_or(|cell| reading[cell].is_closed()), "{reading}");
            for claim in &findings.conditional {
                let is_granted = claim.assumptions.iter().all(|assumption| match *assumption {
                    Assumption::Tile(cell, tile) => reading[cell] == tile,
                    _ => reading.size() == size,
                });
                assert!(!is_granted || holds(&claim.safe, &claim.mined), "{claim}\n{shown}{doubts:?}\n{reading}");
            }
        }
        let mut proved: Vec<Cell> = findings.steps.iter().flat_map(|step| step.safe.clone()).collect();
        proved.sort();
        assert_eq!(proved, findings.safe, "{shown}{doubts:?}");
        let unsure = findings.conditional.iter().flat_map(|claim| claim.safe.iter().chain(&claim.mined));
        assert!(unsure.map(|&cell| findings.risk(cell).unwrap()).all(|risk| risk > 0.0 && risk < 1.0));
        sure += findings.safe.len();
        conditional += findings.conditional.len();
    }
    assert!(sure > 300 && conditional > 50, "{sure} safe cells, {conditional} conditions");
}

fn doubting(text: &str, cell: [u16; 2], rival: Tile) -> Subject {
    Subject::with_doubts(position(text), vec![Doubt::new(cell.into(), 0.1, vec![rival])], Sides::NONE)
}

#[test]
fn what_rests_on_a_doubt_is_said_apart_until_the_cell_is_set() {
    let subject = doubting("HHH/11X", [1, 1], Tile::Open(2));
    let findings = analyze(&subject, &Options::default()).unwrap().outcome.unwrap();
    assert_eq!((findings.safe, findings.best, findings.exact), (vec![], Some(Cell::new(2, 0)), false));
    assert_eq!(findings.conditional[0].to_string(), "(2, 0) is safe if the cell at (1, 1) is a 1.");

    let mut options = Options::default();
    options.set = vec![(Cell::new(1, 1), Tile::Open(2))];
    let analysis = analyze(&subject, &options).unwrap();
    assert_eq!((analysis.doubts, analysis.outcome.unwrap().mined), (vec![], cells(&[[2, 0]])));
}

#[test]
fn a_rival_that_cannot_be_costs_nothing() {
    let findings = analyze(&doubting("HHH/11X", [1, 1], Tile::Open(7)), &Options::default()).unwrap().outcome.unwrap();
    assert_eq!((findings.safe, findings.conditional), (cells(&[[2, 0]]), vec![]));
}

#[test]
fn an_impossible_reading_gets_no_advice_but_the_rival_that_would_mend_it() {
    let fault = analyze(&doubting("HHH/181", [1, 1], Tile::Open(2)), &Options::default()).unwrap().outcome.unwrap_err();
    assert_eq!(fault.fixes, [(Cell::new(1, 1), Tile::Open(2))]);
}

#[test]
fn no_total_is_assumed_while_an_edge_is_in_doubt() {
    let beginner = position(&format!("1HHHHHHHH{}", "/HHHHHHHHH".repeat(8)));
    let total = |unframed| {
        analyze(&Subject::with_doubts(beginner.clone(), vec![], unframed), &Options::default())
            .unwrap()
            .position
            .mines()
    };
    assert_eq!((total(Sides::NONE), total(Sides::from_iter([Side::Right]))), (Some(10), None));
}

#[test]
fn numbers_that_need_cells_beyond_an_unframed_edge_are_a_crop() {
    let subject = Subject::with_doubts(position("H1H/H1H/211"), vec![], Sides::from_iter([Side::Left]));
    assert!(analyze(&subject, &Options::default()).unwrap().outcome.is_ok());
    assert!(analyze(&Subject::new(position("H1H/H1H/211")), &Options::default()).unwrap().outcome.is_err());
}
