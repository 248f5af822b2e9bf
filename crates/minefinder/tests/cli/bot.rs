//! `bot`, `demo` and `windows`. A Windows desktop is always there, so these are for the other platforms.
#![cfg(unix)]

mod live;
mod live_pages;
mod live_wayland;
pub mod stage;
#[allow(dead_code, reason = "the benchmark uses the rest")]
mod wayland_stage;

use std::fs;
use std::process::{Command, Output};

use stage::{MINEFINDER, lines};

fn without_display(arguments: &[&str], profile: Option<&[u8]>) -> (Output, String) {
    let settings = tempfile::tempdir().unwrap();
    if let Some(profile) = profile {
        fs::create_dir(settings.path().join("profiles")).unwrap();
        fs::write(settings.path().join("profiles/mine.toml"), profile).unwrap();
    }
    let mut command = Command::new(MINEFINDER);
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env("WAYLAND_DISPLAY", "")
        .env("MINEFINDER_CONFIG_DIR", settings.path());
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, errors)
}

#[test]
fn the_demo_wins_with_no_display() {
    let (output, errors) = without_display(&["demo", "--json", "--seed", "1", "--strength", "fast"], None);
    assert!(output.status.success(), "{errors}");
    let games = lines(&output);
    let (last, earlier) = games.split_last().unwrap();
    assert!(last["result"] == "won" && last["board"] == "30x16x99" && last["lost_on"].is_null(), "{last}");
    assert!(earlier.iter().all(|game| game["result"] == "lost" && game["lost_on"] == "guess"));
}

#[test]
fn the_demo_prints_each_game_a_summary_and_the_board() {
    let (output, _) = without_display(&["demo", "--level", "12x7x9", "--games", "3", "--seed", "1"], None);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Game 3: ") && text.contains(" of 3 games") && text.contains("\n12x7x9\n"), "{text}");
    assert!(text.contains("The bot saw only") && text.contains("Try next:"), "{text}");
}

#[test]
fn with_no_display_the_bot_says_what_is_not_supported() {
    for command in ["bot", "windows"] {
        let (output, errors) = without_display(&[command], None);
        assert_eq!(output.status.code(), Some(1));
        assert!(errors.contains(if cfg!(target_os = "macos") { "macOS" } else { "WAYLAND_DISPLAY" }), "{errors}");
    }
}

#[test]
fn a_bad_profile_is_named_with_its_line_in_any_encoding() {
    let text = "\u{feff}version = 1\r\ntitles = ['Сапер']\r\nnew_game = ['F99']\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (output, errors) = without_display(&["bot"], Some(bytes));
        assert_eq!(output.status.code(), Some(1));
        assert!(errors.contains("mine.toml: line 3: \"F99\" is not a key"), "{errors}");
    }
    assert!(without_display(&["bot"], Some(&[b'#'; 70_000])).1.contains("limit of 64 KiB"));
}

#[test]
fn wrong_usage_exits_2() {
    for flags in [
        ["--games", "0"],
        ["--restart-key", "Meta+x"],
        ["--level", "3x3x9"],
        ["--json", "--panel"],
        ["--restart-at", "5"],
    ] {
        assert_eq!(without_display(&[&["bot"], &flags[..]].concat(), None).0.status.code(), Some(2), "{flags:?}");
    }
}
