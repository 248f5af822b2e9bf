//! The rules of play.

use so_long::{Cell, Direction, Game, Rules, State};

use crate::{rules, valid};

/// Returns how many of the moves were made.
fn play(game: &mut Game, path: &str) -> usize {
    path.chars().filter(|&letter| game.step(Direction::ALL["UDLR".find(letter).unwrap()])).count()
}

#[test]
fn walls_and_the_shut_exit_block_and_cost_nothing() {
    let mut game = Game::new(valid("11111\n1CPE1\n11111\n", Rules::default()));
    assert_eq!((play(&mut game, "UDR"), game.moves()), (0, 0));
    assert_eq!((play(&mut game, "LLRRL"), game.state()), (3, State::Won));
}

#[test]
fn a_passable_exit_ends_the_game_only_when_all_is_collected() {
    let mut game = Game::new(valid("11111\n1PEC1\n11111\n", rules(|rules| rules.exit_passable = true)));
    assert_eq!((play(&mut game, "RR"), game.state()), (2, State::Playing));
    assert_eq!((play(&mut game, "L"), game.state()), (1, State::Won));
}

#[test]
fn undo_puts_everything_back() {
    let map = valid("111111\n1PCCE1\n111111\n", Rules::default());
    let mut game = Game::new(map.clone());
    play(&mut game, "RRR");
    assert!(game.undo() && game.undo());
    assert_eq!((game.state(), game.moves(), game.map().collectibles()), (State::Playing, 1, 1));
    assert!(game.undo());
    assert_eq!((game.undo(), game.map()), (false, &map));
}

#[test]
fn a_patrol_paces_its_beat_a_step_for_each_move() {
    let game = Game::new(valid("111111\n1PCE11\n111111\n10X001\n111111\n", rules(|rules| rules.bonus = true)));
    let places: Vec<Cell> = (0..8).flat_map(|moves| game.patrols_after(moves)).collect();
    assert_eq!(places, [2, 3, 4, 3, 2, 1, 2, 3].map(|x| Cell { x, y: 3 }));
}

#[test]
fn meeting_or_passing_through_a_patrol_loses() {
    for row in ["1EC0X0P1", "1EC0XP01"] {
        let mut game = Game::new(valid(&format!("11111111\n{row}\n11111111\n"), rules(|rules| rules.bonus = true)));
        assert_eq!((play(&mut game, "LL"), game.state()), (1, State::Caught), "{row}");
    }
}

#[test]
fn the_bonus_map_that_ships_can_be_won_past_its_patrols() {
    let start = Game::new(valid(include_str!("../../maps/bonus/crabs.ber"), rules(|rules| rules.bonus = true)));
    // Keeps, for each cell, the game with the fewest collectibles left.
    let mut games = vec![start];
    while games.iter().all(|game| game.state() != State::Won) {
        assert!(games[0].moves() < 300);
        let mut next: Vec<Game> = games.iter().flat_map(|game| [(); 4].map(|()| game.clone())).collect();
        let mut ways = Direction::ALL.into_iter().cycle();
        next.retain_mut(|game| game.step(ways.next().unwrap()) && game.state() != State::Caught);
        next.sort_by_key(|game| (game.map().player().x, game.map().player().y, game.map().collectibles()));
        next.dedup_by_key(|game| game.map().player());
        games = next;
    }
}
