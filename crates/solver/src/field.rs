//! What is known of each cell, in flat padded arrays that the rules update in place.

use minefinder_board::{Cell, Position, Size, Tile};

/// A cell's place in the padded arrays.
pub(crate) type Spot = usize;

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum State {
    /// Off the board.
    Wall,
    Undecided,
    /// Known to be safe, but its number is not known.
    Safe,
    Mine,
    Open,
}

/// The steps to a cell's neighbours. Bit `d` of a neighbour mask stands for step `d`, and step `7 - d` leads back.
pub(crate) const STEPS: [(isize, isize); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Rows of wall above and below the board, so that a clue two rows away can be read without a check.
const MARGIN: usize = 3;

/// The set bits of a mask, lowest first.
#[inline]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// The number of neighbours in a mask. A table, because baseline x86-64 has no instruction for it.
#[inline]
pub(crate) fn size_of(mask: u8) -> u8 {
    const SIZES: [u8; 256] = {
        let mut sizes = [0; 256];
        let mut mask = 0;
        while mask < 256 {
            sizes[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        sizes
    };
    SIZES[usize::from(mask)]
}

/// The lowest bit of each byte.
const ONES: u64 = u64::MAX / 255;

/// The top bit of each byte that is not zero.
#[inline]
fn high_bit_if_any(bytes: u64) -> u64 {
    const LOW_BITS: u64 = ONES * 127;
    (((bytes & LOW_BITS) + LOW_BITS) | bytes) & !LOW_BITS
}

/// A neighbour mask drawn on an 8x8 bitboard, with its centre at column 1 of row 1.
#[inline]
pub(crate) fn drawn(mask: u8) -> u64 {
    let mask = u64::from(mask);
    (mask & 7) | (mask & 8) << 5 | (mask & 16) << 6 | (mask >> 5) << 16
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub size: Size,
    /// A row is `1 << shift` spots long.
    shift: u32,
    offsets: [isize; 8],
    pub state: Vec<State>,
    /// The mask of each cell's undecided neighbours.
    pub around: Vec<u8>,
    /// The mask of each cell's open neighbours.
    pub clues: Vec<u8>,
    /// An open cell's number, less the known mines around it.
    pub need: Vec<i8>,
    pub total: Option<usize>,
    pub known_mines: usize,
    pub undecided: usize,
    /// Cells found to be safe that are still to be opened.
    pub pending: Vec<Spot>,
    /// Clues that changed since the one-clue rules saw them.
    pub changed: Vec<Spot>,
    /// Clues that changed since the two-clue rule saw them, and a mark on each.
    pub unpaired: Vec<Spot>,
    pub is_unpaired: Vec<bool>,
    /// Cells that cannot be played, in order.
    pub unseen: Vec<Spot>,
}

impl Field {
    pub fn hidden(size: Size, total: Option<usize>) -> Self {
        Self::from_rows(size, total, |_, states, _| states.fill(State::Undecided))
    }

    pub fn of(position: &Position) -> Self {
        let width = position.size().width();
        let mut any_unseen = false;
        let mut field = Self::from_rows(position.size(), position.mines(), |y, states, numbers| {
            for ((tile, state), number) in position.tiles()[y * width..].iter().zip(states).zip(numbers) {
                *number = tile.number().unwrap_or(0) as i8;
                any_unseen |= *tile == Tile::Unseen;
                *state = match *tile {
                    Tile::Open(_) => State::Open,
                    Tile::Mine => State::Mine,
                    Tile::SAFE => State::Safe,
                    Tile::Hidden | Tile::Flag | Tile::Question | Tile::Unseen => State::Undecided,
                };
            }
        });
        if any_unseen {
            let unseen = position.iter().filter(|&(_, tile)| tile == Tile::Unseen);
            field.unseen = unseen.map(|(cell, _)| field.spot(cell)).collect();
        }
        field
    }

    /// A field whose rows of states and numbers are written by `fill`, which is told each row's `y`.
    pub fn from_rows(size: Size, total: Option<usize>, mut fill: impl FnMut(usize, &mut [State], &mut [i8])) -> Self {
        let stride = (size.width() + 2).next_power_of_two().max(8);
        let spots = stride * (size.height() + 2 * MARGIN);
        let offsets = STEPS.map(|(dx, dy)| dy * stride as isize + dx);
        let (mut state, mut need) = (vec![State::Wall; spots], vec![0; spots]);
        for y in 0..size.height() {
            let start = (y + MARGIN) * stride + 1;
            fill(y, &mut state[start..][..size.width()], &mut need[start..][..size.width()]);
        }
        let (mut around, mut clues) = (vec![0; spots], vec![0; spots]);
        let board = MARGIN * stride..spots - MARGIN * stride;
        for (step, offset) in offsets.into_iter().enumerate() {
            let near = &state[board.start.wrapping_add_signed(offset)..];
            let sums = around[board.clone()].iter_mut().zip(&mut clues[board.clone()]).zip(&mut need[board.clone()]);
            for (((around, clues), need), &near) in sums.zip(near) {
                *around |= u8::from(near == State::Undecided) << step;
                *clues |= u8::from(near == State::Open) << step;
                *need -= i8::from(near == State::Mine);
            }
        }
        let count = |wanted| -> usize {
            let in_chunk = |chunk: &[State]| chunk.iter().map(|&state| u8::from(state == wanted)).sum::<u8>();
            state.chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
        };
        let mut field = Self {
            size,
            shift: stride.trailing_zeros(),
            offsets,
            total,
            known_mines: count(State::Mine),
            undecided: count(State::Undecided),
            state,
            around,
            clues,
            need,
            pending: Vec::new(),
            changed: Vec::new(),
            unpaired: Vec::new(),
            is_unpaired: vec![false; spots],
            unseen: Vec::new(),
        };
        let mut changed = Vec::new();
        field.list_clues(&mut changed);
        field.changed = changed;
        field
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        ((usize::from(cell.y) + MARGIN) << self.shift) + usize::from(cell.x) + 1
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(((spot & ((1 << self.shift) - 1)) - 1) as u16, ((spot >> self.shift) - MARGIN) as u16)
    }

    /// The spot `dx` across and `dy` down from `spot`, which may be wall.
    #[inline]
    pub fn step(&self, spot: Spot, dx: isize, dy: isize) -> Spot {
        spot.wrapping_add_signed((dy << self.shift) + dx)
    }

    /// The neighbour of `spot` that bit `step` of a mask stands for.
    #[inline]
    pub fn neighbour(&self, spot: Spot, step: usize) -> Spot {
        spot.wrapping_add_signed(self.offsets[step & 7])
    }

    /// The neighbours of `spot` that are in `mask`.
    #[inline]
    pub fn neighbours(&self, spot: Spot, mask: u8) -> impl Iterator<Item = Spot> + Clone {
        bits(mask).map(move |step| self.neighbour(spot, step))
    }

    #[inline]
    pub fn undecided_around(&self, spot: Spot) -> impl Iterator<Item = Spot> + Clone {
        self.neighbours(spot, self.around[spot])
    }

    #[inline]
    pub fn clues_around(&self, spot: Spot) -> impl Iterator<Item = Spot> + Clone {
        self.neighbours(spot, self.clues[spot])
    }

    /// Whether a cell is undecided and beside no clue.
    #[inline]
    pub fn is_interior(&self, spot: Spot) -> bool {
        self.state[spot] == State::Undecided && self.clues[spot] == 0
    }

    pub fn corners(&self) -> [Spot; 4] {
        let (right, bottom) = (self.size.width() as u16 - 1, self.size.height() as u16 - 1);
        [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| self.spot(Cell::new(x, y)))
    }

    /// The cells along the sides of the board. A corner comes twice.
    pub fn rim(&self) -> impl Iterator<Item = Spot> {
        let [top_left, top_right, bottom_left, bottom_right] = self.corners();
        let down = |from: Spot, to: Spot| (from..to + 1).step_by(1 << self.shift);
        let across = (top_left..top_right + 1).chain(bottom_left..bottom_right + 1);
        across.chain(down(top_left, bottom_left)).chain(down(top_right, bottom_right))
    }

    /// Adds `spot` to the mask of each of its neighbours.
    #[inline]
    pub fn mark_around(&self, masks: &mut [u8], spot: Spot) {
        Self::each_neighbour(masks, self.shift, spot, |mask, back| *mask |= back);
    }

    /// The spots in a state, in reading order.
    pub fn spots(&self, wanted: State) -> impl Iterator<Item = Spot> + Clone {
        self.state.iter().enumerate().filter(move |&(_, &state)| state == wanted).map(|(spot, _)| spot)
    }

    /// The spots that are neither wall nor undecided, in reading order.
    pub fn decided(&self) -> impl Iterator<Item = Spot> {
        // Those two states have only bit 0.
        self.spots_marked(|states, _| (states >> 1 | states >> 2) & ONES)
    }

    /// The undecided cells beside no clue, in reading order.
    #[inline]
    pub fn interior(&self) -> impl Iterator<Item = Spot> + Clone {
        self.spots_marked(|states, clues| !high_bit_if_any(states ^ ONES | clues) >> 7 & ONES)
    }

    /// Gives `marks` the states and the clue masks of eight spots at a time, a byte each. It sets a bit in those wanted.
    #[inline]
    fn spots_marked(&self, marks: impl Fn(u64, u64) -> u64 + Clone) -> impl Iterator<Item = Spot> + Clone {
        let chunks = self.state.as_chunks::<8>().0.iter().zip(self.clues.as_chunks::<8>().0);
        chunks.enumerate().flat_map(move |(chunk, (states, clues))| {
            let marked = marks(u64::from_le_bytes(states.map(|state| state as u8)), u64::from_le_bytes(*clues));
            bits(marked).map(move |bit| 8 * chunk + bit / 8)
        })
    }

    /// The number that an open cell shows.
    pub fn number(&self, spot: Spot) -> u8 {
        let mines = self.neighbours(spot, u8::MAX).filter(|&near| self.state[near] == State::Mine).count();
        self.need[spot] as u8 + mines as u8
    }

    #[inline]
    pub fn is_playable(&self, spot: Spot) -> bool {
        self.unseen.binary_search(&spot).is_err()
    }

    /// The mines not yet located, which is negative if the total is too small.
    pub fn mines_left(&self) -> Option<i64> {
        self.total.map(|total| i64::try_from(total).unwrap_or(i64::MAX) - self.known_mines as i64)
    }

    /// Lists the open cells that have an undecided neighbour or an unmet need, in reading order.
    pub fn list_clues(&self, list: &mut Vec<Spot>) {
        const CHUNK: usize = 8;
        list.clear();
        let (states, around) = (self.state.as_chunks::<CHUNK>().0, self.around.as_chunks::<CHUNK>().0);
        for (chunk, ((states, around), need)) in
            states.iter().zip(around).zip(self.need.as_chunks::<CHUNK>().0).enumerate()
        {
            let unmet = u64::from_le_bytes(*around) | u64::from_le_bytes(need.map(|need| need as u8));
            // Of the states, only `Open` has bit 2.
            let mut live = u64::from_le_bytes(states.map(|state| state as u8)) << 5 & high_bit_if_any(unmet);
            while live != 0 {
                list.push(chunk * CHUNK + live.trailing_zeros() as usize / 8);
                live &= live - 1;
            }
        }
    }

    /// Applies `change` to the value of each neighbour of `spot`, with the mask bit that leads from there to `spot`.
    #[inline]
    fn each_neighbour<T>(values: &mut [T], shift: u32, spot: Spot, change: impl Fn(&mut T, u8)) {
        let stride = 1 << shift;
        for (start, back) in [(spot - stride, [128, 64, 32]), (spot, [16, 0, 8]), (spot + stride, [4, 2, 1])] {
            for (value, back) in values[start - 1..start + 2].iter_mut().zip(back) {
                if back != 0 {
                    change(value, back);
                }
            }
        }
    }

    /// Records that an undecided cell is certainly a mine, or certainly not.
    #[inline(always)]
    pub fn settle(&mut self, spot: Spot, mine: bool) {
        if mine {
            self.decide(spot, State::Mine);
            self.known_mines += 1;
            Self::each_neighbour(&mut self.need, self.shift, spot, |need, _| *need -= 1);
        } else {
            self.decide(spot, State::Safe);
            self.pending.push(spot);
        }
    }

    #[inline(always)]
    fn decide(&mut self, spot: Spot, state: State) {
        debug_assert_eq!(self.state[spot], State::Undecided);
        self.state[spot] = state;
        self.undecided -= 1;
        Self::each_neighbour(&mut self.around, self.shift, spot, |around, back| *around &= !back);
        for step in bits(self.clues[spot]) {
            self.changed.push(self.neighbour(spot, step));
        }
    }

    /// As [`Self::open`] for a safe cell. One that needs no mine clears its neighbours at once, and never becomes a clue.
    #[inline]
    pub fn open_and_settle(&mut self, spot: Spot, number: u8) {
        if self.need[spot] + number as i8 != 0 {
            return self.open(spot, number);
        }
        (self.state[spot], self.need[spot]) = (State::Open, 0);
        for step in bits(self.around[spot]) {
            self.settle(self.neighbour(spot, step), false);
        }
    }

    /// Records the number that a safe or undecided cell shows.
    #[inline]
    pub fn open(&mut self, spot: Spot, number: u8) {
        if self.state[spot] == State::Undecided {
            self.decide(spot, State::Open);
        }
        self.state[spot] = State::Open;
        self.need[spot] += number as i8;
        // Only undecided cells ask for their clues.
        if self.around[spot] != 0 || self.need[spot] != 0 {
            Self::each_neighbour(&mut self.clues, self.shift, spot, |clues, back| *clues |= back);
            self.changed.push(spot);
        }
    }
}
