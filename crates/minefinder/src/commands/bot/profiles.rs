//! The user's own profiles.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use minefinder_bot::Profile;

use crate::escape::file_name;

const MOST_BYTES: u64 = 64 * 1024;

/// `MINEFINDER_CONFIG_DIR`, or else `minefinder` in the platform's configuration folder.
pub fn config_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("MINEFINDER_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::config_dir()?.join("minefinder")))
}

fn folder() -> Option<PathBuf> {
    Some(config_folder()?.join("profiles"))
}

/// Every `.toml` file in the folder, in the order of their names.
pub fn load() -> anyhow::Result<Vec<Profile>> {
    let Some(folder) = folder() else { return Ok(Vec::new()) };
    let entries = match fs::read_dir(&folder) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", file_name(&folder)))?,
    };
    let mut paths: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<_>>()?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_toml = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    paths.retain(|path| is_toml(path) && !is_hidden(path) && path.is_file());
    paths.sort();
    paths.iter().map(|path| read(path).with_context(|| format!("profile {}", file_name(path)))).collect()
}

/// Stores a profile that the bot has learnt, under a name of its own, so that it replaces none of the user's.
pub fn save(text: &str) -> anyhow::Result<PathBuf> {
    let folder = folder().context("there is no folder for profiles; set MINEFINDER_CONFIG_DIR")?;
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let path = folder.join(format!("learnt-{:016x}.toml", hasher.finish()));
    let written = fs::create_dir_all(&folder).and_then(|()| minefinder_files::write(&path, text.as_bytes()));
    written.with_context(|| format!("cannot write {}", file_name(&path)))?;
    Ok(path)
}

fn read(path: &Path) -> anyhow::Result<Profile> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over the limit of {} KiB", MOST_BYTES / 1024);
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "it is not saved as UTF-8");
    Ok(text.parse()?)
}
