//! `minefinder review`: one replay click by click, or many as a table.

mod batch;
mod game;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use minefinder_review::{MAX_REPLAY_BYTES, Replay, Review};
use minefinder_terminal::{Theme, viewer};

use crate::escape::{file_name, json_line};
use crate::interrupt::terminal_error;
use crate::output;

/// Grade each click of a recorded game: AVF, RMV, MVF or EVF
///
/// One replay gives its figures, its guesses, where the time went and the moments most worth studying. Several, or a
/// folder, give a row a game and the patterns that cost most.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  minefinder review game.avf
  minefinder review game.avf --watch
  minefinder review replays/ --csv >games.csv")]
pub struct Args {
    /// Replays, or folders to search for them; - is standard input
    #[arg(required = true, value_name = "REPLAY")]
    paths: Vec<PathBuf>,
    /// Play, step and scrub through the game in the terminal
    #[arg(long, conflicts_with_all = ["json", "csv", "clicks"])]
    watch: bool,
    /// List every click with its grade
    #[arg(long, conflicts_with = "csv")]
    clicks: bool,
    /// Print a line of JSON a game
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a row a game, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Draw with ASCII characters only
    #[arg(long, requires = "watch")]
    ascii: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let path = match args.paths.as_slice() {
        [path] if !path.is_dir() && !args.csv => path,
        _ => {
            ensure!(!args.watch, "--watch takes one replay");
            ensure!(!args.clicks || args.json, "--clicks takes one replay, unless with --json");
            return batch::run(&args);
        }
    };
    let review = load(path)?;
    if args.watch {
        return viewer::watch(review, Theme::detect(args.ascii)).map_err(terminal_error);
    }
    output::print(&if args.json { json(path, &review, args.clicks) } else { game::describe(&review, args.clicks) })
}

fn load(path: &Path) -> anyhow::Result<Review> {
    let (name, mut bytes) = (file_name(path), Vec::new());
    let mut read = |file: &mut dyn Read| file.take(MAX_REPLAY_BYTES as u64 + 1).read_to_end(&mut bytes);
    if path == Path::new("-") { read(&mut io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) }
        .with_context(|| format!("cannot read {name}"))?;
    Ok(Review::of(&Replay::read(&bytes, &name).context(name.clone())?))
}

fn json(path: &Path, review: &Review, with_clicks: bool) -> String {
    let mut report = review.to_json();
    report["file"] = path.to_string_lossy().into();
    if with_clicks {
        report["moves"] = review.clicks.iter().map(|click| click.to_json()).collect();
    }
    json_line(&report) + "\n"
}
