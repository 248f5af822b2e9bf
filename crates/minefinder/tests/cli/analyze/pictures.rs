//! Pictures in and out.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use image::RgbImage;
use minefinder_board::{Cell, Game, Level, Move, Rules};
use minefinder_paint::Scene;
use minefinder_pixels::{Image, Rect, channels};
use serde_json::Value;

use super::{answer, assert_says, refusal, text};

pub struct Shot {
    pub game: Game,
    scene: Scene,
    frame: Image,
}

impl Shot {
    /// Our own window after the first click of a game.
    pub fn new(seed: u64) -> Self {
        let mut game = Game::new(Level::INTERMEDIATE, Rules::Modern, seed);
        game.play(Move::Open(Cell::new(8, 8)));
        let (scene, mut frame) = (Scene::new(game.level().size(), 2), Image::default());
        scene.draw(&mut frame, &game, 7, None);
        Self { game, scene, frame }
    }

    pub fn save(&self, path: &Path) {
        self.save_part(self.frame.bounds(), path);
    }

    fn save_part(&self, part: Rect, path: &Path) {
        let part = self.frame.crop(part);
        let levels = part.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
        RgbImage::from_raw(part.width() as u32, part.height() as u32, levels).unwrap().save(path).unwrap();
    }
}

fn analyze(picture: &Path, flags: &[&str]) -> Value {
    let run = cargo_bin_cmd!("minefinder").args(["analyze", "--json"]).arg(picture).args(flags).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn cells(list: &Value) -> Vec<Cell> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn a_screenshot_gets_the_answer_of_its_position_drawn_over_it() {
    let (folder, shot) = (tempfile::tempdir().unwrap(), Shot::new(3));
    let (input, output) = (folder.path().join("in.png"), folder.path().join("out.png"));
    shot.save(&input);
    let seen = analyze(&input, &["--png", output.to_str().unwrap()]);
    let typed = answer(&shot.game.position().to_string(), &[]);
    assert_eq!((&seen["probability"], &seen["proofs"]), (&typed["probability"], &typed["proofs"]));

    let [before, after] = [&input, &output].map(|path| image::open(path).unwrap().into_rgb8());
    let caption = after.enumerate_pixels().filter(|&(_, y, pixel)| y >= before.height() && pixel.0 == [0; 3]);
    assert!(after.width() == before.width() && caption.count() > 500);
    let corner = |picture: &RgbImage, cell: Cell| {
        let rect = shot.scene.cell_rect(cell).inset(5);
        picture.get_pixel(rect.x as u32, rect.y as u32).0
    };
    let (safe, mined) = (cells(&seen["safe"]), cells(&seen["mined"]));
    assert!(!safe.is_empty() && !mined.is_empty());
    // A cell that is merely named in the reason has a letter.
    let first_move = seen["proofs"].as_array().unwrap().iter().take(3).flat_map(|step| cells(&step["clues"]));
    let clues: Vec<Cell> = first_move.collect();
    let is_plain =
        |cell: Cell| clues.iter().all(|clue| !clue.touches(cell)) || safe.contains(&cell) || mined.contains(&cell);
    for (cell, _) in shot.game.position().iter().filter(|&(cell, tile)| tile.is_closed() && is_plain(cell)) {
        let expected = match (safe.contains(&cell), mined.contains(&cell)) {
            (true, _) => [0x00, 0x72, 0xb2],
            (_, true) => [0xe6, 0x9f, 0x00],
            _ => corner(&before, cell),
        };
        assert_eq!(corner(&after, cell), expected, "{cell}");
    }
}

#[test]
fn no_crop_makes_a_mine_safe() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut proved) = (folder.path().join("crop.png"), 0);
    for seed in 0..8 {
        let shot = Shot::new(seed);
        // Half of the crops follow the lines between cells, so that nothing in them shows the cut.
        let spill = if seed % 2 == 0 { 0 } else { 9 };
        let [first, last] = [Cell::new(5, 4), Cell::new(11, 11)].map(|cell| shot.scene.cell_rect(cell));
        shot.save_part(Rect::from_edges(first.x, first.y, last.right(), last.bottom()).inset(-spill), &path);
        let output = cargo_bin_cmd!("minefinder").args(["analyze", "--json"]).arg(&path).output().unwrap();
        if String::from_utf8_lossy(&output.stderr).contains("no board found") {
            continue;
        }
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        let rows: Vec<String> = serde_json::from_value(answer["rows"].clone()).unwrap();
        let (left, top) = (u16::from(rows[1].starts_with('~')), u16::from(rows[0][1..].starts_with('~')));
        let is_mine = |cell: &Cell| shot.game.layout().unwrap().is_mine(Cell::new(cell.x + 5 - left, cell.y + 4 - top));
        let (safe, mined) = (cells(&answer["safe"]), cells(&answer["mined"]));
        assert!(!safe.iter().any(is_mine) && mined.iter().all(is_mine), "seed {seed}: {answer}");
        assert_eq!(answer["exact"], false);
        proved += usize::from(!safe.is_empty());
    }
    assert!(proved >= 3, "only {proved} crops had a safe cell");
}

#[test]
fn text_is_drawn_as_a_board_even_when_it_is_impossible() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let has = |colour| image::open(&path).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == colour);
    text("6x2x3/HHHHHH/121111", &["--png", path.to_str().unwrap()]);
    assert!(has([0x00, 0x72, 0xb2]) && !has([0xd5, 0x5e, 0x00]));
    refusal("HHHHH/11311", &["--png", path.to_str().unwrap()]);
    assert!(has([0xd5, 0x5e, 0x00]) && !has([0x00, 0x72, 0xb2]));
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    Shot::new(1).save(&path);
    let bytes = std::fs::read(&path).unwrap();
    let run = cargo_bin_cmd!("minefinder").arg("analyze").arg(&path).arg("--png").arg(&path).assert().code(1);
    assert_says(&String::from_utf8_lossy(&run.get_output().stderr), "would overwrite the input");
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}
