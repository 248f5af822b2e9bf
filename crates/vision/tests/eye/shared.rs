//! Pictures of real games, from the folder that `MINEFINDER_SHARED` names.

use std::path::PathBuf;

use minefinder_board::{Position, Status, Tile};
use minefinder_pixels::Image;
use minefinder_scenes::files::{Variant, label, load, pictures};
use minefinder_scenes::verdict::Grade;
use minefinder_vision::{Reading, read, read_all};

use crate::support::verdict;

fn folder(name: &str) -> PathBuf {
    let shared = std::env::var_os("MINEFINDER_SHARED").expect("MINEFINDER_SHARED names the folder");
    PathBuf::from(shared).join("data/screenshots").join(name)
}

fn labelled(name: &str) -> impl Iterator<Item = (String, Image, Position)> {
    let paths = pictures(&folder(name)).unwrap();
    assert!(!paths.is_empty());
    paths.into_iter().map(|path| (path.display().to_string(), load(&path).unwrap(), label(&path).unwrap().unwrap()))
}

/// Asserts that no variant of a picture in the folder is misread, and returns the percentage that is exact.
fn percent_exact(name: &str, variants: &[Variant]) -> usize {
    let (mut exact, mut all) = (0, 0);
    for (name, image, truth) in labelled(name) {
        for variant in variants {
            let verdict = verdict(&variant.of(&image), &truth);
            assert_ne!(verdict.grade, Grade::Misread, "{name}, {variant:?}: {:?}", verdict.faults);
            (exact, all) = (exact + usize::from(verdict.grade == Grade::Exact), all + 1);
        }
    }
    100 * exact / all
}

#[test]
#[ignore = "needs the shared folder"]
fn every_game_is_read_exactly_with_its_total() {
    // These lost games have overwritten their counters.
    let overwritten = ["sgt-mines/intermediate-lost.png", "xbomb/intermediate-lost.png"];
    for (name, image, truth) in labelled("games") {
        let Reading { position, .. } = read(&image).expect(&name);
        assert_eq!((position.size(), position.tiles()), (truth.size(), truth.tiles()), "{name}");
        assert_eq!(
            position.mines(),
            truth.mines().filter(|_| !overwritten.iter().any(|end| name.ends_with(end))),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn worn_games_are_read_exactly_and_never_misread() {
    assert!(percent_exact("games", &Variant::WORN) >= 95);
}

#[test]
#[ignore = "needs the shared folder"]
fn published_and_marked_pictures_are_never_misread() {
    assert!(percent_exact("wild/tune", &[Variant::AsIs]) >= 90);
    assert!(percent_exact("marked", &[Variant::AsIs]) >= 50);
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
        let Reading { position, status: seen, doubtful, .. } =
            read(&load(&folder("public").join(name)).unwrap()).expect(name);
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
    let paths = pictures(&folder("unreadable")).unwrap();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(!read_all(&load(&path).unwrap()).iter().any(Reading::is_whole), "{}", path.display());
    }
}
