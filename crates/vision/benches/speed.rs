//! How long a first read and a live frame take. The baseline is a copy of the same picture in memory.

use std::hint::black_box;
use std::time::Instant;

use minefinder_board::Level;
use minefinder_pixels::Image;
use minefinder_scenes::{Dice, Fonts, Plan, Scene, course};
use minefinder_vision::{Tracker, read};

/// The time of some work on a picture and of copying that picture, in milliseconds.
fn timed(image: &Image, work: impl FnOnce()) -> [f64; 2] {
    let mut copy = image.clone();
    let began = Instant::now();
    copy.pixels_mut().copy_from_slice(black_box(image.pixels()));
    black_box(&copy);
    let copied = Instant::now();
    work();
    [copied.elapsed(), copied - began].map(|time| time.as_secs_f64() * 1e3)
}

fn report(name: &str, times: &[[f64; 2]]) {
    let [work, copy] = [0, 1].map(|which| {
        let mut sorted: Vec<f64> = times.iter().map(|pair| pair[which]).collect();
        sorted.sort_by(f64::total_cmp);
        sorted
    });
    let (count, middle) = (work.len(), work.len() / 2);
    let (median, high, worst) = (work[middle], work[count * 95 / 100], work[count - 1]);
    println!("{name:32} {count:5} {median:9.3} {high:9.3} {worst:9.3} {:8.1}", median / copy[middle]);
}

fn main() {
    println!("{:32} {:>5} {:>9} {:>9} {:>9} {:>8}", "ms", "count", "median", "95%", "worst", "copies");
    // Each with its margin and its pitch.
    for (name, margin, pitch, photo) in
        [("window", 2, 24.0, false), ("desktop", 20, 24.0, false), ("photograph", 6, 95.0, true)]
    {
        let first_read = |seed: u64| {
            let image = Scene::new(
                &Plan { photo, ..Plan::whole([30, 16], margin, pitch) },
                &Fonts::default(),
                &mut Dice::new(seed),
            )
            .image;
            timed(&image, || drop(black_box(read(&image))))
        };
        report(&format!("first read, expert {name}"), &(0..20).map(first_read).collect::<Vec<_>>());
    }
    for pitch in [16, 32] {
        let (mut tracker, mut times, dice) = (Tracker::new(), Vec::new(), &mut Dice::new(1));
        for game in (0..8).flat_map(|_| course(Level::EXPERT, dice)) {
            let mut frame = Image::default();
            minefinder_paint::Scene::new(game.level().size(), pitch / 16).draw(&mut frame, &game, 57, None);
            times.push(timed(&frame, || assert!(tracker.update(&frame).is_ok())));
        }
        report(&format!("live expert frame, {pitch} px cells"), &times[1..]);
    }
}
