//! What leaves the program: lines for the terminal, and files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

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

/// Whether both name one file that exists, so that writing the second would destroy the first.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
}

/// Writes `bytes` to `path`. If that fails, as on a full disk, an older file there is still whole.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(old) if old.is_file() && !old.permissions().readonly() => {
            let mut new = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
            new.as_file_mut().write_all(bytes)?;
            new.as_file().set_permissions(old.permissions())?;
            Ok(new.persist(path).map(drop)?)
        }
        // A rename would take the place of a link, a pipe, a device or a read-only file.
        Ok(_) => fs::write(path, bytes),
        Err(_) => fs::write(path, bytes).inspect_err(|_| drop(fs::remove_file(path))),
    }
}
