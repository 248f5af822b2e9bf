//! What a picture leaves in doubt, and the advice that rests on it.

use std::fmt;

use minefinder_board::{Cell, Position, Side, Sides, Tile};

use crate::words::{self, counted, list_cells};

/// A cell that may be misread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// Which cell.
    pub cell: Cell,
    /// The chance that the position has it wrong.
    pub chance: f32,
    /// The other tiles that it may be, the likeliest first. [`Tile::Unseen`] stands for any tile at all.
    pub rivals: Vec<Tile>,
}

impl Doubt {
    /// A doubt with no rival named may be any tile, and a number over 8 is no rival.
    pub fn new(cell: Cell, chance: f32, mut rivals: Vec<Tile>) -> Self {
        rivals.retain(|rival| !matches!(rival, Tile::Open(9..)));
        Self { cell, chance, rivals: if rivals.is_empty() { vec![Tile::Unseen] } else { rivals } }
    }

    /// What the cell may be, after the tile that it was `read` as: `a 3, or else an 8 or a 5`.
    pub fn choices(&self, read: Tile) -> String {
        const MOST_NAMED: usize = 3;
        let named = self.rivals.iter().take(MOST_NAMED).take_while(|&&rival| rival != Tile::Unseen);
        let rest = (named.clone().count() < self.rivals.len()).then_some(&Tile::Unseen);
        let rivals: Vec<String> = named.chain(rest).map(|&rival| words::tile(rival)).collect();
        format!("{}, or else {}", words::tile(read), rivals.join(" or "))
    }
}

impl From<&minefinder_vision::Doubt> for Doubt {
    fn from(doubt: &minefinder_vision::Doubt) -> Self {
        Self::new(doubt.cell, doubt.chance, doubt.rivals.clone())
    }
}

/// Adds each hidden cell between two that may be anything: what lies over both lies over it too, and a plain button
/// looks just like a hidden cell. The `doubts` are in reading order.
pub(crate) fn with_those_between(position: &Position, mut doubts: Vec<Doubt>) -> Vec<Doubt> {
    let find = |cell: Cell| doubts.binary_search_by_key(&cell, |doubt| doubt.cell).ok().map(|index| &doubts[index]);
    let unknown = || doubts.iter().filter(|doubt| doubt.rivals[0] == Tile::Unseen);
    let beyond = |doubt: &Doubt, [dx, dy]: [u16; 2]| {
        let [between, far] = [1, 2].map(|by| Cell::new(doubt.cell.x + by * dx, doubt.cell.y + by * dy));
        let far = find(far).filter(|far| far.rivals[0] == Tile::Unseen)?;
        let is_trusted = position[between] == Tile::Hidden && find(between).is_none();
        is_trusted.then(|| Doubt::new(between, doubt.chance.min(far.chance), Vec::new()))
    };
    let more: Vec<Doubt> =
        unknown().flat_map(|doubt| [beyond(doubt, [1, 0]), beyond(doubt, [0, 1])]).flatten().collect();
    doubts.extend(more);
    doubts.sort_by_key(|doubt| doubt.cell);
    doubts.dedup_by_key(|doubt| doubt.cell);
    doubts
}

/// Something that is likely, but not sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// This doubtful cell shows this tile, as it was read.
    Tile(Cell, Tile),
    /// The board ends on this side, where the picture does.
    Edge(Side),
    /// The board has this many mines.
    Total(usize),
}

/// Cells that are certain only if some assumptions hold. `Display` writes a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditional {
    /// The cells that are then safe, in reading order.
    pub safe: Vec<Cell>,
    /// The cells that are then mines.
    pub mined: Vec<Cell>,
    /// They are enough together, whatever the other doubts turn out to be.
    pub assumptions: Vec<Assumption>,
}

impl Conditional {
    /// The doubtful cells that must be as they were read.
    pub fn doubtful(&self) -> impl Iterator<Item = Cell> {
        self.assumptions.iter().filter_map(|each| if let Assumption::Tile(cell, _) = each { Some(*cell) } else { None })
    }

    /// What follows "if": `the cell at (4, 2) is a 3`.
    pub fn condition(&self) -> String {
        let (mut tiles, mut edges, mut total) = (Vec::new(), Vec::new(), None);
        for &assumption in &self.assumptions {
            match assumption {
                Assumption::Tile(cell, tile) => tiles.push((cell, tile)),
                Assumption::Edge(side) => edges.push(side),
                Assumption::Total(mines) => total = Some(mines),
            }
        }
        let mut clauses: Vec<String> = match tiles.len() {
            ..=2 => tiles.iter().map(|&(cell, tile)| format!("the cell at {cell} is {}", words::tile(tile))).collect(),
            _ => vec![format!("{} are read right", list_cells(&Vec::from_iter(self.doubtful())))],
        };
        let edges = Sides::from_iter(edges);
        clauses.extend((!edges.is_empty()).then(|| format!("the board ends where the picture does ({edges})")));
        clauses.extend(total.map(|mines| format!("the board has {}", counted(mines, "mine", "mines"))));
        clauses.join(" and ")
    }
}

impl fmt::Display for Conditional {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claim = |cells: &[Cell], one: &str, several: &str| match cells.len() {
            0 => None,
            count => Some(format!("{} {}", list_cells(cells), if count == 1 { one } else { several })),
        };
        let claims = [claim(&self.safe, "is safe", "are safe"), claim(&self.mined, "is a mine", "are mines")];
        let claims: Vec<String> = claims.into_iter().flatten().collect();
        write!(f, "{}{} if {}.", claims.join(", and "), if claims.len() > 1 { "," } else { "" }, self.condition())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_over_two_cells_is_over_the_hidden_one_between_them() {
        let doubted = |rival: Tile| {
            let doubts = [0, 2, 4].map(|x| Doubt::new(Cell::new(x, 0), 0.5, vec![rival]));
            let all = with_those_between(&"HHH1HH".parse().unwrap(), doubts.into());
            all.iter().map(|doubt| doubt.cell.x).collect::<Vec<_>>()
        };
        assert_eq!((doubted(Tile::Unseen), doubted(Tile::Flag)), (vec![0, 1, 2, 4], vec![0, 2, 4]));
    }
}
