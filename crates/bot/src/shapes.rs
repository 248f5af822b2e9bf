//! The little that the bot works out from pixels by itself, outside the board.

use minefinder_pixels::{Image, Point, Rect, channels};

/// The colour at a place; black outside the picture.
pub(crate) fn colour(frame: &Image, x: i32, y: i32) -> u32 {
    frame.get(x, y).unwrap_or(0)
}

/// How far apart two colours are, summed over their three channels.
pub(crate) fn distance(a: u32, b: u32) -> u32 {
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// The sum of a colour's channels.
pub(crate) fn brightness(colour: u32) -> i32 {
    distance(colour, 0) as i32
}

/// Every `step`th point of `area`, each way.
pub(crate) fn points(area: Rect, step: i32) -> impl Iterator<Item = Point> + Clone {
    let step = step.max(1) as usize;
    let row = move |y| (area.x..area.right()).step_by(step).map(move |x| Point::new(x, y));
    (area.y..area.bottom()).step_by(step).flat_map(row)
}

/// The part of `tests` that hold, unless there are none.
pub(crate) fn share(tests: impl Iterator<Item = bool>) -> Option<f32> {
    let (held, all) = tests.fold((0, 0), |(held, all), holds| (held + u32::from(holds), all + 1));
    (all > 0).then(|| held as f32 / all as f32)
}

/// The bounds of each connected set of pixels in `area` that `belongs`.
pub(crate) fn blobs(area: Rect, belongs: impl Fn(i32, i32) -> bool) -> impl Iterator<Item = Rect> {
    let mut left: Vec<bool> = points(area, 1).map(|point| belongs(point.x, point.y)).collect();
    let mut take = move |point: Point| {
        area.contains(point) && std::mem::take(&mut left[((point.y - area.y) * area.width + point.x - area.x) as usize])
    };
    points(area, 1).filter_map(move |start| {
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
