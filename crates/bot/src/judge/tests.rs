use minefinder_board::{Cell, Position};

use super::Cover::{Dialog, Foreign, Nothing, OtherPage, Prompt, Veil};
use super::Verdict::{LostOnCertain, LostOnGuess, Playing, Unknown, Won};
use super::*;

/// Mines lie at (0, 0), (5, 0), (2, 2) and (5, 3). One safe cell is left, at (1, 0).
const NEARLY_WON: &str = "6x4x4 HH001H 121111 01H111 01111H";
const TWO_LEFT: &str = "6x4x4 HH001H 121111 01H111 01H11H";
const CLEARED: &str = "6x4 H1001H 121111 01H111 01111H";
/// The same mines, with much left to do.
const EARLY: &str = "6x4x4 HHHHHH 12HHHH 01HHHH 01HHHH";
const BLANK: &str = "6x4 HHHHHH HHHHHH HHHHHH HHHHHH";

fn position(text: &str) -> Position {
    text.replace(' ', "\n").parse().unwrap()
}

/// The verdict on a click at `(x, y)`, after sights that each last so many milliseconds. An empty board is none.
fn verdict(before: &str, aim: Aim, (x, y): (u16, u16), sights: &[(u64, Cover, &str)]) -> Verdict {
    let mut turn = Turn::new(position(before), aim, UNFAMILIAR);
    (turn.expected, turn.safe) = (vec![Cell::new(x, y)], vec![Cell::new(x, y)]);
    turn.mines = minefinder_solver::Solver::default().certain(&turn.before).unwrap().mined;
    let (mut case, mut time) = (Case::new(turn), 0);
    for &(lasts, cover, board) in sights {
        let board = (!board.is_empty()).then(|| position(board));
        for moment in [time, time + lasts] {
            case.note(ms(moment), cover, board.as_ref(), false);
        }
        time += lasts;
    }
    Ruling::new(case, Playing).replay().unwrap()
}

fn last_click(sights: &[(u64, Cover, &str)]) -> Verdict {
    verdict(NEARLY_WON, Aim::Open, (1, 0), sights)
}

fn early_guess(sights: &[(u64, Cover, &str)]) -> Verdict {
    verdict(EARLY, Aim::Guess, (5, 0), sights)
}

#[test]
fn a_win_that_shows_its_mines_is_no_loss() {
    assert_eq!(last_click(&[(200, Nothing, &CLEARED.replace('H', "*"))]), Won);
    assert_eq!(last_click(&[(0, Nothing, &CLEARED.replace('H', "F"))]), Won);
}

#[test]
fn a_guess_that_opens_an_area_is_no_loss_though_the_frame_is_misread() {
    let first_click = |board| verdict(BLANK, Aim::Guess, (0, 0), &[(9000, Nothing, board)]);
    assert_eq!(first_click("6x3 01HHHH 12HHHH ~~~~~~"), Unknown);
    assert_eq!(first_click("6x3 HHHHHH HHHHHH ~~~~~~"), LostOnGuess);
}

#[test]
fn a_number_that_changes_is_a_flicker() {
    let flickers = |boards: [&str; 2]| {
        let mut case = Case::new(Turn::new(position(EARLY), Aim::Open, UNFAMILIAR));
        boards.into_iter().for_each(|board| case.note(ms(0), Nothing, Some(&position(board)), false));
        case.has_flickered()
    };
    assert!(flickers(["6x4 HHHHHH 127HHH 01HHHH 01HHHH", "6x4 HHHHHH 121HHH 01HHHH 01HHHH"]));
    assert!(!flickers(["6x4 HHHHHH 121HHH 01HHHH 01HHHH", "6x4 HHHHHH 1211HH ~~HHHH 01HHHH"]));
}

#[test]
fn whatever_hides_the_board_after_the_last_safe_cell_is_a_win() {
    let boxed = "6x4 ~~~~~~ ~~~~~~ 01H111 01111H";
    for sight in [(2000, Nothing, ""), (2000, Nothing, boxed), (2000, Veil, CLEARED), (0, Prompt, NEARLY_WON)] {
        assert_eq!(last_click(&[sight]), Won, "{sight:?}");
    }
    assert_eq!(last_click(&[(9000, Foreign, "")]), Playing);
}

#[test]
fn an_animation_that_closes_every_cell_is_no_new_game() {
    assert_eq!(last_click(&[(900, Nothing, BLANK)]), Playing);
    assert_eq!(last_click(&[(900, Nothing, BLANK), (0, Nothing, &CLEARED.replace('H', "F"))]), Won);
}

#[test]
fn a_banner_is_not_a_row_of_mines() {
    let banner = "6x4 H1001H 1****1 0****1 01111H";
    assert_eq!(last_click(&[(2000, Nothing, banner)]), Won);
    assert_eq!(verdict(TWO_LEFT, Aim::Open, (1, 0), &[(9000, Nothing, banner)]), Unknown);
}

#[test]
fn no_win_is_claimed_while_safe_cells_are_left() {
    for cover in [Nothing, Veil, Dialog, Prompt, OtherPage] {
        assert_ne!(verdict(TWO_LEFT, Aim::Open, (1, 0), &[(9000, cover, "")]), Won, "{cover:?}");
        assert_ne!(early_guess(&[(9000, cover, "")]), Won, "{cover:?}");
    }
}

#[test]
fn a_loss_is_put_down_to_the_click_that_brought_it() {
    let lost = "6x4 *HHHH* 12HHHH 01*HHH 01HHH*";
    assert_eq!(early_guess(&[(0, Nothing, lost)]), LostOnGuess);
    assert_eq!(early_guess(&[(4000, Veil, "")]), LostOnGuess);
    assert_eq!(verdict(EARLY, Aim::Open, (5, 0), &[(2000, Nothing, lost)]), LostOnCertain);
}

#[test]
fn a_hidden_board_is_unknown_only_after_a_guess_that_could_win() {
    let hidden = [(9000, Veil, "")];
    assert_eq!(verdict("5x3x3 01110 13H20 HHH20", Aim::Guess, (0, 2), &hidden), Unknown);
    assert_eq!(verdict("9x3x6 011101110 13H202H31 HHH202HHH", Aim::Guess, (0, 2), &hidden), LostOnGuess);
}

#[test]
fn digits_that_are_read_as_flags_are_no_loss() {
    assert_eq!(early_guess(&[(2000, Nothing, "6x4 HHHHFH 12HHFF 01HHHH 01HHHH")]), Playing);
}

#[test]
fn a_ruling_that_names_a_cell_off_its_board_is_refused() {
    let known =
        Knowledge { is_familiar: true, needs_flags: None, is_last: Last::No, last_guess: None, has_unread: false };
    let turn = Turn { expected: vec![Cell::new(6, 0)], ..Turn::new(position(EARLY), Aim::Open, known) };
    assert_eq!(Ruling::new(Case::new(turn), Playing).replay(), None);
}
