//! Picture files in and out.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use minefinder_pixels::{Image, channels, rgb};

use crate::escape::file_name;

const MOST_PIXELS: u64 = 64_000_000;
/// Room for the largest picture as an uncompressed 32-bit BMP.
const MOST_BYTES: u64 = 260_000_000;
const SIGNATURE_BYTES: u64 = 32;
const NOT_A_PICTURE: &str = "not a PNG, JPEG, BMP, GIF or WebP picture";

/// Reads a picture from a file, or from standard input if `path` is `-`.
pub fn load(path: &Path) -> Result<Image> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock()).context("standard input");
    }
    File::open(path).map_err(Into::into).and_then(read_from).with_context(|| file_name(path))
}

/// Reads a picture from a stream, and stops early if it is none.
pub fn read_from(mut input: impl Read) -> Result<Image> {
    let mut bytes = Vec::new();
    input.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    if is_picture(&bytes) {
        input.take(MOST_BYTES).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "larger than the limit of {} MB", MOST_BYTES / 1_000_000);
    }
    decode(&bytes)
}

/// Whether `bytes` begin as a picture does, in a format that [`decode`] reads.
pub fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // Text may begin with "BM" too, but has no zero byte where a BMP has the size of its header.
    let is_text = |format| format == ImageFormat::Bmp && bytes.get(17) != Some(&0);
    image::guess_format(bytes).ok().filter(|&format| format.reading_enabled() && !is_text(format))
}

/// Decodes a picture, or the first frame of an animation, turned upright and laid on white.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    ensure!(!bytes.is_empty(), "empty, so {NOT_A_PICTURE}");
    let Some(format) = format_of(bytes) else {
        if bytes.get(4..8) == Some(b"ftyp") {
            bail!("{NOT_A_PICTURE}; it seems to be HEIC, AVIF or a video, so save it as PNG first");
        }
        bail!(NOT_A_PICTURE);
    };
    let damaged = || format!("cannot be decoded as {}", format.extensions_str()[0].to_uppercase());
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().with_context(damaged)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "{width}x{height} is over the limit of {} million pixels",
        MOST_PIXELS / 1_000_000
    );
    let orientation = decoder.orientation().with_context(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).with_context(damaged)?;
    picture.apply_orientation(orientation);

    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let pixels = if picture.color().has_alpha() {
        picture.into_rgba8().pixels().map(|pixel| on_white(pixel.0)).collect()
    } else {
        picture.into_rgb8().pixels().map(|pixel| rgb(pixel[0], pixel[1], pixel[2])).collect()
    };
    Image::from_pixels(width, height, pixels).with_context(damaged)
}

fn on_white([red, green, blue, alpha]: [u8; 4]) -> u32 {
    let blend = |level: u8| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8;
    rgb(blend(red), blend(green), blend(blue))
}

/// Writes a picture as a PNG file.
pub fn save_png(image: &Image, path: &Path) -> Result<()> {
    let levels: Vec<u8> = image.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    let mut bytes = Vec::new();
    let (width, height) = (u32::try_from(image.width())?, u32::try_from(image.height())?);
    PngEncoder::new(&mut bytes).write_image(&levels, width, height, ExtendedColorType::Rgb8)?;
    crate::output::write(path, &bytes)
}
