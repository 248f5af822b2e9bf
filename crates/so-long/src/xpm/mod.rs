//! XPM pictures, read as MiniLibX reads them: only the quoted strings count, whatever C stands around them.

mod colour;

use rustc_hash::FxHashMap;

/// The most pixels that a side of a texture may have.
pub const LONGEST_SIDE: u32 = 4096;

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green, blue and opacity of each pixel, by rows.
    pub rgba: Vec<u8>,
}

/// Why a file is no XPM picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("it is no XPM, whose first quoted string holds the width, height, colours and characters per pixel")]
    Header,
    #[error("it is {width}x{height}, and a side must be from 1 to {LONGEST_SIDE} pixels")]
    Size { width: usize, height: usize },
    #[error("colour {number} of {count} is missing, or has no value such as `c #FF0000`")]
    Colour { number: usize, count: usize },
    #[error("it ends after {found} of its {height} rows")]
    Rows { found: usize, height: usize },
}

/// Decodes a file. Pixels that a short row lacks, or whose colour is not listed, are transparent.
pub fn decode(file: &[u8]) -> Result<Picture, Error> {
    let text = encoding_rs::Encoding::for_bom(file).map(|(encoding, _)| encoding.decode(file).0);
    let mut strings = Strings(text.as_deref().map_or(file, str::as_bytes));
    let [width, height, count, key_length] = strings.next().and_then(header).ok_or(Error::Header)?;
    if [width, height].iter().any(|side| !(1..=LONGEST_SIDE as usize).contains(side)) {
        return Err(Error::Size { width, height });
    }

    let mut palette = FxHashMap::default();
    for number in 1..=count {
        let entry = strings.next().and_then(|line| line.split_at_checked(key_length));
        let entry = entry.and_then(|(key, values)| Some((key, colour::of(&String::from_utf8_lossy(values))?)));
        palette.extend([entry.ok_or(Error::Colour { number, count })?]);
    }

    let rows: Vec<_> = strings.take(height).collect();
    if rows.len() < height {
        return Err(Error::Rows { found: rows.len(), height });
    }
    let mut rgba = vec![0; 4 * width * height];
    for (pixels, row) in rgba.as_chunks_mut().0.chunks_mut(width).zip(rows) {
        for (pixel, key) in pixels.iter_mut().zip(row.chunks_exact(key_length)) {
            *pixel = palette.get(key).copied().unwrap_or(colour::TRANSPARENT);
        }
    }
    Ok(Picture { width: width as u32, height: height as u32, rgba })
}

/// As with C's `atoi`, a number ends at the first character that is no digit.
fn header(line: &[u8]) -> Option<[usize; 4]> {
    let line = String::from_utf8_lossy(line);
    let mut words = line.split_ascii_whitespace().map(|word| word.trim_start_matches('+'));
    let mut number = || words.next()?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    Some([number()?, number()?, number()?, number()?]).filter(|&[_, _, count, key_length]| count > 0 && key_length > 0)
}

/// The quoted strings outside comments. A backslash escapes nothing: tools use it as a pixel.
struct Strings<'a>(&'a [u8]);

impl<'a> Strings<'a> {
    fn take_until(&mut self, opening: usize, end: &[u8]) -> Option<&'a [u8]> {
        let rest = &self.0[opening..];
        let length = rest.windows(end.len()).position(|text| text == end)?;
        self.0 = &rest[length + end.len()..];
        Some(&rest[..length])
    }
}

impl<'a> Iterator for Strings<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            match self.0 {
                [] => return None,
                [b'"', ..] => return self.take_until(1, b"\""),
                [b'/', b'*', ..] => _ = self.take_until(2, b"*/")?,
                [b'/', b'/', ..] => _ = self.take_until(2, b"\n")?,
                [_, rest @ ..] => self.0 = rest,
            }
        }
    }
}
