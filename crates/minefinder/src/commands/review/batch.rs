//! Many replays, reviewed on all cores and printed in order.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, anyhow, ensure};
use minefinder_analysis::words::counted;
use minefinder_board::printable;
use minefinder_review::{Costs, Format, Outcome};
use walkdir::WalkDir;

use super::{Args, game, json, load, table};
use crate::output;
use crate::output::tell;

/// How many reviews a thread may have ready before they are printed.
const AHEAD: usize = 16;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let files: Vec<anyhow::Result<PathBuf>> = args.paths.iter().flat_map(|path| replays(path)).collect();
    ensure!(!files.is_empty(), "there is no .avf, .rmv, .mvf or .evf file there");
    let is_table = !args.json && !args.csv;
    output::print(&if args.csv { table::csv_header() } else { table::HEADER.repeat(is_table.into()) })?;

    let review = |file: &anyhow::Result<PathBuf>| {
        let path = file.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let review = load(path)?;
        let line = match (args.json, args.csv) {
            (true, _) => json(path, &review, args.clicks),
            (_, true) => table::csv_row(path, &review),
            _ => table::row(path, &review),
        };
        anyhow::Ok((line, review))
    };
    let (mut costs, mut won, mut failed) = (Costs::default(), 0, 0);
    let threads = thread::available_parallelism().map_or(1, usize::from).min(files.len());
    thread::scope(|scope| {
        let spawn = |first| {
            let (sender, receiver) = mpsc::sync_channel(AHEAD);
            let share = files.iter().skip(first).step_by(threads);
            scope.spawn(move || share.map(review).try_for_each(|done| sender.send(done).ok()));
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(spawn).collect();
        for receiver in receivers.iter().cycle().take(files.len()) {
            match receiver.recv()? {
                Ok((line, review)) => {
                    output::print(&line)?;
                    costs += &review.costs;
                    won += usize::from(review.outcome == Outcome::Won);
                }
                Err(error) => {
                    failed += 1;
                    tell(format_args!("minefinder: {}", printable(&format!("{error:#}"))));
                }
            }
        }
        anyhow::Ok(())
    })?;
    if is_table {
        let games = counted(files.len() - failed, "game", "games");
        output::print(&format!("\n{games}, {won} won.\n{}", game::patterns("What cost most", &costs)))?;
    }
    ensure!(failed == 0, "{failed} of {} could not be read", counted(files.len(), "file", "files"));
    Ok(())
}

/// `path` itself or, if it is a folder, the replays in it and below, by name.
fn replays(path: &Path) -> Vec<anyhow::Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| Ok(entry.context("cannot search a folder")?.into_path()));
    // A pipe named like a replay would never open, whereas a broken link is worth a word.
    let is_replay =
        |path: &PathBuf| Format::of_name(&path.to_string_lossy()).is_some() && (path.is_file() || !path.exists());
    paths.filter(|path: &anyhow::Result<PathBuf>| path.as_ref().map_or(true, is_replay)).collect()
}
