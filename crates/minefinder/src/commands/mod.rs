//! A module per command, each with its `Args` and its `run`.

pub mod analyze;
pub mod bench;
pub mod bot;
pub mod demo;
pub mod engine;
pub mod generate;
pub mod manual;
pub mod menu;
pub mod play;
pub mod read;
pub mod review;
pub mod windows;

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Args),
    Bot(bot::Args),
    Windows(windows::Args),
    Read(read::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Play(play::Args),
    Generate(generate::Args),
    Engine(engine::Args),
    Bench(bench::Args),
    Completions(manual::CompletionsArgs),
    #[command(hide = true)]
    Manual(manual::PagesArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Demo(args) => demo::run(args),
            Self::Bot(args) => bot::run(args),
            Self::Windows(args) => windows::run(args),
            Self::Read(args) => read::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Review(args) => review::run(args),
            Self::Play(args) => play::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Engine(args) => engine::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => manual::completions(args),
            Self::Manual(args) => manual::pages(args),
        }
    }
}
