//! Keeps the records, settings and unfinished games of the terminal and the window, in files that are each replaced in
//! one step.
//!
//! This crate serves the `minefinder` program alone: nothing in it is a stable interface.

mod exports;
mod folder;
mod keeper;
mod saves;
#[cfg(test)]
mod tests;

pub use folder::{LARGEST_FILE, Store};
pub use keeper::Keeper;
