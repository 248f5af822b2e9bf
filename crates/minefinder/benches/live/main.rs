//! The bot against real games, each on an X display of its own. It prints the tables of docs/bot.md.
//!
//!     cargo bench -p minefinder --bench live -- speed [GAMES [none|Openbox]]
//!                                                                 winemine at expert, with and without Openbox
//!     cargo bench -p minefinder --bench live -- games [NAME]      a win at expert in every game, theme and size
//!     cargo bench -p minefinder --bench live -- fair [GAMES]      sgt-mines, where every game must be won
//!     cargo bench -p minefinder --bench live -- stop              how soon the user's word is obeyed
//!     cargo bench -p minefinder --bench live -- soak [GAMES]      xbomb, while everything goes wrong
//!     cargo bench -p minefinder --bench live -- wayland [ROUNDS]  gnome-mines at expert on X11, sway and GNOME
//!     cargo bench -p minefinder --bench live -- traps sway|gnome [LEVEL [GAMES]]
//!                                                                 gnome-mines, while windows open over it

#[cfg(target_os = "linux")]
mod parts;
#[cfg(target_os = "linux")]
mod record;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/bot/stage.rs"]
mod stage;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/bot/wayland_stage.rs"]
mod wayland_stage;

fn main() {
    #[cfg(target_os = "linux")]
    parts::run(&std::env::args().skip(1).filter(|word| word != "--bench").collect::<Vec<_>>());
}
