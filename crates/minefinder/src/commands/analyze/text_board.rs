//! The board as text, with axes and a legend. Every mark has a character of its own, so colour is never needed.

use anstyle::{Ansi256Color, AnsiColor, Style};
use minefinder_board::{Position, Tile};

use super::marks::{Mark, Marks};
use crate::words::{percent, short_percent};

/// Room for the row's number.
const GUTTER: usize = 4;
/// Room for an expert board with its risks in full.
const FILE_COLUMNS: usize = 124;
const DIM: Style = Style::new().dimmed();

/// Draws for a screen of so many `columns`, or for a file.
pub fn draw(position: &Position, marks: &Marks, columns: Option<usize>) -> String {
    let size = position.size();
    let fits = |width: usize| GUTTER + width * size.width() <= columns.unwrap_or(FILE_COLUMNS);
    let shows_risks = marks.kinds().iter().any(|&(_, _, risk)| risk > 0.0 && risk < 1.0);
    let widest = if shows_risks { 4 } else { 3 };
    let width = (3..=widest).rev().find(|&width| fits(width)).unwrap_or(if columns.is_some() { 2 } else { 3 });
    let mut lines = axis(size.width(), width);
    for y in 0..size.height() {
        let mut line = format!("{DIM}{y:>3} {DIM:#}");
        for cell in (0..size.width()).map(|x| size.cell(y * size.width() + x)) {
            line += &draw_cell(position[cell], marks.get(cell), width);
        }
        lines.push(line.trim_end().to_owned());
    }

    let example =
        |(cell, mark, risk)| (draw_cell(position[cell], Some((mark, risk)), width), mark.meaning().to_owned());
    let mut legend: Vec<(String, String)> = marks.kinds().into_iter().map(example).collect();
    legend.extend(marks.other_risk.map(|risk| (draw_cell(Tile::Hidden, None, 2), format!("{} risk", percent(risk)))));
    legend.extend((position.count(Tile::Unseen) > 0).then(|| (draw_cell(Tile::Unseen, None, 2), "unseen".to_owned())));
    if !legend.is_empty() {
        let entries: Vec<String> = legend.iter().map(|(cell, meaning)| format!("{cell} {meaning}")).collect();
        lines.push(format!("\n{:GUTTER$}{}", "", entries.join("  ")));
    }
    lines.join("\n") + "\n"
}

/// The columns' numbers, on as many lines as it takes to keep them apart.
fn axis(columns: usize, width: usize) -> Vec<String> {
    let line = |label: &dyn Fn(usize) -> String| {
        let labels: String = (0..columns).map(|x| format!("{:>width$}", label(x))).collect();
        format!("{DIM}{:GUTTER$}{}{DIM:#}", "", labels.trim_end())
    };
    if (columns - 1).to_string().len() < width {
        return vec![line(&|x| x.to_string())];
    }
    let digit =
        |place: usize| line(&|x| if x >= place || place == 1 { (x / place % 10).to_string() } else { String::new() });
    [100, 10, 1].into_iter().filter(|&place| place < columns).map(digit).collect()
}

fn draw_cell(tile: Tile, mark: Option<(Mark, f64)>, width: usize) -> String {
    let symbol = match tile {
        Tile::Open(0) => ' ',
        Tile::Hidden => '.',
        _ => tile.symbol(),
    };
    // Blue, orange, yellow and purple, which stay apart under every common kind of colour blindness.
    let fill = |back: u8, front: u8| Ansi256Color(front).on(Ansi256Color(back)).bold();
    let signed = |sign: &str, risk: f64| match (width, short_percent(risk)) {
        (2, digits) => digits,
        (4, digits) if sign.is_empty() => format!("{}%", digits.trim_start_matches('0')),
        (_, digits) => format!("{sign}{digits}"),
    };
    let (text, style) = match mark {
        None => (symbol.to_string(), ink(tile)),
        Some((Mark::Safe, _)) => ("S".to_owned(), fill(26, 231)),
        Some((Mark::WrongFlag, _)) => ("!F".to_owned(), fill(26, 231)),
        Some((Mark::Mine, _)) => ("M".to_owned(), fill(208, 16)),
        Some((Mark::Best, _)) if width == 2 => (">?".to_owned(), fill(226, 16)),
        Some((Mark::Best, risk)) => (signed(">", risk), fill(226, 16)),
        Some((Mark::FiftyFifty, risk)) => (signed("=", risk), fill(176, 16)),
        Some((Mark::Dead, risk)) => (signed("x", risk), DIM.strikethrough()),
        Some((Mark::Risk, risk)) => (signed(if tile == Tile::Flag { "F" } else { "" }, risk), fill(238, 253)),
        Some((Mark::FirstClue, _)) => (format!(">{}", tile.symbol()), Style::new().bold().invert()),
        Some((Mark::Clue, _)) => (format!("'{}", tile.symbol()), ink(tile).bold().underline()),
        Some((Mark::Conflict, _)) => (format!("!{}", tile.symbol()), fill(208, 16)),
    };
    // Padding takes a background, but no line through or under it.
    if style.get_bg_color().is_some() {
        format!("{style}{text:>width$}{style:#}")
    } else {
        format!("{}{style}{text}{style:#}", " ".repeat(width - text.len()))
    }
}

fn ink(tile: Tile) -> Style {
    match tile {
        Tile::Open(0) => Style::new(),
        Tile::Open(1) => AnsiColor::BrightBlue.on_default(),
        Tile::Open(2) => AnsiColor::Green.on_default(),
        Tile::Open(3) => AnsiColor::BrightRed.on_default(),
        Tile::Open(4) => AnsiColor::Magenta.on_default(),
        Tile::Open(_) => AnsiColor::Cyan.on_default(),
        Tile::Flag | Tile::Mine | Tile::WrongFlag => Ansi256Color(208).on_default(),
        Tile::Hidden | Tile::Question | Tile::Unseen => DIM,
    }
}
