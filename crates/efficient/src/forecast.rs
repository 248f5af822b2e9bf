//! What each cell is likely to be worth, and what a chord on it is likely to save.
//!
//! A *lone* cell is a safe number with no zero beside it. No opening uncovers it, so it is one of the board's 3BV.

use minefinder_board::{Cell, Position, Tile};

/// Cells of margin round the board, so that every cell has a whole 5x5 window.
const MARGIN: usize = 2;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Outside,
    Open,
    /// Closed and certainly safe.
    Safe,
    /// Certainly a mine, and not flagged.
    Mine,
    /// Certainly a mine, and flagged.
    Flagged,
    /// Uncertain, or not to be played.
    Unknown,
}

/// A number for each cell, row by row, margin included.
type Plane = Vec<f32>;

/// The planes of one position. "Around" a cell means in its 3x3.
#[derive(Debug, Default)]
pub struct Forecast {
    pub(crate) stride: usize,
    pub(crate) kind: Vec<Kind>,
    /// The share of the board that is uncertain.
    pub(crate) uncertain: f32,
    /// The chance of a mine in an uncertain cell; 0 elsewhere.
    pub(crate) risk: Plane,
    /// The number of uncertain cells around.
    pub(crate) unknowns: Plane,
    /// The number of closed safe cells around.
    pub(crate) safes: Plane,
    /// The variance of the number, were the uncertain cells independent.
    pub(crate) variance: Plane,
    /// The chance of no mine around but the known ones, so that the cell is safe and can be chorded at once.
    pub(crate) calm: Plane,
    /// The chance that a closed cell is a zero.
    pub(crate) zero: Plane,
    /// The 3BV that a closed cell stands for if it is safe.
    pub(crate) worth: Plane,
    /// The 3BV that a chord is expected to open, less its clicks.
    pub(crate) gain: Plane,
    /// The same if the cell turns out calm.
    pub(crate) calm_gain: Plane,
    /// The same with each cell's worth and each flag's cost split among the chords that want it.
    pub(crate) shared_gain: Plane,
    /// The chance that the cell is a number that can be chorded some day.
    pub(crate) usable: Plane,
    /// The chance that it is, and that the chord pays.
    pub(crate) appeal: Plane,
    /// The sum of that around: how many chords want this cell, or its flag.
    pub(crate) demand: Plane,
    /// The demand for the uncertain cells around, which this cell's number may help to settle.
    pub(crate) suspense: Plane,
    /// How many of those are likelier mines than most.
    pub(crate) suspects: Plane,
    inside: Plane,
    closed: Plane,
    known_mine: Plane,
    unflagged: Plane,
    mines_around: Plane,
    scratch: [Plane; 4],
}

/// Sets `out` to `join` over each 3x3 of `plane`.
#[inline]
fn pool(out: &mut [f32], plane: &[f32], rows: &mut [f32], stride: usize, join: impl Fn(f32, f32) -> f32) {
    let pass = |out: &mut [f32], from: &[f32], step: usize| {
        let triples = from.iter().zip(&from[step..]).zip(&from[2 * step..]);
        out[step..].iter_mut().zip(triples).for_each(|(out, ((&a, &b), &c))| *out = join(join(a, b), c));
    };
    pass(rows, plane, 1);
    pass(out, rows, stride);
}

/// Sets each cell of `$out` to a formula of the same cell in other planes.
macro_rules! fill {
    ($out:expr, [$($name:ident = $plane:expr),+] => $formula:expr) => {{
        let out: &mut [f32] = &mut $out;
        $(let $name = &$plane[..out.len()];)+
        for at in 0..out.len() {
            $(let $name = $name[at];)+
            out[at] = $formula;
        }
    }};
}

#[inline]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// How far a chord's true gain may lie from the expected one, squared.
#[inline]
pub(crate) fn spread(variance: f32) -> f32 {
    0.4 + 1.6 * variance
}

impl Forecast {
    /// Looks at a position, whose closed cells have these chances of a mine.
    pub fn update(&mut self, position: &Position, risk: impl Fn(Cell) -> f64) {
        self.read(position, risk);
        self.find_calm(position);
        self.find_worth();
        self.find_gains();
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + MARGIN) * self.stride + usize::from(cell.x) + MARGIN
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.stride - MARGIN) as u16, (index / self.stride - MARGIN) as u16)
    }

    /// The 3x3 around `at`, row by row.
    #[inline]
    pub(crate) fn around(&self, at: usize) -> [usize; 9] {
        let (up, down) = (at - self.stride, at + self.stride);
        [up - 1, up, up + 1, at - 1, at, at + 1, down - 1, down, down + 1]
    }

    fn read(&mut self, position: &Position, risk_of: impl Fn(Cell) -> f64) {
        let size = position.size();
        self.stride = size.width() + 2 * MARGIN;
        let length = self.stride * (size.height() + 2 * MARGIN);
        self.kind.clear();
        self.kind.resize(length, Kind::Outside);
        let Self { risk, unknowns, variance, calm, zero, worth, gain, calm_gain, shared_gain, .. } = self;
        let more = [&mut self.usable, &mut self.appeal, &mut self.demand, &mut self.inside, &mut self.closed];
        let planes = [risk, unknowns, variance, calm, zero, worth, gain, calm_gain, shared_gain].into_iter();
        let mines = [&mut self.known_mine, &mut self.unflagged, &mut self.mines_around, &mut self.safes];
        let mines = mines.into_iter().chain([&mut self.suspense, &mut self.suspects]);
        for plane in planes.chain(more).chain(mines).chain(&mut self.scratch) {
            plane.clear();
            plane.resize(length, 0.0);
        }
        let mut uncertain = 0;
        for (y, row) in (0..).zip(position.tiles().chunks(size.width())) {
            let start = self.index(Cell::new(0, y));
            self.inside[start..][..row.len()].fill(1.0);
            for (x, &tile) in row.iter().enumerate() {
                let at = start + x;
                if let Tile::Open(_) = tile {
                    self.kind[at] = Kind::Open;
                    continue;
                }
                let risk = risk_of(Cell::new(x as u16, y));
                self.kind[at] = if risk == 0.0 && tile.is_closed() {
                    self.closed[at] = 1.0;
                    Kind::Safe
                } else if risk == 1.0 && tile.is_closed() {
                    (self.known_mine[at], self.unflagged[at]) = (1.0, f32::from(tile != Tile::Flag));
                    if tile == Tile::Flag { Kind::Flagged } else { Kind::Mine }
                } else {
                    (self.closed[at], self.risk[at]) = (1.0, (risk as f32).clamp(1e-4, 1.0 - 1e-4));
                    uncertain += 1;
                    Kind::Unknown
                };
            }
        }
        self.uncertain = uncertain as f32 / size.area() as f32;
    }

    fn find_calm(&mut self, position: &Position) {
        let (stride, [plane, rows, ..]) = (self.stride, &mut self.scratch);
        pool(&mut self.mines_around, &self.known_mine, rows, stride, |a, b| a + b);
        fill!(*plane, [risk = self.risk] => if risk > 0.0 { 1.0 } else { 0.0 });
        pool(&mut self.unknowns, plane, rows, stride, |a, b| a + b);
        fill!(*plane, [risk = self.risk, closed = self.closed] => if risk > 0.0 { 0.0 } else { closed });
        pool(&mut self.safes, plane, rows, stride, |a, b| a + b);
        fill!(*plane, [risk = self.risk] => risk * (1.0 - risk));
        pool(&mut self.variance, plane, rows, stride, |a, b| a + b);
        fill!(*plane, [risk = self.risk] => 1.0 - risk);
        pool(&mut self.calm, plane, rows, stride, |a, b| a * b);

        // Cells that share a number are not independent: each number caps the chance that a part of them is clear.
        self.scratch[0].fill(1.0);
        for at in 0..self.kind.len() {
            if self.kind[at] == Kind::Open && self.unknowns[at] > 0.0 {
                let number = position[self.cell(at)].number().map_or(0.0, f32::from);
                let risks = self.around(at).map(|near| self.risk[near]);
                let sums = overlaps(risks, |a, b| a + b);
                let products = overlaps(risks.map(|risk| 1.0 - risk), |a, b| a * b);
                let share = 1.0 / larger(number - self.mines_around[at], 1.0);
                for row in 0..5 {
                    let caps = &mut self.scratch[0][at + row * stride - 2 * stride - 2..][..5];
                    for (column, cap) in caps.iter_mut().enumerate() {
                        let ratio = larger(1.0 - sums[row][column] * share, 0.0) / products[row][column];
                        *cap = if ratio < *cap { ratio } else { *cap };
                    }
                }
            }
        }
        self.calm.iter_mut().zip(&self.scratch[0]).for_each(|(calm, cap)| *calm *= cap);
    }

    fn find_worth(&mut self) {
        let (stride, [plane, rows, likeliest, none]) = (self.stride, &mut self.scratch);
        fill!(self.zero, [calm = self.calm, mines = self.mines_around, closed = self.closed] => {
            if mines == 0.0 { calm * closed } else { 0.0 }
        });
        pool(likeliest, &self.zero, rows, stride, larger);
        fill!(*plane, [zero = self.zero] => 1.0 - zero);
        pool(none, plane, rows, stride, |a, b| a * b);
        // Zeros come in groups, so the chance of none lies between these two bounds. A zero gets a part of its opening.
        fill!(self.worth, [most = likeliest, none = none, zero = self.zero, risk = self.risk, closed = self.closed] => {
            let lone = larger(1.0 - (0.35 * most + 0.65 * (1.0 - none)) / (1.0 - risk), 0.0);
            closed * (lone + 0.4 * zero)
        });
    }

    fn find_gains(&mut self) {
        let (stride, [value, rows, sum, plane]) = (self.stride, &mut self.scratch);
        let mut chord = |gain: &mut [f32], value: &[f32]| {
            pool(sum, value, rows, stride, |a, b| a + b);
            fill!(*gain, [sum = sum, own = value] => sum - own - 1.0);
        };
        fill!(*value, [worth = self.worth, flag = self.unflagged] => worth - flag);
        chord(&mut self.calm_gain, value);
        fill!(*value, [worth = self.worth, flag = self.unflagged, risk = self.risk] => worth * (1.0 - risk) - flag - risk);
        chord(&mut self.gain, value);
        fill!(self.usable, [inside = self.inside, mine = self.known_mine, risk = self.risk, zero = self.zero] => {
            larger(inside - mine - risk - zero, 0.0)
        });
        fill!(self.appeal, [usable = self.usable, gain = self.gain, variance = self.variance] => {
            usable * (0.5 + 0.5 * gain / (gain * gain + spread(variance)).sqrt())
        });
        pool(&mut self.demand, &self.appeal, plane, stride, |a, b| a + b);
        fill!(*plane, [value = value, demand = self.demand] => value / (0.5 + 0.5 * larger(demand, 1.0)));
        chord(&mut self.shared_gain, plane);
        fill!(*value, [risk = self.risk, demand = self.demand] => if risk > 0.0 { demand } else { 0.0 });
        pool(&mut self.suspense, value, rows, stride, |a, b| a + b);
        fill!(*value, [risk = self.risk] => if risk > 0.3 { 1.0 } else { 0.0 });
        pool(&mut self.suspects, value, rows, stride, |a, b| a + b);
    }
}

/// For each cell of a 5x5 window, `join` over the part of the middle 3x3 that lies around it.
#[inline]
pub(crate) fn overlaps(middle: [f32; 9], join: impl Fn(f32, f32) -> f32) -> [[f32; 5]; 5] {
    let widen = |a: f32, b: f32, c: f32| [a, join(a, b), join(join(a, b), c), join(b, c), c];
    let [top, centre, bottom] = [0, 3, 6].map(|row| widen(middle[row], middle[row + 1], middle[row + 2]));
    let both = |a: [f32; 5], b: [f32; 5]| std::array::from_fn(|column| join(a[column], b[column]));
    let upper = both(top, centre);
    [top, upper, both(upper, bottom), both(centre, bottom), bottom]
}
