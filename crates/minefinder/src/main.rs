//! The `minefinder` program: parses the command line and hands over to a module per command.

mod commands;
mod consent;
mod correction;
mod escape;
mod interrupt;
mod output;
mod picture;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use minefinder_analysis::words;
use minefinder_board::printable;

/// Plays real Minesweeper games by their pixels, explains positions, and is a Minesweeper itself.
#[derive(Parser)]
#[command(
    version,
    override_usage = "minefinder [COMMAND]\n       minefinder FILE [OPTIONS]    (short for: minefinder analyze FILE)",
    after_help = "Examples:\n  minefinder demo\n  minefinder bot --level expert\n  minefinder screenshot.png"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(arguments()).map(|cli| cli.command) {
        Ok(Some(command)) => command.run(),
        Ok(None) => commands::menu::run(),
        Err(misuse) if misuse.use_stderr() => escaped(misuse).exit(),
        Err(help) => help.print().map_err(Into::into),
    };
    let Some(error) = outcome.err().filter(|error| !output::is_closed(error)) else { return ExitCode::SUCCESS };
    let message: Vec<String> = format!("{error:#}").lines().map(printable).collect();
    output::tell(format_args!("minefinder: {}", message.join("\n")));
    ExitCode::from(if error.is::<interrupt::Interrupted>() { 130 } else { 1 })
}

/// The command line, with `analyze` or `review` put in if it has a file or a position in place of a command.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    // A bare word that names no file is likelier a mistyped command.
    let is_subject = |argument: &OsString| {
        let text = argument.to_string_lossy();
        text == "-"
            || Path::new(argument).exists()
            || text.contains(['.', '/', '\\'])
            || commands::analyze::is_position(&text)
    };
    let is_short = match arguments.get(1).map(|first| first.to_string_lossy()).as_deref() {
        None | Some("help" | "--help" | "--version") => false,
        Some(first) if commands::Command::has_subcommand(first) => false,
        Some(first) if first.starts_with("--") => arguments[2..].iter().any(is_subject),
        Some(_) => is_subject(&arguments[1]),
    };
    if is_short {
        let is_replay = minefinder_review::Format::of_name(&arguments[1].to_string_lossy()).is_some();
        arguments.insert(1, if is_replay { "review" } else { "analyze" }.into());
    }
    arguments
}

/// The same complaint about escaped arguments: clap quotes them raw, and they may be anyone's file names.
fn escaped(misuse: clap::Error) -> clap::Error {
    let arguments = arguments().into_iter().map(escape::file_name);
    Cli::try_parse_from(arguments).err().unwrap_or(misuse)
}
