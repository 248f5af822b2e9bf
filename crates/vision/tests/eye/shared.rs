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

/// How many variants of the pictures in a folder are exact, and the files of those that are misread.
fn scores(name: &str, variants: &[Variant]) -> (usize, Vec<String>) {
    let (mut exact, mut misread) = (0, Vec::new());
    for (name, image, truth) in labelled(name) {
        for variant in variants {
            let grade = verdict(&variant.of(&image), &truth).grade;
            exact += usize::from(grade == Grade::Exact);
            misread.extend(name.rsplit('/').next().filter(|_| grade == Grade::Misread).map(String::from));
        }
    }
    (exact, misread)
}

#[test]
#[ignore = "needs the shared folder"]
fn every_game_is_read_with_its_total() {
    // This lost game has overwritten its counter, and shows only one mine.
    let overwritten = "sgt-mines/intermediate-lost.png";
    for (name, image, truth) in labelled("games") {
        let Reading { position, doubtful, .. } = read(&image).expect(&name);
        assert_eq!(position.size(), truth.size(), "{name}");
        // This theme's rare digits lie too steeply to be named.
        let is_excused = |cell| name.ends_with("kmines/green-marks.png") && doubtful.contains(&cell);
        truth.iter().for_each(|(cell, tile)| assert!(position[cell] == tile || is_excused(cell), "{name}: {cell}"));
        assert_eq!(position.mines(), truth.mines().filter(|_| !name.ends_with(overwritten)), "{name}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn rescaled_and_compressed_games_are_never_misread() {
    let (exact, misread) = scores("games", &[Variant::Scaled(75), Variant::Scaled(150), Variant::Jpeg(75)]);
    assert!(exact >= 91 && misread.is_empty(), "{exact} of 96 exact; misread: {misread:?}");
}

#[test]
#[ignore = "needs the shared folder"]
fn zeros_and_hidden_cells_are_told_apart_in_grey() {
    let (_, image, truth) = labelled("games/gnome-mines").find(|it| it.0.ends_with("intermediate-marks.png")).unwrap();
    assert_eq!(verdict(&Variant::Grey.of(&image), &truth).grade, Grade::Exact);
}

#[test]
#[ignore = "needs the shared folder"]
fn published_and_marked_pictures_keep_their_scores() {
    // Mines that differ from the label, two boards that touch, a row of slivers, and a number that the label leaves out.
    let known = ["017-win7-green-dialog.png", "034-terminal-hash.png", "058-material-teal.png", "062-sfml-grey.png"];
    let (exact, misread) = scores("wild/tune", &[Variant::AsIs]);
    assert!(exact >= 65 && misread.iter().all(|name| known.contains(&name.as_str())), "{exact} exact; {misread:?}");
    assert_eq!(scores("marked", &[Variant::AsIs]), (7, Vec::new()));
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
        assert!(name != "win7-expert.png" || position.count(Tile::Flag) == 0, "its pale cells are no flags");
        assert!(
            30 * doubtful.len() <= position.size().area() && position.count(Tile::Unseen) == 0,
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
