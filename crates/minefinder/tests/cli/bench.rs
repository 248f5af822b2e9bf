//! `minefinder bench`.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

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
    for kind in ["--level beginner --strength fast", "--level 8x8x14 --compare fast fast,breadth=0"] {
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
