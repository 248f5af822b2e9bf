//! The `so_long` program: parses the command line and hands over to a module per command.

mod art;
mod check;
mod faults;
mod interrupt;
mod output;
mod play;
mod route;
#[cfg(unix)]
mod test;
mod test_args;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser};
use so_long::Rules;

use crate::output::{file_name, print};

/// Plays the 42 school's so_long maps, checks them, proves their shortest routes, and tests your own so_long.
#[derive(Parser)]
#[command(
    name = "so_long",
    version,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    after_help = "\
Keys:
  WASD or arrows move, U undoes, R restarts, H hints, B shows the best route, Escape quits

Examples:
  so_long maps/floe.ber
  so_long check maps/*.ber
  so_long route maps/floe.ber --png route.png
  so_long test ./so_long"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The map to play
    #[arg(value_name = "MAP.ber", required = true)]
    map: Option<PathBuf>,

    /// Play with your own tiles: wall, floor, collectible, exit and player, each .xpm or .png
    #[arg(long, value_name = "DIR")]
    textures: Option<PathBuf>,

    /// Let paths cross the exit before everything is collected
    #[arg(long, global = true, help_heading = "Rules")]
    exit_passable: bool,

    /// Refuse blank lines around the map and spaces at line ends
    #[arg(long, global = true, help_heading = "Rules")]
    strict: bool,

    /// Read other capital letters as patrols
    #[arg(long, global = true, help_heading = "Rules")]
    bonus: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Report every fault of one or more maps
    #[command(after_help = "Examples:\n  so_long check maps/*.ber\n  so_long check --bonus --json level.ber")]
    Check(check::Args),
    /// Find the fewest moves that win a map, and prove it
    #[command(
        after_help = "Examples:\n  so_long route level.ber\n  so_long route big.ber --time-limit 60 --png route.png"
    )]
    Route(route::Args),
    /// Try your own so_long on good and bad maps, and play it
    #[command(after_help = "Examples:\n  so_long test ./so_long\n  so_long test ./so_long --leaks --case two-exits")]
    Test(test_args::Args),
    /// Write the manual pages into a folder
    #[command(hide = true, after_help = "Example:\n  so_long manual ~/.local/share/man/man1")]
    Manual {
        /// The folder to write them in
        folder: PathBuf,
    },
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = "Example:\n  so_long completions bash > ~/.local/share/bash-completion/completions/so_long")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    interrupt::install();
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(help) if !help.use_stderr() => print(&help.render().ansi().to_string()),
        Err(error) => {
            // The subject wants this first line of every failure.
            output::tell("Error");
            // The message quotes arguments, so it is made again from harmless ones.
            let arguments = std::env::args_os().map(|argument| file_name(argument.as_ref()));
            Cli::try_parse_from(arguments).err().unwrap_or(error).exit()
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.is::<interrupt::Interrupted>() {
        return ExitCode::from(interrupt::STATUS);
    }
    if !error.is::<faults::Reported>() {
        // With standard error closed too, the exit status is all that is left to tell.
        let _ = writeln!(io::stderr(), "Error\n{error:#}");
    }
    ExitCode::FAILURE
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if cli.command.is_some() && (cli.map.is_some() || cli.textures.is_some()) {
        let message = "a map to play and its --textures cannot be used with a command";
        output::tell("Error");
        Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let mut rules = Rules::default();
    (rules.exit_passable, rules.strict, rules.bonus) = (cli.exit_passable, cli.strict, cli.bonus);
    match cli.command {
        None => play::run(&cli.map.unwrap_or_default(), rules, cli.textures.as_deref()),
        Some(Command::Check(args)) => check::run(&args, rules),
        Some(Command::Route(args)) => route::run(&args, rules),
        #[cfg(unix)]
        Some(Command::Test(args)) => test::run(&args, rules),
        #[cfg(not(unix))]
        Some(Command::Test(_)) => anyhow::bail!("`so_long test` needs Linux or macOS, as MiniLibX does: use it in WSL"),
        Some(Command::Manual { folder }) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .with_context(|| format!("cannot write the manual into {}", file_name(&folder))),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "so_long", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}
