//! The menu that `minefinder` opens with no arguments.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::screen::{self, Input, Program};
use crate::widgets::{Buttons, KeyHelp, centred, draw_lines, row, take_bottom, take_top, wrap};
use crate::{TerminalError, Theme};

/// What the user chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Let the bot play a game that is open on the desktop.
    Bot,
    /// Watch the bot play the built-in game.
    Demo,
    /// Play in the terminal.
    Play,
    /// Analyse a position, such as the one in the clipboard.
    Analyze,
}

const ITEMS: [(Choice, &str, &str); 4] = [
    (Choice::Bot, "Let the bot play my game", "Open any Minesweeper first. The same as: minefinder bot --panel"),
    (Choice::Demo, "Demo", "Watch the bot play the built-in game. The same as: minefinder demo"),
    (Choice::Play, "Play", "Minesweeper in this terminal. The same as: minefinder play"),
    (Choice::Analyze, "Analyse a position", "From a file or the clipboard. The same as: minefinder FILE"),
];
const KEYS: &[KeyHelp] = &[(KeyCode::Null, "choose"), (KeyCode::Enter, "go"), (KeyCode::Char('q'), "quit")];

/// Shows the menu with `selected` under the cursor. Returns `None` if the user leaves it.
pub fn choose(theme: Theme, selected: Choice) -> Result<Option<Choice>, TerminalError> {
    let mut menu = Menu::new(theme, selected);
    screen::run(&mut menu)?;
    Ok(menu.outcome.flatten())
}

struct Menu {
    theme: Theme,
    row: usize,
    buttons: Buttons,
    outcome: Option<Option<Choice>>,
}

impl Menu {
    fn new(theme: Theme, selected: Choice) -> Self {
        let row = ITEMS.iter().position(|item| item.0 == selected).unwrap_or(0);
        Self { theme, row, buttons: Buttons::default(), outcome: None }
    }
}

impl Program for Menu {
    fn input(&mut self, input: Input, _: Instant) {
        let Input::Key(key) = self.buttons.translate(input) else { return };
        match key {
            KeyCode::Up | KeyCode::Char('k' | 'w') => self.row = (self.row + ITEMS.len() - 1) % ITEMS.len(),
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j' | 's') => self.row = (self.row + 1) % ITEMS.len(),
            KeyCode::Enter | KeyCode::Char(' ') => self.outcome = Some(Some(ITEMS[self.row].0)),
            KeyCode::Char(digit @ '1'..='4') => self.outcome = Some(Some(ITEMS[digit as usize - '1' as usize].0)),
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => self.outcome = Some(None),
            _ => {}
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, _: Instant) {
        self.buttons.clear();
        let mut area = centred(buffer.area, 44, 11);
        self.buttons.draw_keys(buffer, take_bottom(&mut area, 1), KEYS, self.theme);
        draw_lines(buffer, take_top(&mut area, 2), [Line::from("MineFinder").bold().centered()]);
        let list = centred(take_top(&mut area, 5), 30, 5);
        let lines = ('1'..).zip(ITEMS).enumerate().map(|(index, (digit, (_, name, _)))| {
            self.buttons.add(row(list, index), KeyCode::Char(digit));
            let (sign, style) = if index == self.row { ('>', self.theme.selected()) } else { (' ', Style::new()) };
            Line::styled(format!("{sign} {digit}  {name}"), style)
        });
        draw_lines(buffer, list, lines);
        let about = ITEMS[self.row].2.split_inclusive(". ").flat_map(|sentence| wrap(sentence, area.width));
        draw_lines(buffer, area, about.map(|line| Line::from(line).centered()));
    }

    fn finished(&self) -> bool {
        self.outcome.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{PLAIN, Rig, assert_snapshot};

    #[test]
    fn chooses_by_keys_digits_and_clicks() {
        let rig = || Rig::new(Menu::new(PLAIN, Choice::Bot), 60, 13);
        assert_snapshot("menu", &rig().text());
        assert_eq!(rig().keys("jj\n").program.outcome, Some(Some(Choice::Play)));
        assert_eq!(rig().keys("k ").program.outcome, Some(Some(Choice::Analyze)));
        assert_eq!(rig().keys("2").program.outcome, Some(Some(Choice::Demo)));
        assert_eq!(rig().click_on("Play").program.outcome, Some(Some(Choice::Play)));
        assert_eq!(rig().keys("q").program.outcome, Some(None));
        rig().draw_at_every_size();
    }
}
