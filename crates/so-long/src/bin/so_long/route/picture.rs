//! A route drawn over the game's tiles.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgb, RgbImage};
use so_long::{Cell, Direction, Map, Route};

use crate::art::{Canvas, Look, Tileset, blend};

/// Tiles shrink until the picture has no more pixels than this.
const MOST_PIXELS: usize = 16_000_000;
/// The line fades through these from the start to the exit.
const COLOURS: [u32; 4] = [0x0a_9a_4a, 0x7a_3c_e0, 0xe0_2a_8c, 0xe8_3a_1c];

pub fn save(map: &Map, route: &Route, tiles: &Tileset, path: &Path) -> anyhow::Result<()> {
    let size =
        [32, 16, 8, 4, 2].into_iter().find(|size| map.width() * map.height() * size * size <= MOST_PIXELS).unwrap_or(1);
    let (width, height) = (map.width() * size, map.height() * size);
    let mut pixels = vec![0; width * height];
    draw(&mut Canvas::new(&mut pixels, width), map, route, &tiles.scaled(size as i32));
    let picture = RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let [_, red, green, blue] = pixels[y as usize * width + x as usize].to_be_bytes();
        Rgb([red, green, blue])
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(minefinder_files::write(path, png.get_ref())?)
}

fn draw(canvas: &mut Canvas, map: &Map, route: &Route, tiles: &Tileset) {
    let size = tiles.size();
    let corner = |cell: Cell| (cell.x as i32 * size, cell.y as i32 * size);
    tiles.draw_ground(canvas, map, (0, 0));

    // The line keeps to the right of each cell's middle, so that the way there and the way back both show.
    let (thickness, lane) = ((size / 8).max(1), size / 8);
    let point = |cell: Cell, steps: [Direction; 2]| {
        let (x, y) = corner(cell);
        let shift = |axis: fn((isize, isize)) -> isize| {
            steps.iter().map(|step| axis(step.offset())).sum::<isize>().signum() as i32
        };
        (x + (size - thickness) / 2 - lane * shift(|way| way.1), y + (size - thickness) / 2 + lane * shift(|way| way.0))
    };
    let mut pen = None;
    for (index, (from, step)) in super::moves(map, route).enumerate() {
        let along = (index * 256 * (COLOURS.len() - 1)) / route.steps.len();
        let colour = blend(COLOURS[along / 256], COLOURS[along / 256 + 1], along as u8);
        let turn = |other: Option<&Direction>| other.copied().filter(|&other| other != step.opposite()).unwrap_or(step);
        let start = point(from, [turn(index.checked_sub(1).and_then(|before| route.steps.get(before))), step]);
        let end = point(from.toward(step), [step, turn(route.steps.get(index + 1))]);
        for (a, b) in [(pen.unwrap_or(start), start), (start, end)] {
            canvas.fill(
                (a.0.min(b.0), a.1.min(b.1)),
                ((a.0 - b.0).abs() + thickness, (a.1 - b.1).abs() + thickness),
                colour,
            );
        }
        pen = Some(end);
    }

    tiles.draw_things(canvas, map, (0, 0), 0);
    map.patrols().iter().for_each(|&cell| canvas.draw(tiles.get(Look::Patrol, 0), corner(cell)));
    canvas.draw(tiles.get(Look::Standing(Direction::Down), 0), corner(map.player()));
}
