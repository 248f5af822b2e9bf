//! Takes the numbers or letters of the rows and columns off a grid.
//!
//! No legal position is mistaken for them: numbers that count along a whole side of a board end in a corner that has too
//! few closed neighbours.

use super::ERASED;
use super::find::{DELIMITERS, Kind, MOST_LINES, WRAPPERS, is_border, kind, marks};
use super::symbols::Symbols;

/// A row's number or letter.
#[derive(Clone, Copy)]
struct Label<'a> {
    text: &'a str,
    value: i32,
    start: usize,
    /// Past any bracket or colon that goes with it.
    end: usize,
}

/// The text without its axes, if it has any.
pub(super) fn without_axes(text: &str, symbols: &Symbols) -> Option<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let is_filled = |line: &str| marks(line).next().is_some() && !is_border(line);
    let filled: Vec<usize> = (0..lines.len()).filter(|&index| is_filled(lines[index])).take(MOST_LINES).collect();
    // Between labelled rows, a line of dashes is a rule and not a row.
    let places: Vec<usize> = filled.iter().copied().filter(|&index| !is_rule(lines[index])).collect();
    let is_row = |index: usize| kind(lines[index], symbols) == Kind::Cells && !is_size(lines[index]);
    let rows: Vec<bool> = places.iter().map(|&index| is_row(index)).collect();
    let axes: Vec<bool> = places.iter().map(|&index| counted(lines[index]) >= 3).collect();
    let labels: Vec<Option<Label>> = places.iter().map(|&index| label(lines[index], symbols)).collect();
    let is_parted = |place: usize| lines[places[place - 1]..places[place]].iter().any(|line| line.trim().is_empty());
    let parted: Vec<bool> = (0..=places.len()).map(|at| at == 0 || at == places.len() || is_parted(at)).collect();

    for top in (0..places.len()).filter(|&top| parted[top] || !rows[top - 1]) {
        let first = top + usize::from(axes[top]);
        let run: Vec<Label> = labels[first..].iter().map_while(|&label| label).collect();
        let run = &run[..counting(&run)];
        let end = first + run.len();
        let has_footer = axes.get(end) == Some(&true);
        if run.len() >= 3 - usize::from(axes[top] || has_footer) && (has_footer || parted[end] || !rows[end]) {
            let labelled: Vec<&str> = places[first..end].iter().map(|&index| lines[index]).collect();
            let around = places[top].saturating_sub(1)..lines.len().min(places[end - 1 + usize::from(has_footer)] + 2);
            let frame = around.filter(|&index| is_rule(lines[index]) || places[top..first].contains(&index));
            for index in frame.chain(has_footer.then(|| places[end])).collect::<Vec<_>>() {
                lines[index] = ERASED;
            }
            places[first..end].iter().zip(unlabelled(&labelled, run)).for_each(|(&index, row)| lines[index] = row);
            return Some(lines.join("\n"));
        }
    }

    // With no labels on the rows, a few numbers that count up are likelier a piece of a board.
    let is_axis = |&place: &usize| {
        let (line, is_top) = (lines[filled[place]], place == 0 || !is_row(filled[place] - 1));
        counted(line) >= 3 && (line.contains(['B', 'b']) || counted(line) >= 5 && is_top)
    };
    let found: Vec<usize> = (0..filled.len()).filter(is_axis).collect();
    found.iter().for_each(|&place| lines[filled[place]] = ERASED);
    (!found.is_empty()).then(|| lines.join("\n"))
}

fn is_rule(line: &str) -> bool {
    line.contains(['-', '_', '=']) && line.chars().all(|c| "-_=+|: ".contains(c))
}

fn is_size(line: &str) -> bool {
    line.contains('x') && line.trim().split('x').all(|number| number.parse::<usize>().is_ok())
}

/// How many columns the line numbers or letters; 0 if it does anything else.
fn counted(line: &str) -> usize {
    let is_gap = |c: char| c == ' ' || DELIMITERS.contains(&c) || WRAPPERS.contains(&c);
    // The corner may hold a sign of its own.
    let line = line.trim_start_matches(|c: char| !c.is_ascii_alphanumeric() || "xyXY".contains(c));
    let typed = marks(line).collect::<String>().to_ascii_uppercase();
    let first = line.split(is_gap).next().filter(|first| first.len() <= 2).and_then(|first| first.parse().ok());
    let styles: [fn(usize) -> String; 4] =
        [|n| n.to_string(), |n| (n % 10).to_string(), |n| format!("{n:02}"), |n| letters(n)];
    let count = |start: usize, style: fn(usize) -> String| {
        let mut rest = typed.as_str();
        (0..).find_map(|count| match rest.strip_prefix(&style(start + count)) {
            Some(after) => {
                rest = after;
                None
            }
            None => Some(if rest.is_empty() { count } else { 0 }),
        })
    };
    let starts = [0, 1].into_iter().chain(first);
    starts.flat_map(|start| styles.into_iter().filter_map(move |style| count(start, style))).max().unwrap_or(0)
}

/// A spreadsheet's name for the column with this index.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

fn label<'a>(line: &'a str, symbols: &Symbols) -> Option<Label<'a>> {
    let start = line.find(|c: char| !" \t|\"[(".contains(c))?;
    let text = line[start..].split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let value = match text.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => 1000 + i32::from(letter.to_ascii_uppercase()),
        _ => text.parse::<u16>().ok().filter(|&number| number < 1000)?.into(),
    };
    let after = &line[start + text.len()..];
    let rest = after.strip_prefix([':', ')', ']', '"']).or(after.strip_prefix('.').filter(|it| it.starts_with(' ')));
    let is_apart = rest.is_some() || after.is_empty() || after.starts_with(' ') || after.starts_with(DELIMITERS);
    let rest = rest.unwrap_or(after);
    let cells = rest.trim_end().strip_suffix(text).unwrap_or(rest);
    (is_apart && kind(cells, symbols) != Kind::Prose).then_some(Label {
        text,
        value,
        start,
        end: line.len() - rest.len(),
    })
}

/// How many of the first labels stand under each other and count up, or down.
fn counting(labels: &[Label]) -> usize {
    let [first, second, ..] = labels else { return 0 };
    let step = if second.value < first.value { -1 } else { 1 };
    let follows = |&(label, index): &(&Label, i32)| {
        label.value == first.value + step * index && (label.start == first.start || label.end == first.end)
    };
    labels.iter().zip(0..).take_while(follows).count()
}

fn unlabelled<'a>(lines: &[&'a str], labels: &[Label]) -> Vec<&'a str> {
    let pairs = || lines.iter().zip(labels);
    let widest = labels.iter().map(|label| label.end).max().unwrap_or(0);
    let is_padded = pairs().all(|(line, label)| line.bytes().take(widest + 1).skip(label.end).all(|byte| byte == b' '));
    let row = |(line, label): (&&'a str, &Label)| {
        let rest = &line[if is_padded { widest.min(line.len()) } else { label.end }..];
        // A bar stays, to match the one that may close the row.
        rest.strip_prefix([' ', '\t', ',', ';']).unwrap_or(rest)
    };
    let rows: Vec<&str> = pairs().map(row).collect();
    let unrepeated = |(row, label): (&&'a str, &Label)| {
        let cells = row.trim_end_matches([' ', '|']).strip_suffix(label.text)?;
        cells.strip_suffix([' ', '\t', ',', ';']).or(cells.ends_with('|').then_some(cells))
    };
    let both_sides: Option<Vec<&str>> = rows.iter().zip(labels).map(unrepeated).collect();
    both_sides.filter(|rows| rows.len() > 2).unwrap_or(rows)
}
