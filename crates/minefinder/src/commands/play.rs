//! `minefinder play`.

mod window;

use std::hash::{BuildHasher, RandomState};

use minefinder_board::{Layout, Level, Rng, Rules};

/// Play Minesweeper yourself
#[derive(clap::Args)]
#[command(after_help = "Example:\n  minefinder play --window --level expert")]
pub struct Args {
    /// beginner, intermediate, expert or WxHxM
    #[arg(long, default_value = "beginner")]
    level: Level,
    /// Deal the same boards every time
    #[arg(long)]
    seed: Option<u64>,
    /// Play in a window, with the mouse
    #[arg(long)]
    window: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    anyhow::ensure!(args.window, "only --window is built");
    let mut rng = Rng::new(args.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    let deal = move |level, first| Ok(Layout::deal(level, Rules::Classic, first, &mut rng));
    window::run(window::Boards::Dealt(args.level, Box::new(deal)))
}
