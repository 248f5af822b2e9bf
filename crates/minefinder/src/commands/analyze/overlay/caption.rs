//! The reason and the key under a picture.

use minefinder_analysis::Analysis;
use minefinder_analysis::words::wrap;
use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_paint::Tiles;
use minefinder_paint::pen::{Spot, Writing};
use minefinder_pixels::{Image, Point, Rect};

use super::patch::{BLACK, GREY, Patch, WHITE};
use crate::commands::analyze::marks::{Look, Marks};
use crate::commands::analyze::page::{Kind, Need, Page};
use crate::words::percent;

/// A narrower caption would have only a few words on a line.
const LEAST_WIDTH: usize = 480;

/// Laid out from its own top left.
pub struct Caption {
    width: usize,
    /// The height of a capital, which sets every other length.
    unit: f32,
    bottom: f32,
    lines: Vec<(Spot, Writing, String)>,
    key: Vec<(Spot, Look)>,
    tiles: Tiles,
}

impl Caption {
    pub fn new(picture_width: usize, analysis: &Analysis, marks: &Marks, page: &Page) -> Self {
        let width = picture_width.max(LEAST_WIDTH);
        let unit = (7.0 + width as f32 / 110.0).max(width as f32 / 90.0).round();
        let tiles = Tiles::new((unit / 7.0).round() as i32);
        let mut caption = Self { width, unit, bottom: unit * 1.3, lines: Vec::new(), key: Vec::new(), tiles };
        if let Err(impossible) = &analysis.outcome {
            let mut text = format!("{impossible}.");
            text[..1].make_ascii_uppercase();
            caption.paragraph(&text, Writing::new(unit, BLACK).bold());
        }
        for block in page.blocks.iter().filter(|block| block.need > Need::Spare) {
            match block.kind {
                Kind::Headline => caption.paragraph(&block.text, Writing::new(unit, BLACK).bold()),
                Kind::Plain => caption.paragraph(&block.text, Writing::new(unit, BLACK)),
                Kind::Aside | Kind::Drawn | Kind::Gap => {}
            }
        }
        let mut key: Vec<_> = marks.kinds().into_iter().map(|(mark, look)| (look, mark.meaning().to_owned())).collect();
        key.extend(marks.other_risk.map(|risk| (Look::plain(Tile::Hidden), format!("{} risk", percent(risk)))));
        caption.add_key(key);
        caption
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        (self.bottom + self.unit / 2.0) as usize
    }

    fn paragraph(&mut self, text: &str, writing: Writing) {
        let room = self.width as f32 - 2.0 * self.unit;
        for line in wrap(text, |line| writing.width(line) <= room) {
            self.lines.push(([self.unit, self.bottom], writing, line));
            self.bottom += (1.9 * self.unit).round();
        }
        self.bottom += (0.4 * self.unit).round();
    }

    fn add_key(&mut self, key: Vec<(Look, String)>) {
        let (writing, pitch) = (Writing::new(0.9 * self.unit, GREY), self.tiles.pitch() as f32);
        let mut left = self.unit;
        for (look, meaning) in key {
            let width = (pitch + 2.0 * self.unit + writing.width(&meaning)).round();
            if left + width > self.width as f32 {
                (left, self.bottom) = (self.unit, self.bottom + (1.35 * pitch).round());
            }
            self.key.push(([left, self.bottom], look));
            let corner = [left + pitch + 0.6 * self.unit, self.bottom + (pitch - 0.9 * self.unit) / 2.0];
            self.lines.push((corner, writing, meaning));
            left += width;
        }
        self.bottom += if self.key.is_empty() { 0.0 } else { 1.2 * pitch };
    }

    pub fn draw(&self, image: &mut Image, top: usize) {
        // A mark on a cell beyond the picture's edge may have reached down here.
        image.fill(Rect::new(0, top as i32, self.width as i32, self.height() as i32), WHITE);
        for ([x, y], writing, text) in &self.lines {
            writing.write(image, text, [*x, y + top as f32]);
        }
        let mut sample = Position::hidden(Size::new(1, 1).expect("1x1 is a size"), None);
        for &([x, y], look) in &self.key {
            let (corner, pitch) = (Point::new(x as i32, y as i32 + top as i32), self.tiles.pitch() as f32);
            sample.set(Cell::default(), look.tile);
            self.tiles.draw_board(image, corner, &sample);
            let point = |[across, down]: Spot| [corner.x as f32 + across * pitch, corner.y as f32 + down * pitch];
            let patch = Patch::new(&point, [0.0; 2]);
            patch.draw_face(image, look);
            patch.draw_ring(image, look);
        }
    }
}
