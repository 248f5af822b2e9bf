//! The time for all of a position's probabilities: beside the `ms_toollib` crate, then on frontiers that stall it.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use minefinder_board::{Position, Tile};
use minefinder_solver::{Solver, Strength};

#[path = "../tests/solver/records.rs"]
mod records;

/// The least time of a few runs, in milliseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    for _ in 0..9 {
        let start = Instant::now();
        black_box(work());
        least = least.min(start.elapsed());
        if began.elapsed() > Duration::from_millis(500) {
            break;
        }
    }
    least.as_secs_f64() * 1e3
}

/// The peer's time, with or without its pass that marks the easy cells first, whichever is faster.
fn peer_time(record: &records::Record) -> f64 {
    const HIDDEN: i32 = 10;
    let position = &record.position;
    let row = |row: &[Tile]| row.iter().map(|tile| tile.number().map_or(HIDDEN, i32::from)).collect();
    let board: Vec<Vec<i32>> = position.tiles().chunks(position.size().width()).map(row).collect();
    let mines = position.mines().expect("a record has a total") as f64;
    let plain = || ms_toollib::cal_probability_onboard(&board, mines).expect("the peer answers");
    let marked = || {
        let mut board = board.clone();
        ms_toollib::mark_board(&mut board, false).and_then(|_| ms_toollib::cal_probability_onboard(&board, mines))
    };
    for (found, expected) in plain().0.concat().into_iter().zip(record.answer.iter().flatten()) {
        assert!(expected.is_none_or(|expected| (found - expected).abs() < 1e-4), "the peer is wrong: {}", record.name);
    }
    let marked_time = if marked().is_ok() { time(marked) } else { f64::INFINITY };
    time(plain).min(marked_time)
}

fn own_time(position: &Position) -> f64 {
    time(|| Solver::default().probabilities(position).expect("a record is possible"))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> io::Result<()> {
    let (mut out, records) = (io::stdout(), records::read("probabilities.jsonl"));
    writeln!(out, "positions     median ms  peer's  ratio    total ms   peer's  ratio  least ratio")?;
    for kind in ["expert", "large"] {
        let records = records.iter().filter(|record| record.name.starts_with(kind));
        let (ours, theirs): (Vec<f64>, Vec<f64>) = records.map(|it| (own_time(&it.position), peer_time(it))).unzip();
        let least = ours.iter().zip(&theirs).map(|(ours, theirs)| theirs / ours).fold(f64::INFINITY, f64::min);
        write!(out, "{:3} {kind:6}", ours.len())?;
        for [ours, theirs] in [[median(ours.clone()), median(theirs.clone())], [ours.iter().sum(), theirs.iter().sum()]]
        {
            write!(out, " {ours:11.4} {theirs:8.3} {:6.1}", theirs / ours)?;
        }
        writeln!(out, " {least:12.1}")?;
    }
    writeln!(out, "\nwide frontier      exact  probabilities ms  whole analysis ms")?;
    for records::Record { name, position, .. } in records::read("wide-frontiers.jsonl") {
        let mut exact = false;
        let whole = time(|| exact = Solver::new(Strength::Max).analyze(&position).expect("a record is possible").exact);
        writeln!(out, "{name:18} {exact:5} {:17.2} {whole:18.2}", own_time(&position))?;
    }
    Ok(())
}
