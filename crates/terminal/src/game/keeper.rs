//! Keeps the running game's save up to date, and its records and settings.

use std::time::{Duration, Instant};

use minefinder_board::printable;

use super::saved::{Saved, Settings};
use crate::store::{self, Category, Format, Records, Score, Slot, Store, StoreError};
use crate::task::Task;

/// How long a move may stay unsaved: what is lost if the process is killed outright.
const AUTOSAVE: Duration = Duration::from_secs(1);

pub(super) struct Keeper {
    store: Store,
    slot: Option<Slot>,
    writing: Task<Result<(), StoreError>>,
    save_due: Option<Instant>,
    warnings: Warnings,
}

/// Trouble with the files, each told once. None of it stops the game.
#[derive(Default)]
struct Warnings {
    all: Vec<String>,
    shown: usize,
}

impl Warnings {
    fn add(&mut self, error: StoreError) {
        let warning = printable(&error.to_string());
        if !self.all.contains(&warning) {
            self.all.push(warning);
        }
    }

    fn check<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }
}

impl Keeper {
    pub fn new(store: Store) -> Self {
        Self { store, slot: None, writing: Task::default(), save_due: None, warnings: Warnings::default() }
    }

    pub fn resume(&mut self, wanted: impl Fn(&Saved) -> bool) -> Option<Saved> {
        let (slot, saved) = self.store.claim_save(&mut |error| self.warnings.add(error), wanted)?;
        self.slot = Some(slot);
        Some(saved)
    }

    pub fn game_changed(&mut self, now: Instant) {
        self.save_due.get_or_insert(now + AUTOSAVE);
    }

    pub fn save_due(&self) -> Option<Instant> {
        self.save_due
    }

    /// Starts writing the game, on another thread because a disk may take longer than a frame.
    pub fn save(&mut self, saved: Saved) {
        self.finish_writing();
        self.save_due = None;
        self.slot = self.slot.take().or_else(|| self.warnings.check(self.store.new_slot()));
        if let Some(path) = self.slot.as_ref().map(|slot| slot.path().to_owned()) {
            self.writing = Task::start(move || store::write(&path, &saved));
        }
    }

    /// Waits for the last save, and says whether it was written.
    pub fn finish_writing(&mut self) -> bool {
        self.writing.wait().and_then(|written| self.warnings.check(written)).is_some()
    }

    pub fn discard_save(&mut self) {
        self.finish_writing();
        self.save_due = None;
        if let Some(slot) = self.slot.take() {
            self.warnings.check(slot.discard());
        }
    }

    /// Counts a game, and returns its place among the best times.
    pub fn record(&mut self, category: Category, score: Option<Score>) -> Option<usize> {
        self.update(Records::FILE, |records: &mut Records| records.add(category, score)).flatten()
    }

    pub fn records(&mut self) -> Records {
        self.store.load(Records::FILE, &mut |error| self.warnings.add(error))
    }

    pub fn settings(&mut self) -> Settings {
        self.store.load(Settings::FILE, &mut |error| self.warnings.add(error))
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.update(Settings::FILE, change);
    }

    fn update<T: Format + Default, R>(&mut self, name: &str, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        let outcome = self.store.update(name, &mut |error| self.warnings.add(error), change);
        self.warnings.check(outcome)
    }

    /// The warnings since the last call.
    pub fn new_warnings(&mut self) -> &[String] {
        let Warnings { all, shown } = &mut self.warnings;
        &all[std::mem::replace(shown, all.len())..]
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.all
    }
}
