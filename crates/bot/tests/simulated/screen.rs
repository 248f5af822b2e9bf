//! A desktop with its own clock, on which seeded things go wrong between the bot and a [`Program`].

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use minefinder_board::{Level, Rng};
use minefinder_desktop::{Button, Desktop, DesktopError, Input, Key, KeyCode, Popup, PopupKind, Window, WindowId};
use minefinder_paint::{BACKGROUND, Target};
use minefinder_pixels::{Image, Point, Rect};

use crate::program::{Habits, Program};

const GAME: WindowId = WindowId(1);
const DIALOG: WindowId = WindowId(2);
const REQUEST_TIME: Duration = Duration::from_micros(300);
/// A run that is still going after this much simulated time has hung.
const FOR_EVER: Duration = Duration::from_secs(4 * 3600);

pub const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The chance of each fault, per click.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub dropped: f64,
    /// The program stalls for up to three seconds, perhaps with the cell drawn pressed.
    pub late: f64,
    /// Drawing stops part of the way down for up to a second.
    pub half_drawn: f64,
    pub covered: f64,
    pub minimised: f64,
    pub dialog: f64,
    pub resized: f64,
}

enum Message {
    Down(Target),
    Click(Target, Button),
    Key(Key),
    CloseDialog,
}

pub struct Screen {
    pub program: Program,
    pub faults: Faults,
    /// From this many clicks on, every request fails like this.
    pub doom: Option<(usize, DesktopError)>,
    pub doomed_at: Option<Duration>,
    pub clock: Duration,
    pub clicks: usize,
    pub keys: usize,
    /// Clicks that reached neither a cell nor the face.
    pub stray_clicks: usize,
    pub has_messages: bool,
    pub input: Input,
    habits: Habits,
    rng: Rng,
    epoch: Instant,
    dwell: Duration,
    queue: VecDeque<(Duration, Message)>,
    busy_until: Duration,
    shown: Image,
    drawn: Image,
    is_stale: bool,
    /// Until when the rows from this one down keep their old pixels.
    torn: (Duration, i32),
    cover: (Duration, Rect),
    minimised_until: Duration,
    captured: Rect,
}

impl Screen {
    pub fn new(level: Level, habits: Habits, faults: Faults, seed: u64) -> Self {
        Self {
            program: Program::new(level, habits, seed),
            faults,
            doom: None,
            doomed_at: None,
            clock: Duration::ZERO,
            clicks: 0,
            keys: 0,
            stray_clicks: 0,
            has_messages: false,
            input: Input::Pointer,
            habits,
            rng: Rng::stream(seed, 1),
            epoch: Instant::now(),
            dwell: Duration::ZERO,
            queue: VecDeque::new(),
            busy_until: Duration::ZERO,
            shown: Image::default(),
            drawn: Image::default(),
            is_stale: true,
            torn: Default::default(),
            cover: Default::default(),
            minimised_until: Duration::ZERO,
            captured: Rect::default(),
        }
    }

    /// Lets the program catch up with what it was sent.
    pub fn finish(&mut self) {
        self.sleep(ms(60_000));
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.rng.unit() < chance
    }

    fn within(&mut self, most: u64) -> Duration {
        self.clock + ms(self.rng.below(most as usize) as u64)
    }

    fn request(&mut self) -> Result<(), DesktopError> {
        self.sleep(REQUEST_TIME);
        match &self.doom {
            Some((after, error)) if self.clicks >= *after => {
                self.doomed_at.get_or_insert(self.clock);
                Err(error.clone())
            }
            _ if self.clock < self.minimised_until => Err(DesktopError::Minimised),
            _ => Ok(()),
        }
    }

    fn post(&mut self, message: Message) {
        let is_ignored = self.input == Input::Messages && self.habits.ignores_messages;
        if !is_ignored {
            self.busy_until = self.busy_until.max(self.clock) + REQUEST_TIME;
            self.queue.push_back((self.busy_until, message));
        }
    }

    fn dialog_area(&self) -> Rect {
        let middle = self.program.scene.board_rect().center();
        Rect::new(middle.x - 50, middle.y - 30, 100, 60)
    }

    fn covers(&self) -> impl Iterator<Item = Rect> + use<> {
        let window = (self.clock < self.cover.0).then_some(self.cover.1);
        window.into_iter().chain(self.program.dialog.then(|| self.dialog_area()))
    }

    fn roll_faults(&mut self) {
        let (faults, board) = (self.faults, self.program.scene.board_rect());
        let row = board.y + self.rng.below(board.height as usize) as i32;
        if self.happens(faults.late) {
            self.busy_until = self.busy_until.max(self.within(3000));
        }
        if self.happens(faults.half_drawn) && self.torn.0 < self.clock {
            self.torn = (self.within(1000), row);
        }
        if self.happens(faults.covered) {
            self.cover = (self.within(5000), Rect::new(board.x + board.width / 3, row, 90, 70));
        }
        if self.happens(faults.minimised) {
            self.minimised_until = self.within(5000);
        }
        self.program.dialog |= self.happens(faults.dialog);
        if self.happens(faults.resized) {
            // The old pixels stay for a moment, while clicks already go by the new layout.
            self.program.rescale(3 - self.program.scale);
            let (bounds, old) = (self.program.scene.bounds(), std::mem::take(&mut self.shown));
            self.shown = Image::new(bounds.width as usize, bounds.height as usize, BACKGROUND);
            self.shown.paste(&old, 0, 0);
            (self.torn, self.is_stale) = ((self.within(300), 0), true);
        }
    }
}

impl Desktop for Screen {
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let game = Window {
            id: GAME,
            title: "Bombs".into(),
            class: if self.habits.unknown { "bombs" } else { "minefinder" }.into(),
            process: None,
            owner: None,
            area: self.program.scene.bounds(),
            minimised: self.clock < self.minimised_until,
        };
        let dialog = Window { id: DIALOG, owner: Some(GAME), area: self.dialog_area(), ..game.clone() };
        Ok((self.program.dialog && !self.habits.asks_without_border)
            .then_some(dialog)
            .into_iter()
            .chain([game])
            .collect())
    }

    fn popups(&mut self, _: WindowId) -> Result<Vec<Popup>, DesktopError> {
        let window = Window { id: DIALOG, area: self.dialog_area(), ..self.windows()?.remove(0) };
        let is_shown = self.program.dialog && self.habits.asks_without_border;
        Ok(is_shown.then_some(Popup { window, kind: PopupKind::Other }).into_iter().collect())
    }

    fn capture(&mut self, _: WindowId, frame: &mut Image) -> Result<(), DesktopError> {
        self.request()?;
        if self.is_stale {
            self.program.draw(&mut self.drawn);
            self.is_stale = self.clock < self.torn.0 && self.drawn.bounds() == self.shown.bounds();
            if self.is_stale {
                self.shown.paste(&self.drawn.crop(Rect { height: self.torn.1, ..self.drawn.bounds() }), 0, 0);
            } else {
                std::mem::swap(&mut self.shown, &mut self.drawn);
            }
        }
        frame.reshape(self.shown.width(), self.shown.height());
        frame.paste(&self.shown, 0, 0);
        self.covers().for_each(|cover| frame.fill(cover, 0xf0f0f0));
        self.captured = frame.bounds();
        Ok(())
    }

    fn check_clear(&mut self, _: WindowId, part: Rect) -> Result<(), DesktopError> {
        self.request()?;
        if self.covers().any(|cover| cover.intersection(part).is_some()) { Err(DesktopError::Covered) } else { Ok(()) }
    }

    fn raise(&mut self, _: WindowId) -> Result<(), DesktopError> {
        Ok(())
    }

    fn click(&mut self, _: WindowId, at: Point, button: Button) -> Result<(), DesktopError> {
        self.check_clear(GAME, Rect::new(at.x, at.y, 1, 1))?;
        if self.captured != self.program.scene.bounds() {
            return Err(DesktopError::Resized);
        }
        self.clicks += 1;
        self.sleep(2 * self.dwell);
        let Some(target @ (Target::Cell(_) | Target::Face)) = self.program.scene.target_at(at) else {
            self.stray_clicks += 1;
            return Ok(());
        };
        if !self.happens(self.faults.dropped) && (!self.habits.polls_the_mouse || self.dwell > ms(16)) {
            if button == Button::Left {
                self.post(Message::Down(target));
            }
            self.roll_faults();
            self.post(Message::Click(target, button));
        }
        Ok(())
    }

    fn set_dwell(&mut self, dwell: Duration) {
        self.dwell = dwell;
    }

    fn park(&mut self, _: WindowId, _: Point) -> Result<(), DesktopError> {
        self.request()
    }

    fn press(&mut self, window: WindowId, key: Key) -> Result<(), DesktopError> {
        self.request()?;
        self.keys += 1;
        match (window, key.code) {
            _ if self.happens(self.faults.dropped) => {}
            (DIALOG, KeyCode::Enter) => self.post(Message::CloseDialog),
            (DIALOG, _) => {}
            _ => self.post(Message::Key(key)),
        }
        Ok(())
    }

    fn close(&mut self, window: WindowId) -> Result<(), DesktopError> {
        assert!(window == DIALOG && !self.habits.asks_without_border, "the bot closed the game");
        self.post(Message::CloseDialog);
        Ok(())
    }

    fn set_input(&mut self, input: Input) -> Result<(), DesktopError> {
        if input == Input::Messages && !self.has_messages {
            return Err(DesktopError::Unsupported("messages"));
        }
        self.input = input;
        Ok(())
    }

    fn check_user(&mut self) -> Result<(), DesktopError> {
        self.request().or_else(|error| if matches!(error, DesktopError::Takeover(_)) { Err(error) } else { Ok(()) })
    }

    fn pick(&mut self, _: Duration) -> Result<Option<WindowId>, DesktopError> {
        Ok(Some(GAME))
    }

    fn await_drawing(&mut self, _: WindowId, _: &[Rect], timeout: Duration) -> bool {
        // The frame shows a run of clicks at once, as a program that draws sixty times a second would.
        let is_busy = self.queue.front().is_some_and(|&(due, _)| due < self.clock + timeout);
        self.sleep(if is_busy { timeout.min(ms(3)) } else { timeout });
        true
    }

    fn sleep(&mut self, duration: Duration) {
        self.clock += duration;
        assert!(self.clock < FOR_EVER, "the bot hangs");
        while self.queue.front().is_some_and(|&(due, _)| due <= self.clock) {
            self.is_stale = true;
            match self.queue.pop_front().unwrap().1 {
                Message::Down(Target::Cell(cell)) => self.program.pressed = Some(cell),
                Message::Down(_) => {}
                Message::Click(target, button) => self.program.click(target, button),
                Message::Key(key) => self.program.key(key),
                Message::CloseDialog => self.program.dialog = false,
            }
        }
    }

    fn now(&self) -> Instant {
        self.epoch + self.clock
    }
}
