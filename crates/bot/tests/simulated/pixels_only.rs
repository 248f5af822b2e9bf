//! A desktop that tells nothing but pixels, as GNOME does of most programs, where windows spring up between clicks.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use minefinder_board::{Level, Rng};
use minefinder_bot::{Event, MemoryGame, Options, Outcome, Target};
use minefinder_desktop::{Button, Capabilities, Desktop, DesktopError, Key, Window, WindowId};
use minefinder_pixels::{Image, Point, Rect};

type Result<T> = std::result::Result<T, DesktopError>;

/// Among them is the grey of the game's own cells.
const COLOURS: [u32; 3] = [0xc0c0c0, 0xffffff, 0x203040];

struct Monitor {
    game: MemoryGame,
    rng: Rng,
    now: Instant,
    /// Its place, its colour, and when it goes.
    cover: (Rect, u32, Instant),
    covers: usize,
    strays: usize,
}

impl Monitor {
    fn cover(&self) -> Rect {
        if self.now < self.cover.2 { self.cover.0 } else { Rect::default() }
    }
}

impl Desktop for Monitor {
    fn capabilities(&self) -> Capabilities {
        Capabilities::NONE
    }

    fn windows(&mut self) -> Result<Vec<Window>> {
        let as_monitor = |window| Window { title: "Screen 1".into(), class: "monitor".into(), ..window };
        Ok(self.game.windows()?.into_iter().map(as_monitor).collect())
    }

    fn capture(&mut self, window: WindowId, frame: &mut Image) -> Result<()> {
        self.game.capture(window, frame)?;
        frame.fill(self.cover(), self.cover.1);
        Ok(())
    }

    fn click(&mut self, window: WindowId, at: Point, button: Button) -> Result<()> {
        if self.cover().contains(at) {
            self.strays += 1;
            return Ok(());
        }
        if self.cover().is_empty() && self.rng.below(25) == 0 {
            let [x, y, width, height] = [60, 60, 90, 90].map(|most| self.rng.below(most) as i32);
            let place = Rect::new(at.x - x, at.y - y, 40 + width, 40 + height);
            self.cover = (place, COLOURS[self.covers % COLOURS.len()], self.now + Duration::from_secs(2));
            self.covers += 1;
        }
        self.game.click(window, at, button)
    }

    fn press(&mut self, window: WindowId, key: Key) -> Result<()> {
        self.game.press(window, key)
    }

    fn touch(&mut self, _: WindowId, _: Point) -> Result<()> {
        Ok(())
    }

    fn check_clear(&mut self, _: WindowId, _: Rect) -> Result<()> {
        Ok(())
    }

    fn raise(&mut self, _: WindowId) -> Result<()> {
        Ok(())
    }

    fn park(&mut self, _: WindowId, _: Point) -> Result<()> {
        Ok(())
    }

    fn close(&mut self, _: WindowId) -> Result<()> {
        Ok(())
    }

    fn check_user(&mut self) -> Result<()> {
        Ok(())
    }

    fn pick(&mut self, _: Duration) -> Result<Option<WindowId>> {
        Ok(None)
    }

    fn await_drawing(&mut self, _: WindowId, _: &[Rect], timeout: Duration) -> bool {
        self.sleep(timeout);
        true
    }

    fn sleep(&mut self, duration: Duration) {
        self.now += duration;
    }

    fn now(&self) -> Instant {
        self.now
    }
}

#[test]
fn no_click_lands_on_a_window_that_only_pixels_show() {
    let now = Instant::now();
    let (game, cover) = (MemoryGame::new(Level::INTERMEDIATE, 1), (Rect::default(), 0, now));
    let mut monitor = Monitor { game, rng: Rng::new(1), now, cover, covers: 0, strays: 0 };
    let (mut options, mut outcomes) = (Options::default(), Vec::new());
    (options.target, options.games) = (Target::Class("minefinder".into()), Some(8));
    let listener = &mut |event: &Event| {
        if let Event::Finished(game) = event {
            outcomes.push(game.outcome);
        }
    };
    minefinder_bot::run(&mut monitor, &options, &AtomicBool::new(false), listener).unwrap();
    assert!(monitor.covers > 10 && monitor.strays == 0, "{} strays on {} windows", monitor.strays, monitor.covers);
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Won | Outcome::LostOnGuess)), "{outcomes:?}");
    assert!(outcomes.contains(&Outcome::Won));
}
