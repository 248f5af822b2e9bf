//! `minefinder play` through a real pseudo-terminal.

use std::time::Duration;

use minefinder_board::{Cell, Game, Layout, Level, Move, Position};
use tempfile::{TempDir, tempdir};

use crate::generate::generated;
use crate::pty::{Pty, minefinder};

fn play(arguments: &str, data: &TempDir) -> Pty {
    let mut pty = Pty::start(minefinder(&format!("play {arguments}"), data.path()));
    pty.wait_for("q quit");
    pty
}

fn arrows(from: Cell, to: Cell) -> String {
    let steps = [("C", to.x, from.x), ("D", from.x, to.x), ("B", to.y, from.y), ("A", from.y, to.y)];
    steps.map(|(key, to, from)| format!("\x1b[{key}").repeat(to.saturating_sub(from).into())).concat()
}

/// The cells to open after `start`, in order.
fn winning_cells(layout: &Layout, start: Cell) -> Vec<Cell> {
    let mut game = Game::from_layout(layout.clone());
    game.play(Move::Open(start));
    layout.size().cells().filter(|&cell| !layout.is_mine(cell) && game.play(Move::Open(cell))).collect()
}

fn winning_keys(layout: &Layout, start: Cell) -> String {
    let mut at = start;
    winning_cells(layout, start).into_iter().map(|cell| arrows(std::mem::replace(&mut at, cell), cell) + " ").collect()
}

/// The column and row of the top left cell, which lies under the mine counter.
fn board_corner(pty: &Pty) -> (u16, u16) {
    let text = pty.text();
    let (row, bar) = text.lines().enumerate().find(|(_, line)| line.contains(":)")).unwrap();
    (bar.find(|c: char| c.is_ascii_digit()).unwrap() as u16 - 1, row as u16 + 1)
}

fn click(button: u8, (left, top): (u16, u16), cell: Cell) -> String {
    let place = format!("{button};{};{}", left + 2 * cell.x + 1, top + cell.y + 1);
    format!("\x1b[<{place}M\x1b[<{place}m")
}

/// The board as the screen shows it, if it shows a whole one.
fn read_board(pty: &Pty, (left, top): (u16, u16), level: Level) -> Option<Position> {
    let symbol = |x: u16, y: u16| match pty.screen().cell(top + y, left + 2 * x).unwrap().contents() {
        "∙" => "H".to_owned(),
        "" | " " => "0".to_owned(),
        other => other.replace('⚑', "F").replace('✹', "*").replace('✗', "X"),
    };
    let row = |y| (0..level.size().width() as u16).map(|x| symbol(x, y)).collect::<String>();
    Position::from_rows(&(0..level.size().height() as u16).map(row).collect::<Vec<_>>(), Some(level.mines())).ok()
}

#[test]
fn an_expert_game_typed_in_one_burst_is_won_and_recorded() {
    let data = tempdir().unwrap();
    let (layout, start) = generated("--level expert --seed 11");
    let mut pty = play("--level expert --seed 11", &data);
    assert!(pty.screen().hide_cursor() && pty.screen().alternate_screen());
    pty.send(" ").send(&winning_keys(&layout, start)).wait_for("best time!").send("q");
    assert_eq!(pty.finish(), 0);
    assert!(pty.text().contains("You won"));
    play("--level expert", &data).send("b").wait_for("Played 1, won 1");
}

#[test]
fn a_no_guess_game_is_won_from_the_screen_alone_with_the_mouse() {
    let data = tempdir().unwrap();
    let mut pty = play("--level expert --no-guess", &data);
    let corner = board_corner(&pty);
    let (mut cells, mut solver) = (vec![Cell::new(3, 12)], minefinder_solver::Solver::default());
    loop {
        cells.iter().for_each(|&cell| _ = pty.send(&click(0, corner, cell)));
        // A pause and its end mark the moment at which every click has been drawn.
        pty.send("p").wait_for("go on").send("p");
        pty.wait_until("the board", |pty| pty.text().contains("? help") && !pty.text().contains("go on"));
        if pty.text().contains("You won") {
            break;
        }
        cells = solver.certain(&read_board(&pty, corner, Level::EXPERT).unwrap()).unwrap().safe;
        assert!(!cells.is_empty(), "a guess is needed:\n{}", pty.text());
    }
}

#[test]
fn a_loss_shows_the_mines_and_the_wrong_flag() {
    let data = tempdir().unwrap();
    let (layout, start) = generated("--seed 5 --rules modern");
    let (safe, mine) = (winning_cells(&layout, start)[0], layout.mines().next().unwrap());
    let mut pty = play("--seed 5 --rules modern", &data);
    let corner = board_corner(&pty);
    pty.send(" ").send(&click(2, corner, safe)).wait_for(" 009 ").send(&click(0, corner, mine));
    pty.wait_for("safe cells were there").wait_for("u undo");
    assert_eq!((pty.text().matches('✹').count(), pty.text().matches('✗').count()), (10, 1));
    assert_eq!(pty.screen().cell(corner.1 + safe.y, corner.0 + 2 * safe.x).unwrap().contents(), "✗");
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    let ways = [("q", 0), ("\x03", 130), ("INT", 130), ("TERM", 130), ("HUP", 130), ("QUIT", 130)];
    for (way, status) in ways {
        let data = tempdir().unwrap();
        let mut pty = play("--level expert", &data);
        pty.send("kfj ").wait_until("an open cell", |pty| pty.text().matches('∙').count() < 479).wait_for(" 098 ");
        let pty = if way.len() == 1 { pty.send(way) } else { pty.signal(way) };
        assert_eq!(pty.finish(), status, "{way}");
        play("", &data).wait_for("Resumed").wait_for(" 098 ");
    }
}

#[test]
fn a_killed_game_comes_back_from_its_autosave() {
    let data = tempdir().unwrap();
    let mut pty = play("--level expert", &data);
    let is_save = |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "json");
    let saved = |_: &Pty| data.path().join("unfinished").read_dir().is_ok_and(|files| files.flatten().any(is_save));
    pty.send("kfj ").wait_until("a save", saved).signal("KILL");
    while pty.read(Duration::from_secs(10)).is_ok() {}
    play("", &data).wait_for("Resumed").wait_for(" 098 ");
}

#[test]
fn ctrl_z_returns_to_the_shell_and_fg_to_a_paused_game() {
    let data = tempdir().unwrap();
    // Through the menu, so that the job has two processes to stop. The shell leads the pseudo-terminal's own session,
    // so the signal reaches nothing outside it.
    let mut shell = minefinder("", data.path());
    shell.get_argv_mut().splice(0..0, ["sh", "-mc", "\"$0\"; echo in the shell; read line; fg"].map(Into::into));
    let mut pty = Pty::start(shell);
    pty.wait_for("Let the bot play").send("3").wait_for("f flag").send("3 \x1a").wait_for("in the shell");
    assert!(pty.is_restored());
    pty.send("\n").wait_for("Paused").send("q").wait_for("Let the bot play").send("q");
    assert_eq!(pty.finish(), 0);

    // With no shell to return to, it only pauses.
    assert_eq!(play("", &data).send("\x1a").wait_for("Paused").send("q").finish(), 0);
}

#[test]
fn two_games_at_once_both_set_their_record() {
    let data = tempdir().unwrap();
    let mut games = [1, 2].map(|seed| (play(&format!("--seed {seed}"), &data), generated(&format!("--seed {seed}"))));
    games.iter_mut().for_each(|(pty, (layout, start))| _ = pty.send(" ").send(&winning_keys(layout, *start)));
    games.iter_mut().for_each(|(pty, _)| _ = pty.wait_for("You won"));
    games[0].0.send("b").wait_for("Played 2, won 2").wait_for("2* (4, 4)");
}

#[test]
fn writes_only_what_changes_and_nothing_when_idle() {
    let data = tempdir().unwrap();
    let mut pty = play("--level 256x256x9000", &data);
    while pty.read(Duration::from_millis(300)).is_ok() {}
    let (before, screen) = (pty.written.len(), pty.text());
    assert!(pty.send("\x1b[200~  q\x1b[201~").read(Duration::from_millis(300)).is_err(), "pasted text was played");
    pty.send("l").wait_until("a move", |pty| pty.text() != screen);
    assert!(pty.written.len() - before < 200, "{:?}", String::from_utf8_lossy(&pty.written[before..]));
}

#[test]
fn survives_resizing() {
    let data = tempdir().unwrap();
    let mut pty = play("--level expert", &data);
    pty.send(" ").resize(20, 10).wait_for("q quit").send("LLLJJf").resize(3, 2).send("i?");
    pty.resize(200, 60).wait_for("best times and statistics");
    assert_eq!(pty.send("q").finish(), 0);
}

#[test]
fn ascii_and_no_color_are_obeyed() {
    let data = tempdir().unwrap();
    let mut command = minefinder("play --ascii --seed 5 --no-guess", data.path());
    command.env("NO_COLOR", "1");
    let mut pty = Pty::start(command);
    assert_eq!(pty.wait_for("q quit").send("z").wait_for("You won").send("q").finish(), 0);
    let written = String::from_utf8(pty.written.clone()).unwrap();
    assert!(written.is_ascii() && !written.contains("38;5") && !written.contains("48;5"));
}

#[test]
fn loads_mbf_files_and_game_ids() {
    let data = tempdir().unwrap();
    let (layout, start) = generated("--level intermediate --no-guess --seed 2");
    assert_eq!(
        Pty::start(minefinder("generate --level intermediate --no-guess --seed 2 --mbf a.mbf", data.path())).finish(),
        0
    );
    play("a.mbf", &data).send(" ").send(&winning_keys(&layout, start)).wait_for("known board");
    let mut piped = minefinder("", data.path());
    piped.get_argv_mut().splice(0..0, ["sh", "-c", "cat a.mbf | \"$0\" play -"].map(Into::into));
    assert_eq!(Pty::start(piped).wait_for("safe start").send("f").wait_for(" 039 ").send("q").finish(), 0);
    // Its start cell is open already.
    let mut pty = play("4x3:3,2,u800", &data);
    pty.wait_for(" B) ");

    for (source, reason) in [("none.mbf", "cannot read none.mbf"), ("9x9#123", "seed"), ("expert", "--level expert")] {
        let mut pty = Pty::start(minefinder(&format!("play {source}"), data.path()));
        assert!(pty.finish() == 1 && pty.text().contains(reason), "{}", pty.text());
    }
}

#[test]
fn without_a_terminal_it_says_so() {
    let run = |arguments: &[&str]| {
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_minefinder")).args(arguments).output().unwrap()
    };
    for (arguments, status, text) in [(&["play"][..], 1, "needs a terminal"), (&[], 2, "Usage")] {
        let output = run(arguments);
        assert!(output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(text));
    }
}
