//! `minefinder windows`.

use std::io::{self, Write};

use minefinder_board::{Position, Tile, printable};
use minefinder_bot::Sighting;
use minefinder_desktop::{Access, DesktopError};

use super::bot::profiles;
use crate::consent;
use crate::escape::json_line;
use crate::output::tell;

/// List the windows, and the boards that the bot sees in them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  minefinder windows")]
pub struct Args {
    /// Print a line of JSON for each window
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let profiles = profiles::load()?;
    let mut desktop = consent::connect_plainly(Access::View)?;
    let sightings = minefinder_bot::survey(&mut *desktop, &profiles)?;
    let mut out = io::stdout().lock();
    if args.json {
        for sighting in &sightings {
            let Sighting { window, profile, board, obstacle, .. } = sighting;
            let line = serde_json::json!({
                "id": window.id.0, "title": window.title, "class": window.class, "profile": profile,
                "area": [window.area.x, window.area.y, window.area.width, window.area.height],
                "board": board.as_ref().map(Position::header),
                "obstacle": obstacle.as_ref().map(ToString::to_string),
            });
            writeln!(out, "{}", json_line(&line))?;
        }
    } else if sightings.is_empty() {
        tell("There are no windows.");
    } else {
        let mut rows = vec![["BOARD", "PROFILE", "SIZE", "CLASS", "TITLE"].map(String::from)];
        rows.extend(sightings.iter().map(row));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let [a, b, c, d] = [0, 1, 2, 3].map(width);
        for [board, profile, size, class, title] in &rows {
            writeln!(out, "{board:a$}  {profile:b$}  {size:c$}  {class:d$}  {title}")?;
        }
        if !desktop.capabilities().window_places {
            tell("This desktop does not say where windows are, so boards are given by monitor.");
        }
    }
    Ok(())
}

fn row(sighting: &Sighting) -> [String; 5] {
    let Sighting { window, profile, board, obstacle, .. } = sighting;
    let board = match (board, obstacle) {
        (Some(board), _) if board.count(Tile::Unseen) > 0 => "(in part)".into(),
        (Some(board), _) => board.header(),
        (None, Some(DesktopError::Covered)) => "(covered)".into(),
        (None, Some(DesktopError::Minimised)) => "(minimised)".into(),
        (None, Some(_)) => "(out of sight)".into(),
        (None, None) => "-".into(),
    };
    let size =
        if window.area.is_empty() { "-".into() } else { format!("{}x{}", window.area.width, window.area.height) };
    [board, printable(profile.as_deref().unwrap_or("-")), size, printable(&window.class), printable(&window.title)]
}
