//! Illustrated themes, whose cells are small scenes with the digit on a sign or a stone.

use tiny_skia::Transform;

use super::content::Artist;
use crate::dice::Dice;
use crate::draw::canvas::{disc, mapped, polygon, rounded, warped};
use crate::draw::colour::Colour;
use crate::draw::fonts::centred;

impl Artist<'_> {
    /// A scene that shows a digit, a question mark or nothing.
    pub fn scene(&mut self, text: &str) {
        if text.is_empty() {
            return self.empty_scene();
        }
        if self.dice.chance(0.55) {
            self.sign(text);
        } else {
            self.backdrop();
            self.inscription(text);
        }
    }

    /// Something bright planted in a scene, which stands for a flag.
    pub fn marker(&mut self) {
        if self.dice.chance(0.5) {
            self.backdrop();
        }
        let Self { canvas, dice, ground, .. } = self;
        let colour = if dice.chance(0.5) { Colour::red(dice).on(*ground, dice) } else { vivid(*ground, dice) };
        let (x, y) = (dice.jitter(0.15), dice.range(-0.28, -0.1));
        if dice.chance(0.4) {
            let (width, arm) = (dice.range(0.1, 0.2), dice.range(0.2, 0.32));
            for (width, colour) in [(width, colour.shade(-dice.range(0.0, 0.4))), (width * 0.6, colour)] {
                canvas.line((x, y - 0.2), (x, y + 0.5), width, colour);
                canvas.line((x - arm, y), (x + arm, y), width, colour);
            }
            return;
        }
        canvas.line((x, y), (x + dice.jitter(0.2), 0.42), dice.range(0.04, 0.1), wood(dice));
        for _ in 0..dice.below(4) {
            let (at, radius) = ((x + dice.range(-0.22, 0.22), y + dice.range(-0.05, 0.45)), dice.range(0.06, 0.16));
            canvas.fill(&disc(at, radius), colour.shade(dice.range(0.2, 0.8)));
            canvas.fill(&disc(at, radius / 2.0), colour.shade(-dice.range(0.0, 0.8)));
        }
        canvas.fill(&disc((x, y), dice.range(0.12, 0.22)), colour);
    }

    fn empty_scene(&mut self) {
        if self.dice.chance(0.55) {
            return self.backdrop();
        }
        let Self { canvas, dice, .. } = self;
        let (colour, x, lean) = (wood(dice), dice.jitter(0.12), dice.jitter(0.15));
        canvas.line((x + lean, -0.38), (x - lean, 0.42), dice.range(0.04, 0.09), colour.shade(-dice.range(0.0, 0.5)));
        let (half, foot) = (dice.range(0.1, 0.24), dice.range(-0.15, 0.05));
        let corners = [(-half, -0.34), (half, -0.34), (half, foot), (-half, foot)];
        canvas
            .fill(&polygon(&corners.map(|at| (x + lean + at.0 + dice.jitter(0.1), at.1 + dice.jitter(0.12)))), colour);
        for _ in 0..dice.below(4) {
            let at = (x + lean + dice.jitter(half), dice.range(-0.3, foot));
            canvas.fill(&disc(at, dice.range(0.02, 0.06)), colour.shade(dice.range(-0.6, 0.9)));
        }
    }

    /// Earth, posts and stones, all too dull to be taken for a mark.
    fn backdrop(&mut self) {
        let Self { canvas, dice, ground, .. } = self;
        let dull = |dice: &mut Dice| Colour(ground.0.map(|level| (level + dice.range(-36.0, 36.0)).clamp(0.0, 255.0)));
        let plot = rounded(-0.44, dice.range(-0.4, 0.1), 0.44, 0.44, dice.range(0.0, 0.15));
        canvas.fill(&plot, dull(dice));
        for _ in 0..dice.below(3) {
            let (x, y) = (dice.jitter(0.3), dice.range(-0.1, 0.35));
            let corners = [(); 4].map(|()| (x + dice.range(-0.25, 0.25), y + dice.range(-0.15, 0.15)));
            canvas.fill(&polygon(&corners), dull(dice).shade(-dice.range(0.0, 0.25)));
        }
        if dice.chance(0.6) {
            let (x, y, width, colour) =
                (dice.jitter(0.15), dice.range(-0.3, -0.15), dice.range(0.08, 0.22), dull(dice));
            canvas.line((x, -0.45), (x, 0.25), width, colour);
            canvas.line((x - dice.range(0.0, 0.3), y), (x + dice.range(0.0, 0.3), y), width, colour);
        }
    }

    /// A board on a post or a badge, often seen from the side.
    fn sign(&mut self, text: &str) {
        let colour = if self.dice.chance(0.5) { wood(self.dice) } else { self.ground.ink(self.dice) };
        let Self { canvas, dice, .. } = self;
        let (half_height, turned) = (dice.range(0.27, 0.42), dice.chance(0.65));
        let narrow = if turned { dice.range(0.5, 0.95) } else { 1.0 };
        let half_width = half_height * dice.range(0.75, 1.05);
        let mut board = disc((0.0, 0.0), half_height);
        if turned || dice.chance(0.5) {
            board = rounded(-half_width, -half_height, half_width, half_height, dice.range(-0.2, 0.15).max(0.0));
            if dice.chance(0.7) {
                canvas.line((0.06, -0.46), (dice.jitter(0.15), 0.46), 0.07, colour.shade(-0.45));
            }
        }
        let rise = if turned { dice.range(-0.35, 0.6) } else { 0.0 };
        let view = Transform::from_row(narrow, rise * narrow, dice.jitter(0.2), 1.0, dice.jitter(0.12), 0.0);
        canvas.transform = canvas.transform.pre_concat(view);
        canvas.fill(&board, colour);
        if dice.chance(0.5) {
            canvas.stroke(&board, dice.range(0.02, 0.05), colour.shade(-0.6));
        }
        for _ in 0..dice.below(4) {
            let y = dice.range(-half_height, half_height);
            canvas.line((-half_width, y), (half_width, y), 0.0, colour.shade(-dice.range(0.0, 0.35)));
        }
        let ink = if dice.chance(0.5) { Colour::WHITE.on(colour, dice) } else { vivid(colour, dice) };
        let (height, rim) = (half_height * dice.range(1.25, 1.8), dice.range(-0.08, 0.14));
        self.outlined(text, height, ink, rim);
    }

    /// Small, bright, leaning writing on a dark slab.
    fn inscription(&mut self, text: &str) {
        let Self { canvas, dice, ground, .. } = self;
        let (x, y) = (dice.range(-0.18, 0.18), dice.range(-0.12, 0.18));
        let view = Transform::from_row(dice.range(0.75, 1.15), dice.jitter(0.35), dice.range(-0.5, 0.15), 1.0, x, y);
        canvas.transform = canvas.transform.pre_concat(view);
        let height = dice.range(0.27, 0.5).max(8.0 * canvas.pixel());
        let slab = ground.shade(-dice.range(0.0, 0.7));
        canvas.fill(&rounded(-0.5 * height, -0.75 * height, 0.5 * height, 0.75 * height, 0.04), slab);
        let (ink, rim) = (vivid(*ground, dice).on(slab, dice), dice.range(-0.1, 0.1));
        self.outlined(text, height, ink, rim);
    }

    /// A digit seen at a steep angle: on a signpost that points away, or on a slab that lies back.
    pub fn steep(&mut self, digit: u8) {
        let on_post = self.dice.chance(0.6);
        if !on_post {
            self.backdrop();
        }
        let face = self.fonts.digits(self.dice, 0.25);
        let Self { canvas, dice, ground, .. } = self;
        let path = face.line(&digit.to_string(), 24.0).and_then(|path| centred(warped(&path, dice)?));
        let Some(path) = path else { return };
        let side = if dice.chance(0.8) { 1.0 } else { -1.0 };
        let (height, narrow, lean, slope, flare, at) = if on_post {
            let at = (dice.range(-0.08, 0.12), dice.range(-0.08, 0.05));
            (
                dice.range(0.4, 0.6),
                dice.range(0.6, 1.0),
                dice.jitter(0.15),
                dice.range(0.2, 0.85),
                dice.range(0.0, 1.3),
                at,
            )
        } else {
            let at = (dice.range(-0.2, 0.1), dice.range(-0.05, 0.18));
            (dice.range(0.27, 0.42), dice.range(0.8, 1.3), -dice.range(0.25, 0.75), dice.range(0.0, 0.5), 0.0, at)
        };
        let view = |x: f32, y: f32| (at.0 + x + side * lean * y, at.1 + y + side * x * (slope + flare * y));
        let (across, down) = (height * dice.range(0.3, 0.45), height * dice.range(0.55, 0.75));
        let board = polygon(&[view(-across, -down), view(across, -down), view(across, down), view(-across, down)]);
        let colour = if on_post { wood(dice) } else { ground.shade(-dice.range(0.1, 0.7)) };
        if on_post {
            canvas.line((at.0 + 0.05, -0.44), (at.0 - dice.range(0.0, 0.12), 0.42), 0.06, colour.shade(-0.5));
        }
        canvas.fill(&board, colour);
        canvas.stroke(&board, dice.range(0.005, 0.04), colour.shade(-0.6));
        let ink = if on_post && dice.chance(0.7) { Colour::WHITE } else { vivid(*ground, dice).on(colour, dice) };
        let scale = height / 24.0;
        let Some(path) = mapped(&path, |point| view(point.x * scale * narrow, point.y * scale)) else { return };
        let bold = dice.range(0.002, 0.025);
        let (rim, is_rimmed) = (ink.opposite().mix(ink, dice.range(0.0, 0.25)), dice.chance(0.85));
        if is_rimmed {
            canvas.stroke(&path, bold + dice.range(0.04, 0.1), rim);
        }
        canvas.fill(&path, ink);
        // A rim that is drawn last eats into the digit.
        canvas.stroke(&path, bold, if is_rimmed && dice.chance(0.35) { rim } else { ink });
    }

    /// Tufts of grass on an empty cell.
    pub fn tufts(&mut self) {
        let Self { canvas, dice, ground, .. } = self;
        let shade = dice.range(-0.3, 0.15);
        for _ in 0..2 + dice.below(5) {
            let (x, y) = (dice.range(-0.35, 0.35), dice.range(-0.2, 0.42));
            for _ in 0..1 + dice.below(4) {
                let tip = (x + dice.range(-0.2, 0.2), y - dice.range(0.08, 0.35));
                canvas.fill(&polygon(&[(x - 0.05, y), tip, (x + 0.05, y)]), ground.shade(shade * dice.range(0.5, 1.0)));
            }
        }
    }

    fn outlined(&mut self, text: &str, height: f32, ink: Colour, rim: f32) {
        let Some(path) = self.fonts.digits(self.dice, 0.15).line(text, 24.0).and_then(centred) else { return };
        let scale = height / 24.0;
        let path = warped(&path, self.dice).unwrap_or(path);
        self.canvas.within(Transform::from_scale(scale, scale), |canvas| {
            if rim > 0.03 {
                canvas.stroke(&path, rim / scale, ink.opposite().mix(ink, 0.15));
            }
            canvas.fill(&path, ink);
            canvas.stroke(&path, 0.6, ink);
        });
    }
}

fn wood(dice: &mut Dice) -> Colour {
    Colour([175.0, 135.0, 85.0]).mix(Colour::any(dice), dice.range(0.0, 0.4)).shade(dice.jitter(0.4))
}

/// A colour that stands well out from `ground`.
fn vivid(ground: Colour, dice: &mut Dice) -> Colour {
    loop {
        let ink = ground.ink(dice);
        if ink.distance(ground) > 95.0 {
            return ink;
        }
    }
}
