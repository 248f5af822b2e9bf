//! Pictures of real games, from the folder that `MINEFINDER_SHARED` names.

use std::path::PathBuf;

use minefinder_board::{Status, Tile};
use minefinder_vision::{Reading, read, read_all};

use crate::support::files::{VARIANTS, labelled, load, pictures};
use crate::support::verdict::{Grade, Verdict};

fn folder(name: &str) -> PathBuf {
    let shared = std::env::var_os("MINEFINDER_SHARED").expect("MINEFINDER_SHARED names the folder");
    PathBuf::from(shared).join("data/screenshots").join(name)
}

#[test]
#[ignore = "needs the shared folder"]
fn every_labelled_picture_is_read_exactly() {
    let mut count = 0;
    for (name, image, label) in labelled(&folder("")) {
        let reading = read(&image).ok();
        let verdict = Verdict::by_label(reading.as_ref(), &label);
        assert_eq!(verdict.grade, Grade::Exact, "{name}: {:?}", verdict.faults);
        let mines = reading.and_then(|reading| reading.position.mines());
        assert!(mines.zip(label.mines()).is_none_or(|(read, truth)| read == truth), "{name}: {mines:?} mines");
        count += 1;
    }
    assert!(count >= 37);
}

#[test]
#[ignore = "needs the shared folder"]
fn rescaled_and_compressed_games_are_read_exactly_and_never_misread() {
    let (mut exact, mut all) = (0, 0);
    for (name, image, label) in labelled(&folder("games")) {
        for (variant, change) in &VARIANTS[1..] {
            let verdict = Verdict::by_label(read(&change(&image)).ok().as_ref(), &label);
            assert_ne!(verdict.grade, Grade::Misread, "{name} at {variant}: {:?}", verdict.faults);
            (exact, all) = (exact + usize::from(verdict.grade == Grade::Exact), all + 1);
        }
    }
    assert!(all > 0 && 100 * exact >= 95 * all, "{exact} of {all}");
}

#[test]
#[ignore = "needs the shared folder"]
fn unlabelled_public_pictures_give_legal_boards_of_the_right_size() {
    for (name, size, status) in [
        ("classic-lost.png", "9x9", Status::Lost),
        ("google-easy.png", "10x8", Status::Playing),
        ("google-hard.png", "24x20", Status::Playing),
        ("jsminesweeper.jpg", "30x16", Status::Playing),
        ("online-night.png", "15x15", Status::Playing),
        ("win7-expert.png", "30x16", Status::Playing),
        ("winxp-expert.png", "30x16", Status::Playing),
        ("winxp-won.png", "9x11", Status::Won),
    ] {
        let Reading { position, status: seen, doubtful, .. } = read(&load(&folder("public").join(name))).expect(name);
        assert_eq!((position.size().to_string().as_str(), seen), (size, status), "{name}");
        assert!(
            50 * doubtful.len() <= position.size().area() && position.count(Tile::Unseen) == 0,
            "{name}: {doubtful:?}"
        );
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn nothing_unreadable_passes_for_a_whole_board() {
    let paths = pictures(&folder("unreadable"));
    assert!(!paths.is_empty());
    for path in paths {
        assert!(!read_all(&load(&path)).iter().any(Reading::is_whole), "{}", path.display());
    }
}
