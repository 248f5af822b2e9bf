//! The `minefinder` program: parses the command line and hands over to a module per command.

mod brush;
mod commands;
mod escape;
mod interrupt;
mod output;
mod picture;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use minefinder_analysis::words;
use minefinder_board::printable;

/// Plays real Minesweeper games by their pixels, explains positions, and is a Minesweeper itself.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  minefinder demo\n  minefinder bot --level expert\n  minefinder analyze screenshot.png"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse().map(|cli| cli.command) {
        Ok(Some(command)) => command.run(),
        Ok(None) => commands::menu::run(),
        Err(misuse) if misuse.use_stderr() => escaped(misuse).exit(),
        Err(help) => match help.print() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        },
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let message: Vec<String> = format!("{error:#}").lines().map(printable).collect();
    // With standard error closed too, the exit status is all that is left to tell.
    let _ = writeln!(io::stderr(), "minefinder: {}", message.join("\n"));
    ExitCode::from(if error.is::<interrupt::Interrupted>() { 130 } else { 1 })
}

/// The same complaint about escaped arguments: clap quotes them raw, and they may be anyone's file names.
fn escaped(misuse: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(escape::file_name);
    Cli::try_parse_from(arguments).err().unwrap_or(misuse)
}
