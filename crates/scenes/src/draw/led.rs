//! Seven-segment displays.

use tiny_skia::{Path, Transform};

use crate::dice::Dice;
use crate::draw::canvas::{Canvas, polygon};
use crate::draw::colour::Colour;

/// The lit segments, lettered as usual: `a` at the top, clockwise to `f`, and `g` in the middle.
fn segments(character: char, tails: bool) -> &'static str {
    match (character, tails) {
        ('0', _) => "abcdef",
        ('1', _) => "bc",
        ('2', _) => "abdeg",
        ('3', _) => "abcdg",
        ('4', _) => "bcfg",
        ('5', _) => "acdfg",
        ('6', true) => "acdefg",
        ('6', false) => "cdefg",
        ('7', true) => "abc",
        ('7', false) => "abcf",
        ('8', _) => "abcdefg",
        ('9', true) => "abcdfg",
        ('9', false) => "abcfg",
        ('-', _) => "g",
        _ => "",
    }
}

pub struct Display {
    /// From one digit to the next.
    pub pitch: f32,
    /// Between digits.
    pub space: f32,
    pub ground: Colour,
    pub height: f32,
    lit: Colour,
    unlit: Option<Colour>,
    dithered: bool,
    tails: bool,
    shapes: Vec<Path>,
}

impl Display {
    pub fn new(height: f32, dice: &mut Dice) -> Self {
        let ground = match dice.below(10) {
            0..6 => Colour::BLACK,
            6..8 => Colour::any(dice).shade(-0.82),
            _ => Colour::ground(dice),
        };
        let lit = if dice.chance(0.5) { Colour::red(dice).on(ground, dice) } else { ground.ink(dice) };
        let lit = if lit.distance(ground) > 150.0 && dice.chance(0.15) { lit.mix(ground, 0.5) } else { lit };
        let dithered = dice.chance(0.3);
        let glow =
            if dithered { dice.range(0.35, 0.65).max(dice.range(-1.5, 1.2)).min(1.0) } else { dice.range(0.08, 0.48) };
        let width = (height * dice.range(0.44, 0.66)).round();
        let space = (height * dice.scale(0.04, 0.24)).round().max(1.0);
        let thickness = (width * dice.range(0.13, 0.36)).max(1.0);
        let (gap, slant) =
            (height * dice.range(0.005, 0.06), if dice.chance(0.15) { dice.range(0.0, 0.15) } else { 0.0 });
        // Where a segment's tips are, from its outer edge (mitred, at 0) to its middle (pointed).
        let tip = *dice.pick(&[0.0, 0.0, 0.25, 0.5]) * thickness;
        let bar = |from: f32, to: f32, tip: f32, ends: [f32; 2]| {
            let (outer, inner) = (tip * 0.9, thickness - tip);
            let upper = [(from + gap, tip), (from + gap + outer, 0.0), (to - gap - outer, 0.0), (to - gap, tip)];
            let lower = [(to - gap - inner * ends[1], thickness), (from + gap + inner * ends[0], thickness)];
            polygon(&[&upper[..], &lower[..]].concat())
        };
        let across = bar(tip, width - tip, tip, [1.0, 1.0]);
        let down = bar(tip, height / 2.0, tip, [1.0, if tip == 0.0 { 0.55 } else { 1.0 }]);
        let inset = tip + gap + thickness * dice.range(-0.5, 0.6).max(0.0);
        let (middle, swell) = (bar(inset, width - inset, thickness / 2.0, [1.0, 1.0]), dice.range(0.85, 1.35));
        let placed = [
            (&across, Transform::identity()),
            (&down, Transform::from_row(0.0, 1.0, -1.0, 0.0, width, 0.0)),
            (&down, Transform::from_row(0.0, -1.0, -1.0, 0.0, width, height)),
            (&across, Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, height)),
            (&down, Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, height)),
            (&down, Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0)),
            (&middle, Transform::from_row(1.0, 0.0, 0.0, swell, 0.0, (height - thickness * swell) / 2.0)),
        ];
        let lean = Transform::from_row(1.0, 0.0, -slant, 1.0, slant * height / 2.0 + (space / 2.0).round(), 0.0);
        let shapes = placed.iter().filter_map(|&(path, at)| path.clone().transform(lean.pre_concat(at))).collect();
        let unlit = dice.chance(0.75).then(|| ground.mix(lit, glow));
        Self { pitch: width + space, space, ground, height, lit, unlit, dithered, tails: dice.chance(0.9), shapes }
    }

    /// Draws one digit with its top left at the origin.
    pub fn draw(&self, canvas: &mut Canvas, character: char) {
        let lit = segments(character, self.tails);
        let shapes = |on: bool| self.shapes.iter().zip('a'..).filter(move |(_, name)| lit.contains(*name) == on);
        if let Some(unlit) = self.unlit {
            shapes(false).for_each(|(shape, _)| canvas.fill(shape, unlit));
        }
        if self.dithered {
            let dither = |x: usize, y: usize, under| if (x + y).is_multiple_of(2) { self.ground } else { under };
            canvas.recolour((0.0, 0.0), (self.pitch, self.height), dither);
        }
        shapes(true).for_each(|(shape, _)| canvas.fill(shape, self.lit));
    }
}
