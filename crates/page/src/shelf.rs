//! The browser's storage. It holds the same texts as the terminal game's files, and treats a bad one the same way.

use std::collections::BTreeMap;

use minefinder_play::{Format, Unreadable, decode, encode};
use serde::Serialize;

/// What was stored when a request was made, and what the page is to change there.
#[derive(Serialize)]
pub struct Shelf {
    #[serde(skip)]
    stored: BTreeMap<String, String>,
    #[serde(skip)]
    date: u64,
    /// With no text, the name is to be removed.
    writes: Vec<(String, Option<String>)>,
    warnings: Vec<String>,
}

impl Shelf {
    pub fn new(stored: BTreeMap<String, String>, date: u64) -> Self {
        Self { stored, date, writes: Vec::new(), warnings: Vec::new() }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.stored.get(name).cloned()
    }

    /// A damaged text is set aside. One of a later version gives that version, and must not be written over.
    pub fn read<T: Format>(&mut self, name: &str) -> Result<Option<T>, u32> {
        let Some(text) = self.stored.get(name) else { return Ok(None) };
        match decode(text.as_bytes()) {
            Ok(contents) => Ok(Some(contents)),
            Err(Unreadable::Newer(version)) => {
                self.warnings.push(format!("The stored {name} is from a newer MineFinder, and is left as it is."));
                Err(version)
            }
            Err(Unreadable::Damaged(_)) => {
                self.warnings.push(format!("The stored {name} was damaged, and has been set aside."));
                self.writes.push((format!("{name}.damaged-{}", self.date), self.stored.remove(name)));
                self.remove(name);
                Ok(None)
            }
        }
    }

    pub fn load<T: Format + Default>(&mut self, name: &str) -> T {
        self.read(name).ok().flatten().unwrap_or_default()
    }

    pub fn update<T: Format + Default, R>(&mut self, name: &str, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut contents = self.read(name).ok()?.unwrap_or_default();
        let outcome = change(&mut contents);
        self.write(name, &contents);
        Some(outcome)
    }

    pub fn write<T: Format>(&mut self, name: &str, contents: &T) {
        let text = encode(contents);
        self.stored.insert(name.to_owned(), text.clone());
        self.writes.push((name.to_owned(), Some(text)));
    }

    pub fn remove(&mut self, name: &str) {
        self.writes.push((name.to_owned(), None));
    }
}
