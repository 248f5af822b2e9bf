//! The solver's insides, for the programs that measure and train it. Nothing here is a stable interface.

use minefinder_board::{Cell, Layout, Level, Position, Rng, Rules};

use crate::count::Count;
use crate::field::{Field, State};
use crate::guess::search::step::{Fork, Step, Stepper};
use crate::guess::{Guesser, book};
use crate::{SolveError, Solver};

pub use crate::guess::Guess;
pub use crate::guess::book::first_click;
pub use crate::guess::features::{CELL_FEATURES, OUTCOME_FEATURES};
pub use crate::guess::net::{HIDDEN, Model, Net, Units};
pub use crate::guess::rank::Outcome;
pub use crate::guess::search::portrait::Likeness;
pub use crate::guess::search::value::{JOINED, Layer, NARROW, SUM_SCALE, ValueNet};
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

    /// Opens up to `most` cells that the one- and two-clue rules show to be safe, asking `reveal` for the numbers.
    pub fn follow_rules(&mut self, mut most: usize, mut reveal: impl FnMut(Cell) -> u8) -> Result<(), SolveError> {
        let field = &mut self.0;
        loop {
            while let Some(spot) = field.pending.pop_if(|_| most > 0) {
                field.open_and_settle(spot, reveal(field.cell(spot)));
                most -= 1;
            }
            field.apply_one_clue_rules()?;
            if most == 0 || field.pending.is_empty() && !field.apply_two_clue_rule() {
                return Ok(());
            }
        }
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
    /// The first click that these settings make.
    #[doc(hidden)]
    pub fn first_click(&mut self, level: Level, rules: Rules, settings: &Settings) -> Cell {
        self.guesser.first_click(level, rules, settings)
    }

    /// Opens certain cells, asking `reveal` for their numbers, until it must guess or, with `None`, has won.
    ///
    /// The guesses are those that [`Solver::decide`] makes.
    #[doc(hidden)]
    pub fn advance<'a>(
        &'a mut self,
        knowledge: &'a mut Knowledge,
        mut reveal: impl FnMut(Cell) -> u8,
    ) -> Result<Option<Turn<'a>>, SolveError> {
        loop {
            knowledge.follow_rules(usize::MAX, &mut reveal)?;
            if knowledge.0.undecided == 0 {
                return Ok(None);
            }
            self.count.run(&mut knowledge.0)?;
            if !self.count.settle(&mut knowledge.0) && knowledge.0.pending.is_empty() {
                return Ok(Some(Turn { field: &knowledge.0, count: &self.count, guesser: &mut self.guesser }));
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
        self.count.exact.then(|| draw(self.field, self.count, rng))
    }

    /// The cells that the settings consider, best first; with no `breadth`, by a glance alone.
    pub fn choices(&mut self, settings: &Settings) -> Vec<Choice> {
        let ranking = &mut self.guesser.ranking;
        ranking.glance(self.field, self.count, settings, settings.margin);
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
}

/// Plays a game a click at a time, as the search does within its trees.
#[derive(Debug, Default)]
pub struct Scout(Stepper);

/// One click of a [`Scout`].
#[derive(Clone, Debug)]
pub struct Click {
    /// The network's chance of winning before it, by way of every number that might have shown.
    pub before: f32,
    /// The chance that it was safe.
    pub safety: f32,
    /// The chance that `before` allowed for the number that did show.
    pub after: f32,
    /// The position after it.
    pub likeness: Likeness,
    /// The safe cells then in hand.
    pub telling: f32,
}

/// Where a [`Scout`] has got to.
#[derive(Clone, Debug)]
pub enum Scouted {
    /// The game goes on.
    Click(Click),
    /// The rest is solved, and has this chance of being won.
    Solved(f32),
}

impl Scout {
    /// Makes the next click, unless the position is out of the search's reach. A guess strays to another likely cell
    /// with chance `stray`, and never loses: `layout` is drawn again until it is safe.
    pub fn click(
        &mut self,
        knowledge: &mut Knowledge,
        layout: &mut Layout,
        settings: &Settings,
        stray: f64,
        rng: &mut Rng,
    ) -> Option<Scouted> {
        let field = &mut knowledge.0;
        let best = match self.0.step(field, settings)? {
            Step::Solved(value) => return Some(Scouted::Solved(value)),
            Step::Fork(fork) => fork,
        };
        let strays = best.safety < 1.0 && best.safety > 0.6 && rng.unit() < stray;
        let fork = if strays { self.stray(field, settings, rng)? } else { best };
        let cell = field.cell(fork.spot);
        while layout.is_mine(cell) {
            let mines = draw(field, &self.0.count, rng);
            *layout = Layout::new(field.size, mines).ok()?;
        }
        field.open(fork.spot, layout.number(cell));
        let lane = field.need[fork.spot] as usize;
        let (after, telling) = (*fork.values.0.get(lane)?, fork.telling.0[lane]);
        let likeness = self.0.portrait.likeness(lane);
        Some(Scouted::Click(Click { before: best.value(), safety: fork.safety, after, likeness, telling }))
    }

    fn stray(&mut self, field: &Field, settings: &Settings, rng: &mut Rng) -> Option<Fork> {
        const MOST_RIVALS: usize = 6;
        self.0.ranking.glance(field, &self.0.count, settings, settings.margin);
        let candidates = &self.0.ranking.candidates;
        let spot = candidates[rng.below(candidates.len().min(MOST_RIVALS))].spot;
        self.0.fork(field, spot, settings, true)?
    }
}

fn draw(field: &Field, count: &Count, rng: &mut Rng) -> Vec<Cell> {
    let mut mines: Vec<_> = field.spots(State::Mine).collect();
    count.draw(field, rng, &mut mines);
    mines.into_iter().map(|spot| field.cell(spot)).collect()
}
