//! Lays out and draws the panel.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use minefinder_analysis::words::percent;
use minefinder_board::{Level, Rng, Sides, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Panel, ROLL};
use crate::board_view::{Mark, Viewport, draw_frame};
use crate::theme::ink;
use crate::widgets::{KeyHelp, centred, draw_lines, row, take_bottom, take_top, wrap};

/// The columns beside the board for the die and the odds.
const SIDE: u16 = 16;
/// How long each face of a rolling die shows.
const TUMBLE: Duration = Duration::from_millis(80);
/// The pips of each face, three rows of three.
const FACES: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];

const KEYS: &[KeyHelp] = &[
    (KeyCode::Tab, "level"),
    (KeyCode::Up, "older log"),
    (KeyCode::Down, "newer"),
    (KeyCode::Esc, "stop"),
    (KeyCode::Enter, "start"),
    (KeyCode::Char('q'), "quit"),
];

impl Panel {
    pub fn draw_screen(&mut self, buffer: &mut Buffer, now: Instant) {
        self.buttons.clear();
        let mut rest = buffer.area;
        self.buttons.draw_keys(buffer, take_bottom(&mut rest, 1), KEYS, self.theme);
        let head = take_top(&mut rest, 3);
        self.window_line().render(row(head, 0), buffer);
        self.draw_controls(buffer, row(head, 1));
        self.tally().render(row(head, 2), buffer);

        let size = self.notes.position.as_ref().map_or(Level::BEGINNER.size(), |position| position.size());
        let (columns, rows) = Viewport::room_for(size);
        let board_rows = (rows + 2).max(9).min(rest.height.saturating_sub(2));
        let middle = take_top(&mut rest, board_rows);
        let side = if middle.width >= 2 * SIDE { SIDE } else { 0 };
        let frame =
            Rect { width: (columns + 4).min(middle.width - side), height: middle.height.min(rows + 2), ..middle };
        self.draw_board(buffer, frame);
        self.draw_die(buffer, Rect { x: frame.right(), width: side, ..middle }, now);
        self.draw_log(buffer, rest);
    }

    fn window_line(&self) -> Line<'static> {
        let window = match &self.notes.window {
            None => Span::raw("looking..."),
            Some(Ok(title)) => Span::styled(title.to_string(), self.theme.text(ink::GREEN).bold()),
            Some(Err(_)) => Span::styled("none found", self.theme.text(ink::RED).bold()),
        };
        Line::from_iter(["MineFinder".bold(), Span::raw("  Window: "), window])
    }

    fn draw_controls(&mut self, buffer: &mut Buffer, line: Rect) {
        let playing = self.playing.is_pending();
        let lit = |on: bool, paper| if on { self.theme.paint(ink::WHITE, paper).bold() } else { Style::new().dim() };
        let stop = if playing && self.stop.load(Ordering::SeqCst) { "[ .... ]" } else { "[ Stop ]" };
        let mut controls = vec![
            (Span::styled("[ Start ]", lit(!playing, ink::GREEN)), KeyCode::Enter),
            (Span::styled(stop, lit(playing, ink::RED)), KeyCode::Esc),
            (Span::raw(" Level:"), KeyCode::Tab),
        ];
        for (index, (digit, level)) in ('0'..).zip(&self.levels).enumerate() {
            let name = level.map_or("keep".to_owned(), |level| level.name().map_or(level.to_string(), str::to_owned));
            if index == self.chosen {
                controls.push((Span::styled(format!("<{name}>"), self.theme.selected()), KeyCode::Char(digit)));
            } else if line.width >= 80 {
                controls.push((Span::raw(format!(" {name} ")), KeyCode::Char(digit)));
            }
        }
        let mut x = line.x;
        for (span, key) in controls {
            let place = Rect { x, width: span.width() as u16, ..line }.intersection(line);
            x += span.width() as u16 + u16::from(!matches!(key, KeyCode::Char(_)));
            span.render(place, buffer);
            self.buttons.add(place, key);
        }
    }

    fn tally(&self) -> Line<'static> {
        let notes = &self.notes;
        let time = |time: Option<Duration>| time.map_or("-".to_owned(), |time| format!("{:.2} s", time.as_secs_f64()));
        let figures = [
            ("Won", notes.won.to_string()),
            ("Lost", notes.lost.to_string()),
            ("Last game", time(notes.last_time)),
            ("Best win", time(notes.best_win)),
            ("Mean win", time(notes.all_wins.checked_div(notes.won))),
        ];
        figures
            .into_iter()
            .flat_map(|(name, value)| [Span::raw(format!("{name} ")), value.bold(), Span::raw("  ")])
            .collect()
    }

    fn draw_board(&mut self, buffer: &mut Buffer, frame: Rect) {
        let cells = frame.inner(Margin::new(2, 1));
        let Some(position) = &self.notes.position else {
            draw_frame(buffer, frame, self.theme, Sides::NONE);
            return Line::from("No board seen yet").centered().render(centred(cells, cells.width, 1), buffer);
        };
        let focus = self.notes.focus.filter(|&cell| position.size().contains(cell));
        self.viewport.place(cells, position.size(), focus);
        draw_frame(buffer, frame, self.theme, self.viewport.cut_sides(position.size()));
        let guess = self.notes.guess.map(|(cell, _)| cell).filter(|&cell| Some(cell) == focus);
        let mark = |cell| {
            (position[cell] == Tile::Hidden && self.notes.mines.binary_search(&cell).is_ok()).then_some(Mark::Noted)
        };
        self.viewport.draw(buffer, self.theme, position, guess, mark);
    }

    fn draw_die(&self, buffer: &mut Buffer, mut area: Rect, now: Instant) {
        let Some((cell, risk)) = self.notes.guess else {
            return Line::from("No guess yet").centered().render(centred(area, area.width, 1), buffer);
        };
        let tumbles_left = self.rolling_since.map_or(0, |since| {
            (since + ROLL).saturating_duration_since(now).as_millis().div_ceil(TUMBLE.as_millis()) as usize
        });
        // Each tumble turns up another face, on the way to the one that this guess rests on.
        let mut rng = Rng::new(self.notes.guesses);
        let face = (0..=tumbles_left).fold(0, |face, _| (face + 1 + rng.below(5)) % 6);
        let style = self.theme.paint(ink::BLACK, ink::WHITE).bold();
        let (edge, side) =
            if self.theme.colour { (" ".repeat(11), ' ') } else { (format!("+{}+", "-".repeat(9)), '|') };
        let pip = |bit: u16| if FACES[face] >> bit & 1 == 1 { self.theme.glyphs().pip } else { ' ' };
        let pips = [6, 3, 0].map(|row| format!("{side} {}  {}  {} {side}", pip(row + 2), pip(row + 1), pip(row)));
        let die = [edge.clone()].into_iter().chain(pips).chain([edge]).map(|text| Line::styled(text, style));
        let mut place = centred(take_top(&mut area, 5), 11, 5);
        if tumbles_left > 0 && !place.is_empty() {
            place.x = place.x + 2 * (tumbles_left % 2) as u16 - 1;
        }
        draw_lines(buffer, place, die);
        let odds = [
            Line::from(format!("Risk {}", percent(risk))).bold(),
            Line::from(if risk > 0.0 { format!("1 in {:.1}", 1.0 / risk) } else { String::new() }),
            Line::from(format!("at {cell}")),
            Line::from(format!("Guess {}", self.notes.guesses)),
        ];
        draw_lines(buffer, area, odds.map(Line::centered));
    }

    fn draw_log(&mut self, buffer: &mut Buffer, area: Rect) {
        let rows = usize::from(area.height);
        let newest_first = self.notes.log.iter().rev().flat_map(|entry| wrap(entry, area.width).into_iter().rev());
        let lines: Vec<_> = newest_first.take(rows + self.log_back).collect();
        self.log_back = lines.len().saturating_sub(rows);
        draw_lines(buffer, area, lines.into_iter().rev().map(Line::from));
    }
}
