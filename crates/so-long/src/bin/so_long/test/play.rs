//! Judges the game by playing it with key presses.

use std::time::Duration;

use so_long::{Direction, Rules, Search};
use x11rb::protocol::xproto::Keysym;

use super::cases::Script;
use super::finding::Verdict::{Failed, Passed, Remark, Skipped};
use super::finding::{Finding, crash, flooded};
use super::process::{Event, Process};
use super::trial::Trial;

/// The keys that the subject allows, each set in the order of [`Direction::ALL`].
const KEY_SETS: [(&str, [Keysym; 4]); 3] = [
    ("WASD", [0x77, 0x73, 0x61, 0x64]),
    ("the arrows", [0xff52, 0xff54, 0xff51, 0xff53]),
    ("ZQSD", [0x7a, 0x73, 0x71, 0x64]),
];
const ESCAPE: Keysym = 0xff1b;
/// About a frame, for a game that looks at the keys once in each.
const HOLD: Duration = Duration::from_millis(15);
const BETWEEN_KEYS: Duration = Duration::from_millis(60);
/// How long a game is given to get ready, or to do something that it should not.
const PAUSE: Duration = Duration::from_millis(600);

/// Why a script stops short.
enum Stop {
    Found(Finding),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Stop {
        Stop::Error(error)
    }
}

fn fail<T>(why: String) -> Result<T, Stop> {
    Err(Stop::Found(Failed.because(why)))
}

struct Player<'a> {
    trial: Trial<'a>,
    /// Its place in [`KEY_SETS`].
    keys: usize,
    moves: usize,
    /// Where the answer to the last key starts in the output.
    mark: usize,
}

/// Plays with each set of keys in turn, until the game heeds one.
pub fn judge<'a>(
    script: Script,
    map: &str,
    launch: impl Fn() -> anyhow::Result<Trial<'a>>,
) -> anyhow::Result<(Finding, Trial<'a>)> {
    let map = so_long::check(map.as_bytes(), Rules::default()).map.expect("the played maps are valid");
    let route = Search::new(&map).run().steps;
    let mut unheeded = Vec::new();
    loop {
        let mut player = Player { trial: launch()?, keys: unheeded.len(), moves: 0, mark: 0 };
        let mut finding = match player.follow(script, &route) {
            Ok(finding) | Err(Stop::Found(finding)) => finding,
            Err(Stop::Error(error)) => return Err(error),
        };
        // Where no count is printed, only the end of the game shows that the keys were right.
        let may_want_others = player.moves == 1 || (player.moves > 1 && player.trial.setup.bonus);
        if finding.verdict != Failed || player.trial.process.has_ended || !may_want_others {
            return Ok((finding, player.trial));
        }
        unheeded.push(finding.why);
        if unheeded.len() == KEY_SETS.len() {
            finding.why = unheeded.join("; ");
            return Ok((finding, player.trial));
        }
    }
}

impl Player<'_> {
    fn follow(&mut self, script: Script, route: &[Direction]) -> Result<Finding, Stop> {
        let event = self.trial.wait_for_window()?;
        if self.survive(event, "before any key")? == Event::TimeUp {
            return fail("it opened no window".into());
        }
        self.pause(PAUSE, "before any key")?;
        match script {
            Script::Route => self.win(route, false),
            Script::Wall => self.win(route, true),
            Script::ShutExit => {
                self.step(Direction::Up)?;
                self.press(KEY_SETS[self.keys].1[Direction::Right as usize])?;
                self.pause(PAUSE, "at the exit, with a collectible left")?;
                Ok(Passed.because("the game went on"))
            }
            Script::Escape => self.press(ESCAPE).and_then(|()| self.end("after Escape")),
            Script::Close => match self.trial.window().and_then(|(display, window)| display.close(window)) {
                Some(()) => self.end("after a click on the window's cross"),
                None => Ok(Skipped.because("its window does not ask to be told of a click on the cross")),
            },
        }
    }

    fn win(&mut self, route: &[Direction], tries_wall: bool) -> Result<Finding, Stop> {
        let (&last, before) = route.split_last().expect("a route has moves");
        for &way in before {
            self.step(way)?;
            if tries_wall && self.moves == 1 {
                // The course has a wall straight ahead here.
                self.press(KEY_SETS[self.keys].1[way as usize])?;
                self.pause(PAUSE, "at a step into a wall")?;
                if has_number(&self.answer(), 2) && !has_number(&self.answer(), 1) {
                    self.moves += 1;
                    return fail("it counted a step into a wall as a move".into());
                }
            }
        }
        self.press(KEY_SETS[self.keys].1[last as usize])?;
        let (moves, keys) = (route.len(), KEY_SETS[self.keys].0);
        let path: String = route.iter().map(|way| way.letter()).collect();
        self.end(&format!("at the exit, after {path} by {keys}"))?;
        let won = format!("it ended at the exit after {moves} moves by {keys}");
        match self.answer() {
            answer if self.trial.setup.bonus || has_number(&answer, moves) => Ok(Passed.because(won)),
            answer if has_number(&answer, moves + 1) => fail(format!("it counted {} moves for {moves}", moves + 1)),
            _ => Ok(Remark.because(format!("{won}, but did not count the last, which some evaluators want"))),
        }
    }

    /// Makes a move, and waits for its count.
    fn step(&mut self, way: Direction) -> Result<(), Stop> {
        self.moves += 1;
        self.press(KEY_SETS[self.keys].1[way as usize])?;
        let (moves, mark) = (self.moves, self.mark);
        let when = format!("after move {moves} ({way:?}, by {})", KEY_SETS[self.keys].0);
        let is_counted = |process: &Process| has_number(&process.printed_since(mark), moves);
        if !self.trial.setup.bonus {
            let event = self.trial.process.wait_until(self.trial.time_limit / 2, is_counted)?;
            if self.survive(event, &when)? == Event::TimeUp {
                return match self.answer().lines().map(str::trim).rfind(|line| !line.is_empty()) {
                    Some(line) => fail(format!("{when} it printed \"{line:.60}\", and not the count {moves}")),
                    None => fail(format!("{when} it printed no count")),
                };
            }
        }
        self.pause(BETWEEN_KEYS, &when)
    }

    /// A key that cannot be sent shows as one that the game did not heed.
    fn press(&mut self, key: Keysym) -> Result<(), Stop> {
        self.trial.process.wait(Duration::ZERO)?;
        self.mark = self.trial.process.mark();
        if let Some((display, window)) = self.trial.window() {
            display.key(window, key, true);
            std::thread::sleep(HOLD);
            display.key(window, key, false);
        }
        Ok(())
    }

    fn answer(&self) -> String {
        self.trial.process.printed_since(self.mark)
    }

    fn pause(&mut self, time: Duration, when: &str) -> Result<(), Stop> {
        let event = self.trial.process.wait(time)?;
        self.survive(event, when).map(drop)
    }

    /// Fails a game that is over.
    fn survive(&self, event: Event, when: &str) -> Result<Event, Stop> {
        match event {
            Event::Flooded => Err(Stop::Found(flooded())),
            Event::Ended(status) => {
                fail(format!("{} {when}", crash(status, &self.trial.process.printed()).unwrap_or("it ended".into())))
            }
            Event::Awaited | Event::TimeUp => Ok(event),
        }
    }

    /// Fails a game that does not end cleanly.
    fn end(&mut self, when: &str) -> Result<Finding, Stop> {
        match self.trial.process.wait(self.trial.time_limit)? {
            Event::Ended(status) if crash(status, &self.trial.process.printed()).is_none() => {
                Ok(Passed.because(format!("it ended {when}")))
            }
            event => self.survive(event, when).and_then(|_| fail(format!("it did not end {when}"))),
        }
    }
}

fn has_number(text: &str, number: usize) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number))
}
