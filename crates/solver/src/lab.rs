//! The solver's insides, for the programs that measure and train it. Nothing here is a stable interface.

use minefinder_board::{Cell, Level, Position, Rng};

use crate::count::Count;
use crate::field::{Field, State};
use crate::guess::rank::Candidate;
use crate::guess::{Guesser, book};
use crate::{SolveError, Solver};

pub use crate::guess::Guess;
pub use crate::guess::book::first_click;
pub use crate::guess::features::{CELL_FEATURES, OUTCOME_FEATURES, POSITION_FEATURES};
pub use crate::guess::net::{HIDDEN, Model, Net, Units};
pub use crate::guess::rank::Outcome;
pub use crate::guess::sequel::SEQUEL_FEATURES;
pub use crate::settings::{Settings, Value};
pub use crate::vectors::widest;

/// What the solver knows of a game in play. Kept from move to move, it saves reading the position again.
#[derive(Clone, Debug)]
pub struct Knowledge(Field);

impl Knowledge {
    /// A game before its first click.
    pub fn new(level: Level) -> Self {
        Self(Field::hidden(level.size(), Some(level.mines())))
    }

    /// A game in play.
    pub fn of(position: &Position) -> Self {
        Self(Field::of(position))
    }

    /// Records the number that a guess showed.
    pub fn open(&mut self, cell: Cell, number: u8) {
        self.0.open(self.0.spot(cell), number);
    }

    /// The number of cells that are not yet known to be safe or mines.
    pub fn undecided(&self) -> usize {
        self.0.undecided
    }

    /// The open cells.
    pub fn opened(&self) -> impl Iterator<Item = Cell> {
        self.0.spots(State::Open).map(|spot| self.0.cell(spot))
    }
}

/// A game in which no cell is certain.
pub struct Turn<'a> {
    field: &'a Field,
    count: &'a Count,
    guesser: &'a mut Guesser,
}

/// A cell as the model sees it.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The cell.
    pub cell: Cell,
    /// The chance that it is safe.
    pub safety: f32,
    /// Its score under the settings that ranked it.
    pub score: f32,
    /// What the model is told of it.
    pub features: [f32; CELL_FEATURES],
}

impl Solver {
    /// Opens certain cells, asking `reveal` for their numbers, until it must guess or, with `None`, has won.
    ///
    /// The guesses are those that [`Solver::decide`] makes.
    #[doc(hidden)]
    pub fn advance<'a>(
        &'a mut self,
        knowledge: &'a mut Knowledge,
        mut reveal: impl FnMut(Cell) -> u8,
    ) -> Result<Option<Turn<'a>>, SolveError> {
        let field = &mut knowledge.0;
        loop {
            while let Some(spot) = field.pending.pop() {
                field.open(spot, reveal(field.cell(spot)));
            }
            field.apply_one_clue_rules()?;
            if !field.pending.is_empty() || field.apply_two_clue_rule() {
                continue;
            }
            if field.undecided == 0 {
                return Ok(None);
            }
            self.count.run(field)?;
            if !self.count.settle(field) && field.pending.is_empty() {
                return Ok(Some(Turn { field, count: &self.count, guesser: &mut self.guesser }));
            }
        }
    }
}

impl Turn<'_> {
    /// The guess that these settings make.
    ///
    /// # Panics
    /// If every undecided cell is unseen.
    pub fn guess(&mut self, settings: &Settings) -> Guess {
        self.guesser.guess(self.field, self.count, settings).expect("a game has a cell to guess")
    }

    /// The chance of a mine in an undecided cell.
    pub fn risk(&self, cell: Cell) -> f64 {
        self.count.risk(self.field, self.field.spot(cell))
    }

    /// The cells that may or may not be mines.
    pub fn undecided(&self) -> impl Iterator<Item = Cell> {
        self.field.spots(State::Undecided).map(|spot| self.field.cell(spot))
    }

    /// The chance of winning by opening `cell` and playing perfectly after, if these settings can search that.
    pub fn win_chance(&mut self, cell: Cell, settings: &Settings) -> Option<f64> {
        Some(self.guesser.solve(self.field, self.count, settings, Some(self.field.spot(cell)))?.win_chance)
    }

    /// The position's name in the opening book, if it is early enough to have one.
    pub fn book_name(&self) -> Option<String> {
        book::name(self.field)
    }

    /// The mines of a layout drawn uniformly from those that fit, unless the count is an estimate.
    pub fn draw(&self, rng: &mut Rng) -> Option<Vec<Cell>> {
        self.count.exact.then(|| {
            let mut mines: Vec<_> = self.field.spots(State::Mine).collect();
            self.count.draw(self.field, rng, &mut mines);
            mines.into_iter().map(|spot| self.field.cell(spot)).collect()
        })
    }

    /// The cells that the settings consider, best first; with no `breadth`, by a glance alone.
    pub fn choices(&mut self, settings: &Settings) -> Vec<Choice> {
        let ranking = &mut self.guesser.ranking;
        ranking.glance(self.field, self.count, settings);
        if settings.breadth > 0 {
            ranking.look_ahead(self.field, self.count, settings);
        }
        ranking.probe.prepare(self.field, self.count);
        let choices = ranking.candidates.iter().map(|candidate| Choice {
            cell: self.field.cell(candidate.spot),
            safety: candidate.safety,
            score: candidate.score,
            features: ranking.features[candidate.index],
        });
        choices.collect()
    }

    /// After [`Self::choices`], what a cell might show, unless it is dead or cannot be probed.
    pub fn outcomes(&mut self, cell: Cell, settings: &Settings) -> Option<Vec<Outcome>> {
        let ranking = &mut self.guesser.ranking;
        let outcomes = ranking.outcomes(self.field, self.count, self.field.spot(cell), settings)?;
        (!ranking.probe.is_dead()).then(|| outcomes.collect())
    }

    /// After [`Self::choices`], the score of one of them once it is probed.
    pub fn score(&mut self, cell: Cell, settings: &Settings) -> Option<f32> {
        let candidate = self.candidate(cell)?;
        self.guesser.ranking.score(self.field, self.count, &candidate, settings)
    }

    fn candidate(&self, cell: Cell) -> Option<Candidate> {
        self.guesser.ranking.candidates.iter().find(|it| it.spot == self.field.spot(cell)).cloned()
    }

    /// After [`Self::choices`], what follows each likely number of one of them, up to the next guess.
    pub fn sequels(&mut self, cell: Cell, settings: &Settings) -> Option<Vec<Outcome<SEQUEL_FEATURES>>> {
        let candidate = self.candidate(cell)?;
        let Guesser { ranking, sequel, .. } = &mut *self.guesser;
        Some(sequel.follow(self.field, self.count, ranking, &candidate, settings))
    }
}
