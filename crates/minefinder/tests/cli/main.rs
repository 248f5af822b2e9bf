//! The `minefinder` program as scripts and users drive it; a module per command.
mod analyze;
mod manual;
