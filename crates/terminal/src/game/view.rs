//! Lays out and draws the game's screen.

use std::time::Instant;

use crossterm::event::KeyCode;
use minefinder_board::{Cell, Status};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::app::App;
use super::command::{KEYS_AT_END, KEYS_IN_PLAY};
use super::mouse::Held;
use super::round::Standing;
use crate::board_view::{Mark, Viewport, draw_frame};
use crate::theme::ink;
use crate::widgets::{centred, draw_lines, percent, row, take_bottom, take_top, wrap};

/// The widest that text runs, however wide the terminal.
const TEXT_WIDTH: u16 = 88;
/// What the counter, the face and the clock need side by side.
const BAR_WIDTH: u16 = 20;
/// The frame's columns and rows: a cell's width on either side, the bar above and an edge below.
const FRAME: (u16, u16) = (4, 2);

impl App {
    pub fn draw_screen(&mut self, buffer: &mut Buffer, now: Instant) {
        self.buttons.clear();
        let screen = buffer.area;
        let (title_rows, message_rows, key_rows) = match screen.height {
            24.. => (1, 3, 2),
            16.. => (1, 2, 2),
            8.. => (0, 1, 1),
            _ => (0, 0, 0),
        };
        let text_width = screen.width.min(TEXT_WIDTH);
        let (columns, rows) = Viewport::room_for(self.round.deal.level.size());
        // A dialog gets the room of an expert board, so that its keys stay close by in a tall terminal.
        let middle_rows = FRAME.1 + if self.dialog.is_some() { 20 - message_rows } else { rows };
        let mut rest = centred(screen, screen.width, title_rows + middle_rows + message_rows + key_rows);
        self.title().centered().render(take_top(&mut rest, title_rows), buffer);
        let key_area = centred(take_bottom(&mut rest, key_rows), text_width, key_rows);

        let keys = if let Some(dialog) = &mut self.dialog {
            dialog.draw(buffer, rest, self.theme, &mut self.buttons);
            let notes = self.warning_lines(text_width);
            draw_lines(buffer, take_bottom(&mut rest, notes.len() as u16), notes);
            self.dialog.as_ref().map_or(&[][..], |dialog| dialog.keys())
        } else {
            let notes = self.notes(text_width);
            // A long message takes free rows below, and then up to half of the board's.
            let free = screen.bottom() - key_area.bottom().max(rest.bottom());
            let extra = (notes.len() as u16).saturating_sub(message_rows).min(free);
            rest.height += extra;
            let message_rows = (notes.len() as u16).min(rest.height / 2 + extra).max(message_rows);
            let below = Rect { y: key_area.y + extra, ..key_area };
            draw_lines(buffer, take_bottom(&mut rest, message_rows), notes);
            self.draw_board(buffer, centred(rest, (columns + FRAME.0).max(BAR_WIDTH), rest.height), now);
            let keys = match self.round.game.status() {
                Status::Playing => KEYS_IN_PLAY,
                Status::Won => &KEYS_AT_END[1..],
                Status::Lost => KEYS_AT_END,
            };
            return self.buttons.draw_keys(buffer, below, keys, self.theme);
        };
        self.buttons.draw_keys(buffer, key_area, keys, self.theme);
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
        let style = match self.round.game.status() {
            Status::Playing => Style::new(),
            Status::Won | Status::Lost => Style::new().bold(),
        };
        let texts = [self.message.clone(), self.odds_at_cursor().unwrap_or_default()];
        let lines = texts.into_iter().flat_map(|text| wrap(&text, width));
        lines.map(|line| Line::styled(line, style).centered()).chain(self.warning_lines(width)).collect()
    }

    fn odds_at_cursor(&self) -> Option<String> {
        let Some((odds, true)) = self.assistant.odds() else {
            return self.assistant.shows_odds().then(|| "Working out the odds...".to_owned());
        };
        let here = odds.get(self.cursor).map(|chance| format!(": {} at the cursor", percent(chance)));
        let kind = if odds.is_exact() { "Odds" } else { "Estimated odds" };
        Some(format!("{kind} of a mine{}.", here.as_deref().unwrap_or(", in percent")))
    }

    fn draw_board(&mut self, buffer: &mut Buffer, frame: Rect, now: Instant) {
        let size = self.round.deal.level.size();
        let (columns, rows) = Viewport::room_for(size);
        // A board that only just fits gives up half of its frame rather than scroll.
        let side = if frame.width >= columns + FRAME.0 { FRAME.0 / 2 } else { 1 };
        let cells = centred(frame.inner(Margin::new(side, 1)), columns, rows);
        self.viewport.place(cells, size, self.follow_cursor.then_some(self.cursor));
        self.cursor =
            if cells.width < 2 || cells.is_empty() { self.cursor } else { self.viewport.nearest_in_view(self.cursor) };
        draw_frame(buffer, frame, self.theme, self.viewport.cut_sides(size));
        if !self.assistant.marks.is_empty() && !self.round.is_over() {
            self.viewport.draw_rulers(buffer, self.theme, side);
        }
        let cursor = (self.round.game.status() != Status::Won).then_some(self.cursor);
        self.viewport.draw(buffer, self.theme, self.round.position(), cursor, |cell| self.mark(cell));
        self.draw_bar(buffer, row(frame, 0).inner(Margin::new(side, 0)), now);
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        if self.round.game.exploded() == Some(cell) {
            return Some(Mark::Exploded);
        }
        self.assistant.marks.get(&cell).copied().or_else(|| {
            let chance = self.assistant.odds()?.0.get(cell).filter(|_| self.round.position()[cell].is_closed())?;
            Some(match chance {
                ..=0.0 => Mark::Safe,
                1.0.. => Mark::Mined,
                _ => Mark::Odds(chance as f32),
            })
        })
    }

    fn draw_bar(&mut self, buffer: &mut Buffer, bar: Rect, now: Instant) {
        let led = self.theme.paint(ink::LED, ink::BLACK).bold();
        let face = match self.round.game.status() {
            Status::Playing if self.held != Held::Nothing => " :o ",
            Status::Playing => " :) ",
            Status::Won => " B) ",
            Status::Lost => " X( ",
        };
        let place = centred(bar, face.len() as u16, 1);
        Span::styled(face, self.theme.paint(ink::BLACK, ink::YELLOW).bold()).render(place, buffer);
        self.buttons.add(place, KeyCode::F(2));
        let counter = format!(" {:03} ", self.round.game.mines_left());
        let clock = format!(" {:03} ", self.round.clock.read(now).as_secs());
        Line::from(Span::styled(counter, led)).render(bar, buffer);
        Line::from(Span::styled(clock, led)).right_aligned().render(bar, buffer);
    }
}
