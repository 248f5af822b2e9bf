//! How quickly the terminal game answers a key, how much it writes, and what it costs when idle.
//!
//! The board is 256x256 with so few mines that the first click opens most of it.
//! Debian's freesweep is measured beside it if it is on the `PATH`.

#[cfg(target_os = "linux")]
fn main() -> std::io::Result<()> {
    use std::io::Write;
    use std::time::{Duration, Instant};

    use minefinder_testing::pty::{Pty, command};

    const MINEFINDER: &str = env!("CARGO_BIN_EXE_minefinder");
    const KEYS: usize = 100;
    const IDLE: Duration = Duration::from_secs(3);

    fn drain(pty: &mut Pty, silence: Duration) -> Option<Instant> {
        std::iter::from_fn(|| pty.read(silence).ok().map(|()| Instant::now())).last()
    }

    /// From sending each key to having the last byte of its answer.
    fn press(pty: &mut Pty, keys: &[&str]) -> String {
        let before = pty.written.len();
        let answer = |key: &&str| {
            let sent = Instant::now();
            pty.send(key).read(Duration::from_secs(1)).expect("an answer");
            let first = Instant::now();
            (drain(pty, Duration::from_millis(10)).unwrap_or(first) - sent).as_secs_f64() * 1e3
        };
        let mut times: Vec<f64> = keys.iter().cycle().take(KEYS).map(answer).collect();
        times.sort_by(f64::total_cmp);
        format!("{:9.2} {:8.2} {:7}", times[KEYS / 2], times[KEYS - 1], (pty.written.len() - before) / KEYS)
    }

    fn cpu_seconds(pty: &Pty) -> f64 {
        let statistics = std::fs::read_to_string(format!("/proc/{}/schedstat", pty.process_id())).unwrap_or_default();
        statistics.split(' ').next().and_then(|nanos| nanos.parse().ok()).unwrap_or(f64::NAN) / 1e9
    }

    fn peak_memory(pty: &Pty) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", pty.process_id())).unwrap_or_default();
        format!("{} at most", status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim())
    }

    let (data, mut out) = (tempfile::tempdir()?, std::io::stdout());
    let mut programs = vec![(
        "minefinder",
        command(MINEFINDER, "play --level 256x256x4000 --rules modern --seed 1 --new", data.path()),
    )];
    if std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|path| path.join("freesweep").exists())
    {
        let mut peer = command(MINEFINDER, "", data.path());
        *peer.get_argv_mut() = "freesweep -f -w 256 -h 256 -m 4000".split(' ').map(Into::into).collect();
        peer.env("HOME", data.path());
        programs.push(("freesweep", peer));
    }
    writeln!(out, "256x256 board  terminal  key          median ms worst ms   bytes")?;
    for (name, command) in programs {
        for (columns, rows) in [(80, 24), (240, 67)] {
            let mut pty = Pty::start_sized(command.clone(), columns, rows);
            let label = format!("{name:14} {:9}", format!("{columns}x{rows}"));
            drain(&mut pty, Duration::from_millis(500));
            drain(pty.send(" "), Duration::from_millis(100));
            writeln!(out, "{label} step         {}", press(&mut pty, &["l", "h"]))?;
            // Past the autosave of the last move.
            std::thread::sleep(Duration::from_secs(1));
            let (before, began) = (cpu_seconds(&pty), Instant::now());
            std::thread::sleep(IDLE);
            let share = 100.0 * (cpu_seconds(&pty) - before) / began.elapsed().as_secs_f64();
            writeln!(out, "{label} none: {share:.2}% of a core with the clock running, {}", peak_memory(&pty))?;
            if name == "minefinder" {
                writeln!(out, "{label} new screenful{}", press(&mut pty, &["\x1b[6~", "\x1b[5~"]))?;
                drain(pty.send("\t"), Duration::from_millis(100));
                writeln!(out, "{label} flag         {}", press(&mut pty, &["f"]))?;
                drain(pty.send("nn"), Duration::from_millis(100));
                writeln!(out, "{label} deal and open{}", press(&mut pty, &[" ", "n"]))?;
            }
        }
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {}
