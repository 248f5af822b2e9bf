//! Bytes to plain text, whichever program saved them.

use crate::FormatError;

/// The longest text that is read: room for the largest board as a quoted spreadsheet in UTF-16.
pub const MAX_TEXT_BYTES: usize = 2 << 20;

/// Decodes UTF-8 or UTF-16 to text whose lines end in `\n` and whose look-alikes of ASCII are ASCII.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(FormatError::TooLong);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains("\0\0") || text.contains(|c| ('\u{1}'..'\u{7}').contains(&c)) {
        return Err(FormatError::NotText);
    }
    // Unmarked UTF-16 is ASCII with a NUL beside each character.
    let text: String = text.replace('\0', "").replace("\r\n", "\n").chars().filter_map(plain).collect();
    if text.trim().is_empty() { Err(FormatError::Empty) } else { Ok(text) }
}

fn plain(c: char) -> Option<char> {
    let digit = |one: char| char::from_digit(u32::from(c) - u32::from(one) + 1, 10);
    match c {
        // Byte-order marks, zero-width characters, what turns a digit into an emoji, and DOS's end of file.
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{1a}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(c),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '│' | '┃' | '║' => Some('|'),
        '⓪' | '⓿' | '🄋' | '🄌' => Some('0'),
        '①'..='⑧' => digit('①'),
        '⑴'..='⑻' => digit('⑴'),
        '⓵'..='⓼' => digit('⓵'),
        '❶'..='❽' => digit('❶'),
        '➀'..='➇' => digit('➀'),
        '➊'..='➑' => digit('➊'),
        // Five typefaces of ten digits each.
        '𝟎'..='𝟿' => char::from_digit((u32::from(c) - u32::from('𝟎')) % 10, 10),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
