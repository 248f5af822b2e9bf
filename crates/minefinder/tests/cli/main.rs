//! The `minefinder` program as scripts and users drive it; a module per command.
mod analyze;
mod bench;
mod bot;
mod engine;
mod generate;
mod manual;
#[cfg(unix)]
mod panel;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
