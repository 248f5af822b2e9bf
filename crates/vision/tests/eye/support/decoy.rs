//! What else a screen shows: wallpaper, text, and grids that are no Minesweeper.

use minefinder_board::Rng;
use minefinder_paint::text;
use minefinder_pixels::{Image, Rect};

use super::Dice;
use super::draw::{DIGITS, Pen, bevel, ink_on, points, prose, rounded, tinted};
use super::files::rescaled;

#[derive(Clone, Copy, Debug)]
pub enum Decoy {
    Photo,
    Text,
    Sudoku,
    Spreadsheet,
    Calendar,
    Chessboard,
    Icons,
}

impl Decoy {
    pub const ALL: [Self; 7] =
        [Self::Photo, Self::Text, Self::Sudoku, Self::Spreadsheet, Self::Calendar, Self::Chessboard, Self::Icons];

    pub fn draw(self, rng: &mut Rng) -> Image {
        let paper = rng.pick(&[0xff_ff_ff, 0xe6_e6_e6, 0x24_26_2a]);
        let (ink, pitch) = (ink_on(paper), rng.between(18, 56));
        let mut table = |columns: i32, rows: i32, width: i32, draw: &mut dyn FnMut(&mut Pen, i32, &mut Rng)| {
            let mut image = Image::new((columns * width + 40) as usize, (rows * pitch + 40) as usize, paper);
            for (x, y) in points(Rect::new(0, 0, columns, rows)) {
                let cell = Rect::new(20 + x * width, 20 + y * pitch, width, pitch);
                draw(&mut Pen { image: &mut image, cell, height: 0.5 }, y * columns + x, rng);
            }
            image
        };
        let rule = |pen: &mut Pen| {
            let outer = Rect { width: pen.cell.width + 1, height: pen.cell.height + 1, ..pen.cell };
            bevel(pen.image, outer, 1, 0x90_90_90, 0x90_90_90);
        };
        let write = |pen: &mut Pen, number: i32| {
            text::draw_centred(pen.image, &number.to_string(), pen.cell, (pitch / 20).max(1), ink);
        };
        match self {
            Self::Photo => photo(rng.between(300, 900) as usize, rng.between(300, 700) as usize, rng),
            Self::Text => {
                let mut image = Image::new(rng.between(300, 700) as usize, rng.between(200, 500) as usize, paper);
                let bounds = image.bounds().inset(8);
                prose(&mut image, bounds, rng.between(1, 2), ink, rng);
                image
            }
            Self::Sudoku => table(9, 9, pitch, &mut |pen, index, rng| {
                if rng.chance(0.38) {
                    if pitch % 3 == 0 {
                        pen.image.fill(pen.cell, if paper > 0x80_00_00 { 0xc8_d0_e0 } else { 0x48_48_58 });
                    }
                    let (x, y) = (index % 9, index / 9);
                    pen.stroke(DIGITS[((x * 4 + y * 3 + y / 3 + pitch) % 9) as usize], 1.6, ink);
                }
                rule(pen);
            }),
            Self::Spreadsheet => table(10, 14, if pitch % 2 == 0 { pitch } else { 3 * pitch }, &mut |pen, _, rng| {
                rule(pen);
                if rng.chance(0.4) {
                    write(pen, rng.between(0, if pitch % 4 == 0 { 4 } else { 99 }));
                }
            }),
            Self::Calendar => table(7, 6, pitch, &mut |pen, index, _| {
                rule(pen);
                write(pen, (index + 26) % 31 + 1);
            }),
            Self::Chessboard => table(8, 8, pitch, &mut |pen, index, _| {
                pen.image.fill(pen.cell, if (index + index / 8) % 2 == 0 { 0xf0_d9_b5 } else { 0xb5_88_63 });
            }),
            Self::Icons => table(8, 6, pitch, &mut |pen, _, rng| {
                rounded(pen.image, pen.cell.inset(pitch / 8), pitch as f32 / 6.0, tinted(rng, 128, 110));
                let letter = char::from(b'A' + rng.below(26) as u8).to_string();
                text::draw_centred(pen.image, &letter, pen.cell, pitch / 16, ink);
            }),
        }
    }
}

/// Blotches of colour at three scales, with grain.
pub fn photo(width: usize, height: usize, rng: &mut Rng) -> Image {
    let mut image = Image::new(width, height, 0);
    for (blotch, opacity) in [(160, 1.0), (23, 0.3), (3, 0.12)] {
        let (columns, rows) = (width / blotch + 2, height / blotch + 2);
        let colours = (0..columns * rows).map(|_| tinted(rng, 128, 120)).collect();
        let layer = rescaled(&Image::from_pixels(columns, rows, colours).unwrap(), blotch as f32, false);
        points(image.bounds()).for_each(|(x, y)| image.blend(x, y, layer.get(x, y).unwrap(), opacity));
    }
    image
}
