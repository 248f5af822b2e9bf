//! Trains the planner's networks by self-play: `train_planner OUT GAMES RATE CURIOSITY [START]`.
//!
//! It is policy gradient with local credit. Moves are drawn by the softmax of their scores, and each is judged by the
//! clicks saved near it for the rest of the game, since what happens far away is mostly noise.

mod credit;
mod optimiser;
mod self_play;

use std::error::Error;
use std::{env, fs, thread};

use minefinder_board::Rng;
use minefinder_efficient::lab::{FEATURES, HIDDEN, Policy};

use crate::credit::Critic;
use crate::optimiser::Optimiser;
use crate::self_play::Board;

/// Each board is played this often, and each game is measured against the others.
const REPLAYS: u64 = 4;
const BOARDS_A_STEP: u64 = 4;
const STEPS_A_REPORT: u64 = 250;
const TRIALS: u64 = 3000;

/// A policy that takes the move of the highest gain, with small random weights to grow from.
fn greedy(rng: &mut Rng) -> Policy {
    let mut policy = Policy::blank();
    policy.weights().for_each(|weight| *weight = 0.5 * (rng.unit() as f32 - 0.5));
    for net in &mut policy.0 {
        net.0.iter_mut().for_each(|row| row[0] = 0.0);
        (net.0[0][0], net.0[FEATURES + 1][0]) = (1.0, 3.0);
    }
    policy
}

fn save(path: &str, policy: &Policy) -> std::io::Result<()> {
    let line = |row: &[f32; HIDDEN]| row.map(|weight| format!("{weight:.3}")).join(" ") + "\n";
    fs::write(path, policy.0.iter().flat_map(|net| &net.0).map(line).collect::<String>())
}

/// Does the work for each board of a step on a thread of its own.
fn at_once<T: Send>(work: impl Fn(u64) -> T + Send + Copy) -> Vec<T> {
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..BOARDS_A_STEP).map(|number| scope.spawn(move || work(number))));
        threads.into_iter().map(|thread| thread.join().expect("a game does not panic")).collect()
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [out, games, rate, curiosity, start @ ..] = args.as_slice() else {
        return Err("train_planner OUT GAMES RATE CURIOSITY [START]".into());
    };
    let (boards, rate) = (games.parse::<u64>()? / REPLAYS, rate.parse::<f32>()?);
    let mut policy = match start.first() {
        Some(path) => Policy::parse(&fs::read_to_string(path)?).ok_or("START is not a whole policy")?,
        None => greedy(&mut Rng::new(0)),
    };
    let (mut critic, mut optimiser, mut recent) = (Critic::new(curiosity.parse()?), Optimiser::default(), 0.0);
    let steps = boards / BOARDS_A_STEP;
    for step in 1..=steps {
        let play = |number: u64| {
            let mut rng = Rng::stream(boards, step * BOARDS_A_STEP + number);
            let board = Board::deal(&mut rng);
            let games: Result<Vec<_>, _> = (0..REPLAYS).map(|_| board.play(&policy, Some(&mut rng))).collect();
            games.map(|games| (board, games))
        };
        for played in at_once(play) {
            let (board, games) = played?;
            recent += games.iter().map(|game| board.efficiency(game)).sum::<f64>();
            critic.judge(&board, &games, |sample, push| optimiser.note(&policy, sample, push));
        }
        optimiser.step(&mut policy, rate * (1.0 - step as f32 / steps as f32));
        if step % STEPS_A_REPORT == 0 {
            let games = REPLAYS * BOARDS_A_STEP;
            let efficiency = 100.0 * std::mem::take(&mut recent) / (games * STEPS_A_REPORT) as f64;
            println!("{} games: {efficiency:.2}% while exploring, noise {:.2}", step * games, critic.noise());
            save(out, &policy)?;
        }
    }
    let trial = |board: Board| board.play(&policy, None).map(|game| board.efficiency(&game));
    let trials = (0..TRIALS).map(|number| trial(Board::deal(&mut Rng::stream(0, number))));
    println!("{:.2}% at its best", 100.0 * trials.sum::<Result<f64, _>>()? / TRIALS as f64);
    Ok(save(out, &policy)?)
}
