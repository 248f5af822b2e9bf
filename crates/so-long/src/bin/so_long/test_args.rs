//! The command line of `so_long test`, which every platform knows.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// Your so_long
    pub program: PathBuf,

    /// Run only this case, or with a name such as gap, those that start with it; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    pub cases: Vec<String>,

    /// Run under valgrind, and fail leaks and invalid reads and writes
    #[arg(long)]
    pub leaks: bool,

    /// The folder to run it in [default: that of its Makefile, or else its own]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,

    /// How long it may take to refuse a map, open its window or end
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = crate::route::seconds)]
    pub time_limit: Duration,

    /// How many cases run at once
    #[arg(long, value_name = "N", default_value = "4")]
    pub jobs: NonZeroUsize,

    /// Neither look for its window nor play, as for a game that does not use X
    #[arg(long)]
    pub no_window: bool,

    /// Print a line of JSON for each case
    #[arg(long)]
    pub json: bool,
}
