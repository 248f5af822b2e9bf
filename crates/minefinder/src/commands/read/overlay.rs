//! The picture of `read --debug`: the grid, and a label in the corner of each cell.

use minefinder_board::Tile;
use minefinder_paint::pen::{self, Spot};
use minefinder_paint::text;
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::Reading;

const LINE: u32 = 0xff_00_ff;
const OTHER_BOARD: u32 = 0x00_a0_ff;
const DOUBT: u32 = 0xff_e0_00;
/// Small cells are enlarged to about this, so that a label leaves the glyph in sight.
const ROOMY_PITCH: f32 = 28.0;
const MOST_PIXELS: usize = 20_000_000;

pub fn draw(source: &Image, boards: &[Reading], chosen: Option<&Reading>) -> Image {
    let wanted = chosen.map_or(1, |reading| (ROOMY_PITCH / reading.grid.pitch()).ceil() as usize);
    let zoom = wanted.min((MOST_PIXELS / source.pixels().len().max(1)).isqrt()).max(1);
    let mut image = enlarged(source, zoom);
    let zoomed = |spot: Spot| spot.map(|at| at * zoom as f32);

    for (reading, number) in boards.iter().zip(1..) {
        let corners = reading.grid.corners().map(zoomed);
        let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, reading));
        let colour = if is_chosen { LINE } else { OTHER_BOARD };
        pen::outline(&mut image, corners, 1.5, colour);
        let [left, top] = corners[0].map(|at| at as i32);
        let caption = format!("board {number}: {}", reading.position.header());
        label(&mut image, &caption, Point::new(left.max(0), top - 2 * (text::HEIGHT + 2) - 2), 2, colour);
    }
    let Some(reading) = chosen else { return image };
    for (cell, tile) in reading.position.iter() {
        let (x, y) = (f32::from(cell.x), f32::from(cell.y));
        let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]].map(|at| zoomed(reading.grid.point(at)));
        pen::outline(&mut image, corners, 0.5, LINE);
        let is_doubtful = reading.doubtful.binary_search(&cell).is_ok();
        if is_doubtful {
            let inside = [[0.08, 0.08], [0.92, 0.08], [0.92, 0.92], [0.08, 0.92]];
            pen::outline(&mut image, inside.map(|[dx, dy]| zoomed(reading.grid.point([x + dx, y + dy]))), 1.5, DOUBT);
        }
        let ground = match tile {
            Tile::Open(_) => 0x00_00_00,
            Tile::Hidden => 0x00_50_c0,
            Tile::Unseen => LINE,
            _ => 0xc0_00_00,
        };
        let [left, top] = corners[0].map(|at| at as i32 + 1);
        let sign = format!("{}{}", tile.symbol(), if is_doubtful { "?" } else { "" });
        label(&mut image, &sign, Point::new(left, top), ((corners[1][0] - corners[0][0]) as i32 / 24).max(1), ground);
    }
    if let Some(rect) = reading.counter.map(|counter| counter.inset(-2)) {
        let corners =
            [[rect.x, rect.y], [rect.right(), rect.y], [rect.right(), rect.bottom()], [rect.x, rect.bottom()]];
        pen::outline(&mut image, corners.map(|corner| zoomed(corner.map(|at| at as f32))), 1.0, LINE);
    }
    image
}

fn enlarged(source: &Image, zoom: usize) -> Image {
    let mut image = Image::new(source.width() * zoom, source.height() * zoom, 0);
    for y in 0..image.height() {
        image.row_mut(y).chunks_mut(zoom).zip(source.row(y / zoom)).for_each(|(run, &pixel)| run.fill(pixel));
    }
    image
}

fn label(image: &mut Image, words: &str, corner: Point, scale: i32, ground: u32) {
    let rect = Rect::new(corner.x, corner.y, text::width(words, scale) + 2 * scale, (text::HEIGHT + 2) * scale);
    image.fill(rect, ground);
    text::draw_centred(image, words, rect, scale, 0xff_ff_ff);
}
