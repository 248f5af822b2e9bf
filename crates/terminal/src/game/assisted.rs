//! The commands that call on the solver, and what its answers do.

use std::time::Instant;

use minefinder_analysis::words::percent;
use minefinder_board::{Cell, Move, Rules, Tile};
use minefinder_play::advice::{self, nearest};
use minefinder_solver::Decision;

use super::app::App;
use super::assistant::{Answer, Autoplay};
use super::command::Command;

const LOST: &str = "You lost.";

impl App {
    pub fn assist(&mut self, command: Command, now: Instant) {
        if self.round.is_over() {
            return;
        }
        let begun = self.round.has_open_cells();
        let laid = self.round.game().layout().is_some();
        match (command, self.assistant.autoplay) {
            (Command::Hint | Command::EfficientHint | Command::ToggleOdds, _) if !begun && laid => {
                self.point_at(self.round.start);
                return self.say("Open the cell at the cursor first: it is safe.");
            }
            (Command::Hint | Command::EfficientHint | Command::ToggleOdds, _) if !begun => {
                return self.say("Open any cell first: it is safe.");
            }
            (Command::Hint | Command::EfficientHint, _) if self.assistant.is_thinking() => {}
            (Command::EfficientHint, _) => {
                let (position, cursor) = (self.round.position().clone(), self.cursor);
                self.assistant.ask(move || advice::efficient_hint(&position, cursor));
                self.say("Thinking...");
            }
            (Command::Hint, _) => {
                let (position, cursor) = (self.round.position().clone(), self.cursor);
                let shown_mines = self.assistant.marked_mines();
                self.assistant.ask(move || advice::hint(position, &shown_mines, cursor));
                self.say("Thinking...");
            }
            (Command::ToggleOdds, _) => {
                self.assistant.show_odds(!self.assistant.shows_odds());
                self.message.clear();
            }
            (Command::PlayOne, Autoplay::Moves(waiting)) => self.assistant.autoplay = Autoplay::Moves(waiting + 1),
            (Command::PlayOne, _) => self.assistant.autoplay = Autoplay::Moves(1),
            _ => self.assistant.autoplay = Autoplay::Rest,
        }
        self.round.assist();
        if self.round.is_underway() {
            self.keeper.game_changed(now);
        }
    }

    pub fn stop_solver(&mut self) {
        self.assistant.stop_playing();
        self.say("The solver has stopped.");
    }

    pub fn judge_loss(&mut self) {
        self.say(LOST);
        if let Some((position, exploded)) = self.round.before_loss() {
            self.assistant.ask(move || advice::verdict(&position, exploded));
        }
    }

    pub fn hear_solver(&mut self, now: Instant) {
        let rules = if self.round.deal.no_guess { Rules::Modern } else { self.round.deal.rules };
        match self.assistant.update(self.round.position(), rules, now) {
            None => {}
            Some(Ok(Answer::Decision(decision))) => self.play_decision(&decision, now),
            Some(Ok(Answer::Advice(advice))) => {
                self.say(if self.round.is_over() { format!("{LOST} {}", advice.text) } else { advice.text });
                self.assistant.marks = advice.marks.into_iter().map(|(cell, mark)| (cell, mark.into())).collect();
                self.assistant.lettering = advice.lettering;
                self.point_at(advice.focus.unwrap_or(self.cursor));
            }
            Some(Err(error)) => {
                self.assistant.stop_playing();
                self.say(format!("The solver failed: {error}."));
            }
        }
    }

    fn play_decision(&mut self, decision: &Decision, now: Instant) {
        // The solver's first click relies on the rules, which neither a laid board nor a very full one keeps everywhere.
        let own_start =
            !self.round.has_open_cells() && (self.round.game().layout().is_some() || self.round.deal.no_guess);
        let cells = if own_start { &[self.round.start] } else { &decision.open[..] };
        let Some(near) = nearest(cells, self.cursor) else { return self.stop_solver() };
        self.point_at(near);
        let message = if let Autoplay::Moves(waiting) = self.assistant.autoplay {
            self.assistant.autoplay = if waiting > 1 { Autoplay::Moves(waiting - 1) } else { Autoplay::Off };
            self.force_open(near, now);
            match decision.guess {
                true => format!("The solver had to guess, at a risk of {}.", percent(decision.risk)),
                false => "The solver opened a safe cell.".to_owned(),
            }
        } else {
            for &mine in &decision.mines {
                if self.round.position()[mine] != Tile::Flag {
                    self.play(Move::Flag(mine), now);
                }
            }
            cells.iter().for_each(|&cell| self.force_open(cell, now));
            "The solver is playing. Esc stops it.".to_owned()
        };
        if !self.round.has_open_cells() {
            self.assistant.stop_playing();
        } else if !self.round.is_over() {
            self.say(message);
        }
    }

    fn force_open(&mut self, cell: Cell, now: Instant) {
        if self.round.position()[cell] == Tile::Flag {
            self.play(Move::Unmark(cell), now);
        }
        if self.round.position()[cell].is_closed() {
            self.play(Move::Open(cell), now);
        }
    }
}
