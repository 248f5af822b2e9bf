//! The one- and two-clue rules, which decide nearly every cell of a game.

use crate::SolveError;
use crate::field::{Field, Spot, bits, drawn, size_of};

impl Field {
    /// Applies both kinds of rule until neither finds anything.
    pub fn apply_rules(&mut self) -> Result<(), SolveError> {
        loop {
            self.apply_one_clue_rules()?;
            if !self.apply_two_clue_rule() {
                return Ok(());
            }
        }
    }

    /// A clue that needs no more mines has only safe cells left; one that needs all its cells has only mines.
    #[inline]
    pub fn apply_one_clue_rules(&mut self) -> Result<(), SolveError> {
        while let Some(clue) = self.changed.pop() {
            let (around, need) = (self.around[clue], self.need[clue]);
            let room = size_of(around) as i8;
            if need == 0 || need == room {
                for step in bits(around) {
                    self.settle(self.neighbour(clue, step), need != 0);
                }
            } else if need < 0 || need > room {
                return Err(SolveError::Conflict { cell: self.cell(clue) });
            } else if !std::mem::replace(&mut self.is_unpaired[clue], true) {
                self.unpaired.push(clue);
            }
        }
        Ok(())
    }

    /// Stops at the first pair of clues that decides a cell, and says whether there was one.
    pub fn apply_two_clue_rule(&mut self) -> bool {
        while let Some(&clue) = self.unpaired.last() {
            if self.around[clue] != 0 && self.pair_up(clue) {
                return true;
            }
            self.is_unpaired[clue] = false;
            self.unpaired.pop();
        }
        false
    }

    /// If one clue needs as many more mines than another as it has cells of its own, those are mines, and the
    /// other's own cells are safe.
    fn pair_up(&mut self, clue: Spot) -> bool {
        // Everything is drawn on an 8x8 bitboard with `clue` at column 3 of row 3.
        let place = |bit: usize| (bit as isize % 8 - 3, bit as isize / 8 - 3);
        let ours = drawn(self.around[clue]) << 18;
        let mut partners = 0;
        for bit in bits(ours) {
            let (dx, dy) = place(bit);
            partners |= drawn(self.clues[self.step(clue, dx, dy)]) << (bit - 9);
        }
        for bit in bits(partners & !(1 << 27)) {
            let (dx, dy) = place(bit);
            let partner = self.step(clue, dx, dy);
            let theirs = drawn(self.around[partner]) << (bit - 9);
            let shared = (ours & theirs).count_ones() as i8;
            let excess = self.need[clue] - self.need[partner];
            let mines = if excess == size_of(self.around[clue]) as i8 - shared {
                ours
            } else if -excess == size_of(self.around[partner]) as i8 - shared {
                theirs
            } else {
                continue;
            };
            for bit in bits(ours ^ theirs) {
                let (dx, dy) = place(bit);
                self.settle(self.step(clue, dx, dy), mines >> bit & 1 == 1);
            }
            if ours != theirs {
                return true;
            }
        }
        false
    }
}
