//! How long no-guess boards take, beside an ordinary deal, and how natural they look.
//!
//! Simon Tatham's Mines, whose boards need no guess either, is timed beside them if `sgt-mines` is on the `PATH`.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use minefinder_board::{Cell, Layout, Level, Rng, Rules};
use minefinder_generate::{no_guess, usual_start};

const LEVELS: [(&str, u64); 8] = [
    ("beginner", 1000),
    ("intermediate", 1000),
    ("expert", 1000),
    ("30x16x130", 100),
    ("30x16x170", 100),
    ("30x16x300", 20),
    ("256x256x13500", 10),
    ("256x256x23000", 5),
];

/// The mean number of mines around a mine, which grows if they clump.
fn clumping(layout: &Layout) -> f64 {
    layout.mines().map(|mine| f64::from(layout.number(mine))).sum::<f64>() / layout.level().mines() as f64
}

/// The percentage of the mines that lie in the half of the board farther from the start.
fn far_share(layout: &Layout, start: Cell) -> f64 {
    let mut cells: Vec<Cell> = layout.size().cells().collect();
    cells.sort_by_key(|cell| u32::from(cell.x.abs_diff(start.x)).pow(2) + u32::from(cell.y.abs_diff(start.y)).pow(2));
    let far = cells[cells.len() / 2..].iter().filter(|&&cell| layout.is_mine(cell)).count();
    100.0 * far as f64 / layout.level().mines() as f64
}

fn measure(boards: u64, start: Cell, deal: impl Fn(&mut Rng) -> Layout) -> String {
    let (mut times, mut clumps, mut far) = (Vec::new(), 0.0, 0.0);
    for seed in 0..boards {
        let began = Instant::now();
        let layout = black_box(deal(&mut Rng::new(seed)));
        times.push(began.elapsed().as_secs_f64() * 1e3);
        clumps += clumping(&layout) / boards as f64;
        far += far_share(&layout, start) / boards as f64;
    }
    times.sort_by(f64::total_cmp);
    let (mean, median, worst) =
        (times.iter().sum::<f64>() / boards as f64, times[times.len() / 2], times[times.len() - 1]);
    format!("{mean:9.3} {median:9.3} {worst:9.3} {clumps:9.2} {far:8.1}%")
}

/// The mean milliseconds that Mines takes for a board, without its start-up.
fn tatham(level: Level, boards: u64) -> Option<f64> {
    let time = |boards: u64| {
        let (began, id) = (Instant::now(), format!("{}n{}#1", level.size(), level.mines()));
        let output = Command::new("sgt-mines").args(["--generate", &boards.to_string(), &id]).output().ok()?;
        output.status.success().then(|| began.elapsed().as_secs_f64() * 1e3)
    };
    Some((time(boards + 1)? - time(1)?) / boards as f64)
}

fn main() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "level          boards deal        mean ms median ms  worst ms  clumping  far half")?;
    for (name, boards) in LEVELS {
        let level: Level = name.parse().expect("a level");
        let start = usual_start(level);
        let ordinary = measure(boards, start, |rng| Layout::deal(level, Rules::Modern, start, rng));
        writeln!(out, "{name:14} {boards:6} ordinary  {ordinary}")?;
        let logical = measure(boards, start, |rng| no_guess(level, start, rng).expect("a board"));
        writeln!(out, "{:21} no-guess  {logical}", "")?;
        // On larger or denser boards it may take minutes.
        if let Some(mean) = (level.mines() <= 170).then(|| tatham(level, boards)).flatten() {
            writeln!(out, "{:21} sgt-mines {mean:9.3}", "")?;
        }
    }
    Ok(())
}
