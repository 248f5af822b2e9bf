//! The clipboard and a game's window, on a private X display.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use super::pictures::Shot;
use crate::bot::stage::{MINEFINDER, Running, Stage, lines, until};

#[test]
#[ignore = "needs Xvfb and xclip"]
fn live_clipboard_gives_its_picture_or_its_text() {
    let (stage, folder, shot) = (Stage::new(false), tempfile::tempdir().unwrap(), Shot::new(3));
    let paste = || stage.command(MINEFINDER).args(["analyze", "--clipboard", "--json"]).output().unwrap();
    assert!(String::from_utf8_lossy(&paste().stderr).contains("holds neither a picture nor text"));

    let path = folder.path().join("shot.png");
    shot.save(&path);
    let picture = ("image/png", fs::read(path).unwrap(), json!(shot.game.position().rows().collect::<Vec<_>>()));
    for (kind, bytes, rows) in [picture, ("UTF8_STRING", b"...\n121\n".to_vec(), json!(["HHH", "121"]))] {
        let mut xclip = stage.command("xclip");
        xclip.args(["-quiet", "-selection", "clipboard", "-target", kind]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut owner = Running(xclip.spawn().expect("xclip"));
        owner.0.stdin.take().unwrap().write_all(&bytes).unwrap();
        until("the clipboard is read", || paste().status.success());
        assert_eq!(lines(&paste())[0]["rows"], rows);
    }
}

#[test]
#[ignore = "needs Xvfb, Openbox and xdotool"]
fn live_watch_follows_the_player_and_never_clicks() {
    let mut stage = Stage::new(true);
    stage.launch("minefinder", "intermediate", &[]);
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut watch = stage.command(MINEFINDER);
    watch.args(["analyze", "--watch", "--json"]).stdout(log.reopen().unwrap()).stderr(Stdio::piped());
    let mut watch = Running(watch.spawn().unwrap());
    let answers = || -> Vec<Value> {
        fs::read_to_string(log.path()).unwrap().lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    };
    let is_untouched = |answer: &Value| answer["rows"] == json!(vec!["H".repeat(16); 16]);
    until("the new board is answered", || !answers().is_empty());

    stage.xdotool("mousemove --window GAME 200 300 click 1");
    until("the first click is answered", || answers().last().is_some_and(|answer| !is_untouched(answer)));
    let look = stage.command(MINEFINDER).args(["analyze", "--window", "minefinder", "--json"]).output().unwrap();
    assert_eq!(lines(&look)[0]["probability"], answers().last().unwrap()["probability"]);

    stage.xdotool("key F2");
    until("the next game is answered", || answers().last().is_some_and(is_untouched));
    assert_eq!(answers().len(), 3, "one answer for each position");
    stage.game = None;
    let (status, errors) = watch.finish();
    assert!(status == Some(0) && errors.contains("The window was closed."), "{errors}");
}
