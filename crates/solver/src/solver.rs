use minefinder_board::{Cell, Position, Rules};

use crate::count::Count;
use crate::field::{Field, State};
use crate::{Analysis, Certain, Decision, Probabilities, Reason, SolveError, Strength};

/// The solver. It remembers nothing between calls but keeps its buffers, so reuse one where speed matters.
#[derive(Debug, Default)]
pub struct Solver {
    count: Count,
}

impl Solver {
    /// A solver that guesses with this strength.
    pub fn new(_strength: Strength) -> Self {
        Self::default()
    }

    /// Checks that some layout of mines fits.
    pub fn check(&mut self, position: &Position) -> Result<(), SolveError> {
        self.count.run(&mut Field::of(position))
    }

    /// Every cell that is certain.
    pub fn certain(&mut self, position: &Position) -> Result<Certain, SolveError> {
        let mut field = Field::of(position);
        self.count.run(&mut field)?;
        self.count.settle(&mut field);
        Ok(Certain::of(position, &field))
    }

    /// Each cell's chance of holding a mine.
    pub fn probabilities(&mut self, position: &Position) -> Result<Probabilities, SolveError> {
        let mut field = Field::of(position);
        self.count.run(&mut field)?;
        Ok(Probabilities::of(&field, &self.count))
    }

    /// What to play next.
    pub fn decide(&mut self, position: &Position, rules: Rules) -> Result<Decision, SolveError> {
        let analysis = self.analyze(position)?;
        let mut decision = Decision { open: analysis.safe, mines: analysis.mined, guess: false, risk: 0.0 };
        if position.tiles().iter().all(|tile| tile.is_closed()) && analysis.best.is_some() {
            let inset = |side: usize| if rules == Rules::Modern { 3.min((side - 1) / 2) as u16 } else { 0 };
            decision.open = vec![Cell::new(inset(position.size().width()), inset(position.size().height()))];
        } else if let (true, Some(best)) = (decision.open.is_empty(), analysis.best) {
            decision = Decision {
                open: vec![best],
                guess: true,
                risk: analysis.probabilities.get(best).unwrap_or(0.0),
                ..decision
            };
        }
        Ok(decision)
    }

    /// Everything that the solver can say.
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, SolveError> {
        let mut field = Field::hidden(position.size(), None);
        field.clone_from(&Field::of(position));
        self.count.run(&mut field)?;
        while self.count.settle(&mut field) {
            self.count.rerun(&mut field)?;
        }
        let Certain { safe, mined } = Certain::of(position, &field);
        let key = |&spot: &usize| ((self.count.risk(&field, spot) * 1e9) as u64, field.around[spot].count_ones());
        let guess = field.spots(State::Undecided).filter(|&spot| field.is_playable(spot)).min_by_key(key);
        let best = safe.first().copied().or(guess.map(|spot| field.cell(spot)));
        Ok(Analysis {
            exact: self.count.exact,
            probabilities: Probabilities::of(&field, &self.count),
            reason: best.map(|_| if safe.is_empty() { Reason::Safest } else { Reason::Safe }),
            safe,
            mined,
            best,
            safest: best,
            dead: Vec::new(),
            fifty_fifties: Vec::new(),
            win_chance: None,
        })
    }
}
