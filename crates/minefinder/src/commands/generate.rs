//! `minefinder generate`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use minefinder_board::{BoardError, Cell, Layout, Level, Position, Rng, Rules, Tile, fresh_seed};
use minefinder_generate::{no_guess, usual_start};
use serde::Serialize;

/// Deal a board, if wanted one that needs no guess
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minefinder generate --level expert --no-guess --json\n  \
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
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    start: Option<Cell>,
    /// Deal the same board every time
    #[arg(long)]
    seed: Option<u64>,
    /// Print the board as one line of JSON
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
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mbf_to_stdout = args.mbf.as_deref() == Some(Path::new("-"));
    ensure!(!(mbf_to_stdout && args.json), "--json and --mbf - cannot share standard output: give --mbf a file name");
    let (size, start) = (args.level.size(), args.start.unwrap_or_else(|| usual_start(args.level)));
    ensure!(size.contains(start), BoardError::OffBoard { cell: start, size });
    // Short enough to type, and to survive a JSON reader that has only doubles.
    let seed = args.seed.unwrap_or_else(|| fresh_seed() >> 24);
    let mut rng = Rng::new(seed);
    let layout = match args.no_guess {
        true => no_guess(args.level, start, &mut rng)?,
        false => Layout::deal(args.level, args.rules, start, &mut rng),
    };

    let mut out = io::stdout().lock();
    if let Some(path) = &args.mbf {
        let bytes = minefinder_formats::write_mbf(&layout)?;
        if mbf_to_stdout {
            ensure!(!out.is_terminal(), "MBF is binary: give --mbf a file name, or redirect standard output");
            out.write_all(&bytes)?;
        } else {
            crate::output::write(path, &bytes)?;
        }
    }
    if args.json {
        let (width, height, mines) = (size.width(), size.height(), layout.mines().collect());
        let dealt = Dealt { width, height, start, mines, no_guess: args.no_guess, seed };
        writeln!(out, "{}", serde_json::to_string(&dealt)?)?;
    } else {
        if args.mbf.is_none() {
            write!(out, "{}", uncovered(&layout))?;
        }
        writeln!(io::stderr(), "Start at {start}. Seed {seed}.")?;
    }
    Ok(out.flush()?)
}

fn uncovered(layout: &Layout) -> Position {
    let mut position = Position::hidden(layout.size(), Some(layout.level().mines()));
    for cell in layout.size().cells() {
        position.set(cell, if layout.is_mine(cell) { Tile::Mine } else { Tile::Open(layout.number(cell)) });
    }
    position
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let (x, y) = text.trim_matches(['(', ')', '[', ']']).split_once(',').unwrap_or_default();
    let cell = x.trim().parse().and_then(|x| Ok(Cell::new(x, y.trim().parse()?)));
    cell.map_err(|_| "write the column and the row, such as 3,4")
}
