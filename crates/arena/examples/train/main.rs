//! Makes the solver's model and opening book from self-play. Every step is seeded; see `scripts/train-solver`.

mod book;
mod fit;
mod gather;
mod gradients;
mod loss;
mod optimiser;
mod self_play;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use clap::Parser;
use minefinder_arena::{Deals, Settings};
use minefinder_board::Rules;

/// The boards played, each with its share of twenty games.
const BOARDS: [(&str, Rules, usize); 7] = [
    ("expert", Rules::Classic, 10),
    ("expert", Rules::Modern, 4),
    ("intermediate", Rules::Classic, 2),
    ("beginner", Rules::Classic, 1),
    ("8x8x10", Rules::Classic, 1),
    ("16x16x56", Rules::Classic, 1),
    ("30x16x120", Rules::Classic, 1),
];

#[derive(Parser)]
enum Command {
    Gather(gather::Args),
    Fit(fit::Args),
    Value(self_play::Args),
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

/// The deals of twenty games in a row.
fn boards(seed: u64) -> anyhow::Result<Vec<Deals>> {
    let mut boards = Vec::new();
    for (level, rules, share) in BOARDS {
        boards.extend(vec![Deals { level: level.parse()?, rules, seed }; share]);
    }
    Ok(boards)
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Gather(args) => gather::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Value(args) => self_play::run(&args),
        Command::Book(args) => book::run(&args),
    }
}
