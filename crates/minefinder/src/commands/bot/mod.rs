//! `minefinder bot`.

mod panel;
pub mod profiles;
mod record;
pub mod results;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use minefinder_board::{Level, printable};
use minefinder_bot::{BotError, Event, Options, Target};
use minefinder_desktop::{Access, Capabilities, Desktop, Input, Key};
use minefinder_pixels::Point;
use minefinder_solver::Strength;

use self::record::Recorder;
use crate::consent;
use crate::escape::file_name;
use crate::interrupt::Interrupted;

/// Play a Minesweeper window, by its pixels, until it is won
///
/// Ctrl-C, Escape or moving the mouse stops it. Under Wayland, it says which way works as it starts.
#[derive(Clone, clap::Args)]
#[command(after_help = "Examples:\n  minefinder bot --level expert\n  \
    minefinder bot --window Chromium --games 10 --json\n  minefinder bot --pick --flags --delay 100")]
pub struct Args {
    /// Play the window whose title or class contains TEXT
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    window: Option<String>,
    /// Play the window that you click on
    #[arg(long, conflicts_with = "window")]
    pick: bool,
    /// Choose beginner, intermediate or expert in the game [default: keep its level]
    #[arg(long)]
    level: Option<Level>,
    /// The mine total [default: read the game's counter]
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// The key that starts a new game, such as F5 or Ctrl+R
    #[arg(long, value_name = "KEY")]
    restart_key: Option<Key>,
    /// The button that starts a new game, in pixels from the window's top left; it is kept for later runs
    #[arg(long, value_name = "X,Y", value_parser = parse_point, conflicts_with = "restart_key")]
    restart_at: Option<Point>,
    /// Play it as an unknown game, if the profile that fits its name is another game's
    #[arg(long)]
    no_profile: bool,
    /// How to click
    #[arg(long, value_enum, default_value_t = InputChoice::Auto, value_name = "HOW")]
    input: InputChoice,
    /// Keep a log in DIR of what the bot saw and did, with the frames before each trouble
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

/// The flags that `bot` and `demo` share.
#[derive(Clone, clap::Args)]
pub struct Style {
    /// Play N games [default: until a win]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// How hard to think about a guess: fast, strong or max
    #[arg(long, default_value_t)]
    strength: Strength,
    /// Flag the mines, and chord where that saves clicks
    #[arg(long)]
    flags: bool,
    /// Finish in the fewest clicks, in a game whose profile says how it chords
    #[arg(long, conflicts_with = "flags")]
    efficient: bool,
    /// Pause for MS milliseconds after each click
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=60_000))]
    pub delay: Option<u64>,
    /// Print a line of JSON for each game
    #[arg(long)]
    pub json: bool,
    /// Show the board, the odds and the results in a control panel in the terminal
    #[arg(long, conflicts_with = "json")]
    pub panel: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InputChoice {
    /// By window messages if the game takes them, else with the pointer
    Auto,
    /// By window messages, which leaves the mouse free (Windows only)
    Messages,
    /// With the real pointer
    Pointer,
}

fn parse_point(text: &str) -> Result<Point, String> {
    let coordinate = |text: &str| text.trim().parse::<i16>().ok().filter(|&it| it >= 0).map(i32::from);
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(coordinate(x)?, coordinate(y)?)));
    point.ok_or_else(|| "write two whole numbers, like 640,180".into())
}

impl Args {
    fn target(&self) -> Target {
        if self.pick { Target::Pick } else { self.window.clone().map_or(Target::Any, Target::Named) }
    }
}

impl Style {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.games = self.games;
        options.strength = self.strength;
        options.flags = self.flags;
        options.efficient = self.efficient;
        options.delay = Duration::from_millis(self.delay.unwrap_or(0));
        options
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.style.panel {
        let target = Some(args.target()).filter(|target| *target != Target::Pick);
        return panel::control(args.level, target, move |level, stop, listener| {
            play(&Args { level, ..args.clone() }, stop, listener)
        });
    }
    results::show(&args.style, args.level, |stop, listener| play(&args, stop, listener))
}

/// Connects, finds the window and plays, printing nothing.
fn play(args: &Args, stop: &AtomicBool, listener: &mut dyn FnMut(&Event)) -> anyhow::Result<()> {
    let mut options = args.style.options();
    options.target = args.target();
    options.level = args.level;
    options.mines = args.mines;
    options.restart_key = args.restart_key;
    options.restart_at = args.restart_at;
    options.may_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
    options.no_profile = args.no_profile;
    options.profiles = profiles::load()?;
    options.input = match args.input {
        InputChoice::Auto => None,
        InputChoice::Messages => Some(Input::Messages),
        InputChoice::Pointer => Some(Input::Pointer),
    };
    let desktop = &mut *consent::connect(Access::Control, stop, &mut |text| listener(&Event::Notice(text.into())))?;
    let listener = &mut |event: &Event| match event {
        Event::Learnt { profile } => listener(&Event::Notice(match profiles::save(profile) {
            Ok(path) => format!("the button is kept for next time in {}", file_name(&path)),
            Err(error) => format!("the button is known for this run only: {error:#}"),
        })),
        _ => listener(event),
    };
    let Some(folder) = &args.record else { return play_on(desktop, &options, stop, listener) };
    options.report_frames = true;
    let (mut recorder, mut recorded) = (Recorder::create(folder)?, Ok(()));
    let played = play_on(desktop, &options, stop, &mut |event| {
        if let (Ok(()), Err(error)) = (&recorded, recorder.note(event)) {
            recorded = Err(error);
            stop.store(true, Ordering::Relaxed);
        }
        listener(event);
    });
    recorded.and_then(|()| recorder.finish()).and(played)
}

pub fn play_on(
    desktop: &mut dyn Desktop,
    options: &Options,
    stop: &AtomicBool,
    listener: &mut dyn FnMut(&Event),
) -> anyhow::Result<()> {
    let way_to_stop = way_to_stop(desktop.capabilities());
    let listener = &mut |event: &Event| {
        listener(event);
        if let Event::Found { .. } = event {
            listener(&Event::Notice(way_to_stop.into()));
        }
    };
    minefinder_bot::run(desktop, options, stop, listener).map_err(failure)
}

/// Where the desktop tells so little, it does not tell of Escape either, and the game has the keyboard.
fn way_to_stop(capabilities: Capabilities) -> &'static str {
    match (capabilities.cover_test, capabilities.pointer_position) {
        (true, _) => "Ctrl-C or Escape stops it.",
        (false, true) => "Moving the mouse stops it, as does Ctrl-C here.",
        (false, false) => "To stop it, switch to another window or workspace, which halts it; then press Ctrl-C here.",
    }
}

fn failure(error: BotError) -> anyhow::Error {
    // It may quote a window's title.
    let message = printable(&error.to_string());
    match error {
        BotError::Stopped | BotError::Takeover(_) => Interrupted(message).into(),
        BotError::NoGame(_) => anyhow!(
            "{message}\nStart a game, or choose its window with --window or --pick; `minefinder windows` lists them."
        ),
        _ => anyhow!(message),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_cannot_add_a_line_to_an_error() {
        assert_eq!(failure(BotError::Unplayable("a\nforged".into())).to_string(), r"a\nforged");
    }
}
