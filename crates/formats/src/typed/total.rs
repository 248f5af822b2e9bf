//! The mine total, where a title or a line of bare numbers gives it.

use minefinder_board::{Position, Size, Tile};

use super::find::{Kind, kind, marks};
use super::symbols::Symbols;
use super::{BLANK, ERASED};
use crate::{FormatError, Parsed};

const MINES: [&str; 7] = ["mines", "mine", "bombs", "bomb", "💣", "minecount", "total"];
const LEFT: [&str; 3] = ["left", "remaining", "remain"];
/// What else a title counts.
const FIGURES: [&str; 9] = ["rows", "columns", "cols", "width", "height", "flags", "time", "seconds", "🚩"];
/// A clause with any other word may speak of a few cells, as in "the 3 needs 2 mines".
const PLAIN: &str = "a all and are beginner board count custom easy expert field game grid hard has in intermediate is \
                     level medium minesweeper my num number of on size there this with";

/// What the words around a grid say of the board.
#[derive(Default)]
pub(super) struct Title {
    sides: Option<[usize; 2]>,
    /// With the number of the line that gives it.
    total: Option<(usize, usize)>,
    /// What the game's counter shows.
    unflagged: Option<usize>,
}

impl Title {
    /// Reads every line that gives a total, and returns the text without them.
    pub fn take(text: &str) -> Result<(Self, String), FormatError> {
        let (mut title, mut rest) = (Self::default(), String::new());
        for (number, line) in (1..).zip(text.lines()) {
            let lower = if line.len() < 200 { line.to_lowercase() } else { String::new() };
            let lower = lower.replace('×', "x").replace(" x ", "x").replace(" by ", "x").replace([':', '='], " : ");
            let has_words = lower.contains(|c| "/abdelrst".contains(c));
            let mut is_title = false;
            for clause in lower.split([',', ';', '|', '(', ')', '.', '!', '?', '-', '–', '—', '·', '•']) {
                let words: Vec<&str> =
                    clause.split([' ', '\t', '*', '#', '"', '_']).filter(|w| !w.is_empty()).collect();
                let level = words.iter().find_map(|word| dimensions(word)).filter(|_| has_words);
                title.sides = title.sides.or(level.map(|(sides, _)| sides));
                let Some(mines) = level.and_then(|(_, mines)| mines).or_else(|| stated(&words)) else { continue };
                is_title = true;
                match title.total {
                    _ if words.iter().any(|word| LEFT.contains(word)) => title.unflagged = Some(mines),
                    Some((first, total)) if total != mines => {
                        return Err(FormatError::TwoTotals { first, second: number });
                    }
                    _ => title.total = Some((number, mines)),
                }
            }
            rest.extend([if is_title { ERASED } else { line }, "\n"]);
        }
        Ok((title, rest))
    }

    /// The total, unless the grid is plainly only a part of the board that the title speaks of.
    pub fn total_for(&self, position: &Position) -> Option<usize> {
        let counter = self.unflagged.filter(|_| position.count(Tile::Mine) + position.count(Tile::WrongFlag) == 0);
        let total = self.total.map(|(_, total)| total).or(counter.map(|left| left + position.count(Tile::Flag)))?;
        (self.sides.is_none_or(|sides| has_sides(position.size(), sides)) && has_room(position, total)).then_some(total)
    }
}

/// `9x9`, `9x9x10` or `9x9/10`.
fn dimensions(word: &str) -> Option<([usize; 2], Option<usize>)> {
    let numbers: Option<Vec<usize>> = word.split(['x', '/']).map(figure).collect();
    match numbers.filter(|_| word.contains('x'))?[..] {
        [width, height] => Some(([width, height], None)),
        [width, height, mines] => Some(([width, height], Some(mines))),
        _ => None,
    }
}

fn figure(word: &str) -> Option<usize> {
    word.parse::<u32>().ok().map(|number| number as usize)
}

/// The number of mines in a clause that says nothing else but the board's size and level.
fn stated(words: &[&str]) -> Option<usize> {
    let is_plain = |word: &&str| {
        PLAIN.split(' ').any(|plain| plain == *word)
            || LEFT.contains(word)
            || *word == ":"
            || dimensions(word).is_some()
    };
    let mut rest: Vec<&str> = words.iter().copied().filter(|word| !is_plain(word)).collect();
    // "Total mines", and "10 mines in total".
    rest.dedup_by(|word, before| MINES.contains(word) && MINES.contains(before));
    if let ["total", number, noun] = rest[..]
        && MINES.contains(&noun)
    {
        return figure(number);
    }
    let mut mines = None;
    for pair in rest.chunks(2) {
        let &[one, other] = pair else { return None };
        let (noun, number) = figure(one).map(|number| (other, number)).or(figure(other).map(|number| (one, number)))?;
        // A mine beside one digit is two cells.
        let is_row = noun == "💣" && number < 9 && !words.contains(&":");
        if MINES.contains(&noun) && !is_row {
            mines = Some(number);
        } else if !FIGURES.contains(&noun) {
            return None;
        }
    }
    mines
}

fn has_sides(size: Size, [one, other]: [usize; 2]) -> bool {
    [[one, other], [other, one]].contains(&[size.width(), size.height()])
}

fn has_room(position: &Position, mines: usize) -> bool {
    mines <= position.tiles().iter().filter(|tile| tile.is_mine() != Some(false)).count()
}

/// Reads a grid that may come after a line of bare numbers: its total, its two sides, or all three.
pub(super) fn after_figures(
    text: &str,
    symbols: &Symbols,
    read: impl Fn(&str) -> Result<Parsed, FormatError>,
) -> Result<Parsed, FormatError> {
    let whole = read(text);
    let mut lines: Vec<&str> = text.lines().collect();
    let is_first = |line: &&str| *line != ERASED && matches!(kind(line, symbols), Kind::Cells | Kind::Mistyped);
    let Some(index) = lines.iter().position(is_first) else { return whole };
    let line = std::mem::replace(&mut lines[index], ERASED);
    let figures: Option<Vec<usize>> = line.split_whitespace().map(figure).collect();
    let Some(figures) = figures.filter(|figures| figures.len() <= 3) else { return whole };
    let Ok(mut rest) = read(&lines.join("\n")) else { return whole };
    let size = rest.position.size();
    let is_row = whole.as_ref().is_ok_and(|whole| {
        let hides_blanks = |parsed: &Parsed| parsed.assumed.contains(&(BLANK, Tile::Hidden));
        let is_full = marks(line).count() == whole.position.size().width();
        let may_end_in_blanks = is_met(&whole.position) && (hides_blanks(&rest) || !hides_blanks(whole));
        whole.position != rest.position && (is_full || may_end_in_blanks)
    });
    let total = match figures[..] {
        _ if is_row || rest.position.mines().is_some() => return whole,
        [side] if has_sides(size, [side; 2]) => return Err(FormatError::SizeOrTotal { line: index + 1, number: side }),
        [mines] => Some(mines),
        [one, other, ref mines @ ..] if has_sides(size, [one, other]) => mines.first().copied(),
        _ => return whole,
    };
    rest.position.set_mines(total);
    if has_room(&rest.position, total.unwrap_or(0)) { Ok(rest) } else { whole }
}

/// Whether each number has enough neighbours that may be mines.
pub(super) fn is_met(position: &Position) -> bool {
    let room = |cell| position.size().neighbours(cell).filter(|&near| position[near].is_mine() != Some(false)).count();
    position.iter().all(|(cell, tile)| tile.number().is_none_or(|number| room(cell) >= number.into()))
}
