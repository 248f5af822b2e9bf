//! The numbers around a board: [`find`] proposes lines, [`line`] reads each, and [`phrase`] makes sense of the text.

mod find;
pub(crate) mod line;
mod phrase;

use minefinder_pixels::{Image, Rect};

use self::line::Strip;

/// The share of the line network's height that digits should fill.
const FILL: f32 = 0.68;
/// Bounds the work: lines are read, nearest first, until their widths in the network's columns add up to this.
const MAX_COLUMNS: usize = 5000;
const MAX_COUNTERS: usize = 12;
const MIN_CONFIDENCE: f32 = 0.5;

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
pub fn read_counters(image: &Image, board: Rect) -> Vec<Counter> {
    if board.intersection(image.bounds()).is_none() {
        return Vec::new();
    }
    let (mut counters, mut understood, mut columns) = (Vec::<Counter>::new(), Vec::<Rect>::new(), 0);
    for text in find::lines(image, board) {
        if understood.iter().any(|line| line.inset(-line.height / 4).intersection(text) == Some(text)) {
            continue;
        }
        let strip = Strip { text, fill: FILL, reach: 3.0 };
        columns += strip.columns();
        if columns > MAX_COLUMNS || counters.len() >= MAX_COUNTERS {
            break;
        }
        let symbols = strip.read(image);
        if is_clear(&symbols, text) {
            understood.push(text);
        }
        for counter in counters_in(&symbols, text) {
            add(&mut counters, checked(image, counter));
        }
    }
    counters.retain(|counter| counter.confidence >= MIN_CONFIDENCE);
    counters.sort_by_key(|counter| rank(counter, board));
    counters
}

/// Whether a line was read so well that bands inside it need no reading of their own.
fn is_clear(symbols: &[line::Symbol], text: Rect) -> bool {
    let inside = || symbols.iter().filter(|it| it.character != ' ' && (text.x..text.right()).contains(&(it.x as i32)));
    let clear = inside().filter(|symbol| symbol.character != line::UNREADABLE && symbol.confidence > 0.9).count();
    clear >= 2 && 10 * clear >= 9 * inside().count()
}

fn counters_in(symbols: &[line::Symbol], text: Rect) -> Vec<Counter> {
    let characters: Vec<char> = symbols.iter().map(|symbol| symbol.character).collect();
    let counters = phrase::numbers(&characters).into_iter().map(|phrase::Number { span, value, total, role }| {
        let (symbols, half) = (&symbols[span], text.height as f32 * 0.35);
        let (left, right) = (symbols[0].x - half, symbols[symbols.len() - 1].x + half);
        let written = symbols.iter().filter(|symbol| symbol.character != ' ');
        Counter {
            rect: Rect::from_edges(left as i32, text.y, right as i32 + 1, text.bottom()),
            value,
            total,
            led: symbols.iter().map(|symbol| symbol.led).sum::<f32>() > symbols.len() as f32 / 2.0,
            role,
            confidence: written.map(|symbol| symbol.confidence).product(),
        }
    });
    // What lies wholly past the line's ends belongs to another line, and may be cut.
    counters.filter(|counter| counter.confidence > 0.2 && counter.rect.intersection(text).is_some()).collect()
}

/// Reads a number again, smaller and larger. A chance likeness seldom survives that.
fn checked(image: &Image, counter: Counter) -> Counter {
    let again = [0.88, 1.1].map(|zoom| {
        let symbols = Strip { text: counter.rect, fill: FILL * zoom, reach: 1.5 }.read(image);
        let same = counters_in(&symbols, counter.rect).into_iter().find(|other| other.says_the_same(&counter));
        same.map_or(0.0, |other| other.confidence)
    });
    Counter { confidence: (counter.confidence + again[0] + again[1]) / 3.0, ..counter }
}

/// Keeps the better of two readings of one place, and trusts it less if they disagree.
fn add(counters: &mut Vec<Counter>, new: Counter) {
    let Some(old) = counters.iter_mut().find(|old| old.rect.intersection(new.rect).is_some()) else {
        return counters.extend(Some(new).filter(|new| new.confidence >= MIN_CONFIDENCE));
    };
    let (mut better, worse) = if new.confidence > old.confidence { (new, *old) } else { (*old, new) };
    if !better.says_the_same(&worse) {
        let (odds, against) =
            (better.confidence * (1.0 - worse.confidence), worse.confidence * (1.0 - better.confidence));
        better.confidence = better.confidence.min(odds / (odds + against).max(f32::MIN_POSITIVE));
    } else if worse.role == Role::Mines {
        better.role = Role::Mines;
    }
    *old = better;
}

/// Labelled counters come first, then displays, each the nearest first; of two in a row, the left one.
fn rank(counter: &Counter, board: Rect) -> impl Ord + use<> {
    let steps_away = find::distance(counter.rect, board) / (board.height / 4).max(40);
    (counter.role != Role::Mines, steps_away, !counter.led, counter.rect.x)
}

impl Counter {
    fn says_the_same(&self, other: &Self) -> bool {
        (self.value, self.total) == (other.value, other.total)
    }
}
