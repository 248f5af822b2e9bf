//! The game's state, and what each command does to it.

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Level, Move, Tile};
use minefinder_generate::{check_room, usual_start};
use ratatui::buffer::Buffer;

use super::Options;
use super::assistant::{Assistant, Autoplay};
use super::command::Command;
use super::dialog::{Dialog, Reply};
use super::keeper::Keeper;
use super::mouse::Held;
use super::round::{Deal, Round, Standing};
use super::saved::Saved;
use crate::board_view::Viewport;
use crate::screen::{Input, Program};
use crate::store::{Category, Store};
use crate::theme::Theme;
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
    pub message: String,
    pub warning: String,
    pub keeper: Keeper,
    question_marks: bool,
    to_confirm: Option<Command>,
    quit: bool,
}

impl App {
    pub fn new(options: Options, theme: Theme, store: Store, now: Instant) -> Self {
        let mut keeper = Keeper::new(store);
        let settings = keeper.settings();
        let resumed = if options.fresh { None } else { keeper.resume(|saved| fits(&options, &saved.round)) };
        let Options { level, rules, no_guess, seed, board, .. } = options;
        let deal = Deal { level: level.unwrap_or(Level::BEGINNER), rules: rules.unwrap_or_default(), no_guess, seed };
        let (round, cursor, message) = match (resumed, board, settings.level) {
            (Some(Saved { round, cursor }), ..) => (round, Some(cursor), "Resumed your unfinished game."),
            (_, Some((layout, start)), _) => {
                let message =
                    if start.is_none() { "This board's mines are laid: the cursor is on a safe start." } else { "" };
                (Round::loaded(Deal { level: layout.level(), ..deal }, layout, start), None, message)
            }
            (.., Some(last)) if level.is_none() && seed.is_none() => {
                (Round::new(Deal { level: last, no_guess: no_guess || settings.no_guess, ..deal }), None, "")
            }
            _ => (Round::new(deal), None, ""),
        };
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
            message: message.to_owned(),
            warning: String::new(),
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
        self.keeper.into_warnings().into_iter().chain(last_word).collect()
    }

    fn save(&mut self, now: Instant) -> bool {
        if self.round.is_underway() {
            self.keeper.save(Saved::new(&self.round, self.cursor, now));
        }
        self.keeper.finish_writing()
    }

    pub fn run(&mut self, command: Command, now: Instant) {
        let confirmed = self.to_confirm.take() == Some(command);
        let (cell, tile) = (self.cursor, self.round.position()[self.cursor]);
        let category = self.round.deal.category();
        match command {
            Command::Move(dx, dy) => self.move_cursor(dx, dy),
            Command::Page(pages) => self.move_cursor(0, pages * self.viewport.rows().max(1) as i16),
            Command::Seek(forwards) => self.seek(forwards),
            Command::Open if tile.is_closed() => self.play(Move::Open(cell), now),
            Command::Open | Command::Chord => self.play(Move::Chord(cell), now),
            Command::Flag => self.play(Move::next_mark(cell, tile, self.question_marks), now),
            Command::ToggleQuestionMarks => {
                self.question_marks ^= true;
                self.keeper.change_settings(|settings| settings.question_marks = self.question_marks);
                self.say(if self.question_marks {
                    "Question marks are on: flag a flag."
                } else {
                    "Question marks are off."
                });
            }
            Command::Hint | Command::ToggleOdds | Command::PlayOne | Command::PlayRest => self.assist(command, now),
            Command::Undo => self.undo(now),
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

    fn clear_notes(&mut self) {
        self.message.clear();
        self.warning.clear();
        self.assistant.marks.clear();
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
        let beside_number = |&cell: &Cell| size.neighbours(cell).any(|near| position[near].number().is_some());
        if let Some(cell) = unflagged.clone().find(beside_number).or_else(|| unflagged.next()) {
            self.point_at(cell);
        }
    }

    fn set_dialog(&mut self, dialog: Option<Dialog>, now: Instant) {
        self.round.clock.set_running(dialog.is_none() && self.round.is_underway(), now);
        self.held = Held::default();
        self.dialog = dialog;
    }

    pub fn play(&mut self, action: Move, now: Instant) {
        match self.round.play(action, now) {
            Ok(false) => return,
            Ok(true) => self.clear_notes(),
            Err(error) => return self.say(format!("No board was dealt: {error}.")),
        }
        self.assistant.position_changed();
        if self.round.is_over() {
            self.finish();
        } else if self.round.is_underway() {
            self.keeper.game_changed(now);
        }
    }

    fn finish(&mut self) {
        self.assistant = Assistant::default();
        self.keeper.discard_save();
        let (score, standing) = (self.round.score(), self.round.standing);
        let place =
            if standing == Standing::Fair { self.keeper.record(self.round.deal.category(), score) } else { None };
        let Some(score) = score else { return self.judge_loss() };
        let rank = match (standing, place) {
            (Standing::Assisted, _) => " Assisted, so no record.".to_owned(),
            (Standing::Practice, _) => " A known board, so no record.".to_owned(),
            (_, Some(1)) => " A new best time!".to_owned(),
            (_, Some(place)) => format!(" Number {place} of your best times."),
            (_, None) => String::new(),
        };
        let (seconds, bbbv, speed, efficiency) = (score.seconds(), score.bbbv, score.speed(), score.efficiency());
        self.say(format!("You won in {seconds:.2} s. 3BV {bbbv}, 3BV/s {speed}, efficiency {efficiency:.0}%.{rank}"));
    }

    fn undo(&mut self, now: Instant) {
        let exploded = self.round.game.exploded();
        if let (Some(cell), true) = (exploded, self.round.undo_loss()) {
            self.assistant = Assistant::default();
            self.point_at(cell);
            self.set_dialog(None, now);
            self.say("The losing move is taken back.");
        }
    }

    fn choose(&mut self, category: Category, now: Instant) {
        self.deal(category, now);
        self.keeper.change_settings(|settings| {
            (settings.level, settings.no_guess) = (Some(category.level), category.no_guess)
        });
    }

    fn deal(&mut self, Category { level, no_guess }: Category, now: Instant) {
        if let (true, Err(error)) = (no_guess, check_room(level, usual_start(level))) {
            return self.say(format!("No board was dealt: {error}."));
        }
        let used = self.round.game.layout().is_some();
        let seed = self.round.deal.seed.map(|seed| seed.wrapping_add(used.into()));
        self.begin(Round::new(Deal { level, no_guess, seed, ..self.round.deal }), now);
    }

    fn restart(&mut self, now: Instant) {
        let Round { deal, start, .. } = self.round;
        let again = self.round.game.layout().map(|layout| Round::again(deal, layout.clone(), start));
        self.begin(again.unwrap_or_else(|| Round::new(deal)), now);
    }

    fn begin(&mut self, round: Round, now: Instant) {
        if self.round.is_underway() && self.round.standing == Standing::Fair {
            self.keeper.record(self.round.deal.category(), None);
        }
        self.keeper.discard_save();
        self.point_at(round.start);
        self.round = round;
        self.assistant = Assistant::default();
        self.clear_notes();
        self.set_dialog(None, now);
    }
}

/// Whether a saved game is what `options` ask for.
fn fits(options: &Options, saved: &Round) -> bool {
    let Deal { level, rules, no_guess, seed } = saved.deal;
    if let Some((layout, _)) = &options.board {
        return saved.game.layout() == Some(layout);
    }
    options.level.is_none_or(|wanted| wanted == level)
        && options.rules.is_none_or(|wanted| wanted == rules)
        && (options.no_guess == no_guess || (no_guess && options.level.is_none() && options.seed.is_none()))
        && (options.seed.is_none() || options.seed == seed)
}

impl Program for App {
    fn input(&mut self, input: Input, now: Instant) {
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
            let keeps_playing = matches!(command, Command::PlayOne | Command::ToggleOdds);
            if self.assistant.autoplay == Autoplay::Rest && command != Command::ToggleOdds {
                self.assistant.stop_playing();
                self.say("The solver has stopped.");
            } else {
                if !keeps_playing {
                    self.assistant.stop_playing();
                }
                self.run(command, now);
            }
        }
    }

    fn update(&mut self, now: Instant) -> Option<Duration> {
        self.hear_solver(now);
        if self.keeper.save_due().is_some_and(|due| due <= now) {
            self.keeper.save(Saved::new(&self.round, self.cursor, now));
        }
        if let warnings @ [_, ..] = self.keeper.new_warnings() {
            self.warning = warnings.join(" ");
        }
        let into_second = Duration::from_nanos(self.round.clock.read(now).subsec_nanos().into());
        let tick = self.round.clock.since.map(|_| Duration::from_secs(1) - into_second);
        let save = self.keeper.save_due().map(|due| due.saturating_duration_since(now));
        [tick, save, self.assistant.next_update(now)].into_iter().flatten().min()
    }

    fn draw(&mut self, buffer: &mut Buffer, now: Instant) {
        self.draw_screen(buffer, now);
    }

    fn finished(&self) -> bool {
        self.quit
    }

    fn suspend(&mut self, now: Instant) {
        self.assistant.stop_playing();
        if self.dialog.is_none() && self.round.is_underway() {
            self.set_dialog(Some(Dialog::paused()), now);
        }
        self.save(now);
    }
}
