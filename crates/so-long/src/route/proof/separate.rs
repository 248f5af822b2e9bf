//! One round of cutting: finds cuts that the relaxation's solution breaks, and adds the best.

use std::rc::Rc;

use super::cut::Cut;
use super::graph::Graph;
use super::relaxation::Relaxation;
use super::tighten::Tightener;
use super::{combs, subtours};
use crate::route::Random;
use crate::route::clock::Clock;

/// A comb that is broken by less than this is not worth a row.
const BROKEN: f64 = -0.02;

/// Adds broken subtour cuts, and returns how many.
pub(super) fn add_subtours(relaxation: &mut Relaxation, support: &Graph) -> usize {
    let cuts = subtours::violated(support, &mut relaxation.lp.work);
    cuts.into_iter().map(|cut| usize::from(relaxation.add_cut(Rc::new(cut)))).sum()
}

/// Adds broken cuts from the pool, and returns how many.
pub(super) fn add_from_pool(relaxation: &mut Relaxation, support: &Graph) -> usize {
    let mut inside = vec![false; support.len()];
    let mut broken = Vec::new();
    relaxation.pool.retain(|cut| {
        relaxation.lp.work += 2 * cut.size() as u64;
        let slack = cut.slack(support, &mut inside);
        broken.extend((slack < BROKEN).then(|| (slack, Rc::clone(cut))));
        slack >= BROKEN
    });
    add_best(relaxation, broken, support.len())
}

/// Adds broken combs, new or made from those in the programme, and returns how many.
pub(super) fn add_combs(relaxation: &mut Relaxation, support: &Graph, random: &mut Random, clock: &Clock) -> usize {
    let fresh = combs::candidates(support, random, clock, &mut relaxation.lp.work);
    let mut seen = rustc_hash::FxHashSet::default();
    let old = relaxation.binding_cuts().filter(|cut| cut.sets().len() > 1).cloned();
    let mut tightener = Tightener::new(support);
    let mut inside = vec![false; support.len()];
    let mut broken = Vec::new();
    for cut in fresh.into_iter().map(Rc::new).chain(old).filter(|cut| seen.insert(Rc::clone(cut))) {
        if clock.is_up() {
            return 0;
        }
        let slack = cut.slack(support, &mut inside);
        let best = tightener.tighten(&cut).map_or((slack, cut), |(better, saved)| (slack - saved, Rc::new(better)));
        broken.extend((best.0 < BROKEN).then_some(best));
    }
    relaxation.lp.work += tightener.work;
    add_best(relaxation, broken, support.len())
}

/// Prefers cuts that are much broken and small, and passes over those whose stops many better ones already hold.
fn add_best(relaxation: &mut Relaxation, mut broken: Vec<(f64, Rc<Cut>)>, stops: usize) -> usize {
    let merit = |(slack, cut): &(f64, Rc<Cut>)| slack / (cut.sets().len() as f64).sqrt();
    broken.sort_by(|a, b| merit(a).total_cmp(&merit(b)).then(a.1.size().cmp(&b.1.size())));
    let mut uses = vec![0u32; stops];
    let mut added = 0;
    for (_, cut) in broken {
        let teeth = &cut.sets()[usize::from(cut.sets().len() > 1)..];
        let crowded = teeth.iter().flatten().all(|&stop| uses[stop as usize] >= 2);
        if !crowded && added < 30 + stops / 10 && relaxation.add_cut(Rc::clone(&cut)) {
            teeth.iter().flatten().for_each(|&stop| uses[stop as usize] += 1);
            added += 1;
        }
    }
    added
}
