//! `minefinder` with no command: a menu on a terminal, and the usage elsewhere.

use std::io::{self, Write};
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
        let (arguments, prints): (&[&str], _) = match choice {
            Choice::Bot => (&["bot", "--panel"], false),
            Choice::Demo => (&["demo"], true),
            Choice::Play => (&["play"], false),
            Choice::Analyze => (&["analyze", "--clipboard"], true),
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
