//! How games begin and end.

use std::time::Instant;

use minefinder_board::{Cell, Level};
use minefinder_generate::{check_room, usual_start};

use super::Options;
use super::app::App;
use super::assistant::Assistant;
use super::keeper::Keeper;
use super::round::{Deal, Round, Standing};
use super::saved::{Saved, Settings};
use crate::board_view::Viewport;
use crate::store::Category;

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
            (Round::loaded(Deal { level: layout.level(), ..deal }, layout, start), None, message)
        }
        (.., Some(last)) if level.is_none() && seed.is_none() => {
            (Round::new(Deal { level: last, no_guess: no_guess || settings.no_guess, ..deal }), None, "")
        }
        _ => (Round::new(deal), None, ""),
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

impl App {
    pub fn finish(&mut self) {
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

    pub fn undo(&mut self, now: Instant) {
        let exploded = self.round.game.exploded();
        if let (Some(cell), true) = (exploded, self.round.undo_loss()) {
            self.assistant = Assistant::default();
            self.point_at(cell);
            self.set_dialog(None, now);
            self.say("The losing move is taken back.");
        }
    }

    pub fn choose(&mut self, category: Category, now: Instant) {
        self.deal(category, now);
        self.keeper.change_settings(|settings| {
            (settings.level, settings.no_guess) = (Some(category.level), category.no_guess)
        });
    }

    pub fn deal(&mut self, Category { level, no_guess }: Category, now: Instant) {
        if let (true, Err(error)) = (no_guess, check_room(level, usual_start(level))) {
            return self.say(format!("No board was dealt: {error}."));
        }
        let used = self.round.game.layout().is_some();
        let seed = self.round.deal.seed.map(|seed| seed.wrapping_add(used.into()));
        self.begin(Round::new(Deal { level, no_guess, seed, ..self.round.deal }), now);
    }

    pub fn restart(&mut self, now: Instant) {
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
        self.viewport = Viewport::default();
        self.assistant = Assistant::default();
        self.clear_notes();
        self.set_dialog(None, now);
    }
}
