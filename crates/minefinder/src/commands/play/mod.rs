//! `minefinder play`.

mod window;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, ensure};
use minefinder_board::{Level, Rules, fresh_seed};
use minefinder_formats::{Board, FormatError, MAX_TEXT_BYTES, parse_board};
use minefinder_generate::{check_room, safe_start, usual_start};
use minefinder_play::{Deal, Round};
use minefinder_store::{Keeper, Store};
use minefinder_terminal::{Theme, game};

use crate::escape::file_name;
use crate::interrupt::terminal_error;
use crate::output::tell;

/// Play Minesweeper yourself, in the terminal or in a window
#[derive(clap::Args)]
#[command(
    after_help = "Arrows move, Space opens, f flags, q quits, and ? lists the other keys. The mouse works too.\n\n\
    Examples:\n  minefinder play --level expert --no-guess\n  minefinder play --window\n  minefinder play evil.mbf"
)]
pub struct Args {
    /// A board to play: an MBF file, the JSON of generate, a Tatham game ID, or a file that holds one; - is standard input
    #[arg(conflicts_with_all = ["level", "no_guess", "rules", "seed"])]
    board: Option<OsString>,
    /// beginner, intermediate, expert or WxHxM [default: the level last chosen in the terminal game, or beginner]
    #[arg(long)]
    level: Option<Level>,
    /// Deal only boards that logic alone solves from the first click
    #[arg(long)]
    no_guess: bool,
    /// classic (the first click is safe; the default) or modern (it opens an area, as on every no-guess board)
    #[arg(long, conflicts_with = "no_guess")]
    rules: Option<Rules>,
    /// Deal the same boards every time
    #[arg(long)]
    seed: Option<u64>,
    /// Start a new game, even if an unfinished one could be resumed
    #[arg(long)]
    new: bool,
    /// Draw with ASCII characters only
    #[arg(long, conflicts_with = "window")]
    ascii: bool,
    /// Play in a window, with the mouse
    #[arg(long)]
    window: bool,
    /// In the window, keep no records or settings
    #[arg(long, requires = "window")]
    no_records: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let (true, Some(level)) = (args.no_guess, args.level) {
        check_room(level, usual_start(level))?;
    }
    let board = args.board.as_deref().map(load).transpose()?;
    if args.window {
        return window::run(window_round(&args, board), (!args.no_records).then(|| Keeper::new(Store::of_user())));
    }
    ensure!(
        minefinder_terminal::is_interactive() || args.board.is_some_and(|source| source == "-"),
        "play needs a terminal on standard input and output, or --window"
    );
    let mut options = game::Options::default();
    options.board = board.map(|board| (board.layout, board.start));
    options.level = args.level;
    options.rules = args.rules;
    options.no_guess = args.no_guess;
    options.seed = args.seed;
    options.fresh = args.new;
    // After a hang-up there is nobody to tell.
    game::play(options, Theme::detect(args.ascii), tell).map_err(terminal_error)
}

fn window_round(args: &Args, board: Option<Board>) -> Round {
    let (level, rules) = (args.level.unwrap_or(Level::BEGINNER), args.rules.unwrap_or_default());
    let deal = Deal { level, rules, no_guess: args.no_guess, seed: args.seed };
    let Some(Board { layout, start, .. }) = board else { return Round::new(deal, fresh_seed()) };
    // The window has no cursor to point out a safe first click, so that click is made for the player.
    let start = start.unwrap_or_else(|| safe_start(&layout));
    Round::loaded(deal, layout, Some(start))
}

/// Reads the file that `source` names, or else `source` itself as a game ID.
fn load(source: &OsStr) -> anyhow::Result<Board> {
    let name = file_name(source);
    let file: Box<dyn Read> = match File::open(source) {
        _ if source == "-" => Box::new(io::stdin()),
        Ok(file) => Box::new(file),
        Err(error) => {
            return match parse_board(source.as_encoded_bytes()) {
                Err(FormatError::NoBoard) if name.parse::<Level>().is_ok() => {
                    anyhow::bail!("there is no file {name}: for a level, write --level {name}")
                }
                Err(FormatError::NoBoard) => Err(error).with_context(|| format!("cannot read {name}")),
                board => Ok(board?),
            };
        }
    };
    let mut bytes = Vec::new();
    file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    parse_board(&bytes).context(name)
}
