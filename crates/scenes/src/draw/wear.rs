//! What happens to a screenshot on its way to us: rescaling, blur, JPEG, lost colours and noise.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageFormat};
use minefinder_pixels::{Homography, Image, channels, rgb};

use crate::Dice;

/// The picture at `zoom` times its size, which should be over a half.
pub fn rescale(image: &Image, zoom: f32, dice: &mut Dice) -> Image {
    let [width, height] = [image.width(), image.height()].map(|side| ((side as f32 * zoom).round() as usize).max(1));
    if zoom > 1.0 && dice.chance(0.3) {
        let source = |at: usize, length: usize| (((at as f32 + 0.5) / zoom) as usize).min(length - 1);
        let rows = (0..height).map(|y| image.row(source(y, image.height())));
        let pixels = rows.flat_map(|row| (0..width).map(move |x| row[source(x, row.len())]));
        return Image::from_pixels(width, height, pixels.collect()).expect("every pixel");
    }
    Homography::upright([1.0 / zoom; 2], [0.0; 2]).resample(image, width, height)
}

/// Now and then blurs or compresses the picture, or takes colours from it.
pub fn wear(image: &mut Image, dice: &mut Dice) {
    if dice.chance(0.06) {
        blur(image);
    }
    if dice.chance(0.03) {
        grey(image);
    }
    if dice.chance(0.04) {
        // A GIF's few colours, perhaps dithered.
        let (step, dither, width) = (dice.range(8.0, 52.0), f32::from(dice.chance(0.7)), image.width());
        let offsets: [f32; 16] = std::array::from_fn(|_| dither * dice.range(-0.5, 0.5));
        let offset = |at: usize| offsets[at / width % 4 * 4 + at % width % 4];
        recolour(image, |at, levels| levels.map(|level| f32::from((level / step + offset(at) + 0.5) as u8) * step));
    }
    if dice.chance(0.18) {
        compress(image, dice.range(25.0, 92.0) as u8);
    }
}

pub fn grey(image: &mut Image) {
    recolour(image, |_, levels| [luma(levels); 3]);
}

/// Moves a quarter of each pixel to each neighbour, across and then down.
pub fn blur(image: &mut Image) {
    for step in [1, image.width()] {
        let sharp = image.pixels().to_vec();
        for (pixel, run) in image.pixels_mut().iter_mut().skip(step).zip(sharp.windows(2 * step + 1)) {
            let part = |mask: u32| {
                ((run[0] & mask) + 2 * (run[step] & mask) + (run[2 * step] & mask) + (mask & 0x02_0202)) >> 2 & mask
            };
            *pixel = part(0xff00ff) | part(0xff00);
        }
    }
}

/// Takes the picture through a JPEG file.
pub fn compress(image: &mut Image, quality: u8) {
    // Most encoders give each 2x2 block one hue, and ours does not.
    let (sharp, width) = (image.pixels().to_vec(), image.width());
    recolour(image, |at, levels| {
        let corner = at - at / width % 2 * width - at % width % 2;
        let block = [0, 1, width, width + 1].map(|step| channels(*sharp.get(corner + step).unwrap_or(&sharp[at])));
        let mean = [0, 1, 2].map(|channel| block.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / 4.0);
        mean.map(|level| level + luma(levels) - luma(mean))
    });
    let (raw, mut file): (Vec<u8>, _) =
        (image.pixels().iter().flat_map(|&pixel| channels(pixel)).collect(), Vec::new());
    JpegEncoder::new_with_quality(&mut file, quality)
        .encode(&raw, width as u32, image.height() as u32, ExtendedColorType::Rgb8)
        .expect("memory takes any picture");
    let read = image::load_from_memory_with_format(&file, ImageFormat::Jpeg).expect("our own JPEG").into_rgb8();
    image.pixels_mut().iter_mut().zip(read.pixels()).for_each(|(pixel, new)| *pixel = rgb(new[0], new[1], new[2]));
}

fn luma([red, green, blue]: [f32; 3]) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

fn recolour(image: &mut Image, change: impl Fn(usize, [f32; 3]) -> [f32; 3]) {
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let [red, green, blue] = change(at, channels(*pixel).map(f32::from)).map(|level| (level + 0.5) as u8);
        *pixel = rgb(red, green, blue);
    }
}
