//! Pictures for the tests and examples: loading them, wearing them down, and their labels.

use std::fs;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};
use minefinder_board::{Position, Tile};
use minefinder_glyphs::{Counter, Glyph};
use minefinder_pixels::{Image, Rect, channels, rgb};

/// What happens to a picture before it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wear {
    /// Resized to this percentage.
    Scale(i32),
    /// Saved as a JPEG of this quality.
    Jpeg(u8),
}

impl Wear {
    pub const NONE: Self = Self::Scale(100);
    pub const ALL: [Self; 6] =
        [Self::NONE, Self::Scale(75), Self::Scale(125), Self::Scale(150), Self::Scale(200), Self::Jpeg(75)];

    pub fn image(self, image: &Image) -> Image {
        let (width, height) = (image.width() as u32, image.height() as u32);
        let picture = RgbImage::from_fn(width, height, |x, y| Rgb(channels(image.row(y as usize)[x as usize])));
        match self {
            Self::NONE => image.clone(),
            Self::Scale(_) => {
                let size = self.rect(image.bounds());
                convert(&resize(&picture, size.width as u32, size.height as u32, FilterType::CatmullRom))
            }
            Self::Jpeg(quality) => {
                let mut bytes = Vec::new();
                JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&picture).unwrap();
                convert(&image::load_from_memory(&bytes).unwrap().into_rgb8())
            }
        }
    }

    /// Where `rect` ends up.
    pub fn rect(self, rect: Rect) -> Rect {
        let Self::Scale(percent) = self else { return rect };
        let scaled = |edge: i32| (edge * percent + 50) / 100;
        Rect::from_edges(scaled(rect.x), scaled(rect.y), scaled(rect.right()), scaled(rect.bottom()))
    }
}

fn convert(picture: &RgbImage) -> Image {
    let pixels = picture.pixels().map(|pixel| rgb(pixel[0], pixel[1], pixel[2])).collect();
    Image::from_pixels(picture.width() as usize, picture.height() as usize, pixels).unwrap()
}

pub fn glyph_of(tile: Tile) -> Glyph {
    match tile {
        Tile::Hidden | Tile::Open(0) => Glyph::Blank,
        Tile::Open(digit) => Glyph::Digit(digit),
        Tile::Flag => Glyph::Flag,
        Tile::Question => Glyph::Question,
        Tile::Mine => Glyph::Mine,
        Tile::WrongFlag => Glyph::WrongFlag,
        Tile::Unseen => Glyph::Other,
    }
}

/// A picture whose board is known.
pub struct Labelled {
    pub name: String,
    pub image: Image,
    pub board: Rect,
    pub position: Position,
}

impl Labelled {
    /// The pictures in a folder's `index.tsv` (file, level, left, top, width, height), each with its `.txt` position.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let index = fs::read_to_string(folder.join("index.tsv")).expect("an index.tsv");
        let pictures = index.lines().skip(1).map(|line| {
            let fields: Vec<&str> = line.split('\t').collect();
            let [x, y, width, height] = [2, 3, 4, 5].map(|field| fields[field].parse().unwrap());
            let path = folder.join(fields[0]);
            Self {
                name: fields[0].to_owned(),
                image: convert(&image::open(&path).unwrap().into_rgb8()),
                board: Rect::new(x, y, width, height),
                position: fs::read_to_string(path.with_extension("txt")).unwrap().parse().unwrap(),
            }
        });
        pictures.collect()
    }

    /// Whether a counter gives the board's mine total, outright or as the mines left.
    pub fn agrees_with(&self, counter: &Counter) -> bool {
        let flags = self.position.count(Tile::Flag) + self.position.count(Tile::WrongFlag);
        let total = counter.total.map_or(counter.value + flags as i32, |total| total as i32);
        self.position.mines().is_some_and(|mines| mines as i32 == total)
    }

    /// Each cell's glyph and place on an even grid, which is some pixels out where the real one is uneven.
    pub fn cells(&self) -> impl Iterator<Item = (Glyph, Rect)> {
        let (board, size) = (self.board, self.position.size());
        let across = move |x: usize| board.x + (x as f32 * board.width as f32 / size.width() as f32).round() as i32;
        let down = move |y: usize| board.y + (y as f32 * board.height as f32 / size.height() as f32).round() as i32;
        self.position.iter().map(move |(cell, tile)| {
            let (x, y) = (usize::from(cell.x), usize::from(cell.y));
            (glyph_of(tile), Rect::from_edges(across(x), down(y), across(x + 1), down(y + 1)))
        })
    }
}
