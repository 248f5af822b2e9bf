//! gnome-mines as a native Wayland window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use minefinder_board::Rng;

use crate::parts::{OUTCOMES, header};
use crate::record::{Record, median};
use crate::stage::Stage;
use crate::wayland_stage::WaylandStage;

const WINDOW: [u32; 2] = [960, 640];

fn play(desktop: &str, level: &str, flags: &[&str]) -> (Record, WaylandStage) {
    let mut stage = WaylandStage::new(desktop, &[]);
    stage.launch(level, WINDOW);
    let _answer = stage.answer("accept");
    (Record::of(stage.start_bot(flags)), stage)
}

/// The desktops take turns, so that all meet the same load.
pub fn speed(rounds: usize) {
    header("Desktop | Wins | Median win, s | To X11 | Faults");
    let mut records = [Vec::new(), Vec::new(), Vec::new()];
    for _ in 0..rounds {
        let mut stage = Stage::new(true);
        stage.launch("gnome-mines", "expert", &[]);
        records[0].push(Record::of(stage.start_bot(&[])));
        drop(stage);
        records[1].push(play("sway", "expert", &[]).0);
        records[2].push(play("gnome", "expert", &[]).0);
    }
    let times = |runs: &[Record]| Vec::from_iter(runs.iter().flat_map(|run| run.of_wins("seconds")));
    for (desktop, runs) in ["X11", "sway", "GNOME"].into_iter().zip(&records) {
        let faults: usize =
            runs.iter().map(|it| it.count("lost_on", "certain") + it.count("result", "abandoned")).sum();
        let (wins, time) = (times(runs).len(), median(times(runs)));
        println!("| {desktop} | {wins} | {time:.2} | {:.2} | {faults} |", time / median(times(&records[0])));
    }
}

/// Windows of any size open over the board every few seconds.
pub fn soak(desktop: &str, level: &str, games: &str) {
    header(&format!("Desktop | {OUTCOMES} | In its score file | Windows | Stray clicks | Stray keys"));
    let mut stage = WaylandStage::new(desktop, &[]);
    stage.launch(level, WINDOW);
    let (mut traps, _answer, done) = (stage.traps(), stage.answer("accept"), AtomicBool::new(false));
    let record = thread::scope(|scope| {
        scope.spawn(|| {
            let mut rng = Rng::new(1);
            while !done.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(3000 + rng.below(8000) as u64));
                traps.spring([200 + rng.below(600), 100 + rng.below(400)], 300 + rng.below(1500), rng.below(2) == 0);
            }
        });
        let record = Record::of(stage.start_bot(&["--games", games]));
        done.store(true, Ordering::Relaxed);
        record
    });
    let [windows, clicks, keys] = ["shown", "click", "key"].map(|word| traps.count(word));
    println!("| {desktop} | {} | {} | {windows} | {clicks} | {keys} |", record.outcomes(), stage.scores());
}
