//! The whole bot, eye included, against a simulated game. Its reports must match what the game knows to have happened.

mod faults;
mod habits;
mod pixels_only;
mod program;
mod screen;

use std::sync::atomic::AtomicBool;

use minefinder_board::Status;
use minefinder_bot::{BotError, Event, GameReport, Options, Outcome, Profile};

use crate::screen::Screen;

struct Run {
    ending: Result<(), BotError>,
    games: Vec<GameReport>,
    notices: Vec<String>,
    profiles: Vec<Profile>,
}

fn games(count: u64) -> Options {
    let mut options = Options::default();
    options.games = Some(count);
    options.strength = minefinder_solver::Strength::Fast;
    options
}

fn run(screen: &mut Screen, options: &Options) -> Run {
    let (mut games, mut notices, mut profiles, mut seen) = (Vec::new(), Vec::new(), Vec::new(), None);
    let ending = minefinder_bot::run(screen, options, &AtomicBool::new(false), &mut |event| match event {
        Event::Started(position) | Event::Seen(position) => seen = Some(position.clone()),
        Event::Finished(game) => {
            if matches!(game.outcome, Outcome::LostOnCertain | Outcome::Abandoned) {
                println!("{}, having seen {}", game.outcome, seen.as_ref().unwrap());
            }
            games.push(game.clone());
        }
        Event::Notice(text) => notices.push(text.clone()),
        Event::Learnt { profile } => profiles.push(profile.parse().unwrap()),
        _ => {}
    });
    assert_eq!(screen.stray_clicks, 0, "clicks missed the board and the face");
    Run { ending, games, notices, profiles }
}

/// Runs, and checks that every game was played out, none lost on a certain move, and each reported truly.
#[track_caller]
fn play_well(screen: &mut Screen, options: &Options, case: &str) -> Run {
    let earlier = screen.program.results.len();
    let run = run(screen, options);
    screen.finish();
    assert_eq!(run.ending, Ok(()), "{case}: {:?} in {}", run.notices, screen.program.game.position());
    let reported: Vec<Outcome> = run.games.iter().map(|game| game.outcome).collect();
    let as_outcome = |&status| if status == Status::Won { Outcome::Won } else { Outcome::LostOnGuess };
    let true_outcomes: Vec<Outcome> = screen.program.results[earlier..].iter().map(as_outcome).collect();
    assert_eq!(reported, true_outcomes, "{case}: {:?} in {}", run.notices, screen.program.game.position());
    run
}
