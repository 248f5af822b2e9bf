//! `minefinder read`: a picture in, position text out.

mod overlay;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use minefinder_analysis::{Doubt, DoubtReport};
use minefinder_board::{BoardError, Cell, Tile};
use minefinder_pixels::Rect;
use minefinder_solver::{SolveError, Solver};
use minefinder_vision::{ReadError, Reading, Warning, read_all, reread};
use serde_json::{Value, json};

use crate::output::tell;
use crate::{correction, output, picture};

/// More would bury the position.
const MOST_DOUBTS: usize = 8;

/// Read the Minesweeper board in a screenshot, and print it as position text
#[derive(clap::Args)]
#[command(after_help = "Examples:
  minefinder read screenshot.png
  minefinder read desktop.jpg --board 2 --debug seen.png

In the text, 0-8 are open cells, H is hidden, F a flag, ? a question mark, * a mine, X a wrong flag and ~ out of sight.")]
pub struct Args {
    /// A PNG, JPEG, BMP, GIF or WebP file, or - for standard input
    image: PathBuf,
    /// Which board to read if there are several; 1 is the largest
    #[arg(long, value_name = "N")]
    board: Option<NonZeroUsize>,
    /// The mine total, instead of what the game's counter shows
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// Correct a cell, as in 4,2=3, and read the rest again in its light
    #[arg(long, value_name = "X,Y=TILE", value_parser = correction::correction)]
    set: Vec<(Cell, Tile)>,
    /// Draw what was seen over a copy of the picture
    #[arg(long, value_name = "OUT.png")]
    debug: Option<PathBuf>,
    /// Print one line of JSON, with the game's status, the board's place and the warnings
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let image = picture::load(&args.image)?;
    let mut boards = read_all(&image);
    if let Some(board) =
        boards.get_mut(args.board.map_or(0, |number| number.get() - 1)).filter(|_| !args.set.is_empty())
    {
        let size = board.position.size();
        if let Some(&(cell, _)) = args.set.iter().find(|&&(cell, _)| !size.contains(cell)) {
            bail!(BoardError::OffBoard { cell, size });
        }
        *board = reread(&image, board, &args.set);
    }
    let chosen = pick(&boards, args.board);
    if let Some(path) = &args.debug {
        ensure!(
            !output::is_same_file(&args.image, path),
            "--debug would overwrite the picture itself; name another file"
        );
        picture::save_png(&overlay::draw(&image, &boards, chosen.as_ref().ok().copied()), path)?;
    }
    let mut reading = chosen?.clone();
    if let Some(mines) = args.mines {
        let size = reading.position.size();
        ensure!(reading.is_whole(), "--mines needs the whole board in sight");
        ensure!(mines < size.area(), "a {size} board has no room for {mines} mines");
        reading.position.set_mines(Some(mines));
        if let Err(fault @ SolveError::MineTotal { .. }) = Solver::default().check(&reading.position) {
            tell(format_args!("warning: {fault}"));
        }
    }
    let text = if args.json { as_json(&reading, boards.len()).to_string() } else { reading.position.to_string() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// Takes board number `board`, or else the largest, and tells standard error what to beware of.
fn pick(boards: &[Reading], board: Option<NonZeroUsize>) -> Result<&Reading> {
    ensure!(!boards.is_empty(), ReadError::NoBoard);
    let list: Vec<String> = (boards.iter().zip(1..))
        .map(|(reading, number)| {
            let Rect { x, y, .. } = reading.grid.bounds();
            format!("{number}: {} at {x},{y}", reading.position.size())
        })
        .collect();
    let number = board.map_or(1, NonZeroUsize::get);
    let Some(reading) = boards.get(number - 1) else {
        bail!("there is no board {number}; the picture has {}", list.join("; "));
    };
    if board.is_none() && boards.len() > 1 {
        let (count, list) = (boards.len(), list.join("; "));
        tell(format_args!("warning: {count} boards found ({list}); reading the largest, or choose with --board N"));
    }
    for warning in reading.warnings.iter().filter(|warning| !matches!(warning, Warning::Doubtful(_))) {
        tell(format_args!("warning: {warning}"));
    }
    for doubt in doubts(reading).take(MOST_DOUBTS) {
        tell(format_args!("warning: unsure of {}: {}", doubt.cell, doubt.choices(reading.position[doubt.cell])));
    }
    if let more @ 1.. = reading.doubts.len().saturating_sub(MOST_DOUBTS) {
        tell(format_args!("warning: unsure of {more} more; --json lists them and --debug draws them"));
    }
    Ok(reading)
}

fn doubts(reading: &Reading) -> impl Iterator<Item = Doubt> {
    reading.doubts.iter().map(Into::into)
}

fn as_json(reading: &Reading, boards: usize) -> Value {
    let (position, bounds) = (&reading.position, reading.grid.bounds());
    json!({
        "width": position.size().width(),
        "height": position.size().height(),
        "mines": position.mines(),
        "rows": position.rows().collect::<Vec<_>>(),
        "status": reading.status,
        "whole": reading.is_whole(),
        "bounds": {"x": bounds.x, "y": bounds.y, "width": bounds.width, "height": bounds.height},
        "corners": reading.grid.corners().map(|corner| corner.map(|at| (f64::from(at) * 100.0).round() / 100.0)),
        "doubtful": reading.doubtful,
        "doubts": doubts(reading).map(|doubt| DoubtReport::from(&doubt)).collect::<Vec<_>>(),
        "warnings": reading.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "boards": boards,
    })
}
