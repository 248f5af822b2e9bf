//! Labelled picture files, and what happens to pictures on their way to us.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use minefinder_board::Position;
use minefinder_pixels::{Image, channels, rgb};

/// A name, and what it does to a picture.
pub type Variant = (&'static str, fn(&Image) -> Image);

pub const VARIANTS: [Variant; 6] = [
    ("as is", Image::clone),
    ("75%", |image| rescaled(image, 0.75, true)),
    ("125%", |image| rescaled(image, 1.25, false)),
    ("150%", |image| rescaled(image, 1.5, true)),
    ("200%", |image| rescaled(image, 2.0, false)),
    ("JPEG 75", |image| compressed(image, 75)),
];

/// Every picture under `folder`, in order of name.
pub fn pictures(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(pictures(&path));
        } else if image::ImageFormat::from_path(&path).is_ok() {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

pub fn load(path: &Path) -> Image {
    from_rgb(&image::open(path).unwrap().into_rgb8())
}

/// Each picture under `folder` that has position text beside it: its name, its pixels and that position.
pub fn labelled(folder: &Path) -> impl Iterator<Item = (String, Image, Position)> {
    pictures(folder).into_iter().filter_map(move |path| {
        let label = fs::read_to_string(path.with_extension("txt")).ok()?.parse().unwrap();
        Some((path.strip_prefix(folder).unwrap().with_extension("").display().to_string(), load(&path), label))
    })
}

/// By Lanczos's filter if `sharp`, and else bilinearly.
pub fn rescaled(image: &Image, factor: f32, sharp: bool) -> Image {
    let [width, height] = [image.width(), image.height()].map(|side| (side as f32 * factor).round() as u32);
    from_rgb(&resize(&to_rgb(image), width, height, if sharp { FilterType::Lanczos3 } else { FilterType::Triangle }))
}

pub fn compressed(image: &Image, quality: u8) -> Image {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&to_rgb(image)).unwrap();
    from_rgb(&image::load_from_memory(&bytes).unwrap().into_rgb8())
}

pub fn to_rgb(image: &Image) -> RgbImage {
    let levels = image.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    RgbImage::from_raw(image.width() as u32, image.height() as u32, levels).unwrap()
}

fn from_rgb(picture: &RgbImage) -> Image {
    let pixels = picture.pixels().map(|pixel| rgb(pixel[0], pixel[1], pixel[2])).collect();
    Image::from_pixels(picture.width() as usize, picture.height() as usize, pixels).unwrap()
}
