//! Turns any prices on the stops and cuts into a bound on every tour.
//!
//! A tour's length is the sum of its legs' reduced costs, plus twice each stop's price, plus each cut's price times
//! its crossings. Taking each term at its least gives a bound that holds however the prices were found, and for
//! all legs, not only those that the linear programme knows.

use std::rc::Rc;

use super::cut::Cut;
use crate::route::clock::Clock;
use crate::route::distances::{Distances, Leg};
use crate::route::tour::Tour;

/// For each stop, the later stops that a shorter tour might join it to, with their distances.
pub(super) type Eligible = Vec<Vec<(u32, u32)>>;

type PricedSet<'a> = (&'a [u32], f64);

pub(super) struct Duals {
    pub of_stops: Vec<f64>,
    pub of_cuts: Vec<(Rc<Cut>, f64)>,
    /// What the prices of the stops and cuts add to every tour, at least.
    pub constant: f64,
}

/// Which legs a scan looks at.
pub(super) struct Scope<'a> {
    pub distances: &'a mut Distances,
    /// All legs if `None`.
    pub eligible: Option<&'a Eligible>,
    /// Any tour will do, but a good one crosses few borders, which makes the scan fast.
    pub tour: &'a Tour,
    pub clock: &'a Clock<'a>,
}

impl Duals {
    /// The bound, and the legs with a negative reduced cost. `None` if time ran out.
    pub fn bound(&self, scope: Scope) -> Option<(f64, Vec<(f64, Leg)>)> {
        let (mut bound, mut negative) = (self.constant, Vec::new());
        let mut of_stop = Vec::new();
        let finished = self.scan(scope, -1e-10, |leg| {
            match leg {
                Some((reduced, leg)) => {
                    bound += reduced;
                    of_stop.extend((leg.length > 0).then_some((reduced, leg)));
                }
                None => {
                    // A few of each stop's are enough to change the prices.
                    of_stop.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.length.cmp(&b.1.length)));
                    negative.extend(of_stop.drain(..).take(6));
                }
            }
            true
        });
        // The legs that the scan skipped are within its threshold of 0, and a tour has one for each stop.
        finished.then_some((bound - 1e-10 * self.of_stops.len() as f64 - self.rounding(), negative))
    }

    /// An allowance for rounding that grows with the prices, so that wild ones from a failed solve prove nothing.
    fn rounding(&self) -> f64 {
        let of_cuts = self.of_cuts.iter().map(|(cut, price)| price.abs() * cut.size() as f64);
        1e-13 * self.of_stops.iter().map(|price| price.abs()).chain(of_cuts).sum::<f64>()
    }

    /// The legs whose reduced cost is under `room`, unless they are more than `most`.
    pub fn legs_within(&self, scope: Scope, room: f64, most: usize) -> Option<Eligible> {
        let mut eligible = vec![Vec::new(); self.of_stops.len()];
        let (mut count, mut allowed) = (0, most / 4);
        let finished = self.scan(scope, room, |leg| {
            match leg {
                Some((_, Leg { length: 0, .. })) => {}
                Some((_, Leg { a, b, length })) => {
                    eligible[a as usize].push((b, length));
                    count += 1;
                }
                None => allowed += most / self.of_stops.len(),
            }
            count <= allowed
        });
        finished.then_some(eligible)
    }

    /// Shows `visit` every tie, and every leg whose reduced cost is under `threshold`; and `None` after each stop's.
    /// Returns false if `visit` did, or time ran out.
    fn scan(&self, scope: Scope, threshold: f64, mut visit: impl FnMut(Option<(f64, Leg)>) -> bool) -> bool {
        let Scope { distances, eligible, tour, clock } = scope;
        let (total, changes) = self.along(tour);
        // For each stop, the price of it and of the sets that part it from the current stop, less the current total.
        let mut toll = total.clone();
        let mut near = Vec::new();
        for (&a, changes) in tour.order().iter().zip(changes) {
            for (set, price) in changes {
                set.iter().for_each(|&stop| toll[stop as usize] -= 2.0 * price);
            }
            let own = total[a as usize];
            let tied = distances.tied(a).filter(|&b| b > a);
            near.clear();
            match eligible {
                Some(eligible) => near.extend_from_slice(&eligible[a as usize]),
                None => {
                    for b in as_the_crow_flies(distances.coordinates(), a, &toll, own + threshold) {
                        let limit = (own + toll[b as usize] + threshold).ceil() as u32;
                        let (from, to) = if own >= total[b as usize] { (a, b) } else { (b, a) };
                        near.extend(
                            distances.below(from, to, limit).filter(|_| Some(b) != tied).map(|length| (b, length)),
                        );
                        if distances.has_toiled() && clock.is_up() {
                            return false;
                        }
                    }
                }
            }
            for (b, length) in near.iter().copied().chain(tied.map(|b| (b, 0))) {
                let reduced = f64::from(length) - own - toll[b as usize];
                if (length == 0 || reduced < threshold) && !visit(Some((reduced, Leg { a, b, length }))) {
                    return false;
                }
            }
            if !visit(None) || (eligible.is_none() && clock.is_up()) {
                return false;
            }
        }
        true
    }

    /// Each stop's price with those of all its sets; and for each place on the tour, the sets entered there with
    /// their prices, and the sets left with their prices negated.
    fn along(&self, tour: &Tour) -> (Vec<f64>, Vec<Vec<PricedSet<'_>>>) {
        let mut total = self.of_stops.clone();
        let mut changes = vec![Vec::new(); total.len() + 1];
        let mut inside = vec![false; total.len() + 2];
        for (set, price) in self.of_cuts.iter().flat_map(|(cut, price)| cut.sets().iter().map(|set| (&set[..], *price)))
        {
            let places = || set.iter().map(|&stop| tour.position(stop));
            set.iter().for_each(|&stop| total[stop as usize] += price);
            places().for_each(|at| inside[at + 1] = true);
            for at in places() {
                changes[at].extend((!inside[at]).then_some((set, price)));
                changes[at + 1].extend((!inside[at + 2]).then_some((set, -price)));
            }
            places().for_each(|at| inside[at + 1] = false);
        }
        (total, changes)
    }
}

/// The stops after `a` that would be nearer than their toll plus `allowance` if there were no walls.
fn as_the_crow_flies(coordinates: &[[i32; 2]], a: u32, toll: &[f64], allowance: f64) -> Vec<u32> {
    let ([ax, ay], first) = (coordinates[a as usize], a as usize + 1);
    let later = (a + 1..).zip(coordinates[first..].iter().zip(&toll[first..]));
    later
        .filter(|(_, ([x, y], toll))| f64::from((x - ax).abs() + (y - ay).abs()) < **toll + allowance)
        .map(|(b, _)| b)
        .collect()
}
