//! `minefinder analyze`: a [`source::Subject`] comes in, becomes a [`Study`], and goes out as text, JSON or a picture.

mod answer;
mod cut;
mod guess;
mod json;
mod live;
mod marks;
mod overlay;
mod page;
mod source;
mod study;
mod text_board;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use minefinder_solver::{Solver, Strength};

use crate::{output, picture};
use cut::Cut;
use marks::{Detail, Marks};
use source::Subject;
use study::Study;

/// Say which cells are safe and why, or else which guess is best
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("input").required(true).multiple(true).args(["file", "clipboard", "window", "watch"]),
    after_help = "Examples:
  minefinder analyze screenshot.png --png answer.png
  minefinder analyze --clipboard --hint
  minefinder analyze --window --watch
  minefinder analyze 6x2x3/HHHHHH/121111"
)]
pub struct Args {
    /// A picture or a text file, - for standard input, or the text of a link or of a one-line position
    #[arg(conflicts_with_all = ["clipboard", "window", "watch"])]
    file: Option<PathBuf>,
    /// Take the picture or text on the clipboard
    #[arg(long, conflicts_with_all = ["window", "watch"])]
    clipboard: bool,
    /// Look at the window whose title or class contains TEXT, or else at the Minesweeper that is found
    #[arg(long, value_name = "TEXT")]
    window: Option<Option<String>>,
    /// Follow the window as you play, and answer after each move; it never clicks
    #[arg(long)]
    watch: bool,

    /// The mine total, flagged mines included, or "unknown" [default: as shown, or as usual for the size]
    #[arg(long, value_name = "N", help_heading = "The position")]
    mines: Option<Total>,
    /// Take every flag to be a mine
    #[arg(long, help_heading = "The position")]
    trust_flags: bool,
    /// The sides on which the board goes on out of sight
    #[arg(long, value_name = "SIDES", value_delimiter = ',', help_heading = "The position")]
    cut: Option<Vec<Cut>>,
    /// Which board to take from a picture with several; 1 is the largest
    #[arg(long, value_name = "N", conflicts_with = "watch", help_heading = "The position")]
    board: Option<NonZeroUsize>,
    /// Characters that stand for a hidden cell in a typed grid
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "The position")]
    hidden: Option<String>,
    /// Characters that stand for a 0 in a typed grid
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "The position")]
    zero: Option<String>,

    /// Give only the next step
    #[arg(long, help_heading = "The answer")]
    hint: bool,
    /// Give every step, those that confirm flags too, and every cell's risk
    #[arg(long, conflicts_with = "hint", help_heading = "The answer")]
    all: bool,
    /// Draw the answer over the picture, or over a drawn board
    #[arg(long, value_name = "OUT", help_heading = "The answer")]
    png: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long, help_heading = "The answer")]
    json: bool,
    /// How hard to think about a guess: fast, strong or max
    #[arg(long, default_value_t, help_heading = "The answer")]
    strength: Strength,
}

/// What `--mines` says.
#[derive(Clone, Copy)]
struct Total(Option<usize>);

impl FromStr for Total {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(mines) => Ok(Self(Some(mines))),
            Err(_) if text.eq_ignore_ascii_case("unknown") => Ok(Self(None)),
            Err(_) => Err("give a whole number, or \"unknown\""),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let (Some(file), Some(png)) = (&args.file, &args.png)
        && output::is_same_file(file, png)
    {
        bail!("--png would overwrite the input: name another file");
    }
    let mut solver = Solver::new(args.strength);
    let game = || live::Game::find(args.window.as_ref().and_then(Option::as_deref));
    let subject = match &args.file {
        Some(file) => source::file(file, &args)?,
        None if args.clipboard => source::clipboard(&args)?,
        None if args.watch => return game()?.watch(&args, &mut solver),
        None => game()?.look(&args)?,
    };
    report(subject, &args, &mut solver)
}

/// Studies one position and writes all that was asked for. An impossible position is an error.
fn report(subject: Subject, args: &Args, solver: &mut Solver) -> anyhow::Result<()> {
    let study = Study::new(subject, args, solver)?;
    let detail = match (args.hint, args.all) {
        (true, _) => Detail::Hint,
        (_, true) => Detail::All,
        _ => Detail::Usual,
    };
    let marks = Marks::new(&study, detail);
    if let Some(path) = &args.png {
        picture::save_png(&overlay::draw(&study, &marks), path)?;
    }
    let screen = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let columns = screen.map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 0);
    if args.json {
        // With standard error closed the answer still counts.
        let _ = study.notes.iter().try_for_each(|note| writeln!(io::stderr(), "{note}"));
    }
    let board = || answer::heading(&study, columns) + &text_board::draw(&study.shown, &marks, columns);
    let text = match &study.outcome {
        Ok(findings) if args.json => json::line(&study, findings, detail)?,
        Ok(findings) => board() + &answer::explain(&study, findings, detail, columns),
        Err(impossible) => {
            if !args.json {
                // The board shows what was read, which is where the fault usually lies.
                let _ = writeln!(anstream::stderr(), "{}", board());
            }
            return Err(impossible.clone().into());
        }
    };
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the answer")
}
