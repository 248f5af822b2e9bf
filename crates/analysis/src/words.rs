//! Counts, chances and tiles as the answers write them.

use minefinder_board::{Cell, Tile};
pub use minefinder_explain::list_cells;

/// `1 guess`, `2 guesses`.
pub fn counted(number: usize, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

/// A chance to a tenth of a percent, which is 0% or 100% only if it is exactly that.
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() {
        ..1.0 if chance > 0.0 => "under 0.1%".to_owned(),
        1000.0.. if chance < 1.0 => "over 99.9%".to_owned(),
        tenths => format!("{}%", tenths / 10.0),
    }
}

/// The risk of an uncertain cell in two characters, from `<1` to `99`.
pub fn short_percent(risk: f64) -> String {
    match (risk * 100.0).round() {
        ..1.0 => "<1".to_owned(),
        percent => format!("{:02}", percent.min(99.0)),
    }
}

/// The sentence for one of [`Findings::fifty_fifties`](crate::Findings::fifty_fifties).
pub fn fifty_fifty(cells: &[Cell]) -> String {
    format!("{} are a forced 50/50: no other cell can ever settle them.", list_cells(cells))
}

/// What follows "the cell is": `a 3`, `hidden`, `a flag`.
pub fn tile(tile: Tile) -> String {
    let name = match tile {
        Tile::Open(0) => "open and blank",
        Tile::Open(8) => "an 8",
        Tile::Open(number) => return format!("a {number}"),
        Tile::Hidden => "hidden",
        Tile::Flag => "a flag",
        Tile::Question => "a question mark",
        Tile::Mine => "a mine",
        Tile::WrongFlag => "a wrong flag",
        Tile::Unseen => "anything",
    };
    name.to_owned()
}

/// Breaks `text` into lines that `fit`, between words but never inside a cell's coordinates.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let opens_cell = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(',')?.parse::<u16>().ok()).is_some();
        let word = [word].into_iter().chain(words.by_ref().take(opens_cell.into())).collect::<Vec<_>>().join(" ");
        match lines.last_mut().map(|line| (format!("{line} {word}"), line)) {
            Some((longer, line)) if fits(&longer) => *line = longer,
            _ => lines.push(word),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_cell_look_certain() {
        let chances = [0.0, 1e-9, 0.0834, 0.5, 0.99999, 1.0];
        assert_eq!(chances.map(percent), ["0%", "under 0.1%", "8.3%", "50%", "over 99.9%", "100%"]);
        assert_eq!([1e-9, 0.0834, 0.99999].map(short_percent), ["<1", "08", "99"]);
    }
}
