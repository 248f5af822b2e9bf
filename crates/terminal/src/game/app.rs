//! The game's state, and what each command does to it.

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Move, Position, Tile};
use minefinder_play::{Category, Round, Saved};
use minefinder_review::Review;
use minefinder_store::{Keeper, Store};
use ratatui::buffer::Buffer;

use super::Options;
use super::assistant::{Assistant, Autoplay};
use super::command::Command;
use super::dialog::{Dialog, Reply};
use super::lifecycle::first_round;
use super::mouse::Held;
use crate::board_view::Viewport;
use crate::screen::{Input, Program};
use crate::task::{self, Task};
use crate::theme::Theme;
use crate::viewer::Viewer;
use crate::widgets::Buttons;

/// A game older than this is not given up by one stray key.
const WORTH_KEEPING: Duration = Duration::from_secs(15);

pub(super) struct App {
    pub theme: Theme,
    pub round: Round,
    pub cursor: Cell,
    /// Whether the view scrolls to the cursor, which it must not do under the mouse.
    pub follow_cursor: bool,
    pub viewport: Viewport,
    pub buttons: Buttons,
    pub held: Held,
    pub dialog: Option<Dialog>,
    pub assistant: Assistant,
    /// The finished game's review while it is worked out, and then while it takes the screen.
    pub reviewing: Task<Review>,
    pub viewer: Option<Viewer>,
    pub message: String,
    pub warning: String,
    /// What came of the last export or review that was asked for.
    pub receipt: String,
    pub keeper: Keeper,
    question_marks: bool,
    to_confirm: Option<Command>,
    quit: bool,
}

impl App {
    pub fn new(options: Options, theme: Theme, store: Store, now: Instant) -> Self {
        let mut keeper = Keeper::new(store);
        let settings = keeper.settings();
        let (round, cursor, message) = first_round(options, settings, &mut keeper);
        let mut app = Self {
            theme,
            cursor: cursor.unwrap_or(round.start),
            round,
            follow_cursor: true,
            viewport: Viewport::default(),
            buttons: Buttons::default(),
            held: Held::default(),
            dialog: None,
            assistant: Assistant::default(),
            reviewing: Task::default(),
            viewer: None,
            message: message.to_owned(),
            warning: String::new(),
            receipt: String::new(),
            keeper,
            question_marks: settings.question_marks,
            to_confirm: None,
            quit: false,
        };
        app.set_dialog(None, now);
        app
    }

    /// Saves an unfinished game, and returns what to tell the player.
    pub fn close(mut self, now: Instant) -> Vec<String> {
        let last_word = match self.round.is_over() {
            true => Some(self.message.clone()).filter(|message| !message.is_empty()),
            false => self.save(now).then(|| "The game is saved: `minefinder play` resumes it.".to_owned()),
        };
        let receipt = Some(self.receipt).filter(|receipt| !receipt.is_empty());
        self.keeper.into_warnings().into_iter().chain(last_word).chain(self.round.footnote()).chain(receipt).collect()
    }

    fn save(&mut self, now: Instant) -> bool {
        if self.round.is_underway() {
            self.keeper.save(Saved::new(&self.round, self.cursor, now));
        }
        self.keeper.finish_writing()
    }

    pub fn run(&mut self, command: Command, now: Instant) {
        let confirmed = self.to_confirm.take() == Some(command);
        let (cell, category) = (self.cursor, self.round.deal.category());
        // Whoever does something else has stopped waiting for the review.
        self.reviewing = Task::default();
        match command {
            Command::Move(dx, dy) => self.move_cursor(dx, dy),
            Command::Page(pages) => self.move_cursor(0, pages * self.viewport.rows().max(1) as i16),
            Command::Seek(forwards) => self.seek(forwards),
            Command::Open => self.play(self.round.click(cell), now),
            Command::Chord => self.play(Move::Chord(cell), now),
            Command::Flag => {
                self.round.marks(cell, self.question_marks).into_iter().for_each(|mark| self.play(mark, now))
            }
            Command::ToggleQuestionMarks => {
                self.question_marks ^= true;
                self.keeper.change_settings(|settings| settings.question_marks = self.question_marks);
                self.say(if self.question_marks {
                    "Question marks are on: flag a flag."
                } else {
                    "Question marks are off."
                });
            }
            Command::Hint | Command::EfficientHint | Command::ToggleOdds | Command::PlayOne | Command::PlayRest => {
                self.assist(command, now)
            }
            Command::Undo => self.undo(now),
            Command::Review => self.review(),
            Command::Export => self.receipt = self.keeper.export(&self.round),
            Command::New | Command::Restart | Command::Level(_)
                if !confirmed && self.round.is_underway() && self.round.clock.read(now) > WORTH_KEEPING =>
            {
                self.to_confirm = Some(command);
                self.say("Press it again to give up this game.");
            }
            Command::New => self.deal(category, now),
            Command::Restart => self.restart(now),
            Command::Level(level) => self.choose(Category { level, ..category }, now),
            Command::ChooseLevel => self.set_dialog(Some(Dialog::levels(category)), now),
            Command::Pause => self.set_dialog(Some(Dialog::paused()), now),
            Command::Help => self.set_dialog(Some(Dialog::help()), now),
            Command::Records => {
                let records = self.keeper.records();
                self.set_dialog(Some(Dialog::records(records, category)), now);
            }
            Command::Dismiss if self.round.is_over() => self.warning.clear(),
            Command::Dismiss => self.clear_notes(),
            Command::Quit => self.quit = true,
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = text.into();
    }

    pub fn clear_notes(&mut self) {
        self.message.clear();
        self.warning.clear();
        self.receipt.clear();
        self.assistant.clear_marks();
    }

    pub fn point_at(&mut self, cell: Cell) {
        (self.cursor, self.follow_cursor) = (cell, true);
    }

    fn move_cursor(&mut self, dx: i16, dy: i16) {
        let (size, Cell { x, y }) = (self.round.deal.level.size(), self.cursor);
        let step = |at: u16, by, side: usize| at.saturating_add_signed(by).min(side as u16 - 1);
        self.point_at(Cell::new(step(x, dx, size.width()), step(y, dy, size.height())));
    }

    fn seek(&mut self, forwards: bool) {
        let (position, size) = (self.round.position(), self.round.deal.level.size());
        let (from, area) = (size.index(self.cursor), size.area());
        let cells = (1..=area).map(|step| size.cell((from + if forwards { step } else { area - step }) % area));
        let mut unflagged = cells.filter(|&cell| matches!(position[cell], Tile::Hidden | Tile::Question));
        if let Some(cell) =
            unflagged.clone().find(|&cell| is_beside_number(position, cell)).or_else(|| unflagged.next())
        {
            self.point_at(cell);
        }
    }

    pub fn set_dialog(&mut self, dialog: Option<Dialog>, now: Instant) {
        self.round.set_paused(dialog.is_some(), now);
        self.held = Held::default();
        self.dialog = dialog;
    }

    pub fn play(&mut self, action: Move, now: Instant) {
        match self.round.play(action, now) {
            Ok(false) => return,
            Ok(true) => self.clear_notes(),
            Err(error) => return self.say(format!("No board was dealt: {error}.")),
        }
        self.warning.extend(self.round.warning());
        self.assistant.position_changed();
        if self.round.is_over() {
            self.finish();
        } else if self.round.is_underway() {
            self.keeper.game_changed(now);
        }
    }
}

pub(super) fn is_beside_number(position: &Position, cell: Cell) -> bool {
    position.size().neighbours(cell).any(|near| position[near].number().is_some())
}

impl Program for App {
    fn input(&mut self, input: Input, now: Instant) {
        if let Some(viewer) = &mut self.viewer {
            viewer.input(input, now);
            self.viewer.take_if(|viewer| viewer.finished());
            return;
        }
        let input = self.buttons.translate(input);
        let command = Command::of(input);
        if command == Some(Command::Quit) {
            self.quit = true;
        } else if let Some(dialog) = &mut self.dialog {
            match dialog.input(input) {
                Reply::Stay => {}
                Reply::Close => self.set_dialog(None, now),
                Reply::Start(category) => self.choose(category, now),
            }
        } else if let Input::Mouse(mouse) = input {
            self.mouse(mouse, now);
        } else if let Some(command) = command {
            match (self.assistant.autoplay, command) {
                (_, Command::ToggleOdds) | (Autoplay::Moves(_), Command::PlayOne) => {}
                // The key was aimed at a board that has moved on since.
                (Autoplay::Rest, _) => return self.stop_solver(),
                _ => self.assistant.stop_playing(),
            }
            self.run(command, now);
        }
    }

    fn update(&mut self, now: Instant) -> Option<Duration> {
        if let Some(review) = self.reviewing.poll() {
            self.viewer = Some(Viewer::at_end(review, self.theme));
        }
        if let Some(viewer) = &mut self.viewer {
            return viewer.update(now);
        }
        self.hear_solver(now);
        if self.keeper.save_due().is_some_and(|due| due <= now) {
            self.keeper.save(Saved::new(&self.round, self.cursor, now));
        }
        if let warnings @ [_, ..] = self.keeper.new_warnings() {
            self.warning = warnings.join(" ");
        }
        let tick = self.round.clock.next_tick(now);
        let save = self.keeper.save_due().map(|due| due.saturating_duration_since(now));
        [tick, save, self.assistant.next_update(now), self.reviewing.is_pending().then_some(task::POLL)]
            .into_iter()
            .flatten()
            .min()
    }

    fn draw(&mut self, buffer: &mut Buffer, now: Instant) {
        match &mut self.viewer {
            Some(viewer) => viewer.draw(buffer, now),
            None => self.draw_screen(buffer, now),
        }
    }

    fn finished(&self) -> bool {
        self.quit
    }

    /// The game stays paused when the focus is back, so that the click which brings it back opens nothing.
    fn lose_focus(&mut self, now: Instant) {
        if self.dialog.is_none() && self.round.is_underway() && self.assistant.autoplay == Autoplay::Off {
            self.set_dialog(Some(Dialog::paused()), now);
        }
    }

    fn suspend(&mut self, now: Instant) {
        self.assistant.stop_playing();
        self.lose_focus(now);
        self.save(now);
    }
}
