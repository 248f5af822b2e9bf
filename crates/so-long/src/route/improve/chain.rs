//! Lin and Kernighan's move: break a leg, then keep rejoining the loose end while the running gain is positive.
//!
//! The tour is not touched until a chain pays. Each link reverses the start of the open path, so a stop's place
//! on that path follows from its place on the tour by a few reflections.

use super::Candidates;
use crate::route::distances::Distances;
use crate::route::tour::Tour;

/// How many choices are tried at the first links; later links take only the best.
const BREADTH: [usize; 3] = [4, 3, 2];
const DEEPEST: usize = 25;

/// Joins the loose end to `joined` and breaks the leg from there to `freed`, the new loose end.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub joined: u32,
    pub freed: u32,
    pub added: u32,
    removed: u32,
    /// The place of `joined` on the open path: all before it is reversed.
    place: usize,
}

pub(super) struct Chain<'a> {
    tour: &'a Tour,
    candidates: &'a Candidates,
    distances: &'a mut Distances,
    anchor: u32,
    /// Whether the open path, from the first loose end to the anchor, runs forward on the tour.
    forward: bool,
    origin: usize,
    links: [Link; DEEPEST],
    best_gain: u32,
    best_depth: usize,
    closing: u32,
    pub work: u64,
}

impl<'a> Chain<'a> {
    pub fn new(
        tour: &'a Tour,
        candidates: &'a Candidates,
        distances: &'a mut Distances,
        anchor: u32,
        forward: bool,
    ) -> Self {
        let origin = tour.position(tour.beside(anchor, forward).0);
        let links = [Link::default(); DEEPEST];
        Chain {
            tour,
            candidates,
            distances,
            anchor,
            forward,
            origin,
            links,
            best_gain: 0,
            best_depth: 0,
            closing: 0,
            work: 0,
        }
    }

    /// The links of a chain that shortens the tour, and the length of the leg that closes it.
    pub fn search(&mut self) -> Option<(&[Link], u32)> {
        let (loose, length) = self.tour.beside(self.anchor, self.forward);
        self.extend(0, loose, length);
        (self.best_gain > 0).then(|| (&self.links[..self.best_depth], self.closing))
    }

    fn extend(&mut self, depth: usize, loose: u32, gain: u32) {
        let breadth = BREADTH.get(depth).copied().unwrap_or(1);
        let mut choices = [Link::default(); BREADTH[0] + 1];
        let mut count = 0;
        self.work += 1;
        for &(joined, added) in self.candidates[loose as usize].iter().take_while(|candidate| candidate.1 < gain) {
            let Some(link) = self.link(depth, loose, joined, added) else { continue };
            let mut at = count;
            while at > 0 && link.removed + choices[at - 1].added > choices[at - 1].removed + link.added {
                choices[at] = choices[at - 1];
                at -= 1;
            }
            choices[at] = link;
            count = breadth.min(count + 1);
        }
        for &link in &choices[..count] {
            self.links[depth] = link;
            let gain = gain - link.added + link.removed;
            if let Some(closing) = self.distances.below(self.anchor, link.freed, gain.saturating_sub(self.best_gain)) {
                (self.best_gain, self.best_depth, self.closing) = (gain - closing, depth + 1, closing);
            }
            if depth + 1 < DEEPEST {
                self.extend(depth + 1, link.freed, gain);
            }
            if self.best_gain > 0 {
                return;
            }
        }
    }

    #[inline]
    fn link(&self, depth: usize, loose: u32, joined: u32, added: u32) -> Option<Link> {
        let count = self.tour.order().len();
        let offset = |stop: u32| {
            let at = self.tour.position(stop);
            let (from, to) = if self.forward { (self.origin, at) } else { (at, self.origin) };
            if to >= from { to - from } else { to + count - from }
        };
        let mut place = offset(joined);
        if place.abs_diff(offset(loose)) == 1 || joined == self.anchor {
            return None;
        }
        let mut reversed = false;
        for link in &self.links[..depth] {
            let inside = place < link.place;
            reversed ^= inside;
            place = if inside { link.place - 1 - place } else { place };
        }
        let (freed, removed) = self.tour.beside(joined, self.forward == reversed);
        let is_gone =
            |link: &Link| (link.joined, link.freed) == (joined, freed) || (link.joined, link.freed) == (freed, joined);
        // Neither a tie nor a leg that this chain added may be broken.
        let stays = removed == 0 || freed == self.anchor || self.links[..depth].iter().any(is_gone);
        (!stays).then_some(Link { joined, freed, added, removed, place })
    }
}
