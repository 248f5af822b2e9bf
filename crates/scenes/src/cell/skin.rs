//! The ground of a cell, from -0.5 to 0.5: bevels, tiles, lines, gloss and textures.

use crate::dice::Dice;
use crate::draw::canvas::{Canvas, disc, polygon, rounded};
use crate::draw::colour::Colour;

#[derive(Clone, Copy, PartialEq)]
pub enum Relief {
    Plain,
    Lined,
    Tile,
    Bevelled,
    Sunken,
    Glossy,
    Dithered,
    Round,
    /// Only a rim, around the colour between cells.
    Outlined,
    /// A tile that joins those beside it.
    Merged,
    /// The classic hidden cell.
    Button,
    /// The classic open cell.
    Ruled,
}

/// One look of a cell's ground.
#[derive(Clone)]
pub struct Skin {
    pub colour: Colour,
    pub relief: Relief,
    style: Dice,
}

impl Skin {
    pub fn new(relief: Relief, colour: Colour, dice: &mut Dice) -> Self {
        Self { colour, relief, style: dice.fork() }
    }

    pub fn in_colour(&self, colour: Colour) -> Self {
        Self { colour, ..self.clone() }
    }

    /// The room between a merged tile and its cell's sides.
    pub fn gap(&self) -> f32 {
        self.style.clone().range(-0.03, 0.08).max(0.0)
    }

    /// Draws it, the same each time.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (dice, colour, pixel) = (&mut self.style.clone(), self.colour, canvas.pixel());
        let pixels = |length: f32| (length / pixel).round().max(1.0) * pixel;
        let shadow = colour.shade(-dice.range(0.25, 0.5));
        match self.relief {
            Relief::Merged => {
                let reach = 0.5 - self.gap();
                return canvas.fill(&rounded(-reach, -reach, reach, reach, dice.range(0.0, 0.22)), colour);
            }
            Relief::Plain => return canvas.fill_edges([-0.5, -0.5, 0.5, 0.5], colour),
            Relief::Button => {
                canvas.fill_edges([-0.5, -0.5, 0.5, 0.5], colour);
                return bevel(canvas, (-0.5, 0.5), pixels(dice.range(0.07, 0.15)), colour, 1.0, dice);
            }
            Relief::Ruled => {
                let start = pixels(dice.range(0.02, 0.07)) - 0.5;
                let end = if dice.chance(0.25) { -start } else { 0.5 };
                canvas.fill_edges([-0.5, -0.5, 0.5, 0.5], shadow);
                return canvas.fill_edges([start, start, end, end], colour);
            }
            _ => {}
        }
        let tiled = matches!(self.relief, Relief::Tile | Relief::Round | Relief::Outlined)
            || self.relief == Relief::Glossy && dice.chance(0.7);
        let gap = if tiled || dice.chance(0.1) { pixels(dice.scale(0.02, 0.13)) } else { 0.0 };
        let (near, far) = (-0.5 + gap, if dice.chance(0.3) { 0.5 } else { 0.5 - gap });
        let radius = if tiled { dice.range(-0.1, 0.25).max(0.0) } else { 0.0 };
        let is_round = self.relief == Relief::Round || self.relief == Relief::Outlined && dice.chance(0.3);
        let face = if is_round { disc((0.0, 0.0), 0.5 - gap) } else { rounded(near, near, far, far, radius) };
        if self.relief == Relief::Outlined {
            return canvas.stroke(&face, pixels(dice.range(0.02, 0.08)), colour);
        }
        if self.relief == Relief::Glossy || dice.chance(0.06) {
            let strength = if self.relief == Relief::Glossy { dice.range(0.08, 0.5) } else { dice.jitter(0.2) };
            let slant = *dice.pick(&[0.0, 0.0, 0.5]);
            let (light, dark) = (colour.shade(strength), colour.shade(-strength * 0.6));
            canvas.shade(&face, ((-slant, -0.5), light), ((slant, 0.5), dark));
        } else {
            canvas.fill(&face, colour);
        }
        match self.relief {
            Relief::Lined => lines(canvas, colour, pixels(dice.range(0.0, 0.07)), dice),
            Relief::Tile if dice.chance(0.75) => {}
            Relief::Tile => canvas.stroke(&face, pixels(dice.range(0.0, 0.06)), colour.shade(dice.range(-0.7, 0.5))),
            Relief::Bevelled => bevel(canvas, (near, far), pixels(dice.range(0.03, 0.17)), colour, 1.0, dice),
            Relief::Sunken => bevel(canvas, (near, far), pixels(dice.range(0.02, 0.09)), colour, -0.7, dice),
            Relief::Glossy => gloss(canvas, (near, far), colour, dice),
            Relief::Dithered => {
                let (swing, phase) = (dice.range(0.3, 1.3).min(1.0), dice.below(2));
                let dots = [colour.shade(swing), colour.shade(-swing)];
                canvas.recolour((near, near), (far, far), |x, y, _| dots[(x + y + phase) % 2]);
                if dice.chance(0.5) {
                    lines(canvas, colour, pixel, dice);
                } else {
                    bevel(canvas, (near, far), pixels(dice.range(0.03, 0.14)), colour, 1.5, dice);
                }
            }
            _ => {}
        }
    }
}

fn lines(canvas: &mut Canvas, ground: Colour, width: f32, dice: &mut Dice) {
    let colour = if dice.chance(0.7) { ground.mix(ground.opposite(), dice.range(0.1, 0.6)) } else { ground.ink(dice) };
    let reach = if dice.chance(0.08) { dice.range(0.25, 0.4) } else { 0.5 };
    let dotted = dice.chance(0.12);
    let (near, far) = (-0.5, 0.5 - width);
    for &at in *dice.pick::<&[f32]>(&[&[near], &[far], &[near, far]]) {
        for (from, to) in [((at, -reach), (at + width, reach)), ((-reach, at), (reach, at + width))] {
            canvas.recolour(from, to, |x, y, under| if dotted && (x + y) % 2 == 0 { under } else { colour });
        }
    }
}

/// Lights the top and left and darkens the other sides; a negative `height` does the reverse.
fn bevel(canvas: &mut Canvas, (near, far): (f32, f32), width: f32, ground: Colour, height: f32, dice: &mut Dice) {
    let shade = |amount: f32| ground.shade((amount * height).clamp(-1.0, 1.0));
    let (light, dark) = (shade(dice.range(0.15, 1.3)), shade(-dice.range(0.15, 0.8)));
    let (inner_near, inner_far) = (near + width, far - width);
    let ends = [(far, near), (inner_far, inner_near), (inner_near, inner_far), (near, far)];
    for (outer, inner, colour) in [(near, inner_near, light), (far, inner_far, dark)] {
        canvas.fill(&polygon(&[(outer, outer), ends[0], ends[1], (inner, inner), ends[2], ends[3]]), colour);
    }
    if dice.chance(0.25) {
        lines(canvas, ground, canvas.pixel(), dice);
    }
}

fn gloss(canvas: &mut Canvas, (near, far): (f32, f32), ground: Colour, dice: &mut Dice) {
    let inset = dice.range(0.04, 0.2);
    let (near, far, light) = (near + inset, far - inset, ground.shade(dice.range(0.1, 0.5)));
    match dice.below(6) {
        5 => (0..5).for_each(|ring| {
            let (reach, glow) = (far - ring as f32 * far / 6.0, (ring + 1) as f32 / 5.0);
            canvas.fill(&rounded(-reach, -reach, reach, reach, reach * glow), ground.mix(light, glow));
        }),
        0 => canvas.fill(&rounded(near, near, far, dice.range(-0.1, 0.05), 0.06), light),
        1 => canvas.stroke(&rounded(near, near, far, far, 0.05), canvas.pixel(), light),
        2 => {
            canvas.shade(&rounded(near, near, far, far, 0.08), ((0.0, -0.5), ground.shade(-0.15)), ((0.0, 0.5), light))
        }
        3 => bevel(canvas, (near - inset, far + inset), inset * 0.7, ground, 0.5, dice),
        _ => {}
    }
}

/// Scatters the blades, specks or blotches of grass, stone or a picture behind the board.
pub fn texture(canvas: &mut Canvas, ground: Colour, dice: &mut Dice) {
    let (strength, kind) = (dice.range(0.04, 0.25), dice.below(5));
    if kind == 4 {
        let block = (1.0 / canvas.pixel() / dice.range(5.0, 16.0)).ceil() as usize;
        let shades: [f32; 61] = std::array::from_fn(|_| dice.range(-strength, strength));
        return canvas
            .recolour((-0.5, -0.5), (0.5, 0.5), |x, y, under| under.shade(shades[(x / block + y / block * 17) % 61]));
    }
    if kind == 0 {
        let grain = |_, _, under: Colour| under.shade(dice.range(-strength, strength) / 2.0);
        return canvas.recolour((-0.7, -0.7), (0.7, 0.7), grain);
    }
    for _ in 0..3 + dice.below(12) {
        let at = (dice.range(-0.55, 0.55), dice.range(-0.55, 0.55));
        let colour = ground.shade(dice.range(-strength, strength));
        match kind {
            1 => canvas.line(at, (at.0 + dice.jitter(0.2), at.1 - dice.range(0.05, 0.3)), 0.03, colour),
            2 => canvas.fill(&disc(at, dice.range(0.02, 0.07)), colour),
            _ => canvas.fill(&disc(at, dice.range(0.08, 0.3)), ground.mix(colour, 0.5)),
        }
    }
}
