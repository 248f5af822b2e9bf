//! What a run shows, in words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Signal;

use super::process::MOST_OUTPUT;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    /// Passed, with something that the student should know.
    Remark,
    /// Could not be judged here, which fails nobody.
    Skipped,
    Failed,
}

pub struct Finding {
    pub verdict: Verdict,
    /// What happened, starting in a small letter.
    pub why: String,
}

impl Verdict {
    pub fn because(self, why: impl Into<String>) -> Finding {
        Finding { verdict: self, why: why.into() }
    }
}

pub fn flooded() -> Finding {
    Verdict::Failed.because(format!("it printed more than {} MB, and was stopped", MOST_OUTPUT / 1_000_000))
}

/// How the program crashed, if it did.
pub fn crash(status: ExitStatus, printed: &str) -> Option<String> {
    let names = [
        (Signal::SEGV, "a segmentation fault"),
        (Signal::ABORT, "an abort, as after a double free"),
        (Signal::BUS, "a bus error"),
        (Signal::FPE, "an arithmetic error, such as a division by zero"),
        (Signal::ILL, "an illegal instruction"),
    ];
    // A script that starts the program adds 128 to the signal, and these two libraries exit in the program's place.
    let signal = status.signal().or(status.code().filter(|&code| code > 128).map(|code| code - 128));
    let signs = [("ERROR: AddressSanitizer", "a memory error"), ("X Error of failed request", "an X error")];
    let named = names.iter().find(|(known, _)| Some(known.as_raw()) == signal).map(|&(_, name)| name);
    let named = named.or_else(|| signs.iter().find(|(sign, _)| printed.contains(sign)).map(|&(_, name)| name));
    let other = || status.signal().map(|signal| format!("it was killed by signal {signal}"));
    named.map(|name| format!("it crashed with {name}")).or_else(other)
}

pub fn says_error(printed: &str) -> bool {
    printed.split(|c: char| !c.is_alphanumeric()).any(|word| word == "Error")
}
