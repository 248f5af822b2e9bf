use minefinder_board::{Cell, Level, Position, Rules};

use crate::count::Count;
use crate::field::{Field, Spot, State};
use crate::guess::{Guesser, book, fifty_fifty};
use crate::settings::Settings;
use crate::{Analysis, Certain, Decision, Outlook, Probabilities, Reason, SolveError, Strength};

/// The solver. No answer depends on earlier calls, but it keeps its buffers and its guesses in common positions, so
/// reuse one where speed matters.
#[derive(Debug, Default)]
pub struct Solver {
    settings: Settings,
    pub(crate) count: Count,
    pub(crate) guesser: Guesser,
}

impl Solver {
    /// A solver that guesses with this strength.
    pub fn new(strength: Strength) -> Self {
        Self { settings: strength.into(), ..Self::default() }
    }

    /// Checks that some layout of mines fits. Past the work budget, only a local contradiction is found.
    ///
    /// ```
    /// use minefinder_solver::{SolveError, Solver};
    ///
    /// let error = Solver::default().check(&"3x2x3\n1HH\nHH1".parse()?).unwrap_err();
    /// assert_eq!(error, SolveError::MineTotal { mines: 3, fewest: 1, most: 2 });
    /// # Ok::<(), minefinder_board::BoardError>(())
    /// ```
    pub fn check(&mut self, position: &Position) -> Result<(), SolveError> {
        self.count.run(&mut Field::of(position))
    }

    /// Every cell that is certain, without the cost of choosing a guess.
    ///
    /// ```
    /// use minefinder_board::Cell;
    ///
    /// // Only the mine total decides this one.
    /// let certain = minefinder_solver::Solver::default().certain(&"5x1x1\nH1H1H".parse()?)?;
    /// assert_eq!(certain.mined, [Cell::new(2, 0)]);
    /// assert_eq!(certain.safe, [Cell::new(0, 0), Cell::new(4, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certain(&mut self, position: &Position) -> Result<Certain, SolveError> {
        let mut field = Field::of(position);
        self.count.run(&mut field)?;
        self.count.settle(&mut field);
        Ok(Certain::of(position, &field))
    }

    /// Each cell's chance of holding a mine, without the cost of choosing a guess.
    ///
    /// ```
    /// use minefinder_board::Cell;
    ///
    /// let odds = minefinder_solver::Solver::default().probabilities(&"3x2x2\n1HH\nHHH".parse()?)?;
    /// assert_eq!(odds.get(Cell::new(2, 0)), Some(0.5));
    /// assert_eq!(odds.get(Cell::new(0, 0)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probabilities(&mut self, position: &Position) -> Result<Probabilities, SolveError> {
        let mut field = Field::of(position);
        self.count.run(&mut field)?;
        Ok(Probabilities::of(&field, &self.count))
    }

    /// What to play next. The rules matter only for the first click.
    ///
    /// ```
    /// use minefinder_board::{Game, Level, Move, Rules, Status};
    /// use minefinder_solver::{Solver, Strength};
    ///
    /// let mut solver = Solver::new(Strength::Max);
    /// let mut game = Game::new(Level::BEGINNER, Rules::Modern, 1);
    /// while game.status() == Status::Playing {
    ///     for cell in solver.decide(game.position(), Rules::Modern)?.open {
    ///         game.play(Move::Open(cell));
    ///     }
    /// }
    /// assert_eq!(game.status(), Status::Won);
    /// # Ok::<(), minefinder_solver::SolveError>(())
    /// ```
    pub fn decide(&mut self, position: &Position, rules: Rules) -> Result<Decision, SolveError> {
        let mut field = Field::of(position);
        self.count.run(&mut field)?;
        let has_move = |field: &Field| field.pending.iter().any(|&spot| field.is_playable(spot));
        while self.count.settle(&mut field) && !has_move(&field) {
            self.count.rerun(&mut field)?;
        }
        let Certain { safe, mined } = Certain::of(position, &field);
        let mut decision = Decision { open: safe, mines: mined, guess: false, risk: 0.0 };
        if decision.open.is_empty() {
            if is_unstarted(position, &field) {
                decision.open.push(first_click(position, rules, &mut self.guesser, &self.settings));
            } else if let Some(guess) = self.guesser.guess(&field, &self.count, &self.settings) {
                decision = Decision { open: vec![guess.cell], guess: true, risk: guess.risk, ..decision };
            }
        }
        Ok(decision)
    }

    /// Everything that the solver can say. Its best move is the first that [`Self::decide`] gives under classic rules.
    ///
    /// ```
    /// use minefinder_board::Cell;
    ///
    /// let analysis = minefinder_solver::Solver::default().analyze(&"2x2x1\nHH\n11".parse()?)?;
    /// assert_eq!(analysis.fifty_fifties, [[Cell::new(0, 0), Cell::new(1, 0)]]);
    /// assert_eq!(analysis.win_chance, Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, SolveError> {
        let Self { settings, count, guesser } = self;
        let field = &settled(position, count)?;
        let Certain { safe, mined } = Certain::of(position, field);
        let mut win_chance = None;
        let best = if let Some(&cell) = safe.first() {
            Some((cell, Reason::Safe))
        } else if is_unstarted(position, field) {
            Some((first_click(position, Rules::Classic, guesser, settings), Reason::FirstClick))
        } else {
            let guess = guesser.guess(field, count, settings);
            win_chance = guess.and_then(|guess| guess.win_chance);
            guess.map(|guess| (guess.cell, guess.reason))
        };
        if win_chance.is_none() && field.unseen.is_empty() && !is_unstarted(position, field) {
            let solved = || guesser.solve(field, count, settings, None).map(|solution| solution.win_chance);
            win_chance = (field.undecided == 0).then_some(1.0).or_else(solved);
        }

        let probabilities = Probabilities::of(field, count);
        let risk = |cell: Cell| probabilities.get(cell).unwrap_or(1.0);
        let playable = field.spots(State::Undecided).filter(|&spot| field.is_playable(spot));
        let safest = best.map(|(best, _)| {
            let safer = |safest, cell| if risk(cell) < risk(safest) - 1e-12 { cell } else { safest };
            playable.map(|spot| field.cell(spot)).fold(best, safer)
        });
        let cells = |mut spots: Vec<Spot>| -> Vec<Cell> {
            spots.sort_unstable();
            spots.into_iter().map(|spot| field.cell(spot)).collect()
        };
        let fifty_fifties =
            fifty_fifty::fifty_fifties(field, count).filter(|cells| cells.iter().all(|&spot| field.is_playable(spot)));
        Ok(Analysis {
            exact: count.exact,
            safe,
            mined,
            best: best.map(|(cell, _)| cell),
            reason: best.map(|(_, reason)| reason),
            safest,
            dead: cells(guesser.dead_cells(field, count)),
            fifty_fifties: fifty_fifties.map(cells).collect(),
            win_chance,
            probabilities,
        })
    }

    /// What opening `cell` leads to. There is no answer if it is certain, or touches too large a tangle of clues.
    ///
    /// ```
    /// use minefinder_board::Cell;
    ///
    /// let outlook = minefinder_solver::Solver::default().outlook(&"2x2x1\nHH\n11".parse()?, Cell::new(0, 0))?;
    /// assert_eq!(outlook.and_then(|outlook| outlook.win_chance), Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outlook(&mut self, position: &Position, cell: Cell) -> Result<Option<Outlook>, SolveError> {
        let field = &settled(position, &mut self.count)?;
        let spot = position.size().contains(cell).then(|| field.spot(cell));
        let spot = spot.filter(|&spot| field.state[spot] == State::Undecided);
        Ok(spot.and_then(|spot| self.guesser.outlook(field, &self.count, &self.settings, spot)))
    }
}

/// A position with every certain cell recorded, and `count` up to date with it.
fn settled(position: &Position, count: &mut Count) -> Result<Field, SolveError> {
    let mut field = Field::of(position);
    count.run(&mut field)?;
    while count.settle(&mut field) {
        count.rerun(&mut field)?;
    }
    Ok(field)
}

fn first_click(position: &Position, rules: Rules, guesser: &mut Guesser, settings: &Settings) -> Cell {
    match position.mines().and_then(|mines| Level::new(position.size(), mines).ok()) {
        Some(level) => guesser.first_click(level, rules, settings),
        None => book::first_click(position.size(), rules),
    }
}

/// Whether the next click is a game's first.
fn is_unstarted(position: &Position, field: &Field) -> bool {
    field.undecided == position.size().area() && field.unseen.is_empty()
}
