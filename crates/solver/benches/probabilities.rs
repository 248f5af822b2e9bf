//! The time for all of a position's probabilities: beside the `ms_toollib` crate, then on frontiers that stall it.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minefinder_board::{Position, Tile};
use minefinder_solver::{Solver, Strength};
use minefinder_testing::records::{self, Record};

const PATIENCE: Duration = Duration::from_secs(3);

/// The least time of a few runs, in milliseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    for _ in 0..9 {
        let start = Instant::now();
        black_box(work());
        least = least.min(start.elapsed());
        if began.elapsed() > Duration::from_millis(200) {
            break;
        }
    }
    least.as_secs_f64() * 1e3
}

/// The peer's time, with or without its pass that marks the easy cells first, whichever is faster.
///
/// On some positions it runs until memory is gone, so each try is a process that can be ended.
fn peer_time(record: &Record) -> io::Result<Option<f64>> {
    let (mut times, mut patience) = (Vec::new(), PATIENCE);
    for way in ["plain", "marked"] {
        let mut peer =
            Command::new(std::env::current_exe()?).args([way, &record.name]).stdout(Stdio::piped()).spawn()?;
        let began = Instant::now();
        while peer.try_wait()?.is_none() && began.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(5));
        }
        peer.kill()?;
        // A second try that takes much longer than the first cannot be the faster.
        patience = patience.min(2 * began.elapsed());
        times.extend(String::from_utf8_lossy(&peer.wait_with_output()?.stdout).parse::<f64>());
    }
    Ok(times.into_iter().reduce(f64::min))
}

/// Times the peer in this process, unless it has no answer or a wrong one.
fn run_peer(record: &Record, marked: bool) -> Option<f64> {
    const HIDDEN: i32 = 10;
    let position = &record.position;
    let row = |row: &[Tile]| row.iter().map(|tile| tile.number().map_or(HIDDEN, i32::from)).collect();
    let board: Vec<Vec<i32>> = position.tiles().chunks(position.size().width()).map(row).collect();
    let mines = position.mines()? as f64;
    let solve = || {
        let mut board = board.clone();
        if marked {
            ms_toollib::mark_board(&mut board, false)?;
        }
        ms_toollib::cal_probability_onboard(&board, mines)
    };
    let mut pairs = solve().ok()?.0.concat().into_iter().zip(record.answer.clone()?);
    pairs.all(|(found, expected)| expected.is_none_or(|it| (found - it).abs() < 1e-4)).then(|| time(solve))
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
    if let [way, name] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
        && let Some(record) = records.iter().find(|record| record.name == *name)
    {
        return run_peer(record, way == "marked").map_or(Ok(()), |time| write!(out, "{time}"));
    }
    writeln!(out, "positions     median ms  peer's  ratio    total ms   peer's  ratio  least ratio")?;
    for kind in ["expert", "large"] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for record in records.iter().filter(|record| record.name.starts_with(kind)) {
            let own = own_time(&record.position);
            if let Some(peer) = peer_time(record)? {
                ours.push(own);
                theirs.push(peer);
            } else {
                writeln!(out, "left out: {}, {own:.2} ms; no answer from the peer in {PATIENCE:?}", record.name)?;
            }
        }
        let least = ours.iter().zip(&theirs).map(|(ours, theirs)| theirs / ours).fold(f64::INFINITY, f64::min);
        write!(out, "{:3} {kind:6}", ours.len())?;
        for [ours, theirs] in [[median(ours.clone()), median(theirs.clone())], [ours.iter().sum(), theirs.iter().sum()]]
        {
            write!(out, " {ours:11.4} {theirs:8.3} {:6.1}", theirs / ours)?;
        }
        writeln!(out, " {least:12.1}")?;
    }
    writeln!(out, "\nwide frontier      exact  probabilities ms  whole analysis ms")?;
    for Record { name, position, .. } in records::read("wide-frontiers.jsonl") {
        let mut exact = false;
        let whole = time(|| exact = Solver::new(Strength::Max).analyze(&position).expect("a record is possible").exact);
        writeln!(out, "{name:18} {exact:5} {:17.2} {whole:18.2}", own_time(&position))?;
    }
    Ok(())
}
