//! Turns the signals that would end or stop the process into flags, for as long as the terminal is taken.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::signal::*;
use signal_hook::flag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub(crate) enum Signal {
    End,
    Stop,
    Continue,
}

#[cfg(unix)]
const CAUGHT: &[(Signal, &[i32])] = &[
    (Signal::End, &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU]),
    (Signal::Stop, &[SIGTSTP]),
    (Signal::Continue, &[SIGCONT]),
];
#[cfg(not(unix))]
const CAUGHT: &[(Signal, &[i32])] = &[(Signal::End, &[SIGINT, SIGTERM, SIGBREAK])];

/// Handlers cannot be removed, so they are installed once and act as the defaults while `released`.
#[derive(Clone)]
struct Flags {
    released: Arc<AtomicBool>,
    raised: Vec<(Signal, Arc<AtomicBool>)>,
}

impl Flags {
    fn install() -> io::Result<Self> {
        let mut flags = Self { released: Arc::default(), raised: Vec::new() };
        for &(signal, numbers) in CAUGHT {
            let raised = Arc::default();
            for &number in numbers {
                flag::register_conditional_default(number, Arc::clone(&flags.released))?;
                flag::register(number, Arc::clone(&raised))?;
            }
            flags.raised.push((signal, raised));
        }
        // Caught, it leaves a write past the file size limit to fail as on a full disk, which the player is told.
        #[cfg(unix)]
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(flags)
    }
}

pub(crate) struct Signals(Flags);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        static INSTALLED: Mutex<Option<Flags>> = Mutex::new(None);
        let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        let flags = installed.clone().map_or_else(Flags::install, Ok)?;
        *installed = Some(flags.clone());
        let signals = Self(flags);
        while signals.take().is_some() {}
        signals.0.released.store(false, Ordering::SeqCst);
        Ok(signals)
    }

    /// The gravest signal that came since the last call.
    pub fn take(&self) -> Option<Signal> {
        self.0.raised.iter().find(|(_, raised)| raised.swap(false, Ordering::SeqCst)).map(|(signal, _)| *signal)
    }

    /// Stops this process, or like Ctrl-Z its `whole_job`, and returns when it is continued. Outside a shell's job
    /// control nobody would continue it, so there it returns at once.
    #[cfg(unix)]
    pub fn stop(&self, whole_job: bool) -> io::Result<()> {
        use rustix::{process, termios};

        if process::getsid(None)? == process::getpgrp() {
            return Ok(());
        }
        // The terminal itself would send Ctrl-Z to its foreground group, and to no other.
        let in_foreground = termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group == process::getpgrp());
        self.0.released.store(true, Ordering::SeqCst);
        let stopped = match whole_job && in_foreground {
            true => process::kill_current_process_group(process::Signal::TSTP),
            false => process::kill_process(process::getpid(), process::Signal::TSTP),
        };
        // The handler raised its flag as well.
        for (_, raised) in self.0.raised.iter().filter(|(signal, _)| *signal != Signal::End) {
            raised.store(false, Ordering::SeqCst);
        }
        self.0.released.store(false, Ordering::SeqCst);
        Ok(stopped?)
    }

    #[cfg(not(unix))]
    pub fn stop(&self, _whole_job: bool) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.0.released.store(true, Ordering::SeqCst);
    }
}
