//! `minefinder.exe` against real windows under Wine, whose Minesweeper is the judge.

use std::io::BufRead;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

const MINEFINDER: &str = env!("CARGO_BIN_EXE_minefinder");
const WINEMINE_SETTINGS: &str = r"HKCU\Software\Microsoft\WinMine";
/// A level's best time until it is won.
const NO_TIME: u32 = 999;

/// The tests share one screen, so they take turns.
fn screen() -> MutexGuard<'static, ()> {
    static SCREEN: Mutex<()> = Mutex::new(());
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Game(Child);

impl Game {
    fn start(command: &mut Command) -> Self {
        let game = Self(command.spawn().unwrap());
        game.await_window("");
        game
    }

    /// At beginner, and with no best times, so that it congratulates any win.
    fn winemine() -> Self {
        Command::new("reg").args(["delete", WINEMINE_SETTINGS, "/f"]).output().unwrap();
        Self::start(&mut Command::new("winemine"))
    }

    #[track_caller]
    fn await_window(&self, title: &str) {
        let mut desktop = minefinder_desktop::connect().unwrap();
        let shown = (0..1200).map(|_| sleep(Duration::from_millis(50))).any(|()| {
            let windows = desktop.windows().unwrap();
            windows.iter().any(|window| window.process == Some(self.0.id()) && window.title.contains(title))
        });
        assert!(shown, "the game opened no window titled {title:?}");
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What winemine has saved, which it does when its congratulations are closed.
fn best_times() -> Vec<u32> {
    let saved = Command::new("reg").args(["query", WINEMINE_SETTINGS]).output().unwrap();
    let times = saved.stdout.lines().map(Result::unwrap).filter(|line| line.trim().starts_with("Time"));
    times.map(|line| u32::from_str_radix(line.split_once("0x").unwrap().1.trim(), 16).unwrap()).collect()
}

/// Runs the program, which must lose only on guesses and end with a win on `board`. Returns its messages.
#[track_caller]
fn wins(arguments: &str, board: &str) -> String {
    let output = Command::new(MINEFINDER).args(arguments.split(' ')).arg("--json").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    let games: Vec<Value> = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert!(output.status.success(), "{errors}{games:?}");
    let (last, earlier) = games.split_last().unwrap();
    assert!(last["result"] == "won" && last["board"] == board, "{errors}{games:?}");
    assert!(earlier.iter().all(|game| game["lost_on"] == "guess"), "{errors}{games:?}");
    errors
}

#[test]
#[ignore = "needs Wine and a screen"]
fn beats_winemine_at_expert_by_messages() {
    let _turn = screen();
    let game = Game::winemine();
    wins("bot --level expert --input messages", "30x16x99");
    game.await_window("Congratulations");
    // This run begins under the dialog of that win.
    wins("bot --level intermediate --flags", "16x16x40");
    game.await_window("Congratulations");
}

#[test]
#[ignore = "needs Wine and a screen"]
fn beats_winemine_as_an_unknown_game_with_the_pointer() {
    let _turn = screen();
    let _game = Game::winemine();
    // The second run has to close that win's dialogs, and find out how to restart.
    for _ in 0..2 {
        wins("bot --window winemine --no-profile --input pointer", "9x9x10");
    }
    assert!(best_times().iter().any(|&seconds| seconds < NO_TIME), "the game recorded no win");
}

#[test]
#[ignore = "needs Wine and a screen"]
fn the_demo_wins_in_a_window() {
    let _turn = screen();
    let messages = wins("demo --seed 1", "30x16x99");
    assert!(!messages.contains("No window"), "{messages}");
}
