//! The module's replies, without a browser.

use std::collections::BTreeMap;

use minefinder_page::Engine;
use serde_json::{Value, json};

fn respond(engine: &mut Engine, request: &Value) -> Value {
    serde_json::from_str(&engine.respond(request.to_string().as_bytes(), &[])).unwrap()
}

fn ask(kind: &str, text: &str) -> Value {
    respond(&mut Engine::default(), &json!({"ask": {"source": {"kind": kind, "text": text}}}))
}

#[test]
fn a_link_is_read_as_chat_programs_pass_it_on() {
    for text in [
        "file:///a/minefinder.html#3x2x2/H?~/121",
        "See <https://example.org/#3x2x2/H%3F%7E/121>.",
        "help\nhttps://example.org/?a=1#3x2x2%2FH?~%2F121/ please",
    ] {
        assert_eq!(ask("text", text)["Ok"]["link"], "3x2x2/H?~/121", "{text}");
    }
    assert_eq!(ask("text", "###\n121")["Ok"]["link"], "3x2/HHH/121");
}

#[test]
fn a_link_with_no_total_is_given_none() {
    let link = format!("8x8{}", "/HHHHHHHH".repeat(8));
    assert_eq!(ask("link", &link)["Ok"]["link"], link.as_str());
}

#[test]
fn a_damaged_link_says_where() {
    for (link, reason) in [
        ("6x2x3/HHHHHH/121", "row 2 has 3 of its 6 cells"),
        ("6x2x3/HHH%3CHH/121111", "'<' in row 1 is no cell"),
        ("top", "does not begin with a board's size"),
        ("999x999/H", "256"),
    ] {
        let reply = ask("link", link);
        assert!(reply["Err"]["text"].as_str().unwrap().contains(reason), "{reply}");
    }
}

/// A browser's tab, with its storage.
#[derive(Default)]
struct Tab {
    engine: Engine,
    stored: BTreeMap<String, String>,
}

impl Tab {
    fn with(name: &str, text: &str) -> Self {
        Self { stored: [(name.to_owned(), text.to_owned())].into(), ..Self::default() }
    }

    fn play(&mut self, command: Value) -> Value {
        let request = json!({"play": {"command": command, "now": 0, "date": 0, "chance": 3, "stored": self.stored}});
        let view = respond(&mut self.engine, &request)["Ok"].take();
        for (name, text) in serde_json::from_value::<Vec<(String, Option<String>)>>(view["writes"].clone()).unwrap() {
            self.stored.remove(&name);
            self.stored.extend(text.map(|text| (name, text)));
        }
        view
    }
}

#[test]
fn a_clock_saves_nothing_over_another_tabs_game() {
    let mut idle = Tab::default();
    idle.play(json!({"new": {"level": "expert", "noGuess": false}}));
    idle.play(json!({"click": [4, 4]}));
    let mut busy = Tab { stored: idle.stored.clone(), ..Tab::default() };
    busy.play(json!({"new": {"level": "intermediate", "noGuess": false}}));
    busy.play(json!({"click": [4, 4]}));
    idle.stored.clone_from(&busy.stored);
    assert_eq!(idle.play(json!("look"))["writes"], json!([]));
    assert_eq!(busy.play(json!("look"))["writes"][0][0], "game.json");
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone() {
    let mut tab = Tab::with("game.json", "{\"version\":1,");
    assert!(tab.play(json!("look"))["warnings"][0].as_str().unwrap().contains("set aside"));
    assert_eq!(tab.stored, Tab::with("game.json.damaged-0", "{\"version\":1,").stored);

    for name in ["game.json", "records.json", "settings.json"] {
        let mut tab = Tab::with(name, "{\"version\":2}");
        for _ in 0..2 {
            tab.play(json!({"new": {"level": "expert", "noGuess": true}}));
            assert_eq!(tab.play(json!({"click": [4, 4]}))["underway"], true);
        }
        assert_eq!(tab.stored[name], "{\"version\":2}");
    }
}

#[test]
fn giving_up_counts_as_a_loss_unless_there_was_help() {
    let mut tab = Tab::default();
    let new = json!({"new": {"level": "expert", "noGuess": true}});
    for command in [new.clone(), json!({"click": [4, 4]}), new.clone(), json!({"click": [4, 4]}), json!("assist")] {
        tab.play(command);
    }
    assert!(tab.play(new)["records"][0]["summary"].as_str().unwrap().starts_with("Played 1, won 0"));
    assert!(!tab.stored.contains_key("game.json"));
}
