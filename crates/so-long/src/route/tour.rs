//! A round of all the stops, as an array whose stretches can be reversed.

use super::distances::Distances;

#[derive(Clone)]
pub(super) struct Tour {
    order: Vec<u32>,
    position: Vec<u32>,
    /// The length from each position to the next; 0 marks a tie, which must stay.
    legs: Vec<u32>,
    length: u64,
}

/// Reverses the positions from `first` to `last`, wrapping round, and gives the legs at both ends new lengths.
#[derive(Clone, Copy)]
pub(super) struct Reversal {
    first: usize,
    last: usize,
    before: u32,
    after: u32,
}

impl Tour {
    pub fn new(order: Vec<u32>, legs: Vec<u32>) -> Tour {
        let mut position = vec![0; order.len()];
        for (at, &stop) in order.iter().enumerate() {
            position[stop as usize] = at as u32;
        }
        Tour { length: legs.iter().map(|&leg| u64::from(leg)).sum(), order, position, legs }
    }

    pub fn through(order: Vec<u32>, distances: &mut Distances) -> Tour {
        let legs = (0..order.len()).map(|at| distances.leg(order[at], order[(at + 1) % order.len()])).collect();
        Tour::new(order, legs)
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn position(&self, stop: u32) -> usize {
        self.position[stop as usize] as usize
    }

    /// Each leg's two stops and length.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        (0..self.order.len()).map(|at| (self.order[at], self.order[self.after(at)], self.legs[at]))
    }

    /// The next stop, or the previous one, and the length of the leg to it.
    #[inline]
    pub fn beside(&self, stop: u32, forward: bool) -> (u32, u32) {
        let at = self.position(stop);
        if forward {
            (self.order[self.after(at)], self.legs[at])
        } else {
            (self.order[self.before(at)], self.legs[self.before(at)])
        }
    }

    pub fn joins(&self, a: u32, b: u32) -> bool {
        self.beside(a, true).0 == b || self.beside(a, false).0 == b
    }

    fn after(&self, at: usize) -> usize {
        if at + 1 == self.order.len() { 0 } else { at + 1 }
    }

    fn before(&self, at: usize) -> usize {
        if at == 0 { self.order.len() - 1 } else { at - 1 }
    }

    /// Replaces the legs a-b and c-d, which run the same way round, by a-c and b-d. Returns what undoes it.
    pub fn exchange(&mut self, [a, b, c, d]: [u32; 4], ac: u32, bd: u32) -> Reversal {
        let count = self.order.len();
        let forward = self.beside(a, true).0 == b;
        let ([a, b, c, d], before, after) = if forward { ([a, b, c, d], ac, bd) } else { ([d, c, b, a], bd, ac) };
        let (first, last) = (self.position(b), self.position(c));
        if 2 * ((last + count - first) % count) < count {
            self.reverse(Reversal { first, last, before, after })
        } else {
            self.reverse(Reversal { first: self.position(d), last: self.position(a), before, after })
        }
    }

    /// Returns what undoes it.
    pub fn reverse(&mut self, reversal: Reversal) -> Reversal {
        let Reversal { first, last, before, after } = reversal;
        let outside = self.before(first);
        let undo = Reversal { before: self.legs[outside], after: self.legs[last], ..reversal };
        self.length = self.length + u64::from(before + after) - u64::from(undo.before + undo.after);
        (self.legs[outside], self.legs[last]) = (before, after);
        if first <= last {
            self.order[first..=last].reverse();
            self.legs[first..last].reverse();
            for (at, &stop) in (first as u32..).zip(&self.order[first..=last]) {
                self.position[stop as usize] = at;
            }
            return undo;
        }
        let (mut low, mut high) = (first, last);
        for _ in 0..(last + self.order.len() + 1 - first) / 2 {
            self.order.swap(low, high);
            self.position[self.order[low] as usize] = low as u32;
            self.position[self.order[high] as usize] = high as u32;
            high = self.before(high);
            self.legs.swap(low, high);
            low = self.after(low);
        }
        undo
    }
}
