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
    /// A small part of the board, enlarged and compressed, as players post it.
    Scrap,
    /// A board too large for a phone, between that phone's bars.
    Scrolled,
}

impl Setting {
    pub const ALL: [Self; 10] = [
        Self::Window,
        Self::Desktop,
        Self::Phone,
        Self::Rescaled,
        Self::Jpeg,
        Self::Pointer,
        Self::Crop,
        Self::Dialog,
        Self::Scrap,
        Self::Scrolled,
    ];
}

#[derive(Clone)]
pub struct Screenshot {
    pub image: Image,
    pub truth: Position,
    /// Where each cell is; it may be covered or outside the picture.
    pub cells: Vec<Rect>,
    /// What lies over the board.
    pub covers: Vec<Rect>,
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
    pub fn kind(seed: u64) -> (Family, Setting) {
        let (families, settings) = (Family::ALL.len(), Setting::ALL.len());
        (Family::ALL[seed as usize % families], Setting::ALL[seed as usize / families % settings])
    }

    pub fn new(seed: u64) -> Self {
        let (family, setting) = Self::kind(seed);
        let rng = &mut Rng::new(seed);
        let custom = Size::new(rng.between(7, 26) as usize, rng.between(7, 20) as usize).unwrap();
        let custom = Level::new(custom, custom.area() * rng.between(12, 24) as usize / 100).unwrap();
        let level = rng.pick(&[Level::BEGINNER, Level::INTERMEDIATE, Level::EXPERT, custom, custom]);
        let widest = 1100 / level.size().width() as i32;
        let pitch = match setting {
            Setting::Phone => widest.min(130),
            Setting::Rescaled | Setting::Jpeg | Setting::Scrap => rng.between(18, widest.min(44)),
            _ => rng.between(14, widest.min(48)),
        };
        let style = Style::random(family, pitch, rng);
        let truth = played(level, rng).position().clone();
        let (image, corner) = window(&style, &truth, rng.between(4, 2 * pitch));
        let cells = truth.size().cells().map(|cell| style.cell_rect(cell).shifted(corner.x, corner.y)).collect();
        let mut shot = Self { image, truth, cells, covers: Vec::new() };
        let pointed = rng.below(shot.cells.len());
        if setting == Setting::Pointer {
            let (rect, lit) = (shot.cells[pointed], style.hovered().board(&shot.truth));
            shot.image.paste(&lit.crop(style.cell_rect(shot.truth.size().cell(pointed))), rect.x, rect.y);
        }
        shot.put_in(setting, pointed, rng)
    }

    /// The same board in `setting`. A pointer would be on cell number `pointed`.
    pub fn put_in(mut self, setting: Setting, pointed: usize, rng: &mut Rng) -> Self {
        let least_zoom = (12.0 / self.cells[0].width as f32).max(0.7);
        match setting {
            Setting::Window => {}
            Setting::Desktop => self.on_desktop(1600, 1000, rng),
            Setting::Phone => self.on_phone(rng),
            Setting::Rescaled => self.rescale(rng.real(least_zoom, 1.9), rng.chance(0.5)),
            Setting::Jpeg => self.image = compressed(&self.image, rng.between(65, 90) as u8),
            Setting::Pointer => self.point_at(self.cells[pointed], rng),
            Setting::Crop => self.crop(rng),
            Setting::Dialog => self.cover(rng),
            Setting::Scrap => {
                self.keep(self.part(rng));
                self.rescale(rng.real(1.0, 3.0), rng.chance(0.5));
                self.image = compressed(&self.image, rng.between(80, 95) as u8);
            }
            Setting::Scrolled => {
                self.keep(self.part(rng));
                self.rescale(720.0 / self.image.width() as f32, true);
                self.on_phone(rng);
            }
        }
        self
    }

    /// Five to twelve cells each way around a number, cut anywhere.
    fn part(&self, rng: &mut Rng) -> Rect {
        let is_digit = |&cell: &usize| matches!(self.truth.tiles()[cell], Tile::Open(1..));
        let middle = self.cells[rng.pick(&(0..self.cells.len()).filter(is_digit).collect::<Vec<_>>())];
        let room = self.board().inset(-middle.width).intersection(self.image.bounds()).unwrap();
        let mut span = |centre: i32, start: i32, room: i32| {
            let length = rng.between(6 * middle.width, 13 * middle.width).min(room);
            ((centre - length / 2).clamp(start, start + room - length), length)
        };
        let ((x, width), (y, height)) = (span(middle.x, room.x, room.width), span(middle.y, room.y, room.height));
        Rect::new(x, y, width, height)
    }

    fn keep(&mut self, part: Rect) {
        self.paste_on(Image::new(part.width as usize, part.height as usize, 0), -part.x, -part.y);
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

    fn on_phone(&mut self, rng: &mut Rng) {
        let bars = rng.pick(&[0x20_20_24, 0xf4_f4_f4, 0x30_50_90]);
        let (width, height) = (self.image.width(), self.image.height() + 900);
        let mut screen = Image::new(width, height, bars);
        prose(&mut screen, Rect::new(20, 20, width as i32 - 40, 50), 4, ink_on(bars), rng);
        for button in 0..4 {
            let rect = Rect::new(60 + button * 250, height as i32 - 220, 180, 120);
            rounded(&mut screen, rect, 30.0, tinted(rng, 128, 90));
        }
        let (top, width) = (rng.between(150, 600), width as i32);
        self.covers = vec![Rect::new(0, 0, width, top), Rect::new(0, top + self.image.height() as i32, width, 900)];
        self.paste_on(screen, 0, top);
    }

    fn rescale(&mut self, factor: f32, sharp: bool) {
        self.image = rescaled(&self.image, factor, sharp);
        let scaled = |at: i32| (at as f32 * factor).round() as i32;
        for cell in &mut self.cells {
            *cell = Rect::from_edges(scaled(cell.x), scaled(cell.y), scaled(cell.right()), scaled(cell.bottom()));
        }
    }

    fn point_at(&mut self, rect: Rect, rng: &mut Rng) {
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
        self.keep(kept);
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
        self.covers.push(rect.inset(-3));
    }
}
