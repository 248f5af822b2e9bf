//! Lays out and draws the game's screen.

use std::time::Instant;

use crossterm::event::KeyCode;
use minefinder_analysis::words::percent;
use minefinder_board::{Cell, Status};
use minefinder_play::Standing;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::app::{App, is_beside_number};
use super::command::{KEYS_AT_END, KEYS_IN_PLAY};
use super::mouse::Held;
use crate::board_view::{Mark, Viewport, draw_frame};
use crate::theme::ink;
use crate::widgets::{KeyHelp, centred, draw_lines, row, take_bottom, take_top, wrap};

/// The widest that text runs, however wide the terminal.
const TEXT_WIDTH: u16 = 88;
/// What the counter, the face and the clock need side by side.
const BAR_WIDTH: u16 = 20;
/// The frame's columns and rows: a cell's width on either side, the bar above and an edge below.
const FRAME: (u16, u16) = (4, 2);
const DIALOG_ROWS: u16 = 20;

impl App {
    pub fn draw_screen(&mut self, buffer: &mut Buffer, now: Instant) {
        self.buttons.clear();
        let screen = buffer.area;
        let (title_rows, note_rows, key_rows) = match screen.height {
            24.. => (1, 3, 2),
            16.. => (1, 2, 2),
            8.. => (0, 1, 1),
            _ => (0, 0, 0),
        };
        let text_width = screen.width.min(TEXT_WIDTH);
        let (columns, rows) = Viewport::room_for(self.round.deal.level.size());
        let (middle_rows, note_rows, notes) = match self.dialog {
            Some(_) => (DIALOG_ROWS, 0, self.warning_lines(text_width)),
            None => (rows + FRAME.1, note_rows, self.notes(text_width)),
        };
        let mut rest = centred(screen, screen.width, title_rows + middle_rows + note_rows + key_rows);
        // So that the board stays put, long notes take the free rows below it first, and only then up to half of its own.
        let more = (notes.len() as u16).saturating_sub(note_rows);
        let free = more.min(screen.bottom() - rest.bottom());
        rest.height += free;
        self.title().centered().render(take_top(&mut rest, title_rows), buffer);
        let key_area = centred(take_bottom(&mut rest, key_rows), text_width, key_rows);
        self.buttons.draw_keys(buffer, key_area, self.keys(), self.theme);
        let note_rows = note_rows + more.min(free + rest.height.saturating_sub(note_rows + free) / 2);
        draw_lines(buffer, take_bottom(&mut rest, note_rows), notes);
        match &mut self.dialog {
            Some(dialog) => dialog.draw(buffer, rest, self.theme, &mut self.buttons),
            None => self.draw_board(buffer, centred(rest, (columns + FRAME.0).max(BAR_WIDTH), rest.height), now),
        }
    }

    fn keys(&self) -> &'static [KeyHelp] {
        match (&self.dialog, self.round.game().status()) {
            (Some(dialog), _) => dialog.keys(),
            (None, Status::Playing) => KEYS_IN_PLAY,
            (None, Status::Won) => &KEYS_AT_END[1..],
            (None, Status::Lost) => KEYS_AT_END,
        }
    }

    fn title(&self) -> Line<'static> {
        let deal = self.round.deal;
        let seed = deal.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let standing = match self.round.standing {
            Standing::Fair => "",
            Standing::Assisted => ", assisted",
            Standing::Practice => ", practice",
        };
        Line::from_iter(["MineFinder".bold(), Span::raw(format!("  {}{seed}{standing}", deal.category()))])
    }

    fn warning_lines(&self, width: u16) -> Vec<Line<'static>> {
        let style = self.theme.text(ink::RED);
        wrap(&self.warning, width).into_iter().map(|line| Line::styled(line, style).centered()).collect()
    }

    fn notes(&self, width: u16) -> Vec<Line<'static>> {
        let style = match self.round.game().status() {
            Status::Playing => Style::new(),
            Status::Won | Status::Lost => Style::new().bold(),
        };
        let texts = [self.message.clone(), self.odds_in_words().unwrap_or_default()];
        let lines = texts.into_iter().flat_map(|text| wrap(&text, width));
        let reviewing = self.reviewing.is_pending().then(|| "Reviewing...".to_owned());
        let small_print = self.round.footnote().into_iter().chain(reviewing).chain([self.receipt.clone()]);
        let small_print = small_print.flat_map(|text| wrap(&text, width)).map(Line::from);
        let lines = lines.map(|line| Line::styled(line, style)).chain(small_print);
        lines.map(Line::centered).chain(self.warning_lines(width)).collect()
    }

    fn odds_in_words(&self) -> Option<String> {
        let Some((odds, true)) = self.assistant.odds() else {
            return self.assistant.shows_odds().then(|| "Working out the odds...".to_owned());
        };
        let position = self.round.position();
        let far = position.iter().find(|&(cell, tile)| tile.is_closed() && !is_beside_number(position, cell));
        let places = [(Some(self.cursor), "at the cursor"), (far.map(|(cell, _)| cell), "away from the numbers")];
        let figures: Vec<_> = places
            .into_iter()
            .filter_map(|(cell, place)| Some(format!("{} {place}", percent(odds.get(cell?)?))))
            .collect();
        let kind = if odds.is_exact() { "Odds" } else { "Estimated odds" };
        Some(format!(
            "{kind} of a mine: {}.",
            if figures.is_empty() { "in percent".to_owned() } else { figures.join(", ") }
        ))
    }

    fn draw_board(&mut self, buffer: &mut Buffer, frame: Rect, now: Instant) {
        let size = self.round.deal.level.size();
        let (columns, rows) = Viewport::room_for(size);
        // A board that only just fits gives up half of its frame rather than scroll.
        let side = if frame.width >= columns + FRAME.0 { FRAME.0 / 2 } else { 1 };
        let cells = centred(frame.inner(Margin::new(side, 1)), columns, rows);
        self.viewport.place(cells, size, self.follow_cursor.then_some(self.cursor));
        self.cursor = self.viewport.nearest_in_view(self.cursor);
        let cut_sides = self.viewport.cut_sides(size);
        draw_frame(buffer, frame, self.theme, cut_sides);
        if !self.assistant.marks.is_empty() && !self.round.is_over() {
            self.viewport.draw_rulers(buffer, self.theme, side);
        } else if !cut_sides.is_empty() {
            let edge = row(frame, usize::from(frame.height).saturating_sub(1));
            Line::from(Span::styled(self.cursor.to_string(), self.theme.text(ink::WHITE)))
                .centered()
                .render(edge, buffer);
        }
        let cursor = (self.round.game().status() != Status::Won).then_some(self.cursor);
        self.viewport.draw(buffer, self.theme, self.round.position(), cursor, |cell| self.mark(cell));
        self.viewport.draw_letters(buffer, self.assistant.lettering.letters());
        self.draw_bar(buffer, row(frame, 0).inner(Margin::new(side, 0)), now);
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        if self.round.game().exploded() == Some(cell) {
            return Some(Mark::Exploded);
        }
        self.assistant.marks.get(&cell).copied().or_else(|| {
            let chance = self.assistant.odds()?.0.get(cell).filter(|_| self.round.position()[cell].is_closed())?;
            match chance {
                ..=0.0 => Some(Mark::Safe),
                1.0.. => Some(Mark::Mined),
                // The cells away from the numbers share one figure, which is given in words.
                _ => is_beside_number(self.round.position(), cell).then_some(Mark::Odds(chance as f32)),
            }
        })
    }

    fn draw_bar(&mut self, buffer: &mut Buffer, bar: Rect, now: Instant) {
        let led = self.theme.paint(ink::LED, ink::BLACK).bold();
        let face = match self.round.game().status() {
            Status::Playing if self.held != Held::Nothing => " :o ",
            Status::Playing => " :) ",
            Status::Won => " B) ",
            Status::Lost => " X( ",
        };
        let place = centred(bar, face.len() as u16, 1);
        Span::styled(face, self.theme.paint(ink::BLACK, ink::YELLOW).bold()).render(place, buffer);
        self.buttons.add(place, KeyCode::F(2));
        let counter = format!(" {:03} ", self.round.game().mines_left());
        let clock = format!(" {:03} ", self.round.clock.read(now).as_secs());
        Line::from(Span::styled(counter, led)).render(bar, buffer);
        Line::from(Span::styled(clock, led)).right_aligned().render(bar, buffer);
    }
}
