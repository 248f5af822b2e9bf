//! The positions to reason from: the one that was read, and weaker ones that hold however a doubt turns out.
//!
//! A doubtful cell is replaced by the tile that says only what all its rivals agree on, an unframed side gets a line of
//! unseen cells, and a doubtful total is dropped. Every layout of every reading fits the result, so what is certain there
//! is certain under each of them, at the cost of one count however many readings there are.

use minefinder_board::{Cell, Position, Sides, Size, Tile};
use minefinder_solver::Solver;

use crate::margin::Margin;
use crate::{Assumption, Conditional, Doubt};

/// The cells that the solver may be shown in all while doubts are weighed.
const WORK: usize = 200_000;
/// The chance, for want of a better figure, that an unframed board goes on or that a total is not the assumed one.
const UNLIKELY: f64 = 0.1;

#[derive(Clone)]
pub(crate) struct Basis {
    /// With the total that is used.
    pub shown: Position,
    pub doubts: Vec<Doubt>,
    pub unframed: Sides,
    pub total_in_doubt: bool,
    pub trusts_flags: bool,
}

/// A position for the solver, and how it lies around the one that is shown.
pub(crate) struct View {
    pub position: Position,
    pub margin: Margin,
}

impl Basis {
    pub fn certain(position: &Position) -> Self {
        let shown = position.clone();
        Self { shown, doubts: Vec::new(), unframed: Sides::NONE, total_in_doubt: false, trusts_flags: false }
    }

    /// All that the reading takes for granted and that tells the solver something.
    pub fn assumptions(&self) -> Vec<Assumption> {
        let tells =
            |doubt: &&Doubt| self.as_read(doubt).is_mine().is_some() && self.as_read(doubt) != self.agreed(doubt);
        let tiles = self.doubts.iter().filter(tells).map(|doubt| Assumption::Tile(doubt.cell, self.shown[doubt.cell]));
        let total = self.shown.mines().filter(|_| self.total_in_doubt).map(Assumption::Total);
        tiles.chain(self.unframed.iter().map(Assumption::Edge)).chain(total).collect()
    }

    /// What is known if only the `granted` assumptions hold.
    pub fn view(&self, granted: &[Assumption]) -> View {
        let mut position = self.shown.clone();
        self.shown.iter().for_each(|(cell, tile)| position.set(cell, self.meaning(tile)));
        self.doubts.iter().for_each(|doubt| position.set(doubt.cell, self.agreed(doubt)));
        for assumption in granted {
            if let &Assumption::Tile(cell, tile) = assumption {
                position.set(cell, self.meaning(tile));
            }
        }
        let open: Sides = self.unframed.iter().filter(|&side| !granted.contains(&Assumption::Edge(side))).collect();
        let holds = |&mines: &usize| !self.total_in_doubt || granted.contains(&Assumption::Total(mines));
        position.set_mines(self.shown.mines().filter(holds).filter(|_| open.is_empty()));
        let (size, none) = (position.size(), Margin::none(position.size()));
        match Margin::new(size, open, Sides::NONE) {
            Ok(margin) if margin != none => return View { position: margin.around(&position), margin },
            Ok(_) => {}
            // The largest board has no room for another line, so its own outer lines serve.
            Err(_) => size.cells().filter(|&cell| open.hold(size, cell)).for_each(|c| position.set(c, Tile::Unseen)),
        }
        View { position, margin: none }
    }

    fn meaning(&self, tile: Tile) -> Tile {
        if self.trusts_flags && tile == Tile::Flag { Tile::Mine } else { tile }
    }

    fn as_read(&self, doubt: &Doubt) -> Tile {
        self.meaning(self.shown[doubt.cell])
    }

    /// The tile that says only what is true whichever rival the cell is. One that may be open is never suggested.
    fn agreed(&self, doubt: &Doubt) -> Tile {
        let tiles = || doubt.rivals.iter().copied().chain([self.shown[doubt.cell]]);
        if tiles().all(|tile| self.meaning(tile) == self.as_read(doubt)) {
            self.as_read(doubt)
        } else if tiles().all(|tile| tile.is_mine() == Some(false)) {
            Tile::SAFE
        } else if tiles().all(Tile::is_closed) {
            Tile::Hidden
        } else {
            Tile::Unseen
        }
    }

    /// Drops the rivals that no layout fits, however the other doubts turn out.
    pub fn rule_out_rivals(&mut self, solver: &mut Solver) {
        if self.doubts.is_empty() {
            return;
        }
        let View { mut position, margin } = self.view(&[]);
        for index in 0..self.doubts.len().min(WORK / NEARBY.pow(2)) {
            let mut doubt = self.doubts[index].clone();
            let Some(cell) = margin.outward(doubt.cell).filter(|_| !doubt.rivals.contains(&Tile::Unseen)) else {
                continue;
            };
            doubt.rivals.retain(|&rival| solver.check(&nearby(&position, cell, rival)).is_ok());
            position.set(cell, self.agreed(&doubt));
            self.doubts[index] = doubt;
        }
    }

    /// The chance that one of the assumptions is wrong.
    pub fn chance_against(&self, assumptions: &[Assumption]) -> f64 {
        let chance = |assumption: &Assumption| match *assumption {
            Assumption::Tile(cell, _) => {
                self.doubts.iter().find(|doubt| doubt.cell == cell).map_or(0.0, |doubt| doubt.chance.into())
            }
            _ => UNLIKELY,
        };
        (1.0 - assumptions.iter().map(|each| 1.0 - chance(each)).product::<f64>()).clamp(0.001, 1.0)
    }

    /// Sorts the cells of `all` by the fewest of its assumptions found to be enough for each. Safe cells come first.
    pub fn conditions(&self, mut all: Conditional, solver: &mut Solver) -> Vec<Conditional> {
        let mut questions = (WORK / self.shown.size().area()).min(300);
        let mut settled_by = |granted: &[Assumption]| -> Option<Vec<Cell>> {
            questions = questions.checked_sub(1)?;
            let View { position, margin } = self.view(granted);
            let certain = solver.certain(&position).ok()?;
            let mut cells = margin.all_inward(&[certain.safe, certain.mined].concat());
            cells.sort_unstable();
            Some(cells)
        };
        let mut found = Vec::new();
        for assumption in all.assumptions.clone().into_iter().take(100) {
            if !all.is_empty() {
                found.push(all.take(&settled_by(&[assumption]).unwrap_or_default(), vec![assumption]));
            }
        }
        while let Some(&target) = all.safe.first().or(all.mined.first()) {
            let (mut granted, mut settled) = (all.assumptions.clone(), None);
            for index in (0..granted.len()).rev() {
                let rest = [&granted[..index], &granted[index + 1..]].concat();
                if let Some(cells) = settled_by(&rest).filter(|cells| cells.contains(&target)) {
                    (granted, settled) = (rest, Some(cells));
                }
            }
            let Some(cells) = settled else { break };
            found.push(all.take(&cells, granted));
        }
        found.push(all);
        found.retain(|conditional| !conditional.is_empty());
        found.sort_by_key(|conditional| (conditional.safe.is_empty(), conditional.assumptions.len()));
        found
    }
}

impl Conditional {
    fn is_empty(&self) -> bool {
        self.safe.is_empty() && self.mined.is_empty()
    }

    /// Moves those of its cells that are among the sorted `cells` under other `assumptions`.
    fn take(&mut self, cells: &[Cell], assumptions: Vec<Assumption>) -> Self {
        let take = |from: &mut Vec<Cell>| from.extract_if(.., |cell| cells.binary_search(cell).is_ok()).collect();
        Self { safe: take(&mut self.safe), mined: take(&mut self.mined), assumptions }
    }
}

/// The side of the square in which a rival is tried.
const NEARBY: usize = 9;

/// The square around `centre`, with `tile` there and no clue on its rim.
fn nearby(position: &Position, centre: Cell, tile: Tile) -> Position {
    const REACH: u16 = NEARBY as u16 / 2;
    let size = Size::new(NEARBY, NEARBY).expect("a small square is a size");
    let tiles = size.cells().map(|cell| {
        let source = Cell::new((centre.x + cell.x).wrapping_sub(REACH), (centre.y + cell.y).wrapping_sub(REACH));
        match position.get(source) {
            _ if source == centre => tile,
            Some(Tile::Open(_)) if Sides::ALL.hold(size, cell) => Tile::SAFE,
            other => other.unwrap_or(Tile::SAFE),
        }
    });
    Position::from_tiles(size, None, tiles.collect()).expect("each cell has a tile")
}
