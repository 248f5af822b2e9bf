//! Probabilities when the mine total is unknown or the position is too tangled to count.
//!
//! The total is replaced by fixed odds of a mine in every cell. Parts that were swept are then exact for those odds,
//! and the others go to belief propagation. No verdict comes from an estimate.

use minefinder_board::{Cell, Size};

use super::Count;
use super::sweep::Budget;
use super::wide::Wide;
use crate::SolveError;
use crate::field::{Field, Spot, State, bits};

const ROUNDS: usize = 40;
/// No estimate is surer than these odds.
const SUREST: f64 = 1e4;

/// Settles what the clues within small overlapping windows prove alone, and says whether that was anything.
pub(super) fn settle_in_windows(field: &mut Field) -> Result<bool, SolveError> {
    const SIDE: usize = 9;
    const STRIDE: usize = 4;
    let (before, size) = (field.undecided, field.size);
    let mut count = Count::default();
    for corner in size.cells().filter(|cell| usize::from(cell.x) % STRIDE == 0 && usize::from(cell.y) % STRIDE == 0) {
        let on_board = |cell: Cell| Cell::new(corner.x + cell.x, corner.y + cell.y);
        let (width, height) = (size.width() - usize::from(corner.x), size.height() - usize::from(corner.y));
        let inner = Size::new(width.min(SIDE), height.min(SIDE)).expect("a window is a small board");
        let mut window = Field::from_rows(inner, None, |y, states, numbers| {
            for (x, (state, number)) in states.iter_mut().zip(numbers).enumerate() {
                let spot = field.spot(on_board(Cell::new(x as u16, y as u16)));
                let cut = (x == 0 && corner.x > 0) || (y == 0 && corner.y > 0) || x == SIDE - 1 || y == SIDE - 1;
                (*state, *number) = match field.state[spot] {
                    State::Undecided => (State::Undecided, 0),
                    State::Open if !cut => (State::Open, field.need[spot]),
                    _ => (State::Safe, 0),
                };
            }
        });
        match window.apply_rules().and_then(|()| count.sweep_parts(&window, Budget::SMALL)) {
            Err(SolveError::Conflict { cell }) => return Err(SolveError::Conflict { cell: on_board(cell) }),
            other => other?,
        }
        count.settle(&mut window);
        for cell in inner.cells() {
            let (spot, found) = (field.spot(on_board(cell)), window.state[window.spot(cell)]);
            if field.state[spot] == State::Undecided && found != State::Undecided {
                field.settle(spot, found == State::Mine);
            }
        }
        field.apply_rules()?;
    }
    Ok(field.undecided < before)
}

impl Count {
    pub(super) fn estimate(&mut self, field: &Field) {
        let tangled = self.groups.iter().filter(|group| !self.parts[group.part].is_swept());
        let mut beliefs = Beliefs::new(field, tangled.flat_map(|group| group.cells(field)).collect());
        let density = match field.mines_left() {
            Some(mines) => mines as f64 / field.undecided.max(1) as f64,
            None => likely_density(field),
        };
        let mut odds = (density / (1.0 - density)).clamp(1.0 / SUREST, SUREST);
        let rounds = if field.total.is_none() && beliefs.cells.is_empty() { 0 } else { ROUNDS };
        for _ in 0..rounds {
            beliefs.pass_messages(field, odds);
            if let Some(mines) = field.mines_left() {
                let tangled: f64 = beliefs.cells.iter().map(|&spot| beliefs.risk(spot, odds)).sum();
                let expected = tangled + self.weigh_by_odds(odds) + self.interior as f64 * odds / (1.0 + odds);
                let clear = |mines: f64| field.undecided as f64 - mines + 0.01;
                let error = (mines as f64 + 0.01) / (expected + 0.01) * clear(expected) / clear(mines as f64);
                odds = (odds * error).clamp(1.0 / SUREST, SUREST);
            }
        }
        self.weigh_by_odds(odds);
        self.interior_risk = odds / (1.0 + odds);
        for part in 0..self.parts.len() {
            if self.parts[part].is_swept() {
                self.count_back(part);
            } else {
                for group in &mut self.groups[self.parts[part].groups.clone()] {
                    group.risk = beliefs.risk(group.first_cell(field), odds);
                }
            }
        }
    }

    /// Sets the chances of the swept parts' layouts, and returns the mines that those parts are expected to hold.
    fn weigh_by_odds(&mut self, odds: f64) -> f64 {
        let mut expected = 0.0;
        for part in self.parts.iter().filter(|part| part.is_swept()) {
            let powers = std::iter::successors(Some(Wide::ONE), |&power| Some(power * Wide::new(odds)));
            let terms = self.ways[part.ways.clone()].iter().zip(powers);
            let whole = terms.clone().fold(Wide::ZERO, |sum, (&ways, power)| sum + Wide::new(ways) * power);
            for (extra, (&ways, power)) in terms.enumerate() {
                let chance = if ways == 0.0 { 0.0 } else { power.share_of(whole) };
                self.chances[part.chances + extra] = chance;
                expected += ways * chance * (part.fewest + extra) as f64;
            }
        }
        expected
    }
}

/// The share of mines among the decided cells, drawn towards that of a usual board while those are few.
fn likely_density(field: &Field) -> f64 {
    const USUAL: f64 = 0.19;
    const WEIGHT_OF_USUAL: f64 = 100.0;
    let decided = field.size.area() - field.undecided;
    (field.known_mines as f64 + USUAL * WEIGHT_OF_USUAL) / (decided as f64 + WEIGHT_OF_USUAL)
}

/// What each clue tells each of its cells: a factor on the odds of a mine there.
struct Beliefs {
    cells: Vec<Spot>,
    clues: Vec<(Spot, [f64; 8])>,
    /// The product of the factors that each spot is told.
    told: Vec<f64>,
}

impl Beliefs {
    fn new(field: &Field, cells: Vec<Spot>) -> Self {
        let mut clues: Vec<Spot> = cells.iter().flat_map(|&spot| field.clues_around(spot)).collect();
        clues.sort_unstable();
        clues.dedup();
        let told = vec![1.0; if cells.is_empty() { 0 } else { field.state.len() }];
        Self { cells, clues: clues.into_iter().map(|clue| (clue, [1.0; 8])).collect(), told }
    }

    fn risk(&self, spot: Spot, odds: f64) -> f64 {
        let odds = (odds * self.told[spot]).clamp(1.0 / SUREST, SUREST);
        odds / (1.0 + odds)
    }

    fn pass_messages(&mut self, field: &Field, odds: f64) {
        for (clue, factors) in &mut self.clues {
            let (steps, need) = (bits(field.around[*clue]), field.need[*clue] as usize);
            let mut heard = [0.0; 8];
            steps.clone().for_each(|step| heard[step] = odds * self.told[field.neighbour(*clue, step)] / factors[step]);
            for step in steps.clone() {
                // The weight of each number of mines among the clue's other cells.
                let mut others = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
                for other in steps.clone().filter(|&other| other != step) {
                    (1..=need).rev().for_each(|mines| others[mines] += others[mines - 1] * heard[other]);
                }
                // Going only half way damps the swings that loops of clues cause.
                let factor = (factors[step] * others[need - 1] / others[need]).sqrt().clamp(1.0 / SUREST, SUREST);
                self.told[field.neighbour(*clue, step)] *= factor / factors[step];
                factors[step] = factor;
            }
        }
    }
}
