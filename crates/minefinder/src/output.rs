//! Writes the files that the user asks for.

use std::path::Path;

use anyhow::Context;
pub use minefinder_files::is_same_file;

use crate::escape::file_name;

/// Writes `bytes` to `path`. If that fails, as on a full disk, an older file there is still whole.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    minefinder_files::write(path, bytes).with_context(|| format!("cannot write {}", file_name(path)))
}
