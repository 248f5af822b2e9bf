//! The features of a cell that need no probe.

use super::{CELL_FEATURES, POSITION_FEATURES, Scene, fading, flag, whole};
use crate::field::{STEPS, Spot, bits, drawn, size_of};

impl Scene<'_> {
    /// The third and fourth of the cell's own are its credit and the chance that it shows 0, roughly.
    #[inline(always)]
    pub fn cell_features(&self, spot: Spot) -> [f32; CELL_FEATURES] {
        let Self { field, count, survey } = *self;
        let (around, group) = (field.around[spot], count.group_at(field, spot));
        let risk = count.risk(field, spot) as f32;
        let (mut mines, mut spread, mut empty, mut worst, mut openness, mut kin) = (0.0, 0.0, 1.0, 0.0f32, 0, 0);
        let (mut best, mut full, mut cramped) = (1.0f32, 1.0, 0);
        for near in field.undecided_around(spot) {
            let risk = count.risk(field, near) as f32;
            mines += risk;
            spread += risk * (1.0 - risk);
            empty *= 1.0 - risk;
            worst = if risk > worst { risk } else { worst };
            best = if risk < best { risk } else { best };
            full *= risk;
            cramped += u8::from(size_of(field.around[near]) <= 3);
            openness += size_of(field.around[near]);
            kin += u8::from(Some(count.place(field, near)) == group.map(|group| group + 1));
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
        // The cells two steps away that its neighbours touch, drawn with the cell at column 2 of row 2.
        let (mut beyond, mut beyond_frontier, mut parts, mut blind) = (0, 0, 0u64, 0.0);
        for step in bits(around) {
            let (near, (dx, dy)) = (field.neighbour(spot, step), STEPS[step]);
            beyond |= drawn(field.around[near]) << (9 + 8 * dy + dx);
            beyond_frontier |= drawn(survey.frontier[near]) << (9 + 8 * dy + dx);
            parts |= count.group_at(field, near).map_or(0, |group| 1 << (count.groups[group].part % 64));
            blind += survey.notes(near).credit;
        }
        let ring = |cells: u64| (cells & !(drawn(u8::MAX) << 9 | 1 << 18)).count_ones() as f32;
        let notes = survey.notes(spot);
        let own = [
            4.0 * risk,
            10.0 * (risk - survey.least_risk),
            8.0 * notes.credit,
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
            8.0 * notes.as_spy,
            8.0 * notes.in_squares,
            notes.pocket().map_or(0.0, |cells| 2.0 * fading(cells, 8.0)),
            notes.pocket().map_or(0.0, |cells| cells as f32 / field.undecided as f32),
            3.0 * best,
            4.0 * full,
            f32::from(cramped) / 2.0,
            flag(size_of(around) <= 3),
            ring(beyond) / 8.0,
            ring(beyond_frontier) / 4.0,
            parts.count_ones() as f32 / 2.0,
            4.0 * blind,
            flag(to_edge == 2),
            flag(to_corner <= 2),
        ];
        let mut features = [0.0; CELL_FEATURES];
        features[..POSITION_FEATURES].copy_from_slice(&survey.features);
        features[POSITION_FEATURES..].copy_from_slice(&own);
        features
    }
}
