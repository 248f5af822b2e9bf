//! Whole games: the moves are pinned, and the ways of measuring agree with each other.

use std::collections::HashMap;

use minefinder_arena::{Crew, Deals, Settings, advance, compare, play, play_one};
use minefinder_board::{Cell, Game, Move, Rules, Status};
use minefinder_solver::{Solver, Strength};

fn deals(level: &str, rules: Rules) -> Deals {
    Deals { level: level.parse().unwrap(), rules, seed: 1 }
}

fn settings(text: &str) -> Settings {
    text.parse().unwrap()
}

/// A speed-up must leave these as they are. A change of play updates them, raises the solver's `VERSION`, and
/// puts its `--compare` in the commit.
#[test]
fn the_moves_are_pinned_with_and_without_vector_instructions() {
    for vectors in ["on", "off"] {
        let signatures = [("fast", 1000), ("strong", 500), ("max", 200)].map(|(strength, games)| {
            let settings = settings(&format!("{strength},vectors={vectors}"));
            format!("{:016x}", play(deals("expert", Rules::Classic), &settings, 0..games, Crew::default()).signature)
        });
        assert_eq!(signatures, ["8e814c7872bd8288", "73b808ffefa8a09d", "c854ae046b631d57"]);
    }
}

#[test]
fn a_solver_that_has_seen_other_games_and_settings_makes_the_same_moves() {
    let (players, mut used) = (["fast", "fast,value=safety", "strong,book=off"].map(settings), Solver::default());
    for game in 0..300 {
        for (level, player) in [("9x9x14", game % 2), ("9x9x18", game % 3)] {
            let (deals, player) = (deals(level, Rules::Classic), &players[player as usize]);
            assert_eq!(play_one(&mut used, deals, player, game), play_one(&mut Solver::default(), deals, player, game));
        }
    }
}

#[test]
fn the_arena_guesses_as_a_caller_of_decide_would() {
    let mut solver = Solver::new(Strength::Max);
    for (deals, games) in [(deals("expert", Rules::Classic), 40), (deals("8x8x14", Rules::Modern), 200)] {
        for number in 0..games {
            let (layout, mut knowledge, _) = deals.start(number);
            let (mut game, mut guesses) = (Game::from_layout(layout.clone()), Vec::new());
            while game.status() == Status::Playing {
                let decision = solver.decide(game.position(), deals.rules).unwrap();
                guesses.extend(decision.open.iter().copied().filter(|_| decision.guess));
                decision.open.into_iter().for_each(|cell| _ = game.play(Move::Open(cell)));
            }
            for cell in guesses {
                let mut turn = advance(&mut solver, &mut knowledge, &layout, |_| {}).unwrap();
                assert_eq!(turn.guess(&Strength::Max.into()).cell, cell, "game {number} of {}", deals.level);
                knowledge.open(cell, layout.number(cell));
            }
        }
    }
}

#[test]
fn a_paired_difference_is_that_of_the_win_rates_with_less_noise() {
    const GAMES: u64 = 12_000;
    let deals = deals("6x6x9", Rules::Classic);
    let (better, worse) = (settings("fast,endgame=200"), settings("fast,value=safety,breadth=0,coins=off,endgame=0"));
    let [first, second] = [&better, &worse].map(|settings| play(deals, settings, 0..GAMES, Crew::default()));
    let paired = compare(deals, [&better, &worse], 0..GAMES, Crew::default());
    let (plain, margin) = (first.win_rate() - second.win_rate(), first.margin95().hypot(second.margin95()));
    assert!(paired.difference() > 2.0 * margin && (paired.difference() - plain).abs() < margin, "{paired:?} {plain}");
    assert!(paired.margin95() < margin / 2.0);
    let same = compare(deals, [&better, &better], 0..100, Crew::default());
    assert_eq!((same.forks, same.difference()), (0, 0.0));
}

/// The exact endgame, which the solver's tests check by brute force, says what each guess gives away.
#[test]
fn the_search_gives_away_less_than_the_model_alone() {
    let players = [0, 150].map(|steps| settings(&format!("max,endgame=0,skim=0,steps={steps}")));
    let (deals, exact, mut solver) =
        (deals("10x10x24", Rules::Modern), settings("max,endgame=1200"), Solver::default());
    let (mut given_away, mut forks) = ([0.0; 2], 0);
    for game in 0..1500 {
        let (layout, mut knowledge, _) = deals.start(game);
        while let Some(mut turn) = advance(&mut solver, &mut knowledge, &layout, |_| {}) {
            let cells = players.each_ref().map(|player| turn.guess(player).cell);
            if cells[0] != cells[1]
                && let [Some(alone), Some(searched)] = cells.map(|cell| turn.win_chance(cell, &exact))
            {
                given_away[usize::from(alone > searched)] += (alone - searched).abs();
                forks += 1;
            }
            if layout.is_mine(cells[0]) {
                break;
            }
            knowledge.open(cells[0], layout.number(cells[0]));
        }
    }
    assert!(forks > 40 && given_away[1] < given_away[0] / 2.0, "{given_away:?} in {forks}");
}

#[test]
fn the_largest_boards_are_played_to_the_end() {
    for (level, games) in [("100x100x2000", 10), ("256x256x13000", 3), ("256x256x6000", 3), ("256x1x30", 50)] {
        let (deals, settings, mut solver) = (deals(level, Rules::Modern), Strength::Max.into(), Solver::default());
        for game in 0..games {
            let (layout, mut knowledge, _) = deals.start(game);
            while let Some(mut turn) = advance(&mut solver, &mut knowledge, &layout, |_| {}) {
                let guess = turn.guess(&settings);
                assert!(guess.risk > 0.0 && guess.risk < 1.0, "{level}: {guess:?}");
                // A guess that would lose is swapped for a safe cell, so that every game reaches its end.
                let cell = if layout.is_mine(guess.cell) {
                    turn.undecided().find(|&cell| !layout.is_mine(cell)).unwrap()
                } else {
                    guess.cell
                };
                knowledge.open(cell, layout.number(cell));
            }
            assert_eq!(knowledge.opened().count() + deals.level.mines(), deals.level.size().area());
        }
    }
}

#[test]
fn another_first_click_moves_few_mines_and_leaves_every_layout_equally_likely() {
    for (level, rules, first, layouts) in
        [("4x2x2", Rules::Classic, Cell::new(2, 1), 21), ("4x4x2", Rules::Modern, Cell::new(3, 3), 66)]
    {
        let (deals, mut counts) = (deals(level, rules), HashMap::<Vec<Cell>, f64>::new());
        (0..layouts * 100)
            .for_each(|game| *counts.entry(deals.layout(game, first).0.mines().collect()).or_default() += 1.0);
        let chi_square: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        assert!(counts.len() as u64 == layouts && chi_square < 2.0 * layouts as f64, "{level}: {chi_square}");
    }
    for game in 0..50 {
        let deals = deals("expert", Rules::Classic);
        let (usual, other) = (deals.start(game).0, deals.layout(game, Cell::new(15, 8)).0);
        assert!(usual.mines().filter(|&mine| !other.is_mine(mine)).count() <= 1);
    }
}
