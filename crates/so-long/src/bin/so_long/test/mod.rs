//! `so_long test`: tries a student's program on the [`cases`].
//!
//! A [`trial`] runs it as a [`process`], on a [`display`] if there is one. [`start`] judges whether it refuses its
//! input or starts the game, [`play`] how it answers keys, and [`leaks`] its memory.

mod cases;
mod display;
mod family;
mod files;
mod finding;
mod leaks;
mod play;
mod process;
mod program;
mod report;
mod start;
mod trial;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::{Context, ensure};
use so_long::Rules;

use self::cases::{Case, Expected};
use self::display::Display;
use self::family::Guardian;
use self::files::Files;
use self::finding::Verdict;
use self::process::Event;
use self::program::Program;
use self::trial::{Outcome, Setup};
use crate::output::{harmless, print, tell};
use crate::test_args::Args;
use crate::{faults, interrupt};

const USUAL_SCREEN: (usize, usize) = (1920, 1080);

pub fn run(args: &Args, rules: Rules) -> anyhow::Result<()> {
    let program = Program::find(&args.program, args.dir.as_deref())?;
    if args.leaks {
        leaks::require_valgrind()?;
    }
    interrupt::defer_all();
    let _guardian = Guardian::new();
    // The MiniLibX of macOS does not use X.
    let display = (!cfg!(target_os = "macos") && !args.no_window).then(|| Display::of_user().or_else(Display::private));
    let display = display.flatten();
    let cases = chosen(cases::all(rules, display.as_ref().map_or(USUAL_SCREEN, Display::size)), &args.cases)?;
    let mut setup = Setup {
        program,
        files: Files::new().context("cannot make a folder for the maps")?,
        sees_windows: display.is_some(),
        display,
        time_limit: args.time_limit,
        leaks: args.leaks,
        bonus: rules.bonus,
    };
    if !args.no_window && cases.iter().any(|case| !matches!(case.expected, Expected::Refusal(_))) {
        settle_windows(&mut setup)?;
    }

    let mut verdicts = Vec::new();
    let mut show = |case: &Case, outcome: Outcome| {
        verdicts.push(outcome.finding.verdict);
        print(&if args.json { report::as_json(case, &outcome)? } else { report::as_text(case, &outcome) })
    };
    let (started, played) = cases.split_at(cases.partition_point(|case| !matches!(case.expected, Expected::Play(_))));
    let tells_windows_apart = setup.display.as_ref().is_none_or(|display| display.knows_processes);
    run_in_order(&setup, started, if tells_windows_apart { args.jobs.get() } else { 1 }, &mut show)?;
    // One at a time, since each takes the keyboard's focus.
    for case in played {
        let skipped = || Verdict::Skipped.because("there is no window to play in").into();
        show(case, if setup.sees_windows { setup.run(case)? } else { skipped() })?;
    }
    if !args.json {
        print(&report::summary(&verdicts))?;
    }
    if verdicts.contains(&Verdict::Failed) {
        setup.files.keep();
        return Err(faults::Reported.into());
    }
    Ok(())
}

fn chosen(mut cases: Vec<Case>, names: &[String]) -> anyhow::Result<Vec<Case>> {
    let known: Vec<_> = cases.iter().map(|case| case.name).collect();
    let selects = |name: &str, case: &str| if known.contains(&name) { case == name } else { case.starts_with(name) };
    for name in names {
        let exists = known.iter().any(|case| selects(name, case));
        ensure!(exists, "no case is named {}; there are {}", harmless(name), known.join(", "));
    }
    cases.retain(|case| names.is_empty() || names.iter().any(|name| selects(name, case.name)));
    Ok(cases)
}

/// On a display that we made ourselves, a window is demanded only of a program that shows it can open one there.
fn settle_windows(setup: &mut Setup) -> anyhow::Result<()> {
    match &setup.display {
        None => {
            tell("note: no X display answers and Xvfb is not installed, so windows are not seen and nothing is played")
        }
        Some(display) if display.is_private() => {
            let map = setup.files.path("first.ber");
            std::fs::write(&map, cases::plain_map()).context("cannot write a map")?;
            let event = setup.launch(&[], &[map.into()])?.wait_for_window()?;
            if event == Event::TimeUp {
                tell(
                    "note: it opened no window on a valid map, so a game that hangs cannot be told from one that runs",
                );
                setup.sees_windows = false;
            }
        }
        Some(_) => {}
    }
    Ok(())
}

/// Runs `jobs` cases at a time, and shows each as soon as those before it are done.
fn run_in_order(
    setup: &Setup,
    cases: &[Case],
    jobs: usize,
    mut show: impl FnMut(&Case, Outcome) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let next = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs.min(cases.len())) {
            scope.spawn(move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                indexes
                    .take_while(|&index| index < cases.len())
                    .try_for_each(|index| sender.send((index, setup.run(&cases[index]))).ok())
            });
        }
        let (mut waiting, mut shown) = (BTreeMap::new(), 0);
        for (index, outcome) in outcomes {
            waiting.insert(index, outcome?);
            while let Some(outcome) = waiting.remove(&shown) {
                show(&cases[shown], outcome)?;
                shown += 1;
            }
        }
        Ok(())
    })
}
