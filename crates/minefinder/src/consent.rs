//! Connects to the desktop, and keeps the tokens with which Wayland's portals remember the user's consent.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow, ensure};
use minefinder_board::printable;
use minefinder_desktop::{Access, Consent, Desktop};
use serde::{Deserialize, Serialize};

use crate::commands::bot::profiles::config_folder;
use crate::escape::file_name;
use crate::interrupt::Interrupted;
use crate::output::tell;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Tokens {
    version: u32,
    #[serde(default)]
    tokens: BTreeMap<String, String>,
}

struct User<'a> {
    stop: &'a AtomicBool,
    tell: &'a mut dyn FnMut(&str),
}

fn path() -> Option<PathBuf> {
    Some(config_folder()?.join("consent.json"))
}

fn key(access: Access) -> &'static str {
    if access == Access::View { "view" } else { "control" }
}

/// A file that is missing or damaged holds no token, and the desktop only asks again.
fn load() -> Tokens {
    let stored = path().and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok());
    stored.unwrap_or(Tokens { version: VERSION, tokens: BTreeMap::new() })
}

fn save(access: Access, token: &str) -> anyhow::Result<()> {
    let (path, mut stored) = (path().context("there is no folder for settings")?, load());
    ensure!(stored.version == VERSION, "{} is a later release's", file_name(&path));
    stored.tokens.insert(key(access).into(), token.into());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(minefinder_files::write(&path, &serde_json::to_vec(&stored)?)?)
}

impl Consent for User<'_> {
    fn explain(&mut self, sentence: &str) {
        (self.tell)(sentence);
    }

    fn is_cancelled(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn token(&mut self, access: Access) -> Option<String> {
        load().tokens.remove(key(access))
    }

    fn keep_token(&mut self, access: Access, token: &str) {
        if let Err(error) = save(access, token) {
            (self.tell)(&format!("The desktop will ask again next time, since its answer cannot be kept: {error}"));
        }
    }
}

/// Connects for `access`. If the desktop asks the user, `tell` gets the advice, and `stop` ends the wait.
pub fn connect(
    access: Access,
    stop: &AtomicBool,
    tell: &mut dyn FnMut(&str),
) -> anyhow::Result<Box<dyn Desktop + Send>> {
    minefinder_desktop::connect_for(access, &mut User { stop, tell }).map_err(|error| {
        let message = printable(&error.to_string());
        if stop.load(Ordering::Relaxed) { Interrupted(message).into() } else { anyhow!(message) }
    })
}

/// As [`connect`], for a command that has standard error to itself and lets Ctrl-C end it.
pub fn connect_plainly(access: Access) -> anyhow::Result<Box<dyn Desktop + Send>> {
    connect(access, &AtomicBool::new(false), &mut |sentence| tell(sentence))
}
