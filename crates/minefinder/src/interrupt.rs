//! Ctrl-C as a flag that long commands poll, so that they can stop cleanly.

use std::fmt;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use minefinder_terminal::TerminalError;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error of a command that the user stopped; it holds how, and gives exit status 130.
#[derive(Debug)]
pub struct Interrupted(pub String);

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Interrupted {}

/// From now on Ctrl-C and SIGTERM raise the returned flag. A second signal ends the process at once.
pub fn catch() -> &'static AtomicBool {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Without a handler the signal still ends the process, only less tidily.
        let _ = ctrlc::set_handler(|| {
            if REQUESTED.swap(true, Ordering::SeqCst) {
                std::process::exit(130);
            }
        });
    });
    &REQUESTED
}

/// Gives an interrupted screen the exit status of any interrupted command.
pub fn terminal_error(error: TerminalError) -> anyhow::Error {
    match error {
        TerminalError::Interrupted => Interrupted(error.to_string()).into(),
        _ => error.into(),
    }
}
