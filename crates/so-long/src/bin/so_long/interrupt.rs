//! Ctrl-C ends the program at once, unless a search has asked to be told instead.

use std::sync::atomic::{AtomicBool, Ordering};

pub const STATUS: u8 = 130;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_RAISED: AtomicBool = AtomicBool::new(false);

/// The error of a command that was stopped and has printed what it had.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn install() {
    // Without a handler the signal still ends the process.
    let _ = ctrlc::set_handler(|| match IS_DEFERRED.swap(false, Ordering::SeqCst) {
        true => IS_RAISED.store(true, Ordering::SeqCst),
        false => std::process::exit(STATUS.into()),
    });
}

/// Makes the next Ctrl-C only raise the returned flag.
pub fn defer() -> &'static AtomicBool {
    IS_DEFERRED.store(true, Ordering::SeqCst);
    &IS_RAISED
}
