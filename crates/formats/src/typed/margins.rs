//! Decides which of the blank lines and columns around a grid belong to the board.

use std::ops::Range;

use minefinder_board::{BoardError, Level, Size};

use super::cells::{Blanks, Sheet};
use super::symbols::can_touch_zero;
use super::{BLANK, Row};
use crate::FormatError;

/// Forums mark code by indenting it this far.
const INDENT: usize = 4;

/// The blanks on one side of the grid.
#[derive(Clone, Copy, Default)]
struct Margin {
    /// How many lines of them look like cells.
    likely: usize,
    /// How many there are.
    typed: usize,
    /// Whether the rules allow blank cells here at all.
    open: bool,
}

impl Margin {
    fn new(open: bool, likely: usize, typed: usize) -> Self {
        if open { Self { likely, typed, open } } else { Self::default() }
    }
}

/// The rows from the first to the last that has a character, and the margins around their characters.
struct Core<'a> {
    rows: Vec<&'a Row>,
    columns: Range<usize>,
    /// Left and right.
    across: [Margin; 2],
    /// Top and bottom.
    down: [Margin; 2],
}

/// The board's size and its cells in reading order.
pub(super) fn frame(sheet: &Sheet, stated: Option<Size>) -> Result<(Size, Vec<char>), FormatError> {
    let cores = [Core::new(sheet, true)?, Core::new(sheet, false)?];
    let core = &cores[0];
    core.check_row_lengths(sheet.blanks, stated)?;
    if let Some(size) = stated {
        return cores.iter().find_map(|core| core.fill(size, true)).ok_or_else(|| core.misfit(size).into());
    }
    let likely = |length: usize, [before, after]: [Margin; 2]| length + before.likely + after.likely;
    let (width, height) = (likely(core.columns.len(), core.across), likely(core.rows.len(), core.down));
    let sides = [(width, height), (30, 16), (16, 30), (16, 16), (9, 9), (8, 8)];
    let sizes = sides.into_iter().filter_map(|(width, height)| Size::new(width, height).ok());
    let mut usual = sizes.filter(|&size| Level::usual_for(size).is_some());
    match usual.find_map(|size| cores.iter().find_map(|core| core.fill(size, false))) {
        Some(board) => Ok(board),
        None => core.fill(Size::new(width, height)?, false).ok_or(FormatError::NoGrid),
    }
}

impl<'a> Core<'a> {
    fn new(sheet: &'a Sheet, keep_blank_rows: bool) -> Result<Self, FormatError> {
        let filled: Vec<usize> = (0..sheet.rows.len()).filter(|&index| !sheet.rows[index].is_blank()).collect();
        let (&first, &last) = filled.first().zip(filled.last()).ok_or(FormatError::NoGrid)?;
        let filled_rows = || filled.iter().map(|&index| &sheet.rows[index]);
        let columns = filled_rows().map(Row::start).min().unwrap_or(0)..filled_rows().map(Row::end).max().unwrap_or(0);
        let blanks_fit_beside = |mut cells: &mut dyn Iterator<Item = char>| match sheet.blanks {
            Blanks::Filler => false,
            Blanks::Zeros => Iterator::all(&mut cells, can_touch_zero),
            Blanks::MaybeHidden => true,
        };
        let row_is_open = |index: usize| blanks_fit_beside(&mut sheet.rows[index].cells.iter().copied());
        let column_is_open = |column: usize| blanks_fit_beside(&mut filled_rows().map(|row| row.get(column)));
        let is_full = |row: &&Row| row.cells.len() >= columns.end;

        let double_spaced = filled.len() > 2 && filled.windows(2).all(|pair| pair[1] - pair[0] > 1);
        let mut rows = vec![&sheet.rows[first]];
        for pair in filled.windows(2) {
            if keep_blank_rows && row_is_open(pair[0]) && row_is_open(pair[1]) {
                // An editor that trims line ends leaves a row of zeros empty.
                let may_be_trimmed = sheet.blanks == Blanks::Zeros && !double_spaced;
                rows.extend(sheet.rows[pair[0] + 1..pair[1]].iter().filter(|row| may_be_trimmed || is_full(row)));
            }
            rows.push(&sheet.rows[pair[1]]);
        }

        let left = if sheet.may_be_indented { columns.start % INDENT } else { columns.start };
        let right = filled_rows().map(|row| row.cells.len().saturating_sub(columns.end)).min().unwrap_or(0);
        let (above, below) = (&sheet.rows[..first], &sheet.rows[last + 1..]);
        let across = [
            Margin::new(column_is_open(columns.start), left, columns.start),
            Margin::new(column_is_open(columns.end - 1), right, right),
        ];
        let down = [
            Margin::new(row_is_open(first), above.iter().rev().take_while(is_full).count(), above.len()),
            Margin::new(row_is_open(last), below.iter().take_while(is_full).count(), below.len()),
        ];
        Ok(Self { rows, columns, across, down })
    }

    /// A short row is a slip, unless what it lacks can be blank cells that an editor trimmed.
    fn check_row_lengths(&self, blanks: Blanks, stated: Option<Size>) -> Result<(), BoardError> {
        let length = |row: &Row| row.end().saturating_sub(self.columns.start);
        let is_short = |y: usize| {
            let row = self.rows[y];
            let near = &self.rows[y.saturating_sub(1)..self.rows.len().min(y + 2)];
            let from = row.cells.len().saturating_sub(1);
            let touches_closed = near.iter().any(|other| other.cells.iter().skip(from).any(|&c| !can_touch_zero(c)));
            match blanks {
                Blanks::Filler => row.start() > self.columns.start || row.end() < self.columns.end,
                Blanks::Zeros => row.cells.len() < self.columns.end && touches_closed,
                Blanks::MaybeHidden => false,
            }
        };
        let Some(short) = (0..self.rows.len()).find(|&y| is_short(y)) else { return Ok(()) };
        // The odd row out may be the long one.
        let peers = |row: &Row| self.rows.iter().filter(|other| length(other) == length(row)).count();
        let commonest = self.rows.iter().rev().max_by_key(|row| peers(row)).map_or(0, |row| length(row));
        let width = stated.map_or(commonest, Size::width);
        let odd = match self.rows.iter().find(|row| length(row) > width) {
            Some(long) => long,
            None => self.rows[short],
        };
        let found = if length(odd) == width { odd.end() - odd.start() } else { length(odd) };
        Err(BoardError::RowLength { line: odd.line, found, width })
    }

    /// The cells of a board of `size`, if the margins can make it up. A `stated` size also restores trimmed blanks.
    fn fill(&self, size: Size, stated: bool) -> Option<(Size, Vec<char>)> {
        let left = share(size.width().checked_sub(self.columns.len())?, self.across, stated)?;
        let top = share(size.height().checked_sub(self.rows.len())?, self.down, stated)?;
        let cell = |x: usize, y: usize| Some(self.rows.get(y.checked_sub(top)?)?.get(self.columns.start - left + x));
        Some((size, size.cells().map(|at| cell(at.x.into(), at.y.into()).unwrap_or(BLANK)).collect()))
    }

    fn misfit(&self, size: Size) -> BoardError {
        let (width, found) = (size.width(), self.columns.len());
        match width.checked_sub(found).and_then(|lacking| share(lacking, self.across, true)) {
            Some(_) => BoardError::RowCount { found: self.rows.len(), height: size.height() },
            None => BoardError::RowLength { line: self.rows[0].line, found, width },
        }
    }
}

/// How many of the `lacking` lines of blank cells come before the grid, if the two margins can supply them all.
fn share(lacking: usize, [before, after]: [Margin; 2], restore_trimmed: bool) -> Option<usize> {
    let first = lacking.saturating_sub(after.likely).max(before.likely).min(before.typed).min(lacking);
    (lacking - first <= after.typed || (restore_trimmed && after.open)).then_some(first)
}
