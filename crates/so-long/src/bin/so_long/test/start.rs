//! Judges whether the program refuses its input or starts the game.

use std::time::Duration;

use super::cases::Expected;
use super::finding::Verdict::{Failed, Passed, Remark, Skipped};
use super::finding::{Finding, crash, flooded, says_error};
use super::process::Event;
use super::trial::Trial;

/// How long a game must last to count as staying up.
const STAY: Duration = Duration::from_secs(2);

pub fn judge(expected: Expected, trial: &mut Trial) -> anyhow::Result<Finding> {
    let is_bad = matches!(expected, Expected::Refusal(_));
    let mut event = match trial.setup.sees_windows {
        true => trial.wait_for_window()?,
        false => trial.process.wait(if is_bad { trial.time_limit } else { STAY })?,
    };
    let had_window = event == Event::Awaited;
    if had_window {
        event = trial.process.wait(STAY)?;
    }
    if event == Event::TimeUp && (had_window || !is_bad) && says_error(&trial.process.printed()) {
        // It may be on its way out.
        event = trial.process.wait(trial.time_limit)?;
    }

    let printed = trial.process.printed();
    let limit = trial.time_limit.as_secs_f64();
    let mut finding = match event {
        Event::Flooded => flooded(),
        Event::Ended(status) => match crash(status, &printed) {
            Some(crash) => Failed.because(crash),
            None if says_error(&printed) => refused(expected, &printed),
            None => {
                let wrong = if is_bad { "without printing Error" } else { "by itself" };
                Failed.because(format!("it ended {wrong}, with status {}", status.code().unwrap_or_default()))
            }
        },
        _ if says_error(&printed) && (is_bad || !had_window) => Failed.because("it printed Error, but did not end"),
        _ if had_window && trial.window().is_none() => Failed.because("it closed its window, but did not end"),
        _ if had_window => started(expected, "it started the game"),
        _ if trial.setup.sees_windows => {
            Failed.because(format!("it hung: after {limit} s it had neither ended nor opened a window"))
        }
        _ if is_bad => Failed.because(format!("it was still running after {limit} s: it took the map, or hung")),
        _ => started(expected, "it stayed up"),
    };
    if trial.setup.display.is_none() && trial.process.has_ended && !is_bad && finding.verdict == Failed {
        let blames_display = ["display", "window", "mlx"].iter().any(|word| printed.to_lowercase().contains(word));
        match blames_display {
            true => finding = Skipped.because("it needs a display"),
            false => finding.why += "; there is no display, which may be why",
        }
    }
    Ok(finding)
}

fn refused(expected: Expected, printed: &str) -> Finding {
    let mut from_error = printed.lines().map(str::trim).skip_while(|&line| line != "Error");
    match expected {
        Expected::Either(reason) => Remark.because(format!("it refused the map, and either is right: {reason}")),
        Expected::Game | Expected::Play(_) => Failed.because("it printed Error for a valid map"),
        _ if from_error.next().is_some() && from_error.any(|line| !line.is_empty()) => {
            Passed.because("it printed Error and ended")
        }
        _ => Remark.because("it printed Error and ended; the subject wants Error on a line of its own, then a message"),
    }
}

fn started(expected: Expected, how: &str) -> Finding {
    match expected {
        Expected::Refusal(_) => Failed.because(how),
        Expected::Either(reason) => Remark.because(format!("{how}, and either is right: {reason}")),
        Expected::Game | Expected::Play(_) => Passed.because(how),
    }
}
