//! The bot in a real browser, against each habit of scripts/games/habits.html.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use super::live::played_well;
use super::stage::{MINEFINDER, Running, Stage, until};

#[track_caller]
fn assert_untouched(stage: &Stage) {
    assert_eq!(stage.page_said("stray"), [""; 0]);
}

/// Plays `games` more, of which the page must give the same account as the bot.
#[track_caller]
fn agrees(stage: &Stage, games: usize, flags: &[&str]) {
    let earlier = stage.page_said("won|lost").len();
    let reported = played_well(stage.start_bot(&[&["--games", &games.to_string()], flags].concat()));
    let results: Vec<&str> = reported.iter().map(|game| game["result"].as_str().unwrap()).collect();
    let by_turns: Vec<&str> = ["won", "lost"].into_iter().cycle().skip(earlier).take(games).collect();
    assert_eq!(results, by_turns);
    until("the page has had its say", || stage.page_said("won|lost").len() >= earlier + games);
    assert_eq!(stage.page_said("won|lost")[earlier..], results);
    assert_untouched(stage);
}

/// Returns the words with which the bot gives up.
#[track_caller]
fn refusal(stage: &Stage) -> String {
    let (status, errors) = stage.start_bot(&["--games", "6"]).finish();
    assert_eq!(status, Some(1), "{errors}");
    assert_untouched(stage);
    errors
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_banner_and_a_stale_counter() {
    agrees(&Stage::with_page("banner,stale"), 2, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_dimmed_page_and_a_win_that_needs_flags() {
    agrees(&Stage::with_page("dim,flags"), 2, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn flags_and_mines_that_the_eye_cannot_name() {
    agrees(&Stage::with_page("boxes,flags,sudden"), 3, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn an_alert_and_a_first_click_that_loses() {
    agrees(&Stage::with_page("alert,sudden"), 3, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn play_again_is_never_declined_and_a_board_that_moves_is_followed() {
    agrees(&Stage::with_page("confirm,drifts"), 3, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn the_browsers_menu_and_the_animation_of_a_win() {
    agrees(&Stage::with_page("menu,flash"), 2, &["--flags"]);
}

#[test]
#[ignore = "needs Xvfb, Openbox, Chromium and script"]
fn a_button_that_it_cannot_find_is_asked_for_and_kept() {
    let stage = Stage::with_page("button");
    assert!(refusal(&stage).contains("--restart-at X,Y"));

    let said = stage.page_said("button").remove(0);
    let numbers: Vec<i64> = said.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let toolbar = stage.windows()[0]["area"][3].as_i64().unwrap() - numbers[2];
    let mut in_terminal = stage.command("script");
    in_terminal.args(["-qec", &format!("'{MINEFINDER}' bot --games 1"), "/dev/null"]);
    let mut bot = Running(in_terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("script"));
    let mut screen = BufReader::new(bot.0.stdout.take().unwrap());
    assert!(screen.by_ref().lines().any(|line| line.unwrap().contains("Click the button that starts a new game")));
    stage.xdotool(&format!("mousemove --window GAME {} {} click 1", numbers[0], numbers[1] + toolbar));
    let rest = std::io::read_to_string(screen).unwrap();
    assert!(bot.finish().0 == Some(0) && rest.contains("kept for next time"), "{rest}");

    agrees(&stage, 1, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_board_in_a_scrolling_box_is_not_played() {
    let stage = Stage::with_page("cut");
    assert!(refusal(&stage).contains("zoom out"));
    assert_eq!(stage.page_said("won|lost"), [""; 0]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_nameless_board_at_the_windows_edge_is_found() {
    agrees(&Stage::with_page("bare"), 1, &[]);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn a_cell_that_will_not_open_ends_the_run_after_one_restart() {
    let stage = Stage::with_page("dead");
    assert!(refusal(&stage).contains("cell (7, 8) will not open"));
    assert_eq!(stage.page_said("ready").len(), 2);
}

#[test]
#[ignore = "needs Xvfb, Openbox and Chromium"]
fn another_page_gets_no_click_or_key() {
    let stage = Stage::with_page("leaves");
    assert!(refusal(&stage).contains("no longer shows the game"));
    assert_eq!(stage.page_said("ready").len(), 1, "it was reloaded");
}
