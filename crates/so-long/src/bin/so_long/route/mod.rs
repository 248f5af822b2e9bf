//! `so_long route`.

mod picture;
mod sketch;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use so_long::{Cell, Direction, Map, Route, Rules, Search};

use crate::art::Tileset;
use crate::output::{file_name, print, tell};
use crate::{faults, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// The map; - is standard input
    #[arg(value_name = "MAP.ber")]
    map: PathBuf,

    /// Settle for the best route and bound so far after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// Print a line of JSON
    #[arg(long)]
    json: bool,

    /// Also write the route as a picture
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,

    /// Draw that picture with your own tiles
    #[arg(long, value_name = "DIR", requires = "png")]
    textures: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Line {
    moves: usize,
    lower_bound: usize,
    optimal: bool,
    path: String,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number =
        text.parse().ok().filter(|&number: &f64| number >= 0.0).ok_or("give a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX))
}

pub fn run(args: &Args, rules: Rules) -> anyhow::Result<()> {
    let map = faults::load(&args.map, rules)?;
    let overwrites_map = args.png.as_ref().is_some_and(|png| minefinder_files::is_same_file(&args.map, png));
    ensure!(!overwrites_map, "--png would overwrite the map: name another file");
    let tiles = Tileset::load(args.textures.as_deref())?;
    let stop = interrupt::defer();
    if !map.patrols().is_empty() {
        tell("note: the route ignores the patrols");
    }
    let spinner = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {elapsed} {msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(120));
    let route = Search::new(&map)
        .time_limit(args.time_limit)
        .stop_on(stop)
        .on_progress(|now| {
            spinner.set_message(format!("best {} moves, at least {} (Ctrl-C stops)", now.moves, now.lower_bound))
        })
        .run();
    spinner.finish_and_clear();
    let interrupted = stop.load(Ordering::SeqCst);

    let printed = print(&if args.json { as_json(&route)? } else { as_text(&map, &route, interrupted) });
    if let Some(path) = &args.png {
        picture::save(&map, &route, &tiles, path).with_context(|| format!("cannot write {}", file_name(path)))?;
    }
    printed?;
    if interrupted { Err(interrupt::Interrupted.into()) } else { Ok(()) }
}

fn as_json(route: &Route) -> serde_json::Result<String> {
    let line = Line {
        moves: route.steps.len(),
        lower_bound: route.lower_bound,
        optimal: route.is_optimal(),
        path: route.path(),
    };
    Ok(serde_json::to_string(&line)? + "\n")
}

fn as_text(map: &Map, route: &Route, interrupted: bool) -> String {
    let (moves, bound) = (route.steps.len(), route.lower_bound);
    let verdict = if route.is_optimal() {
        format!("{moves} moves, optimal")
    } else {
        let why = if interrupted { "interrupted" } else { "a longer --time-limit may close the gap" };
        let gap = 100.0 * (moves - bound) as f64 / bound as f64;
        format!("{moves} moves, not proven: no route has fewer than {bound} (gap {gap:.2}%; {why})")
    };
    let sketch = sketch::draw(map, route).unwrap_or_else(|| {
        tell("note: the map is too large to draw here; --png draws any size");
        String::new()
    });
    format!("{sketch}{}\n{verdict}\n", route.path())
}

/// Each move with the cell that it starts from.
fn moves(map: &Map, route: &Route) -> impl Iterator<Item = (Cell, Direction)> {
    route.steps.iter().scan(map.player(), |cell, &step| Some((std::mem::replace(cell, cell.toward(step)), step)))
}
