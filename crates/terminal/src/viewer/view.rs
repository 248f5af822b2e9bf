//! Draws the board, the timeline and what there is to say of the click in hand.

use crossterm::event::KeyCode;
use minefinder_board::printable;
use minefinder_review::{Click, Grade, words};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{SPEEDS, Viewer};
use crate::board_view::{Mark, Viewport, draw_frame};
use crate::theme::ink;
use crate::widgets::{KeyHelp, centred, draw_lines, take_bottom, take_top, wrap};

const KEYS: &[KeyHelp] = &[
    (KeyCode::Char(' '), "play"),
    (KeyCode::Null, "step"),
    (KeyCode::Char('n'), "next"),
    (KeyCode::Char('p'), "previous"),
    (KeyCode::Char('1'), "worst"),
    (KeyCode::Char('+'), "faster"),
    (KeyCode::Char('-'), "slower"),
    (KeyCode::Char('q'), "leave"),
];
const LEGEND: &str = "= certain   w wasted   ? forced guess   ! needless guess   X mine";
/// The timeline's signs, by weight.
const SIGNS: [(char, u8); 5] = [('=', ink::GREEN), ('w', 244), ('?', ink::BLUE), ('!', 208), ('X', ink::LED)];
const WIDEST: u16 = 100;
/// The rows that words keep when the board wants them all, and those that they take when there is room.
const TEXT_ROWS: (u16, u16) = (3, 6);

/// How much a click stands out among those in one column of the timeline.
pub(super) fn weight(click: &Click) -> usize {
    match click.grade {
        _ if click.fatal => 4,
        Grade::Needless { .. } => 3,
        Grade::Forced { .. } => 2,
        Grade::Wasted(_) => 1,
        _ => 0,
    }
}

impl Viewer {
    pub(super) fn draw_screen(&mut self, buffer: &mut Buffer) {
        let (columns, rows) = Viewport::room_for(self.review.level().size());
        let mut area = centred(buffer.area, WIDEST.max(columns + 6), rows + TEXT_ROWS.1 + 6);
        self.buttons.clear();
        self.buttons.draw_keys(buffer, take_bottom(&mut area, 1), KEYS, self.theme);
        draw_lines(buffer, take_top(&mut area, 1), [Line::from(self.title()).bold().centered()]);
        let frame_rows = (rows + 2).min(area.height.saturating_sub(TEXT_ROWS.0 + 1));
        self.draw_board(buffer, centred(take_top(&mut area, frame_rows), columns + 6, frame_rows));
        self.timeline = take_top(&mut area, 1);
        self.draw_timeline(buffer);
        let text = wrap(&self.comment(), area.width);
        if text.len() < area.height.into() {
            draw_lines(buffer, take_top(&mut area, 1), [Line::from(LEGEND).style(self.theme.text(244)).centered()]);
        }
        draw_lines(buffer, area, text.into_iter().map(Line::from));
    }

    fn title(&self) -> String {
        let (all, seconds) = (self.review.clicks.len(), self.millis / 1000.0);
        let place = if self.made < all { format!("click {} of {all}", self.made + 1) } else { "the end".to_owned() };
        let (headline, player) = (words::headline(&self.review), printable(&self.review.player));
        format!("{headline}   {seconds:.2} s, {place}, {}x   {player}", SPEEDS[self.speed]).trim_end().to_owned()
    }

    fn comment(&self) -> String {
        match self.review.clicks.get(self.made) {
            Some(click) => format!("Next: {}. {}", words::deed(click), words::verdict(click)),
            None => {
                let figures = words::figures(&self.review).into_iter().map(|(name, value)| format!("{name} {value}"));
                let moments = match self.review.moments.len() {
                    0 => String::new(),
                    1 => " Press 1 for the moment to study.".to_owned(),
                    last => format!(" Press 1 to {last} for the moments to study."),
                };
                let time = words::slowest(&self.review).map(|time| format!(" {time}")).unwrap_or_default();
                format!("{}.{moments}{time} {}.", words::tally(&self.review), figures.collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn draw_board(&mut self, buffer: &mut Buffer, frame: Rect) {
        let (size, click) = (self.review.level().size(), self.review.clicks.get(self.made));
        let cursor = click.and_then(Click::cell);
        let (columns, rows) = Viewport::room_for(size);
        self.viewport.place(centred(frame.inner(Margin::new(3, 1)), columns, rows), size, cursor);
        draw_frame(buffer, frame, self.theme, self.viewport.cut_sides(size));
        self.viewport.draw_rulers(buffer, self.theme, 3);
        // Marks would only flicker while it plays.
        let grade = click.map(|click| &click.grade).filter(|_| self.ticked.is_none());
        let mark = |cell| match grade? {
            Grade::Needless { safe, .. } if cell == *safe => Some(Mark::Safe),
            Grade::Forced { best, best_risk, .. } if cell == *best => Some(Mark::Odds(*best_risk as f32)),
            grade => match grade.guess().filter(|guess| guess.cell == cell) {
                Some(guess) if guess.risk < 1.0 => Some(Mark::Odds(guess.risk as f32)),
                Some(_) => Some(Mark::Mined),
                None => grade.reason()?.clues.contains(&cell).then_some(Mark::Clue),
            },
        };
        self.viewport.draw(buffer, self.theme, &self.review.position_after(self.made), cursor, mark);
    }

    fn draw_timeline(&self, buffer: &mut Buffer) {
        for (column, place) in (0..).zip(self.timeline.positions()) {
            let (sign, ink) = self.click_in(column).map_or(('.', 244), |at| SIGNS[weight(&self.review.clicks[at])]);
            let style = if column == self.column(self.millis) { self.theme.selected() } else { self.theme.text(ink) };
            buffer[place].set_char(sign).set_style(style);
        }
    }
}
