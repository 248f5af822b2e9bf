use std::time::{Duration, Instant};

use minefinder_board::{Game, Level, Move, Rng, Rules};
use minefinder_desktop::{Button, Desktop, DesktopError, Key, KeyCode, Window, WindowId};
use minefinder_paint::{Scene, Target};
use minefinder_pixels::{Image, Point, Rect};

/// A desktop with no screen, whose one window is a Minesweeper drawn in memory. The bot sees only its pixels.
#[derive(Debug)]
pub struct MemoryGame {
    game: Game,
    scene: Scene,
    seeds: Rng,
    began: Instant,
}

impl MemoryGame {
    /// A game of this level, under classic rules. The same seed deals the same boards.
    pub fn new(level: Level, seed: u64) -> Self {
        let mut seeds = Rng::new(seed);
        let game = Game::new(level, Rules::Classic, seeds.next_u64());
        Self { game, scene: Scene::new(level.size(), 1), seeds, began: Instant::now() }
    }

    fn restart(&mut self, level: Level) {
        *self = Self::new(level, self.seeds.next_u64());
    }
}

impl Desktop for MemoryGame {
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let (title, class, area) = ("MineFinder".into(), "minefinder".into(), self.scene.bounds());
        Ok(vec![Window { id: WindowId(1), title, class, process: None, owner: None, area, minimised: false }])
    }

    fn capture(&mut self, _: WindowId, frame: &mut Image) -> Result<(), DesktopError> {
        self.scene.draw(frame, &self.game, self.began.elapsed().as_secs() as u32, None);
        Ok(())
    }

    fn check_clear(&mut self, _: WindowId, _: Rect) -> Result<(), DesktopError> {
        Ok(())
    }

    fn raise(&mut self, _: WindowId) -> Result<(), DesktopError> {
        Ok(())
    }

    fn click(&mut self, _: WindowId, at: Point, button: Button) -> Result<(), DesktopError> {
        match self.scene.target_at(at) {
            Some(Target::Cell(cell)) => {
                let tile = self.game.position()[cell];
                self.game.play(match button {
                    Button::Right => Move::next_mark(cell, tile, false),
                    Button::Left if tile.is_closed() => Move::Open(cell),
                    Button::Left | Button::Middle => Move::Chord(cell),
                });
            }
            Some(Target::Face) => self.restart(self.game.level()),
            Some(Target::Level(level)) => self.restart(level),
            None => {}
        }
        Ok(())
    }

    fn park(&mut self, _: WindowId, _: Point) -> Result<(), DesktopError> {
        Ok(())
    }

    fn press(&mut self, _: WindowId, key: Key) -> Result<(), DesktopError> {
        match key.code {
            KeyCode::Function(2) => self.restart(self.game.level()),
            KeyCode::Char(digit @ '1'..='3') => self.restart(Level::NAMED[digit as usize - '1' as usize].1),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, _: WindowId) -> Result<(), DesktopError> {
        Ok(())
    }

    fn check_user(&mut self) -> Result<(), DesktopError> {
        Ok(())
    }

    fn pick(&mut self, _: Duration) -> Result<Option<WindowId>, DesktopError> {
        Err(DesktopError::Unsupported("mouse"))
    }
}
