//! One run of the program: what it prints and how it ends. Nothing of it outlives the run.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::pty::{self, OpenptFlags};

use super::family::Family;
use crate::interrupt::{self, Interrupted};

pub const MOST_OUTPUT: usize = 1_000_000;
const POLL: Duration = Duration::from_millis(10);

pub struct Process {
    child: Child,
    pub family: Family,
    terminal: File,
    /// While this end is open too, what was printed last can still be read.
    _far_end: File,
    output: Vec<u8>,
    /// Whether it ended by itself.
    pub has_ended: bool,
}

/// What ended a wait.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Awaited,
    TimeUp,
    Ended(ExitStatus),
    Flooded,
}

impl Process {
    /// Both outputs go to a terminal, since C's `printf` holds its lines back from a pipe.
    pub fn start(mut command: Command) -> io::Result<Process> {
        let terminal = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&terminal, FdFlags::CLOEXEC)?;
        pty::grantpt(&terminal)?;
        pty::unlockpt(&terminal)?;
        let name = pty::ptsname(&terminal, Vec::new())?;
        let flags = rustix::fs::OFlags::NOCTTY.bits() as i32;
        let far_end = File::options().write(true).custom_flags(flags).open(OsStr::from_bytes(name.as_bytes()))?;
        ioctl_fionbio(&terminal, true)?;

        command.stdin(Stdio::null()).stdout(far_end.try_clone()?).stderr(far_end.try_clone()?).process_group(0);
        let (child, family) = Family::found(&mut command)?;
        Ok(Process {
            child,
            family,
            terminal: terminal.into(),
            _far_end: far_end,
            output: Vec::new(),
            has_ended: false,
        })
    }

    pub fn wait_until(&mut self, limit: Duration, mut awaited: impl FnMut(&Process) -> bool) -> anyhow::Result<Event> {
        let started = Instant::now();
        loop {
            let (is_late, status) = (started.elapsed() >= limit, self.child.try_wait()?);
            let room = (MOST_OUTPUT + 1).saturating_sub(self.output.len());
            // It ends in an error when there is nothing more to read for now.
            let _ = (&self.terminal).take(room as u64).read_to_end(&mut self.output);
            self.has_ended = status.is_some();
            match status {
                _ if interrupt::is_raised() => return Err(Interrupted.into()),
                _ if self.output.len() > MOST_OUTPUT => return Ok(Event::Flooded),
                Some(status) => return Ok(Event::Ended(status)),
                None if awaited(self) => return Ok(Event::Awaited),
                None if is_late => return Ok(Event::TimeUp),
                None => std::thread::sleep(POLL),
            }
        }
    }

    pub fn wait(&mut self, limit: Duration) -> anyhow::Result<Event> {
        self.wait_until(limit, |_| false)
    }

    /// A mark for [`Process::printed_since`].
    pub fn mark(&self) -> usize {
        self.output.len()
    }

    /// Without colours, and with plain line ends.
    pub fn printed_since(&self, mark: usize) -> String {
        let text = String::from_utf8_lossy(&self.output[mark..]).replace("\r\n", "\n").replace('\r', "\n");
        anstream::adapter::strip_str(&text).to_string()
    }

    pub fn printed(&self) -> String {
        self.printed_since(0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
