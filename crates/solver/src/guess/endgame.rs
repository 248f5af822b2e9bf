//! Play over a list of layouts: the move that loses the fewest of them. With every guess tried, it is perfect.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use minefinder_board::Rng;

use super::cell_set::CellSet;
use crate::count::Count;
use crate::field::{Field, Spot, bits};

/// Cells are handled this many at a time.
const CHUNK: usize = 16;

/// The move that wins the most layouts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solution {
    pub spot: Spot,
    pub wins: u32,
    pub win_chance: f64,
}

/// How much of the game is searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope<'a> {
    /// The first moves to choose among, the likeliest first; all, if it is empty.
    pub firsts: &'a [Spot],
    /// How many of the safest guesses are tried at each later turn.
    pub tries: usize,
    /// The most steps.
    pub work: usize,
    /// Of `firsts`, only one that wins more layouts than this is of interest; if none does, this many are reported.
    pub wins_to_beat: u32,
}

impl Scope<'_> {
    pub fn perfect(work: usize) -> Self {
        Self { firsts: &[], tries: usize::MAX, work, wins_to_beat: 0 }
    }
}

/// What is known of a set of layouts: it loses at least `losses`, or exactly that.
#[derive(Clone, Copy, Debug)]
struct Known {
    losses: u32,
    exact: bool,
}

/// A set's key is already random.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// A search over up to `64 * WORDS` cells.
#[derive(Debug, Default)]
pub(crate) struct Endgame<const WORDS: usize = 1> {
    /// Each layout's mines, and its share of the key of a set that holds it.
    layouts: Vec<(CellSet<WORDS>, u64)>,
    /// For each layout, `chunks` chunks with a byte for each cell: 0 for a mine, or else one bit for its number.
    /// An 8 takes the bit of a 0.
    shown: Vec<[u8; CHUNK]>,
    chunks: usize,
    /// The sets being searched, as runs of indices into `layouts`.
    sets: Vec<u32>,
    /// The moves being tried, as `losses << 16 | (8 - numbers) << 8 | cell`.
    moves: Vec<u64>,
    known: HashMap<u64, Known, BuildHasherDefault<Unhashed>>,
    tries: usize,
    work_left: i64,
}

impl Endgame {
    /// Searches the rest of the game, unless it has too many layouts. Safe cells that are still closed take part.
    pub fn search(&mut self, field: &Field, count: &Count, most_layouts: usize, scope: Scope) -> Option<Solution> {
        count.layouts(field).filter(|&layouts| layouts <= most_layouts as f64)?;
        let mut cells = Vec::new();
        let layouts = count.list_all(field, &mut cells);
        cells.extend(field.pending.iter().filter(|&&spot| field.around[spot] != 0));
        (cells.len() <= Count::MOST_LISTED_CELLS).then(|| self.solve(field, &cells, &layouts, scope))?
    }
}

impl<const WORDS: usize> Endgame<WORDS> {
    /// Searches `layouts`, which are masks over `cells`, unless that takes too much work.
    pub fn solve<L>(&mut self, field: &Field, cells: &[Spot], layouts: &[L], scope: Scope) -> Option<Solution>
    where
        L: Copy + Into<CellSet<WORDS>>,
    {
        self.load(field, cells, layouts.iter().map(|&layout| layout.into()))?;
        (self.tries, self.work_left) = (scope.tries, scope.work as i64);
        let (set, all) = (0..layouts.len(), layouts.len() as u32);
        let free = self.list_moves(set.clone());
        let (losses, cell) = if !scope.firsts.is_empty() {
            let firsts = scope.firsts.iter().filter_map(|first| cells.iter().position(|spot| spot == first));
            self.try_firsts(firsts, all - scope.wins_to_beat)
        } else if let Some(cell) = free.iter().next() {
            (self.open(set, free, all), Some(cell))
        } else {
            self.try_moves(set, 0, all)
        };
        // Where no cell tells anything, one layout is as good as another.
        let cell = cell.or_else(|| (!self.layouts[0].0).pop())?;
        let win_chance = f64::from(all - losses) / f64::from(all);
        (self.work_left >= 0).then_some(Solution { spot: *cells.get(cell)?, wins: all - losses, win_chance })
    }

    /// Tries these first moves. Returns the fewest losses under `limit`, with the first cell that has them.
    fn try_firsts(&mut self, cells: impl Iterator<Item = usize>, mut limit: u32) -> (u32, Option<usize>) {
        let all = self.layouts.len() as u32;
        let mut best = None;
        for cell in cells {
            self.sets.clear();
            self.sets.extend((0..all).filter(|&layout| !self.layouts[layout as usize].0.has(cell)));
            let (survivors, mined) = (self.sets.len(), all - self.sets.len() as u32);
            if mined < limit {
                let losses = mined + self.open(0..survivors, CellSet::EMPTY.with(cell), limit - mined);
                if losses < limit {
                    (limit, best) = (losses, Some(cell));
                }
            }
        }
        (limit, best)
    }

    fn load(&mut self, field: &Field, cells: &[Spot], layouts: impl Iterator<Item = CellSet<WORDS>>) -> Option<()> {
        self.chunks = cells.len().div_ceil(CHUNK);
        // What a mine in each cell adds to each cell's byte: 1 beside it, and the top bit on it.
        let mut adds = vec![[[0u8; 64]; WORDS]; cells.len()];
        for (index, (&spot, adds)) in cells.iter().zip(&mut adds).enumerate() {
            let (cell, adds) = (field.cell(spot), adds.as_flattened_mut());
            cells.iter().zip(&mut *adds).for_each(|(&other, add)| *add = u8::from(cell.touches(field.cell(other))));
            adds[index] = 0x80;
        }
        self.layouts.clear();
        self.shown.clear();
        let (mut counts, mut previous, mut keys) = ([[0u8; 64]; WORDS], CellSet::EMPTY, Rng::new(0));
        let (counts, mut any_eight) = (counts.as_flattened_mut(), false);
        for mines in layouts {
            for cell in (mines & !previous).iter() {
                counts
                    .iter_mut()
                    .zip(adds[cell].as_flattened())
                    .for_each(|(count, &add)| *count = count.wrapping_add(add));
            }
            for cell in (previous & !mines).iter() {
                counts
                    .iter_mut()
                    .zip(adds[cell].as_flattened())
                    .for_each(|(count, &add)| *count = count.wrapping_sub(add));
            }
            previous = mines;
            for counts in &counts.as_chunks::<CHUNK>().0[..self.chunks] {
                let mut shown = [0; CHUNK];
                for number in 0..8 {
                    shown
                        .iter_mut()
                        .zip(counts)
                        .for_each(|(shown, &count)| *shown |= u8::from(count & !8 == number) << number);
                }
                self.shown.push(shown);
            }
            any_eight |= counts.iter().fold(false, |found, &count| found | (count == 8));
            self.layouts.push((mines, keys.next_u64()));
        }
        // That bit would mislead only at a cell that may show either.
        let may_show_either = |(cell, adds): (usize, &[[u8; 64]; WORDS])| {
            let around: CellSet<WORDS> = (0..cells.len()).filter(|&other| adds.as_flattened()[other] == 1).collect();
            let may_show =
                |number| self.layouts.iter().any(|&(mines, _)| !mines.has(cell) && (mines & around).len() == number);
            may_show(8) && may_show(0)
        };
        if any_eight && adds.iter().enumerate().any(may_show_either) {
            return None;
        }
        self.sets.clear();
        self.sets.extend(0..self.layouts.len() as u32);
        self.moves.clear();
        self.known.clear();
        Some(())
    }

    /// The layouts of `set` that perfect play loses if that is under `limit`, or else a lower bound of at least `limit`.
    fn losses(&mut self, set: Range<usize>, limit: u32) -> u32 {
        if let [first, second] = self.sets[set.clone()] {
            let row = |layout: u32| self.shown[layout as usize * self.chunks..][..self.chunks].iter();
            let tells = |(a, b): (&[u8; CHUNK], &[u8; CHUNK])| {
                a.iter().zip(b).fold(false, |tells, (&a, &b)| tells | ((a != b) & (a != 0) & (b != 0)))
            };
            return u32::from(!row(first).zip(row(second)).any(tells));
        }
        let key = self.sets[set.clone()].iter().fold(0, |key, &layout| key ^ self.layouts[layout as usize].1);
        if let Some(known) = self.known.get(&key).filter(|known| known.exact || known.losses >= limit) {
            return known.losses;
        }
        self.work_left -= set.len() as i64 + 16;
        if self.work_left < 0 {
            return limit;
        }
        let first_move = self.moves.len();
        let losses = match self.list_moves(set.clone()) {
            free if free.is_empty() => self.try_moves(set, first_move, limit).0,
            free => self.open(set, free, limit),
        };
        self.moves.truncate(first_move);
        self.known.insert(key, Known { losses, exact: losses < limit });
        losses
    }

    /// Returns the safe cells that tell something. If there are none, appends the guesses that do to `moves`.
    fn list_moves(&mut self, set: Range<usize>) -> CellSet<WORDS> {
        let set = &self.sets[set];
        let ever_mined = set.iter().fold(CellSet::EMPTY, |mined, &layout| mined | self.layouts[layout as usize].0);
        let (mut seen, mut telling) = ([[[0u8; CHUNK]; 4]; WORDS], CellSet::EMPTY);
        let seen = seen.as_flattened_mut();
        for (chunk, seen) in seen[..self.chunks].iter_mut().enumerate() {
            for &layout in set {
                seen.iter_mut()
                    .zip(self.shown[layout as usize * self.chunks + chunk])
                    .for_each(|(seen, shown)| *seen |= shown);
            }
            let several = seen.map(|seen| u8::from(seen & seen.wrapping_sub(1) != 0));
            for (half, several) in several.as_chunks::<8>().0.iter().enumerate() {
                // Gathers the low bit of each byte.
                let byte = u64::from_le_bytes(*several).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                telling.add_byte(2 * chunk + half, byte as u8);
            }
        }
        if !(telling & !ever_mined).is_empty() {
            return telling & !ever_mined;
        }
        for (chunk, seen) in seen[..self.chunks].iter().enumerate() {
            let mut mined = [0u32; CHUNK];
            for batch in set.chunks(255) {
                let mut in_batch = [0u8; CHUNK];
                for &layout in batch {
                    let shown = self.shown[layout as usize * self.chunks + chunk];
                    in_batch.iter_mut().zip(shown).for_each(|(mined, shown)| *mined += u8::from(shown == 0));
                }
                mined.iter_mut().zip(in_batch).for_each(|(mined, more)| *mined += u32::from(more));
            }
            self.moves.extend(bits(telling.sixteen(chunk)).map(|cell| {
                let numbers = u64::from(crate::field::size_of(seen[cell]));
                u64::from(mined[cell]) << 16 | (8 - numbers) << 8 | (chunk * CHUNK + cell) as u64
            }));
        }
        CellSet::EMPTY
    }

    /// Tries the guesses from `first_move` on, safest first. Returns as [`Self::losses`] does, with the best cell.
    fn try_moves(&mut self, set: Range<usize>, first_move: usize, limit: u32) -> (u32, Option<usize>) {
        let telling: CellSet<WORDS> = self.moves[first_move..].iter().map(|&entry| (entry & 255) as usize).collect();
        let (mut bound, mut limit, mut best) = (set.len() as u32 - 1, limit, None);
        let mut tried = CellSet::EMPTY;
        for index in (first_move..self.moves.len()).take(self.tries) {
            // Most searches end after a move or two, so the rest are never sorted.
            let least = (index..self.moves.len()).min_by_key(|&other| self.moves[other]).unwrap_or(index);
            self.moves.swap(index, least);
            let (mined, cell) = ((self.moves[index] >> 16) as u32, (self.moves[index] & 255) as usize);
            if mined >= limit {
                return (bound.min(mined), best);
            }
            let start = self.sets.len();
            self.sets.extend_from_within(set.clone());
            let (mut end, mut ever_mined) = (start, CellSet::EMPTY);
            for index in start..self.sets.len() {
                let layout = self.sets[index];
                let mines = self.layouts[layout as usize].0;
                let survives = !mines.has(cell);
                self.sets[end] = layout;
                end += usize::from(survives);
                ever_mined = ever_mined | std::hint::select_unpredictable(survives, mines, CellSet::EMPTY);
            }
            self.work_left -= set.len() as i64;
            // A cell that is safe whenever this one is, is at least as good a start.
            if (tried & !ever_mined).is_empty() {
                let losses = mined + self.open(start..end, telling & !ever_mined, limit - mined);
                bound = bound.min(losses);
                if losses < limit {
                    (limit, best) = (losses, Some(cell));
                }
            }
            tried = tried.with(cell);
            self.sets.truncate(start);
        }
        (bound, best)
    }

    /// Opens `cells`, which are safe throughout `set`, and plays on. Returns as [`Self::losses`] does.
    fn open(&mut self, set: Range<usize>, mut cells: CellSet<WORDS>, limit: u32) -> u32 {
        if set.len() == 1 {
            return 0;
        }
        let Some(cell) = cells.pop().filter(|_| set.len() > 2) else { return self.losses(set, limit) };
        let (shown, stride) = (&self.shown.as_flattened()[cell..], self.chunks * CHUNK);
        let number = |layout: u32| shown[layout as usize * stride].trailing_zeros() as usize & 7;
        let mut sizes = [0; 8];
        let mut numbers = 0u8;
        for &layout in &self.sets[set.clone()] {
            sizes[number(layout)] += 1;
            numbers |= 1 << number(layout);
        }
        let start = self.sets.len();
        let (mut ends, mut end) = ([0; 8], start);
        for number in bits(numbers) {
            ends[number] = end;
            end += sizes[number];
        }
        self.sets.resize(end, 0);
        for index in set.clone() {
            let layout = self.sets[index];
            self.sets[ends[number(layout)]] = layout;
            ends[number(layout)] += 1;
        }
        self.work_left -= set.len() as i64;
        let mut losses = 0;
        // Small sets first: what they lose narrows the search of the large ones.
        while let Some(number) = bits(numbers).min_by_key(|&number| sizes[number]).filter(|_| losses < limit) {
            numbers &= !(1 << number);
            losses += self.open(ends[number] - sizes[number]..ends[number], cells, limit - losses);
        }
        self.sets.truncate(start);
        losses
    }
}
