//! The features of the position after each number that a probed cell might show.

use super::{OUTCOME_FEATURES, SURE, Scene, flag, whole};
use crate::field::{Spot, size_of};
use crate::guess::fifty_fifty::{ACROSS_AND_DOWN, Domino};
use crate::guess::lanes::Lanes;
use crate::guess::probe::{COUNTS, Probe};

impl Scene<'_> {
    /// The features of each outcome of the last probe. The first is the risk of the next move, roughly.
    #[inline(always)]
    pub fn outcome_features(&self, probe: &Probe) -> [Lanes; OUTCOME_FEATURES] {
        let Self { field, count, survey } = *self;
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

        tally.look_around(self);

        let mut forced_risks = Lanes::ZERO;
        for (domino, before) in &survey.dominoes {
            forced_risks += self.forced_risk(probe, domino) - Lanes::all(*before);
        }
        for first in near_cells {
            for way @ (dx, dy) in ACROSS_AND_DOWN {
                if probe.is_beside(field.step(first, dx, dy))
                    && let Some(domino) = Domino::at(field, first, way)
                {
                    forced_risks += self.forced_risk(probe, &domino);
                }
            }
        }

        let mut squares = Lanes::ZERO;
        for (square, before) in &survey.squares {
            squares += square.forced_risk(|spot| probe.risk(field, count, spot)) - Lanes::all(*before);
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
            capped(forced_risks, 1.0) * 6.0,
            capped((far - Lanes::all(interior_risk)) * far_cells as f32, 4.0) * 0.5,
            probe.chances * 2.0,
            COUNTS * (1.0 / f32::from(size_of(field.around[probe.spot]).max(1))),
            near * flag(probe.beside[0] > 0),
            capped(squares, 1.0) * 6.0,
            tally.least_near * 4.0,
            capped(tally.cheap, 0.5) * 6.0,
            capped(tally.likely_mines, 1.5) * 2.0,
            capped(tally.overlap, 12.0) * 0.2,
            capped(tally.narrow, 2.0),
            capped(tally.loose_mines, 3.0) * 0.5,
            probe.chances.map(f32::sqrt) * 2.0,
            capped(tally.walled, 3.0),
            capped(tally.pairs, 2.0) * 3.0,
            capped(tally.edge_doubt, 2.0) * 2.0,
            tally.best_next * 2.0,
        ]
    }

    /// Roughly the chance, after each number, that a domino is a 50/50.
    #[inline(always)]
    fn forced_risk(&self, probe: &Probe, domino: &Domino) -> Lanes {
        let Self { field, count, .. } = *self;
        let risk = probe.risk(field, count, domino.cells[0]).min(probe.risk(field, count, domino.cells[1]));
        let mut blind = Lanes::ONE;
        for &spy in domino.spies() {
            blind = blind * probe.risk(field, count, spy);
        }
        blind * risk.min(Lanes::ONE - risk)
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
    /// The least risk among the changed cells that stay uncertain, and how far they are under a low risk.
    least_near: Lanes,
    cheap: Lanes,
    /// The change in how far cells are over a high risk.
    likely_mines: Lanes,
    /// The frontier cells beside the telling cells, how few uncertain neighbours those have, and the mines in these.
    overlap: Lanes,
    narrow: Lanes,
    loose_mines: Lanes,
    /// Among the cell's neighbours that stay uncertain: how few ways in their own neighbours leave, and their variance
    /// where those are few. Both foretell guesses.
    walled: Lanes,
    edge_doubt: Lanes,
    /// The part of `enclosed_doubt` that lies in groups of two.
    pairs: Lanes,
    /// The best chance that a neighbour which stays uncertain is safe and clears all of its own.
    best_next: Lanes,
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
            least_near: half,
            cheap: zero,
            likely_mines: zero,
            overlap: zero,
            narrow: zero,
            loose_mines: zero,
            walled: zero,
            edge_doubt: zero,
            pairs: zero,
            best_next: zero,
        }
    }

    #[inline(always)]
    fn rank(&mut self, risk: Lanes, cells: usize) {
        let risk = risk + risk.under(SURE);
        self.second = self.second.min(risk.max(self.least));
        if cells > 1 {
            self.second = self.second.min(risk);
        }
        self.least = self.least.min(risk);
    }

    /// Adds what the neighbours of the probed cell have around them.
    #[inline(always)]
    fn look_around(&mut self, scene: &Scene) {
        let Scene { field, count, .. } = *scene;
        for spot in field.undecided_around(self.probe.spot) {
            let risk = self.probe.risk(field, count, spot);
            let (mut ways_in, mut luck) = (Lanes::ZERO, Lanes::ONE - risk);
            for near in field.undecided_around(spot).filter(|&near| near != self.probe.spot) {
                let clear = Lanes::ONE - self.probe.risk(field, count, near);
                ways_in += clear;
                luck = luck * (clear + clear.under(SURE));
            }
            let (doubt, closed) = (risk * (Lanes::ONE - risk), ways_in.map(|ways| 1.0 / (1.0 + ways * ways)));
            let uncertain = Lanes::ONE - doubt.under(SURE);
            self.walled += uncertain * closed;
            self.edge_doubt += doubt * closed * 4.0;
            self.best_next = self.best_next.max(uncertain * luck);
        }
    }

    /// Adds `size` cells whose risk goes from `before` to `risk`.
    #[inline(always)]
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
        self.pairs += doubt * (enclosed * flag(size == 2.0));
        let is_half = |risk: f32| flag((risk - 0.5).abs() < 1e-3);
        self.halves += (risk.map(is_half) - Lanes::all(is_half(before))) * size;
        self.least_near = self.least_near.min(risk + safe);
        self.cheap += (Lanes::all(0.15) - risk - safe).max(Lanes::ZERO) * size;
        self.likely_mines += ((risk - Lanes::all(0.6)).max(Lanes::ZERO) - Lanes::all((before - 0.6).max(0.0))) * size;
        if (safe * self.probe.chances).sum() == 0.0 {
            return;
        }
        let Scene { field, count, survey } = *scene;
        for spot in cells {
            let (mut mines, mut spread, mut luck) = (Lanes::ZERO, Lanes::ZERO, Lanes::ONE);
            let (mut certain, mut known) = (Lanes::ZERO, Lanes::ZERO);
            for near in field.undecided_around(spot) {
                let risk = self.probe.risk(field, count, near);
                let clear = Lanes::ONE - risk;
                mines += risk;
                spread += risk * clear;
                luck = luck * (clear + clear.under(SURE));
                known += clear.under(SURE);
                certain += (risk * clear).under(SURE);
            }
            let telling = safe * (Lanes::ONE - mines.map(whole));
            self.telling += telling;
            self.no_luck = self.no_luck * (Lanes::ONE - telling * luck);
            self.best_luck = self.best_luck.max(telling * luck);
            let uncertain = Lanes::all(size_of(field.around[spot]).into()) - certain;
            self.narrow += telling * uncertain.map(|cells| 2.0 / (1.0 + cells));
            self.loose_mines += telling * (mines - known);
            self.overlap += telling * f32::from(size_of(field.around[spot] & survey.frontier[spot]));
            self.reach += telling * spread;
            self.fresh += telling * f32::from(size_of(field.around[spot] & !survey.frontier[spot]));
        }
    }
}
