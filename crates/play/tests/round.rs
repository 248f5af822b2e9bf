//! The list of moves is the game: undo and saves are checked against the boards seen on the way.

use std::time::Duration;

use minefinder_board::{Cell, Move, Rng, Rules, Status};
use minefinder_play::{Deal, Round, Saved, Standing, decode, encode};

const fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn begun(seed: u64) -> Round<Duration> {
    let deal = Deal { level: "12x9x20".parse().unwrap(), rules: Rules::Modern, no_guess: false, seed: None };
    let mut round = Round::new(deal, seed);
    // The flag holds back a part of the opening.
    for action in [Move::Flag(Cell::new(5, 4)), Move::Open(Cell::new(4, 4))] {
        assert!(round.play(action, at(10)).unwrap());
    }
    round
}

fn any_move(round: &Round<Duration>, rng: &mut Rng) -> Move {
    let size = round.deal.level.size();
    let cell = size.cell(rng.below(size.area()));
    [Move::Open, Move::Chord, Move::Flag, Move::Question, Move::Unmark][rng.below(5)](cell)
}

#[test]
fn undo_walks_back_through_every_position_as_far_as_the_first_opening() {
    for seed in 0..40 {
        let (mut round, mut rng, mut seen) = (begun(seed), Rng::new(seed), Vec::new());
        while !round.is_over() {
            let before = round.position().clone();
            if round.play(any_move(&round, &mut rng), at(11)).unwrap() {
                seen.push(before);
            }
        }
        assert_eq!(round.before_loss().map(|(position, _)| position).as_ref(), seen.last());
        while let Some(position) = seen.pop() {
            assert!(round.undo().is_some());
            assert_eq!((round.position(), round.game().status()), (&position, Status::Playing));
        }
        assert_eq!((round.undo(), round.standing), (None, Standing::Assisted));
    }
}

#[test]
fn taking_back_a_flag_is_no_help() {
    let mut round = begun(1);
    round.play(Move::Unmark(Cell::new(5, 4)), at(12)).unwrap();
    assert_eq!((round.undo(), round.standing, round.clicks), (Some(Move::Unmark(Cell::new(5, 4))), Standing::Fair, 3));
}

#[test]
fn a_save_keeps_the_moves_and_their_times_and_opens_without_them_too() {
    for seed in 0..40 {
        let (mut round, mut rng) = (begun(seed), Rng::new(seed));
        round.play(Move::Unmark(Cell::new(5, 4)), at(11)).unwrap();
        for second in 12..40 {
            round.play(any_move(&round, &mut rng), at(second)).unwrap();
            if round.is_over() {
                round.undo().unwrap();
                round.set_paused(false, at(second));
            }
        }
        let text = encode(&Saved::new(&round, Cell::new(1, 2), at(50)));
        let whole = decode::<Saved<Duration>>(text.as_bytes()).unwrap().round;
        assert_eq!((whole.turns(), whole.clock.read(at(99))), (round.turns(), at(40)));

        let first_release = text.split_once(",\"given\"").unwrap().0.to_owned() + "}";
        let bare = decode::<Saved<Duration>>(first_release.as_bytes()).unwrap();
        let again = decode::<Saved<Duration>>(encode(&bare).as_bytes()).unwrap().round;
        assert_eq!((again.position(), again.clicks, again.can_undo()), (round.position(), round.clicks, false));
    }
}
