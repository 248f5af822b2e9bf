//! `minefinder bench`.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
    cargo_bin_cmd!("minefinder").arg("bench").args(arguments.split(' ')).write_stdin(input).assert()
}

fn line(arguments: &str, input: &str) -> String {
    String::from_utf8(run(&format!("{arguments} --json"), input).success().get_output().stdout.clone()).unwrap()
}

fn refusal(arguments: &str, input: &str, status: i32) -> String {
    String::from_utf8(run(arguments, input).code(status).stdout("").get_output().stderr.clone()).unwrap()
}

#[test]
fn a_run_gives_one_result_however_it_is_split() {
    for kind in [
        "--level beginner --strength fast",
        "--level 8x8x14 --compare fast fast,breadth=0",
        "--level beginner --efficient",
    ] {
        let whole = line(&format!("{kind} --games 300 --threads 1"), "");
        assert_eq!(line(&format!("{kind} --games 300 --threads 3"), ""), whole);
        let parts = [200, 0, 100].map(|first| line(&format!("{kind} --games 100 --first {first}"), "")).concat();
        assert_eq!(line("--merge -", &parts), whole);
        assert_eq!(line("--merge -", &format!("\u{feff}\n{}", parts.replace('\n', "\r\n"))), whole);
    }
}

#[test]
fn the_json_holds_the_win_rate_and_its_interval() {
    let result = |seed: u64| -> Value {
        serde_json::from_str(&line(&format!("--level beginner --games 400 --seed {seed}"), "")).unwrap()
    };
    let (first, number) = (result(1), |value: &Value| value.as_f64().unwrap());
    assert_eq!(number(&first["win_rate"]), number(&first["wins"]) / number(&first["games"]));
    assert!((0.85..0.97).contains(&number(&first["win_rate"])) && (0.01..0.04).contains(&number(&first["margin95"])));
    assert_ne!(first["signature"], result(2)["signature"]);
}

#[test]
fn results_that_do_not_add_up_are_refused() {
    let one = line("--level beginner --games 20", "");
    for (second, cause) in [
        (one.clone(), "counted twice"),
        (line("--level 8x8x10 --games 20 --first 20", ""), "differ"),
        (one.replace("\"format\":1", "\"format\":2"), "format 2"),
        ("wins: 3\n".to_owned(), "not a result"),
    ] {
        let message = refusal("--merge -", &format!("{one}{second}"), 1);
        assert!(message.contains("line 2") && message.contains(cause), "{message}");
    }
    assert!(refusal("--compare fast fast,luck=on", "", 2).contains("\"luck=on\" is not a setting"));
}

/// The first release wrote the samples, which must never be changed: two parts of a run, and then the whole of it.
#[test]
fn the_first_releases_parts_merge_into_its_whole() {
    for sample in [include_str!("../samples/1/played.jsonl"), include_str!("../samples/1/compared.jsonl")] {
        let (parts, whole) = sample.trim_end().rsplit_once('\n').unwrap();
        let [merged, whole] =
            [&line("--merge -", parts), whole].map(|text| serde_json::from_str::<Value>(text).unwrap());
        for (key, value) in whole.as_object().unwrap() {
            assert_eq!(&merged[key], value, "{key}");
        }
    }
}

#[test]
fn parts_of_the_first_solver_merge_only_with_each_other() {
    let part = |first: u64| {
        let spans = json!([{"seed": 1, "first": first, "end": first + 20}]);
        let part = json!({
            "games": 20, "wins": 18, "win_rate": 0.9, "margin95": 0.14, "signature": "00000000000000a1", "guesses": 9,
            "level": "9x9x10", "rules": "classic", "settings": ["strong"], "spans": spans, "format": 1,
        });
        format!("{part}\n")
    };
    let merged: Value = serde_json::from_str(&line("--merge -", &(part(0) + &part(20)))).unwrap();
    assert_eq!((&merged["wins"], &merged["solver"]), (&json!(36), &json!(1)));
    let message = refusal("--merge -", &(part(0) + &line("--level beginner --games 20 --first 20", "")), 1);
    assert!(message.contains("line 2: it was played by solver 2, and those before it by solver 1"), "{message}");
}

#[test]
fn each_game_has_a_line_in_order_and_they_add_up() {
    let text = line("--level 8x8x14 --games 300 --first 5 --threads 3 --each", "");
    let mut games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let result = games.pop().unwrap();
    assert!(games.iter().map(|game| game["game"].as_u64().unwrap()).eq(5..305));
    assert_eq!(result["wins"], games.iter().filter(|game| game["won"] == true).count());
    assert_eq!(line("--merge -", &text), line("--level 8x8x14 --games 300 --first 5", ""));
}

#[cfg(unix)]
mod engines {
    use super::*;

    fn refereed(engine: &str, arguments: &str) -> Assert {
        cargo_bin_cmd!("minefinder").args(["bench", "--json", "--engine", engine]).args(arguments.split(' ')).assert()
    }

    fn result(engine: &str, arguments: &str) -> Value {
        serde_json::from_slice(&refereed(engine, arguments).success().get_output().stdout).unwrap()
    }

    #[test]
    fn parts_of_engines_whose_names_are_not_ascii_merge_only_with_their_own() {
        let part = |name: &str, first: u32| {
            let engine = format!("'{}' engine #{name}", env!("CARGO_BIN_EXE_minefinder"));
            refereed(&engine, &format!("--level beginner --games 2 --first {first}")).get_output().stdout.clone()
        };
        let merge = |other| {
            let parts = [part("один", 0), part(other, 2)].concat();
            cargo_bin_cmd!("minefinder").args(["bench", "--merge", "-"]).write_stdin(parts).assert()
        };
        assert!(String::from_utf8_lossy(&merge("один").success().get_output().stdout).contains("#один"));
        merge("два").failure();
    }

    #[test]
    fn our_own_engine_makes_our_own_moves() {
        let engine = format!("'{}' engine --strength max", env!("CARGO_BIN_EXE_minefinder"));
        for board in ["--level 10x9x18 --rules modern", "--level 4x3x3"] {
            let arguments = format!("{board} --strength max --games 60");
            let (theirs, ours) = (result(&engine, &arguments), line(&arguments, ""));
            let ours: Value = serde_json::from_str(&ours).unwrap();
            assert_eq!((&theirs["signature"], &theirs["wins"]), (&ours["signature"], &ours["wins"]));
            assert_eq!((&theirs["paired"]["our_wins"], &theirs["paired"]["difference"]), (&ours["wins"], &json!(0.0)));
        }
    }

    #[test]
    #[ignore = "needs Python"]
    fn live_the_example_engine_is_weaker_and_its_parts_merge() {
        let engine = concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/engine.py'");
        let part = |games: &str| result(engine, &format!("--level 8x8x10 {games}"));
        let (whole, number) = (part("--games 200"), |value: &Value| value.as_f64().unwrap());
        let paired = &whole["paired"];
        assert_eq!(number(&paired["difference"]), (number(&whole["wins"]) - number(&paired["our_wins"])) / 200.0);
        assert!(number(&whole["win_rate"]) > 0.4 && number(&paired["difference"]) < -number(&paired["margin95"]));
        let parts = format!("{}\n{}\n", part("--games 150"), part("--games 50 --first 150"));
        assert_eq!(serde_json::from_str::<Value>(&line("--merge -", &parts)).unwrap(), whole);
    }

    #[test]
    fn a_faulty_engine_is_reported_with_the_position() {
        let always = |reply: &str| format!("while read -r line; do echo '{reply}'; done");
        for (engine, cause) in [
            ("exit 3".to_owned(), "ended with no reply (exit status: 3)"),
            ("sleep 600 | cat".to_owned(), "no reply in 0.2 s"),
            ("cat /dev/zero".to_owned(), "a line of over 4 MiB"),
            (always("hello"), "answered `hello`"),
            (always(r#"{"error": "too hard"}"#), "too hard"),
            (always(r#"{"open": [], "guess": false}"#), "opened no closed cell"),
            (always(r#"{"open": [[3, 0]], "guess": false}"#), "(3, 0), which is off the board"),
            (always(r#"{"open": [[0, 0], [1, 0]], "guess": true}"#), "2 cells at once"),
            (always(r#"{"open": [[1.0, 1], [0, 0]], "guess": false}"#), "called (0, 0) safe"),
        ] {
            let timeout = if engine.starts_with("sleep") { "0.2" } else { "600" };
            let outcome = refereed(&engine, &format!("--level 3x2x5 --first 4 --timeout {timeout}")).code(1).stdout("");
            let message = String::from_utf8_lossy(&outcome.get_output().stderr);
            assert!([cause, "game 4", "3x2x5\nHHH\nHHH"].iter().all(|part| message.contains(part)), "{message}");
        }
    }
}

#[test]
fn the_efficient_style_makes_the_same_guesses_in_few_clicks() {
    let lines = ["", " --efficient"].map(|style| line(&format!("--level intermediate --games 100{style}"), ""));
    let [plain, efficient] = lines.each_ref().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!((&plain["signature"], plain.get("efficiency")), (&efficient["signature"], None));
    assert!((1.05..1.5).contains(&efficient["efficiency"].as_f64().unwrap()), "{efficient}");
    assert!(refusal("--merge -", &lines.concat(), 1).contains("differ"));
}
