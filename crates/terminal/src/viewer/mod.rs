//! Watches a reviewed game: plays it, steps through it, or scrubs along a timeline of its grades.

#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use minefinder_review::Review;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::board_view::Viewport;
use crate::screen::{self, Input, Program};
use crate::widgets::Buttons;
use crate::{TerminalError, Theme};

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const FRAME: Duration = Duration::from_millis(30);
const LEAP: usize = 10;

/// Shows `review` until the user leaves it.
pub fn watch(review: Review, theme: Theme) -> Result<(), TerminalError> {
    screen::run(&mut Viewer::new(review, theme))
}

pub(crate) struct Viewer {
    review: Review,
    theme: Theme,
    /// The clicks made. The board is shown as the player saw it before the next.
    made: usize,
    /// The game's clock.
    millis: f64,
    /// While it plays, when that clock was last moved on.
    ticked: Option<Instant>,
    /// A place in `SPEEDS`.
    speed: usize,
    viewport: Viewport,
    timeline: Rect,
    scrubbing: bool,
    buttons: Buttons,
    finished: bool,
}

impl Viewer {
    pub fn new(review: Review, theme: Theme) -> Self {
        let (made, millis, ticked, viewport, timeline, scrubbing, buttons, finished) = Default::default();
        Self { review, theme, made, millis, ticked, speed: 2, viewport, timeline, scrubbing, buttons, finished }
    }

    /// Starts on the summary, for a game that the player has just seen end.
    pub fn at_end(review: Review, theme: Theme) -> Self {
        let mut viewer = Self::new(review, theme);
        viewer.go_to(usize::MAX);
        viewer
    }

    /// The time of the last click.
    fn length(&self) -> f64 {
        self.review.clicks.last().map_or(0, |last| last.millis).max(1).into()
    }

    /// The column of the timeline that a time falls in.
    fn column(&self, millis: f64) -> u16 {
        (millis / self.length() * f64::from(self.timeline.width.saturating_sub(1))).round() as u16
    }

    /// The click that a column of the timeline shows: the one most worth seeing.
    fn click_in(&self, column: u16) -> Option<usize> {
        let clicks = &self.review.clicks;
        let first = |column| clicks.partition_point(|click| self.column(click.millis.into()) < column);
        (first(column)..first(column + 1)).rev().max_by_key(|&index| view::weight(&clicks[index]))
    }

    fn go_to(&mut self, made: usize) {
        let clicks = &self.review.clicks;
        self.made = made.min(clicks.len());
        self.millis = clicks.get(made).or(clicks.last()).map_or(0, |click| click.millis).into();
        self.ticked = None;
    }

    fn scrub(&mut self, x: u16) {
        let column = x.saturating_sub(self.timeline.x);
        let next = (column..self.timeline.width).find_map(|column| self.click_in(column));
        self.go_to(next.unwrap_or(usize::MAX));
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        let (made, clicks, moments) = (self.made, &self.review.clicks, &self.review.moments);
        let is_notable = |index: &usize| clicks[*index].grade.guess().is_some() || moments.contains(index);
        match key {
            KeyCode::Right | KeyCode::Char('l' | 'd') => self.go_to(made + 1),
            KeyCode::Left | KeyCode::Char('h' | 'a') => self.go_to(made.saturating_sub(1)),
            KeyCode::PageDown => self.go_to(made + LEAP),
            KeyCode::PageUp => self.go_to(made.saturating_sub(LEAP)),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(usize::MAX),
            KeyCode::Down | KeyCode::Char('n') => self.go_to((made + 1..clicks.len()).find(is_notable).unwrap_or(made)),
            KeyCode::Up | KeyCode::Char('p') => self.go_to((0..made).rfind(is_notable).unwrap_or(made)),
            KeyCode::Char(digit @ '1'..='9') => {
                self.go_to(*moments.get(digit as usize - '1' as usize).unwrap_or(&made))
            }
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char(' ') if self.ticked.is_some() => self.go_to(made),
            KeyCode::Char(' ') => {
                self.go_to(if made == clicks.len() { 0 } else { made });
                self.ticked = Some(now);
            }
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => self.finished = true,
            _ => {}
        }
    }
}

impl Program for Viewer {
    fn input(&mut self, input: Input, now: Instant) {
        match self.buttons.translate(input) {
            Input::Key(key) => self.key(key, now),
            Input::Leap(KeyCode::Left | KeyCode::Up) => self.key(KeyCode::PageUp, now),
            Input::Leap(_) => self.key(KeyCode::PageDown, now),
            Input::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollDown => self.key(KeyCode::Right, now),
                MouseEventKind::ScrollUp => self.key(KeyCode::Left, now),
                MouseEventKind::Down(MouseButton::Left) => {
                    self.scrubbing = self.timeline.contains(Position::new(mouse.column, mouse.row));
                    if self.scrubbing {
                        self.scrub(mouse.column);
                    }
                }
                MouseEventKind::Drag(MouseButton::Left) if self.scrubbing => self.scrub(mouse.column),
                _ => {}
            },
        }
    }

    fn update(&mut self, now: Instant) -> Option<Duration> {
        let elapsed = now.saturating_duration_since(self.ticked?);
        self.millis = (self.millis + elapsed.as_secs_f64() * 1000.0 * SPEEDS[self.speed]).min(self.length());
        self.made = self.review.clicks.partition_point(|click| f64::from(click.millis) <= self.millis);
        self.ticked = (self.made < self.review.clicks.len()).then_some(now);
        self.ticked.map(|_| FRAME)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: Instant) {
        self.draw_screen(buffer);
    }

    fn finished(&self) -> bool {
        self.finished
    }

    fn suspend(&mut self, _: Instant) {
        self.go_to(self.made);
    }
}
