//! The `minefinder` program as scripts and users drive it; a module per command.
mod analyze;
mod bench;
mod bot;
mod engine;
mod generate;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
#[cfg(unix)]
mod panel;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod read;
mod review;
#[cfg(windows)]
mod wine;
