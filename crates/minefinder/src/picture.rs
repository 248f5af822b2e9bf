//! Picture files in and out.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use minefinder_picture::{MAX_BYTES, SIGNATURE_BYTES, decode, encode_png, is_picture};
use minefinder_pixels::Image;

use crate::escape::file_name;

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
        input.take(MAX_BYTES).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "larger than the limit of {} MB", MAX_BYTES / 1_000_000);
    }
    Ok(decode(&bytes)?)
}

/// Writes a picture as a PNG file.
pub fn save_png(image: &Image, path: &Path) -> Result<()> {
    crate::output::write(path, &encode_png(image)?)
}
