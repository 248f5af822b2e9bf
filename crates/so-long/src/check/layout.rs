//! The rules that can be seen without walking: characters, shape, walls and counts.

use std::collections::HashMap;
use std::ops::Range;

use super::report::{Faults, Kind};
use super::text::Text;

pub(super) fn characters(text: &Text, bonus: bool, faults: &mut Faults) {
    let is_tile = |c: char| matches!(c, '0' | '1' | 'C' | 'E' | 'P') || (bonus && c.is_ascii_uppercase());
    for (y, row) in text.lines().enumerate() {
        for run in runs(row, |c| !is_tile(c)) {
            faults.add(Kind::Character, || (describe_strays(&row[run.clone()]), text.place(y, run)));
        }
    }
}

fn describe_strays(strays: &[char]) -> String {
    let advice = match strays[0] {
        'c' | 'e' | 'p' => "tiles are capital letters",
        'O' | 'o' => "floor is the digit 0",
        'A'..='Z' => "--bonus reads other capital letters as patrols",
        char::REPLACEMENT_CHARACTER | '\0' => "the file is not plain text",
        _ => "a map holds only 0, 1, C, E and P",
    };
    match strays {
        [stray] => format!("stray character {stray:?} ({advice})"),
        _ => format!("{} stray characters, the first {:?} ({advice})", strays.len(), strays[0]),
    }
}

/// Blames the rows that differ from the commonest width, so that one bad first row is one fault.
pub(super) fn shape(text: &Text, faults: &mut Faults) {
    let first = text.row(0).len();
    if text.lines().all(|row| row.len() == first) {
        return;
    }
    let mut rows_of_width: HashMap<usize, usize> = HashMap::new();
    for row in text.lines() {
        *rows_of_width.entry(row.len()).or_default() += 1;
    }
    let most = rows_of_width.values().max();
    let model = text.lines().position(|row| rows_of_width.get(&row.len()) == most).unwrap_or(0);
    let width = text.row(model).len();
    for (y, row) in text.lines().enumerate().filter(|(_, row)| row.len() != width) {
        faults.add(Kind::Shape, || {
            let (length, line) = (row.len(), text.line_number(model));
            let message = format!("not rectangular: this row is {length} wide, but line {line} is {width} wide");
            (message, text.place(y, length.min(width)..length.max(width)))
        });
    }
}

pub(super) fn walls(text: &Text, faults: &mut Faults) {
    let last = text.rows.len() - 1;
    for (y, row) in text.lines().enumerate() {
        let mut open = |side: &str, columns: Range<usize>| {
            faults
                .add(Kind::Wall, || (format!("the {side} wall is open: the border must be 1"), text.place(y, columns)));
        };
        if y == 0 || y == last {
            runs(row, |c| c != '1').for_each(|run| open(if y == 0 { "top" } else { "bottom" }, run));
            continue;
        }
        if row[0] != '1' {
            open("left", 0..1);
        }
        if row.len() > 1 && row[row.len() - 1] != '1' {
            open("right", row.len() - 1..row.len());
        }
    }
}

pub(super) fn counts(text: &Text, faults: &mut Faults) {
    for (letter, noun) in [('P', "player"), ('E', "exit")] {
        let mut found = find(text, letter);
        let Some((first_x, first_y)) = found.next() else {
            faults.add(Kind::Count, || (format!("no {noun}: a map needs exactly one {letter}"), None));
            continue;
        };
        for (x, y) in found {
            faults.add(Kind::Count, || {
                let first = format!("line {}, column {}", text.line_number(first_y), first_x + 1);
                let message =
                    format!("more than one {noun}: a map needs exactly one {letter}, and the first is at {first}");
                (message, text.place(y, x..x + 1))
            });
        }
    }
    if !text.chars.contains(&'C') {
        faults.add(Kind::Count, || ("no collectible: a map needs at least one C".into(), None));
    }
}

/// The `(x, y)` of each `letter`, in reading order.
pub(super) fn find(text: &Text, letter: char) -> impl Iterator<Item = (usize, usize)> {
    let rows = text.lines().enumerate().filter(move |(_, row)| row.contains(&letter));
    rows.flat_map(move |(y, row)| (0..row.len()).filter(move |&x| row[x] == letter).map(move |x| (x, y)))
}

/// The longest stretches of characters that are `bad`.
fn runs(row: &[char], bad: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + row[end..].iter().position(|&c| bad(c))?;
        end = start + row[start..].iter().take_while(|&&c| bad(c)).count();
        Some(start..end)
    })
}
