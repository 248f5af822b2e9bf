//! The mouse, as in the classic game: a cell opens when the button comes up, so a click can be dragged away.

use std::time::Instant;

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::app::App;
use super::assistant::Autoplay;
use super::command::Command;

/// Cells to a notch of the wheel.
const NOTCH: i16 = 3;

/// What letting go of a button over a cell will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Held {
    #[default]
    Nothing,
    Open,
    Chord,
}

impl App {
    pub fn mouse(&mut self, mouse: MouseEvent, now: Instant) {
        let sideways = mouse.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::ALT);
        let notches = match mouse.kind {
            MouseEventKind::ScrollUp if !sideways => (0, -1),
            MouseEventKind::ScrollDown if !sideways => (0, 1),
            MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => (-1, 0),
            MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => (1, 0),
            _ => return self.mouse_button(mouse, now),
        };
        self.viewport.scroll(self.round.deal.level.size(), NOTCH * notches.0, NOTCH * notches.1);
        // A cursor left out of sight would let the next key open a cell unseen.
        (self.cursor, self.follow_cursor) = (self.viewport.nearest_in_view(self.cursor), false);
    }

    fn mouse_button(&mut self, mouse: MouseEvent, now: Instant) {
        let held = self.held;
        if let MouseEventKind::Up(_) = mouse.kind {
            self.held = Held::Nothing;
        }
        let Some(cell) = self.viewport.cell_at(mouse.column, mouse.row) else { return };
        if self.assistant.autoplay != Autoplay::Off {
            return self.stop_solver();
        }
        (self.cursor, self.follow_cursor) = (cell, false);
        // Ctrl with a click flags too, for terminals that keep the right button for their menu.
        let control = mouse.modifiers.contains(KeyModifiers::CONTROL);
        match (mouse.kind, held) {
            (MouseEventKind::Down(MouseButton::Right), Held::Open) | (MouseEventKind::Down(MouseButton::Middle), _) => {
                self.held = Held::Chord;
            }
            (MouseEventKind::Down(MouseButton::Left), _) if !control => self.held = Held::Open,
            (MouseEventKind::Down(_), _) => self.run(Command::Flag, now),
            (MouseEventKind::Up(_), Held::Open) => self.run(Command::Open, now),
            (MouseEventKind::Up(_), Held::Chord) => self.run(Command::Chord, now),
            _ => {}
        }
    }
}
