//! `minefinder analyze`: a subject comes from [`source`], the analysis library studies it, and the answer goes out as
//! text, JSON or a picture.

mod answer;
mod focus;
mod live;
mod marks;
mod notes;
mod overlay;
mod page;
mod source;
mod text_board;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::bail;
use minefinder_analysis::{Analysis, Impossible, Options, Report, Subject, Total, analyze};
use minefinder_board::{Cell, Side, Sides, Status, Tile};
use minefinder_efficient::{opening, spell};
use minefinder_solver::Strength;

use crate::{correction, output, picture};
use focus::{Detail, Focus};
use marks::Marks;
use page::{Page, Screen};

use crate::output::tell;
pub use source::is_position;

/// Say which cells are safe and why, or else which guess is best
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    group = clap::ArgGroup::new("input").required(true).multiple(true).args(["file", "clipboard", "window", "watch", "saved"]),
    after_help = "Examples:
  minefinder screenshot.png
  minefinder analyze screenshot.png --set 4,2=3 --png answer.png
  minefinder analyze --clipboard --hint
  minefinder analyze --window --watch
  minefinder analyze 6x2x3/HHHHHH/121111 --step 2"
)]
pub struct Args {
    /// A picture, a text file or a saved game, - for standard input, or the text of a link or of a one-line position
    #[arg(conflicts_with_all = ["clipboard", "window", "watch"])]
    file: Option<PathBuf>,
    /// Take the picture or text on the clipboard
    #[arg(long, conflicts_with_all = ["window", "watch"])]
    clipboard: bool,
    /// Take the unfinished game that `play` saved last
    #[arg(long, conflicts_with_all = ["file", "clipboard", "window", "watch"])]
    saved: bool,
    /// Look at the window whose title or class contains TEXT, or else at the Minesweeper that is found
    #[arg(long, value_name = "TEXT")]
    window: Option<Option<String>>,
    /// Follow the window as you play, and answer after each move; it never clicks
    #[arg(long)]
    watch: bool,

    /// The mine total, flagged mines included, or "unknown" [default: as shown, or as usual for the size]
    #[arg(long, value_name = "N", help_heading = "The position")]
    mines: Option<Total>,
    /// Correct a cell, as in 4,2=3, and read the rest again in its light; TILE is one of 0-8 H F ? * X ~
    #[arg(long, value_name = "X,Y=TILE", value_parser = correction::correction, help_heading = "The position")]
    set: Vec<(Cell, Tile)>,
    /// Take every flag to be a mine
    #[arg(long, help_heading = "The position")]
    trust_flags: bool,
    /// The sides on which the board goes on out of sight
    #[arg(long, value_name = "SIDES", value_delimiter = ',', help_heading = "The position")]
    cut: Option<Vec<Cut>>,
    /// The mine that lost the game, if the board does not show which
    #[arg(long, value_name = "X,Y", value_parser = correction::cell, help_heading = "The position")]
    exploded: Option<Cell>,
    /// Which board to take from a picture with several; 1 is the largest
    #[arg(long, value_name = "N", conflicts_with = "watch", help_heading = "The position")]
    board: Option<NonZeroUsize>,
    /// Characters that stand for a hidden cell in a typed grid
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "The position")]
    hidden: Option<String>,
    /// Characters that stand for a 0 in a typed grid
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "The position")]
    zero: Option<String>,

    /// Give only the next move, and mark no other cell
    #[arg(long, help_heading = "The answer")]
    hint: bool,
    /// Give the flags and chord, or the click, that should finish the game in the fewest clicks
    #[arg(long, conflicts_with_all = ["hint", "step", "all"], help_heading = "The answer")]
    efficient: bool,
    /// Explain step N, with its cells lettered on the board
    #[arg(long, value_name = "N", conflicts_with_all = ["hint", "all", "watch"], help_heading = "The answer")]
    step: Option<NonZeroUsize>,
    /// Give every step, every cell's risk and every note
    #[arg(long, conflicts_with = "hint", help_heading = "The answer")]
    all: bool,
    /// Draw the answer over the picture, or over a drawn board, with its reason and a key below
    #[arg(long, value_name = "OUT", help_heading = "The answer")]
    png: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long, help_heading = "The answer")]
    json: bool,
    /// How hard to think about a guess: fast, strong or max
    #[arg(long, default_value_t, help_heading = "The answer")]
    strength: Strength,
}

/// One value of `--cut`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Cut {
    Left,
    Top,
    Right,
    Bottom,
    All,
    None,
}

impl Cut {
    fn includes(self, side: Side) -> bool {
        self == Self::All || self == [Self::Left, Self::Top, Self::Right, Self::Bottom][side as usize]
    }
}

impl Args {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.mines = self.mines.unwrap_or_default();
        options.trust_flags = self.trust_flags;
        options.cut = self.cut.as_ref().map(|cuts| Sides::matching(|side| cuts.iter().any(|cut| cut.includes(side))));
        options.set.clone_from(&self.set);
        options.exploded = self.exploded;
        options.strength = self.strength;
        options
    }

    fn detail(&self) -> Detail {
        match self.step {
            Some(number) => Detail::Step(number.get() - 1),
            None if self.efficient => Detail::Efficient,
            None if self.hint => Detail::Hint,
            None if self.all => Detail::All,
            None => Detail::Usual,
        }
    }
}

/// An impossible position, with the flags that may mend it.
#[derive(Debug)]
struct Refusal(String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let (Some(file), Some(png)) = (&args.file, &args.png)
        && output::is_same_file(file, png)
    {
        bail!("--png would overwrite the input: name another file");
    }
    let game = || live::Game::find(args.window.as_ref().and_then(Option::as_deref));
    let subject = match &args.file {
        Some(file) => source::file(file, &args)?,
        None if args.saved => source::saved(&args)?,
        None if args.clipboard => source::clipboard(&args)?,
        None if args.watch => return game()?.watch(&args),
        None => game()?.look(&args)?,
    };
    report(&subject, &args)
}

/// Studies one position and writes all that was asked for. An impossible position is a [`Refusal`].
fn report(subject: &Subject, args: &Args) -> anyhow::Result<()> {
    let analysis = analyze(subject, &args.options())?;
    let is_picture = subject.photo().is_some();
    let screen = Screen::of_stdout(args.all);
    let compose = |with_premises| -> anyhow::Result<(Marks, Page)> {
        let focus = Focus::new(&analysis, args.detail(), with_premises)?;
        let marks = Marks::new(&analysis, focus.as_ref());
        let mut page = Page::default();
        notes::heading(&mut page, &analysis, is_picture);
        text_board::draw(&mut page, &analysis.position, &marks, screen);
        focus.inspect(|focus| answer::explain(&mut page, &analysis, focus, is_picture));
        Ok((marks, page))
    };
    let (mut marks, mut page) = compose(true)?;
    if page.is_crowded(screen) {
        (marks, page) = compose(false)?;
    }
    if let Some(path) = &args.png {
        picture::save_png(&overlay::draw(subject, &analysis, &marks, &page), path)?;
    }
    match &analysis.outcome {
        Ok(_) if args.json => print_json(&analysis, args),
        Ok(_) => output::print(&page.text(screen)),
        Err(impossible) => Err(refuse(&analysis, impossible, (!args.json).then(|| page.text(screen)), is_picture)),
    }
}

fn print_json(analysis: &Analysis, args: &Args) -> anyhow::Result<()> {
    let mut report = analysis.report().map_err(Clone::clone)?;
    report.notes = analysis.notes.iter().map(notes::with_flags).collect();
    if let (true, Ok(findings)) = (args.hint, &analysis.outcome) {
        report.proofs.truncate(findings.first_chain().len());
    }
    report.notes.iter().for_each(tell);
    let clicks = args.efficient.then(|| match analysis.shortcut() {
        Some(shortcut) => shortcut.clicks().iter().copied().map(spell).collect(),
        None => {
            let best = report.best.filter(|_| report.status == Status::Playing);
            best.into_iter().flat_map(|cell| opening(&analysis.position, cell)).map(spell).collect()
        }
    });
    output::print(&(serde_json::to_string(&Json { report, clicks })? + "\n"))
}

#[derive(serde::Serialize)]
struct Json {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    clicks: Option<Vec<(&'static str, u16, u16)>>,
}

fn refuse(analysis: &Analysis, impossible: &Impossible, board: Option<String>, is_picture: bool) -> anyhow::Error {
    // The board shows what was read, which is where the fault usually lies.
    let _ = board.map(|board| writeln!(anstream::stderr(), "{board}"));
    Refusal(format!("{impossible}{}", notes::remedy(analysis, impossible, is_picture))).into()
}
