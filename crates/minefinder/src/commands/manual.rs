//! `minefinder completions` and `minefinder manual`: the command line described for shells and for `man`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use crate::Cli;
use crate::escape::file_name;

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  minefinder completions bash > ~/.local/share/bash-completion/completions/minefinder"
)]
pub struct CompletionsArgs {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

/// Write the man pages
#[derive(clap::Args)]
#[command(after_help = "Example:\n  minefinder manual ~/.local/share/man/man1")]
pub struct PagesArgs {
    /// The folder to write them in
    folder: PathBuf,
}

pub fn completions(args: CompletionsArgs) -> anyhow::Result<()> {
    // Written straight out, a closed pipe would be a panic inside the generator.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "minefinder", &mut script);
    let mut out = io::stdout();
    out.write_all(&script).and_then(|()| out.flush()).context("cannot write the script")
}

pub fn pages(PagesArgs { folder }: PagesArgs) -> anyhow::Result<()> {
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
        .with_context(|| format!("cannot write the man pages in {}", file_name(&folder)))
}
