//! `minefinder` with no command.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
