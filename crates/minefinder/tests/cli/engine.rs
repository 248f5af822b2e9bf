//! `minefinder engine`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const CERTAIN: &str = r#"{"mines": 3, "rules": "classic", "rows": ["HHHHHH", "121111"]}"#;

fn replies(input: impl Into<Vec<u8>>) -> Vec<Value> {
    let output = cargo_bin_cmd!("minefinder").arg("engine").write_stdin(input).assert().success();
    let text = std::str::from_utf8(&output.get_output().stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn certain_moves_guesses_and_first_clicks_are_told_apart() {
    let toss = json!({"mines": 1, "rows": ["HH", "11"]});
    let start = json!({"mines": 10, "rules": "modern", "rows": vec!["HHHHHHHHH"; 9]});
    assert_eq!(
        replies(format!("\u{feff}{CERTAIN}\r\n{toss}\n{start}")),
        [
            json!({"open": [[1, 0], [3, 0], [4, 0]], "guess": false, "risk": 0.0}),
            json!({"open": [[0, 0]], "guess": true, "risk": 0.5}),
            json!({"open": [[2, 2]], "guess": false, "risk": 0.0}),
        ]
    );
}

#[test]
fn a_bad_line_gets_its_cause_and_the_engine_goes_on() {
    for (line, cause) in [
        (b"open sesame".to_vec(), "JSON object"),
        (b"{\"rows\": [\"\xff\"]}".to_vec(), "bad request"),
        (br#"{"mines": 1}"#.to_vec(), "rows"),
        (br#"{"rows": ["HH", "1"]}"#.to_vec(), "bad rows"),
        (br#"{"mines": 3, "rows": ["H1H1H"]}"#.to_vec(), "from 1 to 2 mines"),
        (br#"{"rules": "lucky", "rows": ["HH"]}"#.to_vec(), "lucky"),
        (vec![b' '; 3 << 20], "at most"),
    ] {
        let replies = replies([&line, &b"\n"[..], CERTAIN.as_bytes()].concat());
        assert!(replies[0]["error"].as_str().unwrap().contains(cause), "{}", replies[0]);
        assert_eq!((replies.len(), &replies[1]["guess"]), (2, &json!(false)));
    }
}

#[test]
fn an_id_comes_back_as_it_was_sent_even_with_an_error() {
    for id in ["7", "null", r#""a\nb""#, r#"{"run":[1.50]}"#, "340282366920938463463374607431768211455"] {
        for rows in [r#"["HH", "11"]"#, "3"] {
            let request = format!(r#"{{"rows": {rows}, "id": {id}}}"#);
            let output = cargo_bin_cmd!("minefinder").arg("engine").write_stdin(request).output().unwrap();
            assert!(output.stdout.starts_with(format!(r#"{{"id":{id},"#).as_bytes()), "{output:?}");
        }
    }
}

#[test]
fn odds_are_given_when_asked_for() {
    let reply = &replies(r#"{"mines": 2.0, "rules": "MODERN", "rows": ["1HH", "HHH"], "odds": true}"#)[0];
    let sixths = |odds: &Value| odds.as_f64().map(|odds| (odds * 6.0).round() as u8);
    let rows = reply["probability"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert_eq!(rows.map(sixths).collect::<Vec<_>>(), [None, Some(2), Some(3), Some(2), Some(2), Some(3)]);
    assert_eq!((&reply["exact"], reply.get("warning")), (&json!(true), None));
    assert!(replies(r#"{"mines": 1.5, "rows": ["HH"]}"#)[0]["error"].as_str().unwrap().contains("1.5 is not a whole"));
}

#[test]
fn an_unknown_key_is_named_in_each_reply_and_once_on_standard_error() {
    let requests = "{\"mine\": 1, \"rows\": [\"H1\"]}\n".repeat(3);
    for reply in replies(requests.clone()) {
        assert!(reply["warning"].as_str().unwrap().starts_with("ignored \"mine\"") && reply["open"].is_array());
    }
    let output = cargo_bin_cmd!("minefinder").arg("engine").write_stdin(requests).output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("ignored \"mine\"").count(), 1);
}

#[test]
fn the_efficient_style_replies_with_clicks() {
    let reply =
        |style: &str, rows: [&str; 4]| replies(json!({"mines": 2, "style": style, "rows": rows}).to_string()).remove(0);
    assert_eq!(
        reply("Efficient", ["1H1", "111", "HHH", "1H1"]),
        json!({"clicks": [["flag", 1, 0], ["chord", 1, 1]], "guess": false, "risk": 0.0})
    );
    assert_eq!(reply("efficient", ["1F1", "111", "11F", "1H1"])["clicks"], json!([["flag", 2, 2], ["open", 2, 2]]));
    assert!(reply("quick", ["HHH"; 4])["error"].as_str().unwrap().contains("use plain or efficient"));
}
