//! Turns a line's symbols into counters and captions, and checks a counter by reading it again.

use minefinder_pixels::{Image, Rect};

use super::line::{BREAK, Strip, Symbol, UNREADABLE};
use super::{Counter, Role, phrase};

/// The share of the line network's height that digits should fill.
const FILL: f32 = 0.68;

/// A band is long if it is this many times as wide as it is high.
pub const LONG: i32 = 18;

/// A word or icon that stands alone, and so may label a number over or under it.
pub struct Caption {
    pub rect: Rect,
    /// Whether it speaks of mines, rather than of time.
    pub of_mines: bool,
}

/// What was read in a band, and a little past its ends.
pub struct Line {
    band: Rect,
    symbols: Vec<Symbol>,
}

impl Line {
    /// Reads a band, and adds the work done to `columns`.
    pub fn read(image: &Image, band: Rect, columns: &mut usize) -> Self {
        Self::of(image, Strip { text: band, fill: FILL, stretch: 1.0, reach: 3.0 }, columns)
    }

    /// Whether a band deserves reading. A glance at a scrap, or at the start of a long band, costs far less.
    pub fn is_promising(image: &Image, band: Rect, columns: &mut usize) -> bool {
        if (2..LONG).contains(&(band.width / band.height)) {
            return true;
        }
        let text = Rect { width: band.width.min(6 * band.height), ..band };
        let glance = Self::of(image, Strip { text, fill: FILL, stretch: 1.0, reach: 0.6 }, columns);
        let is_writing = |it: &&Symbol| (it.character.is_ascii_alphanumeric() || it.is_icon()) && it.confidence > 0.7;
        let all = glance.symbols.iter().filter(|it| !it.character.is_whitespace()).count();
        glance.symbols.iter().filter(is_writing).count() >= if text == band { 1 } else { (all / 2).max(2) }
    }

    fn of(image: &Image, strip: Strip, columns: &mut usize) -> Self {
        *columns += strip.columns();
        Self { band: strip.text, symbols: strip.read(image) }
    }

    /// Whether it was read with confidence: nearly all of it, or most if it is only words.
    pub fn is_clear(&self) -> bool {
        let inside = || self.symbols.iter().filter(|it| !it.character.is_whitespace() && is_inside(it, self.band));
        let clear = inside().filter(|symbol| symbol.character != UNREADABLE && symbol.confidence > 0.9).count();
        let is_words = clear >= 4 && !inside().any(|it| it.character.is_ascii_digit() && it.confidence > 0.6);
        clear >= 2 && 10 * clear >= if is_words { 6 } else { 9 } * inside().count()
    }

    /// Whether the band holds digits, but could not be read clearly.
    pub fn has_unclear_number(&self) -> bool {
        !self.is_clear() && self.symbols.iter().any(|it| is_inside(it, self.band) && it.character.is_ascii_digit())
    }

    pub fn captions(&self) -> Vec<Caption> {
        let captions = phrase::captions(&self.text()).into_iter();
        captions.map(|word| Caption { rect: self.place(&self.symbols[word.span]), of_mines: word.of_mines }).collect()
    }

    pub fn counters(&self) -> Vec<Counter> {
        let counters = phrase::numbers(&self.text()).into_iter().map(|phrase::Number { span, value, total, role }| {
            let symbols = &self.symbols[span];
            let written = symbols.iter().filter(|symbol| symbol.character != ' ');
            Counter {
                rect: self.place(symbols),
                value,
                total,
                led: symbols.iter().map(|symbol| symbol.led).sum::<f32>() > symbols.len() as f32 / 2.0,
                role,
                confidence: written.map(|symbol| symbol.confidence).product(),
            }
        });
        // What lies wholly past the band's ends belongs to another line, and may be cut.
        counters.filter(|counter| counter.confidence > 0.2 && counter.rect.intersection(self.band).is_some()).collect()
    }

    /// The characters, of which an icon that may be another only parts its neighbours.
    fn text(&self) -> Vec<char> {
        // Beside a display, an icon is usually the face.
        let has_display = self.symbols.iter().any(|it| it.character.is_ascii_digit() && it.led > 0.5);
        let sure = if has_display { 0.95 } else { 0.6 };
        self.symbols.iter().map(|it| if it.is_icon() && it.confidence < sure { BREAK } else { it.character }).collect()
    }

    fn place(&self, symbols: &[Symbol]) -> Rect {
        let half = self.band.height as f32 * 0.35;
        let (left, right) = (symbols[0].x - half, symbols[symbols.len() - 1].x + half);
        Rect::from_edges(left as i32, self.band.y, right as i32 + 1, self.band.bottom())
    }

    /// The number that covers most of the band. The words beside it are cut, so they must not count as its label.
    fn main_number(mut self, is_labelled: bool) -> Option<Counter> {
        let is_label = |it: &Symbol| it.character.is_alphabetic() || it.is_icon() || is_labelled && it.character == ':';
        let band = self.band;
        let labels = self.symbols.iter_mut().filter(|it| !is_inside(it, band) && is_label(it));
        labels.for_each(|symbol| symbol.character = BREAK);
        let overlap = |counter: &Counter| counter.rect.intersection(band).map_or(0, |shared| shared.width);
        self.counters().into_iter().max_by_key(overlap)
    }
}

fn is_inside(symbol: &Symbol, band: Rect) -> bool {
    (band.x..band.right()).contains(&(symbol.x as i32))
}

/// Reads a number again in other sizes, and takes the reading that most views agree on: a chance likeness, or a
/// digit lost between two columns, seldom survives that.
pub fn checked(image: &Image, first: Counter, columns: &mut usize) -> Counter {
    const VIEWS: [(f32, f32); 4] = [(0.92, 1.1), (1.08, 1.0), (1.0, 1.2), (0.85, 1.0)];
    let mut readings = vec![Some(first)];
    for (zoom, stretch) in VIEWS {
        let strip = Strip { text: first.rect, fill: FILL * zoom, stretch, reach: 1.5 };
        readings.push(Line::of(image, strip, columns).main_number(first.role == Role::Mines));
        let is_clear = |it: &Option<Counter>| it.is_some_and(|it| it.says_the_same(&first) && it.confidence > 0.95);
        if readings.len() == 3 && (readings.iter().all(is_clear) || readings[1..] == [None, None]) {
            break;
        }
    }
    let support = |counter: &Counter| -> f32 {
        readings.iter().flatten().filter(|it| it.says_the_same(counter)).map(|it| it.confidence).sum()
    };
    let best = *readings.iter().flatten().rev().max_by(|a, b| support(a).total_cmp(&support(b))).unwrap_or(&first);
    let against: f32 = readings.iter().flatten().filter(|it| !it.says_the_same(&best)).map(|it| it.confidence).sum();
    // A view in which nothing, or nothing clear, is read counts for less than one that reads something else.
    let silent = readings.len() as f32 - support(&best) - against;
    let doubt = 1.5 * against + silent * silent / 4.0 + 0.01;
    Counter { confidence: support(&best) / (support(&best) + doubt), role: first.role, ..best }
}
