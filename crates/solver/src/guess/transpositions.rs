//! The guesses already worked out for positions that come up again and again: openings, and small games.
//!
//! A guess depends only on the position and the settings, so this changes the time taken and never the move.

use std::collections::HashMap;

use minefinder_board::Rules;

use super::Guess;
use crate::field::{Field, State};
use crate::settings::Settings;

/// A position with more decided cells than this is unlikely to come again.
pub(super) const MOST_DECIDED: usize = 40;
/// A table that reaches this many positions, about 8 MB, starts afresh.
const MOST_POSITIONS: usize = 50_000;
/// A comparison asks with two settings in turn.
const MOST_TABLES: usize = 2;

type Table = HashMap<Box<[u32]>, Guess>;

#[derive(Debug, Default)]
pub(super) struct Transpositions {
    tables: Vec<(Settings, Table)>,
    /// The table and the key last looked up.
    table: usize,
    key: Vec<u32>,
}

impl Transpositions {
    /// The guess stored for a position with no unseen cell or, given the rules, the first click stored for its level.
    pub fn find(&mut self, field: &Field, first_click: Option<Rules>, settings: &Settings) -> Option<Guess> {
        self.table = self.tables.iter().position(|(other, _)| other.is_same_as(settings)).unwrap_or_else(|| {
            self.tables.truncate(MOST_TABLES - 1);
            self.tables.insert(0, (settings.clone(), HashMap::new()));
            0
        });
        let total = field.total.map_or(u32::MAX, |total| total as u32);
        let rules = first_click.map_or(u32::MAX, |rules| rules as u32);
        self.key.clear();
        self.key.extend([field.size.width() as u32, field.size.height() as u32, total, rules]);
        self.key.extend(field.decided().map(|spot| {
            let need = if field.state[spot] == State::Open { field.need[spot] as u32 } else { 0 };
            (spot as u32) << 8 | (field.state[spot] as u32) << 4 | need
        }));
        self.tables[self.table].1.get(self.key.as_slice()).copied()
    }

    /// Stores the answer to the last [`Self::find`].
    pub fn store(&mut self, guess: Guess) {
        let (_, guesses) = &mut self.tables[self.table];
        if guesses.len() == MOST_POSITIONS {
            guesses.clear();
        }
        guesses.insert(self.key.as_slice().into(), guess);
    }
}
