//! The answer on a terminal.

use minefinder_board::{Game, Level, Move, Rng, Rules, Status};
use minefinder_solver::{Solver, Strength};

use crate::pty::{Pty, minefinder};

fn shown(position: &str, no_color: bool) -> Pty {
    let folder = tempfile::tempdir().unwrap();
    let mut command = minefinder(&format!("analyze {position}"), folder.path());
    if no_color {
        command.env("NO_COLOR", "1");
    }
    let mut pty = Pty::start_sized(command, 80, 50);
    assert_eq!(pty.finish(), 0);
    pty
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let position = "6x2x3/HHHHHH/121111";
    let (coloured, plain) = (shown(position, false), shown(position, true));
    assert!(coloured.written.contains(&0x1b) && !plain.written.contains(&0x1b));
    assert_eq!(coloured.text(), plain.text());
    assert!(!super::text(position, &[]).contains('\x1b'));
}

#[test]
fn an_expert_board_fits_eighty_columns() {
    let rows = format!("/{}/{}", "H".repeat(30), "1".repeat(30)) + &format!("/{}", "0".repeat(30)).repeat(14);
    let pty = shown(&format!("30x16x10{rows}"), false);
    assert!((0..50).all(|row| !pty.screen().row_wrapped(row)), "{}", pty.text());
    assert!(pty.text().contains(&format!("  0  A B>C{}\n", " S M S".repeat(9))), "{}", pty.text());
}

#[test]
fn the_answer_to_an_expert_game_fits_the_screen_with_its_move() {
    let (mut solver, mut moments) = (Solver::new(Strength::Fast), 0);
    for seed in 0..6 {
        let (mut game, mut rng) = (Game::new(Level::EXPERT, Rules::Modern, seed), Rng::new(seed));
        while game.status() == Status::Playing {
            let decision = solver.decide(game.position(), Rules::Modern).unwrap();
            if game.layout().is_some() && rng.below(8) == 0 {
                let text = super::text(&game.position().to_string(), &[]);
                assert!(text.lines().count() <= 24 && text.lines().all(|line| line.len() <= 80), "{text}");
                assert!(text.contains("\n 15 ") && text.contains('>'), "{text}");
                super::assert_says(&text, if decision.guess { "best guess is" } else { " safe" });
                moments += 1;
            }
            for cell in decision.open {
                game.play(Move::Open(cell));
            }
        }
    }
    assert!(moments > 10, "{moments}");
}
