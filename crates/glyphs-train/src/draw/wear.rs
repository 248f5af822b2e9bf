//! What happens to a screenshot on its way to us: rescaling, blur, JPEG and noise.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbImage};
use minefinder_pixels::{Image, rgb};

use crate::dice::Dice;

/// The worn picture and the factor by which it grew, which is at least `smallest`.
pub fn wear(mut picture: RgbImage, smallest: f32, largest: f32, dice: &mut Dice) -> (Image, f32) {
    let width = picture.width() as f32;
    if dice.chance(0.35) {
        let filters = [
            FilterType::Nearest,
            FilterType::Triangle,
            FilterType::Triangle,
            FilterType::CatmullRom,
            FilterType::Lanczos3,
        ];
        let factor = if largest >= 2.0 && dice.chance(0.2) { 2.0 } else { dice.scale(smallest.max(0.6), largest) };
        let filter = if factor < 1.0 { *dice.pick(&filters[1..]) } else { *dice.pick(&filters) };
        let [width, height] = [picture.width(), picture.height()].map(|side| (side as f32 * factor).round() as u32);
        picture = resize(&picture, width, height, filter);
    }
    if dice.chance(0.08) {
        blur(&mut picture, dice.range(0.08, 0.28));
    }
    if dice.chance(0.22) {
        if dice.chance(0.7) {
            halve_chroma(&mut picture);
        }
        let mut bytes = Vec::new();
        let quality = dice.range(40.0, 92.0) as u8;
        JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&picture).expect("memory takes any picture");
        picture = image::load_from_memory_with_format(&bytes, ImageFormat::Jpeg).expect("our own JPEG").into_rgb8();
    }
    if dice.chance(0.03) {
        // A GIF's few colours.
        let step = 8 + dice.below(32) as u8;
        picture.iter_mut().for_each(|level| *level = (*level / step * step).saturating_add(step / 2));
    }
    if dice.chance(0.04) {
        let noise = dice.range(2.0, 14.0);
        picture.iter_mut().for_each(|level| *level = (f32::from(*level) + dice.range(-noise, noise)) as u8);
    }
    let pixels = picture.pixels().map(|pixel| rgb(pixel[0], pixel[1], pixel[2])).collect();
    let image = Image::from_pixels(picture.width() as usize, picture.height() as usize, pixels);
    (image.expect("every pixel"), picture.width() as f32 / width)
}

/// Moves the share `spread` of each pixel to each neighbour, across and then down.
fn blur(picture: &mut RgbImage, spread: f32) {
    for step in [3, 3 * picture.width() as usize] {
        let sharp = picture.to_vec();
        for (level, run) in picture.iter_mut().skip(step).zip(sharp.windows(2 * step + 1)) {
            let sides = f32::from(run[0]) + f32::from(run[2 * step]);
            *level = (f32::from(*level) * (1.0 - 2.0 * spread) + sides * spread + 0.5) as u8;
        }
    }
}

/// Gives each 2x2 block one hue, as most JPEG encoders do and ours does not.
fn halve_chroma(picture: &mut RgbImage) {
    let luma = |[red, green, blue]: [f32; 3]| 0.299 * red + 0.587 * green + 0.114 * blue;
    for top in (0..picture.height() - 1).step_by(2) {
        for left in (0..picture.width() - 1).step_by(2) {
            let block = [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)];
            let mean = [0, 1, 2].map(|i| block.iter().map(|&at| f32::from(picture[at][i])).sum::<f32>() / 4.0);
            for at in block {
                let lighter = luma(picture[at].0.map(f32::from)) - luma(mean);
                picture[at].0 = mean.map(|level| (level + lighter + 0.5) as u8);
            }
        }
    }
}
