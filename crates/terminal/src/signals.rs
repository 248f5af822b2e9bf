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
    (Signal::End, &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM]),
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

    /// Stops as Ctrl-Z would have, and returns when the shell continues the process.
    pub fn stop_process(&self) -> io::Result<()> {
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
        Ok(())
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.0.released.store(true, Ordering::SeqCst);
    }
}
