//! The library and the program, against brute force, outside data and a real window.

mod brute;
mod check;
mod cli;
mod game;
mod maps;
mod route;
mod shared;
#[cfg(target_os = "linux")]
mod window;

use so_long::{Map, Rules};

fn rules(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

fn valid(text: &str, rules: Rules) -> Map {
    let report = so_long::check(text.as_bytes(), rules);
    report.map.unwrap_or_else(|| panic!("{:?} in\n{text}", report.errors))
}
