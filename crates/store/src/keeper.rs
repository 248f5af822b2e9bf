//! Keeps the running game's save up to date, and its records and settings.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use minefinder_board::printable;
use minefinder_play::{Format, Records, Round, Saved, Settings};

use crate::folder::{self, Store, StoreError};
use crate::saves::Slot;

/// How long a move may stay unsaved: what is lost if the process is killed outright.
const AUTOSAVE: Duration = Duration::from_secs(1);

/// One running game's use of the [`Store`]. Trouble with the files becomes warnings, and never stops the game.
pub struct Keeper {
    store: Store,
    slot: Option<Slot>,
    writing: Option<JoinHandle<Result<(), StoreError>>>,
    save_due: Option<Instant>,
    warnings: Warnings,
}

/// Trouble with the files, each told once.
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
    /// It touches no file yet.
    pub fn new(store: Store) -> Self {
        Self { store, slot: None, writing: None, save_due: None, warnings: Warnings::default() }
    }

    /// Takes the latest save that is `wanted` and that no running game holds.
    pub fn resume(&mut self, wanted: impl Fn(&Saved) -> bool) -> Option<Saved> {
        let (slot, saved) = self.store.claim_save(&mut |error| self.warnings.add(error), wanted)?;
        self.slot = Some(slot);
        Some(saved)
    }

    /// Makes a save due soon.
    pub fn game_changed(&mut self, now: Instant) {
        self.save_due.get_or_insert(now + AUTOSAVE);
    }

    /// When the game should next be saved.
    pub fn save_due(&self) -> Option<Instant> {
        self.save_due
    }

    /// Starts writing the game, on another thread because a disk may take longer than a frame.
    pub fn save(&mut self, saved: Saved) {
        self.finish_writing();
        self.save_due = None;
        self.slot = self.slot.take().or_else(|| self.warnings.check(self.store.new_slot()));
        if let Some(path) = self.slot.as_ref().map(|slot| slot.path().to_owned()) {
            self.writing = Some(thread::spawn(move || folder::write(&path, &saved)));
        }
    }

    /// Waits for the last save, and says whether it was written.
    pub fn finish_writing(&mut self) -> bool {
        let written = self.writing.take().map(|writing| writing.join().expect("writing does not panic"));
        written.and_then(|written| self.warnings.check(written)).is_some()
    }

    /// Deletes the save of a game that has ended.
    pub fn discard_save(&mut self) {
        self.finish_writing();
        self.save_due = None;
        if let Some(slot) = self.slot.take() {
            self.warnings.check(slot.discard());
        }
    }

    /// Counts a game that is over or given up, if it is a fair one, and returns its place among the best times.
    pub fn record(&mut self, round: &Round) -> Option<usize> {
        if !round.counts() {
            return None;
        }
        let score = round.score(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs());
        self.update(Records::FILE, |records: &mut Records| records.add(round.deal.category(), score)).flatten()
    }

    /// As [`Store::export`].
    pub fn export(&self, round: &Round) -> String {
        self.store.export(round)
    }

    /// The records as they now are on disk.
    pub fn records(&mut self) -> Records {
        self.store.load(Records::FILE, &mut |error| self.warnings.add(error))
    }

    /// The settings as they now are on disk.
    pub fn settings(&mut self) -> Settings {
        self.store.load(Settings::FILE, &mut |error| self.warnings.add(error))
    }

    /// Changes some settings, and keeps what another game has made of the others.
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

    /// Every warning so far.
    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.all
    }
}
