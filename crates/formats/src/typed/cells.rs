//! Splits lines into cells, by a delimiter or by place.

use minefinder_board::BoardError;

use super::find::{Block, DELIMITERS, Line, WRAPPERS};
use super::symbols::{Symbols, ZERO, can_touch_zero};
use super::{BLANK, Row};
use crate::FormatError;

/// What a blank stands for in one grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blanks {
    /// Nothing: both zeros and hidden cells have characters of their own.
    Filler,
    Zeros,
    /// No other character could stand for a hidden cell.
    MaybeHidden,
}

pub(super) struct Sheet {
    pub rows: Vec<Row>,
    pub blanks: Blanks,
    /// Whether blanks at the left may be indentation.
    pub may_be_indented: bool,
}

pub(super) fn split(block: &Block, symbols: &Symbols) -> Result<Sheet, FormatError> {
    let inside = |delimiter: char| {
        block.lines.iter().any(|line| line.text.trim_matches([' ', '\t', delimiter]).contains(delimiter))
    };
    let (rows, delimited) = match DELIMITERS.into_iter().rev().find(|&delimiter| inside(delimiter)) {
        Some(delimiter) => (by_fields(block, symbols, |text| text.split(delimiter).collect())?, true),
        None => (by_place(block, symbols)?, false),
    };
    let any = |test: &dyn Fn(char) -> bool| rows.iter().flat_map(|row| &row.cells).any(|&cell| test(cell));
    let blanks = if symbols.is(BLANK, minefinder_board::Tile::Hidden) || !any(&|cell| symbols.may_hide(cell)) {
        Blanks::MaybeHidden
    } else if !symbols.is(BLANK, ZERO) && any(&|cell| symbols.is(cell, ZERO)) {
        Blanks::Filler
    } else {
        Blanks::Zeros
    };
    let may_be_indented = !delimited && block.header.is_none();
    let blanks = if delimited && spells_its_zeros(&rows) { Blanks::Filler } else { blanks };
    let sheet = Sheet { rows, blanks, may_be_indented };
    Ok(if delimited { sheet } else { without_spacing(sheet, block.header.map(|header| header.size.width())) })
}

type Fields<'a> = Vec<(usize, Vec<&'a str>)>;

fn fields<'a>(block: &Block<'a>, split: impl Fn(&'a str) -> Vec<&'a str>) -> Fields<'a> {
    let bare = |field: &'a str| field.trim_matches(|c: char| c.is_whitespace() || WRAPPERS.contains(&c));
    let line_fields = |line: &Line<'a>| {
        let text = line.text.trim_matches(' ');
        // A table's outer bars close its cells; they do not start more.
        let text = text.strip_prefix('|').map_or(text, |rest| rest.strip_suffix('|').unwrap_or(rest));
        (line.number, split(text).into_iter().map(bare).collect())
    };
    block.lines.iter().map(line_fields).collect()
}

fn by_fields<'a>(
    block: &Block<'a>,
    symbols: &Symbols,
    split: impl Fn(&'a str) -> Vec<&'a str>,
) -> Result<Vec<Row>, FormatError> {
    let row = |(line, fields): (usize, Vec<&str>)| {
        let cell = |(cell, field): (usize, &str)| {
            // A spreadsheet may write 1 as 1.0.
            let mut chars = field.strip_suffix(".0").filter(|digit| !digit.is_empty()).unwrap_or(field).chars();
            match (chars.next(), chars.next()) {
                (None, _) => Ok(BLANK),
                (Some(symbol), None) if symbols.meaning(symbol).is_some() => Ok(symbol),
                _ => Err(FormatError::Field { line, cell, text: field.chars().take(20).collect() }),
            }
        };
        Ok(Row { line, cells: (1..).zip(fields).map(cell).collect::<Result<_, _>>()? })
    };
    fields(block, split).into_iter().map(row).collect()
}

fn by_place(block: &Block, symbols: &Symbols) -> Result<Vec<Row>, FormatError> {
    let indent = block.header.map_or(0, |header| header.indent);
    let row = |line: &Line| {
        let chars = (1..).zip(line.text.chars()).skip_while(|&(column, c)| column <= indent && c == BLANK);
        let chars = chars.filter(|(_, c)| !WRAPPERS.contains(c) && !DELIMITERS.contains(c));
        let cells = chars.map(|(column, symbol)| match symbols.meaning(symbol) {
            Some(_) => Ok(symbol),
            None => Err(BoardError::Symbol { line: line.number, column, symbol }),
        });
        Ok(Row { line: line.number, cells: cells.collect::<Result<_, _>>()? })
    };
    block.lines.iter().map(row).collect()
}

/// Drops the spaces that only part or indent cells, and keeps those that are cells.
fn without_spacing(mut sheet: Sheet, width: Option<usize>) -> Sheet {
    let squeeze =
        |row: &Row| Row { line: row.line, cells: row.cells.iter().copied().filter(|&c| c != BLANK).collect() };
    let squeezed: Vec<Row> = sheet.rows.iter().map(squeeze).collect();
    let mut lengths = squeezed.iter().map(|row| row.cells.len()).filter(|&length| length > 0);
    let first = width.or(lengths.clone().next());
    let is_rectangle = lengths.all(|length| Some(length) == first);

    let (offset, stride) = spacing(&sheet.rows);
    let narrow =
        |row: &Row| Row { line: row.line, cells: row.cells.iter().skip(offset).step_by(stride).copied().collect() };
    let placed: Vec<Row> = sheet.rows.iter().map(narrow).collect();
    let keep_blanks = match sheet.blanks {
        Blanks::Filler => false,
        Blanks::Zeros => !is_rectangle || zeros_are_enclosed(&placed),
        Blanks::MaybeHidden => true,
    };
    if keep_blanks && !(is_rectangle && spells_its_zeros(&placed)) {
        sheet.rows = placed;
    } else {
        (sheet.rows, sheet.blanks) = (squeezed, Blanks::Filler);
    }
    sheet
}

/// The first column and the step of the coarsest comb that meets every character.
fn spacing(rows: &[Row]) -> (usize, usize) {
    let columns = || rows.iter().flat_map(|row| (0..row.cells.len()).filter(|&column| row.cells[column] != BLANK));
    let first = columns().min().unwrap_or(0);
    let several = columns().any(|column| column != first);
    let stride = (2..=4).rev().find(|stride| several && columns().all(|column| (column - first) % stride == 0));
    stride.map_or((0, 1), |stride| (first % stride, stride))
}

fn span(rows: &[Row]) -> std::ops::Range<usize> {
    let filled = || rows.iter().filter(|row| !row.is_blank());
    filled().map(Row::start).min().unwrap_or(0)..filled().map(Row::end).max().unwrap_or(0)
}

/// Whether it is a full rectangle in position text's own letters, around which blanks are stray.
fn spells_its_zeros(rows: &[Row]) -> bool {
    let span = span(rows);
    rows.iter().any(|row| row.cells.contains(&'H') || row.cells.contains(&'h'))
        && rows.iter().all(|row| row.is_blank() || span.clone().all(|column| row.get(column) != BLANK))
}

/// Whether only numbers touch the blanks within the grid, as they would if those were zeros.
fn zeros_are_enclosed(rows: &[Row]) -> bool {
    let span = span(rows);
    let filled: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
    filled.iter().enumerate().all(|(y, row)| {
        let near = &filled[y.saturating_sub(1)..filled.len().min(y + 2)];
        let touches_zero = |x: usize| {
            let columns = x.saturating_sub(1).max(span.start)..span.end.min(x + 2);
            near.iter().any(|other| columns.clone().any(|column| other.get(column) == BLANK))
        };
        !(0..row.cells.len()).any(|x| !can_touch_zero(row.cells[x]) && touches_zero(x))
    })
}
