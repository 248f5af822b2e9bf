//! What is worked out once for all the cells of a position.

use super::{POSITION_FEATURES, fading};
use crate::count::Count;
use crate::field::{Field, Spot, State};
use crate::guess::fifty_fifty::{self, Domino, Square};
use crate::guess::lanes::Lanes;

/// An area of undecided cells is measured up to this size.
const LARGE_AREA: usize = 40;

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub least_risk: f32,
    pub features: [f32; POSITION_FEATURES],
    /// For each undecided frontier cell and its neighbours: the mask of its neighbours on the frontier.
    pub frontier: Vec<u8>,
    /// The shapes that may turn out to be 50/50s, each with the chance of that.
    pub(super) dominoes: Vec<(Domino, f32)>,
    pub(super) squares: Vec<(Square, f32)>,
    /// For each group, the share of its cells that touch no interior cell.
    pub(super) enclosed: Vec<f32>,
    notes: Vec<Notes>,
    noted: Vec<Spot>,
}

/// What is noted of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notes {
    /// The part of its risk that would have to be taken anyway, in a domino's 50/50.
    pub credit: f32,
    /// The part of that credit which it has as a spy, and the like credit for squares.
    pub as_spy: f32,
    pub in_squares: f32,
    /// The number of undecided cells that it is joined to, up to `LARGE_AREA`; 0 if that has not been measured.
    area: u8,
}

impl Notes {
    /// The size of the cell's area, unless that is large.
    pub fn pocket(&self) -> Option<usize> {
        Some(usize::from(self.area)).filter(|&area| area < LARGE_AREA)
    }
}

impl Survey {
    pub fn take(&mut self, field: &Field, count: &Count) {
        self.noted.drain(..).for_each(|spot| self.notes[spot] = Notes::default());
        self.notes.resize(field.state.len(), Notes::default());
        self.frontier.clear();
        self.frontier.resize(field.state.len(), 0);
        let mut least_risk = if count.interior > 0 { count.interior_risk } else { 1.0 };
        for group in &count.groups {
            least_risk = least_risk.min(group.risk);
            group.cells(field).for_each(|spot| field.mark_around(&mut self.frontier, spot));
        }
        self.least_risk = least_risk as f32;
        self.enclosed.clear();
        let mut enclosed_doubt = 0.0;
        for group in &count.groups {
            let enclosed = group.cells(field).filter(|&spot| field.around[spot] == self.frontier[spot]).count() as f32;
            self.enclosed.push(enclosed / f32::from(group.size));
            enclosed_doubt += enclosed * (group.risk * (1.0 - group.risk)) as f32;
        }
        let forced_risks = self.list_fifty_fifties(field, count);

        let is_free = |&spot: &Spot| field.is_interior(spot) && field.around[spot] & self.frontier[spot] == 0;
        let free_corners = field.corners().into_iter().filter(is_free).count();
        let decided = field.size.area() - field.undecided;
        let density = field.mines_left().map_or(count.interior_risk, |mines| mines as f64 / field.undecided as f64);
        self.features = [
            4.0 * self.least_risk,
            4.0 * density as f32,
            fading(field.undecided, 40.0),
            fading(count.interior, 8.0),
            fading(decided, 16.0),
            fading(field.undecided - count.interior, 16.0),
            fading(free_corners, 1.0),
            fading(count.interior, 120.0),
            enclosed_doubt / (2.0 + enclosed_doubt),
            2.0 * forced_risks.min(1.0),
        ];
    }

    #[inline]
    pub fn notes(&self, spot: Spot) -> &Notes {
        &self.notes[spot]
    }

    fn note(&mut self, spot: Spot) -> &mut Notes {
        self.noted.push(spot);
        &mut self.notes[spot]
    }

    /// Lists the dominoes and squares, credits their cells, and returns the 50/50s to be expected of them.
    fn list_fifty_fifties(&mut self, field: &Field, count: &Count) -> f32 {
        self.dominoes.clear();
        for group in count.groups.iter().filter(|group| group.size > 1) {
            for domino in fifty_fifty::dominoes(field, group) {
                let blind: f64 = domino.spies().iter().map(|&spy| count.risk(field, spy)).product();
                self.dominoes.push((domino, (blind * group.risk.min(1.0 - group.risk)) as f32));
                let credit = (blind * group.split) as f32;
                domino.cells.iter().chain(domino.spies()).for_each(|&spot| self.note(spot).credit += credit);
                domino.spies().iter().for_each(|&spot| self.notes[spot].as_spy += credit);
            }
        }
        self.squares.clear();
        fifty_fifty::each_square(field, count, |square| {
            let forced_risk = square.forced_risk(|spot| Lanes::all(count.risk(field, spot) as f32)).0[0];
            self.squares.push((square, forced_risk));
            square.cells.iter().chain(square.spies()).for_each(|&spot| self.note(spot).in_squares += forced_risk);
        });
        self.dominoes
            .iter()
            .map(|(_, forced_risk)| forced_risk)
            .chain(self.squares.iter().map(|(_, forced_risk)| forced_risk))
            .sum()
    }

    /// Notes the size of the area of undecided cells that holds `spot`.
    pub fn measure_area(&mut self, field: &Field, spot: Spot) {
        const REACHED: u8 = u8::MAX;
        if self.notes[spot].area != 0 {
            return;
        }
        // Most cells lie in the open, where a flood would look at each cell eight times to prove that.
        let is_large = |near: Spot| usize::from(self.notes[near].area) == LARGE_AREA;
        if field.undecided_around(spot).any(is_large) || reaches_far(field, spot) {
            self.note(spot).area = LARGE_AREA as u8;
            return;
        }
        let first = self.noted.len();
        self.note(spot).area = REACHED;
        let (mut done, mut is_large) = (first, false);
        while let Some(&cell) = self.noted.get(done).filter(|_| !is_large) {
            done += 1;
            for near in field.undecided_around(cell) {
                match self.notes[near].area {
                    0 => self.note(near).area = REACHED,
                    area => is_large |= area != REACHED,
                }
            }
            is_large |= self.noted.len() - first >= LARGE_AREA;
        }
        let area = if is_large { LARGE_AREA } else { done - first };
        self.noted[first..].iter().for_each(|&cell| self.notes[cell].area = area as u8);
    }
}

/// Whether the undecided cells in line with `spot`, and those in line across each of them, make a large area.
fn reaches_far(field: &Field, spot: Spot) -> bool {
    let line = |from: Spot, dx, dy| {
        let steps = std::iter::successors(Some(from), move |&spot| Some(field.step(spot, dx, dy)));
        steps.take_while(|&spot| field.state[spot] == State::Undecided)
    };
    let mut cells = 0;
    line(spot, 0, 1).chain(line(spot, 0, -1).skip(1)).any(|middle| {
        cells += line(middle, 1, 0).take(LARGE_AREA).count() + line(middle, -1, 0).take(LARGE_AREA).count() - 1;
        cells >= LARGE_AREA
    })
}
