//! What is drawn on a cell's ground, from -0.5 to 0.5.

use minefinder_board::Tile;
use tiny_skia::Transform;

use crate::dice::Dice;
use crate::draw::canvas::{Canvas, disc, place, warped};
use crate::draw::colour::Colour;
use crate::draw::fonts::{Fonts, centred};
use crate::draw::{flag, mine};

/// How a game writes on its cells.
pub struct Lettering {
    height: f32,
    at: (f32, f32),
    /// The chance of a typeface made of blocks.
    blocky: f32,
    /// Whether each number stands in a ring.
    ringed: bool,
    style: Dice,
}

impl Lettering {
    pub fn new(is_classic: bool, smooth: bool, dice: &mut Dice) -> Self {
        let height = match dice.below(40) {
            0..28 if is_classic => dice.range(0.56, 0.72),
            0..3 => dice.range(0.17, 0.32),
            3..18 => dice.range(0.3, 0.5),
            39 => dice.range(0.8, 1.05),
            _ => dice.range(0.48, 0.8),
        };
        let stray = if dice.chance(0.15) { (0.8 - height) * 0.45 } else { 0.07 };
        let blocky = if is_classic {
            0.8
        } else if smooth {
            0.15
        } else {
            0.6
        };
        let ringed = height < 0.5 && dice.chance(0.04);
        Self { height, at: (dice.jitter(stray), dice.jitter(stray)), blocky, ringed, style: dice.fork() }
    }
}

pub struct Artist<'a> {
    pub canvas: &'a mut Canvas,
    pub fonts: &'a Fonts,
    pub dice: &'a mut Dice,
    pub ground: Colour,
    /// The colour of writing.
    pub ink: Colour,
    pub lettering: &'a Lettering,
}

impl Artist<'_> {
    pub fn number(&mut self, number: u8) {
        if self.lettering.ringed {
            self.canvas.stroke(&disc((0.0, 0.0), 0.39), self.canvas.pixel().max(0.04), self.ink);
        }
        self.write(&number.to_string());
    }

    /// Draws a flag, a question mark, a mine or a wrong flag.
    pub fn mark(&mut self, tile: Tile) {
        let mut size = if self.dice.chance(0.25) { self.dice.range(0.3, 0.55) } else { self.dice.range(0.52, 0.86) };
        size = size.max(7.5 * self.canvas.pixel());
        if self.dice.chance(0.06) && !self.ground.is_red() {
            // A picture with a ground of its own.
            let reach = (size / 2.0 + self.dice.range(0.0, 0.12)).min(0.48);
            self.ground = Colour::grey(self.dice, 185.0, 290.0);
            self.ink = self.ground.ink(self.dice);
            self.canvas.rect(-reach, -reach, reach, reach, self.ground);
        }
        self.canvas.transform = self.canvas.transform.pre_translate(self.dice.jitter(0.07), self.dice.jitter(0.07));
        match (tile, self.dice.below(100)) {
            (Tile::Flag, 0..6) => self.one_of(&["F", "F", "F", "!", "P"]),
            (Tile::Flag, 6..16) => self.small_flag(false),
            (Tile::Flag, _) => self.icon(size, Self::flag),
            (Tile::Question, 0..8) => self.text("??", size * 0.75),
            (Tile::Question, 8..20) => self.icon(size.max(11.0 * self.canvas.pixel()), Self::doubtful_flag),
            (Tile::Question, 20..40) => self.small_flag(true),
            (Tile::Question, _) => self.write("?"),
            (Tile::Mine, 0..3) => self.text("*", size * 1.4),
            (Tile::Mine, 3..5) => self.one_of(&["B", "M", "X"]),
            (Tile::Mine, _) => self.icon(size * 1.08, Self::mine),
            _ if self.ground.is_red() => self.icon(size, Self::flag),
            (_, kind) => self.icon(size * 1.05, |artist| {
                match kind {
                    0..55 => artist.mine(),
                    55..80 => artist.flag(),
                    _ => {}
                }
                mine::cross(artist.canvas, artist.ground, artist.dice);
            }),
        }
    }

    /// A small flag, with or without a question mark that only a few pixels show.
    fn small_flag(&mut self, doubtful: bool) {
        let (size, on_cloth) = (self.dice.range(0.42, 0.62), self.dice.chance(0.35));
        self.icon(size, |artist| {
            let Artist { canvas, fonts, dice, ground, .. } = artist;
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
        self.icon(size, |artist| artist.fonts.other(artist.canvas, artist.ink, artist.dice));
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

    pub fn one_of(&mut self, texts: &[&str]) {
        let text = *self.dice.pick(texts);
        self.write(text);
    }

    /// A character as the game shows its numbers.
    pub fn write(&mut self, text: &str) {
        self.text(text, self.lettering.height.max(6.5 * self.canvas.pixel()));
    }

    fn text(&mut self, text: &str, height: f32) {
        let Self { canvas, fonts, ground, ink, lettering, .. } = self;
        let (dice, ink, at, pixel) = (&mut lettering.style.clone(), *ink, lettering.at, canvas.pixel());
        let height = (height / pixel).round().max(5.0);
        let bitmap = fonts.bitmap(height, dice).filter(|_| !canvas.smooth && dice.chance(0.25));
        let face = bitmap.unwrap_or_else(|| fonts.digits(dice, lettering.blocky));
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
}
