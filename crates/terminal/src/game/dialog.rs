//! The pages that take the board's place. The clock stands still while one is open.

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use minefinder_play::{BEST_TIMES, Category, Records, Statistics};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::chooser::{Chooser, ROW_KEYS};
use super::command::{Command, HELP};
use crate::screen::Input;
use crate::theme::Theme;
use crate::widgets::{Buttons, KeyHelp, centred, draw_lines, row, wrap};

const WIDTH: u16 = 64;
const BACK: KeyHelp = (KeyCode::Esc, "back");
const QUIT: KeyHelp = (KeyCode::Char('q'), "quit");

pub(super) struct Dialog {
    page: Page,
    scroll: usize,
}

enum Page {
    Paused,
    Help,
    Records { levels: Vec<Statistics>, shown: usize },
    Levels(Chooser),
}

pub(super) enum Reply {
    Stay,
    Close,
    Start(Category),
}

impl Dialog {
    pub fn paused() -> Self {
        Self { page: Page::Paused, scroll: 0 }
    }

    pub fn help() -> Self {
        Self { page: Page::Help, scroll: 0 }
    }

    pub fn records(mut records: Records, current: Category) -> Self {
        records.of(current);
        let mut levels = records.levels;
        levels.sort_by_key(|each| each.category.order());
        let shown = levels.iter().position(|each| each.category == current).unwrap_or(0);
        Self { page: Page::Records { levels, shown }, scroll: 0 }
    }

    pub fn levels(current: Category) -> Self {
        Self { page: Page::Levels(Chooser::new(current)), scroll: 0 }
    }

    pub fn input(&mut self, input: Input) -> Reply {
        let command = match input {
            Input::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => Some(Command::Move(0, -1)),
                MouseEventKind::ScrollDown => Some(Command::Move(0, 1)),
                MouseEventKind::Down(MouseButton::Left) if !matches!(self.page, Page::Levels(_)) => {
                    Some(Command::Dismiss)
                }
                _ => None,
            },
            _ => Command::of(input),
        };
        match (&mut self.page, command) {
            (_, Some(Command::Dismiss)) => return Reply::Close,
            (Page::Levels(chooser), _) => return chooser.input(input, command),
            (Page::Records { levels, shown }, Some(Command::Move(dx, 0))) => {
                *shown = (*shown + if dx > 0 { 1 } else { levels.len() - 1 }) % levels.len();
            }
            (_, Some(Command::Move(_, dy))) => self.scroll = self.scroll.saturating_add_signed(dy.into()),
            (_, Some(Command::Page(dy))) => self.scroll = self.scroll.saturating_add_signed(5 * isize::from(dy)),
            (_, Some(Command::Open | Command::Pause | Command::Help | Command::Records)) => return Reply::Close,
            _ => {}
        }
        Reply::Stay
    }

    pub fn keys(&self) -> &'static [KeyHelp] {
        match self.page {
            Page::Paused => &[(KeyCode::Char('p'), "go on"), QUIT],
            Page::Help => &[(KeyCode::Null, "scroll"), BACK, QUIT],
            Page::Records { .. } => &[(KeyCode::Left, "previous"), (KeyCode::Right, "next"), BACK, QUIT],
            Page::Levels(_) => {
                &[(KeyCode::Null, "choose"), (KeyCode::Char(' '), "no-guess"), (KeyCode::Enter, "start"), BACK]
            }
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, theme: Theme, buttons: &mut Buttons) {
        let width = area.width.min(WIDTH);
        let lines = match &self.page {
            Page::Paused => vec![Line::from("Paused").bold()],
            Page::Help => help(width, theme),
            Page::Records { levels, shown } => records(&levels[*shown], width, theme),
            Page::Levels(chooser) => chooser.lines(width, theme),
        };
        let widest = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let page =
            centred(area, if let Page::Levels(_) = self.page { Chooser::WIDTH } else { widest }, lines.len() as u16);
        let hidden_lines = lines.len() - usize::from(page.height);
        self.scroll = self.scroll.min(hidden_lines);
        draw_lines(buffer, page, lines.into_iter().skip(self.scroll));
        if self.scroll < hidden_lines && !area.is_empty() {
            buffer[(area.right() - 1, area.bottom() - 1)].set_char(theme.glyphs().arrows[3]).set_style(theme.key());
        }
        if let Page::Levels(_) = self.page {
            for (index, key) in ROW_KEYS.into_iter().chain([' ']).enumerate() {
                buttons.add(row(page, index), KeyCode::Char(key));
            }
        }
    }
}

pub(super) fn paragraph(text: &str, width: u16, style: Style) -> impl Iterator<Item = Line<'static>> + use<> {
    wrap(text, width).into_iter().map(move |line| Line::styled(line, style))
}

fn help(width: u16, theme: Theme) -> Vec<Line<'static>> {
    const KEY_WIDTH: usize = 7;
    let mut lines = Vec::new();
    for &(mut keys, action) in HELP {
        let mut rows = wrap(action, width.saturating_sub(KEY_WIDTH as u16));
        rows.resize(rows.len().max(1), String::new());
        for text in rows {
            let keys = format!("{:KEY_WIDTH$}", std::mem::take(&mut keys));
            lines.push(Line::from_iter([Span::styled(keys, theme.key()), Span::raw(text)]));
        }
    }
    lines
}

fn records(statistics: &Statistics, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let &Statistics { category, ref best, .. } = statistics;
    let mut lines: Vec<_> = paragraph(&format!("Best times: {category}"), width, Style::new().bold()).collect();
    lines.push(Line::default());
    lines.extend(paragraph(&statistics.summary(), width, Style::new()));
    let Some(means) = statistics.means() else { return lines };
    lines.extend(paragraph(&means, width, Style::new()));
    lines.push(Line::default());
    lines.push(Line::styled("    Seconds  3BV  3BV/s Effic. Guesses  Date        Seed, first click", theme.key()));
    lines.extend((1..=BEST_TIMES).zip(best).map(|(place, score)| {
        let (seconds, bbbv, speed, efficiency) = (score.seconds(), score.bbbv, score.speed(), score.efficiency());
        let rest = format!("{:>7}  {}  {}", score.guesses(), score.date(), score.origin());
        Line::from(format!("{place:2} {seconds:8.2} {bbbv:4} {speed:>6} {efficiency:5.0}% {rest}"))
    }));
    lines
}
