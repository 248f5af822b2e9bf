//! From a decoder's levels to our pixels.
//!
//! `image` could do this, but optimising its conversions between all its formats would slow the first build.

use image::ColorType;
use image::metadata::Orientation;
use minefinder_pixels::{Image, mix, rgb};

pub fn on_white(&[red, green, blue, alpha]: &[u8; 4]) -> u32 {
    match alpha {
        u8::MAX => rgb(red, green, blue),
        _ => mix(0xff_ff_ff, rgb(red, green, blue), f32::from(alpha) / 255.0),
    }
}

/// The formats that we read have one or two bytes a level.
pub fn pixels(colour: ColorType, mut levels: Vec<u8>) -> Vec<u32> {
    if colour.bytes_per_pixel() > colour.channel_count() {
        let narrow = |&level: &[u8; 2]| ((u32::from(u16::from_ne_bytes(level)) + 128) / 257) as u8;
        levels = levels.as_chunks().0.iter().map(narrow).collect();
    }
    match colour.channel_count() {
        1 => levels.iter().map(|&grey| rgb(grey, grey, grey)).collect(),
        2 => levels.as_chunks().0.iter().map(|&[grey, alpha]| on_white(&[grey, grey, grey, alpha])).collect(),
        3 => levels.as_chunks().0.iter().map(|&[red, green, blue]| rgb(red, green, blue)).collect(),
        _ => levels.as_chunks().0.iter().map(on_white).collect(),
    }
}

pub fn upright(mut width: usize, mut height: usize, mut pixels: Vec<u32>, orientation: Orientation) -> Image {
    use Orientation::*;
    // Each orientation is some of these three, in this order.
    if matches!(orientation, Rotate180 | FlipVertical | Rotate90 | Rotate270FlipH) {
        pixels.reverse();
    }
    if matches!(orientation, FlipHorizontal | FlipVertical | Rotate90 | Rotate270) {
        pixels.chunks_mut(width.max(1)).for_each(<[u32]>::reverse);
    }
    if matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) {
        let mut columns = Vec::with_capacity(pixels.len());
        (0..width).for_each(|x| columns.extend(pixels.iter().skip(x).step_by(width)));
        (pixels, width, height) = (columns, height, width);
    }
    Image::from_pixels(width, height, pixels).expect("a decoded picture has all its pixels")
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, ImageBuffer};

    use super::*;

    #[test]
    fn every_format_and_orientation_agrees_with_the_image_crate() {
        let levels = (0..24_u16).map(|index| index.wrapping_mul(20_011)).collect();
        let deep = DynamicImage::ImageRgba16(ImageBuffer::from_raw(3, 2, levels).unwrap());
        let shallow: [DynamicImage; 4] =
            [deep.to_luma8().into(), deep.to_luma_alpha8().into(), deep.to_rgb8().into(), deep.to_rgba8().into()];
        let others = [deep.to_luma16().into(), deep.to_luma_alpha16().into(), deep.to_rgb16().into(), deep];
        for picture in shallow.into_iter().chain(others) {
            for orientation in (1..=8).map(|code| Orientation::from_exif(code).unwrap()) {
                let ours = upright(3, 2, pixels(picture.color(), picture.as_bytes().to_vec()), orientation);
                let mut theirs = picture.clone();
                theirs.apply_orientation(orientation);
                let theirs = crate::from_rgba(theirs.width() as usize, theirs.height() as usize, &theirs.to_rgba8());
                assert_eq!(Some(ours), theirs, "{:?}, {orientation:?}", picture.color());
            }
        }
    }
}
