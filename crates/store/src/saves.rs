//! Unfinished games, a file each. A running game holds its file's lock, so no other resumes or overwrites it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use minefinder_play::Format;

use crate::folder::{Store, StoreError, failed_on, read, try_lock};

const FOLDER: &str = "unfinished";

/// The right to one save file.
#[derive(Debug)]
pub(crate) struct Slot {
    path: PathBuf,
    lock: File,
}

impl Slot {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Deletes the save, once its game is over.
    pub fn discard(self) -> Result<(), StoreError> {
        if self.path.exists() {
            fs::remove_file(&self.path).map_err(failed_on(&self.path))?;
        }
        drop(self.lock);
        // A lock file left behind is empty and harmless.
        let _ = fs::remove_file(self.path.with_extension("lock"));
        Ok(())
    }
}

impl Store {
    /// A place for a new save.
    pub(crate) fn new_slot(&self) -> Result<Slot, StoreError> {
        let folder = self.path(FOLDER)?;
        let mut number = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        loop {
            let path = folder.join(format!("{number}.json"));
            if let Some(lock) = try_lock(&path)?.filter(|_| !path.exists()) {
                return Ok(Slot { path, lock });
            }
            number += 1;
        }
    }

    /// The files of the unfinished games, the latest first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let entries = self.path(FOLDER).ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let mut saves: Vec<_> = entries
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"))
            .map(|entry| (entry.metadata().and_then(|metadata| metadata.modified()).ok(), entry.path()))
            .collect();
        saves.sort();
        saves.into_iter().rev().map(|(_, path)| path).collect()
    }

    /// Takes the latest save that is `wanted` and that no running game holds.
    pub(crate) fn claim_save<T: Format>(
        &self,
        warn: &mut impl FnMut(StoreError),
        wanted: impl Fn(&T) -> bool,
    ) -> Option<(Slot, T)> {
        let claim = |path: PathBuf| {
            let Some(lock) = try_lock(&path)? else { return Ok(None) };
            Ok(read(&path)?.filter(&wanted).map(|save| (Slot { path, lock }, save)))
        };
        self.saves().into_iter().find_map(|path| claim(path).map_err(&mut *warn).ok().flatten())
    }
}
