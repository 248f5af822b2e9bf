//! How long `analyze --png` takes on expert screenshots, from its start to its exit, beside `read` on the same files.
//!
//! `MINEFINDER` may name another build of the program.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use image::RgbImage;
use minefinder_board::{Game, Level, Move, Rng, Rules, Status};
use minefinder_paint::Scene;
use minefinder_pixels::{Image, channels};
use minefinder_solver::Solver;

const PICTURES: usize = 50;

/// One moment from each of the solver's games: one where it has to guess, or one where it need not.
fn moments(guess: bool) -> Vec<Game> {
    let mut solver = Solver::default();
    let moment = |seed: u64| {
        let (mut game, mut moments) = (Game::new(Level::EXPERT, Rules::Modern, seed), Vec::new());
        while game.status() == Status::Playing {
            let decision = solver.decide(game.position(), Rules::Modern).expect("a real game is possible");
            moments.extend((decision.guess == guess && game.layout().is_some()).then(|| game.clone()));
            for cell in decision.open {
                game.play(Move::Open(cell));
            }
        }
        (!moments.is_empty()).then(|| moments.swap_remove(Rng::new(seed).below(moments.len())))
    };
    (0..).filter_map(moment).take(PICTURES).collect()
}

fn save_screenshot(game: &Game, on_desktop: bool, path: &Path) {
    let mut picture = Image::default();
    Scene::new(game.level().size(), 2).draw(&mut picture, game, 42, None);
    if on_desktop {
        let window = std::mem::replace(&mut picture, Image::new(1920, 1080, 0x3a_6e_a5));
        picture.paste(&window, 411, 203);
    }
    let levels = picture.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    RgbImage::from_raw(picture.width() as u32, picture.height() as u32, levels).unwrap().save(path).unwrap();
}

fn milliseconds(arguments: &[&str], folder: &Path) -> f64 {
    let program = std::env::var_os("MINEFINDER").unwrap_or(env!("CARGO_BIN_EXE_minefinder").into());
    let began = Instant::now();
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    let elapsed = began.elapsed();
    assert!(output.status.success() && output.stdout.starts_with(b"30x16"), "{output:?}");
    elapsed.as_secs_f64() * 1e3
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("| Picture | Position | `analyze --png`, median | Worst | `read`, median | Ratio |");
    for (position, games) in [("a safe cell", moments(false)), ("a guess", moments(true))] {
        for (picture, on_desktop) in [("window", false), ("1920x1080 desktop", true)] {
            let mut times = [Vec::new(), Vec::new()];
            for game in &games {
                save_screenshot(game, on_desktop, &folder.path().join("in.png"));
                times[0].push(milliseconds(&["analyze", "in.png", "--png", "out.png"], folder.path()));
                times[1].push(milliseconds(&["read", "in.png"], folder.path()));
            }
            times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
            let (median, worst, read) = (times[0][PICTURES / 2], times[0][PICTURES - 1], times[1][PICTURES / 2]);
            let ratio = median / read;
            println!("| {picture} | {position} | {median:.0} ms | {worst:.0} ms | {read:.0} ms | {ratio:.1} |");
        }
    }
}
