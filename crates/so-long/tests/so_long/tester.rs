//! `so_long test`, on programs with known faults and on our own game.

use std::process::Command;

use serde_json::Value;

use crate::cli::{Folder, parts};
use crate::wait_for;

const OURS: &str = env!("CARGO_BIN_EXE_so_long");
const STUDENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/student.sh");
/// Only a failure waits it out.
const PATIENT: &str = "--time-limit 90";

fn command(folder: &Folder, program: &str, fault: &str, flags: &str) -> Command {
    let mut command = folder.command(&["test", program]);
    command.args(flags.split(' ')).env("FAULT", fault).env("SO_LONG", OURS);
    command.env("NOTES", folder.path().join("notes")).env("TMPDIR", folder.path());
    command
}

/// The line of each case. The exit status must agree with them.
fn lines(folder: &Folder, program: &str, fault: &str, flags: &str) -> Vec<Value> {
    let (status, out, error) = parts(command(folder, program, fault, flags).arg("--json").output().unwrap());
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(status, i32::from(lines.iter().any(|line| line["passed"] != true)), "{out}{error}");
    lines
}

#[track_caller]
fn assert_finds(line: &Value, verdict: &str, why: &str) {
    assert!(line["verdict"] == verdict && line["why"].as_str().unwrap().contains(why), "{line}");
}

#[test]
fn a_correct_program_passes_every_case_and_leaves_no_file() {
    let folder = Folder::with(&[]);
    let lines = lines(&folder, STUDENT, "none", &format!("--no-window --jobs 30 {PATIENT}"));
    let failed: Vec<_> = lines.iter().filter(|line| line["passed"] != true).collect();
    assert!(failed.is_empty(), "{failed:?}");
    assert!(lines.iter().filter(|line| line["verdict"] == "passed").count() >= 40);
    assert_finds(lines.last().unwrap(), "skipped", "no window");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_fault_is_named() {
    for (fault, case, limit, verdict, why) in [
        ("refuses", "two-exits", 90, "passed", "printed Error"),
        ("refuses", "exit-in-the-way", 90, "remark", "either is right"),
        ("refuses", "exit-in-the-way --exit-passable", 90, "failed", "Error for a valid map"),
        ("refuses", "smallest", 90, "failed", "Error for a valid map"),
        ("terse", "two-exits", 90, "remark", "a line of its own"),
        ("silent", "two-exits", 90, "failed", "without printing Error, with status 3"),
        ("crashes", "two-exits", 90, "failed", "segmentation fault"),
        ("crashes", "crlf", 90, "failed", "segmentation fault"),
        ("floods", "two-exits", 90, "failed", "more than 1 MB"),
        ("lingers", "two-exits", 2, "failed", "printed Error, but did not end"),
        ("hangs", "two-exits", 1, "failed", "still running after 1 s"),
    ] {
        let lines =
            lines(&Folder::with(&[]), STUDENT, fault, &format!("--no-window --time-limit {limit} --case {case}"));
        assert_eq!(lines.len(), 1);
        assert_finds(&lines[0], verdict, why);
    }
}

#[test]
fn a_failure_shows_its_map_and_a_command_that_repeats_it() {
    let folder = Folder::with(&[]);
    let mut test = command(&folder, STUDENT, "crashes", &format!("--no-window --case two-exits {PATIENT}"));
    let (status, out, _) = parts(test.env("CLICOLOR_FORCE", "1").output().unwrap());
    let shown = ["1P0E0C1", "expected  it prints Error", "happened  it crashed", "printed   Error", "1 failed"];
    assert!(status == 1 && shown.iter().all(|part| out.contains(part)) && !out.contains("\x1b]"), "{out}");

    let repeat = out.lines().find_map(|line| line.trim().strip_prefix("repeat")).unwrap();
    let again = Command::new("sh").args(["-c", repeat]).env("FAULT", "none").env("SO_LONG", OURS).output().unwrap();
    assert!(parts(again).2.contains("two-exits.ber:4:6: error"));
}

#[test]
fn no_process_outlives_a_run_or_an_interrupt() {
    for fault in ["breeds", "hangs"] {
        let folder = Folder::with(&[("notes", "")]);
        let test =
            command(&folder, STUDENT, fault, &format!("--no-window --case gap --jobs 2 {PATIENT}")).spawn().unwrap();
        let notes = || std::fs::read_to_string(folder.path().join("notes")).unwrap();
        wait_for("two runs", || (notes().lines().count() >= 2).then_some(()));
        if fault == "hangs" {
            Command::new("sh").args(["-c", &format!("kill -INT {0}; kill -TERM {0}", test.id())]).status().unwrap();
        }
        assert_eq!(parts(test.wait_with_output().unwrap()).0, if fault == "hangs" { 130 } else { 1 });
        for pid in notes().split_whitespace() {
            assert!(!std::fs::exists(format!("/proc/{pid}")).unwrap(), "{fault}: {pid} is left");
        }
    }
}

#[test]
fn a_wrong_program_or_case_is_explained() {
    let folder = Folder::with(&[("main.c", "")]);
    for (program, flags, why) in [
        ("./so_long", "--no-window", "there is no program ./so_long"),
        ("main.c", "--no-window", "cannot run main.c"),
        (STUDENT, "--no-window --case zebra", "no case is named zebra; there are no-argument, "),
    ] {
        let (status, _, error) = parts(command(&folder, program, "none", flags).output().unwrap());
        assert!(status == 1 && error.starts_with("Error\n") && error.contains(why), "{error}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn live_our_own_game_passes_and_is_played() {
    let flags = format!("--case no-argument --case two --case plain --case huge --case play {PATIENT}");
    let lines = lines(&Folder::with(&[]), OURS, "", &flags);
    assert_eq!(lines.len(), 11);
    assert_finds(&lines[4], "passed", "started the game");
    assert_finds(&lines[5], "remark", "started the game");
    assert_finds(&lines[6], "passed", "after 14 moves by WASD");
    assert!(lines[7..].iter().all(|line| line["verdict"] == "passed"), "{lines:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn live_a_wrong_count_and_a_game_that_does_not_end_are_found() {
    std::thread::scope(|scope| {
        for (fault, case, why) in [
            ("miscounts", "play-route", "after move 3 (Right, by WASD) it printed \"Moves: 4\""),
            ("stays", "play-escape", "did not end after Escape"),
        ] {
            let flags = format!("--case {case} --time-limit 10");
            scope.spawn(move || assert_finds(&lines(&Folder::with(&[]), STUDENT, fault, &flags)[0], "failed", why));
        }
    });
}

#[test]
#[ignore = "needs valgrind"]
fn live_valgrind_tells_a_leak_from_a_clean_end() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        char *kept;
        int main(void) {
            char fault = *getenv("FAULT");
            kept = malloc(77);
            if (fault == 'o') kept[77] = 1;
            if (fault == 'l') kept = NULL;
            if (fault != 'k') free(kept);
            puts("Error\nno");
        }"#;
    let folder = Folder::with(&[("main.c", source)]);
    assert!(Command::new("cc").arg("main.c").current_dir(folder.path()).status().unwrap().success());
    for (fault, verdict, why, record) in [
        ("clean", "passed", "printed Error", ""),
        ("keeps", "remark", "still reachable", ""),
        ("leaks", "failed", "leaked memory", "77 bytes in 1 blocks are definitely lost"),
        ("overruns", "failed", "not its own", "Invalid write of size 1"),
    ] {
        let line = &lines(&folder, "a.out", fault, &format!("--no-window --leaks --case no-exit {PATIENT}"))[0];
        assert_finds(line, verdict, why);
        assert!(line["valgrind"].as_str().unwrap_or_default().starts_with(record), "{line}");
    }
}
