//! The control panel and the menu, through a real pseudo-terminal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use minefinder_board::{Level, Position};
use minefinder_terminal::Theme;
use minefinder_terminal::panel::{self, Feed};
use portable_pty::CommandBuilder;
use tempfile::tempdir;

use crate::pty::{Pty, minefinder};

#[test]
fn the_menu_leads_to_each_command_and_back() {
    let data = tempdir().unwrap();
    let mut pty = Pty::start(minefinder("", data.path()));
    pty.wait_for("Let the bot play").send("3").wait_for("f flag").send("q");
    pty.wait_for("Let the bot play").send("4").wait_for("Drop a file").send("\n");
    pty.wait_for("open the clipboard").wait_for("Press Enter to go back").send("\n");
    let file = data.path().join("my board.txt");
    std::fs::write(&file, "HHH\n121").unwrap();
    pty.wait_for("Let the bot play").send("4").wait_for("Drop a file").send(&format!("'{}'\n", file.display()));
    pty.wait_for("1-2-1 pattern").wait_for("Press Enter to go back").send("\n");
    assert_eq!(pty.wait_for("Let the bot play").send("q").finish(), 0);
}

#[test]
fn the_panel_shows_the_real_bot_winning() {
    let data = tempdir().unwrap();
    let mut pty = Pty::start(minefinder("demo --panel --level beginner --games 1000000 --delay 1", data.path()));
    pty.wait_for("Window: MineFinder").wait_for("q quit").wait_until("a win", |pty| !pty.text().contains("Won 0"));
    assert_eq!(pty.send("q").finish(), 0);
    assert!(String::from_utf8_lossy(&pty.written).contains(": won (9x9x10"));
}

#[test]
fn the_panel_says_why_the_bot_cannot_start() {
    let data = tempdir().unwrap();
    let mut pty = Pty::start(minefinder("bot --panel", data.path()));
    pty.wait_for("none found").send("\n").wait_for("Stopped: ").wait_for("DISPLAY");
    assert_eq!(pty.send("q").finish(), 0);
}

/// Runs the calling test again in a terminal. That second run gets `None`.
fn rerun_in_terminal(test: &str) -> Option<Pty> {
    const INNER: &str = "MINEFINDER_TEST_IN_TERMINAL";
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--exact", test, "--nocapture", "--test-threads=1"]);
    command.env(INNER, "1");
    command.env("TERM", "xterm");
    command.env("RUST_BACKTRACE", "0");
    std::env::var_os(INNER).is_none().then(|| Pty::start(command))
}

#[test]
fn a_panic_restores_the_terminal_and_shows_its_message() {
    let Some(mut pty) = rerun_in_terminal("panel::a_panic_restores_the_terminal_and_shows_its_message") else {
        let play = |stop: &AtomicBool, _: &Feed| {
            while !stop.load(Ordering::SeqCst) {
                std::thread::sleep(Duration::from_millis(1));
            }
            panic!("on purpose")
        };
        return panel::watch(play, None, Theme::detect(true)).unwrap();
    };
    assert_eq!(pty.wait_for("q quit").send("s").finish(), 101);
    assert!(pty.text().contains("on purpose"), "{}", pty.text());
}

#[test]
fn a_stalled_terminal_does_not_hold_up_the_bot() {
    let Some(mut pty) = rerun_in_terminal("panel::a_stalled_terminal_does_not_hold_up_the_bot") else {
        let play = |_: &AtomicBool, feed: &Feed| {
            feed.log("ready");
            std::thread::sleep(Duration::from_millis(200));
            // No frame can be written while this is held, as when a terminal stops reading.
            let _stalled = std::io::stdout().lock();
            let (done, finished) = mpsc::channel();
            let feed = feed.clone();
            std::thread::spawn(move || {
                for line in 0..100_000 {
                    feed.seen(Position::hidden(Level::EXPERT.size(), None));
                    feed.log(&format!("line {line}"));
                }
                done.send(())
            });
            finished.recv_timeout(Duration::from_secs(30)).unwrap();
        };
        return panel::watch(play, None, Theme::detect(true)).unwrap();
    };
    assert_eq!(pty.wait_for("line 99999").finish(), 0);
}
