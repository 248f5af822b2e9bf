//! What a finished game leaves: its score, its count of guesses and its replay.

use minefinder_analysis::three_bv;
use minefinder_analysis::words::counted;
use minefinder_board::{Cell, Move, Status, Tile};
use minefinder_review::Replay;
use minefinder_solver::Solver;

use crate::{Moment, Round, Score, Standing};

/// Guesses are counted while the player waits, so the solver is shown no more cells than this in all.
const MOST_CELLS: usize = 20_000_000;

impl<T: Moment> Round<T> {
    /// The score, once the game is won. `ended` is in seconds since 1970.
    pub fn score(&self, ended: u64) -> Option<Score> {
        let layout = self.game().layout().filter(|_| self.game().status() == Status::Won)?;
        let (millis, dealt) = (self.clock.banked.as_millis() as u64, self.dealer.map(|seed| (seed, self.start)));
        let (bbbv, clicks, guesses) = (three_bv(layout), self.clicks, self.guesses);
        Some(Score { millis, bbbv, clicks, ended, seed: self.deal.seed, dealt, guesses })
    }

    /// What to tell the winner, whose time took this `place` among the best.
    pub fn victory(&self, place: Option<usize>) -> Option<String> {
        let score = self.score(0)?;
        let rank = match (self.standing, place) {
            (Standing::Assisted, _) => " Assisted, so no record.".to_owned(),
            (Standing::Practice, _) => " A known board, so no record.".to_owned(),
            (_, Some(1)) => " A new best time!".to_owned(),
            (_, Some(place)) => format!(" Number {place} of your best times."),
            (_, None) => String::new(),
        };
        let (seconds, bbbv, speed, efficiency) = (score.seconds(), score.bbbv, score.speed(), score.efficiency());
        Some(format!("You won in {seconds:.2} s. 3BV {bbbv}, 3BV/s {speed}, efficiency {efficiency:.0}%.{rank}"))
    }

    /// Once the game is over, its guesses and what deals its board again: `2 guesses. Seed 7, first click (4, 4).`
    pub fn footnote(&self) -> Option<String> {
        let guesses = self.guesses.map(|guesses| counted(guesses as usize, "guess.", "guesses."));
        let seed = self.dealer.map(|seed| format!("Seed {seed}, first click {}.", self.start));
        let parts: Vec<String> = guesses.into_iter().chain(seed).collect();
        (self.is_over() && !parts.is_empty()).then(|| parts.join(" "))
    }

    /// The finished game, to be reviewed or saved. One that the first release saved has no list of moves, and so none.
    pub fn replay(&self) -> Option<Replay> {
        let layout = self.game().layout().filter(|_| self.is_over() && self.has_every_move())?;
        let turns = self.turns().iter().map(|turn| (turn.time.as_millis().try_into().unwrap_or(u32::MAX), turn.action));
        Some(Replay::of_moves(layout.clone(), self.given().iter().map(|&action| (0, action)).chain(turns)))
    }

    /// What to tell the player when [`Self::replay`] gives none.
    pub fn why_no_replay(&self) -> &'static str {
        match self.is_over() {
            true => "This game was saved without its moves, so it has no review.",
            false => "A game is reviewed once it is over.",
        }
    }

    fn has_every_move(&self) -> bool {
        self.given().len() <= 1
    }

    /// The moves after the first opening that opened a cell which the numbers had not proved safe.
    pub(crate) fn count_guesses(&self) -> Option<u32> {
        let (mut game, size) = (self.after(0).filter(|_| self.has_every_move())?, self.deal.level.size());
        let (mut solver, mut proven) = (Solver::default(), vec![false; size.area()]);
        let (mut guesses, mut questions) = (0, MOST_CELLS / size.area());
        for turn in self.turns().iter().filter(|turn| turn.changed) {
            let position = game.position();
            let opened: Vec<Cell> = match turn.action {
                Move::Open(cell) if game.safe_left() + self.deal.level.mines() < size.area() => vec![cell],
                Move::Chord(cell) => {
                    size.neighbours(cell).filter(|&at| matches!(position[at], Tile::Hidden | Tile::Question)).collect()
                }
                _ => Vec::new(),
            };
            let is_unproven = |proven: &[bool]| opened.iter().any(|&cell| !proven[size.index(cell)]);
            if is_unproven(&proven) {
                questions = questions.checked_sub(1)?;
                solver.certain(position).ok()?.safe.into_iter().for_each(|safe| proven[size.index(safe)] = true);
                guesses += u32::from(is_unproven(&proven));
            }
            game.play(turn.action);
        }
        Some(guesses)
    }
}
