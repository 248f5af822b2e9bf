//! The statistics that players compare, as ms_toollib defines them.

use minefinder_board::Position;
use serde::Serialize;

use crate::terrain::Terrain;
use crate::zini::zini;
use crate::{Button, Click, Grade, Replay};

/// A game's statistics. A ratio to nothing is not finite, and is `null` in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The game's time.
    pub seconds: f64,
    /// The fewest clicks that clear the board without chords.
    #[serde(rename = "3bv")]
    pub three_bv: usize,
    /// The part of that which was cleared.
    #[serde(rename = "3bv_solved")]
    pub solved: usize,
    /// Solved 3BV a second.
    #[serde(rename = "3bv_per_second")]
    pub speed: f64,
    /// The connected groups of zeros.
    pub openings: usize,
    /// The connected groups of numbers that no opening uncovers.
    pub islands: usize,
    /// The clicks of a greedy player who knows the mines.
    pub zini: usize,
    /// Left clicks.
    pub left: usize,
    /// Right clicks.
    pub right: usize,
    /// Chords.
    pub chords: usize,
    /// The clicks that opened a cell, or first flagged a mine.
    pub effective: usize,
    /// Solved 3BV a click.
    pub ioe: f64,
    /// Solved 3BV an effective click.
    pub throughput: f64,
    /// The share of the clicks that were effective.
    pub correctness: f64,
    /// The time squared, over the solved 3BV.
    pub rqp: f64,
    /// A speed score that compares the ranked levels; 0 on any other.
    pub stnb: f64,
    /// How far the pointer went, at 16 pixels a cell.
    pub path: f64,
}

impl Figures {
    pub(crate) fn of(replay: &Replay, clicks: &[Click], end: &Position, path: f64) -> Self {
        let (layout, seconds) = (&replay.layout, f64::from(replay.millis) / 1000.0);
        let terrain = Terrain::of(layout);
        let (three_bv, solved) = (terrain.openings.len() + terrain.lone_cells().count(), terrain.solved(end));
        let count = |button| clicks.iter().filter(|click| click.button == button).count();
        let is_effective =
            |click: &&Click| !(matches!(click.grade, Grade::Wasted(_)) || click.fatal && click.button == Button::Left);
        let effective = clicks.iter().filter(is_effective).count();
        let scale = match (layout.size().width(), layout.size().height(), layout.level().mines()) {
            (8, 8, 10) => 36.0,
            (16, 16, 40) => 162.0,
            (30, 16, 99) => 435.0,
            _ => 0.0,
        };
        let done = solved as f64;
        Self {
            seconds,
            three_bv,
            solved,
            speed: done / seconds,
            openings: terrain.openings.len(),
            islands: terrain.islands.len(),
            zini: zini(layout, &terrain),
            left: count(Button::Left),
            right: count(Button::Right),
            chords: count(Button::Chord),
            effective,
            ioe: done / clicks.len() as f64,
            throughput: done / effective as f64,
            correctness: effective as f64 / clicks.len() as f64,
            rqp: seconds * seconds / done,
            stnb: scale * done / seconds.powf(1.7) * (done / three_bv as f64).sqrt(),
            path,
        }
    }
}
