//! Lines for the terminal.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

/// Writes to standard output, without its colours unless that is a terminal.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Writes a line to standard error, where a failure has nowhere to be told.
pub fn tell(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A file's name as text that cannot steer a terminal.
pub fn file_name(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

/// Escapes whatever has no look of its own: control characters, and marks that reorder or hide text.
pub fn harmless(text: &str) -> String {
    let mut escaped = String::new();
    for piece in text.split_inclusive(['\\', '\'', '"']) {
        let plain = piece.trim_end_matches(['\\', '\'', '"']);
        escaped.extend(plain.escape_debug().chain(piece[plain.len()..].chars()));
    }
    escaped
}
