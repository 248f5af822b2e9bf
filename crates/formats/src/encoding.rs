//! Bytes to plain text, whichever program saved them.

use crate::FormatError;

/// The longest text that is read: room for the largest board as a quoted spreadsheet in UTF-16.
pub const MAX_TEXT_BYTES: usize = 2 << 20;

/// Decodes UTF-8 or UTF-16 to text whose lines end in `\n` and whose look-alikes of ASCII are ASCII.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(FormatError::TooLong);
    }
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        // Only a title or note can be in a legacy code page, and those are skipped.
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    if text.contains('\0') {
        return Err(FormatError::NotText);
    }
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    if text.trim().is_empty() { Err(FormatError::Empty) } else { Ok(text) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16_lossy(&units)
}

fn plain(c: char) -> Option<char> {
    match c {
        // Byte-order marks, zero-width characters, what turns a digit into an emoji, and DOS's end of file.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{1a}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(c),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
