//! The cases' files, in a folder of their own.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use tempfile::TempDir;

use super::cases::{Case, Input, plain_map};

/// The folder is removed with this, unless it is kept.
pub struct Files(TempDir);

impl Files {
    pub fn new() -> io::Result<Files> {
        // The usual prefix has a dot, which would trip a program in every case instead of one.
        TempDir::with_prefix("so_long-test-").map(Files)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Lets the commands that repeat a failure work later.
    pub fn keep(self) {
        let _ = self.0.keep();
    }

    /// Makes what the case needs, and returns the program's arguments.
    pub fn arguments(&self, case: &Case) -> io::Result<Vec<OsString>> {
        let mut path = self.path(&format!("{}.ber", case.name));
        match &case.input {
            Input::Map(name, text) => {
                path = name.map_or(path, |name| self.path(name));
                fs::write(&path, text)?;
            }
            Input::Arguments(words) => {
                fs::write(&path, plain_map())?;
                return Ok(words
                    .iter()
                    .map(|&word| if word == "MAP" { (&path).into() } else { word.into() })
                    .collect());
            }
            Input::Missing => {}
            Input::Directory => fs::create_dir(&path)?,
            Input::Unreadable => {
                fs::write(&path, plain_map())?;
                fs::set_permissions(&path, Permissions::from_mode(0o000))?;
                // Permissions do not bind root, but nobody can open a link to itself.
                if File::open(&path).is_ok() {
                    fs::remove_file(&path)?;
                    symlink(&path, &path)?;
                }
            }
        }
        Ok(vec![path.into()])
    }
}
