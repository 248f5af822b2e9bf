//! Best times and statistics.

use minefinder_board::Level;
use minefinder_play::{Category, Records, Score};

const EXPERT: Category = Category { level: Level::EXPERT, no_guess: false };

fn score(millis: u64) -> Score {
    Score { millis, bbbv: 150, clicks: 200, ended: 1_709_164_800, seed: None, dealt: None, guesses: None }
}

#[test]
fn ranks_times_and_counts_streaks() {
    let mut records = Records::default();
    let places = [Some(50), Some(70), None, Some(40), Some(50)].map(|millis| records.add(EXPERT, millis.map(score)));
    assert_eq!(places, [Some(1), Some(2), None, Some(1), Some(3)]);
    let places: Vec<_> = (0..7).map(|_| records.add(EXPERT, Some(score(99)))).collect();
    assert_eq!(places[5..], [Some(10), None]);
    let statistics = records.of(EXPERT);
    assert_eq!((statistics.played, statistics.won, statistics.best_streak, statistics.best.len()), (12, 11, 9, 10));
}

#[test]
fn scores_read_as_players_know_them() {
    let score = score(60_000);
    assert_eq!((score.speed().as_str(), score.efficiency(), score.date().as_str()), ("2.50", 75.0, "2024-02-29"));
    assert_eq!(Score { ended: 1_798_761_599, ..score }.date(), "2026-12-31");
}
