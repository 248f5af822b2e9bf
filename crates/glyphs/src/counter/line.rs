//! Reads one line of writing with the line network.

use std::ops::Range;
use std::sync::LazyLock;

use minefinder_pixels::{Image, Rect};

use crate::network::{Network, softmax};
use crate::patch::{LINE_HEIGHT, Span, line_input};

/// The symbol between symbols.
pub const GAP: char = '\0';
/// A flag icon.
pub const FLAG: char = '⚑';
/// A mine icon.
pub const MINE: char = '✹';
/// A clock icon.
pub const CLOCK: char = '⏱';
/// Any other icon or character, or writing that is cut.
pub const UNREADABLE: char = '□';

/// Put between symbols that are too far apart to belong together.
pub const BREAK: char = '\n';

/// What the network tells apart. Letters have no case.
#[rustfmt::skip]
pub const ALPHABET: [char; 46] = [
    GAP, ' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '/', ':', '-', '.',
    'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm',
    'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z',
    FLAG, MINE, CLOCK, UNREADABLE,
];

const DIGITS: Range<usize> = 2..12;

/// The input's columns for each of the output's.
pub const STEP: usize = 2;

/// For each column, its outputs are the log-odds of each of [`ALPHABET`], then those of print and segments.
static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../weights/lines.bin")).expect("the weights are whole"));

/// One thing that was read.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub character: char,
    /// Its middle, in the picture's pixels.
    pub x: f32,
    /// The probability that it is right, and that nothing between it and the next was missed.
    pub confidence: f32,
    /// The probability that it is drawn in segments.
    pub led: f32,
}

impl Symbol {
    pub fn is_icon(&self) -> bool {
        [FLAG, MINE, CLOCK].contains(&self.character)
    }
}

/// A band of a picture that may hold writing.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    /// The writing, from the top of its digits to their foot.
    pub text: Rect,
    /// The share of the network's height that this is to fill.
    pub fill: f32,
    /// How much wider than that to make it.
    pub stretch: f32,
    /// How far to look past each end, in heights of the text.
    pub reach: f32,
}

impl Strip {
    /// The picture's pixels across for each of the network's.
    fn scale(self) -> f32 {
        self.text.height as f32 / self.fill / LINE_HEIGHT as f32 / self.stretch
    }

    fn margin(self) -> usize {
        (self.reach * self.fill * LINE_HEIGHT as f32) as usize
    }

    /// The width of the network's input, to which the work is proportional.
    pub fn columns(self) -> usize {
        ((self.text.width as f32 / self.scale()) as usize + 1 + 2 * self.margin()).next_multiple_of(STEP)
    }

    /// The symbols from left to right, with a space wherever they stand apart.
    pub fn read(self, image: &Image) -> Vec<Symbol> {
        let (scale, margin, columns) = (self.scale(), self.margin(), self.columns());
        let across = Span { start: self.text.x as f32 - margin as f32 * scale, length: columns as f32 * scale };
        let length = self.text.height as f32 / self.fill;
        let down = Span { start: self.text.y as f32 + (self.text.height as f32 - length) / 2.0, length };
        let mut output = NETWORK.run(line_input(image, across, down, columns, margin..columns - margin));
        for column in output.values.chunks_mut(output.depth) {
            let (symbols, style) = column.split_at_mut(ALPHABET.len());
            softmax(symbols);
            softmax(style);
        }
        let columns: Vec<&[f32]> = output.values.chunks(output.depth).collect();
        let mut symbols = decode(&columns);
        symbols.iter_mut().for_each(|symbol| symbol.x = across.start + symbol.x * STEP as f32 * scale);
        symbols
    }
}

/// The symbols that the network's columns show, with spaces and breaks between them. Places are in columns.
fn decode(columns: &[&[f32]]) -> Vec<Symbol> {
    /// Symbols further apart than this many columns are never in one word.
    const APART: f32 = 8.5;
    let mut symbols = Vec::<Symbol>::new();
    for symbol in without_ghosts(peaks(columns)) {
        if let Some(last) = symbols.iter().rfind(|last| last.character != ' ').filter(|_| symbol.character != ' ') {
            // A label may stand well before its number, but a unit follows closely.
            let unrelated = match () {
                () if last.is_icon() || symbol.is_icon() => 30.0,
                () if last.character.is_ascii_digit() && symbol.character.is_ascii_alphabetic() => 12.0,
                () => 20.0,
            };
            let step = symbol.x - last.x;
            if step > APART {
                let character = if step > unrelated { BREAK } else { ' ' };
                symbols.push(Symbol { character, x: symbol.x - step / 2.0, confidence: 1.0, led: 0.0 });
            }
        }
        symbols.push(symbol);
    }
    symbols
}

/// Takes each run of columns with one likeliest symbol as that symbol, and gives its probability summed over the run.
fn peaks(columns: &[&[f32]]) -> Vec<(Symbol, f32)> {
    let likeliest = |column: &[f32]| {
        let symbol = || (1..ALPHABET.len()).max_by(|&a, &b| column[a].total_cmp(&column[b])).unwrap_or(0);
        if column[0] < 0.6 { symbol() } else { 0 }
    };
    let (mut peaks, mut start) = (Vec::<(Symbol, f32)>::new(), 0);
    for run in columns.chunk_by(|a, b| likeliest(a) == likeliest(b)) {
        let (index, x) = (likeliest(run[0]), start as f32 + run.len() as f32 / 2.0);
        start += run.len();
        if index == 0 {
            // A faint peak in a gap may be a digit that was missed.
            let digit = run.windows(3).map(|three| three[1][DIGITS].iter().sum()).fold(0.0, f32::max);
            if let Some((last, _)) = peaks.last_mut() {
                last.confidence *= 1.0 - digit;
            }
            continue;
        }
        let sum = |output: usize| run.iter().map(|column| column[output]).sum::<f32>();
        let (count, present) = (run.len() as f32, sum(index).min(0.8) / 0.8);
        let (confidence, led) = (present * sum(index) / (count - sum(0)), sum(ALPHABET.len() + 1) / count);
        peaks.push((Symbol { character: ALPHABET[index], x, confidence: confidence.min(1.0), led }, sum(index)));
    }
    peaks
}

/// Drops each weak symbol that has no room: the facing halves of two characters can look like a third.
fn without_ghosts(mut peaks: Vec<(Symbol, f32)>) -> Vec<Symbol> {
    let half_width = |symbol: Symbol| if " 1:./-fijlrt".contains(symbol.character) { 0.9 } else { 1.6 };
    let mut index = 1;
    while index < peaks.len() {
        let [(left, left_weight), (right, right_weight)] = [peaks[index - 1], peaks[index]];
        let (weak, strong) = if left_weight < right_weight { (index - 1, index) } else { (index, index - 1) };
        let is_crowded = right.x - left.x < 0.8 * (half_width(left) + half_width(right));
        let (ghost, weight) = peaks[weak];
        if is_crowded && weight < 0.95 && !" :./-".contains(ghost.character) && peaks[strong].0.character != ' ' {
            if ghost.character.is_ascii_digit() && ghost.character != peaks[strong].0.character {
                peaks[strong].0.confidence *= 1.0 - weight / 2.0;
            }
            peaks.remove(weak);
        } else {
            index += 1;
        }
    }
    peaks.into_iter().map(|(symbol, _)| symbol).collect()
}
