//! Text, and lists of keys, clipped to whatever room there is.

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::screen::Input;
use crate::theme::Theme;

/// The row `index` of `area`, empty if there is none.
pub(crate) fn row(area: Rect, index: usize) -> Rect {
    if index < area.height.into() { Rect { y: area.y + index as u16, height: 1, ..area } } else { Rect::ZERO }
}

/// Cuts up to `rows` rows off the top of `area`.
pub(crate) fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (top.bottom(), area.height - top.height);
    top
}

/// Cuts up to `rows` rows off the bottom of `area`.
pub(crate) fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let rest = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, rest)
}

/// A part of `area` in its middle, no larger than asked for.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Draws a line a row.
pub(crate) fn draw_lines<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    area.rows().zip(lines).for_each(|(row, line)| line.render(row, buffer));
}

/// Breaks `text` between words into lines of at most `width` columns. A longer word gets a line to itself.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    minefinder_analysis::words::wrap(text, |line| line.width() <= width.into())
}

/// A key, and what it does.
pub(crate) type KeyHelp = (KeyCode, &'static str);

fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(letter) => letter.to_string(),
        KeyCode::Enter => "Enter".to_owned(),
        KeyCode::Null => "Arrows".to_owned(),
        other => other.to_string(),
    }
}

/// The places of the last frame where a click stands for a key.
#[derive(Default)]
pub(crate) struct Buttons(Vec<(Rect, KeyCode)>);

impl Buttons {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, key: KeyCode) {
        self.0.push((area, key));
    }

    /// Turns a press on a button into its key, and passes other input on.
    pub fn translate(&self, input: Input) -> Input {
        match input {
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let pressed = self.0.iter().find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)));
                pressed.map_or(input, |&(_, key)| Input::Key(key))
            }
            _ => input,
        }
    }

    /// Lists keys in centred rows, `KeyCode::Null` standing for the arrows. If not all fit, the last two stay.
    pub fn draw_keys(&mut self, buffer: &mut Buffer, area: Rect, keys: &[KeyHelp], theme: Theme) {
        let mut keys = keys.to_vec();
        while key_rows(&keys, area.width).len() > area.height.into() {
            keys.remove(keys.len().saturating_sub(3));
        }
        let rows = key_rows(&keys, area.width);
        let narrower = (1..area.width).rev().map(|width| key_rows(&keys, width));
        let even_rows = narrower.take_while(|each| each.len() == rows.len()).last().unwrap_or(rows);
        for (line, keys) in area.rows().zip(even_rows) {
            let mut x = centred(line, keys.iter().map(key_width).sum::<u16>() - KEY_GAP, 1).x;
            for help @ &(key, action) in keys {
                let place = Rect { x, width: key_width(help) - KEY_GAP, ..line }.intersection(line);
                Line::from_iter([Span::styled(key_name(key), theme.key()), " ".into(), action.into()])
                    .render(place, buffer);
                self.add(place, key);
                x += key_width(help);
            }
        }
    }
}

const KEY_GAP: u16 = 2;

fn key_width(&(key, action): &KeyHelp) -> u16 {
    (key_name(key).len() + 1 + action.len()) as u16 + KEY_GAP
}

fn key_rows(mut keys: &[KeyHelp], width: u16) -> Vec<&[KeyHelp]> {
    let mut rows = Vec::new();
    while !keys.is_empty() {
        let mut used = 0;
        let overflows = |key| {
            used += key_width(key);
            used > width + KEY_GAP
        };
        let (row, rest) = keys.split_at(keys.iter().position(overflows).unwrap_or(keys.len()).max(1));
        rows.push(row);
        keys = rest;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_by_columns() {
        assert_eq!(wrap("지뢰 찾기 is open", 9), ["지뢰 찾기", "is open"]);
        assert_eq!(wrap("the 1 at (3, 4) (or, say)", 12), ["the 1 at", "(3, 4) (or,", "say)"]);
    }
}
