//! Generated lines of text, icons and displays.

mod phrases;

use minefinder_glyphs::training::{
    ALPHABET, CLOCK, FLAG, GAP, LINE_HEIGHT, MINE, STEP, Span, Tensor, UNREADABLE, line_input,
};
use minefinder_scenes::draw::canvas::{Canvas, disc, place, polar, polygon, rounded};
use minefinder_scenes::draw::colour::Colour;
use minefinder_scenes::draw::wear::{rescale, wear};
use minefinder_scenes::draw::{flag, led, mine};
use minefinder_scenes::{Dice, Fonts};
use tiny_skia::Transform;

use crate::Example;

const WIDTH: usize = 72;
const SYMBOLS: usize = ALPHABET.len();

/// A symbol, and the pixels across that it takes.
struct Mark {
    symbol: char,
    left: f32,
    right: f32,
    led: bool,
}

/// Writes from left to right. Digits reach from 0 down to `height`.
struct Scribe<'a> {
    canvas: Canvas,
    fonts: &'a Fonts,
    dice: &'a mut Dice,
    ground: Colour,
    height: f32,
    x: f32,
    marks: Vec<Mark>,
}

pub fn example(fonts: &Fonts, dice: &mut Dice) -> Example {
    let led = dice.chance(0.28);
    let smooth = dice.chance(if led { 0.6 } else { 0.72 });
    let smallest = if led { 13.0 } else { dice.range(7.0, 9.0) };
    let height = dice
        .scale(
            smallest,
            if led {
                34.0
            } else if smooth {
                19.0
            } else {
                15.0
            },
        )
        .round();
    // The line finder also offers bands that cut through text, in which nothing may be read.
    let cut = dice.chance(0.09);
    let strip = height / if cut { dice.range(0.65, 1.7) } else { 0.7 + dice.jitter(0.25) };
    let slack = (strip - height) / 2.0;
    let miss = (slack + height * dice.range(0.25, 0.55)).max(0.0) * dice.pick(&[-1.0, 1.0]);
    let top = (2.0 + slack + if cut { miss } else { dice.jitter(slack * 0.95) }).round();
    let strip_top = if cut { 2.0 } else { 2.0 + dice.range(-0.4, 0.4) };
    let length = strip * WIDTH as f32 / LINE_HEIGHT as f32;

    let ground = Colour::ground(dice);
    let mut canvas = Canvas::new(length, strip + 4.0, ground, smooth);
    canvas.transform = Transform::from_translate(0.0, top);
    let x = (height * dice.range(if led { -0.3 } else { -3.0 }, 2.5)).round();
    let mut scribe = Scribe { canvas, fonts, dice, ground, height, x, marks: Vec::new() };
    scribe.backdrop(length);
    while scribe.x < length - height {
        match scribe.dice.below(12) {
            0 => scribe.clutter(),
            1..10 if led => scribe.display(),
            _ => scribe.phrase(),
        }
        let space = (height * scribe.dice.scale(0.7, 6.0)).round();
        scribe.x += space;
    }
    let Scribe { mut canvas, mut marks, .. } = scribe;
    if smooth && dice.chance(0.15) {
        canvas.fringe();
    }
    if cut {
        marks.iter_mut().filter(|mark| mark.symbol != ' ').for_each(|mark| mark.symbol = UNREADABLE);
    }

    let zoom = if dice.chance(0.35) { dice.scale(((smallest - 1.0) / height).max(0.6), 1.5) } else { 1.0 };
    let mut image = rescale(&canvas.finish(), zoom, dice);
    wear(&mut image, dice);
    let across = Span { start: 0.0, length: length * zoom };
    let down = Span { start: strip_top * zoom, length: strip * zoom };
    let column = |x: f32| ((x / length * WIDTH as f32) as usize).min(WIDTH);
    // The line finder may have found only some of what is written.
    let found = if dice.chance(0.4) { &marks[..marks.len().min(3 + dice.below(3))] } else { &marks };
    let left = found.first().map_or(0, |mark| column(mark.left)).min(WIDTH - 8);
    let right = found.last().map_or(WIDTH, |mark| column(mark.right)).max(left + 8);
    let input = line_input(&image, across, down, WIDTH, left..right);
    let values = target(&marks, (WIDTH / STEP) as f32 / length);
    Example { input, target: Tensor { count: 1, height: 1, width: WIDTH / STEP, depth: SYMBOLS + 2, values } }
}

/// Each symbol claims the columns in its middle and leaves a gap at its edges, which parts it from its double.
fn target(marks: &[Mark], columns_per_pixel: f32) -> Vec<f32> {
    let index = |symbol: char| ALPHABET.iter().position(|&known| known == symbol.to_ascii_lowercase());
    let index = |symbol| index(symbol).or(index(UNREADABLE)).expect("a symbol for the unknown");
    let mut target = vec![0.0; WIDTH / STEP * (SYMBOLS + 2)];
    for (column, target) in target.chunks_mut(SYMBOLS + 2).enumerate() {
        let x = column as f32 + 0.5;
        target[index(GAP)] = 1.0;
        for mark in marks {
            let (left, right) = (mark.left * columns_per_pixel, mark.right * columns_per_pixel);
            let from_middle = (x - (left + right) / 2.0).abs();
            let reach = ((right - left) / 2.0 - 0.45).clamp(0.85, 2.0);
            let share = ((reach - from_middle) / 0.5).clamp(0.0, 1.0).min(target[index(GAP)]);
            target[index(mark.symbol)] += share;
            target[index(GAP)] -= share;
            if mark.symbol.is_ascii_digit() {
                target[SYMBOLS + usize::from(mark.led)] += 0.2 * share;
            }
        }
    }
    target
}

impl Scribe<'_> {
    fn advance(&mut self, symbol: char, width: f32, led: bool) {
        self.marks.push(Mark { symbol, left: self.x, right: self.x + width, led });
        self.x += width;
    }

    /// Gradients, and the edges of bars and frames above and below the line.
    fn backdrop(&mut self, length: f32) {
        let Self { canvas, dice, ground, height, .. } = self;
        if dice.chance(0.2) {
            let whole = rounded(0.0, -2.0 * *height, length + 1.0, 3.0 * *height, 0.0);
            let [from, to] = [(); 2].map(|()| ground.shade(dice.jitter(0.35)));
            canvas.shade(&whole, ((0.0, 0.0), from), ((dice.jitter(length), *height), to));
        }
        for (edge, outwards) in [(0.0, -1.0), (*height, 1.0)] {
            if dice.chance(0.2) {
                let near = (edge + outwards * *height * dice.range(0.15, 0.5)).round();
                let far = near + outwards * dice.pick(&[1.0, 2.0, 20.0]);
                canvas.rect(0.0, near.min(far), length + 1.0, near.max(far), Colour::ground(dice));
            }
        }
    }

    /// A box behind the next `width` pixels, with this much room around them.
    fn frame(&mut self, width: f32, (across, down): (f32, f32), colour: Colour) {
        let (left, right) = ((self.x - across).round(), (self.x + width + across).round());
        let radius = self.height * self.dice.range(-0.5, 0.4).max(0.0);
        let shape = rounded(left, -down.round(), right, self.height + down.round(), radius.min(across * 2.0));
        if self.dice.chance(0.6) {
            self.canvas.stroke(&shape, *self.dice.pick(&[2.0, 2.0, 4.0]), colour.ink(self.dice));
        }
        if self.dice.chance(0.25) {
            let light = self.ground.shade(self.dice.range(0.3, 1.0));
            self.canvas.within(place(1.0, 1.0, 1.0), |canvas| canvas.fill(&shape, light));
        }
        self.canvas.fill(&shape, colour);
    }

    fn display(&mut self) {
        let (display, text) = (led::Display::new(self.height, self.dice), phrases::display(self.dice));
        let room = display.space / 2.0 + self.height * self.dice.range(-0.2, 0.3).max(0.0);
        let across = if self.dice.chance(0.2) { self.height * 0.7 } else { room - display.space / 2.0 };
        self.frame(display.pitch * text.len() as f32, (across, room), display.ground);
        let divider = self.dice.chance(0.12).then(|| display.ground.mix(self.ground, self.dice.range(0.1, 0.5)));
        for character in text.chars() {
            if let Some(colour) = divider {
                self.canvas.rect(self.x - 0.5, -room, self.x + 0.5, self.height + room, colour);
            }
            self.canvas.within(place(self.x, 0.0, 1.0), |canvas| display.draw(canvas, character));
            self.advance(character, display.pitch, true);
        }
    }

    fn phrase(&mut self) {
        let (text, height, smooth) = (phrases::text(self.dice), self.height, self.canvas.smooth);
        let bitmap = self.fonts.bitmap(height, self.dice).filter(|_| !smooth && self.dice.chance(0.8));
        let wide = if bitmap.is_some() { 1.0 } else { 1.04 + self.dice.jitter(0.25) };
        let (face, digits) = (bitmap.unwrap_or_else(|| self.fonts.text(self.dice)), self.fonts.digits(self.dice, 1.0));
        let blocky = self.dice.chance(if smooth { 0.06 } else { 0.25 });
        let tracking = height * self.dice.range(-0.3, 0.18).max(0.0) * self.dice.pick(&[1.0, 1.0, 1.0, 1.8]);
        let (space, icon_size) = (height * self.dice.range(0.36, 0.85), height * self.dice.scale(1.1, 2.7));
        let (fixed_pitch, snap) = (self.dice.chance(0.1), !smooth || self.dice.chance(0.6));
        let glyph = |character: char| {
            let own = digits.glyph(character, height).filter(|_| blocky && character.is_ascii_digit());
            let (path, advance) = own.or_else(|| {
                let (path, advance) = face.glyph(character, height)?;
                Some((path.transform(Transform::from_scale(wide, 1.0))?, advance * wide))
            })?;
            let padding = tracking + if fixed_pitch { (0.8 * height - advance).max(0.0) } else { 0.0 };
            let advance = if snap { (advance + padding).round().max(2.0) } else { advance + padding };
            Some((path.transform(Transform::from_translate((padding / 2.0).round(), 0.0))?, advance))
        };
        let is_icon = |character| [FLAG, MINE, CLOCK, UNREADABLE].contains(&character);
        let glyphs: Vec<_> = text.chars().map(|character| (character, glyph(character))).collect();
        let blank = |character| if is_icon(character) { icon_size * 1.1 } else { space }.round();
        let width = glyphs.iter().map(|(character, glyph)| glyph.as_ref().map_or(blank(*character), |it| it.1)).sum();

        let mut ground = self.ground;
        if self.dice.chance(0.22) {
            ground = if self.dice.chance(0.3) { ground } else { Colour::ground(self.dice) };
            let room = (height * self.dice.range(0.15, 0.7), height * self.dice.range(0.15, 0.6));
            self.frame(width, room, ground);
        }
        let label_ink = ground.ink(self.dice);
        let digit_ink = if self.dice.chance(0.12) { ground.ink(self.dice) } else { label_ink };
        let effect = self.dice.below(16);
        for (character, glyph) in glyphs {
            let ink = if character.is_ascii_alphabetic() { label_ink } else { digit_ink };
            let Some((path, advance)) = glyph else {
                if is_icon(character) {
                    self.icon(character, icon_size, ground, ink);
                }
                self.advance(character, blank(character), false);
                continue;
            };
            self.canvas.within(place(self.x, 0.0, 1.0), |canvas| {
                match effect {
                    0 => canvas.within(place(1.0, 1.0, 1.0), |canvas| canvas.fill(&path, ink.opposite())),
                    1 if height > 12.0 => canvas.stroke(&path, height / 7.0, ink.opposite()),
                    _ => {}
                }
                canvas.fill(&path, ink);
                if !smooth {
                    canvas.stroke(&path, 0.25, ink);
                }
            });
            self.advance(character, advance, false);
        }
    }

    fn icon(&mut self, symbol: char, size: f32, ground: Colour, ink: Colour) {
        let Self { canvas, fonts, dice, height, x, .. } = self;
        canvas.within(place(*x + size * 0.55, *height * (0.5 + dice.jitter(0.2)), size), |canvas| match symbol {
            FLAG => flag::draw(canvas, fonts, ground, dice),
            MINE => mine::draw(canvas, fonts, ground, dice),
            CLOCK if dice.chance(0.5) => {
                let (dial, rim) = (disc((0.0, 0.0), 0.43), ground.ink(dice));
                let face = if dice.chance(0.5) { ground } else { Colour::WHITE };
                canvas.fill(&dial, face);
                canvas.stroke(&dial, dice.range(0.06, 0.16), rim);
                let hands = rim.on(face, dice);
                for length in [0.33, 0.24] {
                    canvas.line((0.0, 0.0), polar(length, dice.range(0.0, 1.0)), 0.07, hands);
                }
            }
            CLOCK => dice.pick(&fonts.clocks).draw(canvas, ink),
            _ => fonts.other(canvas, ink, dice),
        });
    }

    /// What is not writing: borders, the edges of panels, and scraps of pictures.
    fn clutter(&mut self) {
        let (height, dice) = (self.height, &mut *self.dice);
        if dice.chance(0.6) {
            for _ in 0..1 + dice.below(4) {
                let width = dice.scale(1.0, height).round();
                self.canvas.rect(self.x, -height, self.x + width, 2.0 * height, Colour::ground(dice));
                self.x += width;
            }
            return;
        }
        let width = height * dice.range(0.8, 3.0);
        for _ in 0..2 + dice.below(6) {
            let corners = [(); 4].map(|()| (self.x + dice.range(0.0, width), height * dice.range(-0.5, 1.5)));
            self.canvas.fill(&polygon(&corners), Colour::any(dice));
        }
        self.advance(UNREADABLE, width, false);
    }
}
