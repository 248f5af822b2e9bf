//! `minefinder review`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use minefinder_board::{Cell, Layout, Move, Size};
use minefinder_review::Replay;
use serde_json::{Value, json};

/// A game lost on a forced guess.
fn evf(player: &str) -> Vec<u8> {
    let layout = Layout::new(Size::new(2, 2).unwrap(), [Cell::new(0, 0)]).unwrap();
    let mut replay = Replay::of_moves(layout, [(0, Move::Open(Cell::new(1, 1))), (1500, Move::Open(Cell::new(0, 0)))]);
    replay.player = player.to_owned();
    replay.to_evf().unwrap()
}

fn run(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minefinder"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn one_replay_gives_its_guesses() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.evf"), evf("\u{1b}[2J")).unwrap();
    let report: Value = serde_json::from_str(&run(folder.path(), "review a.evf --json").1).unwrap();
    let guess = &report["guesses"][0];
    assert_eq!(
        json!([report["board"], report["result"], report["seconds"], report["left"]]),
        json!(["2x2x1", "lost", 1.5, 2])
    );
    assert_eq!(json!([guess["cell"], guess["needless"]]), json!([[0, 0], false]));
    let (_, text, _) = run(folder.path(), "a.evf");
    assert!(text.contains(r"by \u{1b}[2J") && text.contains("It hit a mine. A forced guess at 33.3% risk"), "{text}");
}

#[test]
fn a_folder_goes_on_past_a_bad_file_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    fs::write(folder.path().join("a.evf"), &evf("")[..9]).unwrap();
    fs::write(folder.path().join("more/B.EVF"), evf("=1+\"2\",\n3")).unwrap();
    fs::write(folder.path().join("notes.txt"), "no replay").unwrap();
    let (status, csv, errors) = run(folder.path(), "review . --csv");
    assert_eq!((status, csv.lines().count()), (Some(1), 2));
    assert!(csv.contains(r#"B.EVF","'=1+""2"",\n3","MineFinder"#), "{csv}");
    assert!(errors.contains("a.evf: the EVF replay is cut short: it ends at byte 9, in the header"), "{errors}");
    assert!(run(folder.path(), "review more").1.contains("1 game, 0 won."));
}
