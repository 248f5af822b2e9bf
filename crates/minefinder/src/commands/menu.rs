//! `minefinder` with no command: a menu on a terminal, and the usage elsewhere.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use clap::CommandFactory;
use minefinder_terminal::Theme;
use minefinder_terminal::menu::{self, Choice};

use crate::interrupt::{Interrupted, terminal_error};

pub fn run() -> anyhow::Result<()> {
    if !minefinder_terminal::is_interactive() {
        // clap prints the help, and exits as for any other wrong usage.
        crate::Cli::command().arg_required_else_help(true).get_matches();
        anyhow::bail!("the menu needs a terminal");
    }
    let mut selected = Choice::Bot;
    while let Some(choice) = menu::choose(Theme::detect(false), selected).map_err(terminal_error)? {
        selected = choice;
        let file;
        let (arguments, prints): (&[&str], _) = match choice {
            Choice::Bot => (&["bot", "--panel"], false),
            Choice::Demo => (&["demo"], true),
            Choice::Play => (&["play"], false),
            Choice::Analyze => {
                write!(io::stderr(), "Drop a file here or type its name, or just press Enter for the clipboard: ")?;
                let mut typed = String::new();
                io::stdin().read_line(&mut typed)?;
                file = dropped_name(&typed);
                if file.is_empty() { (&["analyze", "--clipboard"], true) } else { (&["analyze", "--", &file], true) }
            }
        };
        // A process each, because signal handlers and a window's event loop can be set up only once in one.
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        let status = Command::new(program).args(arguments).status().context("cannot start this program again")?;
        if status.code() == Some(130) {
            return Err(Interrupted("interrupted".to_owned()).into());
        }
        // The menu would cover what was printed, and a console opened by a double click closes with the program.
        if prints || !status.success() {
            write!(io::stderr(), "\nPress Enter to go back to the menu. ")?;
            io::stdin().read_line(&mut String::new())?;
        }
    }
    Ok(())
}

/// A file's name without the quoting that a terminal gives a dropped file, and with `~` as a shell reads it.
fn dropped_name(typed: &str) -> String {
    let typed = typed.trim();
    if Path::new(typed).exists() {
        return typed.to_owned();
    }
    let quoted = |quote: char| typed.strip_prefix(quote)?.strip_suffix(quote);
    let name = match (quoted('"'), quoted('\'')) {
        (Some(name), _) => name.to_owned(),
        (_, Some(name)) => name.replace(r"'\''", "'"),
        _ if cfg!(windows) => typed.to_owned(),
        _ => typed.split(r"\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join(r"\"),
    };
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.map_or(name, |path| path.to_string_lossy().into_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_loses_its_quoting() {
        for typed in [r"/a/it\'s\ 1.png ", r"'/a/it'\''s 1.png' ", "\"/a/it's 1.png\"\n", "/a/it's 1.png"] {
            assert_eq!(dropped_name(typed), "/a/it's 1.png");
        }
    }
}
