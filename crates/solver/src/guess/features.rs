//! What the model is told of a cell, and of the position after each number that it might show.
//!
//! Every feature is scaled to be near 1, and none depends on the board's size as such.

use super::coins::{ACROSS_AND_DOWN, Domino};
use super::lanes::Lanes;
use super::probe::{COUNTS, Probe};
use crate::count::Count;
use crate::field::{Field, STEPS, Spot, bits, drawn, size_of};

/// The number of features of a cell and its position.
pub const CELL_FEATURES: usize = POSITION_FEATURES + 24;
/// The number of features of one outcome of opening a cell.
pub const OUTCOME_FEATURES: usize = 20;
/// The first features of a cell are the same for every cell of a position.
pub(crate) const POSITION_FEATURES: usize = 6;

/// A risk this near to 0 or 1 is a certainty, as far as single floats can tell.
pub(crate) const SURE: f32 = 1e-5;

/// A position at a guess, with what is worked out once for all of its cells.
pub(crate) struct Scene<'a> {
    pub field: &'a Field,
    pub count: &'a Count,
    pub dominoes: &'a [(usize, Domino)],
    pub survey: &'a Survey,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub least_risk: f32,
    pub features: [f32; POSITION_FEATURES],
    /// For each undecided frontier cell and its neighbours: the mask of its neighbours on the frontier.
    pub frontier: Vec<u8>,
    /// The risk in each cell that would have to be taken anyway, as part of a toss.
    pub credit: Vec<f32>,
    /// The chance of each domino's being a toss.
    tosses: Vec<f32>,
    /// For each group, the share of its cells that touch no interior cell.
    enclosed: Vec<f32>,
    touched: Vec<Spot>,
}

impl Survey {
    pub fn take(&mut self, field: &Field, count: &Count, dominoes: &[(usize, Domino)]) {
        self.touched.drain(..).for_each(|spot| self.credit[spot] = 0.0);
        self.credit.resize(field.state.len(), 0.0);
        self.frontier.clear();
        self.frontier.resize(field.state.len(), 0);
        let mut least_risk = if count.interior > 0 { count.interior_risk } else { 1.0 };
        for group in &count.groups {
            least_risk = least_risk.min(group.risk);
            for spot in group.cells(field) {
                (0..8).for_each(|step| self.frontier[field.neighbour(spot, step)] |= 128 >> step);
            }
        }
        self.enclosed.clear();
        self.enclosed.extend(count.groups.iter().map(|group| {
            let enclosed = group.cells(field).filter(|&spot| field.around[spot] == self.frontier[spot]);
            enclosed.count() as f32 / f32::from(group.size)
        }));
        self.tosses.clear();
        for (group, domino) in dominoes {
            let blind: f64 = domino.spies().iter().map(|&spy| count.risk(field, spy)).product();
            let risk = count.groups[*group].risk;
            self.tosses.push((blind * risk.min(1.0 - risk)) as f32);
            for &spot in domino.cells.iter().chain(domino.spies()) {
                self.credit[spot] += (blind * count.groups[*group].split) as f32;
                self.touched.push(spot);
            }
        }
        self.least_risk = least_risk as f32;
        let decided = field.size.area() - field.undecided;
        let density = field.mines_left().map_or(count.interior_risk, |mines| mines as f64 / field.undecided as f64);
        self.features = [
            4.0 * self.least_risk,
            4.0 * density as f32,
            fading(field.undecided, 40.0),
            fading(count.interior, 8.0),
            fading(decided, 16.0),
            fading(field.undecided - count.interior, 16.0),
        ];
    }
}

/// 1 for none, a half at `half`, and towards 0 for many.
#[inline]
fn fading(amount: usize, half: f32) -> f32 {
    half / (half + amount as f32)
}

#[inline]
fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// 1 where an expected number of mines is whole, which nearly always means that it is certain.
#[inline]
fn whole(mines: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    flag((mines - (mines + ROUNDER - ROUNDER)).abs() < 1e-4)
}

impl Scene<'_> {
    pub fn cell_features(&self, spot: Spot) -> [f32; CELL_FEATURES] {
        let Self { field, count, survey, .. } = *self;
        let (around, group) = (field.around[spot], count.group_at(field, spot));
        let risk = count.risk(field, spot) as f32;
        let (mut mines, mut spread, mut empty, mut worst, mut openness, mut kin) = (0.0, 0.0, 1.0, 0.0f32, 0, 0);
        for near in field.undecided_around(spot) {
            let risk = count.risk(field, near) as f32;
            mines += risk;
            spread += risk * (1.0 - risk);
            empty *= 1.0 - risk;
            worst = if risk > worst { risk } else { worst };
            openness += size_of(field.around[near]);
            kin += u8::from(group.is_some() && count.group_at(field, near) == group);
        }
        // A number tells most when its cells are nearly those of a clue.
        let (mut only_theirs, mut only_ours) = (8, 8);
        for step in bits(field.clues[spot]) {
            let (clue, (dx, dy)) = (field.neighbour(spot, step), STEPS[step]);
            let shared = (drawn(around) << 9 & drawn(field.around[clue]) << (9 + 8 * dy + dx)).count_ones() as u8;
            only_theirs = only_theirs.min(size_of(field.around[clue]) - 1 - shared);
            only_ours = only_ours.min(size_of(around) - shared);
        }
        let cell = field.cell(spot);
        let inset = |at: u16, side: usize| usize::from(at).min(side - 1 - usize::from(at));
        let insets = [inset(cell.x, field.size.width()), inset(cell.y, field.size.height())];
        let (to_edge, to_corner) = (insets[0].min(insets[1]), insets[0].max(insets[1]));
        let to_frontier = if group.is_none() && survey.frontier[spot] == 0 {
            let clues = count.groups.iter().map(|group| field.cell(group.clue));
            clues.map(|clue| clue.x.abs_diff(cell.x).max(clue.y.abs_diff(cell.y))).min().unwrap_or(0)
        } else {
            0
        };
        let part = group.map(|group| &count.parts[count.groups[group].part]);
        let own = [
            4.0 * risk,
            10.0 * (risk - survey.least_risk),
            8.0 * survey.credit[spot],
            2.0 * empty,
            f32::from(size_of(around)) / 4.0,
            f32::from(size_of(around & !survey.frontier[spot])) / 4.0,
            flag(group.is_none()),
            flag(to_edge == 0),
            flag(to_edge == 1),
            flag(to_corner == 0),
            fading(to_corner, 2.0),
            1.0 - fading(to_frontier.into(), 8.0),
            mines / 2.0,
            spread,
            worst,
            whole(mines),
            f32::from(openness) / 32.0,
            f32::from(kin) / 2.0,
            f32::from(size_of(field.clues[spot])) / 3.0,
            fading(only_theirs.into(), 1.0),
            fading(only_ours.into(), 2.0),
            group.map_or(0.0, |group| f32::from(count.groups[group].size) / 3.0),
            part.map_or(0.0, |part| fading(part.cells, 8.0)),
            part.map_or(0.0, |part| part.variance.min(2.0) as f32),
        ];
        let mut features = [0.0; CELL_FEATURES];
        features[..POSITION_FEATURES].copy_from_slice(&survey.features);
        features[POSITION_FEATURES..].copy_from_slice(&own);
        features
    }

    /// The features of each outcome of the last probe. The first is the risk of the next move, roughly.
    pub fn outcome_features(&self, probe: &Probe) -> [Lanes; OUTCOME_FEATURES] {
        let Self { field, count, survey, .. } = *self;
        let mut tally = Tally::new(probe);
        let far_cells = count.interior - usize::from(probe.beside[0]) - usize::from(probe.home == 0);
        let [far, near] = probe.risks[0];
        let interior_risk = count.interior_risk as f32;
        if far_cells > 0 {
            tally.rank(far, far_cells);
            // The mine total has cleared the interior.
            tally.telling += far.under(SURE) * far_cells.min(4) as f32;
        }
        let near_cells = field.neighbours(probe.spot, field.around[probe.spot] & !survey.frontier[probe.spot]);
        tally.add(self, near, probe.beside[0].into(), interior_risk, 0.0, near_cells.clone());
        for (index, part) in count.parts.iter().enumerate() {
            let walked = probe.parts().any(|walked| walked == index);
            for index in part.groups.clone() {
                let (group, [far, near]) = (&count.groups[index], probe.risks[index + 1]);
                if !walked {
                    tally.rank(far, group.size.into());
                    continue;
                }
                let (beside, away) = probe.sides(count, index);
                let cells = |beside| {
                    group.cells(field).filter(move |&spot| spot != probe.spot && probe.is_beside(spot) == beside)
                };
                tally.add(self, near, beside, group.risk as f32, survey.enclosed[index], cells(true));
                tally.add(self, far, away, group.risk as f32, survey.enclosed[index], cells(false));
            }
        }

        let mut tosses = Lanes::ZERO;
        let toss = |domino: &Domino| {
            let risk = probe.risk(field, count, domino.cells[0]).min(probe.risk(field, count, domino.cells[1]));
            let blind = domino.spies().iter().fold(Lanes::ONE, |blind, &spy| blind * probe.risk(field, count, spy));
            blind * risk.min(Lanes::ONE - risk)
        };
        for ((_, domino), &before) in self.dominoes.iter().zip(&survey.tosses) {
            tosses += toss(domino) - Lanes::all(before);
        }
        for first in near_cells {
            let dominoes = ACROSS_AND_DOWN.iter().filter_map(|&way| Domino::at(field, first, way));
            dominoes.filter(|domino| probe.is_beside(domino.cells[1])).for_each(|domino| tosses += toss(&domino));
        }

        let Tally { telling, least, second, .. } = tally;
        let (stuck, one_at_most) = (telling.under(0.5), telling.under(1.5));
        let next_risk = stuck * (least * 0.8 + second * 0.2) + (one_at_most - stuck) * least * 0.2;
        let capped = |value: Lanes, cap: f32| value.min(Lanes::all(cap)).max(Lanes::all(-cap));
        [
            next_risk * 5.0,
            stuck,
            one_at_most,
            capped(telling, 8.0) * 0.25,
            capped(tally.safe, 12.0) * 0.25,
            capped(tally.mines, 8.0) * 0.3,
            least * 4.0,
            second * 4.0,
            tally.no_luck,
            tally.best_luck,
            capped(tally.reach, 6.0) * 0.4,
            capped(tally.fresh, 16.0) * 0.15,
            capped(tally.doubt, 3.0),
            capped(tally.enclosed_doubt, 2.0) * 2.0,
            capped(tally.halves, 6.0) * 0.4,
            capped(tosses, 1.0) * 6.0,
            capped((far - Lanes::all(interior_risk)) * far_cells as f32, 4.0) * 0.5,
            probe.chances * 2.0,
            COUNTS * (1.0 / f32::from(size_of(field.around[probe.spot]).max(1))),
            near * flag(probe.beside[0] > 0),
        ]
    }
}

/// Sums over the cells whose risks a probe changed.
struct Tally<'a> {
    probe: &'a Probe,
    /// Cells that become certain, and the safe ones whose numbers would tell something.
    safe: Lanes,
    mines: Lanes,
    telling: Lanes,
    /// The two least risks among the cells that stay uncertain.
    least: Lanes,
    second: Lanes,
    /// The chance that no telling cell clears all its neighbours, and the best chance that one does.
    no_luck: Lanes,
    best_luck: Lanes,
    /// The variance of the telling cells' numbers, and the interior cells beside them.
    reach: Lanes,
    fresh: Lanes,
    /// The change in the cells' variance: of all, and of those that the interior cannot help.
    doubt: Lanes,
    enclosed_doubt: Lanes,
    /// The change in the number of cells at even odds.
    halves: Lanes,
}

impl<'a> Tally<'a> {
    fn new(probe: &'a Probe) -> Self {
        let (zero, half) = (Lanes::ZERO, Lanes::all(0.5));
        Self {
            probe,
            safe: zero,
            mines: zero,
            telling: zero,
            least: half,
            second: half,
            no_luck: Lanes::ONE,
            best_luck: zero,
            reach: zero,
            fresh: zero,
            doubt: zero,
            enclosed_doubt: zero,
            halves: zero,
        }
    }

    #[inline]
    fn rank(&mut self, risk: Lanes, cells: usize) {
        let risk = risk + risk.under(SURE);
        self.second = self.second.min(risk.max(self.least));
        if cells > 1 {
            self.second = self.second.min(risk);
        }
        self.least = self.least.min(risk);
    }

    /// Adds `size` cells whose risk goes from `before` to `risk`.
    #[inline]
    fn add(
        &mut self,
        scene: &Scene,
        risk: Lanes,
        size: usize,
        before: f32,
        enclosed: f32,
        cells: impl Iterator<Item = Spot>,
    ) {
        if size == 0 {
            return;
        }
        self.rank(risk, size);
        let (safe, size) = (risk.under(SURE), size as f32);
        self.safe += safe * size;
        self.mines += (Lanes::ONE - risk).under(SURE) * size;
        let doubt = (risk * (Lanes::ONE - risk) - Lanes::all(before * (1.0 - before))) * size;
        self.doubt += doubt;
        self.enclosed_doubt += doubt * enclosed;
        let is_half = |risk: f32| flag((risk - 0.5).abs() < 1e-3);
        self.halves += (risk.map(is_half) - Lanes::all(is_half(before))) * size;
        if (safe * self.probe.chances).sum() == 0.0 {
            return;
        }
        let Scene { field, count, survey, .. } = *scene;
        for spot in cells {
            let (mut mines, mut spread, mut luck) = (Lanes::ZERO, Lanes::ZERO, Lanes::ONE);
            for near in field.undecided_around(spot) {
                let risk = self.probe.risk(field, count, near);
                let clear = Lanes::ONE - risk;
                mines += risk;
                spread += risk * clear;
                luck = luck * (clear + clear.under(SURE));
            }
            let telling = safe * (Lanes::ONE - mines.map(whole));
            self.telling += telling;
            self.no_luck = self.no_luck * (Lanes::ONE - telling * luck);
            self.best_luck = self.best_luck.max(telling * luck);
            self.reach += telling * spread;
            self.fresh += telling * f32::from(size_of(field.around[spot] & !survey.frontier[spot]));
        }
    }
}
