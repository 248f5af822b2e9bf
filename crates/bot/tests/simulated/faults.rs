use std::sync::atomic::{AtomicBool, Ordering};

use minefinder_board::{Cell, Level};
use minefinder_bot::{BotError, Event, Outcome};
use minefinder_desktop::{DesktopError, Takeover};

use crate::program::Habits;
use crate::screen::{Faults, Screen, ms};
use crate::{games, play_well, run};

const GAMES_A_SEED: u64 = 4;

/// `MINEFINDER_SEEDS=500` turns these tests into a soak.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("MINEFINDER_SEEDS").map_or(3, |count| count.parse().expect("MINEFINDER_SEEDS is a number"))
}

fn survives(faults: Faults) {
    for seed in seeds() {
        let habits = Habits { unknown: seed % 3 == 1, ..Habits::default() };
        let mut options = games(GAMES_A_SEED);
        options.flags = seed % 3 == 2;
        play_well(&mut Screen::new(Level::INTERMEDIATE, habits, faults, seed), &options, &format!("seed {seed}"));
    }
}

fn quiet_screen() -> Screen {
    Screen::new(Level::EXPERT, Habits::default(), Faults::default(), 1)
}

#[test]
fn dropped_clicks_are_sent_again() {
    survives(Faults { dropped: 0.05, ..Faults::default() });
}

#[test]
fn drawing_seconds_late_is_waited_for() {
    survives(Faults { late: 0.02, ..Faults::default() });
}

#[test]
fn half_drawn_frames_are_not_believed() {
    survives(Faults { half_drawn: 0.05, ..Faults::default() });
}

#[test]
fn a_window_on_top_or_minimising_is_waited_out() {
    survives(Faults { covered: 0.02, minimised: 0.01, ..Faults::default() });
}

#[test]
fn a_dialog_in_mid_game_is_closed() {
    survives(Faults { dialog: 0.02, ..Faults::default() });
}

#[test]
fn a_resized_window_is_read_afresh() {
    survives(Faults { resized: 0.01, ..Faults::default() });
}

#[test]
fn all_faults_at_once_lose_no_game() {
    let (dropped, late, half_drawn) = (0.02, 0.01, 0.02);
    survives(Faults { dropped, late, half_drawn, covered: 0.005, minimised: 0.002, dialog: 0.005, resized: 0.003 });
}

#[test]
fn a_closed_window_a_lost_display_and_the_user_each_stop_it_at_once() {
    let user = [Takeover::Escape, Takeover::Mouse].map(DesktopError::Takeover);
    for error in [DesktopError::Closed, DesktopError::Disconnected("gone".into())].into_iter().chain(user) {
        let mut screen = quiet_screen();
        screen.doom = Some((40, error.clone()));
        assert_eq!(run(&mut screen, &games(50)).ending, Err(error.into()));
        assert_eq!(screen.clicks, 40);
        assert!(screen.clock - screen.doomed_at.unwrap() < ms(100));
    }
}

#[test]
fn the_stop_flag_allows_no_further_click() {
    let (mut screen, stop) = (quiet_screen(), AtomicBool::new(false));
    let ending = minefinder_bot::run(&mut screen, &games(5), &stop, &mut |event| {
        stop.fetch_or(matches!(event, Event::Decided { .. }), Ordering::Relaxed);
    });
    assert_eq!((ending, screen.clicks), (Err(BotError::Stopped), 0));
}

#[test]
fn a_window_that_stays_covered_ends_the_run_with_the_reason() {
    let mut screen = quiet_screen();
    screen.doom = Some((40, DesktopError::Covered));
    let run = run(&mut screen, &games(50));
    assert_eq!(run.notices, ["waiting: another window covers the game"]);
    assert_eq!(run.ending, Err(BotError::Blocked("another window covers the game".into())));
    assert_eq!(run.games.last().unwrap().outcome, Outcome::Abandoned);
}

#[test]
fn a_cell_that_will_not_open_is_named() {
    let habits = Habits { dead_cell: Some(Cell::new(4, 4)), ..Habits::default() };
    let crowded: Level = "9x9x16".parse().unwrap();
    let run = run(&mut Screen::new(crowded, habits, Faults::default(), 3), &games(30));
    assert!(run.notices.iter().any(|notice| notice == "cell (4, 4) will not open after 6 clicks"), "{:?}", run.notices);
}

#[test]
fn a_picture_of_a_game_is_given_up_after_one_cell() {
    let mut screen = Screen::new(Level::BEGINNER, Habits::default(), Faults { dropped: 1.0, ..Faults::default() }, 0);
    assert!(
        matches!(run(&mut screen, &games(5)).ending, Err(BotError::Unplayable(reason)) if reason.contains("will not open"))
    );
    assert_eq!(screen.clicks, 6);
}
