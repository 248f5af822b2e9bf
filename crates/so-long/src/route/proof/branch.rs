//! Splits a problem in two: a tour crosses the border of a set of stops either twice, or at least four times.
//!
//! For a set of two stops that is "the leg is used, or it is not". Larger sets matter in mazes, where forbidding one
//! leg only makes the solution use another just as long.

use std::rc::Rc;

use super::cut::Cut;
use super::graph::{EPSILON, Graph};
use super::relaxation::Relaxation;
use crate::route::clock::Clock;

const LEGS_TRIED: usize = 6;
const SETS_TRIED: usize = 10;
const PIVOTS_PER_TRY: usize = 40;

#[derive(Clone)]
pub(super) struct Choice {
    pub cut: Rc<Cut>,
    pub twice: bool,
}

impl Choice {
    pub fn bounds(&self) -> (f64, f64) {
        if self.twice { (2.0, 2.0) } else { (4.0, self.cut.range().1) }
    }
}

/// The two halves of the split that raises the objective most in a short trial, the more promising last.
/// `None` if the solution is whole.
pub(super) fn split(relaxation: &mut Relaxation, support: &Graph, cutoff: f64, clock: &Clock) -> Option<[Choice; 2]> {
    let cuts = candidates(relaxation, support);
    let rows: Vec<usize> = cuts.iter().map(|cut| relaxation.row_of(cut)).collect();
    let now = relaxation.lp.objective();
    let mut chosen: Option<(f64, [Choice; 2])> = None;
    for (cut, row) in cuts.into_iter().zip(rows) {
        let mut halves = [false, true].map(|twice| Choice { cut: Rc::clone(&cut), twice });
        let gains =
            [0, 1].map(|half| relaxation.lp.probe(row, halves[half].bounds(), cutoff, PIVOTS_PER_TRY) - now + 1e-5);
        if gains[0] < gains[1] {
            halves.reverse();
        }
        if chosen.as_ref().is_none_or(|(score, _)| gains[0] * gains[1] > *score) {
            chosen = Some((gains[0] * gains[1], halves));
        }
        if now + gains[0].min(gains[1]) >= cutoff || clock.is_up() {
            break;
        }
    }
    chosen.map(|(_, halves)| halves)
}

/// Sets whose border carries about 3.
fn candidates(relaxation: &Relaxation, support: &Graph) -> Vec<Rc<Cut>> {
    let stops = support.len();
    let mut inside = vec![false; stops];
    let mut legs: Vec<(f64, Vec<u32>)> = Vec::new();
    for (column, leg) in relaxation.legs().iter().enumerate() {
        let value = relaxation.lp.value(column);
        if value.min(1.0 - value) > EPSILON {
            legs.push((-value.min(1.0 - value) * f64::from(leg.length).sqrt(), vec![leg.a, leg.b]));
        }
    }

    let mut sets: Vec<(f64, Vec<u32>)> = Vec::new();
    let mut consider = |set: &[u32], weight: f64| {
        let off = (support.boundary(set, &mut inside) - 3.0).abs();
        if set.len() > 2 && off < 0.7 {
            sets.push((-(1.0 - off) * weight, set.to_vec()));
        }
    };
    for (cut, price) in relaxation.duals().of_cuts {
        for set in cut.sets() {
            consider(set, price.abs());
        }
    }

    let mut cuts: Vec<Rc<Cut>> = Vec::new();
    for (mut list, count) in [(sets, SETS_TRIED), (legs, LEGS_TRIED)] {
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        for cut in list.into_iter().filter_map(|(_, set)| Cut::subtour(set, stops)).take(count).map(Rc::new) {
            if !cuts.contains(&cut) {
                cuts.push(cut);
            }
        }
    }
    cuts
}
