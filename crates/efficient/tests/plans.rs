//! Plans are played on real games, which know the mines.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Status, Tile};
use minefinder_efficient::Planner;
use minefinder_solver::{Solver, Strength};

/// Plays a game out, letting `meddle` change the marks before each plan, and counts the clicks.
fn play(game: &mut Game, planner: &mut Planner, mut meddle: impl FnMut(&mut Game)) -> usize {
    let mut clicks = 0;
    while game.status() == Status::Playing {
        meddle(game);
        let (plan, before) = (planner.plan(game.position(), Rules::Classic).unwrap(), game.position().clone());
        let safe_left = game.safe_left();
        for &click in &plan.clicks {
            let is_mine = game.layout().is_some_and(|layout| layout.is_mine(click.cell()));
            assert!(is_mine || !matches!(click, Move::Flag(_)), "{plan:?} in\n{before}");
            clicks += usize::from(game.status() == Status::Playing);
            game.play(click);
        }
        let is_lost = game.status() == Status::Lost;
        assert!(if is_lost { plan.guess } else { game.safe_left() < safe_left }, "{plan:?} in\n{before}");
    }
    clicks
}

/// The clicks that clear a finished game's board without chords.
fn three_bv(game: &Game) -> usize {
    let layout = game.layout().unwrap();
    let mut cells: Vec<Cell> = layout.size().cells().filter(|&cell| !layout.is_mine(cell)).collect();
    cells.sort_by_key(|&cell| layout.number(cell));
    let mut fresh = Game::from_layout(layout.clone());
    cells.into_iter().filter(|&cell| fresh.play(Move::Open(cell))).count()
}

#[test]
fn it_wins_the_solvers_games_in_fewer_clicks_than_their_3bv() {
    let (mut planner, mut solver) = (Planner::new(Strength::Fast), Solver::new(Strength::Fast));
    let (mut clicks, mut least) = (0, 0);
    for seed in 0..60 {
        let [mut game, mut plain] = [seed; 2].map(|seed| Game::new(Level::EXPERT, Rules::Classic, seed));
        let made = play(&mut game, &mut planner, |_| {});
        while plain.status() == Status::Playing {
            let decision = solver.decide(plain.position(), Rules::Classic).unwrap();
            decision.open.into_iter().for_each(|cell| _ = plain.play(Move::Open(cell)));
        }
        assert_eq!(game.exploded(), plain.exploded(), "seed {seed}");
        if game.status() == Status::Won {
            (clicks, least) = (clicks + made, least + three_bv(&game));
        }
    }
    assert!(clicks > 2000 && 100 * least > 110 * clicks, "{least} 3BV in {clicks} clicks");
}

#[test]
fn stray_marks_never_make_a_certain_move_fatal() {
    let (mut planner, mut rng) = (Planner::new(Strength::Fast), Rng::new(1));
    for (level, games) in [("9x9x10", 100), ("1x12x2", 20), ("2x1x1", 2), ("4x4x0", 2), ("60x40x300", 3)] {
        let level: Level = level.parse().unwrap();
        for seed in 0..games {
            let meddle = |game: &mut Game| {
                let cell = level.size().cell(rng.below(level.size().area()));
                game.play([Move::Flag, Move::Flag, Move::Question, Move::Unmark][rng.below(4)](cell));
            };
            play(&mut Game::new(level, Rules::Classic, seed), &mut planner, meddle);
        }
    }
}

#[test]
fn no_chord_reaches_a_cell_that_cannot_be_played() {
    for tile in [Tile::Unseen, Tile::Mine] {
        let mut position: Position = "3x4x2\n1H1\n111\nHHH\n1H1".parse().unwrap();
        position.set(Cell::new(1, 0), tile);
        let clicks = Planner::default().plan(&position, Rules::Classic).unwrap().clicks;
        // Each cell of the two top rows is that one or touches it.
        assert!(!clicks.is_empty() && clicks.iter().all(|click| click.cell().y >= 2), "{clicks:?}");
    }
}
