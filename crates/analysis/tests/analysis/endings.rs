//! Games that are over.

use minefinder_analysis::{Options, Subject, Verdict, analyze};
use minefinder_board::{Cell, Status};

use crate::{cells, findings, position};

#[test]
fn a_game_is_won_when_every_closed_cell_is_a_mine() {
    for (text, status) in [
        ("3x2x1/H10/110", Status::Won),
        ("3x2/H10/110", Status::Won),
        ("3x3/FF2/FF2/221", Status::Won),
        ("3x3/HF2/FF2/221", Status::Playing),
        ("2x2x1/FH/11", Status::Playing),
        ("3x2/~10/110", Status::Playing),
        ("2x1/FF", Status::Playing),
        ("3x2x1/*1H/110", Status::Lost),
    ] {
        assert_eq!(findings(text).status, status, "{text}");
    }
}

#[test]
fn a_loss_is_avoidable_if_a_cell_was_safe_before_it() {
    let loss = findings("6x2x3/*X*HH*/121111").loss.unwrap();
    assert_eq!((loss.verdict, loss.exploded), (Verdict::Avoidable, None));
    assert_eq!(loss.before.safe, cells(&[[1, 0], [3, 0], [4, 0]]));

    // The mine that is now shown would make the other cell safe, but the player could not know of it.
    let loss = findings("2x2x1/*H/11").loss.unwrap();
    assert_eq!((loss.verdict, loss.risk()), (Verdict::Forced, Some(0.5)));
    assert!(findings("3x1x1/1*1").loss.is_none() && findings("2x2x1/HH/11").loss.is_none());
}

#[test]
fn a_safe_cell_is_never_the_fatal_click() {
    let mut options = Options::default();
    options.exploded = Some(Cell::new(1, 0));
    let loss = analyze(&Subject::new(position("3x2x2/*H*/121")), &options).unwrap().outcome.unwrap().loss.unwrap();
    assert_eq!((loss.verdict, loss.exploded), (Verdict::Avoidable, None));
}

#[test]
fn a_forced_loss_sets_the_risk_taken_beside_the_best() {
    let mut options = Options::default();
    options.exploded = Some(Cell::new(0, 0));
    let loss = analyze(&Subject::new(position("9x1x2/*1HHHHH*H")), &options).unwrap().outcome.unwrap().loss.unwrap();
    let text = loss.to_string();
    assert!(text.contains("(0, 0) had a risk of 50%; the best guess was") && text.ends_with("16.7% risk."), "{text}");
}

#[test]
fn the_mines_on_show_stand_in_for_a_missing_total() {
    let loss = findings("7x1/*1HH*1H").loss.unwrap();
    assert_eq!(loss.to_string(), "The loss was avoidable if the board has 2 mines: (3, 0) was then safe.");
}
