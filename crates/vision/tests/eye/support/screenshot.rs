//! Whole screenshots of a game in progress, each made from a seed.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Size, Status, Tile};
use minefinder_paint::text;
use minefinder_pixels::{Image, Point, Rect};

use super::Dice;
use super::decoy::{Decoy, photo};
use super::draw::{Pen, bevel, ink_on, points, prose, rounded, shade, tinted};
use super::files::{compressed, rescaled};
use super::style::{Family, Style};

/// What stands between the eye and the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Window,
    Desktop,
    Phone,
    Rescaled,
    Jpeg,
    Pointer,
    Crop,
    Dialog,
}

impl Setting {
    pub const ALL: [Self; 8] =
        [Self::Window, Self::Desktop, Self::Phone, Self::Rescaled, Self::Jpeg, Self::Pointer, Self::Crop, Self::Dialog];
}

pub struct Screenshot {
    pub family: Family,
    pub setting: Setting,
    pub image: Image,
    pub truth: Position,
    /// Where each cell is; it may be covered or outside the picture.
    pub cells: Vec<Rect>,
    pub dialog: Option<Rect>,
}

/// A game played for a while by someone who sees the mines, and now and then slips.
pub fn played(level: Level, rng: &mut Rng) -> Game {
    let size = level.size();
    let mut game = Game::new(level, Rules::Modern, rng.next_u64());
    game.play(Move::Open(size.cell(rng.below(size.area()))));
    let (flagging, loses) = (rng.pick(&[0.0, 0.6, 1.0]), rng.chance(0.12));
    for _ in 0..rng.below(size.area() * 4 / 5) {
        let position = game.position();
        let is_next = |&cell: &Cell| size.neighbours(cell).any(|near| position[near].number().is_some());
        let next: Vec<Cell> = size.cells().filter(|&cell| position[cell] == Tile::Hidden).filter(is_next).collect();
        if next.is_empty() {
            break;
        }
        let cell = rng.pick(&next);
        if !game.layout().unwrap().is_mine(cell) {
            game.play(Move::Open(cell));
        } else if rng.chance(flagging) {
            game.play(if rng.chance(0.03) { Move::Question(cell) } else { Move::Flag(cell) });
        }
    }
    let closed = |mined| {
        size.cells().find(|&c| game.position()[c] == Tile::Hidden && game.layout().unwrap().is_mine(c) == mined)
    };
    if let (true, Some(safe), Some(mine)) = (loses && game.status() == Status::Playing, closed(false), closed(true)) {
        game.play(Move::Flag(safe));
        game.play(Move::Open(mine));
    }
    game
}

/// A window around a board, and where the board is in it.
pub fn window(style: &Style, position: &Position, margin: i32) -> (Image, Point) {
    let (board, scale) = (style.board(position), (style.pitch / 14).max(1));
    let corner = Point::new(margin, margin + 30 * scale);
    let size = |board: usize, before: i32| board + (before + margin) as usize;
    let mut image = Image::new(size(board.width(), corner.x), size(board.height(), corner.y), style.window);
    let ink = ink_on(style.window);
    text::draw(&mut image, "GAME  HELP", Point::new(4, 3), scale, ink);
    let left =
        position.mines().unwrap_or(0) as i32 - (position.count(Tile::Flag) + position.count(Tile::WrongFlag)) as i32;
    text::draw(&mut image, &format!("MINES: {left}"), Point::new(margin + 2, corner.y - 12 * scale), scale, ink);
    if style.family == Family::Bevelled {
        let frame = board.bounds().shifted(corner.x, corner.y).inset(-3);
        bevel(&mut image, frame, 3, shade(style.window, -60), shade(style.window, 60));
    }
    image.paste(&board, corner.x, corner.y);
    (image, corner)
}

impl Screenshot {
    /// Seeds in a row go through every family in every setting.
    pub fn new(seed: u64) -> Self {
        let (family, setting) = (Family::ALL[seed as usize % 8], Setting::ALL[seed as usize / 8 % 8]);
        let rng = &mut Rng::new(seed);
        let custom = Size::new(rng.between(7, 26) as usize, rng.between(7, 20) as usize).unwrap();
        let custom = Level::new(custom, custom.area() * rng.between(12, 24) as usize / 100).unwrap();
        let level = rng.pick(&[Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT, custom, custom]);
        let widest = 1100 / level.size().width() as i32;
        let pitch = match setting {
            Setting::Phone => widest.min(130),
            Setting::Rescaled | Setting::Jpeg => rng.between(18, widest.min(44)),
            _ => rng.between(14, widest.min(48)),
        };
        let style = Style::random(family, pitch, rng);
        let truth = played(level, rng).position().clone();
        let (image, corner) = window(&style, &truth, rng.between(4, 2 * pitch));
        let cells = truth.size().cells().map(|cell| style.cell_rect(cell).shifted(corner.x, corner.y)).collect();
        let mut shot = Self { family, setting, image, truth, cells, dialog: None };
        match setting {
            Setting::Window => {}
            Setting::Desktop => shot.on_desktop(1600, 1000, rng),
            Setting::Phone => shot.on_phone(&style, rng),
            Setting::Rescaled => shot.rescale(rng.real(0.7, 1.9), rng.chance(0.5)),
            Setting::Jpeg => shot.image = compressed(&shot.image, rng.between(65, 90) as u8),
            Setting::Pointer => shot.point_at(&style, rng),
            Setting::Crop => shot.crop(rng),
            Setting::Dialog => shot.cover(rng),
        }
        shot
    }

    fn board(&self) -> Rect {
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        Rect::from_edges(first.x, first.y, last.right(), last.bottom())
    }

    fn paste_on(&mut self, mut ground: Image, x: i32, y: i32) {
        ground.paste(&self.image, x, y);
        self.image = ground;
        self.cells.iter_mut().for_each(|cell| *cell = cell.shifted(x, y));
    }

    /// Puts the window on a desktop of at least this size, in front of three others.
    pub fn on_desktop(&mut self, width: usize, height: usize, rng: &mut Rng) {
        let (width, height) = (width.max(self.image.width()), height.max(self.image.height()));
        let mut desktop =
            if rng.chance(0.3) { photo(width, height, rng) } else { Image::new(width, height, tinted(rng, 90, 60)) };
        let place = |image: &Image, rng: &mut Rng| {
            (
                rng.below(width.saturating_sub(image.width())) as i32,
                rng.below(height.saturating_sub(image.height())) as i32,
            )
        };
        for _ in 0..3 {
            let decoy = rng.pick(&Decoy::ALL[1..]).draw(rng);
            let (x, y) = place(&decoy, rng);
            desktop.paste(&decoy, x, y);
        }
        let (x, y) = place(&self.image, rng);
        self.paste_on(desktop, x, y);
    }

    fn on_phone(&mut self, style: &Style, rng: &mut Rng) {
        let (width, height) = (self.image.width(), self.image.height() + 900);
        let mut screen = Image::new(width, height, style.window);
        prose(&mut screen, Rect::new(20, 20, width as i32 - 40, 50), 4, ink_on(style.window), rng);
        for button in 0..4 {
            let rect = Rect::new(60 + button * 250, height as i32 - 220, 180, 120);
            rounded(&mut screen, rect, 30.0, tinted(rng, 128, 90));
        }
        self.paste_on(screen, 0, rng.between(150, 600));
    }

    fn rescale(&mut self, factor: f32, sharp: bool) {
        self.image = rescaled(&self.image, factor, sharp);
        let scaled = |at: i32| (at as f32 * factor).round() as i32;
        for cell in &mut self.cells {
            *cell = Rect::from_edges(scaled(cell.x), scaled(cell.y), scaled(cell.right()), scaled(cell.bottom()));
        }
    }

    fn point_at(&mut self, style: &Style, rng: &mut Rng) {
        let index = rng.below(self.cells.len());
        let (rect, cell) = (self.cells[index], self.truth.size().cell(index));
        self.image.paste(&style.hovered().board(&self.truth).crop(style.cell_rect(cell)), rect.x, rect.y);
        let tip = Point::new(rect.x + rng.between(0, rect.width), rect.y + rng.between(0, rect.height));
        let mut pen = Pen { image: &mut self.image, cell: Rect::new(tip.x - 7, tip.y - 4, 24, 24), height: 0.65 };
        let arrow = &[(0.5, 1.0), (0.5, 7.5), (2.2, 6.0), (3.8, 9.8), (2.2, 5.6), (4.8, 5.5), (0.5, 1.0), (1.8, 5.0)];
        pen.stroke(arrow, 2.8, 0x00_00_00);
        pen.stroke(arrow, 1.5, 0xff_ff_ff);
    }

    /// Cuts one to four sides off the board, each through the middle part of a cell.
    fn crop(&mut self, rng: &mut Rng) {
        let (board, size, whole) = (self.board(), self.truth.size(), self.image.bounds());
        let (sides, pitch) = (rng.between(1, 15), self.cells[0].width as f32);
        let mut depth = |side: i32, cells: usize| {
            let depth = (rng.below((cells - 6) / 3 + 1) as f32 + rng.real(0.25, 0.7)) * pitch;
            (sides >> side & 1 == 1).then_some(depth as i32)
        };
        let kept = Rect::from_edges(
            depth(0, size.width()).map_or(0, |depth| board.x + depth),
            depth(1, size.height()).map_or(0, |depth| board.y + depth),
            depth(2, size.width()).map_or(whole.width, |depth| board.right() - depth),
            depth(3, size.height()).map_or(whole.height, |depth| board.bottom() - depth),
        );
        self.paste_on(Image::new(kept.width as usize, kept.height as usize, 0), -kept.x, -kept.y);
    }

    fn cover(&mut self, rng: &mut Rng) {
        let (board, pitch) = (self.board(), self.cells[0].width);
        let (width, height) = (rng.between(3 * pitch, board.width * 3 / 5), rng.between(2 * pitch, board.height / 2));
        let (x, y) = (rng.between(0, board.width - width), rng.between(0, board.height - height));
        let rect = Rect::new(board.x + x, board.y + y, width, height);
        let paper = rng.pick(&[0xff_ff_ff, 0xef_ee_ea, 0x30_30_34, 0x30_60_c0]);
        let shadow = rect.shifted(3, 3);
        points(shadow).for_each(|(x, y)| self.image.blend(x, y, 0, 0.25));
        self.image.fill(rect, paper);
        bevel(&mut self.image, rect, 1, 0x80_80_80, 0x80_80_80);
        prose(&mut self.image, Rect { height: height / 2, ..rect.inset(6) }, 1 + pitch / 30, ink_on(paper), rng);
        let button = Rect::new(rect.center().x - 20, rect.bottom() - 20, 40, 15);
        bevel(&mut self.image, button, 1, 0x80_80_80, 0x80_80_80);
        text::draw_centred(&mut self.image, "OK", button, 1, ink_on(paper));
        self.dialog = Some(rect);
    }
}
