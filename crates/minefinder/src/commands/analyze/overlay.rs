//! The answer as a picture: marks over the user's screenshot, or over a drawn board with axes and a legend.

use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_paint::{Tiles, text};
use minefinder_pixels::{Image, Point, Rect, channels};

use super::marks::{Mark, Marks};
use super::source::Photo;
use super::study::Study;
use crate::brush::{Stroke, frame, mix, stroke, tint};
use crate::words::{percent, short_percent};

// Okabe and Ito's colours for colour-blind readers. Each mark has its own shape or text too.
const BLUE: u32 = 0x00_72_b2;
const SKY: u32 = 0x56_b4_e9;
const ORANGE: u32 = 0xe6_9f_00;
const VERMILION: u32 = 0xd5_5e_00;
const YELLOW: u32 = 0xf0_e4_42;
const PURPLE: u32 = 0xcc_79_a7;
const GREY: u32 = 0x50_50_50;
const WHITE: u32 = 0xff_ff_ff;
const BLACK: u32 = 0;

const TICK: [Stroke; 2] = [[(0.25, 0.53), (0.43, 0.71)], [(0.43, 0.71), (0.76, 0.31)]];
const CROSS: [Stroke; 2] = [[(0.22, 0.22), (0.78, 0.78)], [(0.22, 0.78), (0.78, 0.22)]];
const SPIKES: [Stroke; 4] =
    [[(0.5, 0.2), (0.5, 0.8)], [(0.2, 0.5), (0.8, 0.5)], [(0.3, 0.3), (0.7, 0.7)], [(0.3, 0.7), (0.7, 0.3)]];
const DOT: [Stroke; 1] = [[(0.5, 0.5); 2]];

pub fn draw(study: &Study, marks: &Marks) -> Image {
    let (mut image, rects) = match &study.photo {
        Some(photo) => (with_axes(photo, study.shown.size()), photo.rects.clone()),
        None => drawn_board(&study.shown, marks),
    };
    let mut marked: Vec<_> = study.shown.iter().zip(rects).filter(|(_, rect)| !rect.is_empty()).collect();
    // These reach past their cell, so they go on top.
    marked.sort_by_key(|&((cell, _), _)| {
        matches!(marks.get(cell), Some((Mark::Best | Mark::FirstClue | Mark::Conflict, _)))
    });
    for ((cell, tile), rect) in marked {
        if let Some((mark, risk)) = marks.get(cell) {
            draw_mark(&mut image, rect, tile, mark, risk);
        }
    }
    image
}

/// The user's picture, with the columns and rows numbered on a side of the board that has room.
fn with_axes(photo: &Photo, size: Size) -> Image {
    let mut image = photo.image.clone();
    let whole = image.bounds();
    // A cut side's unseen cells may have no place in the picture, but the middle lines always have one.
    let across: Vec<Rect> = photo.rects.chunks(size.width()).nth(size.height() / 2).unwrap_or_default().to_vec();
    let down: Vec<Rect> = photo.rects.iter().skip(size.width() / 2).step_by(size.width()).copied().collect();
    let middle = across[size.width() / 2];
    let scale = (middle.width.min(middle.height) / 24).max(1);
    let widest = text::width(&(size.width().max(size.height()) - 1).to_string(), scale);
    let (width, height, board) = (widest + 2 * scale, (text::HEIGHT + 2) * scale, photo.bounds);
    let top = [board.y - height - scale, board.bottom() + scale];
    let top = top.into_iter().find(|&y| y >= 0 && y + height <= whole.bottom());
    let left = [board.x - width - scale, board.right() + scale];
    let left = left.into_iter().find(|&x| x >= 0 && x + width <= whole.right());
    let columns = across.iter().map(|cell| top.map(|y| Rect::new(cell.x, y, cell.width, height)));
    let rows = down.iter().map(|cell| left.map(|x| Rect::new(x, cell.y, width, cell.height)));
    for (number, place) in columns.enumerate().chain(rows.enumerate()) {
        if let Some(place) = place.filter(|place| place.width >= widest && place.height >= height) {
            tint(&mut image, place, WHITE, 0.85);
            text::draw_centred(&mut image, &number.to_string(), place, scale, GREY);
        }
    }
    image
}

/// The board with its axes and legend, and where each cell is.
fn drawn_board(position: &Position, marks: &Marks) -> (Image, Vec<Rect>) {
    let size = position.size();
    let scale = if size.width().max(size.height()) > 60 { 1 } else { 2 };
    let tiles = Tiles::new(scale);
    let (pitch, corner) = (tiles.pitch(), Point::new(tiles.pitch() * 3 / 2, tiles.pitch()));
    let (board_width, board_height) = (pitch * size.width() as i32, pitch * size.height() as i32);

    let example = |(cell, mark, risk): (Cell, Mark, f64)| (position[cell], Some((mark, risk)), mark.meaning().into());
    let mut legend: Vec<(_, _, String)> = marks.kinds().into_iter().map(example).collect();
    legend.extend(marks.other_risk.map(|risk| (Tile::Hidden, None, format!("{} risk", percent(risk)))));
    let widths = legend.iter().map(|(.., meaning)| pitch * 2 + text::width(meaning, scale));
    let line_width = board_width.max(widths.clone().max().unwrap_or(0));
    let mut next = Point::new(0, board_height + pitch / 2);
    let place = |width: i32| {
        if next.x > 0 && next.x + width > line_width {
            next = Point::new(0, next.y + pitch * 5 / 4);
        }
        next.x += width;
        Point::new(corner.x + next.x - width, corner.y + next.y)
    };
    let places: Vec<Point> = widths.map(place).collect();
    let bottom = places.last().map_or(corner.y + board_height, |last| last.y + pitch);

    let mut image = Image::new((corner.x + line_width + pitch / 2) as usize, (bottom + pitch / 2) as usize, WHITE);
    tiles.draw_board(&mut image, corner, position);
    let rects: Vec<Rect> = size.cells().map(|cell| tiles.cell_rect(corner, cell)).collect();
    let step = if size.width() > 100 { 2 } else { 1 };
    for x in (0..size.width()).step_by(step) {
        text::draw_centred(&mut image, &x.to_string(), rects[x].shifted(0, -pitch), scale, GREY);
    }
    for (y, row) in rects.chunks(size.width()).enumerate() {
        text::draw_centred(
            &mut image,
            &y.to_string(),
            Rect::new(pitch / 4, row[0].y, pitch * 5 / 4, pitch),
            scale,
            GREY,
        );
    }
    for ((tile, mark, meaning), at) in legend.into_iter().zip(places) {
        let mut one_cell = Position::hidden(Size::new(1, 1).expect("1x1 is a size"), None);
        one_cell.set(Cell::new(0, 0), tile);
        tiles.draw_board(&mut image, at, &one_cell);
        if let Some((mark, risk)) = mark {
            draw_mark(&mut image, Rect::new(at.x, at.y, pitch, pitch), tile, mark, risk);
        }
        let baseline = at.y + (pitch - text::HEIGHT * scale) / 2;
        text::draw(&mut image, &meaning, Point::new(at.x + pitch * 5 / 4, baseline), scale, BLACK);
    }
    (image, rects)
}

fn draw_mark(image: &mut Image, cell: Rect, tile: Tile, mark: Mark, risk: f64) {
    let side = cell.width.min(cell.height);
    let line = (side / 16).max(1);
    let face = cell.inset(line);
    let label = |image: &mut Image, back: u32, opacity: f32, front: u32| {
        let scale = (face.width.min(face.height) / text::width("00", 1)).max(1);
        // A doubtful flag stays in sight, above its risk.
        let strip = (text::HEIGHT + 1) * scale;
        let face = if tile == Tile::Flag { Rect::new(face.x, face.bottom() - strip, face.width, strip) } else { face };
        tint(image, face, back, opacity);
        text::draw_centred(image, &short_percent(risk), face, scale, front);
    };
    match mark {
        Mark::Safe => {
            image.fill(face, BLUE);
            stroke(image, cell, &TICK, 0.07, WHITE);
        }
        Mark::WrongFlag => {
            tint(image, face, BLUE, 0.55);
            stroke(image, cell, &CROSS, 0.05, WHITE);
            frame(image, cell, line, BLUE);
        }
        Mark::Mine => {
            image.fill(face, ORANGE);
            stroke(image, cell, &SPIKES, 0.035, BLACK);
            stroke(image, cell, &DOT, 0.19, BLACK);
        }
        Mark::Best => {
            frame(image, cell.inset(-2 * line), 2 * line, YELLOW);
            label(image, YELLOW, 1.0, BLACK);
            frame(image, cell.inset(-line), 2 * line, BLACK);
        }
        Mark::FiftyFifty => label(image, PURPLE, 1.0, BLACK),
        Mark::Dead => label(image, GREY, 0.9, WHITE),
        Mark::Risk => label(image, mix(WHITE, VERMILION, 0.7 * risk as f32), 0.92, BLACK),
        Mark::FirstClue | Mark::Conflict => {
            frame(image, cell.inset(-2 * line), line, BLACK);
            frame(image, cell.inset(-line), 2 * line, if mark == Mark::Conflict { VERMILION } else { YELLOW });
            frame(image, face, line, BLACK);
        }
        Mark::Clue => frame(image, face, line, if is_dark(image, face) { SKY } else { BLUE }),
    }
}

fn is_dark(image: &Image, rect: Rect) -> bool {
    let greens = || image.rows(rect).flatten().map(|&pixel| channels(pixel)[1]);
    2 * greens().filter(|&green| green < 0x70).count() > greens().count()
}
