//! `samples/` holds one game in each version of each format: an opening, a flag, a chord and a last click.

use std::fs;
use std::path::{Path, PathBuf};

use minefinder_board::Rng;
use minefinder_review::{MAX_REPLAY_BYTES, Outcome, Replay, ReplayError, Review};

fn samples() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")).unwrap();
    let named = |path: PathBuf| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(&path).unwrap());
    let samples: Vec<_> = files.map(|file| named(file.unwrap().path())).collect();
    assert_eq!(samples.len(), 8);
    samples
}

#[test]
fn every_format_gives_the_same_game_under_any_name() {
    for (name, bytes) in samples() {
        for given in [name.as_str(), "-", "GAME.AVF"] {
            let review = Review::of(&Replay::read(&bytes, given).unwrap());
            let f = &review.figures;
            assert_eq!((review.outcome, review.player.as_str(), f.seconds), (Outcome::Won, "Zoë", 2.5), "{name}");
            assert_eq!([f.three_bv, f.openings, f.islands, f.left, f.right, f.chords], [4, 1, 2, 2, 1, 1], "{name}");
        }
    }
}

#[test]
fn a_cut_file_says_where_it_ends() {
    for (name, bytes) in samples() {
        // Nothing follows Arbiter's player that a review needs.
        let needed = bytes.len() - if name.ends_with("avf") { "Minesweeper Arbiter".len() } else { 0 };
        for length in 1..needed {
            let error = Replay::read(&bytes[..length], &name).map(|replay| replay.millis);
            // The oldest files cannot be told from those of a version with a shorter trailer.
            let is_older = name == "0.96.mvf" && [12, 112].contains(&(bytes.len() - length));
            assert!(is_older || matches!(error, Err(ReplayError::Cut { .. })), "{name} at {length}: {error:?}");
        }
    }
}

#[test]
fn damage_is_named_by_its_place() {
    let (name, mut bytes) = samples().into_iter().find(|(name, _)| name == "game.avf").unwrap();
    bytes[13] = 0;
    assert_eq!(
        Replay::read(&bytes, &name).unwrap_err().to_string(),
        "the AVF replay is damaged at byte 12, in the mines: (-1, 0) is off a 6x3 board"
    );
    assert_eq!(Replay::read(b"Dear diary", "notes.txt"), Err(ReplayError::Unknown));
    assert_eq!(Replay::read(&vec![0; MAX_REPLAY_BYTES + 1], "a.evf"), Err(ReplayError::TooLong));
}

#[test]
fn random_damage_is_refused_or_reviewed() {
    let (mut rng, mut reviewed) = (Rng::new(1), 0);
    for (name, whole) in samples() {
        for _ in 0..1000 {
            let mut bytes = whole.clone();
            for _ in 0..1 + rng.below(4) {
                bytes[rng.below(whole.len())] = rng.next_u64() as u8 >> rng.below(8);
            }
            if let Ok(replay) = Replay::read(&bytes, &name) {
                let figures = Review::of(&replay).figures;
                assert!(figures.solved <= figures.three_bv && figures.zini <= figures.three_bv);
                reviewed += 1;
            }
        }
    }
    assert!((1000..7000).contains(&reviewed), "{reviewed}");
}

#[test]
#[ignore = "needs the shared data"]
fn shared_replays_have_ms_toollibs_figures() {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let folder = std::env::var_os("MINEFINDER_SHARED").map_or(default, PathBuf::from).join("data/replays");
    for line in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let (name, expected) = line.split_once('\t').unwrap();
        let report = Review::of(&Replay::read(&fs::read(folder.join(name)).unwrap(), name).unwrap()).to_json();
        assert_eq!(report["result"], "won", "{name}");
        let columns = ["board", "result", "seconds", "3bv", "openings", "islands", "zini", "left", "right", "chords"];
        for (column, expected) in columns.into_iter().zip(expected.split('\t')).filter(|(_, value)| *value != "-") {
            assert_eq!(report[column].to_string().trim_matches('"'), expected, "{column} of {name}");
        }
    }
}
