//! From bytes to rows of characters that remember their place in the file.

use std::ops::Range;

use super::report::{Faults, Kind, Place};

/// An excerpt shows at most this many characters of a line.
const EXCERPT: usize = 100;

/// A line that is not blank, without the spaces at its end.
pub(super) struct Row {
    line: u32,
    start: u32,
    end: u32,
}

impl Row {
    /// Its characters' indexes in [`Text::chars`].
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) struct Text {
    pub chars: Vec<char>,
    pub rows: Vec<Row>,
}

impl Text {
    /// Splits at LF, CRLF or CR, and reports blank lines and spaces at line ends.
    pub fn new(bytes: &[u8], faults: &mut Faults) -> Text {
        let chars = decode(bytes);
        let mut rows: Vec<Row> = Vec::new();
        let (mut start, mut line, mut blank_lines) = (0, 1, 0);
        while start < chars.len() {
            let rest = &chars[start..];
            let text = &rest[..rest.iter().position(|c| matches!(c, '\n' | '\r')).unwrap_or(rest.len())];
            let kept = text.iter().rposition(|c| !matches!(c, ' ' | '\t')).map_or(0, |last| last + 1);
            if kept == 0 {
                blank_lines += 1;
            } else {
                let (kind, side) =
                    if rows.is_empty() { (Kind::Whitespace, "before") } else { (Kind::BlankLine, "inside") };
                report_blank_lines(line - blank_lines..line, kind, side, faults);
                blank_lines = 0;
                if kept < text.len() {
                    let message = "spaces or tabs at the end of the line";
                    faults.add(Kind::Whitespace, || (message.into(), Some(place(text, line, kept..text.len()))));
                }
                rows.push(Row { line: line as u32, start: start as u32, end: (start + kept) as u32 });
            }
            start += text.len() + if rest[text.len()..].starts_with(&['\r', '\n']) { 2 } else { 1 };
            line += 1;
        }
        if !rows.is_empty() {
            report_blank_lines(line - blank_lines..line, Kind::Whitespace, "after", faults);
        }
        Text { chars, rows }
    }

    pub fn row(&self, y: usize) -> &[char] {
        &self.chars[self.rows[y].span()]
    }

    pub fn lines(&self) -> impl Iterator<Item = &[char]> {
        self.rows.iter().map(|row| &self.chars[row.span()])
    }

    pub fn line_number(&self, y: usize) -> usize {
        self.rows[y].line as usize
    }

    pub fn place(&self, y: usize, columns: Range<usize>) -> Option<Place> {
        Some(place(self.row(y), self.line_number(y), columns))
    }
}

fn report_blank_lines(lines: Range<usize>, kind: Kind, side: &str, faults: &mut Faults) {
    if !lines.is_empty() {
        faults.add(kind, || {
            let what = if lines.len() == 1 { "a blank line".into() } else { format!("{} blank lines", lines.len()) };
            (format!("{what} {side} the map"), Some(place(&[], lines.start, 0..1)))
        });
    }
}

fn place(text: &[char], line: usize, columns: Range<usize>) -> Place {
    let first = columns.start.saturating_sub(EXCERPT / 2).min(text.len().saturating_sub(EXCERPT));
    let excerpt = text[first..].iter().take(EXCERPT).collect();
    Place { line, column: columns.start + 1, length: columns.len(), excerpt, excerpt_column: first + 1 }
}

/// UTF-8, or the UTF-16 that Notepad and PowerShell write. Bytes that are neither become U+FFFD.
fn decode(bytes: &[u8]) -> Vec<char> {
    let unless_marked = match bytes {
        [b'1', 0, b'1', 0, ..] => encoding_rs::UTF_16LE,
        [0, b'1', 0, b'1', ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    unless_marked.decode(bytes).0.chars().collect()
}
