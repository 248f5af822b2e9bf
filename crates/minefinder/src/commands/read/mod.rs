//! `minefinder read`: a picture in, position text out.

mod overlay;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use minefinder_pixels::Rect;
use minefinder_vision::{ReadError, Reading, read_all};
use serde_json::{Value, json};

use crate::{output, picture};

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
    /// Draw what was seen over a copy of the picture
    #[arg(long, value_name = "OUT.png")]
    debug: Option<PathBuf>,
    /// Print one line of JSON, with the game's status, the board's place and the warnings
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let image = picture::load(&args.image)?;
    let boards = read_all(&image);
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
    let mut stderr = io::stderr().lock();
    if board.is_none() && boards.len() > 1 {
        let (count, list) = (boards.len(), list.join("; "));
        writeln!(stderr, "warning: {count} boards found ({list}); reading the largest, or choose with --board N")?;
    }
    for warning in &reading.warnings {
        writeln!(stderr, "warning: {warning}")?;
    }
    Ok(reading)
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
        "doubtful": reading.doubtful,
        "warnings": reading.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "boards": boards,
    })
}
