//! Plays a game's clicks again, and judges each before it is made.

use minefinder_board::{Cell, Game, Layout, Move, Position, Tile};
use minefinder_solver::{Solver, Strength};

use crate::reason::Known;
use crate::{Grade, Guess, Reason, Waste};

/// The clicks that need the solver are limited to this many, and to this many cells of board between them.
const MOST_QUESTIONS: usize = 3000;
const MOST_CELLS: usize = 30_000_000;
/// Proofs are sought among the numbers this near first, where a player looks, and then on the whole board.
const REACHES: [Option<u16>; 3] = [Some(2), Some(5), None];

pub(crate) struct Grader<'a> {
    layout: &'a Layout,
    pub game: Game,
    solver: Solver,
    known: Known,
    once_flagged: Vec<bool>,
    questions_left: usize,
}

impl<'a> Grader<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (game, area) = (Game::from_layout(layout.clone()), layout.size().area());
        let (solver, known) = (Solver::new(Strength::Strong), Known::new(game.position()));
        let questions_left = MOST_QUESTIONS.min(MOST_CELLS / area);
        Self { layout, game, solver, known, once_flagged: vec![false; area], questions_left }
    }

    /// Grades a move, and plays it.
    pub fn play(&mut self, action: Move) -> Grade {
        let (position, cell) = (self.game.position(), action.cell());
        let opens = |cell: &Cell| matches!(position[*cell], Tile::Hidden | Tile::Question);
        let grade = match action {
            Move::Open(_) if opens(&cell) => self.grade_opening(&[cell]),
            Move::Chord(_) if position[cell] == Tile::Open(position.count_around(cell, Tile::Flag) as u8) => {
                self.grade_opening(&position.size().neighbours(cell).filter(opens).collect::<Vec<_>>())
            }
            Move::Flag(_) if opens(&cell) => self.grade_flag(cell),
            Move::Question(_) | Move::Unmark(_) if position[cell].is_closed() => Grade::Wasted(Waste::Remark),
            _ => Grade::Wasted(Waste::NoEffect),
        };
        self.game.play(action);
        grade
    }

    fn grade_flag(&mut self, cell: Cell) -> Grade {
        if !self.layout.is_mine(cell) {
            return Grade::Wasted(Waste::WrongFlag);
        }
        if std::mem::replace(&mut self.once_flagged[self.layout.size().index(cell)], true) {
            return Grade::Wasted(Waste::Remark);
        }
        if let Some(reason) = self.known.at_a_glance(self.game.position(), cell, true) {
            return Grade::Certain(reason);
        }
        match self.ask().map(|(solver, position)| solver.certain(position)) {
            Some(Ok(certain)) if certain.mined.contains(&cell) => Grade::Certain(self.follow_proof(cell)),
            Some(Ok(_)) => Grade::Hunch,
            _ => Grade::Ungraded,
        }
    }

    fn grade_opening(&mut self, cells: &[Cell]) -> Grade {
        let level = self.layout.level();
        if cells.is_empty() {
            return Grade::Wasted(Waste::NoEffect);
        }
        if self.game.safe_left() + level.mines() == level.size().area() {
            return Grade::First;
        }
        let glance = |&cell: &Cell| self.known.at_a_glance(self.game.position(), cell, false).ok_or(cell);
        let hard = match cells.iter().map(glance).collect::<Result<Vec<Reason>, Cell>>() {
            Ok(mut reasons) => return Grade::Certain(reasons.swap_remove(0)),
            Err(cell) => cell,
        };
        match self.ask().map(|(solver, position)| solver.certain(position)) {
            Some(Ok(certain)) if cells.iter().all(|cell| certain.safe.contains(cell)) => {
                Grade::Certain(self.follow_proof(hard))
            }
            Some(Ok(_)) => self.grade_guess(cells).unwrap_or(Grade::Ungraded),
            _ => Grade::Ungraded,
        }
    }

    fn grade_guess(&mut self, cells: &[Cell]) -> Option<Grade> {
        let analysis = self.solver.analyze(self.game.position()).ok()?;
        let risk = |cell| analysis.probabilities.get(cell).unwrap_or(0.0);
        let cell = cells.iter().copied().reduce(|most, cell| if risk(cell) > risk(most) { cell } else { most })?;
        let joint = if cells.len() == 1 { risk(cell) } else { self.joint_risk(cells) };
        let guess = Guess { cell, risk: joint, exact: analysis.exact };
        let distance = |safe: &Cell| [safe.x.abs_diff(cell.x), safe.y.abs_diff(cell.y)].map(u32::from).map(|d| d * d);
        let others = analysis.safe.iter().copied();
        Some(match others.min_by_key(|safe| distance(safe).iter().sum::<u32>()) {
            Some(safe) => {
                let is_toss = analysis.fifty_fifties.iter().any(|toss| toss.contains(&cell));
                let unavoidable = is_toss && joint < risk(cell) + 1e-9;
                Grade::Needless { guess, safe, reason: self.proof(safe).0, unavoidable }
            }
            None => Grade::Forced { guess, best: analysis.best?, best_risk: risk(analysis.best?) },
        })
    }

    /// The chance of a mine in any of `cells`: each is asked about given that those before it are safe.
    fn joint_risk(&mut self, cells: &[Cell]) -> f64 {
        let (mut position, mut safety) = (self.game.position().clone(), 1.0);
        for &cell in cells {
            let odds = self.solver.probabilities(&position).ok();
            safety *= 1.0 - odds.and_then(|odds| odds.get(cell)).unwrap_or(1.0);
            position.set(cell, Tile::SAFE);
        }
        1.0 - safety
    }

    /// The solver, while the work limit allows.
    fn ask(&mut self) -> Option<(&mut Solver, &Position)> {
        self.questions_left = self.questions_left.checked_sub(1)?;
        Some((&mut self.solver, self.game.position()))
    }

    fn proof(&self, cell: Cell) -> (Reason, Vec<Cell>) {
        let proof = REACHES.into_iter().find_map(|reach| self.known.prove(self.game.position(), cell, reach));
        proof.unwrap_or_else(|| (Reason::unnamed(), Vec::new()))
    }

    /// The reason for a cell that the player got right, whose mines they know from now on.
    fn follow_proof(&mut self, cell: Cell) -> Reason {
        let (reason, mines) = self.proof(cell);
        self.known.learn(self.game.position(), mines);
        reason
    }
}
