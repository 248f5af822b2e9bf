use minefinder_board::{Cell, Position, Tile};
use minefinder_pixels::{Image, Point, Rect};

use crate::art;
use crate::sprite::{BACKGROUND, BLACK, RED, SHADOW, raise, stamp};

/// The side of a cell at scale 1, in pixels.
pub(crate) const PITCH: i32 = 16;
const UNSEEN: u32 = 0x585858;
const MARKS: [Tile; 6] = [Tile::Hidden, Tile::Flag, Tile::Question, Tile::Mine, Tile::WrongFlag, Tile::Unseen];

/// Every tile drawn once at one scale, so that a board is only copying.
#[derive(Clone, Debug)]
pub struct Tiles {
    pitch: i32,
    looks: Vec<(Tile, Image)>,
    exploded: Image,
}

impl Tiles {
    /// Tiles 16 pixels wide times `scale`, which is at least 1.
    pub fn new(scale: i32) -> Self {
        let scale = scale.max(1);
        let looks = MARKS.into_iter().chain((0..=8).map(Tile::Open)).map(|tile| (tile, look(tile, scale, BACKGROUND)));
        Self { pitch: PITCH * scale, looks: looks.collect(), exploded: look(Tile::Mine, scale, RED) }
    }

    /// The side of a cell in pixels.
    pub fn pitch(&self) -> i32 {
        self.pitch
    }

    /// Where `cell` lies on a board whose top left is `corner`.
    pub fn cell_rect(&self, corner: Point, cell: Cell) -> Rect {
        let pitch = self.pitch;
        Rect::new(corner.x + i32::from(cell.x) * pitch, corner.y + i32::from(cell.y) * pitch, pitch, pitch)
    }

    /// Draws a board with its top left at `corner`.
    pub fn draw_board(&self, image: &mut Image, corner: Point, position: &Position) {
        for (cell, tile) in position.iter() {
            self.draw(image, self.cell_rect(corner, cell), tile);
        }
    }

    pub(crate) fn draw(&self, image: &mut Image, rect: Rect, tile: Tile) {
        if let Some((_, look)) = self.looks.iter().find(|(known, _)| *known == tile) {
            image.paste(look, rect.x, rect.y);
        }
    }

    pub(crate) fn draw_exploded(&self, image: &mut Image, rect: Rect) {
        image.paste(&self.exploded, rect.x, rect.y);
    }
}

fn look(tile: Tile, scale: i32, ground: u32) -> Image {
    let side = PITCH * scale;
    let mut image = Image::new(side as usize, side as usize, if tile == Tile::Unseen { UNSEEN } else { ground });
    let rect = image.bounds();
    if tile.is_closed() {
        raise(&mut image, rect, 2 * scale);
    } else {
        image.fill(Rect::new(0, 0, side, scale), SHADOW);
        image.fill(Rect::new(0, 0, scale, side), SHADOW);
    }
    let mut add = |sprite, ink| stamp(&mut image, sprite, rect, scale, ink);
    match tile {
        Tile::Open(0) | Tile::Hidden | Tile::Unseen => {}
        Tile::Open(number) => {
            let (ink, digit) = art::DIGITS[usize::from(number) - 1];
            add(digit, ink);
        }
        Tile::Flag => add(art::FLAG, BLACK),
        Tile::Question => add(art::QUESTION, BLACK),
        Tile::Mine => add(art::MINE, BLACK),
        Tile::WrongFlag => {
            add(art::MINE, BLACK);
            add(art::CROSS, BLACK);
        }
    }
    image
}
