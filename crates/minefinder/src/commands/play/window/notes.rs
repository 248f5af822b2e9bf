//! What the window has to say: hints, the verdict on a loss, the review and the records. They show only when asked for.

use std::thread::{self, JoinHandle};

use minefinder_board::Cell;
use minefinder_play::advice::{self, Advice, Mark};
use minefinder_play::{Round, Statistics};
use minefinder_review::{Replay, Review, words};
use minefinder_solver::SolveError;

const KEYS: &str =
    "i hint, y fewest clicks, u undo a loss, g review, e export, b best times, n new, r restart, Esc hides this.";

#[derive(Default)]
pub struct Notes {
    is_open: bool,
    advice: Advice,
    /// On another thread, so that the window still answers.
    thinking: Option<JoinHandle<Result<Advice, SolveError>>>,
}

impl Notes {
    /// What to write under the board, a paragraph a line, unless the notes are closed.
    pub fn text(&self) -> Option<&str> {
        self.is_open.then_some(if self.advice.text.is_empty() { KEYS } else { &self.advice.text })
    }

    pub fn advice(&self) -> &Advice {
        &self.advice
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Drops what was said or asked about a position that is gone.
    pub fn clear(&mut self) {
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    pub fn say(&mut self, text: &str) {
        *self = Self { is_open: true, advice: Advice { text: text.to_owned(), ..Advice::default() }, thinking: None };
    }

    /// Starts on a hint near `cell`, or on the verdict if the game is lost.
    pub fn advise(&mut self, round: &Round, cell: Cell) {
        let (position, loss) = (round.position().clone(), round.before_loss());
        let mined = self.advice.marks.iter().filter(|(_, mark)| *mark == Mark::Mined);
        let shown_mines: Vec<Cell> = mined.map(|&(mine, _)| mine).collect();
        self.think(move || match loss {
            Some((before, exploded)) => advice::verdict(&before, exploded),
            None => advice::hint(position, &shown_mines, cell),
        });
    }

    /// Starts on the summary of a finished game.
    pub fn review(&mut self, replay: Replay) {
        self.think(move || Ok(summary(&Review::of(&replay))));
    }

    pub fn think(&mut self, work: impl FnOnce() -> Result<Advice, SolveError> + Send + 'static) {
        self.say("Thinking...");
        // As much stack as the main thread has, which is what the solver is tested with.
        self.thinking = Some(thread::Builder::new().stack_size(8 << 20).spawn(work).expect("a thread can be started"));
    }

    /// Takes the advice if it is ready.
    pub fn update(&mut self) {
        if let Some(done) = self.thinking.take_if(|thinking| thinking.is_finished()) {
            match done.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(advice) => self.advice = advice,
                Err(error) => self.say(&format!("The solver failed: {error}.")),
            }
        }
    }

    pub fn list(&mut self, statistics: &Statistics) {
        let mut lines = vec![format!("Best times: {}", statistics.category), statistics.summary()];
        lines.extend((1..).zip(&statistics.best).map(|(place, score)| {
            let (guesses, date, origin) = (score.guesses(), score.date(), score.origin());
            format!(
                "{place}. {:.2} s, 3BV/s {}, guesses {guesses}, {date}, seed {origin}",
                score.seconds(),
                score.speed()
            )
        }));
        self.say(&lines.join("\n"));
    }
}

/// The grades, the time, and the worst moments with their cells outlined.
fn summary(review: &Review) -> Advice {
    const MOST_MOMENTS: usize = 2;
    let moments = || review.moments.iter().take(MOST_MOMENTS).map(|&index| &review.clicks[index]);
    let mut lines = vec![format!("{}: {}.", words::headline(review), words::tally(review))];
    lines.extend(words::slowest(review));
    lines.extend(moments().map(|click| format!("To study: {}. {}", words::deed(click), words::verdict(click))));
    lines.push("e saves the replay, to step through with minefinder review --watch.".to_owned());
    let marks = moments().filter_map(|click| Some((click.cell()?, Mark::Clue))).collect();
    Advice { text: lines.join("\n"), marks, ..Advice::default() }
}
