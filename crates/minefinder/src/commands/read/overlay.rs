//! The picture of `read --debug`: the grid, and a label in the corner of each cell.

use minefinder_board::Tile;
use minefinder_paint::text;
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::Reading;

use crate::brush::frame;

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
    let zoom = zoom as i32;
    let zoomed = |rect: Rect| Rect::new(rect.x * zoom, rect.y * zoom, rect.width * zoom, rect.height * zoom);

    for (reading, number) in boards.iter().zip(1..) {
        let bounds = zoomed(reading.grid.bounds());
        let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, reading));
        let colour = if is_chosen { LINE } else { OTHER_BOARD };
        frame(&mut image, bounds.inset(-2), 2, colour);
        let caption = format!("board {number}: {}", reading.position.header());
        label(&mut image, &caption, Point::new(bounds.x.max(0), bounds.y - 2 * (text::HEIGHT + 2) - 2), 2, colour);
    }
    let Some(reading) = chosen else { return image };
    for (cell, tile) in reading.position.iter() {
        let rect = zoomed(reading.grid.cell_rect(cell));
        let is_doubtful = reading.doubtful.contains(&cell);
        let (width, colour) = if is_doubtful { (3, DOUBT) } else { (1, LINE) };
        frame(&mut image, Rect { width: rect.width + 1, height: rect.height + 1, ..rect }, width, colour);
        let ground = match tile {
            Tile::Open(_) => 0x00_00_00,
            Tile::Hidden => 0x00_50_c0,
            Tile::Unseen => LINE,
            _ => 0xc0_00_00,
        };
        let corner = Point::new(rect.x + 1, rect.y + 1);
        label(&mut image, &tile.symbol().to_string(), corner, (rect.width / 24).max(1), ground);
    }
    if let Some(counter) = reading.counter {
        frame(&mut image, zoomed(counter).inset(-3), 2, LINE);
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
