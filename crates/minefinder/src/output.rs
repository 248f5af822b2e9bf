//! Writes the files that the user asks for.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::escape::file_name;

/// Whether both name one file that exists, so that writing the second would destroy the first.
pub fn is_same_file(input: &Path, output: &Path) -> bool {
    input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
}

/// Writes `bytes` to `path`. If that fails, as on a full disk, an older file there is still whole.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = match path.symlink_metadata() {
        Ok(old) if old.is_file() && !old.permissions().readonly() => replace(path, bytes, old.permissions()),
        // A rename would take the place of a link, a pipe or a device.
        Ok(_) => fs::write(path, bytes),
        Err(_) => fs::write(path, bytes).inspect_err(|_| drop(fs::remove_file(path))),
    };
    written.with_context(|| format!("cannot write {}", file_name(path)))
}

fn replace(path: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<()> {
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    new.as_file_mut().write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    Ok(new.persist(path).map(drop)?)
}
