//! Nagata's edge assembly crossover: gives one tour a few legs of another, and joins up the loops that this leaves.

use rand::Rng;

use super::Candidates;
use crate::route::Random;
use crate::route::distances::Distances;
use crate::route::groups::Groups;
use crate::route::stops::NONE;
use crate::route::tour::Tour;

/// Two stops and their distance.
type Leg = (u32, u32, u32);
/// A stop's two neighbours, each with its distance.
type Links = [(u32, u32); 2];

/// How a tour differs from its mother.
pub(super) struct Child {
    pub removed: Vec<Leg>,
    pub added: Vec<Leg>,
    /// How much shorter it is.
    pub gain: i64,
}

/// The legs that only one of two tours has fall into cycles that take turns between them. Returns the exchange along
/// each cycle whose father's legs are the shorter. It may leave several loops.
pub(super) fn exchanges(mother: &Tour, father: &Tour, random: &mut Random) -> Vec<Child> {
    let mut unused = [links_of(mother), links_of(father)];
    let [hers, his] = &mut unused;
    for (hers, his) in hers.iter_mut().zip(his) {
        for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            if hers[i].0 == his[j].0 {
                (hers[i].0, his[j].0) = (NONE, NONE);
            }
        }
    }
    let mut found = Vec::new();
    let mut path: Vec<Leg> = Vec::new();
    // Where the path leaves each stop by the mother's leg, and by the father's.
    let mut leaves = vec![[NONE; 2]; mother.order().len()];
    for &start in mother.order() {
        let mut here = start;
        loop {
            let parent = path.len() % 2;
            let (links, coin) = (unused[parent][here as usize], usize::from(random.random::<bool>()));
            let Some((next, length)) = [links[coin], links[1 - coin]].into_iter().find(|link| link.0 != NONE) else {
                break;
            };
            relink(&mut unused[parent], (here, next, length), false);
            leaves[here as usize][parent] = path.len() as u32;
            path.push((here, next, length));
            here = next;
            let first = leaves[here as usize][1 - parent] as usize;
            if first < path.len() {
                let of = |parent: usize| path[first + (first + parent) % 2..].iter().step_by(2).copied();
                let gain = of(0).zip(of(1)).map(|(old, new)| i64::from(old.2) - i64::from(new.2)).sum();
                found.extend((gain > 0).then(|| Child { removed: of(0).collect(), added: of(1).collect(), gain }));
                (first..).zip(path.drain(first..)).for_each(|(at, leg)| leaves[leg.0 as usize][at % 2] = NONE);
            }
        }
    }
    found
}

/// A tour on which children are tried out.
pub(super) struct Mother<'a> {
    tour: &'a Tour,
    links: Vec<Links>,
    in_loop: Vec<bool>,
    /// Effort so far, in stops looked at.
    pub work: u64,
}

impl<'a> Mother<'a> {
    pub fn new(tour: &'a Tour) -> Mother<'a> {
        Mother { tour, links: links_of(tour), in_loop: vec![false; tour.order().len()], work: 0 }
    }

    /// Makes one tour of an exchange's loops, unless that costs all its gain.
    pub fn complete(&mut self, mut child: Child, candidates: &Candidates, distances: &mut Distances) -> Option<Child> {
        self.change(&child.removed, &child.added);
        let is_whole = self.join_loops(&mut child, candidates, distances).is_some();
        for stop in child.removed.iter().flat_map(|leg| [leg.0, leg.1]) {
            self.links[stop as usize] = [true, false].map(|forward| self.tour.beside(stop, forward));
        }
        child.cancel_out();
        is_whole.then_some(child)
    }

    /// The tour of a [completed](Mother::complete) child.
    pub fn into_tour(mut self, child: &Child) -> Tour {
        self.change(&child.removed, &child.added);
        let (mut order, mut legs) = (Vec::with_capacity(self.links.len()), Vec::with_capacity(self.links.len()));
        let (mut before, mut here) = (NONE, 0);
        while order.is_empty() || here != 0 {
            let [first, second] = self.links[here as usize];
            let (next, length) = if first.0 == before { second } else { first };
            order.push(here);
            legs.push(length);
            (before, here) = (here, next);
        }
        assert_eq!(order.len(), self.links.len(), "a completed child is one loop");
        Tour::new(order, legs)
    }

    fn change(&mut self, removed: &[Leg], added: &[Leg]) {
        removed.iter().for_each(|&leg| relink(&mut self.links, leg, false));
        added.iter().for_each(|&leg| relink(&mut self.links, leg, true));
    }

    /// Joins the smallest loop to another until one is left. Loops are told apart by the mother's stretches in them.
    fn join_loops(&mut self, child: &mut Child, candidates: &Candidates, distances: &mut Distances) -> Option<()> {
        let (tour, order) = (self.tour, self.tour.order());
        let later_end = |&(a, b, _): &Leg| tour.position(if tour.beside(a, true).0 == b { b } else { a });
        let mut starts: Vec<usize> = child.removed.iter().map(later_end).collect();
        starts.sort_unstable();
        // The stretch before the first start is the end of the last one.
        let stretch_of = |stop| (starts.partition_point(|&start| start <= tour.position(stop)) % starts.len()) as u32;
        let stretch = |at: usize| match at {
            0 => [&order[..starts[0]], &order[starts[starts.len() - 1]..]],
            _ => [&order[starts[at - 1]..starts[at]], &[]],
        };
        let mut loops = Groups::new(starts.len());
        child.added.iter().for_each(|&(a, b, _)| _ = loops.join(stretch_of(a), stretch_of(b)));
        loop {
            let leaders: Vec<usize> = (0..starts.len() as u32).map(|at| loops.leader(at) as usize).collect();
            let mut sizes = vec![0; starts.len()];
            (0..starts.len()).for_each(|at| sizes[leaders[at]] += stretch(at).map(<[u32]>::len).iter().sum::<usize>());
            let smallest = *leaders.iter().min_by_key(|&&leader| sizes[leader])?;
            self.work += 4 * starts.len() as u64;
            if sizes[smallest] == order.len() {
                return Some(());
            }
            let members = (0..starts.len()).filter(|&at| leaders[at] == smallest);
            let stops = members.flat_map(stretch).collect::<Vec<_>>().concat();
            let Child { removed, added, gain } = self.cheapest_join(&stops, child.gain, candidates, distances)?;
            loops.join(smallest as u32, stretch_of(added[0].1));
            self.change(&removed, &added);
            child.removed.extend(removed);
            child.added.extend(added);
            child.gain += gain;
        }
    }

    /// The best swap of a leg of this loop and a leg of another for two between them, if it costs less than `limit`.
    fn cheapest_join(
        &mut self,
        stops: &[u32],
        mut limit: i64,
        candidates: &Candidates,
        distances: &mut Distances,
    ) -> Option<Child> {
        stops.iter().for_each(|&stop| self.in_loop[stop as usize] = true);
        self.work += stops.len() as u64;
        let breakable = |stop: u32| self.links[stop as usize].into_iter().filter(|link| link.1 > 0);
        let mut best = None;
        for &a in stops {
            for &(c, ac) in candidates[a as usize].iter().filter(|near| !self.in_loop[near.0 as usize]) {
                self.work += 3;
                for ((b, ab), (d, cd)) in breakable(a).flat_map(|ours| breakable(c).map(move |other| (ours, other))) {
                    let saved = i64::from(ab + cd) - i64::from(ac);
                    if let Some(bd) = distances.below(b, d, (limit + saved).max(0) as u32) {
                        limit = i64::from(bd) - saved;
                        best = Some(([(a, b, ab), (c, d, cd)], [(a, c, ac), (b, d, bd)]));
                    }
                }
            }
        }
        stops.iter().for_each(|&stop| self.in_loop[stop as usize] = false);
        best.map(|(removed, added)| Child { removed: removed.into(), added: added.into(), gain: -limit })
    }
}

impl Child {
    /// Forgets the legs that were added and then removed, or removed and then added.
    fn cancel_out(&mut self) {
        self.removed.retain(|&(a, b, _)| {
            let twin = self.added.iter().position(|leg| (leg.0, leg.1) == (a, b) || (leg.0, leg.1) == (b, a));
            twin.map(|at| self.added.swap_remove(at)).is_none()
        });
    }
}

fn links_of(tour: &Tour) -> Vec<Links> {
    (0..tour.order().len() as u32).map(|stop| [true, false].map(|forward| tour.beside(stop, forward))).collect()
}

/// Puts a leg into the free places at its stops, or takes it out.
fn relink(links: &mut [Links], (a, b, length): Leg, is_added: bool) {
    for (from, to) in [(a, b), (b, a)] {
        let (old, new) = if is_added { (NONE, to) } else { (to, NONE) };
        let pair = &mut links[from as usize];
        pair[usize::from(pair[0].0 != old)] = (new, length);
    }
}
