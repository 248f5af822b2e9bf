//! `minefinder bench`: win rates, paired comparisons, and the merging of split runs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Context, bail};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use minefinder_arena::{Crew, Deals, Report, Score, Settings, compare, play};
use minefinder_board::{Level, Rules, printable};
use minefinder_solver::{SettingError, Strength};

use crate::escape::file_name;
use crate::interrupt::{self, Interrupted};

const LONGEST_LINE: u64 = 1 << 20;

/// Play many seeded games with no window, and report how many the solver wins
///
/// The same seed gives the same result on every platform and with any number of threads.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  minefinder bench --games 100000
  minefinder bench --compare strong strong,book=off
  seq 0 50000 150000 | parallel minefinder bench --first {} --games 50000 --json | minefinder bench --merge -")]
pub struct Args {
    /// beginner, intermediate, expert or WxHxM
    #[arg(long, default_value = "expert")]
    level: Level,
    /// classic (the first click is safe) or modern (it opens an area)
    #[arg(long, default_value_t)]
    rules: Rules,
    /// fast, strong or max
    #[arg(long, default_value_t, conflicts_with = "compare")]
    strength: Strength,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=1 << 40))]
    games: u64,
    /// Which series of boards to deal
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The number of the first game in that series, for splitting a run
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=1 << 60))]
    first: u64,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Measure how much more often A wins than B on the same boards
    ///
    /// Each is a strength, then any of: ,book=on|off ,coins=on|off ,value=safety|blend|learned ,endgame=LAYOUTS
    /// ,skim=LAYOUTS ,tries=CELLS ,work=STEPS ,margin=SHARE ,breadth=CELLS ,window=SHARE ,steps=POSITIONS
    /// ,vectors=on|off
    #[arg(long, num_args = 2, value_names = ["A", "B"], value_parser = named_settings, action = clap::ArgAction::Set)]
    compare: Option<Vec<(String, Settings)>>,
    /// Add up the --json results of earlier runs instead of playing; - is standard input
    #[arg(long, num_args = 1.., value_name = "FILE")]
    #[arg(conflicts_with_all = ["level", "rules", "strength", "games", "seed", "first", "threads", "compare"])]
    merge: Vec<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn named_settings(text: &str) -> Result<(String, Settings), SettingError> {
    Ok((text.to_owned(), text.parse()?))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let report = if args.merge.is_empty() { measure(&args)? } else { merge(&args.merge)? };
    let text = if args.json { serde_json::to_string(&report)? } else { describe(&report) };
    writeln!(io::stdout(), "{text}")?;
    if args.merge.is_empty() && report.result.games() < args.games {
        bail!(Interrupted(format!("stopped after {} of {} games", report.result.games(), args.games)));
    }
    Ok(())
}

fn measure(args: &Args) -> anyhow::Result<Report> {
    let stop = interrupt::catch();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let bar = ProgressBar::new(args.games).with_style(style);
    let proceed = |games| {
        bar.inc(games);
        !stop.load(Ordering::Relaxed)
    };
    let crew = Crew { threads: args.threads.map_or(Crew::default().threads, usize::from), proceed: &proceed };
    let (deals, games) =
        (Deals { level: args.level, rules: args.rules, seed: args.seed }, args.first..args.first + args.games);
    let start = Instant::now();
    let (names, score) = match args.compare.as_deref() {
        Some([(a, first), (b, second)]) => {
            (vec![a.clone(), b.clone()], Score::Compared(compare(deals, [first, second], games.clone(), crew)))
        }
        _ => (vec![args.strength.to_string()], Score::Played(play(deals, &args.strength.into(), games.clone(), crew))),
    };
    bar.finish_and_clear();
    if !args.json {
        let (seconds, plural) = (start.elapsed().as_secs_f64(), if crew.threads == 1 { "" } else { "s" });
        let rate = score.games() as f64 / seconds;
        writeln!(io::stderr(), "{seconds:.1} s: {rate:.0} games a second on {} thread{plural}", crew.threads)?;
    }
    Ok(Report::new(deals, names, games, score))
}

fn merge(paths: &[PathBuf]) -> anyhow::Result<Report> {
    let mut merged = None;
    for path in paths {
        merge_file(path, &mut merged).with_context(|| format!("cannot merge {}", file_name(path)))?;
    }
    merged.context("there is no result to merge")
}

fn merge_file(path: &Path, merged: &mut Option<Report>) -> anyhow::Result<()> {
    let mut input: Box<dyn BufRead> =
        if path == Path::new("-") { Box::new(io::stdin().lock()) } else { Box::new(BufReader::new(File::open(path)?)) };
    let mut bytes = Vec::new();
    for number in 1u64.. {
        bytes.clear();
        match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => break,
            LONGEST_LINE => bail!("line {number} is longer than the limit of {LONGEST_LINE} bytes"),
            _ => {}
        }
        // A result is ASCII, so this also reads the UTF-16 that PowerShell's `>` writes, and drops a byte-order mark.
        bytes.retain(|&byte| byte != 0 && byte.is_ascii());
        if bytes.trim_ascii().is_empty() {
            continue;
        }
        let report: Report =
            serde_json::from_slice(&bytes).with_context(|| format!("line {number} is not a result of bench --json"))?;
        let sum = match merged.take() {
            Some(earlier) => earlier.merge(report),
            None => report.check().map(|()| report),
        };
        *merged = Some(sum.with_context(|| format!("line {number}"))?);
    }
    Ok(())
}

fn describe(report: &Report) -> String {
    let (board, names) = (format!("{} {}", report.rules, report.level), printable(&report.settings.join(" against ")));
    match report.result {
        Score::Played(tally) => format!(
            "{names} won {} of {} games of {board}: {:.2}% ± {:.2} (95%)\n{:.2} guesses a game, signature {:016x}",
            tally.wins,
            tally.games,
            100.0 * tally.win_rate(),
            100.0 * tally.margin95(),
            tally.guesses as f64 / tally.games.max(1) as f64,
            tally.signature,
        ),
        Score::Compared(comparison) => format!(
            "{names} over {} games of {board}: {:+.3} ± {:.3} points (95%)\nthey guessed differently in {} games",
            comparison.games,
            100.0 * comparison.difference(),
            100.0 * comparison.margin95(),
            comparison.forks,
        ),
    }
}
