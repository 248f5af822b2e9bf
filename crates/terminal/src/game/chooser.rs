//! The page on which a level is chosen.

use crossterm::event::KeyCode;
use minefinder_board::Level;
use minefinder_generate::{check_room, usual_start};
use minefinder_play::Category;
use ratatui::style::Style;
use ratatui::text::Line;

use super::command::Command;
use super::dialog::{Reply, paragraph};
use crate::screen::Input;
use crate::theme::{Theme, ink};

/// The keys of the chooser's rows: the named levels, then the custom one.
pub(super) const ROW_KEYS: [char; 4] = ['b', 'i', 'e', 'c'];
const CUSTOM: usize = 3;

pub(super) struct Chooser {
    row: usize,
    custom: String,
    /// Until then, typing replaces the custom level.
    edited: bool,
    no_guess: bool,
    error: String,
}

impl Chooser {
    pub const WIDTH: u16 = 32;

    pub fn new(Category { level, no_guess }: Category) -> Self {
        let row = Level::NAMED.iter().position(|(_, named)| *named == level).unwrap_or(CUSTOM);
        Self { row, custom: level.to_string(), edited: false, no_guess, error: String::new() }
    }

    pub fn input(&mut self, input: Input, command: Option<Command>) -> Reply {
        self.error.clear();
        match (input, command) {
            (Input::Key(KeyCode::Enter), _) => return self.start(),
            (Input::Key(KeyCode::Char(' ')), _) => self.no_guess ^= true,
            (Input::Key(KeyCode::Char(letter @ ('0'..='9' | 'x' | 'X'))), _) => {
                if !std::mem::replace(&mut self.edited, true) {
                    self.custom.clear();
                }
                self.custom.push(letter.to_ascii_lowercase());
                self.custom.truncate("256x256x65535".len());
                self.row = CUSTOM;
            }
            (Input::Key(KeyCode::Backspace), _) => {
                self.custom.pop();
                (self.row, self.edited) = (CUSTOM, true);
            }
            (Input::Key(KeyCode::Char(letter)), _) if ROW_KEYS.contains(&letter) => {
                self.row = ROW_KEYS.iter().position(|&key| key == letter).unwrap_or(CUSTOM);
                if self.row != CUSTOM {
                    return self.start();
                }
            }
            (_, Some(Command::Move(0, dy))) => self.row = self.row.saturating_add_signed(dy.into()).min(CUSTOM),
            (_, Some(Command::ChooseLevel)) => return Reply::Close,
            _ => {}
        }
        Reply::Stay
    }

    fn start(&mut self) -> Reply {
        let chosen = || -> Result<Level, Box<dyn std::error::Error>> {
            let level = Level::NAMED.get(self.row).map_or_else(|| self.custom.parse(), |&(_, level)| Ok(level))?;
            if self.no_guess {
                check_room(level, usual_start(level))?;
            }
            Ok(level)
        };
        match chosen() {
            Ok(level) => Reply::Start(Category { level, no_guess: self.no_guess }),
            Err(error) => {
                self.error = format!("Not possible: {error}.");
                Reply::Stay
            }
        }
    }

    pub fn lines(&self, width: u16, theme: Theme) -> Vec<Line<'static>> {
        let width = width.min(Self::WIDTH);
        let named = Level::NAMED.map(|(name, level)| (name, level.to_string()));
        let custom = ("custom", format!("{}{}", self.custom, if self.row == CUSTOM { "_" } else { "" }));
        let rows = named.into_iter().chain([custom]).enumerate().map(|(row, (name, level))| {
            let gap = usize::from(width).saturating_sub(2 + name.len());
            let level = if level.len() < gap || row == CUSTOM { level } else { String::new() };
            let (sign, style) = if row == self.row { ('>', theme.selected()) } else { (' ', Style::new()) };
            Line::styled(format!("{sign}{name}{level:>gap$} "), style)
        });
        let mut lines: Vec<_> = rows.collect();
        lines.push(Line::from(format!(" [{}] no-guess", if self.no_guess { 'x' } else { ' ' })));
        lines.push(Line::default());
        match self.error.as_str() {
            "" => lines.extend(paragraph("Type a custom level as width x height x mines.", width, Style::new())),
            error => lines.extend(paragraph(error, width, theme.text(ink::RED))),
        }
        // A steady height, so that the rows stay put when an error appears.
        lines.resize(lines.len().max(11), Line::default());
        lines
    }
}
