//! The bot and the analyser on private Wayland desktops.

use std::io::{BufRead, BufReader};
use std::process::Output;

use serde_json::Value;

use super::stage::{lines, until};
use super::wayland_stage::WaylandStage;

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Plays to a win while a window opens over the board, and returns what the bot said first.
fn win_past_a_trap(stage: &WaylandStage) -> String {
    let (mut traps, _answer) = (stage.traps(), stage.answer("accept"));
    let mut bot = stage.start_bot(&["--delay", "30"]);
    let mut said = String::new();
    let mut pipe = BufReader::new(bot.0.stderr.take().unwrap());
    while !said.contains("Ctrl-C") {
        assert_ne!(pipe.read_line(&mut said).unwrap(), 0, "{said}");
    }
    traps.spring([300, 200], 1000, false);
    let status = bot.finish().0;
    said.extend(pipe.lines().map(Result::unwrap));
    let games = BufReader::new(bot.0.stdout.take().unwrap()).lines();
    let games: Vec<Value> = games.map(|line| line.unwrap().parse().unwrap()).collect();
    assert_eq!(status, Some(0), "{said}");
    assert!(games.iter().all(|game| game["result"] == "won" || game["lost_on"] == "guess"), "{games:?}");
    assert_eq!([traps.count("click"), traps.count("key")], [0, 0]);
    said
}

fn is_congratulated(stage: &WaylandStage) -> bool {
    lines(&stage.run("windows --json")).iter().any(|window| window["title"] == "Congratulations!")
}

#[test]
#[ignore = "needs sway and gnome-mines"]
fn live_sway_is_played_and_read_on_a_second_monitor_at_150_percent() {
    let screens = [("DESKTOP_SIZE", "1200x840"), ("DESKTOP_SCALE", "1.5"), ("DESKTOP_MONITORS", "2")];
    let mut stage = WaylandStage::new("sway", &screens);
    let demo = stage.run("demo --json --level beginner --seed 1");
    assert!(demo.status.success() && !errors(&demo).contains("in memory"), "{}", errors(&demo));

    stage.launch("beginner", [640, 440]);
    until("the board is read", || {
        lines(&stage.run("analyze --window Mines --json")).iter().any(|it| it["mines"] == 10)
    });
    assert!(win_past_a_trap(&stage).contains("switch to another window"));
    until("the game says that it is won", || is_congratulated(&stage));

    let _copier =
        super::stage::Running(stage.command("wl-copy").args(["-f", "6x2x3\nHHHHHH\n121111"]).spawn().unwrap());
    until("the clipboard is read", || {
        lines(&stage.run("analyze --clipboard --json")).iter().any(|it| it["mines"] == 3)
    });
}

#[test]
#[ignore = "needs GNOME's shell and portals, and gnome-mines"]
fn live_gnome_asks_for_consent_and_is_played() {
    let mut stage = WaylandStage::new("gnome", &[("DESKTOP_SIZE", "800x600")]);
    stage.launch("beginner", [640, 440]);
    for (answer, advice) in [("refuse", "sharing was refused"), ("view-only", "shared without the mouse")] {
        let (_answer, output) = (stage.answer(answer), stage.run("bot"));
        assert!(output.status.code() == Some(1) && errors(&output).contains(advice), "{}", errors(&output));
    }
    let said = win_past_a_trap(&stage);
    assert!(said.contains("Allow remote interaction") && said.contains("Moving the mouse stops it"), "{said}");

    let answer = stage.answer("accept");
    assert!(stage.run("windows").status.success());
    // Nobody answers any more, so this needs the consent that was kept.
    drop(answer);
    until("the game says that it is won", || is_congratulated(&stage));
}
