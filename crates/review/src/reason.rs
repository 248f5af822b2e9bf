//! Which argument a player needed for a cell, given the mines that earlier clicks have shown them to know.

use minefinder_board::{Cell, Position, Tile};
use minefinder_explain::{Proof, ProofKind, proofs};

/// The hardest step on the way to a certain cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Its name, such as `1-2-1`; or else `one number`, `two numbers` or `several numbers`.
    pub pattern: String,
    /// The numbers that it reads.
    pub clues: Vec<Cell>,
    /// The step in words, unless it takes one number alone.
    pub sentence: Option<String>,
}

impl Reason {
    pub(crate) const ONE_NUMBER: &str = "one number";

    fn one_number(clue: Cell) -> Self {
        Self { pattern: Self::ONE_NUMBER.to_owned(), clues: vec![clue], sentence: None }
    }

    /// For a cell that the solver finds certain, and of which no proof was found.
    pub(crate) fn unnamed() -> Self {
        Self { pattern: "several numbers".to_owned(), clues: Vec::new(), sentence: None }
    }

    fn of(proof: &Proof) -> Self {
        let pattern = match (&proof.pattern, proof.kind) {
            (Some(pattern), _) => pattern.to_string(),
            (None, ProofKind::OneNumber) => Self::ONE_NUMBER.to_owned(),
            (None, ProofKind::TwoNumbers) => "two numbers".to_owned(),
            (None, _) => Self::unnamed().pattern,
        };
        Self { pattern, clues: proof.clues.clone(), sentence: Some(proof.to_string()) }
    }
}

/// The mines that the player's certain clicks have rested on, by cell.
pub(crate) struct Known(Vec<bool>);

impl Known {
    pub fn new(position: &Position) -> Self {
        Self(vec![false; position.size().area()])
    }

    fn is_plain_mine(&self, position: &Position, cell: Cell) -> bool {
        self.0[position.size().index(cell)] || crowded_number(position, cell).is_some()
    }

    /// The one number that settles `cell`, with no more help than the mines that are plain to see.
    pub fn at_a_glance(&self, position: &Position, cell: Cell, mine: bool) -> Option<Reason> {
        let size = position.size();
        let numbers = || size.neighbours(cell).filter(|&near| position[near].number().is_some());
        let is_full = |&number: &Cell| {
            let mines =
                closed_around(position, number).filter(|&near| near != cell && self.is_plain_mine(position, near));
            position[number] == Tile::Open(mines.count() as u8)
        };
        let clue = match mine {
            true => crowded_number(position, cell).or_else(|| numbers().find(|_| self.0[size.index(cell)])),
            false => numbers().find(is_full),
        };
        clue.map(Reason::one_number)
    }

    /// The proof of `cell` from the numbers within `reach` of it, or from all and the total, and the mines it finds.
    pub fn prove(&self, position: &Position, cell: Cell, reach: Option<u16>) -> Option<(Reason, Vec<Cell>)> {
        let size = position.size();
        let is_near = |at: Cell| reach.is_none_or(|reach| at.x.abs_diff(cell.x).max(at.y.abs_diff(cell.y)) <= reach);
        let tile = |(at, tile): (Cell, Tile)| match tile {
            Tile::Open(_) if is_near(at) => tile,
            Tile::Open(_) => Tile::SAFE,
            _ if at != cell && self.0[size.index(at)] => Tile::Mine,
            _ if at != cell && is_near(at) && crowded_number(position, at).is_some() => Tile::Mine,
            _ => Tile::Hidden,
        };
        let total = position.mines().filter(|_| reach.is_none());
        let steps = proofs(&Position::from_tiles(size, total, position.iter().map(tile).collect()).ok()?);
        let last = steps.iter().position(|step| step.safe.contains(&cell) || step.mined.contains(&cell))?;
        let mut needed = vec![false; last + 1];
        needed[last] = true;
        for index in (0..=last).rev() {
            if needed[index] {
                steps[index].after.iter().for_each(|&earlier| needed[earlier] = true);
            }
        }
        let chain = || steps.iter().zip(&needed).filter(|(_, needed)| **needed).map(|(step, _)| step);
        let hardest = chain().max_by_key(|step| step.kind)?;
        let mut reason = Reason::of(hardest);
        if *hardest != steps[last] {
            reason.sentence = Some(format!("{hardest} From that, {}", steps[last]));
        }
        Some((reason, chain().flat_map(|step| step.mined.iter().copied()).collect()))
    }

    pub fn learn(&mut self, position: &Position, mines: Vec<Cell>) {
        mines.into_iter().for_each(|mine| self.0[position.size().index(mine)] = true);
    }
}

fn closed_around(position: &Position, cell: Cell) -> impl Iterator<Item = Cell> {
    position.size().neighbours(cell).filter(|&near| position[near].is_closed())
}

/// A number beside `cell` that needs all its closed neighbours.
fn crowded_number(position: &Position, cell: Cell) -> Option<Cell> {
    let needs_all =
        |&at: &Cell| position[at].number().is_some_and(|n| closed_around(position, at).count() == usize::from(n));
    position.size().neighbours(cell).find(needs_all)
}
