//! What follows from a position that is possible.

use minefinder_board::{Cell, Position, Size, Status, Tile};
use minefinder_solver::{SolveError, Solver};

use crate::basis::{Basis, View};
use crate::{Assumption, Clash, Conditional, Guess, Loss, Step, fifty_fifty};

/// The advice. Each list of cells is in reading order, and names no cell that may be open.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// Whether the game is on. In a lost one, the other fields take the mines that are shown as known.
    pub status: Status,
    /// False if the risks are estimates: the total is unknown, something is in doubt, or the count is too large.
    pub exact: bool,
    /// The cells that are safe under every reading.
    pub safe: Vec<Cell>,
    /// The cells that are mines under every reading, flagged or not.
    pub mined: Vec<Cell>,
    /// What is certain only if the reading is right; safe cells first, and then those that assume the least.
    pub conditional: Vec<Conditional>,
    /// A proof of each cell in `safe` and `mined` but a trusted flag: the easiest safe cell first, after its premises.
    pub steps: Vec<Step>,
    /// The cell to open: a safe one, or else one that is conditionally safe, or else the guess.
    pub best: Option<Cell>,
    /// A cell that is least likely to be a mine.
    pub safest: Option<Cell>,
    /// The guess to make, if no cell is safe even conditionally.
    pub guess: Option<Guess>,
    /// The chance of winning with perfect play, if few enough layouts are left to search them all.
    pub win_chance: Option<f64>,
    /// Sets of cells with two equally likely arrangements that no other cell's number can ever tell apart.
    pub fifty_fifties: Vec<Vec<Cell>>,
    /// Uncertain cells that can show only one number, so that opening them tells nothing.
    pub dead: Vec<Cell>,
    /// The flags that lie on safe cells.
    pub wrong_flags: Vec<Cell>,
    /// Why the other flags cannot all be right, though none is surely wrong.
    pub flag_clash: Option<Clash>,
    /// The verdict on a lost game, unless the board no longer shows which cells were closed.
    pub loss: Option<Loss>,
    pub(crate) size: Size,
    pub(crate) risks: Vec<Option<f64>>,
}

impl Findings {
    /// The advice on a position just as it stands, such as that of a game in play: nothing is doubted or assumed.
    pub fn of(position: &Position) -> Result<Self, SolveError> {
        Self::new(&Basis::certain(position), &mut Solver::default())
    }

    /// The chance of a mine in `cell`, or `None` if it is open or off the board. Only a certain cell has 0 or 1.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.size.contains(cell).then(|| self.risks[self.size.index(cell)]).flatten()
    }

    /// The places in `steps` of those worth reading: none that only confirms flags, or is out of sight and not needed.
    pub fn news(&self) -> Vec<usize> {
        news(&self.steps)
    }

    /// The places of the news that leads to the easiest safe cell, which the last of them proves; none if none is safe.
    pub fn first_move(&self) -> Vec<usize> {
        news(self.first_chain())
    }

    /// The proof of the easiest safe cell, after all the steps that it builds on.
    pub fn first_chain(&self) -> &[Step] {
        &self.steps[..self.steps.iter().position(|step| !step.safe.is_empty()).map_or(0, |last| last + 1)]
    }

    pub(crate) fn new(basis: &Basis, solver: &mut Solver) -> Result<Self, SolveError> {
        let (shown, mut assumptions) = (&basis.shown, basis.assumptions());
        let mut likely = basis.view(&assumptions);
        if !basis.unframed.is_empty() && solver.check(&likely.position).is_err() {
            // The numbers themselves say that the board goes on.
            assumptions.retain(|assumption| matches!(assumption, Assumption::Tile(..)));
            likely = basis.view(&assumptions);
        }
        let (read, margin) = (solver.analyze(&likely.position)?, likely.margin);
        let risk = |cell: Cell| margin.outward(cell).and_then(|cell| read.probabilities.get(cell));
        let risks = shown.iter().map(|(cell, tile)| risk(cell).filter(|_| tile.number().is_none())).collect();
        let fifty_fifties = fifty_fifty::all(&likely.position, &read, solver);
        let mut findings = Self {
            status: Status::Playing,
            exact: read.exact && assumptions.iter().all(|each| matches!(each, Assumption::Total(_))),
            safe: margin.all_inward(&read.safe),
            mined: margin.all_inward(&read.mined),
            conditional: Vec::new(),
            steps: Vec::new(),
            best: read.best.and_then(|cell| margin.inward(cell)),
            safest: read.safest.and_then(|cell| margin.inward(cell)),
            guess: Guess::new(&likely, &read, &fifty_fifties, solver),
            win_chance: read.win_chance,
            fifty_fifties: fifty_fifties.iter().map(|cells| margin.all_inward(cells)).collect(),
            dead: margin.all_inward(&read.dead),
            wrong_flags: Vec::new(),
            flag_clash: None,
            loss: None,
            size: shown.size(),
            risks,
        };
        findings.status = findings.status_of(shown);
        let sure =
            if assumptions.is_empty() { likely } else { findings.set_doubts_apart(basis, assumptions, solver)? };
        findings.steps = Step::all(&sure, shown);
        findings.judge_flags(&sure, shown);
        Ok(findings)
    }

    /// Keeps in `safe` and `mined` only what needs none of the `assumptions`, and returns the position that shows it.
    fn set_doubts_apart(
        &mut self,
        basis: &Basis,
        assumptions: Vec<Assumption>,
        solver: &mut Solver,
    ) -> Result<View, SolveError> {
        let sure = basis.view(&[]);
        let certain = solver.certain(&sure.position)?;
        let part = |cells: &mut Vec<Cell>, certain: &[Cell]| {
            let mut rest = std::mem::replace(cells, sure.margin.all_inward(certain));
            rest.retain(|cell| cells.binary_search(cell).is_err());
            rest
        };
        let (safe, mined) = (part(&mut self.safe, &certain.safe), part(&mut self.mined, &certain.mined));
        if !safe.is_empty() || !mined.is_empty() {
            self.conditional = basis.conditions(Conditional { safe, mined, assumptions }, solver);
            self.exact = false;
            let odds = solver.probabilities(&sure.position)?;
            for conditional in &self.conditional {
                let against = basis.chance_against(&conditional.assumptions);
                for &cell in conditional.safe.iter().chain(&conditional.mined) {
                    let otherwise = sure.margin.outward(cell).and_then(|cell| odds.get(cell)).unwrap_or(0.5);
                    let risk = &mut self.risks[self.size.index(cell)];
                    *risk = risk.map(|risk| (risk + against * (otherwise - risk)).clamp(1e-6, 1.0 - 1e-6));
                }
            }
        }
        if let Some(&cell) = self.safe.first().or(self.conditional.first().and_then(|first| first.safe.first())) {
            (self.best, self.safest, self.guess) = (Some(cell), Some(cell), None);
        }
        Ok(sure)
    }

    fn judge_flags(&mut self, sure: &View, shown: &Position) {
        self.wrong_flags = self.safe.iter().copied().filter(|&cell| shown[cell] == Tile::Flag).collect();
        let mut trusting = sure.position.clone();
        for (cell, _) in shown.iter().filter(|&(_, tile)| tile == Tile::Flag) {
            let Some(outer) = sure.margin.outward(cell) else { continue };
            match sure.position[outer] {
                Tile::Mine => self.mined.push(cell),
                Tile::Flag if self.wrong_flags.binary_search(&cell).is_err() => trusting.set(outer, Tile::Mine),
                _ => {}
            }
        }
        self.mined.sort_unstable();
        self.flag_clash = (trusting != sure.position).then(|| Clash::find(&trusting, sure.margin)).flatten();
    }

    fn status_of(&self, shown: &Position) -> Status {
        if shown.count(Tile::Mine) + shown.count(Tile::WrongFlag) > 0 {
            return Status::Lost;
        }
        // Without a total, nothing but its flag speaks for a mine that touches no number.
        let is_walled_in = |cell: Cell| shown.size().neighbours(cell).all(|near| shown[near].number().is_none());
        let is_done = |(cell, tile): (Cell, Tile)| match tile {
            Tile::Open(_) => true,
            Tile::Unseen => false,
            _ => self.risk(cell) == Some(1.0) || tile == Tile::Flag && shown.mines().is_none() && is_walled_in(cell),
        };
        let has_begun = shown.tiles().iter().any(|tile| tile.number().is_some());
        if has_begun && shown.iter().all(is_done) { Status::Won } else { Status::Playing }
    }
}

fn news(steps: &[Step]) -> Vec<usize> {
    let mut is_premise = vec![false; steps.len()];
    let mut places = Vec::new();
    for (place, step) in steps.iter().enumerate().rev() {
        let is_out_of_sight = step.safe.is_empty() && step.mined.is_empty();
        if !step.only_confirms_flags && (!is_out_of_sight || is_premise[place]) {
            step.after.iter().for_each(|&earlier| is_premise[earlier] = true);
            places.push(place);
        }
    }
    places.reverse();
    places
}
