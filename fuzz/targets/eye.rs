//! The eye, on drawn boards that are cropped, stretched and painted over. Random pixels would never hold a grid.
#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_paint::Tiles;
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::{Reading, Tracker, read_all, read_within, reread};

const SYMBOLS: &[u8; 16] = b"HH012345678F?*X~";

#[derive(Arbitrary, Debug)]
struct Picture {
    sides: [u8; 2],
    margin: u8,
    background: u32,
    tiles: [u8; 32],
    changes: Vec<Change>,
}

#[derive(Arbitrary, Debug)]
enum Change {
    Fill([u8; 4], u32),
    Crop([u8; 4]),
    Stretch([u8; 2]),
    Copy([u8; 4], [u8; 2]),
    Recolour(u32),
    /// Shows the picture so far to the tracker, as a frame of a live game.
    Show,
    /// Reads within these corners, as a board of this size if it is one.
    Outline([[i16; 2]; 4], [u8; 2]),
}

libfuzzer_sys::fuzz_target!(|picture: Picture| {
    let mut image = draw(&picture);
    let mut tracker = Tracker::new();
    for change in picture.changes.iter().take(8) {
        let rect = |edges: &[u8; 4]| Rect::new(edges[0].into(), edges[1].into(), edges[2].into(), edges[3].into());
        match change {
            Change::Fill(edges, colour) => image.fill(rect(edges), colour & 0xff_ffff),
            Change::Crop(edges) => image = image.crop(rect(edges)),
            Change::Stretch([width, height]) => image = stretched(&image, (*width).into(), (*height).into()),
            Change::Copy(edges, [x, y]) => image.paste(&image.crop(rect(edges)), (*x).into(), (*y).into()),
            Change::Recolour(mask) => image.pixels_mut().iter_mut().for_each(|pixel| *pixel ^= mask & 0xff_ffff),
            Change::Show => tracker.update(&image).into_iter().for_each(check),
            Change::Outline(corners, [width, height]) => {
                let size = Size::new((width % 16).into(), (height % 16).into()).ok();
                read_within(&image, corners.map(|corner| corner.map(|at| f32::from(at % 300))), size)
                    .iter()
                    .for_each(check);
            }
        }
    }
    for reading in read_all(&image) {
        check(&reading);
        check(&reread(&image, &reading, &[(Cell::new(1, 1), Tile::Open(picture.margin % 9))]));
    }
});

fn draw(picture: &Picture) -> Image {
    let [width, height] = picture.sides.map(|side| 1 + usize::from(side % 10));
    let size = Size::new(width, height).unwrap();
    let tiles = picture.tiles.iter().cycle().take(size.area());
    let tiles = tiles.map(|&byte| Tile::from_symbol(SYMBOLS[usize::from(byte % 16)].into()).unwrap()).collect();
    let margin = usize::from(picture.margin % 32);
    let mut image = Image::new(16 * width + 2 * margin, 16 * height + 2 * margin, picture.background & 0xff_ffff);
    let corner = Point::new(margin as i32, margin as i32);
    Tiles::new(1).draw_board(&mut image, corner, &Position::from_tiles(size, None, tiles).unwrap());
    image
}

fn stretched(image: &Image, width: usize, height: usize) -> Image {
    let source =
        |x: usize, y: usize| image.get((x * image.width() / width) as i32, (y * image.height() / height) as i32);
    let pixels = (0..width * height).map(|index| source(index % width, index / width).unwrap_or(0));
    Image::from_pixels(width, height, pixels.collect()).unwrap()
}

fn check(reading: &Reading) {
    let size = reading.position.size();
    assert_eq!(reading.grid.size(), size);
    assert!(size.cells().all(|cell| !reading.grid.cell_rect(cell).is_empty()));
    assert!(reading.doubtful.iter().all(|&cell| size.contains(cell)));
}
