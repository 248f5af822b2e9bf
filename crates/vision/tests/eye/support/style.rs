//! Random skins, in the kinds that real games have.

use std::collections::HashMap;

use minefinder_board::{Cell, Position, Rng, Size, Tile};
use minefinder_paint::text;
use minefinder_pixels::{Image, Rect};

use super::Dice;
use super::draw::{DIGITS, Pen, bevel, ink_on, is_dark, points, rounded, shade, tinted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Bevelled,
    /// Flat tiles with gaps between them.
    Tiles,
    /// Flat cells with lines between them.
    Ruled,
    Chequered,
    /// Hidden cells are tiles, and open ones only digits on the ground.
    Lineless,
    /// Hidden cells join into one shape, marked by short ticks or not at all.
    Merged,
    Dithered,
    /// Ruled, under a light that fades across the board.
    Glossy,
}

impl Family {
    pub const ALL: [Self; 8] = [
        Self::Bevelled,
        Self::Tiles,
        Self::Ruled,
        Self::Chequered,
        Self::Lineless,
        Self::Merged,
        Self::Dithered,
        Self::Glossy,
    ];
}

#[derive(Clone, Debug)]
pub struct Style {
    pub family: Family,
    pub pitch: i32,
    /// The colour of the window around the board.
    pub window: u32,
    open: u32,
    hidden: u32,
    line: u32,
    /// The width of a line or of half a gap.
    gap: i32,
    radius: f32,
    /// This many of the first columns and rows are a pixel larger.
    spare: [i32; 2],
    inks: [u32; 8],
    height: f32,
    weight: f32,
    blocky: bool,
    ticks: bool,
}

impl Style {
    pub fn random(family: Family, pitch: i32, rng: &mut Rng) -> Self {
        let dark = rng.chance(0.35);
        let (grey, away) = if dark { (rng.between(25, 70), 1) } else { (rng.between(185, 240), -1) };
        let open = tinted(rng, grey, 10);
        let hidden = match family {
            Family::Bevelled if rng.chance(0.6) => shade(open, rng.pick(&[0, 0, 12])),
            _ if rng.chance(0.4) => shade(open, away * rng.between(30, 70)),
            _ => tinted(rng, grey + away * 75, 55),
        };
        let line = shade(open, away * rng.between(20, 90));
        let window = match family {
            Family::Lineless | Family::Merged if rng.chance(0.4) => open,
            Family::Bevelled if rng.chance(0.6) => hidden,
            _ => shade(open, rng.pick(&[-22, -15, 15, 22])),
        };
        let classic = [0x0000ff, 0x008000, 0xe00000, 0x000080, 0x800000, 0x008080, 0x000000, 0x606060];
        let bright = [0x7cc7ff, 0x66c266, 0xff7788, 0xee88ff, 0xddaa22, 0x66cccc, 0xbbbbbb, 0xf0f0f0];
        let gap = match family {
            Family::Tiles | Family::Lineless | Family::Merged => (pitch as f32 * rng.real(0.03, 0.09)).round() as i32,
            _ => pitch / rng.between(16, 40),
        };
        Self {
            family,
            pitch,
            window,
            open,
            hidden,
            line,
            gap: gap.max(1),
            radius: rng.pick(&[0.0, 0.1, 0.2]) * pitch as f32,
            spare: [(); 2].map(|()| if family == Family::Tiles && rng.chance(0.5) { rng.between(1, 20) } else { 0 }),
            inks: if rng.chance(0.25) {
                [ink_on(open); 8]
            } else if dark {
                bright
            } else {
                classic
            },
            height: rng.real(if pitch < 22 { 0.5 } else { 0.36 }, 0.62),
            weight: rng.real(1.3, 2.3),
            blocky: rng.chance(0.2),
            ticks: rng.chance(0.7),
        }
    }

    /// Whether nothing at all parts one hidden cell from the next.
    pub fn is_seamless(&self) -> bool {
        self.family == Family::Merged && !self.ticks
    }

    /// A colour for the hidden cell under the pointer.
    pub fn hovered(&self) -> Self {
        Self { hidden: shade(self.hidden, 25), ..self.clone() }
    }

    /// Where a cell is, from the board's top left.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let line = |axis: usize, at: u16| i32::from(at) * self.pitch + i32::from(at).min(self.spare[axis]);
        Rect::from_edges(line(0, cell.x), line(1, cell.y), line(0, cell.x + 1), line(1, cell.y + 1))
    }

    pub fn board_rect(&self, size: Size) -> Rect {
        let corner = self.cell_rect(Cell::new(size.width() as u16, size.height() as u16));
        Rect::new(0, 0, corner.x, corner.y)
    }

    pub fn board(&self, position: &Position) -> Image {
        let bounds = self.board_rect(position.size());
        let mut image = Image::new(bounds.width as usize, bounds.height as usize, 0);
        let mut drawn = HashMap::new();
        for (cell, tile) in position.iter() {
            let rect = self.cell_rect(cell);
            let is_hidden = |dx, dy| {
                let near = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
                self.family == Family::Merged && tile == Tile::Hidden && position.get(near) == Some(tile)
            };
            let joins = [is_hidden(-1, 0), is_hidden(0, -1), is_hidden(1, 0), is_hidden(0, 1)];
            let key = (tile, (cell.x + cell.y) % 2 == 1, joins, Rect { x: 0, y: 0, ..rect });
            image.paste(drawn.entry(key).or_insert_with(|| self.cell(key.0, key.1, key.2, key.3)), rect.x, rect.y);
        }
        if self.family == Family::Glossy {
            for (x, y) in points(bounds) {
                image.blend(x, y, 0xff_ff_ff, 0.3 - 0.3 * (x + y) as f32 / (bounds.width + bounds.height) as f32);
            }
        }
        image
    }

    fn cell(&self, tile: Tile, odd: bool, joins: [bool; 4], rect: Rect) -> Image {
        let (closed, gap) = (tile.is_closed(), self.gap);
        let ground = if closed { self.hidden } else { self.open };
        let mut image = Image::new(rect.width as usize, rect.height as usize, ground);
        let rule = |image: &mut Image, colour| {
            image.fill(Rect { height: gap, ..rect }, colour);
            image.fill(Rect { width: gap, ..rect }, colour);
        };
        match self.family {
            Family::Bevelled if closed => {
                bevel(&mut image, rect, (self.pitch / 9).max(2), shade(ground, 60), shade(ground, -60));
            }
            Family::Bevelled | Family::Ruled => rule(&mut image, self.line),
            Family::Glossy | Family::Dithered => {
                if closed && self.family == Family::Dithered {
                    points(rect)
                        .filter(|(x, y)| (x + y) % 2 == 0)
                        .for_each(|(x, y)| image.set(x, y, shade(ground, -90)));
                } else if closed {
                    points(rect)
                        .for_each(|(x, y)| image.blend(x, y, 0xff_ff_ff, 0.3 - 0.3 * y as f32 / rect.height as f32));
                }
                rule(&mut image, ink_on(self.open));
            }
            Family::Chequered => image.fill(rect, shade(ground, if odd { -11 } else { 0 })),
            Family::Tiles => {
                image.fill(rect, self.window);
                rounded(&mut image, rect.inset(gap), self.radius, ground);
            }
            Family::Lineless | Family::Merged => {
                image.fill(rect, self.open);
                let [left, top, right, bottom] = joins.map(|joined| if joined { -self.pitch / 2 } else { gap });
                let shape = Rect::from_edges(left, top, rect.width - right, rect.height - bottom);
                rounded(&mut image, shape, self.radius, ground);
                let (start, length, width) = (self.pitch / 5, self.pitch * 3 / 5, (self.pitch / 40).max(1));
                if self.family == Family::Merged && self.ticks {
                    let tick = |joined| if joined { shade(self.hidden, -18) } else { self.line };
                    image.fill(Rect::new(0, start, width, length), tick(joins[0]));
                    image.fill(Rect::new(start, 0, length, width), tick(joins[1]));
                }
            }
        }
        self.glyph(&mut image, tile, ground);
        image
    }

    fn glyph(&self, image: &mut Image, tile: Tile, ground: u32) {
        let (cell, ink) = (image.bounds(), ink_on(ground));
        let red = if is_dark(ground) { 0xff_50_40 } else { 0xd0_00_00 };
        let mut pen = Pen { image, cell, height: self.height.max(0.5) };
        match tile {
            Tile::Open(number @ 1..) if self.blocky && self.pitch >= 20 => {
                let scale = (self.pitch / 12).max(1);
                text::draw_centred(pen.image, &number.to_string(), cell, scale, self.inks[usize::from(number - 1)]);
            }
            Tile::Open(number @ 1..) => {
                pen.height = self.height;
                pen.stroke(DIGITS[usize::from(number - 1)], self.weight, self.inks[usize::from(number - 1)]);
            }
            Tile::Flag => {
                pen.stroke(&[(1.0, 0.0), (1.0, 10.0), (-0.5, 10.0), (3.5, 10.0)], 1.3, ink);
                pen.stroke(&[(1.5, 0.6), (6.0, 2.8), (1.5, 5.0), (1.5, 2.0), (3.5, 2.8), (1.8, 3.6)], 1.9, red);
            }
            Tile::Question => {
                pen.stroke(
                    &[(0.5, 2.0), (1.5, 0.3), (4.3, 0.3), (5.4, 2.2), (4.6, 4.0), (3.0, 5.3), (3.0, 6.8)],
                    1.7,
                    ink,
                );
                pen.stroke(&[(3.0, 9.8)], 2.1, ink);
            }
            Tile::Mine | Tile::WrongFlag => {
                pen.stroke(&[(3.0, 5.0)], 8.5, ink);
                pen.stroke(&[(3.0, -0.8), (3.0, 10.8), (3.0, 5.0), (-2.8, 5.0), (8.8, 5.0)], 1.2, ink);
                pen.stroke(&[(-0.9, 1.1), (6.9, 8.9), (3.0, 5.0), (6.9, 1.1), (-0.9, 8.9)], 1.2, ink);
                if tile == Tile::WrongFlag {
                    pen.stroke(&[(-2.3, -0.3), (8.3, 10.3), (3.0, 5.0), (8.3, -0.3), (-2.3, 10.3)], 1.8, red);
                }
            }
            _ => {}
        }
    }
}
