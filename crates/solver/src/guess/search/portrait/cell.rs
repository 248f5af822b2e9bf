//! The features of a frontier cell that its neighbourhood gives.

use super::{BLOCKED, FRONTIER_FEATURES, FrontierCell, INTERIOR, Odds, Portrait};
use crate::count::Count;
use crate::field::{Field, STEPS, Spot, bits, drawn, size_of};
use crate::guess::features::{flag, whole};
use crate::guess::lanes::Lanes;
use crate::guess::probe::Probe;

/// A cell this risky is no likely guess, so what it would lead to is not worked out.
const UNPROMISING: f32 = 0.25;
/// The neighbours on the side that lies opposite each straight step: up, left, right and down.
const SIDES: [(usize, [usize; 3]); 4] = [(1, [5, 6, 7]), (3, [2, 4, 7]), (4, [0, 3, 5]), (6, [0, 1, 2])];

impl Portrait {
    #[inline(always)]
    pub(super) fn look_at(&self, field: &Field, count: &Count, probe: &Probe, spot: Spot) -> FrontierCell {
        let (own, class) = (self.odds(spot), self.classes[spot]);
        let [mut neighbours, mut mines, mut squares, mut worst, mut safe] = [Lanes::ZERO; 5];
        let [mut luck, mut full, mut best] = [Lanes::ONE; 3];
        let (mut blind, mut interior, mut kin) = ([Lanes::ZERO; 8], 0u8, 0u8);
        for (step, blind) in blind.iter_mut().enumerate() {
            let near = field.neighbour(spot, step);
            let odds = self.odds(near);
            neighbours += odds.uncertain;
            mines += odds.risk;
            squares += odds.risk * odds.risk;
            worst = worst.max(odds.risk);
            best = best.min(odds.risk_or_one);
            safe += odds.safe;
            luck = luck * (Lanes::ONE - odds.risk);
            full = full * odds.risk_or_one;
            *blind = odds.blind;
            interior += u8::from(self.classes[near] == INTERIOR);
            kin += u8::from(self.classes[near] == class);
        }
        let mut backs = [Lanes::ZERO; 4];
        for (back, (_, [a, b, c])) in backs.iter_mut().zip(SIDES) {
            *back = blind[a] * blind[b] * blind[c];
        }
        let group_size = match (class.checked_sub(INTERIOR + 2), class & 1) {
            (None, _) => usize::from(probe.beside[0]),
            (Some(index), 0) => probe.sides(count, usize::from(index / 2)).1,
            (Some(index), _) => probe.sides(count, usize::from(index / 2)).0,
        };
        let promise = (Lanes::ONE - own.blind * (1.0 / UNPROMISING)).max(Lanes::ZERO);
        let [best_pair, cleared] = if (promise * probe.chances).sum() > 0.0 {
            self.pair_with_clues(field, probe, spot, neighbours)
        } else {
            [Lanes::ZERO; 2]
        };
        let cell = field.cell(spot);
        let inset = |at: u16, side: usize| usize::from(at).min(side - 1 - usize::from(at));
        let insets = [inset(cell.x, field.size.width()), inset(cell.y, field.size.height())];
        let to_edge = insets[0].min(insets[1]);
        let has_neighbours = Lanes::ONE - neighbours.under(0.5);
        let own_features = [
            own.risk * 3.0,
            own.risk * (Lanes::ONE - own.risk) * 4.0,
            own.risk.map(|risk| flag((risk - 0.5).abs() < 1e-3)),
            own.uncertain * (1.5 / group_size.max(1) as f32),
            own.uncertain * (f32::from(kin) * 0.5),
            neighbours * 0.3,
            mines * 0.7,
            (mines - squares) * 1.5,
            luck * has_neighbours * 3.0,
            full * has_neighbours * 3.0,
            mines.map(whole),
            Lanes::all(f32::from(interior) * 0.4),
            worst * 1.5,
            best * has_neighbours * 3.0,
            safe * 0.5,
            promise * best_pair * 3.0,
            promise * cleared,
            (backs[0] + backs[1] + backs[2] + backs[3]) * 1.5,
            Lanes::all(2.0 / (1 + to_edge * to_edge) as f32),
            Lanes::all(4.0 / (2 + insets[0] * insets[0] + insets[1] * insets[1]) as f32),
        ];
        let mut features = [Lanes::ZERO; FRONTIER_FEATURES];
        features[..own_features.len()].copy_from_slice(&own_features);
        let kind =
            (own.uncertain + own.safe * has_neighbours * 2.0).0.map(|kind| u8::from(kind > 0.5) + u8::from(kind > 1.5));
        FrontierCell { spot, kind, features, neighbours, opening: (own.uncertain - own.risk) * luck, backs }
    }

    /// The best chance that the cell's number and one clue clear some cells, and the cells to be expected of all clues.
    #[inline(always)]
    fn pair_with_clues(&self, field: &Field, probe: &Probe, spot: Spot, neighbours: Lanes) -> [Lanes; 2] {
        // Everything is drawn on an 8x8 bitboard with `spot` at column 3 of row 3.
        let at = |bit: usize| field.step(spot, bit as isize % 8 - 3, bit as isize / 8 - 3);
        let (ours, mut clues) = (drawn(field.around[spot]) << 18, 0);
        for bit in bits(ours) {
            clues |= drawn(field.clues[at(bit)]) << (bit - 9);
        }
        let (cell, probed) = (field.cell(spot), field.cell(probe.spot));
        if cell.x.abs_diff(probed.x).max(cell.y.abs_diff(probed.y)) <= 2 {
            clues |= 1 << (27 + 8 * probed.y + probed.x - 8 * cell.y - cell.x);
        }
        let (mut best, mut cleared) = (Lanes::ZERO, Lanes::ZERO);
        for clue in bits(clues) {
            let theirs = drawn(field.around[at(clue)]) << (clue - 9) & !(1 << 27);
            // Of the cells that only one of the two sees: how many, and the chances that none and that all are mines.
            let mut apart = [[Lanes::ZERO, Lanes::ONE, Lanes::ONE]; 2];
            for ([cells, none, all], mask) in apart.iter_mut().zip([ours & !theirs, theirs & !ours]) {
                for bit in bits(mask) {
                    let odds = self.odds(at(bit));
                    *cells += odds.uncertain;
                    *none = *none * (Lanes::ONE - odds.risk);
                    *all = *all * odds.risk_or_one;
                }
            }
            let [[our_cells, our_none, our_all], [their_cells, their_none, their_all]] = apart;
            let overlaps = (our_cells - neighbours).under(-0.5);
            let (low, high) = (our_none * their_all * overlaps, their_none * our_all * overlaps);
            best = best.max(low * our_cells.min(Lanes::ONE) + high * their_cells.min(Lanes::ONE));
            cleared += low * our_cells + high * their_cells;
        }
        [best, cleared.min(Lanes::all(4.0))]
    }

    /// The features that rest on those of a cell's neighbours: where they lead, and the 50/50s that they may make.
    #[inline(always)]
    pub(super) fn relate(&self, field: &Field, cell: &FrontierCell) -> [Lanes; 4] {
        let (spot, own) = (cell.spot, self.odds(cell.spot));
        let [mut openings, mut room, mut dominoes, mut squares] = [Lanes::ZERO; 4];
        let on_frontier =
            |near: Spot| (self.classes[near] > INTERIOR).then(|| &self.cells[usize::from(self.indices[near])]);
        for near in field.undecided_around(spot) {
            if let Some(other) = on_frontier(near) {
                openings += other.opening;
                room += other.neighbours * self.odds(near).uncertain;
            } else {
                room += self.odds(near).uncertain * f32::from(size_of(field.around[near]));
            }
        }
        let even = |odds: &Odds| odds.risk.min(Lanes::ONE - odds.risk);
        for (side, (step, _)) in SIDES.into_iter().enumerate() {
            let near = field.neighbour(spot, step);
            if let Some(other) = on_frontier(near) {
                dominoes += cell.backs[side] * other.backs[3 - side] * even(self.odds(near));
            }
        }
        for (step, quarter) in [(0, 0b0000_1011), (2, 0b0001_0110), (5, 0b0110_1000), (7, 0b1101_0000)] {
            let (dx, dy) = STEPS[step];
            let spies = [(-dx, -dy), (2 * dx, -dy), (-dx, 2 * dy), (2 * dx, 2 * dy)];
            let spies = spies.map(|(dx, dy)| field.step(spot, dx, dy));
            if field.around[spot] & quarter == quarter && spies.iter().all(|&spy| self.classes[spy] >= BLOCKED) {
                let cells = field.neighbours(spot, quarter);
                let least = cells.fold(even(own), |least, near| least.min(even(self.odds(near))));
                squares += spies.iter().fold(least, |forced_risk, &spy| forced_risk * self.odds(spy).blind);
            }
        }
        [openings, room * 0.05, dominoes * own.uncertain * 6.0, squares * 6.0]
    }
}
