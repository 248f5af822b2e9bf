//! The page's game: commands in, and what to draw out.

use std::collections::BTreeMap;
use std::time::Duration;

use minefinder_board::{Cell, Level, Move, Rules, Status};
use minefinder_play::{Category, Deal, Records, Round, Saved, Settings, Standing, Statistics};
use serde::{Deserialize, Serialize};

use crate::link;
use crate::problem::Problem;
use crate::shelf::Shelf;

const SAVE: &str = "game.json";

#[derive(Deserialize)]
pub struct Request {
    command: Command,
    /// Milliseconds on a clock that never jumps.
    now: u64,
    /// Seconds since 1970.
    date: u64,
    /// WebAssembly has no chance of its own.
    chance: u64,
    stored: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Command {
    Look,
    /// Opens a closed cell, or chords on a number.
    Click(Cell),
    /// Changes a closed cell's mark, or flags round a number.
    Mark(Cell),
    Chord(Cell),
    Undo,
    Assist,
    Pause(bool),
    QuestionMarks(bool),
    Restart,
    New {
        level: String,
        no_guess: bool,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    link: String,
    rows: Vec<String>,
    level: Level,
    levels: [(&'static str, Level); 3],
    no_guess: bool,
    question_marks: bool,
    status: Status,
    standing: Standing,
    begun: bool,
    underway: bool,
    paused: bool,
    can_undo: bool,
    mines_left: i32,
    seconds: u64,
    /// The milliseconds until the clock changes, if it is running.
    tick: Option<u64>,
    /// Where to begin a board that is played again.
    start: Option<Cell>,
    exploded: Option<Cell>,
    /// The link of the position before the move that lost.
    before_loss: Option<String>,
    victory: Option<String>,
    /// The guesses and the seed once it is over, or a word on a board too dense for an opening.
    footnote: Option<String>,
    records: Vec<Ranking>,
    #[serde(flatten)]
    shelf: Shelf,
}

/// One category's records, in words.
#[derive(Serialize)]
struct Ranking {
    name: String,
    current: bool,
    summary: String,
    means: Option<String>,
    /// Seconds, 3BV, 3BV/s, efficiency, guesses, date and seed.
    best: Vec<[String; 7]>,
}

#[derive(Default)]
pub struct Table(Option<Seat>);

struct Seat {
    round: Round<Duration>,
    cursor: Cell,
    paused: bool,
    /// The place of the win among the best times.
    place: Option<usize>,
    /// False while the storage holds a later version's game.
    may_save: bool,
    /// The stored game as this tab last read or wrote it.
    saved: Option<String>,
}

impl Table {
    pub fn replay(&self) -> Result<Vec<u8>, Problem> {
        let round = &self.0.as_ref().ok_or_else(|| Problem::refusal(&"there is no game"))?.round;
        let replay = round.replay().ok_or_else(|| Problem::input(round.why_no_replay().to_owned()))?;
        replay.to_evf().map_err(|error| Problem::refusal(&error))
    }

    pub fn respond(&mut self, Request { command, now, date, chance, stored }: Request) -> Result<View, Problem> {
        let (mut shelf, now) = (Shelf::new(stored, date), Duration::from_millis(now));
        let mut settings: Settings = shelf.load(Settings::FILE);
        let seat = self.0.get_or_insert_with(|| Seat::resumed(&mut shelf, settings, chance));
        let (was_underway, was_over) = (seat.round.is_underway(), seat.round.is_over());
        // Another tab may be playing, so the clock alone saves no paused game, and nothing over that tab's save.
        let is_idle =
            matches!(command, Command::Look | Command::Pause(true)) && (seat.paused || shelf.text(SAVE) != seat.saved);
        match command {
            Command::Look => {}
            Command::Click(cell) => seat.play(seat.round.click(cell), now)?,
            Command::Chord(cell) => seat.play(Move::Chord(cell), now)?,
            Command::Mark(cell) => {
                seat.round
                    .marks(cell, settings.question_marks)
                    .into_iter()
                    .try_for_each(|mark| seat.play(mark, now))?;
            }
            Command::Undo => _ = seat.round.undo(),
            Command::Assist if was_over => {}
            Command::Assist => seat.round.assist(),
            Command::Pause(paused) => seat.paused = paused,
            Command::QuestionMarks(on) => {
                settings.question_marks = on;
                shelf.update(Settings::FILE, |stored: &mut Settings| stored.question_marks = on);
            }
            Command::Restart => seat.begin(seat.round.again(), &mut shelf),
            Command::New { level, no_guess } => {
                let level = level.parse().map_err(|error| Problem::refusal(&error))?;
                let next = seat.round.next(Category { level, no_guess }, chance);
                seat.begin(next.map_err(|error| Problem::refusal(&error))?, &mut shelf);
                shelf.update(Settings::FILE, |stored: &mut Settings| {
                    (stored.level, stored.no_guess) = (Some(level), no_guess)
                });
            }
        }
        seat.paused &= seat.round.is_underway();
        seat.round.set_paused(seat.paused, now);
        if seat.round.is_over() && !was_over {
            seat.place = seat.record(&mut shelf, date);
        }
        match (seat.may_save && !is_idle, seat.round.is_underway()) {
            (true, true) => {
                shelf.write(SAVE, &Saved::new(&seat.round, seat.cursor, now));
                seat.saved = shelf.text(SAVE);
            }
            (true, false) if was_underway => shelf.remove(SAVE),
            _ => {}
        }
        Ok(seat.view(settings, shelf, now))
    }
}

impl Seat {
    fn resumed(shelf: &mut Shelf, settings: Settings, chance: u64) -> Self {
        let saved = shelf.read::<Saved<Duration>>(SAVE);
        let may_save = saved.is_ok();
        let Saved { round, cursor } = saved.ok().flatten().unwrap_or_else(|| {
            let level = settings.level.unwrap_or(Level::BEGINNER);
            let round =
                Round::new(Deal { level, rules: Rules::Modern, no_guess: settings.no_guess, seed: None }, chance);
            Saved { cursor: round.start, round }
        });
        Self { round, cursor, paused: false, place: None, may_save, saved: shelf.text(SAVE) }
    }

    fn play(&mut self, action: Move, now: Duration) -> Result<(), Problem> {
        if !self.paused && self.round.play(action, now).map_err(|error| Problem::refusal(&error))? {
            self.cursor = action.cell();
        }
        Ok(())
    }

    fn begin(&mut self, round: Round<Duration>, shelf: &mut Shelf) {
        if self.round.is_underway() {
            self.record(shelf, 0);
        }
        (self.cursor, self.round) = (round.start, round);
    }

    fn record(&self, shelf: &mut Shelf, date: u64) -> Option<usize> {
        let add = |records: &mut Records| records.add(self.round.deal.category(), self.round.score(date));
        if self.round.counts() { shelf.update(Records::FILE, add).flatten() } else { None }
    }

    fn view(&self, settings: Settings, mut shelf: Shelf, now: Duration) -> View {
        let (round, game, category) = (&self.round, self.round.game(), self.round.deal.category());
        let mut records: Records = shelf.load(Records::FILE);
        records.of(category);
        records.levels.sort_by_key(|each| each.category.order());
        View {
            link: link::write(round.position()),
            rows: round.position().rows().collect(),
            level: category.level,
            levels: Level::NAMED,
            no_guess: category.no_guess,
            question_marks: settings.question_marks,
            status: game.status(),
            standing: round.standing,
            begun: round.has_open_cells(),
            underway: round.is_underway(),
            paused: self.paused,
            can_undo: round.can_undo(),
            mines_left: game.mines_left(),
            seconds: round.clock.read(now).as_secs(),
            tick: round.clock.next_tick(now).map(|wait| wait.as_millis() as u64 + 1),
            start: game.layout().filter(|_| !round.has_open_cells() && !round.is_over()).map(|_| round.start),
            exploded: game.exploded(),
            before_loss: round.before_loss().map(|(position, _)| link::write(&position)),
            victory: round.victory(self.place),
            footnote: round.footnote().or_else(|| round.warning()),
            records: records.levels.iter().map(|each| Ranking::of(each, each.category == category)).collect(),
            shelf,
        }
    }
}

impl Ranking {
    fn of(statistics: &Statistics, current: bool) -> Self {
        let best = statistics.best.iter().map(|score| {
            let (seconds, efficiency) = (format!("{:.2}", score.seconds()), format!("{:.0}%", score.efficiency()));
            [seconds, score.bbbv.to_string(), score.speed(), efficiency, score.guesses(), score.date(), score.origin()]
        });
        let (name, summary, means) = (statistics.category.to_string(), statistics.summary(), statistics.means());
        Self { name, current, summary, means, best: best.collect() }
    }
}
