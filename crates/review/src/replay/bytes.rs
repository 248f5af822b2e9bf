//! Reads a file's fields in order, and knows where it is when one is wrong.

use std::fmt::Display;

use minefinder_board::{Cell, Layout, Size};

use super::{Format, ReplayError};

pub(super) type Result<T> = std::result::Result<T, ReplayError>;

#[derive(Clone)]
pub(super) struct Reader<'a> {
    format: Format,
    pub bytes: &'a [u8],
    /// The next byte to read.
    pub at: usize,
    /// Where the last field began.
    field: usize,
    /// What is being read, as errors name it.
    pub part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(format: Format, bytes: &'a [u8]) -> Self {
        Self { format, bytes, at: 0, field: 0, part: "the header" }
    }

    pub fn cut(&self) -> ReplayError {
        ReplayError::Cut { format: self.format, part: self.part, length: self.bytes.len() }
    }

    /// A fault in the field just read.
    pub fn damaged(&self, fault: impl Display) -> ReplayError {
        ReplayError::Damaged { format: self.format, part: self.part, offset: self.field, fault: fault.to_string() }
    }

    pub fn unknown(&self, what: &str, value: impl Display) -> ReplayError {
        self.damaged(format_args!("{what} {value} is unknown"))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or_else(|| self.cut())?;
        (self.field, self.at) = (self.at, self.at + count);
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// A big-endian number of up to four bytes.
    pub fn number(&mut self, bytes: usize) -> Result<u32> {
        Ok(self.take(bytes)?.iter().fold(0, |high, &byte| high << 8 | u32::from(byte)))
    }

    pub fn length(&mut self, bytes: usize) -> Result<usize> {
        Ok(self.number(bytes)? as usize)
    }

    pub fn signed(&mut self) -> Result<i32> {
        Ok(i16::from_be_bytes(self.array()?).into())
    }

    /// Bytes that follow their own count, itself of `bytes` bytes.
    pub fn counted(&mut self, bytes: usize) -> Result<&'a [u8]> {
        let length = self.length(bytes)?;
        self.take(length)
    }

    /// The bytes before the next `end`, which is read too.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8]> {
        let length = self.rest().iter().position(|&byte| byte == end).ok_or_else(|| self.cut())?;
        Ok(&self.take(length + 1)?[..length])
    }

    /// Skips to the first place where the next `width` bytes pass `test`.
    pub fn seek(&mut self, width: usize, test: impl Fn(&[u8]) -> bool) -> Result<()> {
        self.at += self.rest().windows(width).position(test).ok_or_else(|| self.cut())?;
        Ok(())
    }

    pub fn size(&self, width: usize, height: usize) -> Result<Size> {
        Size::new(width, height).map_err(|error| self.damaged(error))
    }

    /// The side of a cell in pixels.
    pub fn cell_pixels(&mut self) -> Result<u8> {
        Some(self.byte()?).filter(|&pixels| pixels > 0).ok_or_else(|| self.damaged("a cell is 0 pixels wide"))
    }

    /// A cell of two bytes, which `place` turns into its column and row.
    pub fn cell(&mut self, size: Size, place: impl Fn([i32; 2]) -> [i32; 2]) -> Result<Cell> {
        let [x, y] = place(self.array()?.map(i32::from));
        let cell = Some(Cell::new(x as u16, y as u16)).filter(|&cell| size.contains(cell));
        cell.ok_or_else(|| self.damaged(format_args!("({x}, {y}) is off a {size} board")))
    }

    pub fn mines(&mut self, size: Size, count: usize, place: impl Fn([i32; 2]) -> [i32; 2]) -> Result<Layout> {
        self.part = "the mines";
        let start = self.at;
        let mines = (0..count).map(|_| self.cell(size, &place)).collect::<Result<Vec<Cell>>>()?;
        self.field = start;
        Layout::new(size, mines).map_err(|error| self.damaged(error))
    }

    /// A width, a height, a count and that many mines, whose columns and rows count from `first`.
    pub fn board(&mut self, first: i32) -> Result<Layout> {
        self.part = "the board";
        let [width, height] = self.array()?;
        let (size, count) = (self.size(width.into(), height.into())?, self.length(2)?);
        self.mines(size, count, |cell| cell.map(|at| at - first))
    }
}

/// A name in whatever encoding the player's Windows used.
pub(super) fn text(bytes: &[u8]) -> String {
    const LONGEST: usize = 255;
    let bytes = &bytes[..bytes.len().min(LONGEST)];
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true).decode(bytes).0.trim_matches([' ', '\0']).to_owned()
}
