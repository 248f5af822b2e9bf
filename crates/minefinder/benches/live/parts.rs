use std::io::{BufRead, BufReader};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use minefinder_board::Rng;

use crate::record::{Record, median};
use crate::stage::Stage;
use crate::wayland;

pub const OUTCOMES: &str = "Games | Won | Lost on a certain move | Abandoned";

/// A game, and its settings for scripts/games/launch.
const GAMES: &[(&str, &[(&str, &str)])] = &[
    ("winemine", &[]),
    ("gnome-mines", &[("GAME_WINDOW", "960x640")]),
    ("gnome-mines", &[("GAME_WINDOW", "1230x820")]),
    ("kmines", &[("GAME_WINDOW", "960x640")]),
    ("kmines", &[("GAME_WINDOW", "700x480")]),
    ("kmines", &[("GAME_THEME", "classic")]),
    ("kmines", &[("GAME_THEME", "green")]),
    ("kmines", &[("GAME_THEME", "graveyard-mayhem")]),
    ("sgt-mines", &[]),
    ("sgt-mines", &[("GAME_WINDOW", "1000x660")]),
    ("xbomb", &[]),
    ("xbomb", &[("GAME_WINDOW", "1000x620")]),
    ("pygame", &[("GAME_THEME", "95")]),
    ("pygame", &[("GAME_THEME", "2000")]),
    ("web", &[("GAME_ZOOM", "100")]),
    ("web", &[("GAME_ZOOM", "150")]),
];

pub fn run(words: &[String]) {
    let detail = words.get(1).map(String::as_str);
    match words.first().map(String::as_str) {
        Some("speed") => speed(detail.unwrap_or("200"), words.get(2).map(String::as_str)),
        Some("games") => games(detail.unwrap_or("")),
        Some("fair") => fair(detail.unwrap_or("100")),
        Some("stop") => stop(),
        Some("soak") => soak(detail.unwrap_or("1000")),
        Some("wayland") => wayland::speed(detail.unwrap_or("5").parse().expect("a number of rounds")),
        Some("traps") => {
            let word = |index: usize, usual| words.get(index).map_or(usual, String::as_str);
            wayland::soak(word(1, "sway"), word(2, "expert"), word(3, "50"));
        }
        _ => println!("name a part: speed, games, fair, stop, soak, wayland or traps"),
    }
}

pub fn header(columns: &str) {
    println!("| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

fn speed(games: &str, only: Option<&str>) {
    header(&format!("Window manager | {OUTCOMES} | Median win, s | Best, s | Seeing | Thinking | Memory, MB"));
    for manager in ["none", "Openbox"].into_iter().filter(|&manager| only.is_none_or(|only| only == manager)) {
        let mut stage = Stage::new(manager != "none");
        stage.launch("winemine", "expert", &[]);
        let record = Record::of(stage.start_bot(&["--games", games]));
        let times = record.of_wins("seconds");
        let share = |field| 100.0 * record.of_wins(field).iter().sum::<f64>() / times.iter().sum::<f64>();
        println!(
            "| {manager} | {} | {:.2} | {:.2} | {:.1}% | {:.1}% | {} |",
            record.outcomes(),
            median(times.clone()),
            times.iter().copied().fold(f64::NAN, f64::min),
            share("seeing_seconds"),
            share("thinking_seconds"),
            record.memory(),
        );
    }
}

fn games(name: &str) {
    header("Game | No window manager | Openbox");
    for &(game, settings) in GAMES {
        let label = settings.iter().fold(game.to_owned(), |label, (_, value)| format!("{label} {value}"));
        if !label.contains(name) {
            continue;
        }
        let [bare, openbox] = [false, true].map(|openbox| {
            let mut stage = Stage::new(openbox);
            stage.launch(game, "expert", settings);
            if let ("sgt-mines", [(_, size)]) = (game, settings) {
                stage.xdotool(&format!("windowmove GAME 0 0 windowsize GAME {} sleep 1", size.replace('x', " ")));
            }
            let record = Record::of(stage.start_bot(&[]));
            let faults = record.count("lost_on", "certain") + record.count("result", "abandoned");
            match (&record.of_wins("seconds")[..], faults, stage.is_won()) {
                ([seconds], 0, true) => format!("game {}, {seconds:.1} s", record.games.len()),
                (.., confirmed) => format!("FAILED ({}; confirmed: {confirmed})", record.outcomes().replace(" |", ",")),
            }
        });
        println!("| {label} | {bare} | {openbox} |");
    }
}

fn fair(games: &str) {
    header(&format!("{OUTCOMES} | Guesses"));
    let mut stage = Stage::new(false);
    stage.launch("sgt-mines", "expert", &[]);
    let record = Record::of(stage.start_bot(&["--games", games]));
    println!("| {} | {} |", record.outcomes(), record.of_wins("guesses").iter().sum::<f64>());
}

/// The time includes starting xdotool or kill, so it overstates ours.
fn stop() {
    header("By | Median, ms | Longest, ms");
    let mut stage = Stage::new(true);
    stage.launch("minefinder", "expert", &[]);
    for (name, action) in [("Ctrl-C", ""), ("Escape", "keydown Escape"), ("The mouse", "mousemove 1270 890")] {
        let time = |round: u64| {
            let mut bot = stage.start_bot(&["--games", "1000"]);
            let mut results = BufReader::new(bot.0.stdout.take().unwrap()).lines();
            results.next();
            thread::sleep(Duration::from_millis(round * 17));
            let began = Instant::now();
            if action.is_empty() {
                bot.signal("INT")
            } else {
                drop(stage.xdotool(action))
            }
            assert_eq!(bot.0.wait().unwrap().code(), Some(130));
            let taken = began.elapsed();
            stage.xdotool("keyup Escape");
            taken.as_secs_f64() * 1e3
        };
        let times: Vec<f64> = (0..10).map(time).collect();
        println!("| {name} | {:.0} | {:.0} |", median(times.clone()), times.into_iter().fold(0.0, f64::max));
    }
}

/// Keep the cores busy with something else meanwhile; the load is reported.
fn soak(games: &str) {
    header(&format!("{OUTCOMES} | Faults | Clicks outside | Memory, MB | Load"));
    let mut stage = Stage::new(true);
    let trap = stage.trap("1280x900+0+0");
    stage.launch("xbomb", "expert", &[]);
    let (bot, done) = (stage.start_bot(&["--games", games]), AtomicBool::new(false));
    let (record, loads) = thread::scope(|scope| {
        let trouble = scope.spawn(|| {
            let (mut rng, mut loads) = (Rng::new(1), Vec::new());
            while !done.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(500 + rng.below(4000) as u64));
                make_trouble(&stage, &trap.window, &mut rng);
                let load = std::fs::read_to_string("/proc/loadavg").unwrap();
                loads.push(load.split(' ').next().unwrap().parse().unwrap());
            }
            loads
        });
        let record = Record::of(bot);
        done.store(true, Ordering::Relaxed);
        (record, trouble.join().unwrap())
    });
    if let Some(status) = stage.game.as_mut().and_then(|game| game.0.try_wait().unwrap()) {
        eprintln!("  the game itself ended: {status}");
    }
    let (faults, load) = (loads.len(), median(loads));
    println!("| {} | {faults} | {} | {} | {load:.1} |", record.outcomes(), trap.clicks(), record.memory());
}

fn make_trouble(stage: &Stage, trap: &str, rng: &mut Rng) {
    let seconds = rng.unit();
    let words = match rng.below(5) {
        0 => format!("windowmove GAME {} {}", rng.below(300), rng.below(250)),
        1 => format!("windowsize GAME {} {}", 620 + rng.below(300), 390 + rng.below(180)),
        2 => format!("windowactivate {trap} sleep {seconds:.2} windowactivate GAME"),
        3 => format!("windowminimize GAME sleep {seconds:.2} windowactivate GAME"),
        _ => {
            let game = stage.game.as_ref().unwrap();
            game.signal("STOP");
            thread::sleep(Duration::from_secs_f64(3.0 * seconds));
            return game.signal("CONT");
        }
    };
    stage.xdotool(&words);
}
