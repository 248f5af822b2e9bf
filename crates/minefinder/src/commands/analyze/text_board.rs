//! The board as text, with axes and a key. Every mark has a character of its own, so colour is never needed.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};
use minefinder_board::{Position, Tile};

use super::marks::{Look, Mark, Marks};
use super::page::{Kind, Need, Page, Screen};
use crate::words::{percent, short_percent};

/// Room for the row's number.
const GUTTER: usize = 4;
/// The fewest characters for a cell: two hold a mark and a sign, but risks need a third to stay apart.
const NARROW: usize = 2;
const DIM: Style = Style::new().dimmed();

pub fn draw(page: &mut Page, position: &Position, marks: &Marks, screen: Screen) {
    let (size, mut kinds) = (position.size(), marks.kinds());
    let widest = if kinds.iter().any(|(mark, _)| mark.shows_risk()) { 4 } else { 3 };
    let fitting = |width: usize| (screen.columns.saturating_sub(GUTTER) / width).max(1);
    let roomy = (3..=widest).rev().find(|&width| size.width() <= fitting(width));
    let width = roomy.unwrap_or(if screen.is_endless { widest } else { NARROW });
    // A terminal gets a board that is too wide in strips.
    let strips = if screen.is_terminal { size.width().div_ceil(fitting(width)) } else { 1 };
    for first in (0..size.width()).step_by(size.width().div_ceil(strips)) {
        let columns = first..size.width().min(first + size.width().div_ceil(strips));
        let row = |y: usize| {
            let cells = columns.clone().map(|x| draw_cell(marks.get(size.cell(y * size.width() + x)), width));
            format!("{DIM}{y:>3} {DIM:#}{}", cells.collect::<String>().trim_end())
        };
        // The letters of a step spare the axis, where a long reason needs its line.
        page.add(Need::Key, Kind::Drawn, axis(columns.clone(), width));
        page.add(Need::Must, Kind::Drawn, (0..size.height()).map(row).collect::<Vec<_>>().join("\n"));
        page.gap();
    }

    kinds.retain(|&(mark, _)| width > NARROW || mark != Mark::Risk);
    let mut key: Vec<(Look, String)> = kinds.into_iter().map(|(mark, look)| (look, mark.meaning().into())).collect();
    let other_risk = marks.other_risk.filter(|_| width > NARROW);
    key.extend(other_risk.map(|risk| (Look::plain(Tile::Hidden), format!("{} risk", percent(risk)))));
    key.extend((position.count(Tile::Unseen) > 0).then(|| (Look::plain(Tile::Unseen), "unseen".to_owned())));
    let mut lines: Vec<(usize, String)> = Vec::new();
    for (look, meaning) in key {
        let (text, style) = sign(look, width);
        let (length, entry) = (text.len() + meaning.len() + 3, format!("  {style}{text}{style:#} {meaning}"));
        match lines.last_mut() {
            Some((used, line)) if *used + length <= screen.columns => {
                (*used, *line) = (*used + length, format!("{line}{entry}"))
            }
            _ => lines.push((length, entry)),
        }
    }
    for (index, (_, line)) in lines.into_iter().enumerate() {
        page.add(if index == 0 { Need::Key } else { Need::Wanted }, Kind::Drawn, line);
    }
}

/// The columns' numbers, as many as stay apart.
fn axis(columns: Range<usize>, width: usize) -> String {
    let step = ((columns.end - 1).to_string().len() + 1).div_ceil(width);
    let mut line = String::new();
    for (place, x) in columns.enumerate().filter(|(_, x)| x % step == 0) {
        line += &format!("{x:>room$}", room = GUTTER + (place + 1) * width - line.len());
    }
    format!("{DIM}{line}{DIM:#}")
}

fn draw_cell(look: Look, width: usize) -> String {
    let (text, style) = sign(look, width);
    // Padding takes a background, but no line through or under it.
    if style.get_bg_color().is_some() {
        format!("{style}{text:>width$}{style:#}")
    } else {
        format!("{}{style}{text}{style:#}", " ".repeat(width - text.len()))
    }
}

/// At most `width` characters.
fn sign(Look { tile, mark, letter, risk }: Look, width: usize) -> (String, Style) {
    let symbol = match tile {
        Tile::Open(0) => ' ',
        Tile::Hidden => '.',
        _ => tile.symbol(),
    };
    // Blue, orange, yellow and purple, which stay apart under every common kind of colour blindness.
    let fill = |back: u8, front: u8| Ansi256Color(front).on(Ansi256Color(back)).bold();
    let odds = |sign: &str| match (width, short_percent(risk)) {
        (NARROW, _) => sign.to_owned(),
        (4, digits) if sign.is_empty() => format!("{}%", digits.trim_start_matches('0')),
        (_, digits) => format!("{sign}{digits}"),
    };
    let named = |usual: char| letter.unwrap_or(usual);
    let (text, style) = match mark {
        Some(Mark::Start) => (format!(">{}", named('S')), fill(226, 16)),
        Some(Mark::Clue | Mark::Chord) if tile == Tile::Open(0) => {
            (format!("{}0", named('\'')), Style::new().bold().invert())
        }
        Some(Mark::Clue | Mark::Chord) => (format!("{}{symbol}", named('\'')), Style::new().bold().invert()),
        Some(Mark::Safe) => (named('S').to_string(), fill(26, 231)),
        Some(Mark::WrongFlag) => (format!("!{}", named('F')), fill(26, 231)),
        Some(Mark::Mine) => (named('M').to_string(), fill(208, 16)),
        Some(Mark::Exploded) => (format!("!{}", named(symbol)), fill(160, 231)),
        Some(Mark::MaybeSafe) => (format!("?{}", named('S')), fill(153, 16)),
        Some(Mark::MaybeMine) => (format!("?{}", named('M')), fill(223, 16)),
        Some(Mark::Unsure) if tile == Tile::Open(0) => ("?0".to_owned(), fill(176, 16)),
        Some(Mark::Unsure) => (format!("?{}", named(symbol)), fill(176, 16)),
        _ if letter.is_some() => (named(symbol).to_string(), fill(252, 16)),
        Some(Mark::Best) if width == NARROW => (">?".to_owned(), fill(226, 16)),
        Some(Mark::Best) => (odds(">"), fill(226, 16)),
        Some(Mark::FiftyFifty) => (odds("="), fill(176, 16)),
        Some(Mark::Dead) => (odds("x"), DIM.strikethrough()),
        Some(Mark::Risk) if width > NARROW => (odds(if tile == Tile::Flag { "F" } else { "" }), fill(238, 253)),
        Some(Mark::Conflict) => (format!("!{}", tile.symbol()), fill(208, 16)),
        Some(Mark::Risk) | None => (symbol.to_string(), ink(tile)),
    };
    (text, style)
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
