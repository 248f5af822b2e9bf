//! The numbers around a board: [`find`] proposes lines, [`line`] reads each, and [`phrase`] makes sense of the text.

mod find;
pub(crate) mod line;
mod phrase;

use minefinder_pixels::{Image, Rect};

use self::line::{BREAK, Strip, Symbol, UNREADABLE};

/// The share of the line network's height that digits should fill.
const FILL: f32 = 0.68;
/// Bounds the work: lines are read, nearest first, until their widths in the network's columns add up to this.
const MAX_COLUMNS: usize = 5000;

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
    let mut sides = find::lines(image, board).map(|lines| (lines.into_iter(), 0));
    let (mut counters, mut understood) = (Vec::<Counter>::new(), Vec::<Rect>::new());
    let mut captions = Vec::new();
    // The sides share the work evenly, so that clutter on one cannot hide a counter on another.
    while sides.iter().map(|(_, columns)| columns).sum::<usize>() < MAX_COLUMNS {
        let waiting = sides.iter_mut().filter(|(lines, _)| lines.len() > 0);
        let Some((lines, columns)) = waiting.min_by_key(|(_, columns)| *columns) else { break };
        let is_new = |&text: &Rect| !understood.iter().any(|line| line.intersection(text) == Some(text));
        let Some(text) = lines.find(is_new) else { continue };
        let strip = Strip { text, fill: FILL, reach: 3.0 };
        let symbols = strip.read(image);
        *columns += strip.columns();
        if is_clear(&symbols, text) {
            understood.push(text.inset(-text.height / 3));
        }
        captions.extend(captions_in(&symbols, text));
        for counter in counters_in(&symbols, text) {
            add(&mut counters, checked(image, counter, columns));
        }
        if counters.iter().any(|counter| counter.total.is_some() && counter.confidence > 0.95) {
            break;
        }
    }
    counters.retain_mut(|counter| counter.confidence >= MIN_CONFIDENCE && apply_caption(counter, &captions));
    // Many bare numbers are a table or another puzzle, and only those beside the board may be its own.
    let is_bare = |counter: &Counter| counter.role == Role::Unknown && !counter.led;
    if counters.iter().filter(|counter| is_bare(counter)).count() > 3 {
        counters.retain(|counter| !is_bare(counter) || find::distance(counter.rect, board) < 3 * counter.rect.height);
    }
    counters.sort_by_key(|counter| rank(counter, board));
    counters
}

/// Whether a line was read so well that bands inside it need no reading of their own.
fn is_clear(symbols: &[Symbol], text: Rect) -> bool {
    let inside =
        || symbols.iter().filter(|it| !it.character.is_whitespace() && (text.x..text.right()).contains(&(it.x as i32)));
    let clear = inside().filter(|symbol| symbol.character != UNREADABLE && symbol.confidence > 0.9).count();
    clear >= 2 && 10 * clear >= 9 * inside().count()
}

/// The text, in which an icon that may be another, or the face between two displays, only parts its neighbours.
fn characters(symbols: &[Symbol]) -> Vec<char> {
    let has_display = |part: &[Symbol]| part.iter().any(|it| it.character.is_ascii_digit() && it.led > 0.5);
    let is_face = |index: usize| has_display(&symbols[..index]) && has_display(&symbols[index..]);
    let character = |(index, symbol): (usize, &Symbol)| {
        if symbol.is_icon() && (symbol.confidence < 0.6 || is_face(index)) { BREAK } else { symbol.character }
    };
    symbols.iter().enumerate().map(character).collect()
}

/// Where some of the symbols of the line `text` are.
fn place(symbols: &[Symbol], text: Rect) -> Rect {
    let half = text.height as f32 * 0.35;
    let (left, right) = (symbols[0].x - half, symbols[symbols.len() - 1].x + half);
    Rect::from_edges(left as i32, text.y, right as i32 + 1, text.bottom())
}

/// The place of each word or icon that stands alone, and whether it speaks of mines rather than of time.
fn captions_in(symbols: &[Symbol], text: Rect) -> Vec<(Rect, bool)> {
    let captions = phrase::captions(&characters(symbols)).into_iter();
    captions.map(|caption| (place(&symbols[caption.span], text), caption.of_mines)).collect()
}

/// Gives a bare number the role of the caption just over or under it. Returns false if that makes it a timer.
fn apply_caption(counter: &mut Counter, captions: &[(Rect, bool)]) -> bool {
    let rect = counter.rect;
    let column = Rect::new(rect.x, rect.y - rect.height * 5 / 4, rect.width, rect.height * 7 / 2);
    let near = captions.iter().filter(|(at, _)| at.intersection(column).is_some() && at.intersection(rect).is_none());
    match near.min_by_key(|(at, _)| find::distance(*at, rect)).filter(|_| counter.role == Role::Unknown) {
        Some((_, true)) => counter.role = Role::Mines,
        Some((_, false)) => return false,
        None => {}
    }
    true
}

fn counters_in(symbols: &[Symbol], text: Rect) -> Vec<Counter> {
    let numbers = phrase::numbers(&characters(symbols)).into_iter();
    let counters = numbers.map(|phrase::Number { span, value, total, role }| {
        let symbols = &symbols[span];
        let written = symbols.iter().filter(|symbol| symbol.character != ' ');
        Counter {
            rect: place(symbols, text),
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
fn checked(image: &Image, counter: Counter, columns: &mut usize) -> Counter {
    let again = [0.9, 1.1].map(|zoom| {
        let strip = Strip { text: counter.rect, fill: FILL * zoom, reach: 1.5 };
        *columns += strip.columns();
        // The strip cuts the words beside the number, so they must not count as its label.
        let mut symbols = strip.read(image);
        let is_outside = |symbol: &Symbol| !(counter.rect.x..counter.rect.right()).contains(&(symbol.x as i32));
        let words = symbols.iter_mut().filter(|it| is_outside(it) && (it.character.is_alphabetic() || it.is_icon()));
        words.for_each(|symbol| symbol.character = BREAK);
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

/// Orders counters by their evidence less their distance, and two alike from left to right.
fn rank(counter: &Counter, board: Rect) -> (i32, i32) {
    let steps_away = find::distance(counter.rect, board) / (board.height / 4).max(48);
    let evidence = 3 * i32::from(counter.total.is_some()) + 3 * i32::from(counter.role == Role::Mines);
    (steps_away - evidence - 2 * i32::from(counter.led), counter.rect.x)
}

impl Counter {
    fn says_the_same(&self, other: &Self) -> bool {
        (self.value, self.total) == (other.value, other.total)
    }
}
