//! The library and the program, against brute force, outside data and a real window.

mod brute;
mod check;
mod cli;
mod game;
mod route;
mod shared;
#[cfg(target_os = "linux")]
mod tester;
#[cfg(target_os = "linux")]
mod window;
mod xpm;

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

#[cfg(target_os = "linux")]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = std::time::Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < std::time::Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
}
