//! Finds the button that starts a new game, in a game that we know nothing of.

use minefinder_pixels::{Image, Point, Rect, channels};
use minefinder_vision::Grid;

/// How far from the board the button may be, in cells.
const REACH: i32 = 7;
/// Neighbouring pixels that differ by this much, over their three channels, are an edge.
const EDGE: u32 = 48;
const LEAST_SIDE: i32 = 9;
const MOST_CANDIDATES: usize = 3;

/// Where to click, the likeliest first.
pub(crate) fn of(frame: &Image, grid: Option<&Grid>) -> Vec<Point> {
    let Rect { width, height, .. } = frame.bounds();
    match grid {
        Some(grid) => candidates(frame, grid.bounds(), grid.pitch() as i32),
        // With nothing above it, only a yellow face is found.
        None => candidates(frame, Rect::new(width / 2, 0, 1, 1), width.max(height) / REACH),
    }
}

/// Round yellow things near the board, then whatever stands centred above it, square before wide.
fn candidates(frame: &Image, board: Rect, pitch: i32) -> Vec<Point> {
    let pitch = pitch.max(16);
    let around = board.inset(-REACH * pitch).intersection(frame.bounds()).unwrap_or_default();
    let above = Rect::from_edges(around.x, around.y, around.right(), board.y);
    let colour = |x, y| frame.get(x, y).map_or([0; 3], channels);
    let is_yellow = |x, y| {
        let [red, green, blue] = colour(x, y).map(i32::from);
        red > 190 && green > 150 && green - blue > 80 && !board.contains(Point::new(x, y))
    };
    let differs = |a: [u8; 3], b: [u8; 3]| (0..3).map(|i| u32::from(a[i].abs_diff(b[i]))).sum::<u32>() > EDGE;
    let is_edge = |x, y| differs(colour(x, y), colour(x + 1, y)) || differs(colour(x, y), colour(x, y + 1));

    let is_sized = |shape: &Rect| (LEAST_SIDE..=4 * pitch).contains(&shape.height) && shape.width >= LEAST_SIDE;
    let is_square = |shape: &Rect| 2 * shape.width <= 3 * shape.height && 2 * shape.height <= 3 * shape.width;
    let off_centre = |shape: &Rect| (shape.center().x - board.center().x).abs();
    let distance = |shape: &Rect| off_centre(shape) + (shape.center().y - board.y).abs();

    let mut yellow: Vec<Rect> = shapes(around, is_yellow).filter(|shape| is_sized(shape) && is_square(shape)).collect();
    yellow.sort_by_key(distance);
    let is_button = |shape: &Rect| is_sized(shape) && shape.width <= 6 * shape.height && off_centre(shape) <= pitch;
    let mut centred: Vec<Rect> = shapes(above, is_edge).filter(is_button).collect();
    centred.sort_by_key(|shape| (!is_square(shape), distance(shape)));

    let mut chosen: Vec<Rect> = Vec::new();
    for shape in yellow.into_iter().take(MOST_CANDIDATES - 1).chain(centred) {
        if chosen.iter().all(|other| other.intersection(shape).is_none()) {
            chosen.push(shape);
        }
    }
    chosen.into_iter().take(MOST_CANDIDATES).map(Rect::center).collect()
}

/// The bounds of each connected set of pixels in `area` that `belongs`.
fn shapes(area: Rect, belongs: impl Fn(i32, i32) -> bool) -> impl Iterator<Item = Rect> {
    let points =
        move || (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| Point::new(x, y)));
    let mut left: Vec<bool> = points().map(|point| belongs(point.x, point.y)).collect();
    let mut take = move |point: Point| {
        area.contains(point) && std::mem::take(&mut left[((point.y - area.y) * area.width + point.x - area.x) as usize])
    };
    points().filter_map(move |start| {
        if !take(start) {
            return None;
        }
        let (mut least, mut most, mut to_visit) = (start, start, vec![start]);
        while let Some(Point { x, y }) = to_visit.pop() {
            least = Point::new(least.x.min(x), least.y.min(y));
            most = Point::new(most.x.max(x), most.y.max(y));
            to_visit.extend((0..9).map(|i| Point::new(x + i % 3 - 1, y + i / 3 - 1)).filter(|&near| take(near)));
        }
        Some(Rect::from_edges(least.x, least.y, most.x + 1, most.y + 1))
    })
}

#[cfg(test)]
mod tests {
    use minefinder_board::{Game, Level, Rules};
    use minefinder_paint::Scene;
    use minefinder_pixels::rgb;

    use super::*;

    #[test]
    fn the_face_is_found_at_any_scale_in_colour_or_grey() {
        for ((_, level), scale) in Level::NAMED.into_iter().zip([3, 2, 1]) {
            let (scene, mut frame) = (Scene::new(level.size(), scale), Image::default());
            scene.draw(&mut frame, &Game::new(level, Rules::Classic, 1), 0, None);
            for _ in ["colour", "grey"] {
                let found = candidates(&frame, scene.board_rect(), 16 * scale);
                assert!(scene.face_rect().contains(found[0]), "{level}: {found:?}");
                for pixel in frame.pixels_mut() {
                    let green = channels(*pixel)[1];
                    *pixel = rgb(green, green, green);
                }
            }
        }
    }

    #[test]
    fn a_bare_board_has_no_face() {
        assert_eq!(candidates(&Image::new(200, 200, 0xc0c0c0), Rect::new(20, 60, 160, 128), 16), []);
    }
}
