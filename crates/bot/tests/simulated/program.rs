//! A Minesweeper program with the habits of other people's: its rules and its picture, but not its timing.

use minefinder_board::{Cell, Game, Layout, Level, Move, Rng, Rules, Status, Tile};
use minefinder_desktop::{Button, Key, KeyCode};
use minefinder_paint::{BACKGROUND, Press, Scene, Target, Tiles};
use minefinder_pixels::{Image, Point, Rect};

#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// Its class is not one that has a profile.
    pub unknown: bool,
    pub ignores_f2: bool,
    pub ignores_face: bool,
    pub win_needs_flags: bool,
    /// A win leaves the mines as they are, and the game takes no more clicks.
    pub wins_quietly: bool,
    pub makes_first_move: bool,
    pub first_click_can_lose: bool,
    /// A dialog with a title that no profile knows opens over the board at the end of each game.
    pub ends_with_dialog: bool,
    /// That dialog asks "Play again?" with no border, and to close it is to quit.
    pub asks_without_border: bool,
    /// It sees only a button that is held for a frame.
    pub polls_the_mouse: bool,
    pub ignores_messages: bool,
    pub has_no_counter: bool,
    /// Its counter shows this many mines too few.
    pub undercounts: usize,
    /// Each board has from a tenth to a sixth of its cells mined, by chance.
    pub varies_mines: bool,
    /// At the end of each game a message is drawn over the board, inside the window.
    pub ends_with_banner: bool,
    /// The eye takes its 4 for a question mark.
    pub has_strange_four: bool,
    /// This cell takes no clicks.
    pub dead_cell: Option<Cell>,
}

pub struct Program {
    pub game: Game,
    pub scene: Scene,
    pub scale: i32,
    pub pressed: Option<Cell>,
    pub dialog: bool,
    /// How each game really ended.
    pub results: Vec<Status>,
    habits: Habits,
    /// The mines that the player has yet to flag, once every safe cell is open.
    unflagged: Vec<Cell>,
    over: bool,
    rng: Rng,
}

impl Program {
    pub fn new(level: Level, habits: Habits, seed: u64) -> Self {
        let mut program = Self {
            game: Game::new(level, Rules::Classic, seed),
            scene: Scene::new(level.size(), 1),
            scale: 1,
            pressed: None,
            dialog: false,
            results: Vec::new(),
            habits,
            unflagged: Vec::new(),
            over: false,
            rng: Rng::new(seed),
        };
        program.deal(level);
        program
    }

    fn deal(&mut self, level: Level) {
        let size = level.size();
        let level = match self.habits.varies_mines {
            true => Level::new(size, size.area() / 10 + self.rng.below(size.area() / 15)).unwrap(),
            false => level,
        };
        let somewhere = size.cell(self.rng.below(size.area()));
        let rules = if self.habits.makes_first_move { Rules::Modern } else { Rules::Classic };
        self.game = match self.habits.first_click_can_lose {
            true => Game::from_layout(Layout::deal(level, rules, somewhere, &mut self.rng)),
            false => Game::new(level, rules, self.rng.next_u64()),
        };
        if self.habits.makes_first_move {
            self.game.play(Move::Open(somewhere));
        }
        (self.scene, self.over) = (Scene::new(size, self.scale), false);
        self.unflagged.clear();
    }

    pub fn rescale(&mut self, scale: i32) {
        (self.scale, self.scene) = (scale, Scene::new(self.game.level().size(), scale));
    }

    pub fn key(&mut self, key: Key) {
        match key.code {
            _ if self.dialog => {}
            KeyCode::Function(2) if !self.habits.ignores_f2 => self.deal(self.game.level()),
            KeyCode::Char('r') if key.ctrl => self.deal(self.game.level()),
            KeyCode::Char(digit @ '1'..='3') => self.deal(Level::NAMED[digit as usize - '1' as usize].1),
            _ => {}
        }
    }

    pub fn click(&mut self, target: Target, button: Button) {
        self.pressed = None;
        match target {
            _ if self.dialog => {}
            Target::Face if !self.habits.ignores_face => self.deal(self.game.level()),
            Target::Cell(cell) if !self.over && self.habits.dead_cell != Some(cell) => self.play(cell, button),
            _ => {}
        }
    }

    fn play(&mut self, cell: Cell, button: Button) {
        let before = self.game.position().clone();
        let was_playing = self.game.status() == Status::Playing;
        self.game.play(match button {
            Button::Right => Move::next_mark(cell, before[cell], true),
            Button::Left if before[cell].is_closed() => Move::Open(cell),
            Button::Left | Button::Middle => Move::Chord(cell),
        });
        let status = self.game.status();
        if was_playing && status == Status::Won && (self.habits.win_needs_flags || self.habits.wins_quietly) {
            self.unflagged = self.game.layout().unwrap().mines().filter(|&mine| before[mine] != Tile::Flag).collect();
        } else if button == Button::Right {
            self.unflagged.retain(|&mine| mine != cell);
        }
        if status != Status::Playing && (self.unflagged.is_empty() || self.habits.wins_quietly) {
            (self.over, self.dialog) = (true, self.habits.ends_with_dialog);
            self.results.push(status);
        }
    }

    pub fn draw(&self, image: &mut Image) {
        self.scene.draw(image, &self.game, 0, self.pressed.map(|cell| Press::On(Target::Cell(cell))));
        if !self.unflagged.is_empty() || self.habits.has_strange_four {
            let (mut position, board) = (self.game.position().clone(), self.scene.board_rect());
            self.unflagged.iter().for_each(|&mine| position.set(mine, Tile::Hidden));
            let fours =
                self.game.position().iter().filter(|&(_, tile)| self.habits.has_strange_four && tile == Tile::Open(4));
            fours.for_each(|(cell, _)| position.set(cell, Tile::Question));
            Tiles::new(self.scale).draw_board(image, Point::new(board.x, board.y), &position);
        }
        let (level, board, face) = (self.game.level(), self.scene.board_rect(), self.scene.face_rect());
        let left_of_face = Rect::new(0, 0, face.x - 2, board.y - 2);
        if self.habits.win_needs_flags && !self.unflagged.is_empty() {
            let mut in_play = Image::default();
            self.scene.draw(&mut in_play, &Game::new(level, Rules::Classic, 0), 0, None);
            image.paste(&in_play.crop(face), face.x, face.y);
        }
        if self.habits.has_no_counter {
            image.fill(left_of_face, BACKGROUND);
        }
        if self.habits.undercounts > 0 {
            let (claimed, mut other) =
                (Level::new(level.size(), level.mines() - self.habits.undercounts), Image::default());
            self.scene.draw(&mut other, &Game::new(claimed.unwrap(), Rules::Classic, 0), 0, None);
            image.paste(&other.crop(left_of_face), 0, 0);
        }
        if self.over && self.habits.ends_with_banner {
            image.fill(board.inset(8), 0x203050);
        }
    }
}
