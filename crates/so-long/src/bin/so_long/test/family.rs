//! Finds and ends every process that a run has started. Those that leave its group are found through Linux's `/proc`.

use std::process::{Child, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

/// The variable by which a run's processes are known.
const MARK: &str = "SO_LONG_TEST_RUN";

/// A process and its descendants.
pub struct Family {
    group: Pid,
    mark: String,
}

impl Family {
    /// The command must start a process group.
    pub fn found(command: &mut Command) -> io::Result<(Child, Family)> {
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        let run = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        let child = command.env(MARK, &run).spawn()?;
        let group = Pid::from_child(&child);
        Ok((child, Family { group, mark: format!("{MARK}={run}") }))
    }

    pub fn includes(&self, pid: Pid) -> bool {
        let is_marked = |all: Vec<u8>| all.split(|&byte| byte == 0).any(|variable| variable == self.mark.as_bytes());
        has_status(pid, "NSpgid", self.group) || about(pid, "environ").is_ok_and(is_marked)
    }

    pub fn kill(&self) {
        let _ = process::kill_process_group(self.group, Signal::KILL);
        for pid in everyone().filter(|&pid| self.includes(pid)) {
            let _ = process::kill_process(pid, Signal::KILL);
        }
    }
}

/// Adopts the runs' orphans, and ends them when it is dropped.
pub struct Guardian {
    /// Children of the shell that this process replaced, which are not ours to end.
    inherited: Vec<Pid>,
}

impl Guardian {
    pub fn new() -> Guardian {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // A crash should leave no core file among the student's sources.
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) });
        Guardian { inherited: children().collect() }
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        let end = |&pid: &Pid| {
            process::kill_process(pid, Signal::KILL).is_ok()
                && process::waitpid(Some(pid), WaitOptions::empty()).is_ok()
        };
        // Each one's children become ours in turn.
        while children().filter(|pid| !self.inherited.contains(pid)).filter(end).count() > 0 {}
    }
}

fn about(pid: Pid, file: &str) -> io::Result<Vec<u8>> {
    fs::read(format!("/proc/{}/{file}", pid.as_raw_nonzero()))
}

fn everyone() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn children() -> impl Iterator<Item = Pid> {
    everyone().filter(|&pid| has_status(pid, "PPid", process::getpid()))
}

fn has_status(pid: Pid, field: &str, value: Pid) -> bool {
    let line = format!("\n{field}:\t{}\n", value.as_raw_nonzero());
    about(pid, "status").is_ok_and(|text| String::from_utf8_lossy(&text).contains(&line))
}
