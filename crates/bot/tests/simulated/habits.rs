use minefinder_board::{Cell, Level, Move, Status, Tile};
use minefinder_bot::{BotError, Options, Outcome, Target};
use minefinder_desktop::{Button, Input};

use crate::program::Habits;
use crate::screen::{Faults, Screen, ms};
use crate::{Run, games, play_well, run};

const UNKNOWN: Habits = Habits {
    unknown: true,
    ignores_f2: false,
    ignores_face: false,
    win_needs_flags: false,
    wins_quietly: false,
    makes_first_move: false,
    first_click_can_lose: false,
    ends_with_dialog: false,
    asks_without_border: false,
    polls_the_mouse: false,
    ignores_messages: false,
    has_no_counter: false,
    undercounts: 0,
    varies_mines: false,
    ends_with_banner: false,
    has_strange_four: false,
    dead_cell: None,
};

fn screen(level: &str, habits: Habits) -> Screen {
    Screen::new(level.parse().unwrap(), habits, Faults::default(), 7)
}

/// Plays enough games, on a board that is often lost, to see both endings.
#[track_caller]
fn copes_with(habits: Habits) -> Run {
    let run = play_well(&mut screen("12x10x22", habits), &games(16), "");
    let wins = run.games.iter().filter(|game| game.outcome == Outcome::Won).count();
    assert!((1..16).contains(&wins), "{wins} wins");
    assert!(run.games.iter().all(|game| game.board() == "12x10x22"));
    run
}

#[test]
fn it_plays_until_a_win_and_leaves_the_board() {
    let mut screen = screen("expert", Habits::default());
    let run = play_well(&mut screen, &Options::default(), "");
    assert_eq!(run.games.iter().position(|game| game.outcome == Outcome::Won), Some(run.games.len() - 1));
    assert_eq!(screen.program.game.status(), Status::Won);
}

#[test]
fn an_unknown_game_restarts_by_f2_or_by_its_face() {
    copes_with(Habits { ignores_face: true, ..UNKNOWN });
    copes_with(Habits { ignores_f2: true, ..UNKNOWN });
}

#[test]
fn a_game_that_restarts_by_neither_needs_its_key() {
    let habits = Habits { ignores_f2: true, ignores_face: true, ..UNKNOWN };
    let mut options = games(3);
    let ending = run(&mut screen("beginner", habits), &options).ending;
    assert!(matches!(ending, Err(BotError::Unplayable(reason)) if reason.contains("--restart-key")));
    options.restart_key = Some("Ctrl+R".parse().unwrap());
    play_well(&mut screen("beginner", habits), &options, "by --restart-key");
    options.restart_key = None;
    options.profiles = vec!["version = 1\ntitles = ['bombs']\nnew_game = ['Ctrl+R']".parse().unwrap()];
    play_well(&mut screen("beginner", habits), &options, "by profile");
}

#[test]
fn a_button_that_is_given_is_kept_in_a_profile() {
    let habits = Habits { ignores_f2: true, ..UNKNOWN };
    let (mut first, mut options) = (screen("beginner", habits), games(2));
    options.restart_at = Some(first.program.scene.face_rect().center());
    let learnt = play_well(&mut first, &options, "by --restart-at").profiles;
    assert_eq!(learnt.len(), 1);
    (options.restart_at, options.profiles) = (None, learnt);
    let mut second = screen("beginner", habits);
    play_well(&mut second, &options, "by the profile");
    assert_eq!(second.keys, 0, "it tried F2 first");
}

#[test]
fn mines_are_flagged_if_the_game_wants_it() {
    copes_with(Habits { win_needs_flags: true, ..UNKNOWN });
    copes_with(Habits { wins_quietly: true, ..UNKNOWN });
}

#[test]
fn the_first_move_may_be_the_games_or_may_lose() {
    copes_with(Habits { makes_first_move: true, ..UNKNOWN });
    let run = copes_with(Habits { first_click_can_lose: true, ..UNKNOWN });
    assert!(run.games.iter().any(|game| game.clicks == 1));
}

#[test]
fn unknown_dialogs_are_closed_but_for_the_last() {
    let habits = Habits { ends_with_dialog: true, ..UNKNOWN };
    copes_with(habits);
    let mut screen = screen("intermediate", habits);
    play_well(&mut screen, &Options::default(), "");
    assert!(screen.program.dialog);
}

#[test]
fn play_again_with_no_border_is_accepted_and_never_closed() {
    copes_with(Habits { ends_with_dialog: true, asks_without_border: true, ..UNKNOWN });
}

#[test]
fn a_message_drawn_over_the_board_ends_the_game() {
    copes_with(Habits { ends_with_banner: true, ..UNKNOWN });
}

#[test]
fn with_no_counter_the_total_is_learnt_from_a_win() {
    for seed in 0..4 {
        let habits = Habits { has_no_counter: true, wins_quietly: true, ..UNKNOWN };
        let mut screen = Screen::new("12x10x22".parse().unwrap(), habits, Faults::default(), seed);
        let run = play_well(&mut screen, &Options::default(), &format!("seed {seed}"));
        let (won, lost) = run.games.split_last().unwrap();
        assert!(won.mines == Some(22) && lost.iter().all(|game| game.mines.is_none()), "{:?}", run.games);
    }
}

#[test]
fn a_wrong_counter_loses_one_game_at_most() {
    let run = run(&mut screen("12x10x22", Habits { undercounts: 2, ..UNKNOWN }), &games(16));
    assert_eq!(run.ending, Ok(()));
    assert!(run.games.iter().filter(|game| game.outcome == Outcome::LostOnCertain).count() <= 1, "{:?}", run.games);
    assert!(run.notices.len() == 1 && run.notices[0].contains(" 20 "), "{:?}", run.notices);
    assert_eq!(run.games[15].mines, Some(22));
}

#[test]
fn a_total_that_changes_from_game_to_game_is_given_up() {
    let habits = Habits { has_no_counter: true, varies_mines: true, ..UNKNOWN };
    let run = run(&mut screen("12x10x22", habits), &games(30));
    assert_eq!(run.ending, Ok(()));
    assert!(run.games.iter().filter(|game| game.outcome == Outcome::LostOnCertain).count() <= 1, "{:?}", run.games);
    assert!(run.notices.len() == 1 && run.notices[0].contains("playing on without"), "{:?}", run.notices);
}

#[test]
fn a_number_that_the_eye_cannot_name_is_played_around() {
    copes_with(Habits { has_strange_four: true, ..UNKNOWN });
}

#[test]
fn clicks_slow_down_for_a_game_that_polls_the_mouse() {
    copes_with(Habits { polls_the_mouse: true, ..UNKNOWN });
}

#[test]
fn messages_give_way_to_the_pointer_only_if_they_are_ignored() {
    for (ignores_messages, expected) in [(false, Input::Messages), (true, Input::Pointer)] {
        let mut screen = screen("beginner", Habits { ignores_messages, ..UNKNOWN });
        screen.has_messages = true;
        play_well(&mut screen, &games(2), "");
        assert_eq!(screen.input, expected);
    }
}

#[test]
fn a_game_is_taken_over_with_wrong_flags_and_question_marks() {
    for seed in 0..6 {
        let mut screen = Screen::new(Level::INTERMEDIATE, Habits::default(), Faults::default(), seed);
        let game = &mut screen.program.game;
        for cell in Level::INTERMEDIATE.size().cells().step_by(7).skip(1) {
            game.play(if cell.y % 2 == 0 { Move::Flag(cell) } else { Move::Question(cell) });
        }
        game.play(Move::Open(Cell::new(0, 0)));
        let layout = game.layout().unwrap().clone();
        for cell in layout.size().cells().filter(|&cell| cell.y < 6 && !layout.is_mine(cell)) {
            game.play(Move::Open(cell));
        }
        assert!(game.position().count(Tile::Flag) > 10);
        let run = play_well(&mut screen, &games(1), &format!("seed {seed}"));
        assert_eq!(run.games[0].board(), "16x16x40");
    }
}

#[test]
fn a_game_that_is_over_is_restarted_and_not_counted() {
    let mut screen = screen("beginner", Habits::default());
    for cell in Level::BEGINNER.size().cells() {
        screen.program.click(minefinder_paint::Target::Cell(cell), Button::Left);
    }
    assert_eq!(screen.program.results, [Status::Lost]);
    play_well(&mut screen, &games(2), "");
}

#[test]
fn the_level_is_chosen_by_profile_or_left_to_the_user() {
    let mut options = games(1);
    options.level = Some(Level::EXPERT);
    assert_eq!(play_well(&mut screen("beginner", Habits::default()), &options, "").games[0].board(), "30x16x99");
    let refusal = run(&mut screen("beginner", UNKNOWN), &options).ending.unwrap_err().to_string();
    assert!(refusal.starts_with("the game shows 9x9x10"), "{refusal}");
}

#[test]
fn flags_and_delay_change_the_clicks_but_not_the_game() {
    let play = |flags, delay| {
        let mut options = games(3);
        (options.flags, options.delay) = (flags, delay);
        play_well(&mut screen("intermediate", Habits::default()), &options, "").games
    };
    for ((plain, flagged), slow) in play(false, ms(0)).iter().zip(play(true, ms(0))).zip(play(false, ms(50))) {
        assert_eq!((plain.outcome, plain.guesses), (flagged.outcome, flagged.guesses));
        assert_eq!((plain.outcome, plain.guesses), (slow.outcome, slow.guesses));
        assert!(slow.duration >= ms(50) * (slow.clicks as u32 - 1));
    }
}

#[test]
fn the_efficient_style_plays_the_same_games_in_far_fewer_clicks() {
    let play = |efficient| {
        let mut options = games(3);
        options.efficient = efficient;
        let games = play_well(&mut screen("intermediate", Habits::default()), &options, "").games;
        (Vec::from_iter(games.iter().map(|game| game.outcome)), games.iter().map(|game| game.clicks).sum::<usize>())
    };
    let (plain, efficient) = (play(false), play(true));
    assert!(plain.0 == efficient.0 && 3 * efficient.1 < 2 * plain.1, "{plain:?} {efficient:?}");
}

#[test]
fn a_name_that_no_window_has_is_reported() {
    let mut options = games(1);
    options.target = Target::Named("solitaire".into());
    let ending = run(&mut screen("beginner", UNKNOWN), &options).ending;
    assert!(matches!(ending, Err(BotError::NoGame(wanted)) if wanted.contains("\"solitaire\"")));
}
