//! What the value network is told of the position after each number that a probed cell might show.
//!
//! It depends on that position alone, and not on the way there, so that where two lines of play meet they agree.

mod access;
mod cell;

use self::access::Lakes;
use super::value::ValueNet;
use crate::count::Count;
use crate::field::{Field, Spot, State};
use crate::guess::features::{SURE, flag};
use crate::guess::lanes::{LANES, Lanes};
use crate::guess::probe::Probe;

/// The number of features of a frontier cell.
pub const FRONTIER_FEATURES: usize = 28;
/// The number of features of the whole board.
pub const BOARD_FEATURES: usize = 16;

/// The feature that says whether a cell's number is known beforehand.
const DEAD: usize = 10;
/// Where the features of each later pass start.
const RELATIONS: usize = 20;
const ISOLATION: usize = 24;

/// Cells of one class have the same odds. After these come the interior and then each group, with one class away from
/// the probed cell and one beside it.
const OPEN: u8 = 0;
const SAFE: u8 = 1;
const BLOCKED: u8 = 2;
const INTERIOR: u8 = 4;
pub(super) const MOST_GROUPS: usize = 120;

/// The odds of one class after each number.
#[derive(Clone, Copy, Debug, Default)]
struct Odds {
    /// 1 where it may or may not be a mine, and 1 where it is safe but still closed.
    uncertain: Lanes,
    safe: Lanes,
    /// Its risk where it is uncertain; elsewhere 0 in the first, and 1 in the second.
    risk: Lanes,
    risk_or_one: Lanes,
    /// The chance that it never shows a number.
    blind: Lanes,
}

impl Odds {
    #[inline(always)]
    fn of(blind: Lanes) -> Self {
        let safe = blind.under(SURE);
        let uncertain = blind.under(1.0 - SURE) - safe;
        let risk = blind * uncertain;
        Self { uncertain, safe, risk, risk_or_one: risk + (Lanes::ONE - uncertain), blind }
    }
}

/// A frontier cell.
#[derive(Clone, Debug)]
struct FrontierCell {
    spot: Spot,
    /// 0 where it has no bearing, 1 where it is uncertain, and 2 where it is safe and may tell something.
    kind: [u8; LANES],
    features: [Lanes; FRONTIER_FEATURES],
    /// What its neighbours are told: its uncertain neighbours, the chance that it and they are all safe, and for each
    /// straight step the chance that the three cells behind it are blind.
    neighbours: Lanes,
    opening: Lanes,
    backs: [Lanes; 4],
}

#[derive(Debug, Default)]
pub(crate) struct Portrait {
    classes: Vec<u8>,
    odds: Vec<Odds>,
    /// Each frontier cell's index in `cells`; stale elsewhere.
    indices: Vec<u16>,
    cells: Vec<FrontierCell>,
    /// For each cell, the chance of the best safe path to it from the interior.
    access: Vec<Lanes>,
    /// The same for a path that goes on through it.
    through: Vec<Lanes>,
    lakes: Lakes,
    /// For each part: the best access to an uncertain cell, and how many of those it has.
    parts: Vec<[Lanes; 2]>,
    board: [Lanes; BOARD_FEATURES],
    /// The safe cells whose numbers would tell something.
    pub telling: Lanes,
}

/// The portrait of the position after one number.
#[derive(Clone, Debug)]
pub struct Likeness {
    /// Each cell's kind, as an index into [`ValueNet::cells`], and its features.
    pub cells: Vec<(usize, [f32; FRONTIER_FEATURES])>,
    /// The board's features.
    pub board: [f32; BOARD_FEATURES],
}

impl Portrait {
    /// Describes the outcomes of the last probe.
    #[inline(always)]
    pub fn take(&mut self, field: &Field, count: &Count, probe: &Probe) {
        self.classify(field, count, probe);
        self.cells.clear();
        let newly_touched = field.undecided_around(probe.spot).filter(|&spot| field.clues[spot] == 0);
        let frontier = count.groups.iter().flat_map(|group| group.cells(field)).chain(newly_touched);
        for spot in frontier.chain(field.pending.iter().copied()).filter(|&spot| spot != probe.spot) {
            self.indices[spot] = self.cells.len() as u16;
            let cell = self.look_at(field, count, probe, spot);
            self.cells.push(cell);
        }
        for index in 0..self.cells.len() {
            let relations = self.relate(field, &self.cells[index]);
            self.cells[index].features[RELATIONS..ISOLATION].copy_from_slice(&relations);
        }
        self.trace_access(field);
        self.weigh_isolation(field, count, probe);
        self.survey_board(field, count, probe);
    }

    /// The chance of winning after the number of one lane.
    #[inline(always)]
    pub fn value(&self, net: &ValueNet, lane: usize) -> f32 {
        let mut joined = ValueNet::start(self.board.map(|feature| feature.0[lane]));
        for cell in &self.cells {
            if let Some(kind) = usize::from(cell.kind[lane]).checked_sub(1) {
                let units = net.cells[kind].apply(
                    #[inline(always)]
                    |feature| cell.features[feature].0[lane],
                );
                ValueNet::pool(&mut joined, kind, &units);
            }
        }
        let wide = net.join.apply(|input| joined[input]);
        net.chance(&net.last.apply(|unit| wide[unit]))
    }

    pub fn likeness(&self, lane: usize) -> Likeness {
        let cell = |cell: &FrontierCell| {
            Some((usize::from(cell.kind[lane]).checked_sub(1)?, cell.features.map(|feature| feature.0[lane])))
        };
        Likeness { cells: self.cells.iter().filter_map(cell).collect(), board: self.board.map(|it| it.0[lane]) }
    }

    #[inline(always)]
    fn classify(&mut self, field: &Field, count: &Count, probe: &Probe) {
        self.indices.resize(field.state.len(), 0);
        self.classes.resize(field.state.len(), 0);
        for (class, &state) in self.classes.iter_mut().zip(&field.state) {
            *class = INTERIOR * u8::from(state == State::Undecided)
                + BLOCKED * u8::from((state == State::Wall) | (state == State::Mine));
        }
        field.pending.iter().for_each(|&spot| self.classes[spot] = SAFE);
        for (index, group) in count.groups.iter().enumerate() {
            group.cells(field).for_each(|spot| self.classes[spot] = INTERIOR + 2 * (index as u8 + 1));
        }
        field.undecided_around(probe.spot).for_each(|spot| self.classes[spot] += 1);
        self.classes[probe.spot] = OPEN;
        let (safe, blocked) = (Odds::of(Lanes::ZERO), Odds::of(Lanes::ONE));
        self.odds.clear();
        self.odds.extend([Odds { safe: Lanes::ZERO, ..safe }, safe, blocked, blocked]);
        for &risk in probe.risks.as_flattened() {
            self.odds.push(Odds::of(risk));
        }
    }

    #[inline(always)]
    fn odds(&self, spot: Spot) -> &Odds {
        &self.odds[usize::from(self.classes[spot])]
    }

    #[inline(always)]
    fn survey_board(&mut self, field: &Field, count: &Count, probe: &Probe) {
        let interior = (count.interior - usize::from(probe.beside[0]) - usize::from(probe.home == 0)) as f32;
        let interior_risk = self.odds[usize::from(INTERIOR)].blind * flag(interior > 0.0);
        let [mut frontier, mut mines, mut telling] = [Lanes::ZERO; 3];
        let mut least = Lanes::all(0.5);
        for cell in &self.cells {
            let odds = self.odds(cell.spot);
            frontier += odds.uncertain;
            mines += odds.risk;
            telling += odds.safe * (Lanes::ONE - cell.features[DEAD]);
            least = least.min(odds.risk_or_one);
        }
        let is_interior = |spot: Spot| self.classes[spot] == INTERIOR;
        let is_free =
            |&spot: &Spot| is_interior(spot) && field.undecided_around(spot).all(|near| self.classes[near] == INTERIOR);
        let corners = field.corners().into_iter().filter(is_free).count() as f32;
        let rim = field.rim().filter(|&spot| is_interior(spot)).count() as f32;
        let cells = frontier + Lanes::all(interior);
        let density = (mines + interior_risk * interior) * cells.map(|cells| 1.0 / cells.max(1.0));
        let from_usual = |risk: Lanes| ((risk - Lanes::all(0.2)) * 15.0).min(Lanes::all(4.0));
        let crowding = (interior_risk * 5.0).min(Lanes::all(1.3));
        let cubed = crowding * crowding * crowding;
        self.telling = telling;
        self.board = [
            cells * (1.0 / 240.0),
            cells.map(|cells| 80.0 / (40.0 + cells)),
            cells.map(|cells| 20.0 / (10.0 + cells)),
            frontier.map(|cells| 20.0 / (10.0 + cells)),
            from_usual(density),
            from_usual(interior_risk) * flag(interior > 0.0),
            Lanes::all(8.0 / (8.0 + interior)),
            Lanes::all(flag(interior == 0.0)),
            cubed * cubed * (interior / 240.0),
            cubed * (rim / 50.0),
            Lanes::all(corners * 0.5),
            Lanes::all(flag(corners == 0.0)),
            least * 5.0,
            telling.under(0.5),
            telling.map(|cells| 2.0 / (1.0 + cells)),
            interior_risk.under(SURE) * flag(interior > 0.0),
        ];
    }
}
