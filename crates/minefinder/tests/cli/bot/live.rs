//! The bot against real windows, each test on an X display of its own.

use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::stage::{MINEFINDER, Running, Stage, lines, until};

/// Waits for the bot to end well, and returns its games.
#[track_caller]
pub fn played_well(mut bot: Running) -> Vec<Value> {
    let (status, errors) = bot.finish();
    let results = BufReader::new(bot.0.stdout.take().unwrap()).lines();
    let games: Vec<Value> = results.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(status, Some(0), "{errors}{games:?}");
    assert!(games.iter().all(|game| game["result"] == "won" || game["lost_on"] == "guess"), "{errors}{games:?}");
    games
}

#[track_caller]
fn wins(stage: &Stage, flags: &[&str], board: &str) {
    let games = played_well(stage.start_bot(flags));
    let last = games.last().unwrap();
    assert_eq!((last["result"].as_str(), last["board"].as_str()), (Some("won"), Some(board)));
    assert!(stage.is_won(), "the game does not agree that it was won");
}

/// With no window manager it plays the game as it finds it; under Openbox it chooses the level, and flags.
fn beats(game: &str, beginner: &str) {
    let mut stage = Stage::new(false);
    stage.launch(game, "beginner", &[]);
    wins(&stage, &[], beginner);
    assert_eq!(played_well(stage.start_bot(&["--games", "3"])).len(), 3);
    drop(stage);
    let mut stage = Stage::new(true);
    stage.launch(game, "beginner", &[]);
    wins(&stage, &["--level", "intermediate", "--flags"], "16x16x40");
}

/// Our own game, with the bot in the middle of it.
fn in_play(openbox: bool, flags: &[&str]) -> (Stage, Running) {
    let mut stage = Stage::new(openbox);
    stage.launch("minefinder", "expert", &[]);
    let mut places = vec![stage.xdotool("getmouselocation")];
    let mut bot = stage.start_bot(flags);
    // The pointer rests in one place between batches, and every look may find it there.
    let mut looks_since_it_moved = 0;
    until("the bot clicks", || {
        places.push(stage.xdotool("getmouselocation"));
        places.dedup();
        looks_since_it_moved += usize::from(places.len() > 1);
        let has_failed = bot.0.try_wait().unwrap().is_some_and(|status| !status.success());
        assert!(!has_failed, "{:?}", bot.finish());
        places.len() > 3 || looks_since_it_moved > 40
    });
    (stage, bot)
}

#[test]
#[ignore = "needs Xvfb, Openbox and Wine"]
fn winemine_at_expert() {
    for (openbox, level) in [(false, "expert"), (true, "beginner")] {
        let mut stage = Stage::new(openbox);
        stage.launch("winemine", level, &[]);
        wins(&stage, if openbox { &["--level", "expert"] } else { &[] }, "30x16x99");
        // This run begins under the dialogs of that win.
        assert_eq!(played_well(stage.start_bot(&["--games", "1"])).len(), 1);
    }
}

#[test]
#[ignore = "needs Xvfb, Openbox and the game"]
fn gnome_mines() {
    beats("gnome-mines", "8x8x10");
}

#[test]
#[ignore = "needs Xvfb, Openbox and the game"]
fn kmines() {
    beats("kmines", "9x9x10");
}

#[test]
#[ignore = "needs Xvfb, Openbox and the game"]
fn sgt_mines() {
    beats("sgt-mines", "9x9x10");
}

#[test]
#[ignore = "needs Xvfb, Openbox and the game"]
fn xbomb() {
    beats("xbomb", "8x8x10");
}

#[test]
#[ignore = "needs Xvfb and pygame-minesweeper"]
fn pygame_minesweeper_with_no_profile() {
    for skin in ["95", "2000"] {
        let mut stage = Stage::new(false);
        stage.launch("pygame", "12x10x14", &[("GAME_THEME", skin)]);
        wins(&stage, &[], "12x10x14");
        assert_eq!(played_well(stage.start_bot(&["--games", "2"])).len(), 2);
    }
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_web_page_with_no_profile() {
    for (openbox, zoom) in [(false, "100"), (true, "150")] {
        let mut stage = Stage::new(openbox);
        stage.launch("web", "beginner", &[("GAME_ZOOM", zoom)]);
        wins(&stage, &["--window", "night field"], "9x9x10");
        assert_eq!(played_well(stage.start_bot(&["--games", "2"])).len(), 2);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_demo_wins_in_its_window_and_closes_it() {
    let stage = Stage::new(false);
    let output = stage.command(MINEFINDER).args(["demo", "--json", "--seed", "1"]).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !errors.contains("in memory"), "{errors}");
    assert_eq!(lines(&output).last().unwrap()["result"], "won");
    assert_eq!(stage.windows(), [] as [Value; 0]);
}

#[test]
#[ignore = "needs Xvfb and sgt-mines"]
fn servers_with_16_or_30_bits_no_shared_memory_and_no_damage_reports() {
    for options in ["-screen 0 1280x900x16 -extension MIT-SHM -extension DAMAGE", "-screen 0 1280x900x30"] {
        let mut stage = Stage::with_server(false, &options.split(' ').collect::<Vec<_>>());
        stage.launch("sgt-mines", "beginner", &[]);
        wins(&stage, &[], "9x9x10");
    }
}

#[test]
#[ignore = "needs Xvfb, setxkbmap and sgt-mines"]
fn a_letter_is_typed_on_a_russian_keyboard() {
    let mut stage = Stage::new(false);
    stage.launch("sgt-mines", "beginner", &[]);
    assert!(stage.command("setxkbmap").arg("ru").status().unwrap().success());
    assert_eq!(played_well(stage.start_bot(&["--games", "2"])).len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_is_opened_by_the_path_of_its_socket() {
    let stage = Stage::new(false);
    let _trap = stage.trap("300x300+0+0");
    let socket = stage.display.replace(':', "/tmp/.X11-unix/X");
    let listing = stage.command(MINEFINDER).args(["windows", "--json"]).env("DISPLAY", socket).output().unwrap();
    assert_eq!(lines(&listing)[0]["title"], "trap");
}

#[test]
#[ignore = "needs Xvfb and Openbox"]
fn the_user_stops_it() {
    for (action, reason) in
        [("key Escape", "Escape was pressed"), ("mousemove 1270 890", "the mouse was moved"), ("", "")]
    {
        let (stage, mut bot) = in_play(true, &["--games", "1000"]);
        match action {
            "" => bot.signal("INT"),
            _ => drop(stage.xdotool(action)),
        }
        let (status, errors) = bot.finish();
        assert!(status == Some(130) && errors.contains(reason), "{errors}");
        // A button left down would keep the pointer's events from the trap.
        let trap = stage.trap("100x100+1100+700");
        stage.xdotool(&format!("mousemove --window {} 80 80 click 1", trap.window));
        until("a click of the user's own arrives", || trap.clicks() == 1);
    }
}

#[test]
#[ignore = "needs Xvfb and Openbox"]
fn a_window_on_top_gets_no_click_and_the_game_is_found_again() {
    for openbox in [false, true] {
        let (stage, bot) = in_play(openbox, &["--games", "10"]);
        let trap = stage.trap("1280x900+0+0");
        for step in 1..=6 {
            stage.xdotool(&format!("windowraise GAME sleep 0.55 windowmove GAME {0} {0} sleep 0.05", step * 15));
            stage.xdotool(&format!("windowraise {}", trap.window));
            sleep(Duration::from_millis(100));
        }
        stage.xdotool("windowsize GAME 700 500 windowraise GAME");
        assert_eq!(played_well(bot).len(), 10);
        assert_eq!(trap.clicks(), 0);
    }
}

#[test]
#[ignore = "needs Xvfb and Openbox"]
fn a_minimised_window_is_waited_for_and_a_closed_one_ends_the_run() {
    let (mut stage, mut bot) = in_play(true, &["--games", "1000"]);
    stage.xdotool("windowminimize GAME");
    let mut errors = BufReader::new(bot.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(errors.any(|line| line.contains("waiting: the window is minimised")));
    stage.game = None;
    assert!(errors.any(|line| line.contains("the window was closed")));
    assert_eq!(bot.finish().0, Some(1));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_end_of_the_x_server_ends_the_run() {
    let (mut stage, mut bot) = in_play(false, &["--games", "1000"]);
    stage.server = None;
    let (status, errors) = bot.finish();
    assert!(status == Some(1) && errors.contains("the display has gone"), "{errors}");
}

#[test]
#[ignore = "needs Xvfb"]
fn pick_plays_the_window_that_is_clicked() {
    let mut stage = Stage::new(false);
    stage.launch("minefinder", "beginner", &[]);
    let mut bot = stage.start_bot(&["--pick"]);
    let mut errors = BufReader::new(bot.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(errors.any(|line| line.contains("click on the game")));
    stage.xdotool("mousemove --window GAME 100 200 click 1");
    assert_eq!(played_well(bot).last().unwrap()["result"], "won");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_game_it_says_what_it_looked_for_and_titles_stay_text() {
    let stage = Stage::new(false);
    let trap = stage.trap("300x300+0+0");
    stage.xdotool(&format!("set_window --name Minesweeper\u{1b}[2J {}", trap.window));
    let (status, errors) = stage.start_bot(&[]).finish();
    assert!(status == Some(1) && errors.contains("no Minesweeper found") && errors.contains("winemine"), "{errors}");
    // It may be the user's own terminal.
    let (status, errors) = stage.start_bot(&["--window", "Minesweeper", "--restart-key", "Enter"]).finish();
    assert!(status == Some(1) && errors.contains("shows no board"), "{errors}");
    assert_eq!((trap.clicks(), trap.keys()), (0, 0));
    let listing = String::from_utf8(stage.command(MINEFINDER).arg("windows").output().unwrap().stdout).unwrap();
    assert!(listing.contains(r"Minesweeper\u{1b}[2J"), "{listing}");
}
