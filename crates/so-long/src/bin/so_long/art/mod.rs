//! How a map looks, in the window and in pictures.

mod canvas;
pub mod font;
mod sprites;
mod textures;

use std::collections::HashMap;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use so_long::{Cell, Direction, Map, Tile};

pub use canvas::{Canvas, Point, blend};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    Floor,
    Wall,
    /// Laid over a wall that has floor below it.
    Cliff,
    Collectible,
    ShutExit,
    OpenExit,
    Patrol,
    Standing(Direction),
    Walking(Direction),
    Hint(Direction),
}

/// The frames of every look.
pub struct Tileset {
    frames: HashMap<Look, Vec<RgbaImage>>,
    /// Whether the ground gets edges and shadows, which suit only the built-in art.
    has_relief: bool,
}

impl Tileset {
    pub fn built_in() -> Tileset {
        use Direction::{Down, Left, Right, Up};
        let named = [
            (Look::Floor, "floor"),
            (Look::Wall, "wall"),
            (Look::Cliff, "cliff"),
            (Look::Collectible, "collectible"),
            (Look::ShutExit, "shut-exit"),
            (Look::OpenExit, "open-exit"),
            (Look::Patrol, "patrol"),
            (Look::Standing(Up), "standing-up"),
            (Look::Standing(Down), "standing-down"),
            (Look::Standing(Right), "standing-right"),
            (Look::Walking(Up), "walking-up"),
            (Look::Walking(Down), "walking-down"),
            (Look::Walking(Right), "walking-right"),
            (Look::Hint(Right), "hint"),
        ];
        let mut frames = HashMap::from(named.map(|(look, name)| (look, sprites::frames(name))));
        for look in [Look::Standing, Look::Walking, Look::Hint] {
            frames.insert(look(Left), frames[&look(Right)].iter().map(imageops::flip_horizontal).collect());
        }
        frames.insert(Look::Hint(Down), frames[&Look::Hint(Right)].iter().map(imageops::rotate90).collect());
        frames.insert(Look::Hint(Up), frames[&Look::Hint(Right)].iter().map(imageops::rotate270).collect());
        Tileset { frames, has_relief: true }
    }

    /// The same tiles, `size` pixels each way.
    pub fn scaled(&self, size: i32) -> Tileset {
        let scale = |frame: &RgbaImage| {
            let filter = if frame.width() > size as u32 { FilterType::Triangle } else { FilterType::Nearest };
            imageops::resize(frame, size as u32, size as u32, filter)
        };
        let frames = self.frames.iter().map(|(&look, frames)| (look, frames.iter().map(scale).collect())).collect();
        Tileset { frames, has_relief: self.has_relief && size as usize >= sprites::DOTS }
    }

    /// The side of a tile, once [scaled](Tileset::scaled).
    pub fn size(&self) -> i32 {
        self.get(Look::Floor, 0).width() as i32
    }

    /// Frames repeat, so any number will do.
    pub fn get(&self, look: Look, frame: usize) -> &RgbaImage {
        let frames = &self.frames[&look];
        &frames[frame % frames.len()]
    }

    /// Draws floor and walls, with the map's top left corner at `origin`.
    pub fn draw_ground(&self, canvas: &mut Canvas, map: &Map, origin: Point) {
        for (cell, corner) in self.visible(canvas.size(), map, origin) {
            let is_wall = map.tile(cell) == Tile::Wall;
            if !is_wall || !self.has_relief {
                canvas.draw(self.get(Look::Floor, scatter(cell)), corner);
            }
            if is_wall {
                canvas.draw(self.get(Look::Wall, scatter(cell)), corner);
            }
            if self.has_relief {
                self.draw_relief(canvas, map, cell, corner);
            }
        }
    }

    fn draw_relief(&self, canvas: &mut Canvas, map: &Map, cell: Cell, (x, y): Point) {
        const SHADOW: u32 = 0x2a_4a_80;
        let size = self.size();
        let dot = size / sprites::DOTS as i32;
        let [up, down, left, right] = Direction::ALL.map(|way| map.tile(cell.toward(way)) != Tile::Wall);
        if map.tile(cell) != Tile::Wall {
            // A faint chequer makes moves easy to count.
            canvas.tint((x, y), (size, size), SHADOW, 10 * ((cell.x + cell.y) % 2) as u8);
            let top = if up { 0 } else { 3 * dot };
            canvas.tint((x, y), (size, top), SHADOW, 50);
            canvas.tint((x, y + top), (if left { 0 } else { 2 * dot }, size - top), SHADOW, 50);
            return;
        }
        if up {
            canvas.fill((x, y + dot), (size, dot), sprites::FROST);
        }
        if down || cell.y + 1 == map.height() {
            canvas.draw(self.get(Look::Cliff, scatter(cell)), (x, y));
        }
        let edges = [(up, (x, y), (size, dot)), (left, (x, y), (dot, size)), (right, (x + size - dot, y), (dot, size))];
        for (_, corner, extent) in edges.into_iter().filter(|edge| edge.0) {
            canvas.fill(corner, extent, sprites::OUTLINE);
        }
    }

    /// Draws the collectibles and the exit as they look on `beat` of their animation.
    pub fn draw_things(&self, canvas: &mut Canvas, map: &Map, origin: Point, beat: usize) {
        for (cell, corner) in self.visible(canvas.size(), map, origin) {
            let look = match map.tile(cell) {
                Tile::Collectible => Look::Collectible,
                Tile::Exit if map.collectibles() > 0 => Look::ShutExit,
                Tile::Exit => Look::OpenExit,
                _ => continue,
            };
            canvas.draw(self.get(look, beat + scatter(cell)), corner);
        }
    }

    /// The cells that show on a canvas of this size, with their corners.
    fn visible(&self, (width, height): Point, map: &Map, origin: Point) -> impl Iterator<Item = (Cell, Point)> + use<> {
        let size = self.size();
        let span = move |start: i32, extent: i32, cells: usize| {
            (-start / size).max(0)..((extent - start) / size + 1).min(cells as i32)
        };
        let columns = span(origin.0, width, map.width());
        let cells = span(origin.1, height, map.height()).flat_map(move |y| columns.clone().map(move |x| (x, y)));
        cells.map(move |(x, y)| (Cell { x: x as usize, y: y as usize }, (origin.0 + x * size, origin.1 + y * size)))
    }
}

/// A number that varies from cell to cell without a visible pattern.
fn scatter(cell: Cell) -> usize {
    let mixed = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed.wrapping_mul(mixed >> 15 | 1) >> 20) as usize
}
