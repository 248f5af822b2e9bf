//! `minefinder demo`.

use std::io::{self, IsTerminal, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use minefinder_board::{Level, fresh_seed, printable};
use minefinder_bot::{Event, MemoryGame, Outcome, Target};
use minefinder_desktop::{Access, Desktop, Window};

use super::bot::{self, Style, results};
use crate::output::tell;
use crate::words::counted;

/// The pause after each click for someone who is watching; at full speed a game is a blink.
const WATCHING_DELAY_MS: u64 = 12;
const LAST_LOOK: Duration = Duration::from_millis(1500);
const WINDOW_POLL: Duration = Duration::from_millis(20);
const WINDOW_POLLS: usize = 500;
/// A window that will never be listed is taken to be open if its program lives this long.
const UNLISTED_POLLS: usize = 40;
const CLASS: &str = "minefinder";
const NEXT: &str = "Try next:
  minefinder bot               open any Minesweeper, and let the bot play it
  minefinder screenshot.png    ask what is safe in your own game, and why
  minefinder play --no-guess   play it yourself, with hints";

/// Watch the bot beat the built-in game, through pixels and clicks like any other
///
/// With no display, the game is drawn in memory and shown in the terminal. Without --json or --delay, it is slowed
/// down enough to follow.
#[derive(Clone, clap::Args)]
#[command(after_help = "Examples:\n  minefinder demo\n  minefinder demo --level intermediate --flags --delay 50")]
pub struct Args {
    /// beginner, intermediate, expert or WxHxM
    #[arg(long, default_value = "expert")]
    level: Level,
    /// Deal the same boards as another run with this seed
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    style: Style,
}

/// The game's process, which ends with the demo.
struct GameWindow(Child);

impl Drop for GameWindow {
    fn drop(&mut self) {
        // It may have been closed already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let in_terminal = !args.style.json && io::stdout().is_terminal() && io::stdin().is_terminal();
    let opened = open_window(args.level, seed);
    if in_terminal || opened.is_ok() && !args.style.json {
        args.style.delay.get_or_insert(WATCHING_DELAY_MS);
    }
    let mut options = args.style.options();
    options.level = Some(args.level);
    let linger = || thread::sleep(if options.delay.is_zero() { Duration::ZERO } else { LAST_LOOK });
    let mut story = Story::default();
    match opened {
        Ok((mut desktop, window)) => {
            let mut options = options.clone();
            options.target = match desktop.capabilities().window_places {
                true => Target::Process(window.0.id()),
                false => Target::Class(CLASS.into()),
            };
            results::show(&args.style, options.level, |stop, listener| {
                bot::play_on(&mut *desktop, &options, stop, &mut |event| {
                    story.note(event);
                    listener(event);
                })
            })?;
            linger();
        }
        Err(reason) => {
            tell(format_args!("No window ({}), so the game is drawn in memory.", printable(&format!("{reason:#}"))));
            args.style.panel |= in_terminal;
            let mut last = None;
            results::show(&args.style, options.level, |stop, listener| {
                bot::play_on(&mut MemoryGame::new(args.level, seed), &options, stop, &mut |event| {
                    story.note(event);
                    if let Event::Seen(position) = event {
                        last = Some(position.clone());
                    }
                    listener(event);
                })
            })?;
            if let Some(position) = last.filter(|_| !args.style.json) {
                writeln!(io::stdout(), "\n{}", position.to_string().trim_end())?;
            }
        }
    }
    let closing = format!("\n{}\n{NEXT}", story.told());
    Ok(results::conclude(&closing, args.style.json)?)
}

/// How the demo's games ended.
#[derive(Default)]
struct Story {
    wins: usize,
    unlucky: usize,
    clicks: usize,
}

impl Story {
    fn note(&mut self, event: &Event) {
        if let Event::Finished(game) = event {
            self.wins += usize::from(game.outcome == Outcome::Won);
            self.unlucky += usize::from(game.outcome == Outcome::LostOnGuess);
            self.clicks += game.clicks;
        }
    }

    fn told(&self) -> String {
        let (clicks, wins) = (counted(self.clicks, "click", "clicks"), counted(self.wins, "game", "games"));
        let told = format!("The bot saw only the game's pixels, made {clicks} and won {wins}.");
        match self.unlucky {
            0 => told,
            lost => format!("{told}\nIt lost {} on a guess, where no cell was safe.", counted(lost, "game", "games")),
        }
    }
}

fn open_window(level: Level, seed: u64) -> anyhow::Result<(Box<dyn Desktop + Send>, GameWindow)> {
    let mut desktop = crate::consent::connect_plainly(Access::Control)?;
    let (capabilities, earlier) = (desktop.capabilities(), desktop.windows()?);
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["play", "--window", "--no-records", "--level", &level.to_string(), "--seed", &seed.to_string()]);
    if capabilities.window_places {
        // The bot is on an X display, so the window must be too.
        command.env_remove("WAYLAND_DISPLAY");
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut game = GameWindow(command.spawn().context("cannot start the game")?);
    let is_new = |window: &Window| window.class == CLASS && earlier.iter().all(|old| old.id != window.id);
    let process = game.0.id();
    let is_ours = |window: &Window| !window.minimised && window.process.map_or(is_new(window), |it| it == process);
    for poll in 0..WINDOW_POLLS {
        if desktop.windows()?.iter().any(is_ours) || !capabilities.window_list && poll == UNLISTED_POLLS {
            return Ok((desktop, game));
        }
        if let (Some(_), Some(errors)) = (game.0.try_wait()?, &mut game.0.stderr) {
            let mut message = String::new();
            errors.read_to_string(&mut message)?;
            anyhow::bail!("{}", message.trim().trim_start_matches("minefinder: "));
        }
        thread::sleep(WINDOW_POLL);
    }
    anyhow::bail!("the game's window did not open")
}
