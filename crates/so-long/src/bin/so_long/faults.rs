//! Loads maps, and shows their faults as a compiler would.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use so_long::{Fault, Map, Place, Report, Rules};

use crate::output::{file_name, tell};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// The error of a command that has already said what is wrong.
#[derive(Debug, thiserror::Error)]
#[error("already reported")]
pub struct Reported;

pub fn examine(path: &Path, rules: Rules) -> Report {
    if path == Path::new("-") {
        so_long::check_reader(std::io::stdin().lock(), rules)
    } else {
        so_long::check_file(path, rules)
    }
}

/// The map, after showing any warnings; or its faults.
pub fn load(path: &Path, rules: Rules) -> Result<Map, Reported> {
    let report = examine(path, rules);
    show(&[(path, &report)]);
    report.map.ok_or(Reported)
}

/// Writes all faults to standard error, under a first line `Error` if any map is invalid.
pub fn show(reports: &[(&Path, &Report)]) {
    if reports.iter().any(|(_, report)| !report.errors.is_empty()) {
        tell("Error");
    }
    for (path, report) in reports {
        let name = file_name(path);
        let errors = report.errors.iter().map(|fault| describe(&name, fault, "error", ERROR));
        let warnings = report.warnings.iter().map(|fault| describe(&name, fault, "warning", WARNING));
        errors.chain(warnings).for_each(|text| tell(&text));
        if report.unlisted > 0 {
            tell(&format!("{name}: note: {} more faults are not listed", report.unlisted));
        }
        if report.valid_if_exit_passable {
            tell(&format!("{name}: note: the map is valid with --exit-passable, which lets paths cross the exit"));
        }
    }
}

fn describe(name: &str, fault: &Fault, level: &str, style: Style) -> String {
    let message = format!("{style}{level}{style:#}: {}", fault.message);
    let Some(Place { line, column, length, excerpt, excerpt_column, .. }) = &fault.place else {
        return format!("{name}: {message}");
    };
    // One column for each character keeps the caret under the right one; the message names the real character.
    let visible = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
    let cut = if *excerpt_column > 1 { "..." } else { "" };
    let row: String = cut.chars().chain(excerpt.chars().map(visible)).collect();
    let indent = cut.len() + column - excerpt_column;
    let carets = "^".repeat((*length).min(row.len().saturating_sub(indent).max(20)));
    let mut text = format!("{name}:{line}:{column}: {message}\n{line:>5} | {row}\n");
    let _ =
        write!(text, "{:gutter$} | {:indent$}{style}{carets}{style:#}", "", "", gutter = line.to_string().len().max(5));
    text
}
