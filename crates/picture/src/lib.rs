//! Turns the bytes of a picture file into pixels, and back. It opens no file itself.
//!
//! ```
//! use minefinder_pixels::Image;
//!
//! let image = Image::new(3, 2, 0x12_34_56);
//! assert_eq!(minefinder_picture::decode(&minefinder_picture::encode_png(&image)?)?, image);
//! # Ok::<(), minefinder_picture::PictureError>(())
//! ```

mod convert;

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};
use minefinder_pixels::{Image, channels};

/// The most pixels that a picture may have.
pub const MAX_PIXELS: u64 = 64_000_000;
/// The most bytes worth reading: room for the largest picture as an uncompressed 32-bit BMP.
pub const MAX_BYTES: u64 = 260_000_000;
/// How many bytes [`is_picture`] needs.
pub const SIGNATURE_BYTES: u64 = 32;

const NOT_A_PICTURE: &str = "not a PNG, JPEG, BMP, GIF or WebP picture";

/// Why bytes gave no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PictureError {
    #[error("empty, so {NOT_A_PICTURE}")]
    Empty,
    #[error("{NOT_A_PICTURE}")]
    Unknown,
    #[error("{NOT_A_PICTURE}; it seems to be HEIC, AVIF or a video, so save it as PNG first")]
    Heif,
    #[error("{width}x{height} is over the limit of {} million pixels", MAX_PIXELS / 1_000_000)]
    TooLarge { width: u32, height: u32 },
    #[error("cannot be decoded as {}", format.extensions_str()[0].to_uppercase())]
    Damaged { format: ImageFormat, source: ImageError },
    #[error("cannot be written as PNG")]
    Unwritable(#[source] ImageError),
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

/// Decodes a picture, or the first frame of an animation, turned upright as its EXIF says and laid on white.
pub fn decode(bytes: &[u8]) -> Result<Image, PictureError> {
    let format = format_of(bytes).ok_or(match bytes {
        [] => PictureError::Empty,
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => PictureError::Heif,
        _ => PictureError::Unknown,
    })?;
    let damaged = |source| PictureError::Damaged { format, source };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let (colour, mut levels) = (decoder.color_type(), vec![0; decoder.total_bytes() as usize]);
    decoder.read_image(&mut levels).map_err(damaged)?;
    Ok(convert::upright(width as usize, height as usize, convert::pixels(colour, levels), orientation))
}

/// A picture from four bytes a pixel, as a clipboard or a canvas gives them, laid on white; `None` if their number is
/// wrong.
pub fn from_rgba(width: usize, height: usize, levels: &[u8]) -> Option<Image> {
    Image::from_pixels(width, height, levels.as_chunks().0.iter().map(convert::on_white).collect())
}

/// The bytes of a PNG file.
pub fn encode_png(image: &Image) -> Result<Vec<u8>, PictureError> {
    let levels: Vec<[u8; 3]> = image.pixels().iter().map(|&pixel| channels(pixel)).collect();
    let (width, height, mut bytes) = (image.width() as u32, image.height() as u32, Vec::new());
    let written =
        PngEncoder::new(&mut bytes).write_image(levels.as_flattened(), width, height, ExtendedColorType::Rgb8);
    written.map(|()| bytes).map_err(PictureError::Unwritable)
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    #[test]
    fn what_is_transparent_is_white() {
        let image = from_rgba(3, 1, &[9, 8, 7, 255, 9, 8, 7, 0, 0, 0, 0, 51]).unwrap();
        assert_eq!(image.pixels(), [0x09_08_07, 0xff_ff_ff, 0xcc_cc_cc]);
    }

    #[test]
    fn a_photograph_taken_sideways_is_turned_upright() {
        let dark_on_the_left: Vec<u8> = (0..32 * 16).map(|index| if index % 32 < 16 { 0 } else { 255 }).collect();
        let mut bytes = Vec::new();
        let mut encoder = JpegEncoder::new(&mut bytes);
        // One EXIF entry: orientation 6, a quarter turn clockwise.
        encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
        encoder.write_image(&dark_on_the_left, 32, 16, ExtendedColorType::L8).unwrap();
        let image = decode(&bytes).unwrap();
        assert_eq!((image.width(), image.get(8, 4), image.get(8, 28)), (16, Some(0), Some(0xff_ff_ff)));
    }
}
