//! Drawing into a buffer of `0x00RRGGBB` pixels. Everything is clipped.

use std::ops::Range;

use image::RgbaImage;

pub type Point = (i32, i32);

pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize) -> Canvas<'a> {
        Canvas { pixels, width }
    }

    pub fn size(&self) -> Point {
        (self.width as i32, (self.pixels.len() / self.width) as i32)
    }

    /// A canvas for some of the rows.
    pub fn band(&mut self, rows: Range<i32>) -> Canvas<'_> {
        let rows = clip(rows.start, rows.end - rows.start, self.size().1);
        Canvas { pixels: &mut self.pixels[rows.start * self.width..rows.end * self.width], width: self.width }
    }

    pub fn fill(&mut self, corner: Point, size: Point, colour: u32) {
        self.rows(corner, size).for_each(|(_, row)| row.fill(colour));
    }

    pub fn tint(&mut self, corner: Point, size: Point, colour: u32, opacity: u8) {
        self.rows(corner, size).flat_map(|(_, row)| row).for_each(|pixel| *pixel = blend(*pixel, colour, opacity));
    }

    pub fn draw(&mut self, sprite: &RgbaImage, corner: Point) {
        let (width, skipped) = (sprite.width() as usize, (-corner.0).max(0) as usize);
        let source = sprite.as_raw().as_chunks::<4>().0;
        for (y, row) in self.rows(corner, (width as i32, sprite.height() as i32)) {
            for (pixel, &[red, green, blue, alpha]) in row.iter_mut().zip(source[y * width..].iter().skip(skipped)) {
                let colour = u32::from_be_bytes([0, red, green, blue]);
                match alpha {
                    0 => {}
                    255 => *pixel = colour,
                    _ => *pixel = blend(*pixel, colour, alpha),
                }
            }
        }
    }

    /// The visible part of each row of a rectangle, with the row's number in the rectangle.
    fn rows(&mut self, (x, y): Point, (width, height): Point) -> impl Iterator<Item = (usize, &mut [u32])> {
        let (columns, rows) = (clip(x, width, self.size().0), clip(y, height, self.size().1));
        let lines = self.pixels[rows.start * self.width..rows.end * self.width].chunks_mut(self.width);
        rows.zip(lines).map(move |(row, line)| ((row as i32 - y) as usize, &mut line[columns.clone()]))
    }
}

fn clip(start: i32, length: i32, limit: i32) -> Range<usize> {
    start.clamp(0, limit) as usize..(start + length.max(0)).clamp(0, limit) as usize
}

pub fn blend(under: u32, over: u32, opacity: u8) -> u32 {
    minefinder_pixels::mix(under, over, f32::from(opacity) / 255.0)
}
