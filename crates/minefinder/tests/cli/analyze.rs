//! `minefinder analyze`, on position text.

#[cfg(unix)]
mod live;
pub mod pictures;
#[cfg(unix)]
mod screen;

use std::process::Output;

use assert_cmd::Command;
use serde_json::{Value, json};

/// Runs it on a position written with `/` for line breaks.
fn run(position: &str, flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minefinder"));
    command.args(["analyze", "-"]).args(flags).write_stdin(position.replace('/', "\n")).output().unwrap()
}

fn text(position: &str, flags: &[&str]) -> String {
    let output = run(position, flags);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn answer(position: &str, flags: &[&str]) -> Value {
    let line = text(position, &[flags, &["--json"]].concat());
    assert_eq!(line.lines().count(), 1);
    serde_json::from_str(&line).unwrap()
}

fn refusal(position: &str, flags: &[&str]) -> String {
    let output = run(position, flags);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.replace('\n', " ").contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn every_certain_cell_comes_at_once() {
    let answer = answer("6x2x3/HHHHHH/121111", &[]);
    assert_eq!(answer["exact"], true);
    assert_eq!(answer["safe"], json!([[1, 0], [3, 0], [4, 0]]));
    assert_eq!(answer["mined"], json!([[0, 0], [2, 0], [5, 0]]));
    assert_eq!(answer["probability"], json!([[1.0, 0.0, 1.0, 0.0, 0.0, 1.0], [null, null, null, null, null, null]]));
    assert!(answer["safe"].as_array().unwrap().contains(&answer["best"]));
}

#[test]
fn the_mine_count_decides() {
    let one = answer("5x1x1/H1H1H", &[]);
    assert_eq!((&one["mined"], &one["proofs"][0]["kind"]), (&json!([[2, 0]]), &json!("mine_count")));
    assert_eq!(answer("5x1x2/H1H1H", &[])["mined"], json!([[0, 0], [4, 0]]));
    assert_eq!(answer("5x1x1/H1H1H", &["--mines", "2"])["mined"], json!([[0, 0], [4, 0]]));
    assert_says(&refusal("5x1x3/H1H1H", &[]), "impossible position: 1 or 2 mines would fit, but not 3");
}

#[test]
fn a_forced_guess_is_named_with_the_chance_of_winning() {
    let words = text("2x2x1/HH/11", &[]);
    assert_says(&words, "(0, 0) and (1, 0) are a forced 50/50");
    assert_says(&words, "the chance of winning is 50%");
    let answer = answer("2x2x1/HH/11", &[]);
    assert_eq!((&answer["fifty_fifties"], &answer["win_chance"]), (&json!([[[0, 0], [1, 0]]]), &json!(0.5)));
}

#[test]
fn a_dead_cell_is_named_and_passed_over() {
    // The cell below the 1 touches all the others, so it can only show 1.
    let answer = answer("3x2x1/H1H/HHH", &[]);
    assert_eq!(answer["dead"], json!([[1, 1]]));
    assert_ne!(answer["best"], json!([1, 1]));
    assert_says(&text("3x2x1/H1H/HHH", &[]), "(1, 1) is dead");
}

#[test]
fn a_riskier_guess_says_why_it_beats_the_safest() {
    let words = text("4x3x4/HHHH/HHHH/HHH1", &[]);
    assert_says(&words, "is safer, with 33.3% risk, but with perfect play it wins less often: 38.7% against 41.7%.");
}

#[test]
fn steps_out_of_sight_are_listed_only_when_needed() {
    // Only the proof of the lower flag needs the cells beyond the edge cleared.
    let position = "~11/~3F/~3F";
    assert_says(&text(position, &["--all"]), "Out of sight");
    assert!(!text(position, &[]).contains("Out of sight"));
}

#[test]
fn conflicting_numbers_are_named() {
    let message = refusal("HHHHH/11311", &["--json"]);
    assert_says(&message, "the 3 at (2, 1) needs 2 mines in the cells that it shares with the 1 at (1, 1)");
}

#[test]
fn a_hint_gives_away_only_the_next_step() {
    let hint = text("6x2x2/HHHHHH/111111", &["--hint"]);
    assert_eq!((hint.matches(" is safe").count(), hint.matches(" is a mine").count()), (1, 0), "{hint}");
    assert_says(&hint, "  0   A  B >C  .  .  .");
}

#[test]
fn steps_are_numbered_without_those_that_confirm_flags() {
    assert_says(&text("4x2x2/HHHH/1221", &["--step", "1"]), "Step 1 of 1: 1-2-2-1 pattern. A and D are safe");
    assert_says(&refusal("4x2x2/HHHH/1221", &["--step", "2"]), "there is no step 2: the answer has 1 step");
    let flagged = "F1HH/1111/0000";
    assert_says(&text(flagged, &["--step", "1"]), "is safe");
    assert_says(&text(flagged, &["--all"]), "Why the flags are right: - (0, 0) is a mine");
}

#[test]
fn a_cell_can_be_corrected() {
    assert_eq!(answer("HHH/181", &["--set", "1,1=2"])["safe"], json!([[1, 0]]));
    assert_says(&refusal("HHH/121", &["--set", "3,0=F"]), "the cell (3, 0) is off the 3x2 board");
    assert_eq!(run("HHH/121", &["--set", "1,1=9"]).status.code(), Some(2));
}

#[test]
fn a_game_that_is_over_gets_its_verdict() {
    let ending = |position: &str| ["status", "loss"].map(|field| answer(position, &[])[field].clone());
    assert_eq!(ending("3x2x1/H10/110"), [json!("won"), Value::Null]);
    assert_eq!(ending("2x2x1/*H/11"), [json!("lost"), json!("forced")]);
    assert_eq!(ending("3x2x2/*H*/121"), [json!("lost"), json!("avoidable")]);
    assert_says(&text("3x2x2/💥H💣/121", &[]), "The click at (0, 0) was on a certain mine. 1-2-1 pattern. B is safe");
}

#[test]
fn a_file_needs_no_command() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("board"), "HHH\n121").unwrap();
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_minefinder")).current_dir(&folder).args(arguments).output().unwrap()
    };
    let whole = run(&["analyze", "board", "--json"]);
    assert!(whole.status.success());
    assert_eq!([run(&["board", "--json"]), run(&["--json", "board"])], [whole.clone(), whole]);
    assert_eq!([run(&["missing.png"]), run(&["analize"])].map(|output| output.status.code()), [Some(1), Some(2)]);
}

#[test]
fn flags_are_opinions_unless_trusted() {
    assert_eq!(answer("2x2x1/FH/11", &[])["probability"][0], json!([0.5, 0.5]));
    let trusted = answer("2x2x1/FH/11", &["--trust-flags"]);
    assert_eq!((&trusted["safe"], &trusted["mined"]), (&json!([[1, 0]]), &json!([[0, 0]])));

    assert_says(&text("6x2x3/HFHHHH/121111", &[]), "The flag at (1, 0) is wrong.");
    assert_says(&refusal("6x2x3/HFHHHH/121111", &["--trust-flags"]), "there is no mine at (1, 0)");
    assert_says(&text("2x2x1/FF/11", &[]), "The flags cannot all be right: with them, the 1 at (0, 1) touches 2 mines");
}

#[test]
fn a_standard_size_implies_its_total_and_any_other_gives_estimates() {
    let beginner = format!("1HHHHHHHH{}", "/HHHHHHHHH".repeat(8));
    assert_says(&text(&beginner, &[]), "Assuming 10 mines");
    assert_eq!(answer(&beginner, &[])["probability"][8][8].as_f64().map(|risk| (risk * 77.0).round()), Some(9.0));
    assert_eq!(answer(&beginner, &["--mines", "unknown"])["exact"], false);

    let loose = answer("HHHH/HHHH/HH21/HH10", &[]);
    assert_eq!(loose["exact"], false);
    assert_says(&text("HHH/H1H/HHH", &[]), "an estimated");
}

#[test]
fn a_cut_side_proves_nothing_safe() {
    assert_eq!(answer("HHH/111", &[])["safe"], json!([[0, 0], [2, 0]]));
    let cut = answer("HHH/111", &["--cut", "left,right"]);
    assert_eq!((&cut["rows"], &cut["safe"]), (&json!(["~HHH~", "~111~"]), &json!([])));
    assert!((1..=3).contains(&cut["best"][0].as_u64().unwrap()));
    assert_eq!(answer("~HHH~/~111~", &["--cut", "none"])["safe"], json!([[0, 0], [2, 0]]));
    assert_eq!(answer("3x2x1/HHH/111", &["--cut", "left,right"])["safe"], json!([]));
    assert_says(&text("~HHH~/~111~", &["--mines", "2"]), "for a crop, give --mines unknown");
}

#[test]
fn an_ambiguous_character_names_its_flags() {
    assert_says(&refusal("-1.", &[]), "say which with --hidden '-' or --zero '-'");
    assert_eq!(answer("-1.", &["--zero", "-"])["rows"], json!(["01H"]));
}

#[test]
fn the_argument_may_be_the_position() {
    for argument in ["6x2x3/HHHHHH/121111", "https://example.org/?analysis=agacaaadXlso"] {
        let output = Command::new(env!("CARGO_BIN_EXE_minefinder")).args(["analyze", argument]).output().unwrap();
        assert_says(&String::from_utf8(output.stdout).unwrap(), "3 cells are safe: (1, 0), (3, 0) and (4, 0).");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_probabilities_agree() {
    let path = std::path::Path::new(&std::env::var_os("MINEFINDER_SHARED").unwrap()).join("data/probabilities.jsonl");
    let cases = std::fs::read_to_string(path).unwrap();
    assert!(cases.lines().count() > 200);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let rows: Vec<&str> = case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let answer = answer(&rows.join("/"), &["--mines", &case["mines"].to_string()]);
        let cells = |grid: &Value| serde_json::from_value::<Vec<Vec<Option<f64>>>>(grid.clone()).unwrap().concat();
        let (found, expected) = (cells(&answer["probability"]), cells(&case["p"]));
        let agree = |(a, b): (&Option<f64>, &Option<f64>)| (a.unwrap_or(-1.0) - b.unwrap_or(-1.0)).abs() < 1e-6;
        assert!(found.len() == expected.len() && found.iter().zip(&expected).all(agree), "{}", case["name"]);
        assert_eq!(answer["exact"], true, "{}", case["name"]);
    }
}

#[test]
fn the_efficient_style_flags_only_for_a_chord() {
    let clicks = |position| answer(position, &["--efficient"])["clicks"].take();
    assert_eq!(clicks("3x4x2/1H1/111/HHH/1H1"), json!([["flag", 1, 0], ["chord", 1, 1]]));
    assert_eq!(clicks("3x4x2/1F1/111/HHH/1H1"), json!([["chord", 1, 1]]));
    assert_eq!(clicks("2x2x1/HH/11")[0][0], "open");
    assert_eq!(clicks("2x1x1/FF").as_array().unwrap().iter().map(|it| &it[0]).collect::<Vec<_>>(), ["flag", "open"]);
    assert_says(&text("3x4x2/1H1/111/HHH/1H1", &["--efficient"]), "flag (1, 0), then chord (1, 1), which opens");
    assert_says(&text("2x2x1/HH/11", &["--efficient"]), "The best guess is");
}

#[test]
fn a_saved_game_is_analysed_as_its_player_sees_it() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../terminal/samples/1");
    let save = std::fs::read_to_string(format!("{samples}/unfinished/1.json")).unwrap();
    let given = answer(&save, &[]);
    assert_eq!((&given["rows"], &given["mines"]), (&serde_json::from_str::<Value>(&save).unwrap()["rows"], &json!(10)));
    assert_says(&refusal(&save[..60], &[]), "no saved game, or a damaged one");

    let mut command = Command::new(env!("CARGO_BIN_EXE_minefinder"));
    let latest = command.args(["analyze", "--saved", "--json"]).env("MINEFINDER_DATA_DIR", samples).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&latest.stdout).unwrap(), given);
}
