//! Grids from program source: nested lists, and the letters of LeetCode's Minesweeper.

use super::find::marks;

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];

/// The text with its first list of lists, or of strings, written as a row a line.
pub(super) fn unnested(text: &str) -> Option<String> {
    let holds_rows = |&at: &usize| text[at + 1..].trim_start().starts_with(['[', '{', '"', '\'']);
    let start = text.match_indices(OPENERS).map(|(at, _)| at).find(holds_rows)?;
    let (mut rest, mut rows) = (text[start + 1..].trim_start(), Vec::new());
    let is_flat = !rest.starts_with(OPENERS);
    while !rest.starts_with(CLOSERS) {
        let (row, after) = match rest.chars().next()? {
            '[' | '{' if !is_flat => rest[1..].split_once(CLOSERS).map(|(row, after)| (fields(row), after))?,
            // A string of one character is a cell, and its list only one row of several.
            quote @ ('"' | '\'') if is_flat => {
                let (row, after) = rest[1..].split_once(quote).filter(|(row, _)| row.chars().nth(1).is_some())?;
                (row.to_owned(), after)
            }
            _ => return None,
        };
        rows.push(row);
        rest = after.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    // What shares a line with the outer brackets is source, such as `board =`.
    let before = &text[..text[..start].rfind('\n').map_or(0, |end| end + 1)];
    let after = rest.find('\n').map_or("", |end| &rest[end..]);
    Some(format!("{before}{}{after}", rows.join("\n")))
}

fn fields(row: &str) -> String {
    let fields: Vec<&str> = match row.contains(',') {
        true => row.trim_end().trim_end_matches(',').split(',').collect(),
        false => row.split_whitespace().collect(),
    };
    fn cell(field: &str) -> &str {
        let field = field.trim().trim_matches(['"', '\'']);
        // Where -1 is a mine, it is no less a cell that is not open.
        let is_closed =
            ["-1", "-1.", "-1.0", "none", "null", "nil", "nan"].iter().any(|it| it.eq_ignore_ascii_case(field));
        if is_closed { "H" } else { field.strip_suffix('.').filter(|digit| digit.len() == 1).unwrap_or(field) }
    }
    fields.into_iter().map(cell).collect::<Vec<_>>().join(",")
}

/// The text in position text's letters, if its rows use `E` and `M` for hidden cells, `B` for 0 and `X` for a mine.
pub(super) fn without_leetcode(text: &str) -> Option<String> {
    let is_row = |line: &&str| marks(line).nth(1).is_some() && marks(line).all(|c| "BEMXF12345678".contains(c));
    let rows = || text.lines().filter(is_row);
    let letter = |c| match c {
        'E' | 'M' => 'H',
        'B' => '0',
        'X' => '*',
        _ => c,
    };
    let line = |line: &str| if is_row(&line) { line.chars().map(letter).collect() } else { line.to_owned() } + "\n";
    // One stray E among position text's own letters is a slip.
    let is_dialect = rows().any(|row| row.contains('E')) && !text.lines().any(is_position_text);
    is_dialect.then(|| text.lines().map(line).collect())
}

fn is_position_text(line: &str) -> bool {
    line.contains('H') && marks(line).all(|c| "HF012345678".contains(c))
}
