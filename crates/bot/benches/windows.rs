//! The Windows build against Wine's Minesweeper at expert. It prints the table of docs/windows.md.
//!
//!     xvfb-run scripts/cargo-windows bench -p minefinder-bot --bench windows -- [GAMES] [pointer]

#[cfg(not(windows))]
fn main() {
    println!("this benchmark is for the Windows build: run it with scripts/cargo-windows");
}

#[cfg(windows)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::sync::atomic::AtomicBool;

    use minefinder_bot::{Event, GameReport, Options, Outcome, Target};
    use minefinder_desktop::Input;
    use minefinder_testing::handles;

    let words: Vec<String> = std::env::args().collect();
    let input = if words.iter().any(|word| word == "pointer") { Input::Pointer } else { Input::Messages };
    let mut game = std::process::Command::new("winemine").spawn()?;
    let mut options = Options::default();
    options.target = Target::Process(game.id());
    options.level = Some(minefinder_board::Level::EXPERT);
    options.games = words.iter().find_map(|word| word.parse().ok()).or(Some(200));
    options.input = Some(input);

    let (mut games, mut handles) = (Vec::new(), Vec::new());
    let mut desktop = minefinder_desktop::connect()?;
    let ended = minefinder_bot::run(&mut *desktop, &options, &AtomicBool::new(false), &mut |event| match event {
        Event::Finished(game) => {
            games.push(game.clone());
            handles.push(handles::count());
        }
        Event::Notice(notice) => eprintln!("  {notice}"),
        _ => {}
    });
    game.kill()?;
    game.wait()?;
    ended?;

    let with = |outcome| games.iter().filter(move |game| game.outcome == outcome);
    let mut wins: Vec<&GameReport> = with(Outcome::Won).collect();
    wins.sort_by_key(|game| game.duration);
    let total = |part: fn(&GameReport) -> f64| wins.iter().map(|game| part(game)).sum::<f64>();
    let ours = total(|game| (game.seeing + game.thinking).as_secs_f64()) / total(|game| game.duration.as_secs_f64());
    let range = |count: fn(&(usize, usize)) -> usize| {
        let counts = || handles.iter().map(count);
        format!("{} to {}", counts().min().unwrap_or(0), counts().max().unwrap_or(0))
    };
    println!(
        "| Input | Games | Won | Lost on a certain move | Abandoned | Median win, s | Seeing and thinking \
         | GDI objects | Kernel handles |\n|{}",
        "---|".repeat(9)
    );
    println!(
        "| {input:?} | {} | {} | {} | {} | {:.2} | {:.0}% | {} | {} |",
        games.len(),
        wins.len(),
        with(Outcome::LostOnCertain).count(),
        with(Outcome::Abandoned).count(),
        wins.get(wins.len() / 2).map_or(f64::NAN, |game| game.duration.as_secs_f64()),
        100.0 * ours,
        range(|counts| counts.0),
        range(|counts| counts.1),
    );
    Ok(())
}
