//! Writes results, and the files that the user asks for.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
pub use minefinder_files::is_same_file;

use crate::escape::file_name;

/// Writes `bytes` to `path`. If that fails, as on a full disk, an older file there is still whole.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    minefinder_files::write(path, bytes).with_context(|| format!("cannot write {}", file_name(path)))
}

/// Writes to standard output, with colours only if that shows them.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error.into()),
        written => written.context("cannot write the result"),
    }
}

/// Writes a line to standard error. If that is closed, the line goes untold and the command goes on.
pub fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Tells of something that does not stop the command, if there is any.
pub fn warn(warning: Option<String>) {
    warning.into_iter().for_each(|warning| tell(format_args!("minefinder: warning: {warning}")));
}

/// Whether the reader of the output has gone, as `head` does, which is no fault. The error must be bare: a broken pipe to
/// anything else is a failure, and comes with a context that says to what.
pub fn is_closed(error: &anyhow::Error) -> bool {
    let is_broken_pipe =
        error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe);
    is_broken_pipe && error.chain().count() == 1
}
