//! Times both readers on MineFinder's own window, beside copying one 1920x1080 frame as a baseline.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use minefinder_board::{Cell, Game, Level, Rules};
use minefinder_glyphs::{classify, read_counters};
use minefinder_paint::{Scene, text};
use minefinder_pixels::{Image, Point};

/// The fastest of several runs, which other programs disturb least.
fn time<T>(mut work: impl FnMut() -> T) -> Duration {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..30).map(once).min().unwrap_or_default()
}

fn window(scale: i32) -> (Scene, Image) {
    let game = Game::new(Level::EXPERT, Rules::Classic, 1);
    let (scene, mut image) = (Scene::new(game.level().size(), scale), Image::default());
    scene.draw(&mut image, &game, 42, None);
    (scene, image)
}

fn main() -> io::Result<()> {
    let (mut desktop, mut copy) = (Image::new(1920, 1080, 0xffffff), Image::new(1920, 1080, 0));
    let baseline = time(|| black_box(&mut copy).pixels_mut().copy_from_slice(desktop.pixels()));
    let report = |name: &str, took: Duration| {
        writeln!(io::stdout(), "{name:<36}{:>8} us{:>8.2}x", took.as_micros(), took.div_duration_f64(baseline))
    };
    report("copy a 1920x1080 frame", baseline)?;
    for scale in [1, 3, 15] {
        let (scene, image) = window(scale);
        let rect = scene.cell_rect(Cell::new(1, 1));
        report(&format!("name a {} px cell", rect.width), time(|| classify(&image, rect)))?;
    }

    let (scene, image) = window(2);
    report("counters, window alone", time(|| read_counters(&image, scene.board_rect())))?;
    for y in (0..1080).step_by(24) {
        text::draw(&mut desktop, &"TEXT AROUND THE GAME, LINE 12 ".repeat(6), Point::new(0, y), 2, 0);
    }
    desktop.paste(&image, 450, 200);
    report("counters, desktop full of text", time(|| read_counters(&desktop, scene.board_rect().shifted(450, 200))))
}
