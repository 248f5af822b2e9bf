//! `minefinder generate`.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use minefinder_board::{Cell, Layout, Level, Position, Rules, Tile, fresh_seed};
use minefinder_generate::{Recipe, series, three_bv};
use serde::Serialize;

use crate::output::tell;

/// Deal boards, if wanted ones that need no guess or have a given 3BV
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minefinder generate --level expert --no-guess --json\n  \
    minefinder generate --level expert --3bv 100..130 --count 50 --json\n  \
    minefinder generate --level 30x16x170 --no-guess --mbf evil.mbf")]
pub struct Args {
    /// beginner, intermediate, expert or WxHxM
    #[arg(long, default_value = "beginner")]
    level: Level,
    /// Deal a board that logic alone solves from the start cell
    #[arg(long)]
    no_guess: bool,
    /// classic (the start cell is safe) or modern (it opens an area, as on every no-guess board)
    #[arg(long, default_value_t, conflicts_with = "no_guess")]
    rules: Rules,
    /// The first click, from 0,0 at the top left [default: the centre]
    #[arg(long, value_name = "X,Y", value_parser = crate::correction::cell)]
    start: Option<Cell>,
    /// The 3BV that a board may have, both ends included: 150, 120..150, 200.. or ..100
    #[arg(long = "3bv", value_name = "RANGE", value_parser = range)]
    three_bv: Option<RangeInclusive<u32>>,
    /// How many boards to deal; each names a seed that deals it alone
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Deal the same boards every time
    #[arg(long)]
    seed: Option<u64>,
    /// Print each board as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the board to FILE as MBF; - is standard output
    #[arg(long, value_name = "FILE")]
    mbf: Option<PathBuf>,
}

#[derive(Serialize)]
struct Dealt {
    width: usize,
    height: usize,
    start: Cell,
    mines: Vec<Cell>,
    no_guess: bool,
    seed: u64,
    #[serde(rename = "3bv")]
    three_bv: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mbf_to_stdout = args.mbf.as_deref() == Some(Path::new("-"));
    ensure!(!(mbf_to_stdout && args.json), "--json and --mbf - cannot share standard output: give --mbf a file name");
    ensure!(args.mbf.is_none() || args.count == 1, "an MBF file holds one board: for {}, use --json", args.count);
    let mut recipe = Recipe::new(args.level);
    (recipe.rules, recipe.no_guess) = (args.rules, args.no_guess);
    recipe.start = args.start.unwrap_or(recipe.start);
    recipe.three_bv = args.three_bv.clone().unwrap_or(recipe.three_bv);
    // Short enough to type, and to survive a JSON reader that has only doubles.
    let seed = args.seed.unwrap_or_else(|| fresh_seed() >> 24);
    let mut out = io::stdout().lock();
    for (index, seed) in (0..args.count).zip(series(seed)) {
        let layout = recipe.deal(seed)?;
        crate::output::warn((index == 0).then(|| density_warning(&args, recipe.start)).flatten());
        if let Some(path) = &args.mbf {
            let bytes = minefinder_formats::write_mbf(&layout)?;
            if mbf_to_stdout {
                ensure!(!out.is_terminal(), "MBF is binary: give --mbf a file name, or redirect standard output");
                out.write_all(&bytes)?;
            } else {
                crate::output::write(path, &bytes)?;
            }
        }
        let (size, start, three_bv) = (layout.size(), recipe.start, three_bv(&layout));
        if args.json {
            let (width, height, mines) = (size.width(), size.height(), layout.mines().collect());
            let dealt = Dealt { width, height, start, mines, no_guess: args.no_guess, seed, three_bv };
            writeln!(out, "{}", serde_json::to_string(&dealt)?)?;
        } else {
            if args.mbf.is_none() {
                write!(out, "{}{}", if index == 0 { "" } else { "\n" }, uncovered(&layout))?;
            }
            tell(format_args!("Start at {start}. Seed {seed}. 3BV {three_bv}."));
        }
    }
    Ok(out.flush()?)
}

/// Says so if modern rules are not kept, or are kept only by moving the start from the centre.
fn density_warning(args: &Args, start: Cell) -> Option<String> {
    let (level, size) = (args.level, args.level.size());
    let centre = Cell::new(size.width() as u16 / 2, size.height() as u16 / 2);
    let is_moved = args.start.is_none() && args.rules.warning(level, centre).is_some();
    let moved = || format!("{level} is too dense for modern rules at the centre, so the start is {start}.");
    args.rules.warning(level, start).or_else(|| is_moved.then(moved))
}

fn uncovered(layout: &Layout) -> Position {
    let mut position = Position::hidden(layout.size(), Some(layout.level().mines()));
    for cell in layout.size().cells() {
        position.set(cell, if layout.is_mine(cell) { Tile::Mine } else { Tile::Open(layout.number(cell)) });
    }
    position
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = ["..=", "..", "-", ",", ":"].iter().find_map(|to| text.split_once(to)).unwrap_or((text, text));
    let end = |end: &str, open: u32| if end.trim().is_empty() { Some(open) } else { end.trim().parse().ok() };
    let range = end(least, 0).zip(end(most, u32::MAX)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("give one number, or the least and the most: 150, 120..150 or 200..")
}
