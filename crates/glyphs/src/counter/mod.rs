//! The numbers around a board: [`find`] proposes bands, [`mod@line`] reads each, [`phrase`] makes sense of the text,
//! and [`reading`] turns that into counters and checks them.

mod find;
pub(crate) mod line;
mod phrase;
mod reading;

use minefinder_pixels::{Image, Rect};

use self::reading::{Caption, LONG, Line};

/// Bounds the work: bands are read, likeliest first, until their widths in the network's columns add up to this.
const MAX_COLUMNS: usize = 7200;
/// The parts of that work for the bands above, below, left and right of the board.
const SHARES: [usize; 4] = [3, 2, 1, 2];
/// More bare numbers than this are a table or another puzzle.
const MAX_BARE: usize = 3;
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
    /// From 0.5 to 1. Below [`Self::SURE`], the digits may be wrong, or a likelier counter could not be read.
    pub confidence: f32,
}

impl Counter {
    /// The least confidence at which the digits can be trusted with no other evidence.
    pub const SURE: f32 = 0.8;

    fn says_the_same(&self, other: &Self) -> bool {
        (self.value, self.total) == (other.value, other.total)
    }

    fn is_bare(&self) -> bool {
        self.role == Role::Unknown && !self.led
    }

    fn is_beside(&self, board: Rect) -> bool {
        find::distance(self.rect, board) < 3 * self.rect.height
    }

    /// The round face over the middle of a board can pass for a digit.
    fn may_be_a_face(&self, board: Rect) -> bool {
        let is_central = (self.rect.center().x - board.center().x).abs() <= self.rect.height;
        self.role == Role::Unknown && self.rect.width <= self.rect.height && is_central
    }
}

/// Reads the numbers around `board`, the likeliest mine counter first. Those that are plainly timers are left out.
pub fn read_counters(image: &Image, board: Rect) -> Vec<Counter> {
    if board.intersection(image.bounds()).is_none() {
        return Vec::new();
    }
    let mut search =
        Search { image, board, counters: Vec::new(), captions: Vec::new(), settled: Vec::new(), dismissed: Vec::new() };
    let (mut bands, mut columns) = (find::lines(image, board).map(Vec::into_iter), [0; 4]);
    // The sides take turns, so that clutter on one cannot hide a counter on another.
    while columns.iter().sum::<usize>() < MAX_COLUMNS && !search.is_done() {
        let waiting = (0..4).filter(|&side| bands[side].len() > 0);
        let Some(side) = waiting.min_by_key(|&side| columns[side] / SHARES[side]) else { break };
        if let Some(band) = bands[side].find(|&band| search.is_new(band)) {
            search.read(band, &mut columns[side]);
        }
    }
    search.look_opposite();
    search.finish()
}

/// What has been read so far.
struct Search<'a> {
    image: &'a Image,
    board: Rect,
    counters: Vec<Counter>,
    captions: Vec<Caption>,
    /// Lines that were read so well that bands inside them need no reading of their own.
    settled: Vec<Rect>,
    /// Long bands that are not writing.
    dismissed: Vec<Rect>,
}

impl Search<'_> {
    /// Whether the counter has surely been seen: with a total, with a label, or as one of two displays.
    fn is_done(&self) -> bool {
        let sure = || self.counters.iter().filter(|counter| counter.confidence > 0.9);
        let beside = || sure().filter(|counter| counter.is_beside(self.board));
        sure().any(|counter| counter.total.is_some())
            || beside().any(|counter| counter.role == Role::Mines && !counter.led)
            || beside().filter(|counter| counter.led).count() >= 2
    }

    fn has_counter_in(&self, rect: Rect) -> bool {
        self.counters.iter().any(|it| it.confidence >= MIN_CONFIDENCE && it.rect.intersection(rect).is_some())
    }

    /// Counter and timer usually mirror each other, so this looks opposite each unlabelled number. If there is a
    /// number there that cannot be read, the one that was read may be the timer, and is not to be trusted.
    fn look_opposite(&mut self) {
        for index in 0..self.counters.len().min(MAX_BARE) {
            let Counter { rect, role, confidence, .. } = self.counters[index];
            let opposite = Rect { x: self.board.x + self.board.right() - rect.right(), ..rect };
            let is_end = rect.bottom() <= self.board.y || rect.y >= self.board.bottom();
            if role == Role::Mines || confidence < Counter::SURE || !is_end || self.has_counter_in(opposite) {
                continue;
            }
            let line = Line::read(self.image, opposite, &mut 0);
            self.take(&line, &mut 0);
            if line.has_unclear_number() && !self.has_counter_in(opposite) {
                self.counters[index].confidence = (MIN_CONFIDENCE + Counter::SURE) / 2.0;
            }
        }
    }

    fn has_table(&self) -> bool {
        self.counters.iter().filter(|counter| counter.is_bare()).count() > MAX_BARE
    }

    fn is_new(&self, band: Rect) -> bool {
        let repeats = |old: &Rect| {
            let is_level = (old.y - band.y).abs().max((old.bottom() - band.bottom()).abs()) <= band.height / 3;
            is_level && old.intersection(band).is_some_and(|shared| shared.width > LONG * band.height)
        };
        !self.settled.iter().any(|line| line.intersection(band) == Some(band)) && !self.dismissed.iter().any(repeats)
    }

    /// Reads one band, and adds the work done to `columns`.
    fn read(&mut self, band: Rect, columns: &mut usize) {
        if !Line::is_promising(self.image, band, columns) {
            // A fence or a pattern proposes many bands that are nearly the same.
            if band.width > LONG * band.height {
                self.dismissed.push(band);
            }
            return;
        }
        let line = Line::read(self.image, band, columns);
        if self.take(&line, columns) && line.is_clear() {
            self.settled.push(band.inset(-band.height / 3));
        }
    }

    /// Checks and keeps what a line says. Returns whether all its numbers are sure.
    fn take(&mut self, line: &Line, columns: &mut usize) -> bool {
        let mut is_sure = true;
        self.captions.extend(line.captions());
        for counter in line.counters() {
            let is_stray = self.has_table() && counter.is_bare() && !counter.is_beside(self.board);
            let is_known = self.counters.iter().any(|old| {
                let is_same = old.says_the_same(&counter) && old.rect.intersection(counter.rect).is_some();
                is_same && old.confidence > 0.95 && (old.role == Role::Mines || counter.role == Role::Unknown)
            });
            if !is_stray && !is_known && !counter.may_be_a_face(self.board) {
                let counter = reading::checked(self.image, counter, columns);
                is_sure &= counter.confidence >= Counter::SURE;
                self.add(counter);
            }
        }
        is_sure
    }

    /// Keeps the better of two readings of one place, and trusts it less if they disagree.
    fn add(&mut self, new: Counter) {
        let Some(old) = self.counters.iter_mut().find(|old| old.rect.intersection(new.rect).is_some()) else {
            return self.counters.extend(Some(new).filter(|new| new.confidence >= MIN_CONFIDENCE));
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

    fn finish(self) -> Vec<Counter> {
        let has_table = self.has_table();
        let Self { mut counters, captions, board, .. } = self;
        counters.retain_mut(|counter| counter.confidence >= MIN_CONFIDENCE && apply_caption(counter, &captions));
        counters.retain(|counter| !has_table || !counter.is_bare() || counter.is_beside(board));
        // A game draws its counter and its timer alike, so neither may win by seeming more like a display.
        let displays: Vec<Rect> = counters.iter().filter(|counter| counter.led).map(|counter| counter.rect).collect();
        for Counter { rect, led, .. } in &mut counters {
            let is_twin = |it: &Rect| {
                3 * (it.center().y - rect.center().y).abs() < rect.height.min(it.height) && it.width < 2 * rect.width
            };
            *led = displays.iter().any(is_twin);
        }
        counters.sort_by_key(|counter| rank(counter, board));
        counters
    }
}

/// Gives a bare number the role of the caption just over or under it. Returns false if that makes it a timer.
fn apply_caption(counter: &mut Counter, captions: &[Caption]) -> bool {
    let rect = counter.rect;
    let column = Rect::new(rect.x, rect.y - rect.height * 5 / 4, rect.width, rect.height * 7 / 2);
    let near =
        captions.iter().filter(|it| it.rect.intersection(column).is_some() && it.rect.intersection(rect).is_none());
    match near.min_by_key(|it| find::distance(it.rect, rect)).filter(|_| counter.is_bare()) {
        Some(caption) if caption.of_mines => counter.role = Role::Mines,
        Some(_) => return false,
        None => {}
    }
    true
}

/// Orders counters by their evidence less their distance, and two alike from left to right.
fn rank(counter: &Counter, board: Rect) -> (i32, i32) {
    let steps_away = find::distance(counter.rect, board) / (board.height / 4).max(48);
    let evidence = 3 * i32::from(counter.total.is_some()) + 3 * i32::from(counter.role == Role::Mines);
    (steps_away - evidence - 2 * i32::from(counter.led), counter.rect.x)
}
