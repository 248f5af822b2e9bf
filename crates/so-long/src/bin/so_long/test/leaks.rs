//! Runs under valgrind, and what its log says.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Context;

use super::finding::{Finding, Verdict};

/// How many times longer a run under valgrind is given.
pub const SLOWDOWN: u32 = 6;

pub fn require_valgrind() -> anyhow::Result<()> {
    Command::new("valgrind").arg("--version").output().map(drop).context("--leaks needs valgrind, which cannot be run")
}

/// The words that go before the program's name.
pub fn valgrind(log: Option<&Path>) -> Vec<OsString> {
    // MiniLibX itself sends the X server bytes that it never set.
    let words = ["valgrind", "-q", "--leak-check=full", "--show-leak-kinds=all", "--undef-value-errors=no"];
    let log = log.map(|log| [OsString::from("--log-file="), log.into()].into_iter().collect());
    words.map(OsString::from).into_iter().chain(log).collect()
}

/// Adds what the log of a finished run shows to `finding`, and returns the record that shows it.
pub fn weigh(log: &str, finding: &mut Finding) -> Option<String> {
    let lines: Vec<&str> = log.lines().map(|line| line.split_once("== ").map_or("", |(_, text)| text)).collect();
    let record = |sign: &str| {
        let record =
            lines.split(|line| line.is_empty()).rfind(|record| record.first().is_some_and(|line| line.contains(sign)));
        record.map(|record| record.join("\n"))
    };
    let faults = [("Invalid ", "it used memory that was not its own"), ("definitely lost", "it leaked memory")];
    if let Some((record, fault)) = faults.iter().find_map(|&(sign, fault)| Some((record(sign)?, fault))) {
        finding.verdict = Verdict::Failed;
        finding.why += &format!(", and valgrind found that {fault}");
        return Some(record);
    }
    if finding.verdict != Verdict::Failed && record("still reachable").is_some() {
        finding.verdict = Verdict::Remark;
        finding.why += "; it left memory allocated but still reachable, which some evaluators count as a leak";
    }
    None
}
