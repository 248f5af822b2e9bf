//! Games a second at each strength, on two threads against one, and on large boards against expert.

use std::io::{self, Write};
use std::time::Instant;

use minefinder_arena::{Crew, Deals, advance, play};
use minefinder_board::Rules;
use minefinder_solver::{Solver, Strength};

fn deals(level: &str) -> Deals {
    Deals { level: level.parse().expect("a level"), rules: Rules::Classic, seed: 1 }
}

fn games_a_second(strength: Strength, games: u64, threads: usize) -> f64 {
    let start = Instant::now();
    play(deals("expert"), &strength.into(), 0..games, Crew { threads, ..Crew::default() });
    games as f64 / start.elapsed().as_secs_f64()
}

/// Most games on a large board are lost early, so a losing guess is swapped for a safe cell and play goes on.
fn nanoseconds_a_cell(deals: Deals, games: u64) -> f64 {
    let (start, settings, mut solver) = (Instant::now(), Strength::Strong.into(), Solver::default());
    for game in 0..games {
        let (layout, mut knowledge, _) = deals.start(game);
        while let Some(mut turn) = advance(&mut solver, &mut knowledge, &layout, |_| {}) {
            let mut cells = std::iter::once(turn.guess(&settings).cell).chain(turn.undecided());
            let cell = cells.find(|&cell| !layout.is_mine(cell)).expect("an undecided cell is safe");
            drop(cells);
            knowledge.open(cell, layout.number(cell));
        }
    }
    start.elapsed().as_secs_f64() * 1e9 / (games as usize * deals.level.size().area()) as f64
}

fn main() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "strength  games a second  on two threads  ratio")?;
    for (strength, games) in Strength::ALL.into_iter().zip([40_000, 30_000, 2000]) {
        let [one, two] = [1, 2].map(|threads| games_a_second(strength, games, threads));
        writeln!(out, "{strength:8} {one:15.0} {two:15.0} {:6.2}", two / one)?;
    }
    writeln!(out, "\nboard                  ns a cell")?;
    for (level, games) in [("expert", 3000), ("100x100x2000", 100), ("256x256x13000", 10)] {
        writeln!(out, "{level:14} {:17.0}", nanoseconds_a_cell(deals(level), games))?;
    }
    Ok(())
}
