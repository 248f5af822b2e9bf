//! How games begin and end.

use std::time::Instant;

use minefinder_board::{Cell, Level, fresh_seed};
use minefinder_play::{Category, Deal, Round, Saved, Settings};
use minefinder_review::Review;
use minefinder_store::Keeper;

use super::Options;
use super::app::App;
use super::assistant::Assistant;
use crate::board_view::Viewport;
use crate::task::Task;

/// The game to open with, where its cursor was left, and what to say about it.
pub(super) fn first_round(
    options: Options,
    settings: Settings,
    keeper: &mut Keeper,
) -> (Round, Option<Cell>, &'static str) {
    let resumed = if options.fresh { None } else { keeper.resume(|saved| fits(&options, &saved.round)) };
    let Options { level, rules, no_guess, seed, board, .. } = options;
    let deal = Deal { level: level.unwrap_or(Level::BEGINNER), rules: rules.unwrap_or_default(), no_guess, seed };
    match (resumed, board, settings.level) {
        (Some(Saved { round, cursor }), ..) => (round, Some(cursor), "Resumed your unfinished game."),
        (_, Some((layout, start)), _) => {
            let message =
                if start.is_none() { "This board's mines are laid: the cursor is on a safe start." } else { "" };
            (Round::loaded(deal, layout, start), None, message)
        }
        (.., Some(last)) if level.is_none() && seed.is_none() => {
            (Round::new(Deal { level: last, no_guess: no_guess || settings.no_guess, ..deal }, fresh_seed()), None, "")
        }
        _ => (Round::new(deal, fresh_seed()), None, ""),
    }
}

/// Whether a saved game is what `options` ask for.
fn fits(options: &Options, saved: &Round) -> bool {
    let Deal { level, rules, no_guess, seed } = saved.deal;
    if let Some((layout, _)) = &options.board {
        return saved.game().layout() == Some(layout);
    }
    options.level.is_none_or(|wanted| wanted == level)
        && options.rules.is_none_or(|wanted| wanted == rules)
        && (options.no_guess == no_guess || (no_guess && options.level.is_none() && options.seed.is_none()))
        && (options.seed.is_none() || options.seed == seed)
}

impl App {
    pub fn finish(&mut self) {
        self.assistant = Assistant::default();
        self.keeper.discard_save();
        let place = self.keeper.record(&self.round);
        match self.round.victory(place) {
            Some(victory) => self.say(victory),
            None => self.judge_loss(),
        }
    }

    pub fn review(&mut self) {
        match self.round.replay() {
            Some(replay) => self.reviewing = Task::start(move || Review::of(&replay)),
            None => self.receipt = self.round.why_no_replay().to_owned(),
        }
    }

    pub fn undo(&mut self, now: Instant) {
        if let Some(cell) = self.round.game().exploded() {
            self.round.undo();
            self.assistant = Assistant::default();
            self.point_at(cell);
            self.set_dialog(None, now);
            self.clear_notes();
            self.say("The losing move is taken back.");
        }
    }

    pub fn choose(&mut self, category: Category, now: Instant) {
        self.deal(category, now);
        self.keeper.change_settings(|settings| {
            (settings.level, settings.no_guess) = (Some(category.level), category.no_guess)
        });
    }

    pub fn deal(&mut self, category: Category, now: Instant) {
        match self.round.next(category, fresh_seed()) {
            Ok(round) => self.begin(round, now),
            Err(error) => self.say(format!("No board was dealt: {error}.")),
        }
    }

    pub fn restart(&mut self, now: Instant) {
        self.begin(self.round.again(), now);
    }

    fn begin(&mut self, round: Round, now: Instant) {
        if self.round.is_underway() {
            self.keeper.record(&self.round);
        }
        self.keeper.discard_save();
        self.point_at(round.start);
        self.round = round;
        self.viewport = Viewport::default();
        self.assistant = Assistant::default();
        self.clear_notes();
        self.set_dialog(None, now);
    }
}
