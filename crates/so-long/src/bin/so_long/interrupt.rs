//! Ctrl-C ends the program at once, unless a command has asked to be told instead.

use std::sync::atomic::{AtomicBool, Ordering};

pub const STATUS: u8 = 130;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static ARE_ALL_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_RAISED: AtomicBool = AtomicBool::new(false);

/// The error of a command that was stopped and has printed what it had.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn install() {
    // Without a handler the signal still ends the process.
    let _ = ctrlc::set_handler(|| {
        match IS_DEFERRED.swap(false, Ordering::SeqCst) || ARE_ALL_DEFERRED.load(Ordering::SeqCst) {
            true => IS_RAISED.store(true, Ordering::SeqCst),
            false => std::process::exit(STATUS.into()),
        }
    });
}

/// Makes the next Ctrl-C only raise the returned flag.
pub fn defer() -> &'static AtomicBool {
    IS_DEFERRED.store(true, Ordering::SeqCst);
    &IS_RAISED
}

/// For a command with processes to end: no number of signals cuts that short.
#[cfg(unix)]
pub fn defer_all() {
    ARE_ALL_DEFERRED.store(true, Ordering::SeqCst);
}

#[cfg(unix)]
pub fn is_raised() -> bool {
    IS_RAISED.load(Ordering::SeqCst)
}
