//! Finds the size line and the rows among titles, notes and code fences.

use minefinder_board::{BoardError, Size};

use super::symbols::Symbols;
use crate::FormatError;

pub(super) const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
/// What spreadsheets, program source and chats wrap around cells.
pub(super) const WRAPPERS: [char; 5] = ['"', '\'', '[', ']', '`'];

/// More lines than a board of the largest size takes with a rule and a blank line under each row.
pub(super) const MOST_LINES: usize = 4 * Size::MAX_SIDE;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub size: Size,
    pub mines: Option<usize>,
    pub indent: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines of one grid, with the blank lines in and around it.
pub(super) struct Block<'a> {
    pub header: Option<Header>,
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Blank,
    Cells,
    /// Nearly all cells: beside a grid, a row with a slip in it, which must not pass for a note.
    Mistyped,
    Prose,
}

pub(super) fn block<'a>(text: &'a str, symbols: &Symbols) -> Result<Block<'a>, FormatError> {
    let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text });
    let mut lines: Vec<_> = lines.filter(|line| !is_border(line.text)).collect();
    let header = take_header(&mut lines, symbols)?;
    let kinds: Vec<_> = lines.iter().map(|&line| (line, kind(line.text, symbols))).collect();
    let mut grids = kinds.split(|(_, kind)| *kind == Kind::Prose).map(without_captions).filter(|run| height(run) > 0);
    let mut best = grids.next().ok_or(FormatError::NoGrid)?;
    for other in grids {
        let rivals = height(best).min(height(other)) > 1 || (first_row(best).1 == first_row(other).1);
        if rivals && header.is_none_or(|header| height(best) != header.size.height() || height(other) > 1) {
            return Err(FormatError::TwoGrids { first: first_row(best).0, second: first_row(other).0 });
        }
        if header.is_none() && (height(other), first_row(other).1) > (height(best), first_row(best).1) {
            best = other;
        }
    }
    if height(best) > MOST_LINES {
        return Err(BoardError::Size { width: first_row(best).1, height: height(best) }.into());
    }
    Ok(Block { header, lines: best.iter().map(|&(line, _)| line).collect() })
}

/// The line without the marks of a forum's quotation.
pub(super) fn unquoted(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    text
}

/// Whether it is a table's rule, such as `+---+---+` or `|:-:|:-:|`.
pub(super) fn is_border(text: &str) -> bool {
    let drawn = |c| "+-|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(drawn) && (text.contains(['+', '─', ':']) || (text.contains('|') && text.contains("--")))
}

fn is_filler(c: char) -> bool {
    c == ' ' || DELIMITERS.contains(&c) || WRAPPERS.contains(&c)
}

pub(super) fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_filler(c))
}

pub(super) fn kind(text: &str, symbols: &Symbols) -> Kind {
    let all = marks(text).count();
    let strange = marks(text).filter(|&c| symbols.meaning(c).is_none()).count();
    // These letters are cells in rare formats, and in most words.
    let wordy = marks(text).filter(|c| "imo".contains(c.to_ascii_lowercase())).count();
    let is_date = text.trim().split(['-', '.', '/']).map(str::len).eq([4, 2, 2]) && text.trim().starts_with("20");
    let is_numbers = marks(text).all(|c| c.is_ascii_digit() || symbols.meaning(c).is_some());
    match (all, strange) {
        _ if text.trim_start().starts_with("```") || is_date => Kind::Prose,
        (0, _) => Kind::Blank,
        (_, 0) => Kind::Cells,
        _ if is_numbers || 3 * (strange + wordy) <= all => Kind::Mistyped,
        _ => Kind::Prose,
    }
}

type Run<'a, 'b> = &'b [(Line<'a>, Kind)];

fn height(run: Run) -> usize {
    run.iter().filter(|(_, kind)| *kind != Kind::Blank).count()
}

/// The line number of the first row, and how many cells it spells out.
fn first_row(run: Run) -> (usize, usize) {
    let first = run.iter().find(|(_, kind)| *kind != Kind::Blank);
    first.map_or((0, 0), |(line, _)| (line.number, marks(line.text).count()))
}

/// Drops a first or last line that only happens to read as cells: `# 12`, `-----`, `Hmm...`.
fn without_captions<'a, 'b>(mut run: Run<'a, 'b>) -> Run<'a, 'b> {
    for from_top in [true, false, true, false] {
        let mut rows: Vec<usize> = (0..run.len()).filter(|&index| run[index].1 != Kind::Blank).collect();
        if !from_top {
            rows.reverse();
        }
        let [outer, inner, ref rest @ ..] = rows[..] else { break };
        let (text, beside) = (run[outer].0.text, run[inner].0.text);
        let others = || rest.iter().chain([&inner]).map(|&index| run[index].0.text);
        let blanks_are_cells = others().any(|row| marks(row).count() != marks(beside).count());
        let same_width = text.trim_end().chars().count() == beside.trim_end().chars().count()
            || (!blanks_are_cells && marks(text).count() == marks(beside).count());
        let set_apart = outer.abs_diff(inner) > 1 && rest.first().is_some_and(|next| next.abs_diff(inner) == 1);
        let foreign = marks(text).any(|c| !c.is_ascii_digit() && others().all(|row| !row.contains(c)));
        let is_rule = marks(text).all(|c| "-_*~!".contains(c));
        let is_word = marks(text).filter(|c| "imo".contains(c.to_ascii_lowercase())).count() > 1;
        if !same_width && ((set_apart && (foreign || !blanks_are_cells)) || (foreign && (is_rule || is_word))) {
            run = if from_top { &run[outer + 1..] } else { &run[..outer] };
        }
    }
    run
}

/// Removes the size line and all above it.
fn take_header(lines: &mut Vec<Line>, symbols: &Symbols) -> Result<Option<Header>, FormatError> {
    let rows_after = |index: usize| lines[index + 1..].iter().filter(|line| kind(line.text, symbols) == Kind::Cells);
    let mut rows_above = 0;
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim_matches(is_filler);
        let numbers: Option<Vec<usize>> = text.split(['x', 'X', '×']).map(|part| part.trim().parse().ok()).collect();
        let is_cells = kind(text, symbols) == Kind::Cells;
        let below = || rows_after(index).map(|row| marks(row.text).count());
        // `1X1` is also a row with a wrong flag in it.
        let is_row = || is_cells && below().all(|cells| cells == marks(text).count());
        if let Some(&[width, height, ref mines @ ..]) = numbers.as_deref().filter(|numbers| numbers.len() <= 3) {
            let fits = below().count() == height && below().all(|cells| cells == width);
            if fits || !is_row() || (rows_above == 0 && !text.contains('X')) {
                let indent = line.text.chars().take_while(|&c| c == ' ').count();
                let header = Header { size: Size::new(width, height)?, mines: mines.first().copied(), indent };
                lines.drain(..=index);
                return Ok(Some(header));
            }
        } else if looks_like_header(text) && !is_row() {
            return Err(BoardError::Header { line: line.number, text: text.chars().take(40).collect() }.into());
        }
        rows_above += usize::from(is_cells);
        if rows_above > 1 {
            break;
        }
    }
    Ok(None)
}

fn looks_like_header(text: &str) -> bool {
    let starts_with_size = text.split_once('x').is_some_and(|(width, _)| width.parse::<u128>().is_ok());
    starts_with_size && !text.contains([' ', ':', '#'])
}
