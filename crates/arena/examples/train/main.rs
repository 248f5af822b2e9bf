//! Makes the solver's model and opening book from self-play. Every step is seeded; see `scripts/train-solver`.

mod book;
mod fit;
mod gather;
mod loss;
mod optimiser;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use clap::Parser;
use minefinder_arena::Settings;

#[derive(Parser)]
enum Command {
    Gather(gather::Args),
    Fit(fit::Args),
    Book(book::Args),
}

/// The player whose games are learned from.
#[derive(clap::Args)]
struct Player {
    /// A strength, then any of ,name=value
    #[arg(long)]
    player: Settings,
    /// Its weights, if not those that ship
    #[arg(long)]
    model: Option<PathBuf>,
}

impl Player {
    fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = self.player.clone();
        if let Some(path) = &self.model {
            let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
            settings.model = Arc::new(text.parse().map_err(|error| anyhow!("{}: {error}", path.display()))?);
        }
        Ok(settings)
    }
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Gather(args) => gather::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Book(args) => book::run(&args),
    }
}
