//! `so_long MAP.ber`: the game.
//!
//! The [`window`] turns each key into a command ([`keys`]), the command changes the [`session`], and the [`view`]
//! only draws it. Searches run on threads of their own ([`adviser`]).

mod adviser;
#[cfg(all(unix, not(target_os = "macos")))]
mod focus;
mod keys;
mod session;
mod view;
mod window;

use std::path::Path;

use so_long::Rules;

use crate::art::Tileset;
use crate::faults;
use crate::output::file_name;

pub fn run(path: &Path, rules: Rules, textures: Option<&Path>) -> anyhow::Result<()> {
    let map = faults::load(path, rules)?;
    let tiles = Tileset::load(textures)?;
    let title = format!("so_long - {}", file_name(path.file_name().map_or(path, Path::new)));
    window::run(map, tiles, title)
}
