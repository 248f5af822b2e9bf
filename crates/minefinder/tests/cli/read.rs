//! `minefinder read`.

use std::io::Cursor;

use assert_cmd::Command;
use image::{ImageFormat, RgbImage};
use minefinder_board::{Cell, Game, Level, Move, Rules};
use minefinder_paint::Scene;
use minefinder_pixels::{Image, channels};
use serde_json::{Value, json};

fn opened(level: Level) -> (Game, Image) {
    let (mut game, mut image) = (Game::new(level, Rules::Modern, 5), Image::default());
    game.play(Move::Open(Cell::new(3, 3)));
    Scene::new(level.size(), 2).draw(&mut image, &game, 3, None);
    (game, image)
}

fn encoded(image: &Image, format: ImageFormat) -> Vec<u8> {
    let levels = image.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_raw(image.width() as u32, image.height() as u32, levels)
        .unwrap()
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minefinder"));
    let output = command.arg("read").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_format_gives_the_position() {
    let (game, image) = opened(Level::BEGINNER);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP] {
        let (status, text, warnings) = run(&["-"], &encoded(&image, format));
        assert_eq!(
            (status, &text.parse().ok(), warnings.as_str()),
            (0, &Some(game.position().clone()), ""),
            "{format:?}"
        );
    }
}

#[test]
fn of_two_boards_it_takes_the_larger_and_says_how_to_choose() {
    let mut desktop = Image::new(1000, 700, 0x30_60_80);
    desktop.paste(&opened(Level::BEGINNER).1, 10, 10);
    desktop.paste(&opened(Level::INTERMEDIATE).1, 400, 10);
    let picture = encoded(&desktop, ImageFormat::Bmp);
    let (_, text, warnings) = run(&["-"], &picture);
    assert!(text.starts_with("16x16x40\n") && warnings.contains("2 boards") && warnings.contains("--board"));
    let chosen: Value = serde_json::from_str(&run(&["-", "--board=2", "--mines=12", "--json"], &picture).1).unwrap();
    assert_eq!([&chosen["width"], &chosen["mines"], &chosen["status"]], [&json!(9), &json!(12), &json!("playing")]);
    let corners: [[f32; 2]; 4] = serde_json::from_value(chosen["corners"].clone()).unwrap();
    let first = Scene::new(Level::BEGINNER.size(), 2).cell_rect(Cell::new(0, 0));
    for (corner, [across, down]) in corners.into_iter().zip([[0, 0], [9, 0], [9, 9], [0, 9]]) {
        let expected = [10 + first.x + across * first.width, 10 + first.y + down * first.height];
        assert!((0..2).all(|axis| (corner[axis] - expected[axis] as f32).abs() < 3.0), "{corners:?}");
    }
    let (status, _, error) = run(&["-", "--board=3"], &picture);
    assert!(status == 1 && error.contains("there is no board 3"), "{error}");
}

#[test]
fn the_debug_picture_is_drawn_but_never_over_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let [source, seen] = ["in.png", "seen.png"].map(|name| folder.path().join(name).display().to_string());
    let picture = encoded(&opened(Level::BEGINNER).1, ImageFormat::Png);
    std::fs::write(&source, &picture).unwrap();
    assert_eq!(run(&[&source, "--debug", &seen], b"").0, 0);
    assert!(image::open(&seen).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == [255, 0, 255]));
    assert_eq!(run(&[&source, "--debug", &source], b"").0, 1);
    assert_eq!(std::fs::read(&source).unwrap(), picture);
}

#[test]
fn bad_input_is_named() {
    let blank = encoded(&Image::new(200, 200, 0), ImageFormat::Png);
    let mut huge = encoded(&Image::new(1, 1, 0), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[9000u32.to_le_bytes(); 2].concat());
    for (input, cause) in [
        (&blank[..], "no board found"),
        (&blank[..blank.len() / 2], "cannot be decoded as PNG"),
        (&huge, "9000x9000 is over the limit of 64 million pixels"),
        (b"", "empty"),
        (b"BMW is no picture, whatever its first letters say", "not a PNG, JPEG, BMP, GIF or WebP"),
    ] {
        let (status, text, error) = run(&["-"], input);
        assert!(status == 1 && text.is_empty() && error.contains(cause), "{cause}: {error}");
    }
}
