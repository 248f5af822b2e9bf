//! The program in a real pseudo-terminal.

pub use minefinder_testing::pty::Pty;

pub fn minefinder(arguments: &str, data: &std::path::Path) -> portable_pty::CommandBuilder {
    minefinder_testing::pty::command(env!("CARGO_BIN_EXE_minefinder"), arguments, data)
}
