//! `minefinder bench`: win rates, paired comparisons, other people's engines, and the merging of split runs.

mod merge;
mod program;
mod words;

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use minefinder_arena::{
    Comparison, Crew, Deals, Efficiency, Pairing, Report, Score, Settings, Tally, compare_one, play_efficiently,
    play_one, referee,
};
use minefinder_board::{Level, Rules};
use minefinder_efficient::Planner;
use minefinder_solver::lab::first_click;
use minefinder_solver::{SettingError, Solver, Strength};

use crate::interrupt::{self, Interrupted};
use program::Program;
use words::GameLine;

use crate::output::tell;

/// Play many seeded games with no window, and report how many the solver wins
///
/// The same seed gives the same result on every platform and with any number of threads.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  minefinder bench --games 100000
  minefinder bench --compare strong strong,book=off
  minefinder bench --engine 'python3 my_engine.py' --games 1000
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
    /// Referee this shell command, which speaks the line protocol of `minefinder engine`, beside --strength
    ///
    /// It is started once for each thread. If it ends, stalls, answers nonsense or calls a mine safe, the run stops and
    /// the position is shown.
    #[arg(long, value_name = "COMMAND", conflicts_with = "compare")]
    engine: Option<String>,
    /// The longest that the engine may take over one reply, its start included
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "engine", value_parser = seconds)]
    timeout: Duration,
    /// Finish each game in the fewest clicks, and report the efficiency of those won: their 3BV for each click
    #[arg(long, conflicts_with_all = ["compare", "engine", "merge"])]
    efficient: bool,
    /// Print a line for each game, in order, before the result
    #[arg(long)]
    each: bool,
    /// Add up the --json results of earlier runs instead of playing; - is standard input
    #[arg(long, num_args = 1.., value_name = "FILE")]
    #[arg(conflicts_with_all = ["level", "rules", "strength", "games", "seed", "first", "threads", "compare"])]
    #[arg(conflicts_with_all = ["engine", "each"])]
    merge: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn named_settings(text: &str) -> Result<(String, Settings), SettingError> {
    Ok((text.to_owned(), text.parse()?))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0.001 to 1000000")
}

/// The same JSON with escapes, so that an engine's name outlasts any shell's encoding on its way to `--merge`.
fn in_ascii(json: &str) -> String {
    let spelt = |unit: u16| if unit < 128 { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(spelt).collect()
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let report = if args.merge.is_empty() { measure(&args)? } else { merge::merge(&args.merge)? };
    let text = if args.json { in_ascii(&serde_json::to_string(&report)?) } else { words::describe(&report) };
    writeln!(io::stdout(), "{text}")?;
    if args.merge.is_empty() && report.result.games() < args.games {
        bail!(Interrupted(format!("stopped after {} of {} games", report.result.games(), args.games)));
    }
    Ok(())
}

fn measure(args: &Args) -> anyhow::Result<Report> {
    crate::output::warn(args.rules.warning(args.level, first_click(args.level.size(), args.rules)));
    let stop = interrupt::catch();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    // A bar would be torn by the lines of the games.
    let bar = if args.each { ProgressBar::hidden() } else { ProgressBar::new(args.games).with_style(style) };
    let proceed = |games| {
        bar.inc(games);
        !stop.load(Ordering::Relaxed)
    };
    let crew = Crew { threads: args.threads.map_or(Crew::default().threads, usize::from), proceed: &proceed };
    let run = Run { args, crew, deals: Deals { level: args.level, rules: args.rules, seed: args.seed } };
    let start = Instant::now();
    let report = match (args.compare.as_deref(), &args.engine) {
        (Some([first, second]), _) => run.compare([first, second]),
        (_, Some(command)) => run.referee(command),
        _ if args.efficient => run.play_efficiently(),
        _ => run.play(),
    };
    bar.finish_and_clear();
    let report = report?;
    if !args.json {
        let (seconds, plural) = (start.elapsed().as_secs_f64(), if crew.threads == 1 { "" } else { "s" });
        let rate = report.result.games() as f64 / seconds;
        tell(format_args!("{seconds:.1} s: {rate:.0} games a second on {} thread{plural}", crew.threads));
    }
    Ok(report)
}

/// The kinds of run.
struct Run<'a> {
    args: &'a Args,
    crew: Crew<'a>,
    deals: Deals,
}

impl Run<'_> {
    fn play(&self) -> anyhow::Result<Report> {
        let (settings, mut sum) = (self.args.strength.into(), Tally::default());
        let play = |solver: &mut Solver, game| Ok(play_one(solver, self.deals, &settings, game));
        self.crew.each(self.deals, self.games(), play, |game, tally| {
            sum = sum + tally;
            self.tell(GameLine::played(game, tally))
        })?;
        Ok(Report::new(self.deals, vec![self.args.strength.to_string()], self.games(), Score::Played(sum)))
    }

    fn play_efficiently(&self) -> anyhow::Result<Report> {
        let (strength, mut sum, mut whole) = (self.args.strength, Tally::default(), Efficiency::default());
        let play = |planner: &mut Option<Planner>, game| {
            Ok(play_efficiently(planner.get_or_insert_with(|| Planner::new(strength)), self.deals, game))
        };
        self.crew.each(self.deals, self.games(), play, |game, (tally, efficiency)| {
            (sum, whole) = (sum + tally, whole + efficiency);
            let Tally { wins, guesses, .. } = tally;
            self.tell(match efficiency.mean() {
                Some(efficiency) => GameLine::Efficient { game, won: wins > 0, guesses, efficiency },
                None => GameLine::played(game, tally),
            })
        })?;
        let mut report = Report::new(self.deals, vec![strength.to_string()], self.games(), Score::Played(sum));
        report.efficiency = Some(whole);
        Ok(report)
    }

    fn compare(&self, sides: [&(String, Settings); 2]) -> anyhow::Result<Report> {
        let (settings, mut sum) = (sides.map(|(_, settings)| settings), Comparison::default());
        let play = |solver: &mut Solver, game| Ok(compare_one(solver, self.deals, settings, game));
        self.crew.each(self.deals, self.games(), play, |game, comparison| {
            sum = sum + comparison;
            self.tell(GameLine::compared(game, comparison))
        })?;
        Ok(Report::new(self.deals, sides.map(|(name, _)| name.clone()).into(), self.games(), Score::Compared(sum)))
    }

    fn referee(&self, command: &str) -> anyhow::Result<Report> {
        let (settings, mut sum, mut paired) = (self.args.strength.into(), Tally::default(), Pairing::default());
        let play = |(solver, program): &mut (Solver, Option<Program>), game| {
            let program = match program {
                Some(program) => program,
                None => program.insert(Program::start(command, self.args.timeout)?),
            };
            let theirs = referee(self.deals, game, |position| program.ask(position, self.deals.rules));
            let theirs = theirs.map_err(|forfeit| words::forfeit(self.deals, game, *forfeit))?;
            Ok((theirs, play_one(solver, self.deals, &settings, game)))
        };
        let outcome = self.crew.each(self.deals, self.games(), play, |game, (theirs, ours): (Tally, Tally)| {
            (sum, paired) = (sum + theirs, paired + Pairing::of(theirs.wins > 0, ours.wins > 0));
            self.tell(GameLine::refereed(game, theirs, ours))
        });
        outcome.or_else(|error| if error.is::<Interrupted>() { Ok(()) } else { Err(error) })?;
        let names = vec![command.to_owned(), self.args.strength.to_string()];
        let mut report = Report::new(self.deals, names, self.games(), Score::Played(sum));
        report.paired = Some(paired);
        Ok(report)
    }

    fn games(&self) -> Range<u64> {
        self.args.first..self.args.first + self.args.games
    }

    fn tell(&self, line: GameLine) -> anyhow::Result<()> {
        if self.args.each {
            let text = if self.args.json { serde_json::to_string(&line)? } else { line.to_string() };
            writeln!(io::stdout(), "{text}")?;
        }
        Ok(())
    }
}
