//! Lets the rules correct the classifier: takes the likeliest names for the looks under which the clues agree.

use minefinder_board::{Size, Tile};
use minefinder_glyphs::{Glyph, Scores};

use super::clues::deduce;

/// Costs are negative log odds.
const CLASH: f32 = 7.0;
const OVERFLAGGED: f32 = 1.0;
/// A name is doubtful if another costs less than this much more.
pub(super) const SURE: f32 = 2.3;
const MOST_SWEEPS: usize = 3;
/// The cells that all trials together may visit.
const BUDGET: usize = 2_000_000;

/// Cells that look alike, and so have one name.
pub(crate) struct Group {
    pub cells: Vec<usize>,
    /// What they may be, and at what cost.
    pub names: Vec<(Tile, f32)>,
    /// Groups of one family look much alike, so the classifier is apt to err on them all.
    pub family: usize,
}

/// The tile of a glyph, where a blank cell would be `blank`.
pub(crate) fn tile_of(glyph: Glyph, blank: Tile) -> Tile {
    match glyph {
        Glyph::Blank => blank,
        Glyph::Digit(number) => Tile::Open(number),
        Glyph::Flag => Tile::Flag,
        Glyph::Question => Tile::Question,
        Glyph::Mine => Tile::Mine,
        Glyph::WrongFlag => Tile::WrongFlag,
        Glyph::Other => Tile::Unseen,
    }
}

/// Every name for a look that is taken to be a cell, with its cost.
pub(crate) fn names(scores: &Scores, blank: Tile) -> Vec<(Tile, f32)> {
    let rarity = |glyph| match glyph {
        Glyph::Digit(number @ 5..) => 0.4 * f32::from(number - 4),
        Glyph::Question | Glyph::Mine => 0.7,
        Glyph::WrongFlag => 1.2,
        _ => 0.0,
    };
    let cells = scores.iter().filter(|&(glyph, _)| glyph != Glyph::Other);
    cells.map(|(glyph, probability)| (tile_of(glyph, blank), rarity(glyph) - probability.max(1e-5).ln())).collect()
}

pub(crate) struct Corrector<'a> {
    size: Size,
    open: [bool; 4],
    tiles: &'a mut [Tile],
    groups: &'a [Group],
    budget: usize,
}

impl<'a> Corrector<'a> {
    /// `tiles` holds each group's present name; `open` marks the sides past which the board may go on.
    pub fn new(size: Size, open: [bool; 4], tiles: &'a mut [Tile], groups: &'a [Group]) -> Self {
        Self { size, open, tiles, groups, budget: BUDGET }
    }

    /// Renames groups, and whole families, while that lowers the cost.
    pub fn correct(&mut self) {
        for _ in 0..MOST_SWEEPS {
            let cost = self.cost_of_rules();
            let mut moves = Vec::new();
            for members in self.suspects() {
                for (name, extra) in self.other_names(&members).into_iter().filter(|&(_, extra)| extra < cost) {
                    let change = self.cost_with(&members, name) + extra - cost;
                    if change < -0.01 {
                        moves.push((change, members.clone(), name));
                    }
                }
            }
            if moves.is_empty() {
                return;
            }
            moves.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, members, name) in moves {
                let extra = self.other_names(&members).into_iter().find(|&(other, _)| other == name);
                if extra.is_some_and(|(_, extra)| self.cost_with(&members, name) + extra < self.cost_of_rules()) {
                    self.rename(&members, name);
                }
            }
        }
    }

    /// The cells whose group has another name that is nearly as good.
    pub fn doubtful(&mut self) -> Vec<usize> {
        let cost = self.cost_of_rules();
        let mut cells = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let mut rivals = self.other_names(&[index]).into_iter().filter(|&(_, extra)| extra < SURE);
            if rivals.any(|(name, extra)| self.budget == 0 || self.cost_with(&[index], name) + extra - cost < SURE) {
                cells.extend(&group.cells);
            }
        }
        cells
    }

    /// The groups that lie near a clash or have a likelier name, alone and in their families.
    fn suspects(&self) -> Vec<Vec<usize>> {
        let mut near_clash = vec![false; self.tiles.len()];
        for clash in deduce(self.size, self.tiles, self.open).clashes {
            let neighbours = self.size.neighbours(self.size.cell(clash));
            neighbours.flat_map(|near| self.size.neighbours(near)).for_each(|c| near_clash[self.size.index(c)] = true);
        }
        let mut suspects: Vec<Vec<usize>> = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let unsure = || self.other_names(&[index]).iter().any(|&(_, extra)| extra < SURE);
            if group.cells.iter().any(|&cell| near_clash[cell]) || unsure() {
                let is_kin = |other: &Group| other.family == group.family && self.name(other) == self.name(group);
                let kin: Vec<usize> = (0..self.groups.len()).filter(|&other| is_kin(&self.groups[other])).collect();
                if kin.len() > 1 && !suspects.contains(&kin) {
                    suspects.insert(0, kin);
                }
                suspects.push(vec![index]);
            }
        }
        suspects
    }

    fn name(&self, group: &Group) -> Tile {
        self.tiles[group.cells[0]]
    }

    /// The names that `members` could take, each with what it costs more than their present ones.
    fn other_names(&self, members: &[usize]) -> Vec<(Tile, f32)> {
        let cost = |group: &Group, name| group.names.iter().find(|each| each.0 == name).map_or(12.0, |each| each.1);
        let first = &self.groups[members[0]];
        let others = first.names.iter().map(|each| each.0).filter(|&name| name != self.name(first));
        others
            .map(|name| {
                let groups = members.iter().map(|&member| &self.groups[member]);
                let extra: f32 = groups.map(|group| cost(group, name) - cost(group, self.name(group))).sum();
                // Errors on looks of one family are far from independent.
                (name, extra / (members.len() as f32).sqrt())
            })
            .collect()
    }

    fn cost_of_rules(&self) -> f32 {
        let deduction = deduce(self.size, self.tiles, self.open);
        CLASH * deduction.clashes.len() as f32 + OVERFLAGGED * deduction.overflagged as f32
    }

    fn cost_with(&mut self, members: &[usize], name: Tile) -> f32 {
        if self.budget == 0 {
            return f32::INFINITY;
        }
        self.budget = self.budget.saturating_sub(self.tiles.len());
        let before = self.tiles.to_vec();
        self.rename(members, name);
        let cost = self.cost_of_rules();
        self.tiles.copy_from_slice(&before);
        cost
    }

    fn rename(&mut self, members: &[usize], name: Tile) {
        members.iter().flat_map(|&member| &self.groups[member].cells).for_each(|&cell| self.tiles[cell] = name);
    }
}

#[cfg(test)]
mod tests {
    use minefinder_board::Position;

    use super::*;

    fn corrected(text: &str, cells: &[usize], names: &[(Tile, f32)]) -> (String, Vec<usize>) {
        let position: Position = text.parse().unwrap();
        let mut tiles = position.tiles().to_vec();
        let groups = [Group { cells: cells.to_vec(), names: names.to_vec(), family: 0 }];
        let mut corrector = Corrector::new(position.size(), [false; 4], &mut tiles, &groups);
        corrector.correct();
        let doubtful = corrector.doubtful();
        (tiles.iter().map(|tile| tile.symbol()).collect(), doubtful)
    }

    #[test]
    fn sevens_that_cannot_be_become_ones() {
        let names = [(Tile::Open(7), 0.0), (Tile::Open(2), 1.0), (Tile::Open(1), 6.0)];
        assert_eq!(corrected("H70\n770", &[1, 3, 4], &names), ("H10110".to_owned(), vec![]));
    }

    #[test]
    fn a_choice_that_the_rules_leave_open_is_doubtful() {
        let names = [(Tile::Open(3), 0.5), (Tile::Open(5), 1.0)];
        assert_eq!(corrected("HHH\nH3H", &[4], &names), ("HHHH3H".to_owned(), vec![4]));
    }
}
