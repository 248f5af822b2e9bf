//! What a camera does to a screen.

use std::f32::consts::TAU;

use minefinder_pixels::{Homography, Image, channels, rgb};

use crate::Dice;
use crate::draw::wear::{blur, compress};

/// A turn and a tilt about the origin, for a subject that reaches `radius` from it.
pub fn pose(radius: f32, dice: &mut Dice) -> Homography {
    let turn = if dice.chance(0.15) { dice.range(-14.0, 14.0) } else { dice.range(-5.0, 5.0) };
    let (sin, cos) = f64::from(turn).to_radians().sin_cos();
    let [squeeze, shear, across, down] =
        [0.2, 0.12, 0.2 / radius, 0.2 / radius].map(|limit| f64::from(dice.jitter(limit)));
    let (wide, tall) = (1.0 + squeeze / 2.0, 1.0 - squeeze / 2.0);
    Homography::new([[cos * wide, shear - sin * tall, 0.0], [sin * wide, cos * tall, 0.0], [across, down, 1.0]])
}

/// A photograph, about 1,400 pixels wide, of a monitor that shows `screen`.
pub fn photograph(screen: &Image, dice: &mut Dice) -> Image {
    const BEZEL: usize = 3;
    let mut monitor = Image::new(screen.width() + 2 * BEZEL, screen.height() + 2 * BEZEL, 0x18_18_1c);
    monitor.paste(screen, BEZEL as i32, BEZEL as i32);
    let sides = [monitor.width(), monitor.height()].map(|side| side as f32);
    let longer = sides[0].max(sides[1]);
    let zoom = (dice.range(900.0, 1300.0) / longer).clamp(0.75, 4.0);
    let size = sides.map(|side| (side + 0.3 * longer) * zoom);
    let lens = Homography::upright([1.0; 2], sides.map(|side| -side / 2.0))
        .then(&pose(longer / 2.0, dice))
        .then(&Homography::upright([zoom; 2], size.map(|side| side / 2.0)));
    let mut image = lens.inverse().resample(&monitor, size[0] as usize, size[1] as usize);
    expose(&mut image, 36.0, dice);
    image
}

/// Adds moire, glare, uneven light, blur, grain and JPEG to a picture whose cells are `pitch` pixels wide.
pub fn expose(image: &mut Image, pitch: f32, dice: &mut Dice) {
    let (width, height) = (image.width() as f32, image.height() as f32);
    let waves: Vec<Wave> = (0..dice.below(3)).map(|_| Wave::new(pitch, width.max(height), dice)).collect();
    let glare = [dice.range(0.0, width), dice.range(0.0, height)];
    let (glare_radius, glare_strength) = (pitch * dice.scale(1.5, 12.0), dice.range(-0.4, 0.6).max(0.0));
    let slopes = [width, height].map(|length| dice.jitter(0.5) / length);
    let (gain, black, grain) = (dice.range(0.6, 1.1), dice.range(-15.0, 45.0), dice.range(1.0, 10.0));
    let cast = [0.2, 0.1, 0.25].map(|limit| gain * (1.0 + dice.jitter(limit)));
    let noise: Vec<f32> = (0..4099).map(|_| dice.jitter(2.0 * grain)).collect();
    for y in 0..image.height() {
        let start = dice.below(noise.len());
        for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
            let (at, speck) = ([x as f32, y as f32], noise[(start + x) % noise.len()]);
            let light = 1.0 + slopes[0] * (at[0] - width / 2.0) + slopes[1] * (at[1] - height / 2.0);
            let from_glare = ((at[0] - glare[0]).powi(2) + (at[1] - glare[1]).powi(2)) / glare_radius.powi(2);
            let veil = glare_strength / (1.0 + from_glare).powi(2);
            let [red, green, blue] = std::array::from_fn(|channel| {
                let moire: f32 = waves.iter().map(|wave| wave.at(at, channel)).sum();
                let level = black + f32::from(channels(*pixel)[channel]) * cast[channel] * light * (1.0 + moire);
                (level + (255.0 - level) * veil + speck) as u8
            });
            *pixel = rgb(red, green, blue);
        }
    }
    for _ in 0..(dice.range(0.0, 0.075) * pitch).powi(2).mul_add(2.0, 0.7).min(6.0) as usize {
        blur(image);
    }
    if dice.chance(0.5) {
        compress(image, dice.range(45.0, 92.0) as u8);
    }
}

/// One family of moire's bands, which curve.
struct Wave {
    frequency: [f32; 2],
    curve: [f32; 2],
    /// How far each colour's bands lag the last one's.
    lag: f32,
    depth: f32,
}

impl Wave {
    fn new(pitch: f32, length: f32, dice: &mut Dice) -> Self {
        let (period, (sin, cos)) = (dice.scale(2.5, 3.0 * pitch), dice.range(0.0, TAU).sin_cos());
        let curve = [(); 2].map(|()| dice.jitter(0.6) / period / length);
        Self {
            frequency: [cos / period, sin / period],
            curve,
            lag: dice.range(-0.2, 0.33).max(0.0),
            depth: dice.range(0.02, 0.13),
        }
    }

    fn at(&self, [x, y]: [f32; 2], channel: usize) -> f32 {
        let phase = x * (self.frequency[0] + self.curve[0] * x) + y * (self.frequency[1] + self.curve[1] * x);
        // Two parabolas make a sine that is cheap.
        let phase = phase + self.lag * channel as f32 + 4096.0;
        let swing = 2.0 * (phase - (phase as i32) as f32) - 1.0;
        self.depth * 4.0 * swing * (1.0 - swing.abs())
    }
}
