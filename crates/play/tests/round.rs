//! The list of moves is the game: undo and saves are checked against the boards seen on the way.

use std::time::Duration;

use minefinder_board::{Cell, Move, Rng, Rules, Status};
use minefinder_play::{Deal, Round, Saved, Standing, decode, encode};
use minefinder_review::{Replay, Review};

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

#[test]
fn a_finished_game_has_the_guesses_of_its_review_and_a_seed_that_deals_it_again() {
    let mut guesses = 0;
    for seed in 0..20 {
        let (mut round, mut rng) = (begun(u64::MAX - seed), Rng::new(seed));
        let layout = round.game().layout().unwrap().clone();
        assert!(round.replay().is_none() && round.footnote().is_none());
        round = decode::<Saved<Duration>>(encode(&Saved::new(&round, round.start, at(10))).as_bytes()).unwrap().round;
        for second in 11.. {
            let action = any_move(&round, &mut rng);
            let is_right = layout.is_mine(action.cell()) == matches!(action, Move::Flag(_));
            if is_right && round.play(action, at(second)).unwrap() && round.is_over() {
                break;
            }
        }
        let review = Review::of(&Replay::read(&round.replay().unwrap().to_evf().unwrap(), "ours.evf").unwrap());
        assert!(round.footnote().unwrap().starts_with(&format!("{} guess", review.guesses())));
        guesses += review.guesses();
        if let Some(score) = round.score(0) {
            assert_eq!((review.figures.seconds, review.figures.three_bv), (score.seconds(), score.bbbv as usize));
            let (seed, first) = score.dealt.unwrap();
            let mut again = Round::new(Deal { seed: Some(seed), ..round.deal }, 0);
            again.play(Move::Open(first), at(0)).unwrap();
            assert_eq!(again.game().layout(), Some(&layout));
        }
    }
    assert!(guesses > 20);
}

#[test]
fn a_board_too_dense_for_an_opening_says_so_once() {
    for (first, warns) in [(Cell::new(2, 2), true), (Cell::new(0, 0), false)] {
        let deal = Deal { level: "5x5x20".parse().unwrap(), rules: Rules::Modern, no_guess: false, seed: None };
        let mut round = Round::new(deal, 1);
        round.play(Move::Open(first), at(0)).unwrap();
        assert_eq!(round.warning().is_some_and(|warning| warning.contains("room for 16 mines")), warns);
        round.play(Move::Flag(Cell::new(4, 4)), at(1)).unwrap();
        assert_eq!(round.warning(), None);
    }
}
