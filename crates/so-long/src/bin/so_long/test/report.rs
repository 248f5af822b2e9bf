//! Each case's outcome, for a person or as JSON.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::cases::{Case, Expected, Script};
use super::finding::Verdict;
use super::trial::Outcome;
use crate::output::harmless;

const MOST_LINES: usize = 16;
const MOST_COLUMNS: usize = 100;

#[derive(serde::Serialize)]
struct Line<'a> {
    case: &'a str,
    passed: bool,
    why: String,
    verdict: Verdict,
    about: &'a str,
    expected: &'a str,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(serde::Serialize)]
struct Failure<'a> {
    map: Option<&'a str>,
    printed: String,
    valgrind: Option<String>,
    command: &'a str,
}

pub fn as_json(case: &Case, outcome: &Outcome) -> serde_json::Result<String> {
    let verdict = outcome.finding.verdict;
    let failure = (verdict == Verdict::Failed).then(|| Failure {
        map: case.map(),
        printed: excerpt(&outcome.printed).join("\n"),
        valgrind: outcome.memory.as_deref().map(|record| excerpt(record).join("\n")),
        command: &outcome.command,
    });
    let (why, expected) = (harmless(&outcome.finding.why), wanted(case.expected));
    let line = Line { case: case.name, passed: failure.is_none(), why, verdict, about: case.about, expected, failure };
    Ok(serde_json::to_string(&line)? + "\n")
}

pub fn as_text(case: &Case, outcome: &Outcome) -> String {
    let (word, colour) = match outcome.finding.verdict {
        Verdict::Passed => ("ok", AnsiColor::Green),
        Verdict::Remark => ("note", AnsiColor::Yellow),
        Verdict::Skipped => ("skip", AnsiColor::Yellow),
        Verdict::Failed => ("FAIL", AnsiColor::Red),
    };
    let style: Style = colour.on_default().bold();
    let (head, why) = (format!("{style}{word:4}{style:#}  {:21}", case.name), harmless(&outcome.finding.why));
    match outcome.finding.verdict {
        Verdict::Passed => return format!("{head}  {}\n", case.about),
        Verdict::Remark | Verdict::Skipped => return format!("{head}  {why}\n"),
        Verdict::Failed => {}
    }
    let mut text = format!("{head}  {}\n", case.about);
    let parts = [
        ("map", case.map().map_or_else(Vec::new, excerpt)),
        ("expected", vec![wanted(case.expected).into()]),
        ("happened", vec![why]),
        ("printed", excerpt(&outcome.printed)),
        ("valgrind", outcome.memory.as_deref().map_or_else(Vec::new, excerpt)),
        ("repeat", vec![outcome.command.clone()]),
    ];
    for (label, lines) in parts {
        for (index, line) in lines.iter().enumerate() {
            let _ = writeln!(text, "      {:8}  {line}", if index == 0 { label } else { "" });
        }
    }
    text
}

pub fn summary(verdicts: &[Verdict]) -> String {
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let (remarks, failed, skipped) = (count(Verdict::Remark), count(Verdict::Failed), count(Verdict::Skipped));
    format!(
        "\n{} passed ({remarks} with a note), {failed} failed, {skipped} skipped\n",
        count(Verdict::Passed) + remarks
    )
}

fn wanted(expected: Expected) -> &'static str {
    match expected {
        Expected::Refusal(_) => "it prints Error and ends",
        Expected::Game => "the game starts and stays up",
        Expected::Either(_) => "it prints Error and ends, or the game starts and stays up",
        Expected::Play(Script::Route) => "it prints the count after each move, and ends at the exit",
        Expected::Play(Script::Wall) => "a second step up neither moves nor counts, and the route still wins",
        Expected::Play(Script::ShutExit) => "the game goes on after Up and Right",
        Expected::Play(Script::Escape | Script::Close) => "the game ends without a crash",
    }
}

/// The start of a text, safe for a terminal.
fn excerpt(text: &str) -> Vec<String> {
    let cut = |line: &str| {
        let shown: String = line.chars().take(MOST_COLUMNS).collect();
        harmless(&shown) + if shown.len() < line.len() { "..." } else { "" }
    };
    let mut lines = text.split_terminator('\n');
    let mut shown: Vec<_> = lines.by_ref().take(MOST_LINES).map(cut).collect();
    shown.extend(Some(lines.count()).filter(|&more| more > 0).map(|more| format!("... and {more} more lines")));
    shown
}
