use minefinder_pixels::{Image, Rect};

/// What a number near the board counts, going by its form and by the word or icon beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Mines or flags: it has a total, a minus sign, a word such as "mines", or a flag or mine icon.
    Mines,
    /// Nothing tells, so it may be the timer.
    Unknown,
}

/// A number near the board that may count mines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// Where the number is.
    pub rect: Rect,
    /// The number: usually the mines left, or the flags placed if there is a `total`.
    pub value: i32,
    /// The number after the slash in `10/99`.
    pub total: Option<u32>,
    /// Whether it is drawn in seven segments.
    pub led: bool,
    /// What it counts.
    pub role: Role,
    /// The probability that the digits are read right.
    pub confidence: f32,
}

/// Reads the numbers around `board`, the likeliest mine counter first. Those that are plainly timers are left out.
pub fn read_counters(_image: &Image, _board: Rect) -> Vec<Counter> {
    Vec::new()
}
