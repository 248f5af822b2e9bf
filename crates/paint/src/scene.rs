use minefinder_board::{Cell, Game, Level, Size, Status, Tile};
use minefinder_pixels::{Image, Point, Rect};

use crate::sprite::{BACKGROUND, BLACK, LIGHT, raise, sink, stamp};
use crate::tiles::PITCH;
use crate::{Tiles, art, counter, text};

// Lengths at scale 1.
const MARGIN: i32 = 12;
const MENU_HEIGHT: i32 = 15;
const MENU_PADDING: i32 = 4;
const PANEL_HEIGHT: i32 = 33;
const FACE_SIDE: i32 = 26;
const BOARD_TOP: i32 = MENU_HEIGHT + PANEL_HEIGHT + 2 * MARGIN;
/// Room for the names of the levels.
const LEAST_WIDTH: i32 = 180;

const CHOSEN: u32 = 0x000080;
const MENU: u32 = 0xe4e4e4;

/// Something in a game window that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A cell of the board.
    Cell(Cell),
    /// The button that starts a new game.
    Face,
    /// A level's name in the menu.
    Level(Level),
}

/// What a mouse button is holding down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// One cell or button.
    On(Target),
    /// A cell and its neighbours, for a chord.
    Around(Cell),
}

/// A whole game window for one board size: a menu of levels, the counters, the face and the board.
#[derive(Clone, Debug)]
pub struct Scene {
    size: Size,
    scale: i32,
    tiles: Tiles,
}

impl Scene {
    /// A window whose cells are 16 pixels wide times `scale`, which is at least 1.
    pub fn new(size: Size, scale: i32) -> Self {
        Self { size, scale: scale.max(1), tiles: Tiles::new(scale) }
    }

    /// The largest scale at which a window for `size` fits in `width` by `height` pixels; 0 if none does.
    pub fn largest_scale(size: Size, width: i32, height: i32) -> i32 {
        let plain = plain_bounds(size);
        (width / plain.width).min(height / plain.height)
    }

    /// The whole window, from 0, 0.
    pub fn bounds(&self) -> Rect {
        self.scaled(plain_bounds(self.size))
    }

    /// The board.
    pub fn board_rect(&self) -> Rect {
        let (width, height) = (self.size.width() as i32 * PITCH, self.size.height() as i32 * PITCH);
        self.scaled(Rect::new((plain_bounds(self.size).width - width) / 2, BOARD_TOP, width, height))
    }

    /// One cell.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.tiles.cell_rect(self.board_corner(), cell)
    }

    /// The button that starts a new game.
    pub fn face_rect(&self) -> Rect {
        let middle = plain_panel(self.size).center();
        self.scaled(Rect::new(middle.x - FACE_SIDE / 2, middle.y - FACE_SIDE / 2, FACE_SIDE, FACE_SIDE))
    }

    /// What a click at `point` would reach.
    pub fn target_at(&self, point: Point) -> Option<Target> {
        let board = self.board_rect();
        if board.contains(point) {
            let steps = |pixels: i32| (pixels / self.tiles.pitch()) as u16;
            Some(Target::Cell(Cell::new(steps(point.x - board.x), steps(point.y - board.y))))
        } else if self.face_rect().contains(point) {
            Some(Target::Face)
        } else {
            self.menu().find(|(_, _, rect)| rect.contains(point)).map(|(_, level, _)| Target::Level(level))
        }
    }

    /// Replaces `image` with the window of `game`, whose clock shows `seconds`.
    pub fn draw(&self, image: &mut Image, game: &Game, seconds: u32, press: Option<Press>) {
        let bounds = self.bounds();
        image.reshape(bounds.width as usize, bounds.height as usize);
        image.fill(bounds, BACKGROUND);
        let menu_height = MENU_HEIGHT * self.scale;
        raise(image, Rect::from_edges(0, menu_height, bounds.width, bounds.height), 2 * self.scale);
        image.fill(Rect::new(0, 0, bounds.width, menu_height), MENU);
        for (name, level, rect) in self.menu() {
            let chosen = level == game.level();
            image.fill(rect, if chosen { CHOSEN } else { MENU });
            text::draw_centred(image, name, rect, self.scale, if chosen { LIGHT } else { BLACK });
        }
        self.draw_counters(image, game, seconds);
        self.draw_face(image, game.status(), press);
        self.draw_board(image, game, press);
    }

    fn draw_counters(&self, image: &mut Image, game: &Game, seconds: u32) {
        let panel = plain_panel(self.size);
        sink(image, self.scaled(panel), 2 * self.scale);
        let gap = (PANEL_HEIGHT - counter::HEIGHT) / 2;
        let digits = game.level().mines().to_string().len().max(3) as i32;
        let mines = Rect::new(panel.x + gap, panel.y + gap, digits * counter::DIGIT_WIDTH, counter::HEIGHT);
        let clock = Rect::from_edges(
            panel.right() - gap - 3 * counter::DIGIT_WIDTH,
            mines.y,
            panel.right() - gap,
            mines.bottom(),
        );
        counter::draw(image, self.scaled(mines), self.scale, game.mines_left());
        counter::draw(image, self.scaled(clock), self.scale, seconds.try_into().unwrap_or(i32::MAX));
    }

    fn draw_face(&self, image: &mut Image, status: Status, press: Option<Press>) {
        let rect = self.face_rect();
        if press == Some(Press::On(Target::Face)) {
            sink(image, rect.inset(self.scale), self.scale);
        } else {
            raise(image, rect, 2 * self.scale);
        }
        let features = match (status, press) {
            (Status::Won, _) => art::GRIN,
            (Status::Lost, _) => art::DAZE,
            (Status::Playing, Some(Press::On(Target::Cell(_)) | Press::Around(_))) => art::GASP,
            (Status::Playing, _) => art::SMILE,
        };
        stamp(image, art::HEAD, rect, self.scale, BLACK);
        stamp(image, features, rect, self.scale, BLACK);
    }

    fn draw_board(&self, image: &mut Image, game: &Game, press: Option<Press>) {
        sink(image, self.board_rect(), 3 * self.scale);
        self.tiles.draw_board(image, self.board_corner(), game.position());
        if let Some(cell) = game.exploded() {
            self.tiles.draw_exploded(image, self.cell_rect(cell));
        }
        let held: Vec<Cell> = match (game.status(), press) {
            (Status::Playing, Some(Press::On(Target::Cell(cell)))) => vec![cell],
            (Status::Playing, Some(Press::Around(cell))) => self.size.neighbours(cell).chain([cell]).collect(),
            _ => Vec::new(),
        };
        for cell in held {
            if matches!(game.position().get(cell), Some(Tile::Hidden | Tile::Question)) {
                self.tiles.draw(image, self.cell_rect(cell), Tile::Open(0));
            }
        }
    }

    fn menu(&self) -> impl Iterator<Item = (&'static str, Level, Rect)> {
        Level::NAMED.into_iter().scan(0, |left, (name, level)| {
            let rect = Rect::new(*left, 0, text::width(name, 1) + 2 * MENU_PADDING, MENU_HEIGHT);
            *left = rect.right();
            Some((name, level, self.scaled(rect)))
        })
    }

    fn board_corner(&self) -> Point {
        let board = self.board_rect();
        Point::new(board.x, board.y)
    }

    fn scaled(&self, rect: Rect) -> Rect {
        let scale = self.scale;
        Rect::new(rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale)
    }
}

fn plain_bounds(size: Size) -> Rect {
    let width = (size.width() as i32 * PITCH + 2 * MARGIN).max(LEAST_WIDTH);
    Rect::new(0, 0, width, BOARD_TOP + size.height() as i32 * PITCH + MARGIN)
}

fn plain_panel(size: Size) -> Rect {
    Rect::new(MARGIN - 1, MENU_HEIGHT + MARGIN - 1, plain_bounds(size).width - 2 * (MARGIN - 1), PANEL_HEIGHT)
}
