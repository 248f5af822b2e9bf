//! How long a first read and a live frame take. The baseline is a copy of the same picture in memory.

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/eye/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use minefinder_board::{Level, Rng};
use minefinder_pixels::Image;
use minefinder_vision::{Tracker, read};
use support::live::course;
use support::screenshot::{Screenshot, window};
use support::style::{Family, Style};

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
    for (width, height) in [(1920, 1080), (3840, 2160)] {
        let first_read = |seed: u64| {
            let mut shot = Screenshot::new(80 * (seed / 8) + seed % 8);
            shot.on_desktop(width, height, &mut Rng::new(seed));
            timed(&shot.image, || drop(black_box(read(&shot.image))))
        };
        report(&format!("first read, {width}x{height}"), &(0..32).map(first_read).collect::<Vec<_>>());
    }
    for pitch in [16, 32] {
        let rng = &mut Rng::new(1);
        let (style, mut tracker) = (Style::random(Family::Bevelled, pitch, rng), Tracker::new());
        let mut times = Vec::new();
        for position in (0..8).flat_map(|_| course(Level::EXPERT, rng)) {
            let frame = window(&style, &position, 12).0;
            times.push(timed(&frame, || assert!(tracker.update(&frame).is_ok())));
        }
        report(&format!("live expert frame, {pitch} px cells"), &times[1..]);
    }
}
