//! `minefinder generate`.

use std::process::Output;

use assert_cmd::Command;
use minefinder_board::{Cell, Game, Layout, Move, Size};
use minefinder_formats::parse_board;
use serde_json::Value;

fn run(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_minefinder")).arg("generate").args(arguments.split(' ')).output().unwrap()
}

/// The board, and its start.
pub fn generated(arguments: &str) -> (Layout, Cell) {
    let board: Value = serde_json::from_slice(&run(&format!("{arguments} --json")).stdout).unwrap();
    let side = |name: &str| board[name].as_u64().unwrap() as usize;
    let mines: Vec<Cell> = serde_json::from_value(board["mines"].clone()).unwrap();
    let layout = Layout::new(Size::new(side("width"), side("height")).unwrap(), mines).unwrap();
    (layout, serde_json::from_value(board["start"].clone()).unwrap())
}

#[test]
fn a_seed_decides_the_board() {
    for kind in ["--no-guess", "--rules modern"] {
        let board = |seed| generated(&format!("--level 20x12x45 --start 3,4 {kind} --seed {seed}"));
        let (layout, start) = board(1);
        assert_eq!(
            (layout.level().to_string().as_str(), start, layout.number(start)),
            ("20x12x45", Cell::new(3, 4), 0)
        );
        assert!(board(1).0 == layout && board(2).0 != layout);
    }
}

#[test]
fn text_json_and_mbf_tell_of_one_board() {
    let arguments = "--level expert --no-guess --seed 9";
    let (layout, _) = generated(arguments);
    let mut mbf = vec![30, 16, 0, 99];
    mbf.extend(layout.mines().flat_map(|mine| [mine.x as u8, mine.y as u8]));
    assert_eq!(run(&format!("{arguments} --mbf -")).stdout, mbf);

    let text = String::from_utf8(run(arguments).stdout).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let stars =
        rows.replace('\n', "").match_indices('*').map(|(index, _)| layout.size().cell(index)).collect::<Vec<_>>();
    assert_eq!((header, stars), ("30x16x99", layout.mines().collect()));
}

#[test]
fn each_board_of_a_series_is_in_range_and_is_dealt_again_by_its_own_seed() {
    for (kind, range) in [("--3bv 20-22", 20..=22), ("--3bv 30.. --no-guess", 30..=71), ("--3bv 66..", 66..=71)] {
        let text = String::from_utf8(run(&format!("{kind} --count 2 --seed 5 --json")).stdout).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines.len() == 2 && lines[0] != lines[1] && lines[0].contains(r#""seed":5,"#), "{kind}: {text}");
        let last: Value = serde_json::from_str(lines[1]).unwrap();
        assert_eq!(run(&format!("{kind} --seed {} --json", last["seed"])).stdout.trim_ascii(), lines[1].as_bytes());

        let board = parse_board(lines[1].as_bytes()).unwrap();
        let (layout, mut game) = (&board.layout, Game::from_layout(board.layout.clone()));
        let mut safe: Vec<Cell> = layout.size().cells().filter(|&cell| !layout.is_mine(cell)).collect();
        safe.sort_by_key(|&cell| layout.number(cell));
        let clicks = safe.into_iter().filter(|&cell| game.play(Move::Open(cell))).count();
        assert!(last["3bv"] == clicks && range.contains(&clicks) && board.start == Some(Cell::new(4, 4)), "{last}");
        assert!(parse_board(text.as_bytes()).unwrap_err().to_string().contains("holds 2 boards"));
    }
}

#[test]
fn refuses_with_a_reason_and_no_board() {
    let refusals = [
        ("--level 9x9x79 --no-guess", 1, "room for 77 mines"),
        ("--level 200x2x41 --no-guess", 1, "found no 200x2x41 board"),
        ("--start 9,0", 1, "off the 9x9 board"),
        ("--level 256x9x9 --mbf -", 1, "255"),
        ("--mbf no/such/folder.mbf", 1, "cannot write"),
        ("--3bv 72..", 1, "at most the 71 safe cells"),
        ("--level 3x3x1 --3bv 7", 1, "the nearest had"),
        ("--count 2 --mbf -", 1, "holds one board"),
        ("--3bv 9..3", 2, "the least and the most"),
        ("--start 9", 2, "as in 4,2"),
        ("--level 257x9x9", 2, "256"),
    ];
    for (arguments, status, reason) in refusals {
        let Output { status: exit, stdout, stderr } = run(arguments);
        let message = String::from_utf8(stderr).unwrap();
        assert!(exit.code() == Some(status) && stdout.is_empty() && message.contains(reason), "{arguments}: {message}");
    }
}

#[test]
fn a_board_too_dense_for_modern_rules_is_dealt_with_a_warning() {
    let warns = |case| {
        String::from_utf8(run(&format!("--json --level {case}")).stderr).unwrap().contains("too dense for modern rules")
    };
    let cases = ["5x5x21 --rules modern", "5x5x22 --rules modern", "5x5x16 --rules modern", "5x5x21"];
    assert_eq!(cases.map(warns), [true, true, false, false]);
}
