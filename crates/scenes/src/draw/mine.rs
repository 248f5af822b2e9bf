//! Mines, bombs and crosses of many designs, in the square from -0.5 to 0.5.

use tiny_skia::Transform;

use super::canvas::{Canvas, disc, polar, polygon, rounded};
use super::colour::Colour;
use super::fonts::Fonts;
use crate::dice::Dice;

/// Draws a mine that shows on `ground`.
pub fn draw(canvas: &mut Canvas, fonts: &Fonts, ground: Colour, dice: &mut Dice) {
    let black = Colour::grey(dice, 0.0, 50.0);
    let colour = if black.distance(ground) > 28.0 && dice.chance(0.6) { black } else { ground.ink(dice) };
    let mut radius = dice.range(0.26, 0.42);
    match dice.below(22) {
        0..4 if !fonts.mines.is_empty() => return dice.pick(&fonts.mines).draw(canvas, colour),
        4 | 20.. => radius = dice.range(0.3, 0.5),
        5..8 => fuse(canvas, radius, colour, dice),
        8..10 => return flower(canvas, ground, dice),
        10..12 => {
            let (corners, turn) = (2 * *dice.pick(&[6, 6, 8, 8, 10, 12]), *dice.pick(&[0.0, 0.25]));
            let corner = |i: usize| polar([0.52, radius * 0.85][i % 2], turn + i as f32 / corners as f32);
            canvas.fill(&polygon(&(0..corners).map(corner).collect::<Vec<_>>()), colour);
            radius *= dice.range(0.7, 1.0);
        }
        _ => spikes(canvas, radius, colour, dice),
    }
    let body = match dice.below(12) {
        0 => rounded(-radius, -radius, radius, radius, radius * dice.range(0.5, 0.9)),
        _ => disc((0.0, 0.0), radius),
    };
    if dice.chance(0.3) {
        canvas.shade(&body, ((-radius, -radius), colour.shade(dice.range(0.3, 0.9))), ((0.1, 0.1), colour));
    } else {
        canvas.fill(&body, colour);
    }
    if dice.chance(0.12) {
        canvas.stroke(&body, dice.range(0.03, 0.08), colour.ink(dice));
    }
    let (spot, at) = (radius * dice.range(0.15, 0.36), -radius * dice.range(0.25, 0.45));
    match dice.below(10) {
        0..3 => canvas.rect(at - spot, at - spot, at + spot, at + spot, colour.opposite()),
        3..5 => canvas.fill(&disc((at * dice.pick(&[1.0, 1.0, -1.0]), at), spot), colour.shade(dice.range(0.4, 1.0))),
        5 => canvas.fill(&disc((0.0, 0.0), spot), if dice.chance(0.5) { ground } else { Colour::red(dice) }),
        _ => {}
    }
}

/// Some games plant flowers, not mines.
fn flower(canvas: &mut Canvas, ground: Colour, dice: &mut Dice) {
    let (petals, rim, size) = (5 + dice.below(4), ground.ink(dice), dice.range(0.15, 0.21));
    let colour = dice.weighted(&[(1, rim), (1, ground), (1, Colour::pure(&mut dice.clone()))]);
    for index in 0..petals {
        canvas.within(Transform::from_rotate(360.0 * index as f32 / petals as f32), |canvas| {
            let petal = rounded(0.05, -size * 0.8, 0.5, size * 0.8, size * 0.8);
            canvas.fill(&petal, colour);
            canvas.stroke(&petal, canvas.pixel().max(0.04), rim);
        });
    }
    canvas.fill(&disc((0.0, 0.0), dice.range(0.08, 0.2)), colour.ink(dice));
}

fn spikes(canvas: &mut Canvas, radius: f32, colour: Colour, dice: &mut Dice) {
    let count = *dice.pick(&[4, 6, 8, 8, 8, 8, 8, 10, 12]);
    let (width, short) = (dice.scale(0.04, 0.22), dice.range(0.8, 1.1).min(1.0));
    let (tip, turn) = (dice.below(8), if dice.chance(0.2) { dice.range(0.0, 360.0) } else { 0.0 });
    for index in 0..count {
        let length = (0.5 * if index % 2 == 1 && count == 8 { short } else { 1.0 }).max(radius + 0.04);
        canvas.within(Transform::from_rotate(turn + 360.0 * index as f32 / count as f32), |canvas| {
            canvas.line((0.0, 0.0), (length, 0.0), width, colour);
            match tip {
                0 => canvas.fill(&disc((length - 0.04, 0.0), 0.07), colour),
                1 if index % 2 == 0 => canvas.line((length, -0.11), (length, 0.11), 0.06, colour),
                _ => {}
            }
        });
    }
}

fn fuse(canvas: &mut Canvas, radius: f32, colour: Colour, dice: &mut Dice) {
    canvas.within(Transform::from_rotate(dice.range(-30.0, 60.0)), |canvas| {
        let (neck, end) = ((0.0, -radius - 0.1), (dice.range(-0.1, 0.35), -radius - dice.range(0.18, 0.32)));
        canvas.line((0.0, 0.0), neck, dice.range(0.12, 0.3), colour);
        canvas.line(neck, end, 0.05, colour);
        if dice.chance(0.5) {
            canvas.fill(&disc(end, dice.scale(0.04, 0.2)), Colour([255.0, dice.range(0.0, 230.0), 0.0]));
        }
    });
}

/// Draws the cross that marks a wrong flag.
pub fn cross(canvas: &mut Canvas, ground: Colour, dice: &mut Dice) {
    let colour = if dice.chance(0.78) { Colour::red(dice).on(ground, dice) } else { ground.ink(dice) };
    let (reach, width) = (dice.range(0.38, 0.58), dice.scale(0.05, 0.24));
    canvas.line((-reach, -reach), (reach, reach), width, colour);
    canvas.line((-reach, reach), (reach, -reach), width, colour);
}
