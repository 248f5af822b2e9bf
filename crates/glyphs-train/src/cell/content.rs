//! What is drawn on a cell's ground, from -0.5 to 0.5.

use minefinder_glyphs::Glyph;
use tiny_skia::Transform;

use crate::dice::Dice;
use crate::draw::canvas::{Canvas, disc, place, polygon, rounded, warped};
use crate::draw::colour::Colour;
use crate::draw::fonts::{Fonts, centred};
use crate::draw::{flag, mine};

pub struct Artist<'a> {
    pub canvas: &'a mut Canvas,
    pub fonts: &'a Fonts,
    pub dice: &'a mut Dice,
    pub ground: Colour,
}

impl Artist<'_> {
    /// Draws `glyph`. [`Glyph::Other`] gives a cell of some other game.
    pub fn draw(&mut self, glyph: Glyph) {
        let mut size = if self.dice.chance(0.2) { self.dice.range(0.36, 0.55) } else { self.dice.range(0.52, 0.86) };
        size = size.max(7.5 * self.canvas.pixel());
        let centre = (self.dice.jitter(0.07), self.dice.jitter(0.07));
        let outer = self.canvas.transform;
        self.canvas.transform = outer.pre_translate(centre.0, centre.1);
        match (glyph, self.dice.below(100)) {
            (Glyph::Blank, 0..5) => self.lettering("0"),
            (Glyph::Blank, 5..7) => {
                let dot = disc((0.0, 0.0), self.dice.range(0.03, 0.08));
                self.canvas.fill(&dot, self.ground.ink(self.dice));
            }
            (Glyph::Blank, _) => {}
            (Glyph::Digit(digit), _) => self.lettering(&digit.to_string()),
            (Glyph::Flag, 0..2) => self.one_of(&["F", "F", "!", "P"]),
            (Glyph::Flag, _) => self.icon(size, Self::flag),
            (Glyph::Question, 0..8) => self.text("??", (0.0, 0.0), size * 0.75),
            (Glyph::Question, 8..40) => self.icon(size.max(11.0 * self.canvas.pixel()), Self::doubtful_flag),
            (Glyph::Question, _) => self.lettering("?"),
            (Glyph::Mine, 0..3) => self.text("*", (0.0, 0.0), size * 1.4),
            (Glyph::Mine, _) => self.icon(size * 1.08, Self::mine),
            (Glyph::WrongFlag, _) if self.ground.is_red() => self.icon(size, Self::flag),
            (Glyph::WrongFlag, kind) => self.icon(size * 1.05, |artist| {
                match kind {
                    0..55 => artist.mine(),
                    55..85 => artist.flag(),
                    _ => {}
                }
                mine::cross(artist.canvas, artist.ground, artist.dice);
            }),
            (Glyph::Other, 0..35) => self.lettering("9"),
            (Glyph::Other, 35..65) => {
                let number = 10 + self.dice.below(90);
                self.text(&number.to_string(), (0.0, 0.0), size * 0.7);
            }
            (Glyph::Other, _) => self.one_of(&["A", "C", "E", "H", "K", "N", "R", "U", "W", "a", "e", "m", "w", "OK"]),
        }
        self.canvas.transform = outer;
    }

    /// A small flag, with or without a question mark that only a few pixels show.
    pub fn small_flag(&mut self, doubtful: bool) {
        let (size, on_cloth) = (self.dice.range(0.42, 0.62), self.dice.chance(0.35));
        self.icon(size, |artist| {
            let Artist { canvas, fonts, dice, ground } = artist;
            let (at, ink) = if on_cloth {
                let (cloth, colour) = flag::designed(canvas, *ground, true, dice);
                (cloth, colour.opposite().mix(colour, dice.range(0.0, 0.3)))
            } else {
                ((dice.range(0.15, 0.4), dice.range(0.25, 0.42)), flag::pennant(canvas, *ground, dice))
            };
            let mark = fonts.text(dice).line("?", dice.range(0.33, 0.5)).and_then(centred);
            if let Some(mark) = mark.filter(|_| doubtful) {
                canvas.within(place(at.0, at.1, 1.0), |canvas| {
                    canvas.fill(&mark, ink);
                    canvas.stroke(&mark, 0.02, ink);
                });
            }
        });
    }

    /// Draws a picture that a themed game might use for a flag or a mine.
    pub fn mascot(&mut self) {
        let size = self.dice.range(0.5, 0.9);
        self.icon(size, |artist| {
            let ink = artist.ground.ink(artist.dice);
            artist.dice.pick(&artist.fonts.others).draw(artist.canvas, ink);
        });
    }

    fn icon(&mut self, size: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.canvas.transform;
        self.canvas.transform = outer.pre_scale(size * (1.0 + self.dice.jitter(0.2)), size);
        draw(self);
        self.canvas.transform = outer;
    }

    fn flag(&mut self) {
        flag::draw(self.canvas, self.fonts, self.ground, self.dice);
    }

    fn mine(&mut self) {
        if self.dice.chance(0.1) {
            let glow = Colour([255.0, self.dice.range(0.0, 220.0), self.dice.range(0.0, 80.0)]);
            self.canvas.fill(&disc((0.0, 0.0), self.dice.range(0.45, 0.62)), glow);
            self.ground = glow;
        }
        mine::draw(self.canvas, self.fonts, self.ground, self.dice);
    }

    /// A flag with a small question mark on it or beside it.
    fn doubtful_flag(&mut self) {
        let on_cloth = self.dice.chance(0.4);
        let (cloth, colour) = flag::designed(self.canvas, self.ground, on_cloth, self.dice);
        let height = self.dice.range(0.36, 0.52);
        let beside = (self.dice.range(0.2, 0.42), self.dice.range(0.22, 0.36));
        let (at, ink) = if on_cloth { (cloth, colour.opposite()) } else { (beside, colour) };
        let face = self.fonts.text(self.dice);
        if let Some(path) = face.line("?", height).and_then(centred) {
            self.canvas.within(place(at.0, at.1, 1.0), |canvas| {
                canvas.fill(&path, ink);
                canvas.stroke(&path, 0.025, ink);
            });
        }
    }

    fn one_of(&mut self, texts: &[&str]) {
        let text = *self.dice.pick(texts);
        self.lettering(text);
    }

    /// A character as games show their digits: large or tiny.
    fn lettering(&mut self, text: &str) {
        let pixel = self.canvas.pixel();
        let height = match self.dice.below(20) {
            0..2 => self.dice.range(0.14, 0.34),
            2..7 => self.dice.range(0.32, 0.5),
            _ => self.dice.range(0.48, 0.82),
        };
        let stray = if self.dice.chance(0.15) { (0.8 - height) * 0.45 } else { 0.0 };
        let at = (self.dice.jitter(stray), self.dice.jitter(stray));
        self.text(text, at, height.max(7.0 * pixel));
    }

    fn text(&mut self, text: &str, at: (f32, f32), height: f32) {
        let Self { canvas, fonts, dice, ground } = self;
        let pixel = canvas.pixel();
        let height = (height / pixel).round().max(5.0);
        let bitmap = fonts.bitmap(height, dice).filter(|_| !canvas.smooth && dice.chance(0.25));
        let face = bitmap.unwrap_or_else(|| fonts.digits(dice, if canvas.smooth { 0.2 } else { 0.7 }));
        let Some(path) = face.line(text, height).or_else(|| fonts.text(dice).line(text, height)) else { return };
        let path = if canvas.smooth && dice.chance(0.4) { warped(&path, dice).unwrap_or(path) } else { path };
        let bounds = path.bounds();
        let mut shape = Transform::from_scale(pixel, pixel);
        if canvas.smooth {
            let wide = (1.0 + dice.jitter(0.35)).min(0.9 / pixel / bounds.width());
            let (turn, slant) = if dice.chance(0.1) { (dice.jitter(20.0), dice.jitter(0.3)) } else { (0.0, 0.0) };
            shape = shape.pre_rotate(turn).pre_concat(Transform::from_row(wide, 0.0, slant, 1.0, 0.0, 0.0));
        }
        let middle = (bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0);
        let mut transform = canvas.transform.pre_translate(at.0, at.1).pre_concat(shape);
        transform = transform.pre_translate(-middle.0, -middle.1);
        if !canvas.smooth || dice.chance(0.5) {
            (transform.tx, transform.ty) = (transform.tx.round(), transform.ty.round());
        }
        let outer = std::mem::replace(&mut canvas.transform, transform);
        let ink = ground.ink(dice);
        match dice.below(16) {
            0..2 if height > 9.0 => canvas.stroke(&path, height * dice.range(0.1, 0.24), ink.opposite()),
            2 => {
                let (drop, shadow) = ((height * dice.range(0.04, 0.1)).ceil(), ground.mix(ink.opposite(), 0.6));
                canvas.within(place(drop * dice.range(0.0, 1.0), drop, 1.0), |canvas| canvas.fill(&path, shadow));
            }
            3 => canvas.stroke(&path, height * dice.range(0.01, 0.07), ink),
            _ => {}
        }
        if dice.chance(0.06) {
            canvas.shade(&path, ((0.0, 0.0), ink.mix(*ground, dice.range(0.0, 0.5))), ((0.0, height), ink));
        } else {
            canvas.fill(&path, ink);
        }
        if !canvas.smooth {
            // Without this, strokes thinner than a pixel would break up.
            canvas.stroke(&path, 0.3, ink);
        }
        canvas.transform = outer;
    }

    /// An arrow or a hand whose tip is somewhere in or near the cell.
    pub fn pointer(&mut self) {
        const ARROW: [(f32, f32); 7] =
            [(0.0, 0.0), (0.62, 0.62), (0.36, 0.64), (0.5, 0.95), (0.37, 1.0), (0.22, 0.68), (0.0, 0.86)];
        const HAND: [(f32, f32); 9] = [
            (-0.08, 0.0),
            (0.08, 0.0),
            (0.09, 0.28),
            (0.52, 0.4),
            (0.52, 0.75),
            (0.42, 1.0),
            (0.0, 1.0),
            (-0.28, 0.5),
            (-0.08, 0.55),
        ];
        let shape = polygon(if self.dice.chance(0.8) { &ARROW } else { &HAND });
        let colour = *self.dice.pick(&[Colour::WHITE, Colour::WHITE, Colour::BLACK]);
        let at = place(self.dice.range(-0.6, 0.4), self.dice.range(-0.7, 0.4), self.dice.range(0.35, 1.15));
        self.canvas.within(at, |canvas| {
            canvas.fill(&shape, colour);
            canvas.stroke(&shape, canvas.pixel().max(0.05), colour.opposite());
        });
    }

    /// Part of a dialog or a button: a panel that hides most of the cell, with its edge or some words.
    pub fn dialog(&mut self) {
        let Self { canvas, fonts, dice, ground } = self;
        let colour = Colour::ground(dice).on(*ground, dice);
        let has_words = dice.chance(0.7);
        let mut edges = [-2.0f32, -2.0, 2.0, 2.0];
        for _ in 0..usize::from(!has_words) + dice.below(2) {
            let side = dice.below(4);
            edges[side] = dice.range(0.0, 0.24) * edges[side].signum();
        }
        let panel = rounded(edges[0], edges[1], edges[2], edges[3], dice.range(-0.3, 0.4).max(0.0));
        canvas.fill(&panel, colour);
        if dice.chance(0.5) {
            canvas.stroke(&panel, canvas.pixel() * dice.range(1.0, 2.5), colour.ink(dice));
        }
        if has_words {
            let (face, ink) = (fonts.text(dice), colour.ink(dice));
            let height = dice.range(0.2, 0.7).max(6.0 * canvas.pixel());
            let (top, spacing) = (dice.range(-0.4, 0.4) - height / 2.0, height * dice.range(1.6, 2.6));
            for row in [0.0, 1.0, -1.0].into_iter().take(1 + dice.below(3)) {
                let words: String =
                    (0..8).map(|_| char::from(*dice.pick(b"aaeeiioonnrrsstlcdghmpuwy GTNRSC01:"))).collect();
                let Some(path) = face.line(&words, height) else { continue };
                let at = place(dice.range(-1.0, -0.25), top + row * spacing, 1.0);
                canvas.within(at, |canvas| canvas.fill(&path, ink));
            }
        }
    }
}
