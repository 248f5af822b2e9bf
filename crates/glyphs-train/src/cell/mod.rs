//! Generated cells, and the network that learns to name them.

mod content;
mod scenery;
mod skin;

use std::ops::Range;

use minefinder_glyphs::Glyph;
use minefinder_glyphs::training::{CELL_SIDE, Window, cell_input};
use minefinder_pixels::{Image, Rect};

use self::content::Artist;
use self::skin::Skin;
use crate::dice::Dice;
use crate::draw::canvas::{Canvas, place, rounded};
use crate::draw::colour::Colour;
use crate::draw::fonts::Fonts;
use crate::draw::wear::wear;
use crate::learn::Example;

const GLYPHS: usize = Glyph::ALL.len();
/// The glyph, then flat or raised.
pub const HEADS: [Range<usize>; 2] = [0..GLYPHS, GLYPHS..GLYPHS + 2];

pub const PLAN: [(Window, Window, usize); 6] = {
    const fn square(size: usize, stride: usize, padding: usize, outputs: usize) -> (Window, Window, usize) {
        (Window { size, stride, padding }, Window { size, stride, padding }, outputs)
    }
    let last_side = CELL_SIDE.div_ceil(8);
    [
        square(4, 2, 1, 32),
        square(3, 2, 1, 48),
        square(3, 1, 1, 48),
        square(3, 2, 1, 64),
        square(last_side, 1, 0, 96),
        square(1, 1, 0, GLYPHS + 2),
    ]
};

/// What a generated picture shows.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Cell(Glyph),
    /// A cell of an illustrated theme.
    Scene(Glyph),
    /// A picture that may stand for a flag or a mine.
    Mascot,
    /// What an illustrated theme plants for a flag.
    Marker,
    /// A digit of an illustrated theme, seen at a steep angle.
    Steep(u8),
    Tufts,
    SmallFlag {
        doubtful: bool,
    },
    Dialog,
    /// Parts of several cells.
    Straddle,
}

pub struct Cell {
    pub image: Image,
    pub rect: Rect,
    subject: Subject,
    hidden: bool,
}

impl Cell {
    pub fn any(fonts: &Fonts, dice: &mut Dice) -> Self {
        let digit = Glyph::Digit(1 + dice.below(8) as u8);
        let subject = dice.weighted(&[
            (13, Subject::Cell(Glyph::Blank)),
            (38, Subject::Cell(digit)),
            (9, Subject::Scene(digit)),
            (2, Subject::Scene(Glyph::Blank)),
            (1, Subject::Scene(Glyph::Question)),
            (14, Subject::Cell(Glyph::Flag)),
            (7, Subject::Cell(Glyph::Question)),
            (7, Subject::Cell(Glyph::Mine)),
            (4, Subject::Cell(Glyph::WrongFlag)),
            (3, Subject::Cell(Glyph::Other)),
            (2, Subject::Mascot),
            (1, Subject::Marker),
            (5, Subject::Dialog),
            (3, Subject::Straddle),
        ]);
        Self::generate(subject, fonts, dice)
    }

    /// Like [`Self::any`], but often one of the kinds that take longest to learn.
    pub fn hard(fonts: &Fonts, dice: &mut Dice) -> Self {
        if dice.chance(0.68) {
            return Self::any(fonts, dice);
        }
        let (digit, doubtful) = (1 + dice.below(8).min(dice.below(14)) as u8, dice.chance(0.5));
        let subject = dice.weighted(&[
            (20, Subject::Steep(digit)),
            (2, Subject::Tufts),
            (2, Subject::Scene(Glyph::Blank)),
            (8, Subject::SmallFlag { doubtful }),
        ]);
        Self::generate(subject, fonts, dice)
    }

    fn generate(subject: Subject, fonts: &Fonts, dice: &mut Dice) -> Self {
        let hidden = dice.chance(match subject {
            Subject::Cell(Glyph::Digit(_)) | Subject::Scene(_) | Subject::Steep(_) => 0.02,
            Subject::Cell(Glyph::Flag | Glyph::Question) => 0.95,
            _ => 0.5,
        });
        let is_scene = matches!(subject, Subject::Scene(_) | Subject::Marker | Subject::Steep(_) | Subject::Tufts);
        let is_detailed = is_scene || matches!(subject, Subject::SmallFlag { .. });
        let smooth = is_detailed || dice.chance(0.64);
        let pitch = if is_detailed {
            dice.scale(22.0, 46.0)
        } else if smooth {
            dice.scale(13.0, 50.0)
        } else {
            dice.scale(11.5, 17.0).max(dice.scale(7.0, 40.0))
        };
        let pitch = pitch.round();
        let margin = (pitch * 0.2).ceil();

        let mut skin = Skin::new(ground(subject, dice), hidden, dice);
        if is_scene && dice.chance(0.6) {
            skin.flatten();
        }
        let other_colour = if dice.chance(0.5) { skin.colour.shade(dice.jitter(0.3)) } else { Colour::ground(dice) };
        let other_skin = Skin::new(other_colour, dice.chance(0.5), dice);
        let between = if dice.chance(0.6) { skin.colour.shade(dice.range(-0.9, 0.9)) } else { Colour::ground(dice) };
        let mut canvas = Canvas::new(pitch + 2.0 * margin, pitch + 2.0 * margin, between, smooth);
        canvas.transform = place(margin + pitch / 2.0, margin + pitch / 2.0, pitch);
        if subject == Subject::Straddle {
            straddle(&mut canvas, fonts, [&skin, &other_skin], dice);
        } else {
            let mixed = dice.range(-0.3, 0.9);
            for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
                let neighbour = if dice.chance(mixed) { &other_skin } else { &skin };
                canvas.within(place(x, y, 1.0), |canvas| neighbour.draw(canvas));
            }
            skin.draw(&mut canvas);
            decorate(&mut Artist { canvas: &mut canvas, fonts, dice, ground: skin.colour }, subject, &skin);
        }

        let (image, zoom) = wear(canvas.finish(), 11.5 / pitch, (48.0 / pitch).clamp(1.0, 2.2), dice);
        let slip = dice.weighted(&[(3, 0.0), (5, 0.11), (2, 0.24)]) * pitch;
        let (dx, dy) = (dice.jitter(slip), dice.jitter(slip));
        let mut edge = |at: f32| ((margin + at + dice.jitter(slip / 2.0)) * zoom).round() as i32;
        let rect = Rect::from_edges(edge(dx), edge(dy), edge(dx + pitch), edge(dy + pitch));
        Self { image, rect, subject, hidden }
    }

    pub fn example(&self) -> Example {
        let shares: &[(Glyph, f32)] = match self.subject {
            // Some games mark a cell with a picture of the mine.
            Subject::Cell(Glyph::Mine) if self.hidden => &[(Glyph::Mine, 0.85), (Glyph::Flag, 0.15)],
            Subject::Cell(glyph) | Subject::Scene(glyph) => &[(glyph, 1.0)],
            Subject::Steep(digit) => &[(Glyph::Digit(digit), 1.0)],
            Subject::Tufts => &[(Glyph::Blank, 1.0)],
            Subject::SmallFlag { doubtful } => &[(if doubtful { Glyph::Question } else { Glyph::Flag }, 1.0)],
            Subject::Marker => &[(Glyph::Flag, 0.9), (Glyph::Mine, 0.05), (Glyph::Other, 0.05)],
            Subject::Mascot if self.hidden => &[(Glyph::Flag, 0.6), (Glyph::Mine, 0.2), (Glyph::Other, 0.2)],
            Subject::Mascot => &[(Glyph::Flag, 0.2), (Glyph::Mine, 0.5), (Glyph::Other, 0.3)],
            Subject::Dialog | Subject::Straddle => &[(Glyph::Other, 1.0)],
        };
        // A little doubt in every label keeps the network modest about designs that it has not met.
        const DOUBT: f32 = 0.003;
        let share = |glyph| shares.iter().find(|share| share.0 == glyph).map_or(0.0, |share| share.1);
        let mut target = Glyph::ALL.map(|glyph| share(glyph) * (1.0 - DOUBT) + DOUBT / GLYPHS as f32).to_vec();
        let weight = if self.subject == Subject::Cell(Glyph::Blank) { 0.5 } else { 0.03 };
        target.extend(if self.hidden { [0.0, weight] } else { [weight, 0.0] });
        Example { input: cell_input(&self.image, self.rect), target }
    }
}

/// A ground colour. Red is how several games mark the mine that was hit, or a wrong flag.
fn ground(subject: Subject, dice: &mut Dice) -> Colour {
    let colour = Colour::ground(dice);
    match subject {
        Subject::Cell(Glyph::Mine | Glyph::WrongFlag) if dice.chance(0.18) => Colour::red(dice),
        Subject::Cell(Glyph::Flag) if colour.is_red() && dice.chance(0.8) => Colour::ground(dice),
        _ => colour,
    }
}

fn decorate(artist: &mut Artist, subject: Subject, skin: &Skin) {
    if artist.dice.chance(0.08) {
        skin::shadows(artist.canvas, skin.colour, artist.dice);
    }
    if artist.dice.chance(if skin.has_edges() { 0.1 } else { 0.25 }) && !skin.is_dithered() {
        skin::texture(artist.canvas, skin.colour, artist.dice);
    }
    let upright = artist.canvas.transform;
    match subject {
        Subject::Cell(glyph) => artist.draw(glyph),
        Subject::Scene(glyph) => artist.scene(glyph),
        Subject::Steep(digit) => artist.steep(digit),
        Subject::Tufts => artist.tufts(),
        Subject::SmallFlag { doubtful } => artist.small_flag(doubtful),
        Subject::Marker => artist.marker(),
        Subject::Mascot => artist.mascot(),
        Subject::Dialog | Subject::Straddle => artist.dialog(),
    }
    let Artist { canvas, dice, .. } = artist;
    canvas.transform = upright;
    if !canvas.smooth && skin.is_dithered() && dice.chance(0.4) {
        // A one-bit skin: whatever is darker than the ground turns black.
        let ground = skin.colour.luma();
        canvas.recolour((-0.7, -0.7), (0.7, 0.7), |_, _, under| Colour([255.0 * f32::from(under.luma() > ground); 3]));
    }
    match dice.below(100) {
        0..6 => artist.pointer(),
        6..9 => {
            let reach = dice.range(0.38, 0.5);
            let frame = rounded(-reach, -reach, reach, reach, dice.range(-0.1, 0.15).max(0.0));
            canvas.stroke(&frame, dice.range(0.03, 0.1).max(canvas.pixel()), Colour::pure(dice));
        }
        9..13 => {
            let (tint, share) = (Colour::pure(dice), dice.range(0.1, 0.5));
            canvas.recolour((-0.5, -0.5), (0.5, 0.5), |_, _, under| under.mix(tint, share));
        }
        _ => {}
    }
}

/// Draws four cells so that the middle of the picture is near where they meet.
fn straddle(canvas: &mut Canvas, fonts: &Fonts, skins: [&Skin; 2], dice: &mut Dice) {
    let (across, down) = (dice.range(0.38, 0.62), dice.range(0.0, 1.0));
    let (dx, dy) = if dice.chance(0.5) { (across, down) } else { (down, across) };
    let size = if dice.chance(0.2) { 0.55 } else { 1.0 };
    for (x, y) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        let skin = *dice.pick(&skins);
        let (x, y) = if size < 1.0 { ((x - 0.5) * size, (y - 0.5) * size) } else { (x - dx, y - dy) };
        canvas.within(place(x, y, size), |canvas| {
            skin.draw(canvas);
            if !skin.has_edges() || dice.chance(0.6) {
                let glyph = Glyph::ALL[1 + dice.below(9)];
                Artist { canvas, fonts, dice, ground: skin.colour }.draw(glyph);
            }
        });
    }
}
