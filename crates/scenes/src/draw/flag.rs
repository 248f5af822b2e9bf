//! Flags of many designs, in the square from -0.5 to 0.5.

use tiny_skia::{Path, Transform};

use super::canvas::{Canvas, Point, disc, polygon, rounded};
use super::colour::Colour;
use super::fonts::Fonts;
use crate::dice::Dice;

/// Draws a flag that shows on `ground`.
pub fn draw(canvas: &mut Canvas, fonts: &Fonts, ground: Colour, dice: &mut Dice) {
    if dice.chance(0.25) && !fonts.flags.is_empty() {
        let colour = cloth_colour(ground, dice);
        dice.pick(&fonts.flags).draw(canvas, colour);
    } else {
        let broad = dice.chance(0.1);
        designed(canvas, ground, broad, dice);
    }
}

fn cloth_colour(ground: Colour, dice: &mut Dice) -> Colour {
    if dice.chance(0.55) {
        Colour::red(dice).mix(ground, dice.range(-0.8, 0.5).max(0.0)).on(ground, dice)
    } else {
        ground.ink(dice)
    }
}

/// Draws a flag of our own, whose cloth is large and square if `broad`. Returns the cloth's middle and colour.
pub fn designed(canvas: &mut Canvas, ground: Colour, broad: bool, dice: &mut Dice) -> (Point, Colour) {
    let colour = cloth_colour(ground, dice);
    let pole_colour = match dice.below(10) {
        0..3 => colour,
        3..7 if ground.luma() < 90.0 => Colour::grey(dice, 120.0, 255.0),
        3..7 => Colour::grey(dice, 0.0, 30.0),
        7 => Colour::grey(dice, 110.0, 255.0),
        _ => ground.ink(dice),
    };
    let foot = dice.weighted(&[(7, Foot::None), (3, Foot::Bar), (5, Foot::Steps), (3, Foot::Cone), (2, Foot::Mound)]);
    let length = dice.range(if broad { 0.65 } else { 0.32 }, 0.85);
    let drop = if broad { dice.range(0.6, 0.8) } else { dice.range(0.32, if foot == Foot::None { 0.72 } else { 0.6 }) };
    let x = if foot == Foot::None { -length / 2.0 } else { -length / 2.0 * dice.range(0.0, 1.0) }.min(0.55 - length);
    let side = if dice.chance(if foot == Foot::None { 0.2 } else { 0.55 }) { -1.0 } else { 1.0 };
    let lean = if dice.chance(0.2) { dice.range(-18.0, 18.0) } else { 0.0 };
    let top = -0.5 + dice.range(-0.1, 0.1).max(0.0);
    canvas.within(Transform::from_scale(side, 1.0).pre_rotate(lean), |canvas| {
        let width = dice.range(0.04, 0.14);
        let foot_colour = if dice.chance(0.85) { pole_colour } else { ground.ink(dice) };
        let end = if foot == Foot::None && dice.chance(0.15) { top + drop + dice.range(0.1, 0.25) } else { 0.5 };
        canvas.line((x, if dice.chance(0.6) { -0.5 } else { top + drop * 0.9 }), (x, end), width, pole_colour);
        foot.draw(canvas, if dice.chance(0.6) { x } else { x + dice.range(0.0, 0.25) }, foot_colour, dice);
        if dice.chance(0.1) {
            canvas.fill(&disc((x, -0.5), width), pole_colour);
        }
        let cloth = cloth(x + width * dice.range(-0.5, 0.6), top, length, drop, broad, dice);
        match dice.below(20) {
            0 if !broad => canvas.stroke(&cloth, width.max(canvas.pixel()), colour),
            1..5 => canvas.shade(&cloth, ((x, top), colour.shade(dice.jitter(0.8))), ((x + length, 0.0), colour)),
            _ => canvas.fill(&cloth, colour),
        }
        if dice.chance(0.18) {
            canvas.stroke(&cloth, dice.range(0.03, 0.07), pole_colour);
        }
    });
    ((side * (x + length * 0.45), top + drop / 2.0), colour)
}

/// Draws a triangle on a bare pole, all in the colour that it returns.
pub fn pennant(canvas: &mut Canvas, ground: Colour, dice: &mut Dice) -> Colour {
    let (colour, x, drop) = (ground.ink(dice), dice.range(-0.42, -0.25), dice.range(0.5, 0.72));
    canvas.line((x, -0.5), (x, 0.5), dice.range(0.06, 0.14), colour);
    canvas.fill(&polygon(&[(x, -0.5), (x + dice.range(0.55, 0.85), drop / 2.0 - 0.5), (x, drop - 0.5)]), colour);
    colour
}

fn cloth(x: f32, top: f32, length: f32, drop: f32, broad: bool, dice: &mut Dice) -> Path {
    let (tip, bottom) = (x + length, top + drop);
    match if broad { *dice.pick(&[9, 19]) } else { dice.below(20) } {
        0..8 => polygon(&[(x, top), (tip, top + drop * (0.5 + dice.jitter(0.3))), (x, bottom)]),
        8 => polygon(&[(x, top), (tip, *dice.pick(&[top, bottom])), (x, bottom)]),
        9..12 => polygon(&[(x, top), (tip, top), (tip, bottom), (x, bottom)]),
        12 => polygon(&[(x, top), (tip, top), (tip - length * 0.3, top + drop / 2.0), (tip, bottom), (x, bottom)]),
        13 => {
            let (fold, step) = (x + length * dice.range(0.45, 0.6), drop * dice.range(0.12, 0.3));
            let upper = [(x, top), (fold, top), (fold, top + step), (tip, top + step)];
            let lower = [(tip, bottom + step), (fold - 0.1, bottom + step), (fold - 0.1, bottom), (x, bottom)];
            polygon(&[upper, lower].concat())
        }
        _ => {
            let (swing, phase, waves) = (dice.range(0.02, 0.08), dice.range(0.0, 6.3), dice.range(3.0, 7.5));
            let taper = if broad { 0.0 } else { *dice.pick(&[0.0, 0.0, 0.25, 0.48]) * drop };
            let edge = |step: u8, y: f32, taper: f32| {
                let along = f32::from(step) / 8.0;
                (x + length * along, y + taper * along + swing * (phase + waves * along).sin())
            };
            let upper = (0..=8).map(|step| edge(step, top + swing, taper));
            polygon(&upper.chain((0..=8).rev().map(|step| edge(step, bottom, -taper))).collect::<Vec<_>>())
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Foot {
    None,
    Bar,
    Steps,
    Cone,
    Mound,
}

impl Foot {
    fn draw(self, canvas: &mut Canvas, x: f32, colour: Colour, dice: &mut Dice) {
        let (half, height) = (dice.range(0.15, 0.48), dice.range(0.07, 0.22).max(canvas.pixel()));
        match self {
            Self::None => {}
            Self::Bar => canvas.rect(x - half, 0.5 - height, x + half, 0.5, colour),
            Self::Steps => {
                canvas.rect(x - half, 0.5 - height, x + half, 0.5, colour);
                canvas.rect(x - half * 0.55, 0.5 - height - dice.range(0.07, 0.13), x + half * 0.55, 0.5, colour);
            }
            Self::Cone => canvas.fill(&polygon(&[(x - half, 0.5), (x, 0.42 - height), (x + half, 0.5)]), colour),
            Self::Mound => {
                canvas.fill(&rounded(x - half, 0.42 - height, x + half, 0.5, half.min(height)), colour);
                canvas.rect(x - half, 0.46, x + half, 0.5, colour);
            }
        }
    }
}
